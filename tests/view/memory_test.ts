import assert from "node:assert/strict";
import { deno, folder, mod } from "../support/system.ts";

/**
 * Megabytes gained over the last three quarters of some frames, in a loop that never yields. Freed
 * buffers go back to the system late, so each end is the least of five readings. A leak raises all.
 */
async function growth(draw, frames, width) {
  using dir = folder();
  const program = dir.write(
    "main.ts",
    `import { simulation, start } from "${mod}";
    using run = start(simulation({ width: ${width}, height: ${
      width * 9 / 16
    } }, (sim) => sim.view(sim.time$, ${draw})));
    const marks = [];
    for (let n = 1; n <= ${frames}; n++) {
      run.step();
      await run.frame();
      if (n % ${frames / 40} === 0) gc(), gc(), marks.push(Deno.memoryUsage().rss / 1e6);
    }
    console.log(Math.min(...marks.slice(35)) - Math.min(...marks.slice(5, 10)));`,
  );
  const { out, err } = await deno(["run", "-A", "--v8-flags=--expose-gc", program]);
  assert.equal(err, "");
  return Number(out);
}

Deno.test("20,000 small repaints by the canvas leave memory flat", async () => {
  const gained = await growth(
    `(pen, t) => pen.text(t.toFixed(2), 99 * Math.sin(t), 0)`,
    20_000,
    320,
  );
  assert.ok(gained < 60, `${gained} MB`);
});

Deno.test("whole frames by the canvas leave memory flat", async () => {
  const gained = await growth(`(pen, t) => pen.ellipse(0, 0, 900 + t, 500, "teal")`, 400, 1280);
  assert.ok(gained < 100, `${gained} MB`);
});
