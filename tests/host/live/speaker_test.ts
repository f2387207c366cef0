import assert from "node:assert/strict";
import { SOUND_SERVER, soundServer } from "../../support/audio.ts";
import { lastingChromium, openTab } from "../../support/browser.ts";
import { DESKTOP, desktop } from "../../support/desktop.ts";
import { bytesFrom, exportPage, folder, mod, runProgram, testWith } from "../../support/system.ts";

/** It plays `music` round and round until S is pressed, and beeps on and on from a press of B. */
const jukebox = (music) =>
  `import { loadSound, run, simulation, tone } from "${mod}";
  const music = ${music};
  await run(simulation({}, (sim) => {
    const playing = sim.play(music, { loop: true });
    sim.keys.down$.subscribe((code) => {
      if (code === "KeyS") playing.stop();
      if (code === "KeyB") sim.play(tone({ hz: 1500, seconds: 1 }), { loop: true });
    });
  }));`;

testWith(
  [...DESKTOP, ...SOUND_SERVER],
  "a window's sound follows pause, speed and stop",
  async () => {
    await using output = await soundServer();
    await using x = await desktop();
    Object.assign(x.env, output.env);
    using dir = folder();
    await using app = await x.open(dir.write("a.ts", jukebox("tone({ hz: 600, seconds: 5 })")));
    await output.hears(600);
    for (
      const [key, hz] of [["F6", 0], ["F6", 600], ["F9", 1200], ["F8", 600], ["s", 0], ["b", 1500]]
    ) {
      await x.xdotool(`key ${key}`);
      await output.hears(hz);
    }
    app.kill("SIGINT");
    assert.deepEqual(await app.done, { code: 0, out: "", err: "" });
  },
);

testWith(DESKTOP, "with no sound device, one line says so and the run goes on", async () => {
  await using x = await desktop();
  using dir = folder();
  const env = {
    ...x.env,
    ALSA_CONFIG_PATH: dir.write("alsa.conf", "pcm.default { type hw card 31 }"),
  };
  const program = dir.write(
    "a.ts",
    `import { run, simulation, tone } from "${mod}";
    await run(simulation({}, (sim) => sim.ticks$.subscribe(({ count }) => {
      sim.play(tone());
      if (count === 30) console.log("still going");
    })));`,
  );
  assert.deepEqual(await runProgram(program, ["--ticks", "30"], { env }), {
    code: 0,
    out: "still going\n",
    err: "There is no sound device. The run goes on in silence.\n",
  });
});

testWith(
  ["chromium", "ffmpeg", ...SOUND_SERVER],
  "a page waits for a gesture, can be muted, follows pause, and is silent while it rewinds",
  async () => {
    await using output = await soundServer();
    using dir = folder();
    const hum = "-v error -f lavfi -i sine=600:d=1".split(" ");
    await bytesFrom("ffmpeg", [...hum, dir.file("hum.mp3")]);
    const program = dir.write(
      "a.ts",
      jukebox('await loadSound(new URL("hum.mp3", import.meta.url))'),
    );
    const url = await exportPage(dir, program);
    Deno.removeSync(dir.file("hum.mp3"));
    const browser = lastingChromium({
      ignoreDefaultArgs: ["--mute-audio"],
      env: { ...Deno.env.toObject(), ...output.env },
    });
    await using page = await openTab(url, { offline: true }, browser);
    assert.deepEqual(await output.during(() => page.reaches(30)), []);

    await page.keyboard.press("a");
    await output.hears(600);
    for (const [button, hz] of [["Mute", 0], ["Mute", 600], ["Pause", 0], ["Play", 600]]) {
      await page.push(button);
      await output.hears(hz);
    }
    await page.keyboard.press("s");
    await page.keyboard.press("b");
    await output.hears(1500);
    await page.push("Pause");
    await page.settles();
    await output.hears(0);
    const end = await page.tick();
    const rewind = async () => {
      for (const to of [end - 1, 20]) await page.windTo(to);
    };
    assert.deepEqual(await output.during(rewind), []);
    // A key branches off, so that the recorded press of S does not end the music.
    await page.keyboard.press("a");
    await page.push("Play");
    await output.hears(600);
  },
);
