import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { hsv, shape, simulation, start } from "../../mod.ts";
import { loadGraphics } from "../../platform/graphics.ts";
import { pixelRenderer } from "../../view/render/renderers.ts";
import { assertSameFrame } from "../support/pictures.ts";
import { commandTest, deno, folder, mod, until } from "../support/system.ts";

const leaf = shape((pen) => {
  pen.circle(0, 0, 9, "green");
  pen.circle(4, 4, 5, "#ff000080");
});

// Only the left of the picture moves at first, and new sizes keep coming.
const crowd = simulation({ width: 700, height: 500, background: "#123" }, (sim) => {
  sim.view(sim.ticks$, (pen, { count }) => {
    for (let i = 0; i < 9000; i++) {
      const x = 760 * (i * 0.618 % 1) - 380, moves = x < 150 || count % 2 === 0;
      const y = 560 * (i * 0.377 % 1) - 280 + (moves ? 1.3 * (count % 9) : 0);
      const colour = hsv(i / 40, 1, 1, i % 2 ? 1 : 0.5);
      if (i % 9 === 0) pen.stamp(leaf, x, y);
      else if (i % 9 === 1) pen.circle(x, y, 0.05, "white");
      else if (i % 9 === 2) pen.glow(x, y, 12 + i % 20, { fill: "#246", blend: "lighter" });
      else if (i % 9 === 3) pen.line(x, y, x + i % 50 - 25, y + i % 31, colour);
      else if (i % 9 === 4) pen.rect(x, y, 0.3 * (i % 7), i % 40, colour);
      else pen.circle(x, y, 2 + i % 5 + (moves ? count % 7 : 0), colour);
    }
    const along = (step) => Array.from({ length: 99 }, (_, i) => (i * step + count) % 400 - 250);
    pen.scatter(along(7.3), along(31.1), leaf, { angle: along(1) });
  });
});

const rings = simulation({ width: 700, height: 500 }, (sim) => {
  sim.view(sim.ticks$, (pen, { count }) => {
    for (let i = 0; i < 4000; i++) {
      pen.circle(i % 700 - 350, (37 * i + count) % 500 - 250, 12, { stroke: "teal" });
    }
  });
});

// Two ticks each cover half of the same pixels, which a kept view must join up.
const halves = simulation({ width: 700, height: 500 }, (sim) => {
  sim.view(sim.ticks$, (pen, { count }) => {
    for (let i = 0; i < 4000; i++) pen.circle(i % 300, i % 500, 12, "teal");
    pen.rect(600.25 + count % 2 / 2, 250, 0.5, 500, "red");
  }, { keep: true, space: "screen" });
});

const ignore = navigator.hardwareConcurrency < 2;
const graphics = await loadGraphics();

/** A run whose frames are painted twice: with threads where they can help, and without. */
function twice(program) {
  const instance = start(program), { stage } = runOf(instance), jobs = { asked: 0, shared: 0 };
  const counting = (job) => (jobs.asked++, graphics.blendOnThreads(job) && ++jobs.shared > 0);
  const painters = [counting, undefined].map((blendOnThreads) =>
    pixelRenderer({ ...graphics, blendOnThreads }, stage, 1)
  );
  const compare = () => {
    instance.step();
    const [together, alone] = painters.map((painter) => {
      painter.paint();
      return { ...painter.frame, data: painter.frame.bytes };
    });
    assertSameFrame(together, alone);
  };
  const compareShared = (frames) => {
    const wanted = jobs.shared + frames;
    return until("frames are shared", () => (compare(), jobs.shared >= wanted));
  };
  return { jobs, compare, compareShared, [Symbol.dispose]: () => instance.dispose() };
}

Deno.test("a light frame is not shared among threads", () => {
  using run = twice(simulation({}, (sim) => void sim.view((pen) => pen.circle(0, 0, 50))));
  run.compare();
  assert.equal(run.jobs.asked, 0);
});

Deno.test("a shared frame has the same bytes, whichever sprites the threads had", {
  ignore,
}, async () => {
  using first = twice(crowd), second = twice(rings);
  await first.compareShared(12);
  await second.compareShared(2);
  await first.compareShared(2);
  using kept = twice(halves);
  kept.compare();
  kept.compare();
});

/** The start of a program with a heavy `view`, in which `shared` counts the frames that were shared. */
const SHARING = `
  import { run, simulation, start } from "${mod}";
  import { loadGraphics } from "${new URL("../../platform/graphics.ts", import.meta.url)}";
  const graphics = await loadGraphics(), { blendOnThreads } = graphics;
  let shared = 0;
  graphics.blendOnThreads = (job) => blendOnThreads(job) && ++shared > 0;
  const view = (sim) => sim.view(sim.time$, (pen, t) => {
    for (let i = 0; i < 4000; i++) pen.circle(i % 800 - 400, (37 * i + 99 * t) % 600 - 300, 12, "teal");
  });
  async function startSharing() {
    const instance = start(simulation({}, (sim) => void view(sim)));
    for (shared = 0; shared === 0; await new Promise((resolve) => setTimeout(resolve, 10))) {
      instance.step();
      await instance.frame();
    }
    return instance;
  }`;

// Only Linux lists a process's threads in /proc.
const threadsTest = !ignore && Deno.build.os === "linux" ? commandTest : Deno.test.ignore;

threadsTest("the threads end with their run, or soon after a run that is left open", async () => {
  using dir = folder();
  const program = dir.write(
    "a.ts",
    `${SHARING}
    const nameOf = (id) => { try { return Deno.readTextFileSync(\`/proc/self/task/\${id}/comm\`) } catch {} };
    const hasThreads = () =>
      [...Deno.readDirSync("/proc/self/task")].some(({ name }) => /^worker-/.test(nameOf(name)));
    const instance = await startSharing();
    console.log(hasThreads());
    instance.dispose();
    // No timer can run during this wait, so it is not their idleness that ends them.
    const never = new Int32Array(new SharedArrayBuffer(4));
    for (let n = 0; n < 2000 && hasThreads(); n++) Atomics.wait(never, 0, 0, 10);
    console.log(hasThreads());
    if (hasThreads()) Deno.exit();
    await startSharing();`,
  );
  const { code, out } = await deno(["run", "-A", program]);
  assert.deepEqual([code, out], [0, "true\nfalse\n"]);
});

threadsTest(
  "an export shares frames with only a picture's permissions, and then ends",
  async () => {
    using dir = folder();
    const program = dir.write(
      "a.ts",
      `${SHARING}
    await run(simulation({}, (sim) => {
      view(sim);
      sim.ticks$.subscribe(() => shared > 0 && sim.stop());
    }));
    console.log("shared:", shared > 0);`,
    );
    const args = ["run", "-ERW", "--allow-ffi", program, "--out", "%04d.png", "--ticks", "5000"];
    const { code, out, err } = await deno(args, { cwd: dir.path });
    assert.deepEqual([code, err], [0, ""]);
    assert.match(out, /shared: true/);
  },
);
