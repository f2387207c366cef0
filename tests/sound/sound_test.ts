import assert from "node:assert/strict";
import { Engine, runOf } from "../../instance.ts";
import { loadSound, save, simulation, start, tone } from "../../mod.ts";
import { notesIn, RATE, soundOf } from "../support/audio.ts";
import { assertNear } from "../support/pictures.ts";
import {
  bytesFrom,
  commandTest,
  deno,
  example,
  folder,
  root,
  testWith,
  textFrom,
} from "../support/system.ts";

const beep = tone({ hz: 1000, seconds: 0.1 });
const program = (setup) => simulation({ width: 32, height: 32, background: "black" }, setup);

async function heard(setup, options = {}, name = "a.wav") {
  using dir = folder();
  await save(program(setup), dir.file(name), { seconds: 2, ...options });
  return await soundOf(dir.file(name));
}

Deno.test("an instance lists what it played, and when", () => {
  using run = start(program((sim) => {
    const hum = sim.play(tone({ hz: 110 }), { loop: true, volume: 0.5 });
    sim.after(0.123, () => sim.play(beep, { rate: 2 }));
    sim.after(0.5, () => hum.stop());
  }));
  run.step(60);
  assert.deepEqual(run.sounds.map((played) => ({ ...played, sound: played.sound.name })), [
    { sound: "110 Hz", time: 0, volume: 0.5, rate: 1, loop: true, stoppedAt: 0.5 },
    { sound: "1000 Hz", time: 0.123, volume: 1, rate: 2, loop: false, stoppedAt: undefined },
  ]);
});

Deno.test("a crowd of sounds at one moment is cut to 32, but keeps its music", () => {
  using run = start(program((sim) => {
    for (let i = 0; i < 1000; i++) sim.play(beep);
    sim.play(beep, { loop: true });
  }));
  assert.deepEqual([run.sounds.length, run.sounds.at(-1).loop], [33, true]);
});

testWith(["ffmpeg"], "sounds that have ended are kept only where they will be read", async () => {
  const busy = program((sim) => {
    sim.play(beep, { loop: true, volume: 0 });
    sim.after(0.1, () => sim.play(beep));
    sim.ticks$.subscribe(() => {
      for (let i = 0; i < 30; i++) sim.play(beep, { volume: 0 });
    });
  });
  using unheard = new Engine(busy);
  using listed = start(busy);
  for (const run of [unheard, listed]) run.step(600);
  assert.ok(unheard.sounds.length < 2000 && unheard.sounds[0].loop);
  assert.equal(listed.sounds.length, 18_002);
  for (const name of ["a.wav", "a.mp4", "a.webm"]) {
    assertNear(notesIn(await heard(busy.setup, {}, name))[0].time, 0.1, 0.01);
  }
});

Deno.test("slips with sound say what is wrong", async () => {
  assert.throws(() => tone({ hertz: 440 }), /unknown option "hertz"/);
  assert.throws(() => tone({ seconds: 200 }), /seconds must be at most 60/);
  assert.throws(() => tone({ wave: "sqare" }), /Did you mean "square"/);
  assert.throws(() => start(program((sim) => sim.play("a.wav"))), /await loadSound\(url\)/);
  assert.throws(() => start(program((sim) => sim.play(beep, { rate: 0 }))), /rate must be above 0/);
  using run = start(program((sim) => sim.view(() => void sim.play(beep))));
  await assert.rejects(run.frame(), /sim\.play: not allowed inside a view/);
  await assert.rejects(loadSound("missing.wav"), /loadSound: cannot read .*no such file/);
  await assert.rejects(loadSound(example("pong")), /pong\.ts is not a WAV, MP3/);
});

testWith(["ffmpeg"], "a .wav has each sound at its time, pitch and volume", async () => {
  const samples = await heard((sim) => {
    sim.after(0.25, () => sim.play(beep));
    sim.after(0.703, () => sim.play(beep, { rate: 2, volume: 2 }));
    sim.after(1, () => {
      const loop = sim.play(beep, { loop: true, rate: 0.5 });
      sim.after(0.5, () => loop.stop());
    });
  });
  const notes = notesIn(samples), each = (key) => notes.map((note) => note[key]);
  assert.equal(samples.length, 2 * RATE);
  assertNear(each("time"), [0.25, 0.703, 1], 0.002);
  assertNear(each("seconds"), [0.1, 0.05, 0.5], 0.006);
  assertNear(each("hz"), [1000, 2000, 500], 25);
  assertNear(each("peak"), [0.25, 0.5, 0.25], 0.01);
});

testWith(
  ["ffmpeg"],
  "every wave has its pitch, a glide moves it, and a din is clipped",
  async () => {
    const notes = notesIn(
      await heard((sim) => {
        const tones = ["triangle", "square", "saw"].map((wave) => tone({ hz: 500, wave }));
        tones.push(tone({ hz: 500, to: 2000 }), tone({ wave: "noise" }));
        tones.forEach((sound, i) => sim.after(0.3 * i, () => sim.play(sound)));
        sim.after(1.6, () => sim.play(beep, { volume: 50 }));
      }),
    );
    assertNear(notes.slice(0, 4).map(({ hz }) => hz), [500, 500, 500, 1500 / Math.log(4)], 25);
    assert.ok(notes[4].hz > 500);
    assertNear([notes[5].peak, notes[5].hz / 1000], [1, 1], 0.02);
  },
);

testWith(
  ["ffmpeg"],
  "a video has its sound at the moment of the picture, also after a skip",
  async () => {
    const flash = program((sim) => {
      sim.after(0.2, () => sim.play(tone({ hz: 400, seconds: 0.5 })));
      sim.after(1.5, () => sim.play(beep));
      sim.view(sim.time$, (pen, time) => time >= 1.5 && pen.rect(0, 0, 32, 32, "white"));
    });
    using dir = folder();
    for (const name of ["a.mp4", "a.webm", "a.wav"]) {
      await save(flash, dir.file(name), { skip: 0.5, seconds: 1.5, fps: 30 });
      const notes = notesIn(await soundOf(dir.file(name)));
      assertNear(notes.map(({ time }) => time), [0, 1], 0.01);
      assertNear(notes[0].seconds, 0.19, 0.02);
      if (name === "a.wav") continue;
      const grey = "-vf scale=1:1 -pix_fmt gray -fps_mode passthrough -f rawvideo -".split(" ");
      const frames = await bytesFrom("ffmpeg", ["-v", "error", "-i", dir.file(name), ...grey]);
      assert.deepEqual([frames.length, frames.findIndex((level) => level > 128)], [45, 30]);
    }
    assert.deepEqual(dir.list(), ["a.mp4", "a.wav", "a.webm"]);
    await save(program(() => {}), dir.file("a.mp4"), { seconds: 0.1 });
    const streams = "-v error -show_entries stream=codec_type -of csv=p=0".split(" ");
    assert.equal(await textFrom("ffprobe", [...streams, dir.file("a.mp4")]), "video");
  },
);

testWith(["ffmpeg"], "files play as they were saved, at any rate and depth", async () => {
  using dir = folder();
  const stereo = "aevalsrc=0.5*sin(2*PI*600*t)|0.5*sin(2*PI*900*t):d=0.5";
  const ways = {
    "a.wav": "-ar 44100",
    "b.wav": "-ar 8000 -c:a pcm_u8",
    "c.wav": "-ar 96000 -c:a pcm_s24le",
    "d.wav": "-c:a pcm_f32le",
    "e f.mp3": "-metadata title=Tune",
    "g.ogg": "-ar 22050",
    "h.flac": "-ar 48000",
  };
  for (const [name, flags] of Object.entries(ways)) {
    const input = ["-v", "error", "-f", "lavfi", "-i", stereo];
    await bytesFrom("ffmpeg", [...input, ...flags.split(" "), dir.file(name)]);
    const sound = await loadSound(dir.file(name)), out = dir.file("out.wav");
    await save(program((sim) => sim.after(0.1, () => sim.play(sound))), out, { seconds: 1 });
    const [left] = notesIn(await soundOf(out, 0)), [right] = notesIn(await soundOf(out, 1));
    assert.equal(sound.name, name);
    assertNear([left.time, left.seconds, left.peak / 5], [0.1, 0.5, 0.1], 0.015);
    assertNear([left.hz, right.hz], [600, 900], 15);
  }
});

commandTest(
  "Deno sees no sound or SVG package to fetch, even for a program with tones",
  async () => {
    const { out } = await deno(["info", "--json", "--no-config", example("pong")]);
    assert.match(out, /skia-canvas/);
    assert.doesNotMatch(out, /node-web-audio-api|resvg-js/);
    // Without this, a clone would fetch all that deno.lock names.
    assert.match(Deno.readTextFileSync(`${root}/deno.json`), /npm-lazy-caching/);
    using dir = folder();
    // The package could not be loaded with so few permissions.
    const args = ["run", "-RW", example("pong"), "--out", dir.file("a.wav")];
    assert.deepEqual(await deno(args), { code: 0, out: "", err: "" });
  },
);

Deno.test("a slowed sound lasts longer, and a sound ends when it is first stopped", () => {
  using instance = start(program((sim) => {
    const music = sim.play(beep, { loop: true });
    sim.play(beep, { rate: 0.25 });
    for (const seconds of [0.5, 1]) sim.after(seconds, () => music.stop());
  }));
  instance.step(90);
  assertNear(runOf(instance).soundtrack.cues.map(({ end }) => end), [0.5, 0.4], 1e-9);
});

Deno.test("a sound that has played in full is not stopped by its scene's later pause and end", () => {
  using run = start(simulation({}, (sim) => sim.scene((sim) => sim.play(tone({ seconds: 0.1 })))));
  for (const act of ["pause", "resume", "stop"]) {
    run.step(60);
    run.state[act]();
  }
  assert.deepEqual(run.sounds.map(({ stoppedAt }) => stoppedAt), [undefined]);
});
