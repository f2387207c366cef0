import assert from "node:assert/strict";
import { bouncing } from "../../../examples/bounce.ts";
import { sunset } from "../../../examples/sunset.ts";
import { hsv, rx, save, simulation, start } from "../../../mod.ts";
import { assertNear, assertSameFrame, decode, rgb } from "../../support/pictures.ts";
import {
  bytesFrom,
  commandTest,
  deno,
  example,
  execute,
  folder,
  launchDeno,
  runProgram,
  testWith,
  textFrom,
  until,
} from "../../support/system.ts";

const moving = (options, extra = () => {}) =>
  simulation({ width: 64, height: 48, ...options }, (sim) => {
    extra(sim);
    sim.view(sim.ticks$.pipe(rx.startWith({ count: 0 })), (pen, { count }) => {
      pen.circle(count * 1.3 % 50 - 25, 0, 6, "blue");
    });
  });

const delaysOf = async (file) =>
  (await textFrom("identify", ["-format", "%T ", file])).split(" ").map(Number);
const sum = (numbers) => numbers.reduce((a, b) => a + b);

async function framesOf(file, width, height) {
  const all = await bytesFrom("convert", [file, "-coalesce", "-depth", "8", "rgba:-"]),
    size = 4 * width * height;
  return Array.from(
    { length: all.length / size },
    (_, n) => ({ width, height, data: all.subarray(n * size, (n + 1) * size) }),
  );
}

async function probe(file) {
  const args = "-v error -count_frames -show_streams -show_format -of json".split(" ");
  const { streams: [stream], format } = JSON.parse(await textFrom("ffprobe", [...args, file]));
  return { ...stream, frames: +stream.nb_read_frames, duration: +format.duration };
}

testWith(
  ["identify"],
  "a GIF lasts as long as the run, with no delay under 2 hundredths",
  async () => {
    using dir = folder();
    const cases = [[60, undefined, [2]], [30, undefined, [3, 4]], [60, 240, [2]], [7, 50, [
      14,
      16,
      12,
    ]], [1000, 3, [33, 34]]];
    for (const [rate, fps, allowed] of cases) {
      await save(moving({ rate }), dir.file("a.gif"), { seconds: 1, fps });
      const delays = await delaysOf(dir.file("a.gif"));
      assert.equal(sum(delays), 100);
      assert.deepEqual(delays.filter((delay) => !allowed.includes(delay)), []);
    }
  },
);

testWith(["identify"], "unchanged frames merge, however long they last", async () => {
  using dir = folder();
  const blink = simulation({ width: 20, height: 20, rate: 1 }, (sim) => {
    sim.view(sim.time$, (pen, time) => time >= 3 && pen.circle(0, 0, 5));
  });
  await save(blink, dir.file("a.gif"), { seconds: 1003 });
  const delays = await delaysOf(dir.file("a.gif"));
  assert.deepEqual([delays.length, delays[0], sum(delays)], [3, 300, 100_300]);
});

testWith(
  ["convert"],
  "frames of up to 256 colours decode exactly, and store only what changed",
  async () => {
    using dir = folder();
    const stripes = simulation({ width: 256, height: 4, rate: 10 }, (sim) => {
      sim.view(sim.time$, (pen, time) => {
        for (let x = 0; x < 256; x++) pen.rect(x + 0.5, 2, 1, 4, `rgb(${x}, ${100 * time}, 7)`);
      }, { space: "screen" });
    });
    for (const program of [stripes, moving({ rate: 10 })]) {
      await save(program, dir.file("a.gif"), { ticks: 8 });
      using instance = start(program);
      const frames = await framesOf(
        dir.file("a.gif"),
        program.options.width,
        program.options.height,
      );
      assert.equal(frames.length, 8);
      for (const frame of frames) assertSameFrame(frame, await instance.frame()), instance.step();
    }
    assert.match(
      await textFrom("identify", ["-format", "%w ", dir.file("a.gif")]),
      /^64( 1\d){7}$/,
    );
  },
);

testWith(
  ["convert"],
  "a still background decodes the same in every frame, while a rainbow crosses it",
  async () => {
    using dir = folder();
    const gradient = (pen) => {
      for (let i = 0; i < 1200; i++) {
        pen.rect(
          i % 60 * 2 - 59,
          (i / 60 | 0) * 2 - 19,
          2,
          2,
          hsv(i % 60 / 200, 0.7, 0.4 + i / 2400),
        );
      }
    };
    for (const still of [(pen) => pen.rect(0, 10, 120, 20, "#336699"), gradient]) {
      const program = simulation(
        { width: 120, height: 40, rate: 10, background: "#346598" },
        (sim) => {
          sim.view(still);
          sim.view(sim.time$, (pen, time) => {
            for (let i = 0; i < 400; i++) {
              pen.rect(
                100 * time - 90 + i % 20 + 0.5,
                (i / 20 | 0) - 9.5,
                1,
                1,
                hsv(i / 400, 1, 1 - i % 7 / 20),
              );
            }
          });
        },
      );
      await save(program, dir.file("a.gif"), { seconds: 2 });
      const frames = await framesOf(dir.file("a.gif"), 120, 40);
      assertSameFrame(frames.at(-1), frames[0]);
    }
  },
);

testWith(["convert"], "a smooth gradient stays close to its true colours", async () => {
  using dir = folder();
  await save(sunset, dir.file("a.gif"), { ticks: 1 });
  using instance = start(sunset);
  const [{ data }] = await framesOf(dir.file("a.gif"), 480, 270),
    truth = (await instance.frame()).data;
  assert.ok(sum([...data].map((byte, i) => Math.abs(byte - truth[i]))) / data.length < 1);
});

for (const [name, codec] of [["a.mp4", "h264"], ["a.webm", "vp9"]]) {
  testWith(
    ["ffmpeg"],
    `${codec} of an odd size is tagged BT.709, and keeps its green`,
    async () => {
      using dir = folder();
      const green = simulation({ width: 401, height: 301, rate: 30, background: "lime" }, () => {});
      await save(green, dir.file(name), { seconds: 1 });
      const v = await probe(dir.file(name));
      assert.deepEqual(
        [
          v.codec_name,
          v.pix_fmt,
          v.width,
          v.height,
          v.frames,
          v.duration,
          v.color_space,
          v.color_primaries,
        ],
        [codec, "yuv420p", 402, 302, 30, 1, "bt709", "bt709"],
      );
      const data = await bytesFrom("ffmpeg", [
        "-i",
        dir.file(name),
        ..."-frames 1 -f rawvideo -pix_fmt rgba -".split(" "),
      ]);
      for (const at of [[200, 150], [401, 301]]) {
        assertNear(rgb({ width: 402, data }, ...at), [0, 255, 0], 4);
      }
    },
  );
}

testWith(
  ["ffmpeg"],
  "a video has S×F frames, and its last shows the ball where it then is",
  async () => {
    using dir = folder();
    await save(bouncing, dir.file("a.mp4"), { seconds: 1.5, fps: 24 });
    assert.equal((await probe(dir.file("a.mp4"))).frames, 36);
    const all = await bytesFrom("ffmpeg", [
      "-i",
      dir.file("a.mp4"),
      ..."-f rawvideo -pix_fmt rgba -".split(" "),
    ]);
    const last = { width: 450, data: all.subarray(-4 * 450 * 450) };
    using instance = start(bouncing);
    instance.step(87);
    const { x, y } = instance.state.ball$.value;
    assertNear(rgb(last, Math.round(225 + x), Math.round(225 - y)), [0, 0, 255], 12);
    assertNear(rgb(last, 290, 225), [255, 192, 203], 4);
  },
);

commandTest("without ffmpeg, one line says how to get it", async () => {
  using dir = folder();
  const { code, err } = await runProgram(example("bounce"), ["--out", dir.file("a.mp4")], {
    env: { PATH: dir.path },
  });
  assert.match(err, /^Video needs ffmpeg.*apt install ffmpeg.*\n$/);
  assert.deepEqual([code, dir.list()], [1, []]);
});

commandTest("a video waits for a slow reader, and keeps none of its frames", async () => {
  using dir = folder();
  const FRAME_BYTES = 640 * 360 * 1.5;
  // A run that did not wait for this reader would get far ahead while it sleeps.
  const reader = `#!/bin/sh
    for last; do :; done
    if [ "$last" != -encoders ]; then sleep 1; tee read | wc -c >"\${last#file:}"; fi`;
  Deno.chmodSync(dir.write("ffmpeg", reader), 0o755);
  dir.write("read", "");
  const program = dir.program(
    `sim.view(sim.time$, (pen, t) => pen.circle(9 * t, 0, 9));
    let ahead = 0;
    sim.ticks$.subscribe(({ count }) => {
      ahead = Math.max(ahead, count - Deno.statSync("read").size / ${FRAME_BYTES});
      if (count !== 10 && count !== 190) return;
      gc(), gc();
      const { heapUsed, external } = Deno.memoryUsage();
      console.log(JSON.stringify({ ahead, held: heapUsed + external }));
    });`,
    { width: 640, height: 360 },
  );
  const { out } = await deno(
    ["run", "-A", "--v8-flags=--expose-gc", program, "--out", "a.mp4", "--ticks", "200"],
    { cwd: dir.path, env: { PATH: `${dir.path}:${Deno.env.get("PATH")}` } },
  );
  const [early, late] = out.trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(Number(dir.read("a.mp4")), 200 * FRAME_BYTES);
  assert.ok(late.ahead < 4, `${late.ahead} frames ahead`);
  assert.ok(late.held - early.held < 20 * FRAME_BYTES, `${late.held - early.held} bytes gained`);
});

testWith(["convert"], "numbered frames are the run's own, and end when it stops", async () => {
  using dir = folder();
  const program = moving({ rate: 10 }, (sim) => rx.timer(600).subscribe(sim.stop));
  await save(program, dir.file("f%02d.png"), { fps: 5 });
  assert.deepEqual(dir.list(), ["f00.png", "f01.png", "f02.png"]);
  using instance = start(program);
  instance.step(4);
  assertSameFrame(await decode(dir.file("f02.png")), await instance.frame());
  await save(program, dir.file("late%d.png"), { skip: 0.4, ticks: 1 });
  assertSameFrame(await decode(dir.file("late0.png")), await instance.frame());
});

testWith(
  ["rsvg-convert", "pdftoppm", "convert"],
  "SVG and PDF are vectors of the last frame, and text stays text",
  async () => {
    using dir = folder();
    const words = `</text><script>alert("&")</script>`;
    const program = moving(
      { width: 400 },
      (sim) => sim.view((pen) => pen.text(`${words}\u0001`, 0, 16)),
    );
    for (const name of ["a.svg", "a.pdf"]) await save(program, dir.file(name), { ticks: 30 });
    assert.doesNotMatch(dir.read("a.svg"), /<image|<script/);
    assert.ok((await textFrom("pdftotext", [dir.file("a.pdf"), "-"])).includes("<script>alert"));
    assert.equal((await textFrom("pdfimages", ["-list", dir.file("a.pdf")])).split("\n").length, 2);
    await bytesFrom("rsvg-convert", [dir.file("a.svg"), "-o", dir.file("svg.png")]);
    await bytesFrom("pdftoppm", [
      "-png",
      "-r",
      "72",
      "-singlefile",
      dir.file("a.pdf"),
      dir.file("pdf"),
    ]);
    for (const name of ["svg.png", "pdf.png"]) {
      assert.deepEqual(
        rgb(await decode(dir.file(name)), 214, 24),
        [0, 0, 255],
      );
    }
  },
);

Deno.test("a CSV has a row for each tick, and no cell that a spreadsheet would run", async () => {
  using dir = folder();
  const program = simulation({ rate: 2 }, (sim) => {
    sim.measure("time", sim.time$.pipe(rx.map((time) => -time)));
    sim.measure("=note", sim.ticks$.pipe(rx.map(({ count }) => ["=1+1", 'a,"b"'][count - 1])));
  });
  await save(program, dir.file("a.csv"), { ticks: 2 });
  assert.equal(
    dir.read("a.csv"),
    `tick,time,time_2,'=note\n0,0,0,\n1,0.5,-0.5,'=1+1\n2,1,-1,"a,""b"""\n`,
  );
});

Deno.test("a wrong request is refused before any tick", async () => {
  using dir = folder();
  const program = moving({}, (sim) => sim.ticks$.subscribe(() => assert.fail("it ran")));
  Deno.mkdirSync(dir.file("folder.png"));
  const slips = [
    ["a.gfi", {}, /\.gfi is not a known format\. Use one of: .png/],
    ["a.mp3", {}, /Did you mean \.mp4/],
    ["none/a.gif", {}, /there is no folder/],
    ["folder.png", {}, /not an ordinary file/],
    ["a.gif", { scale: 1000 }, /64000×48000 pixels/],
    ["a.mp4", { seconds: 1e9 }, /60,000,000,000 frames/],
    ["a.csv", {}, /no measures/],
    ["a.gif", { record: dir.file("a.txt") }, /must end in \.jsonl/],
  ];
  for (const [name, options, message] of slips) {
    await assert.rejects(save(program, dir.file(name), options), message);
  }
  assert.deepEqual(dir.list(), ["folder.png"]);
});

for (const name of ["a.gif", "a.mp4", "a.csv", "0.png"]) {
  testWith(
    ["ffmpeg"],
    `an error, a full disk or Ctrl-C leaves an earlier ${name} as it was`,
    async () => {
      using dir = folder();
      const program = dir.program(`const last = sim.param("last", 1e9).value;
      sim.measure("t", sim.time$);
      sim.view(sim.time$, (pen, t) => { for (let i = 0; i < 999; i++) pen.circle(i * t * 37 % 800 - 400, i * 7 % 600 - 300, 3, hsv(i / 99, 1, 1)); });
      sim.ticks$.subscribe(({ count }) => (count === 9 && console.log("going"), count < last || null.x));`);
      dir.write(name, "precious");
      const args = ["--out", dir.file(name.replace("0", "%d")), "--seconds"];
      assert.equal((await runProgram(program, [...args, "9", "--set", "last=20"])).code, 1);

      const limited = [
        "-c",
        'trap "" XFSZ; ulimit -f 16; exec "$@"',
        "sh",
        Deno.execPath(),
        "run",
        "-A",
        "--no-code-cache",
        program,
      ];
      const full = await execute("sh", [...limited, ...args, "60"]);
      assert.match(full.err, /^Cannot write .*\n$/);

      await using running = launchDeno(["run", "-A", program, ...args, "Infinity"]);
      await until("it is under way", () => running.out);
      running.kill("SIGINT");
      assert.deepEqual([full.code, (await running.done).code, running.err], [
        1,
        130,
        "Interrupted.\n",
      ]);
      assert.deepEqual([dir.list(), dir.read(name)], [[name, "program.ts"], "precious"]);
    },
  );
}

/** Source text for a `setup`, whose ticks then each seem to take a tenth of a second. */
const SLOW_TICKS = `let late = 0;
  const [start, date] = [performance.now(), Date.now()];
  performance.now = () => start + late;
  Date.now = () => date + late;
  sim.ticks$.subscribe(() => late += 100);`;

commandTest("Ctrl-C ends even a program that is stuck in a loop", async () => {
  // In its first tick a run has nothing to tidy up, so the signal itself ends it.
  for (const [tick, code] of [[1, 130], [2, 137]]) {
    using dir = folder();
    const program = dir.program(`${SLOW_TICKS}
      sim.ticks$.subscribe(({ count }) => {
        if (count !== ${tick}) return;
        console.log("stuck");
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      });`);
    await using running = launchDeno(["run", "-A", program, "--headless"]);
    await until("it is stuck", () => running.out);
    // The thread that listens may not have started yet, so the signal is sent until it ends.
    await until("it ends", () => {
      try {
        running.kill("SIGINT");
      } catch {
        // It has only just ended.
      }
      return running.code !== undefined;
    });
    assert.equal(running.code, code);
  }
});

testWith(
  ["script"],
  "long work shows the time left on a terminal, and nothing in a pipe",
  async () => {
    using dir = folder();
    const program = dir.program(SLOW_TICKS);
    const command = `${Deno.execPath()} run -A ${program} --headless --ticks 90`;
    const { out } = await execute("script", ["-qec", command, "/dev/null"]);
    assert.match(out, /\] \d+\/90 ticks, 4s left/);
    assert.deepEqual(await runProgram(program, ["--headless", "--ticks", "90"]), {
      code: 0,
      out: "",
      err: "",
    });
  },
);
