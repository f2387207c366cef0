// Long runs that look for leaks, slowdowns and lost work. It takes about twenty minutes.
// Arguments pick parts by name.

import assert from "node:assert/strict";
import { Engine } from "../instance.ts";
import { replay, rx, type Sim, type Simulation, simulation, tone } from "../mod.ts";
import { DESKTOP, desktop } from "../tests/support/desktop.ts";
import { example, folder, launchDeno, runProgram, which } from "../tests/support/system.ts";
import { examples } from "../tools/examples.ts";
import { dice } from "./data.ts";
import { hostLoop } from "./drawing.ts";

declare const gc: () => void;

const programOf = (name: string): Simulation =>
  examples.find((each) => each.name === name)!.program;
const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs `work` in ten parts, and compares the last with the third, by when caches have filled. */
async function staysFlat(name: string, count: number, work: (n: number) => unknown): Promise<void> {
  const parts = [];
  for (let part = 0, n = 0; part < 10; part++) {
    const start = performance.now();
    for (; n < (part + 1) * count / 10; n++) work(n);
    const time = (performance.now() - start) / (count / 10);
    gc(), await pause(10), gc();
    const { heapUsed, rss } = Deno.memoryUsage();
    parts.push({ time, heap: heapUsed / 1e6, rss: rss / 1e6 });
  }
  const [early, late] = [parts[2], parts[9]];
  const change = (key: keyof typeof early, unit: string) =>
    `${early[key].toPrecision(3)} to ${late[key].toPrecision(3)} ${unit}`;
  console.log(
    `${name}: ${change("time", "ms")}, heap ${change("heap", "MB")}, process ${
      change("rss", "MB")
    }`,
  );
  assert.ok(late.heap < early.heap + 3 && late.rss < early.rss + 80, "Memory has grown");
  assert.ok(Math.min(late.time, parts[8].time) < 2 * early.time, "It has slowed down");
}

const PARTS: Record<string, () => Promise<void>> = {
  async ticks() {
    for (
      const name of ["firefly", "bounce", "pong", "sunset", "forest", "paint", "snake", "orbits"]
    ) {
      using run = new Engine(programOf(name));
      await staysFlat(`a million ticks of ${name}`, 1e6, () => run.step());
    }
  },

  async frames() {
    for (const name of ["pong", "sunset"]) {
      await staysFlat(`an hour of frames of ${name}`, 216_000, hostLoop(programOf(name)));
    }
  },

  async fading() {
    await staysFlat(
      "ten minutes of frames of the flow field",
      36_000,
      hostLoop(programOf("flow_field")),
    );
    const veiled = simulation(
      { width: 320, height: 240 },
      (sim) =>
        sim.view(sim.time$, (pen, t) => {
          pen.rect(0, 0, 320, 240, "#ffffff10");
          pen.circle(100 * Math.cos(t), 100 * Math.sin(1.3 * t), 8, "teal");
        }, { keep: true }),
    );
    await staysFlat("ten minutes of a kept view under veils", 36_000, hostLoop(veiled));
  },

  async sound() {
    using dir = folder();
    const program = dir.program(`const beep = tone({ hz: 440, seconds: 0.05 });
      rx.interval(100).subscribe(() => sim.play(beep));
      sim.ticks$.subscribe(({ count }) => count % 1e5 || (gc(), console.log(Deno.memoryUsage().heapUsed / 1e6)));`);
    const env = { DENO_V8_FLAGS: "--expose-gc" };
    const { out, err } = await runProgram(program, ["--headless", "--ticks", "1000000"], { env });
    const heaps = out.trim().split("\n").map(Number);
    console.log(
      `a million ticks with ten sounds a second: heap ${heaps[2].toFixed(1)} to ${
        heaps[9].toFixed(1)
      } MB`,
    );
    assert.ok(heaps[9] < heaps[2] + 3, err || "Memory has grown");
  },

  async networks() {
    using run = new Engine(simulation({}, (sim) => {
      const people = sim.agents(2000, () => ({})), ties = people.links().scaleFree(3);
      sim.ticks$.subscribe(() => {
        people.remove(people.pick()!);
        const friends = [people.pick()!, people.pick()!, people.pick()!], newcomer = people.add({});
        for (const friend of friends) ties.add(newcomer, friend);
        const visit$ = sim.model({ since: sim.now });
        sim.after(sim.random.exponential(1), () => visit$.complete());
      });
    }));
    await staysFlat(
      "a million ticks of a network, events and models that come and go",
      1e6,
      () => run.step(),
    );
  },

  async scripts() {
    using customers = new Engine(simulation({}, (sim) => {
      const desk = sim.resource(20);
      function* visit() {
        if (!(yield desk.take({ patience: 1 }))) return;
        yield sim.random.exponential(2);
        desk.release();
      }
      sim.ticks$.subscribe(({ count }) => {
        const script = sim.script(visit);
        if (count % 10 === 0) script.stop();
      });
    }));
    await staysFlat("a million scripts", 1e6, () => customers.step());
    const hum = tone();
    const level = (sim: Sim): void => {
      const herd = sim.agents(20, () => ({}));
      sim.play(hum, { loop: true });
      sim.animate(herd.all[0], { x: 0 }, 9);
      sim.camera.follow(sim.model({ x: 0, y: 0 }, (at) => void at.x++));
      sim.view(herd, (pen) => herd.all.forEach(({ x, y }) => pen.circle(x, y, 4)), { fade: 1 });
      sim.scene(programOf("fourier").setup);
      rx.merge(rx.interval(5000), sim.keys.down$).subscribe();
    };
    const levels = simulation({ width: 768, height: 432 }, (sim) => {
      sim.script(function* () {
        for (;;) {
          const scene = sim.scene(level);
          yield 0.02;
          scene.pause();
          yield 0.02;
          scene.stop();
        }
      });
    });
    const frame = hostLoop(levels);
    await staysFlat("50,000 scenes, with their frames", 60_000, frame);
  },

  async instances() {
    let open = 0;
    const counted = <T>(stream: rx.Observable<T>) =>
      rx.defer(() => (open++, stream)).pipe(rx.finalize(() => open--));
    const busy = simulation({}, (sim) => {
      programOf("pong").setup(sim);
      for (
        const stream of [
          sim.ticks$,
          sim.keys.down$,
          sim.pointer.drag$,
          sim.camera,
          sim.agents(9, () => ({})),
        ]
      ) {
        counted<unknown>(stream).pipe(rx.delay(50)).subscribe();
      }
      sim.view(counted(rx.interval(20)), (pen, n) => pen.circle(n, 0, 2), { keep: true });
    });
    await staysFlat("10,000 instances", 10_000, () => {
      const run = new Engine(busy);
      run.step(10);
      run.dispose();
      assert.deepEqual([open, run.clock.scheduler.queue.size], [0, 0]);
    });
  },

  async kills() {
    using dir = folder();
    const roll = dice(), file = dir.file;
    const kill = async (args: string[], latest: number): Promise<number> => {
      const running = launchDeno(["run", "-A", ...args]);
      await Promise.race([pause(roll(100, latest)), running.done]);
      running.kill();
      return (await running.done).code;
    };
    for (const name of ["a.gif", "a.csv", "a.png"]) {
      const args = ["--seconds", name === "a.gif" ? "20" : "2000", "--out", file(name)];
      await runProgram(example("pong"), args);
      const whole = Deno.readFileSync(file(name));
      for (let n = 0; n < 10; n++) {
        await kill([example("pong"), ...args], 700),
          assert.deepEqual(Deno.readFileSync(file(name)), whole);
      }
    }
    for (let n = 0; n < 10; n++) {
      await kill([
        example("pong"),
        "--headless",
        "--seconds",
        "1e8",
        "--record",
        dir.write("a.jsonl", ""),
      ], 900);
      if (dir.read("a.jsonl") === "") continue;
      using again = replay(programOf("pong"), dir.read("a.jsonl"));
      again.step(again.length);
    }
    const sweep = "--sweep sight=0:9:1 --repeats 60 --ticks 100 --resume --out".split(" ");
    await runProgram(example("flocking"), [...sweep, file("whole.csv")]);
    dir.write("cut.csv", "");
    // Starting and checking the stored rows take a second or so, so each try gets a little longer.
    let kills = 0;
    for (
      let rows: string[] = [];
      await kill([example("flocking"), ...sweep, file("cut.csv")], 1200 + 200 * kills) !== 0;
      kills++
    ) {
      const now = dir.read("cut.csv").split("\n").slice(0, -1);
      assert.ok(rows.every((row) => now.includes(row)), "A finished row was lost");
      rows = now;
    }
    assert.equal(dir.read("cut.csv"), dir.read("whole.csv"));
    console.log(
      `30 exports, 10 recordings and a sweep (${kills} times) were killed, and nothing was lost`,
    );
  },

  async window() {
    if (!DESKTOP.every(which)) return console.log("window: Xvfb or Mesa is not installed");
    await using x = await desktop();
    using dir = folder();
    // It passes between few shapes, which go as vectors, and many, which go as a bitmap.
    const program = dir.program(`sim.view(sim.time$, (pen, t) => {
        for (let i = t % 20 < 10 ? 20 : 3000; i > 0; i--) pen.circle(i * t % 800 - 400, i % 600 - 300, 3, hsv(i / 99, 1, 1));
        pen.text(t.toFixed(2), 0, 0);
      });
      sim.ticks$.subscribe(({ count }) => count % 3600 || console.log(Deno.memoryUsage().rss / 1e6, performance.now()));`);
    const { out, err } = await runProgram(program, ["--seconds", "600"], { env: x.env });
    const minutes = out.trim().split("\n").map((line: string) => line.split(" ").map(Number));
    const [early, late] = [2, 9].map((n) => ({
      rss: minutes[n][0],
      seconds: (minutes[n][1] - minutes[n - 1][1]) / 1000,
    }));
    console.log(
      `ten minutes in a window: a simulated minute took ${early.seconds.toFixed(1)} s and then ` +
        `${late.seconds.toFixed(1)} s, process ${Math.round(early.rss)} to ${
          Math.round(late.rss)
        } MB`,
    );
    assert.ok(err === "" && late.rss < early.rss + 80 && late.seconds < 1.1 * early.seconds, err);
  },
};

for (const [name, part] of Object.entries(PARTS)) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) await part();
}
