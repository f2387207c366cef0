import assert from "node:assert/strict";
import { commandTest, deno, folder, mod } from "../../support/system.ts";

const LINES = `(pen, t) => {
  pen.rect(0, 0, 999, 999, "#00000010");
  for (let i = 0; i < 4000; i++) pen.line(i % 99, t, i % 99 + 1, t + 1);
}`;

/** Each is a draw function, its view's options, the picture's width, and the frames to measure over. */
const CASES = {
  "small repaints by the canvas": [
    `(pen, t) => pen.text(t.toFixed(2), 99 * Math.sin(t), 0)`,
    {},
    320,
    [500, 3000],
  ],
  "whole frames by the canvas": [
    `(pen, t) => (pen.circle(0, 0, 9), pen.ellipse(0, 0, 900 + t, 500, "#00808080"))`,
    {},
    640,
    [10, 70],
  ],
  "kept lines": [LINES, { keep: true }, 64, [300, 590]],
  "fading lines": [LINES, { fade: 60 }, 64, [300, 590]],
  "kept grids": [`(pen) => pen.grid(grid, ["white", "black"])`, { keep: true }, 64, [102, 166]],
};

// Resident memory depends on when the system takes pages back, so the test asks glibc's malloc.
const mallocTest = Deno.build.env === "gnu" ? commandTest : Deno.test.ignore;

mallocTest("many frames, in a loop that never yields, leave the memory in use flat", async () => {
  using dir = folder();
  const cases = Object.entries(CASES).map(([name, [draw, ...rest]]) =>
    `["${name}", (grid) => ${draw}, ...${JSON.stringify(rest)}]`
  );
  const program = dir.write(
    "main.ts",
    `import { simulation, start } from "${mod}";
      const result = { struct: Array(10).fill("u64") };
      const libc = Deno.dlopen("libc.so.6", { mallinfo2: { parameters: [], result } });
      function megabytesInUse() {
        gc(), gc();
        const { 4: mapped, 7: allocated } = new BigUint64Array(libc.symbols.mallinfo2().buffer);
        return (Number(mapped + allocated) + Deno.memoryUsage().heapUsed) / 1e6;
      }
      const gains = {};
      for (const [name, drawOf, options, width, [first, last]] of [${cases}]) {
        using run = start(simulation({ width, height: width * 9 / 16 }, (sim) => {
          sim.view(sim.time$, drawOf(sim.grid(500, 500)), options);
        }));
        let before;
        for (let n = 1; n <= last; n++) {
          run.step();
          await run.frame();
          if (n === first) before = megabytesInUse();
        }
        gains[name] = megabytesInUse() - before;
      }
      console.log(JSON.stringify(gains));`,
  );
  const flags = "--v8-flags=--expose-gc,--no-concurrent-array-buffer-sweeping";
  const { out, err } = await deno(["run", "-A", flags, program]);
  assert.equal(err, "");
  const gains = JSON.parse(out);
  for (const name in CASES) assert.ok(gains[name] < 10, `${gains[name]} MB for ${name}`);
});
