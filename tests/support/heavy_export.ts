// An export that moves its work to a thread, whatever the speed of the machine.

import assert from "node:assert/strict";
import { deno } from "./system.ts";

/**
 * A program whose frames each seem to take `cost` milliseconds to convert. It prints how many
 * threads began and how many frames they were sent. CORES says how many cores it has, and `atFrame`
 * is run for each frame that is sent.
 */
export const heavy = (library, { cost = 50, atFrame = "" } = {}) =>
  `import { hsv, run, simulation } from "${library}";
  Object.defineProperty(navigator, "hardwareConcurrency", { value: +Deno.env.get("CORES") });
  let threads = 0, sent = 0, answered = 0, behind = 0, started;
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      if (!url.includes("/delta_thread.")) return;
      threads++;
      this.addEventListener("message", () => answered++);
      started = new Promise((resolve) => {
        for (const type of ["message", "error"]) this.addEventListener(type, resolve);
      });
    }
    postMessage(...message) {
      behind = Math.max(behind, ++sent - (answered - 1));
      super.postMessage(...message);
      ${atFrame}
    }
  };
  let now = 0;
  performance.now = () => now += ${cost};
  // An export lets timers run between its frames. So this holds it until the thread has begun.
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (call, ms) => setTimeout(async () => (await started, call()), ms);
  await run(simulation({ width: 640, height: 321, rate: 20 }, (sim) => {
    sim.view((pen) => pen.glow(0, 0, 400, "navy"));
    sim.view(sim.time$, (pen, time) => {
      for (let n = 0; n < 12; n++) {
        const turn = n + Math.floor(10 * time) / 5;
        pen.glow(25 * n * Math.cos(turn), 12 * n * Math.sin(turn), 20 + 3 * n, hsv(n / 12, 1, 1));
      }
    });
  }));
  console.log(JSON.stringify({ threads, sent, behind }));`;

export const PERMISSIONS = ["-ERW", "--allow-ffi"];

/** Runs `main.ts`, and gives what it printed with the bytes of its file. */
export async function exported(dir, file, cores, permissions = PERMISSIONS) {
  const args = ["run", ...permissions, "main.ts", "--out", file, "--seconds", "2"];
  const { code, out, err } = await deno(args, { cwd: dir.path, env: { CORES: `${cores}` } });
  assert.equal(code, 0, err);
  return { ...JSON.parse(out), bytes: Deno.readFileSync(dir.file(file)) };
}
