import assert from "node:assert/strict";
import { Engine } from "../../instance.ts";
import { hsv, shape, simulation } from "../../mod.ts";
import { loadGraphics } from "../../platform/graphics.ts";
import { pixelRenderer } from "../../view/render/renderers.ts";
import { assertSameFrame } from "../support/pictures.ts";
import { deno, folder, mod } from "../support/system.ts";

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
  });
});

const DISCS = `sim.view(sim.time$, (pen, t) => {
  for (let i = 0; i < 4000; i++) pen.circle(i % 800 - 400, (37 * i + 99 * t) % 600 - 300, 12, "teal");
});`;

Deno.test({
  name: "a heavy frame that threads share has the same bytes, and a light one is not shared",
  ignore: navigator.hardwareConcurrency < 2,
  async fn() {
    const graphics = await loadGraphics();
    let asked = 0, shared = 0;
    const counting = (job) => (asked++, graphics.blendOnThreads(job) && ++shared > 0);
    const paint = (program, blendOnThreads) => {
      const engine = new Engine(program);
      const painter = pixelRenderer({ ...graphics, blendOnThreads }, engine.stage, 1);
      return () => {
        engine.step();
        painter.paint();
        return { ...painter.frame, data: painter.frame.bytes };
      };
    };
    paint(simulation({}, (sim) => sim.view((pen) => pen.circle(0, 0, 50))), counting)();
    assert.equal(asked, 0);
    const together = paint(crowd, counting), alone = paint(crowd, undefined);
    for (let frame = 0; shared < 12; frame++) {
      assert.ok(frame < 600, `${shared} of ${asked} frames were shared`);
      const expected = alone(), actual = together();
      await new Promise((resolve) => setTimeout(resolve));
      assertSameFrame(actual, expected);
    }
  },
});

Deno.test("the threads are ended with the run", async () => {
  let endings = 0;
  const graphics = { ...await loadGraphics(), endThreads: () => endings++ };
  const engine = new Engine(crowd);
  pixelRenderer(graphics, engine.stage, 1).paint();
  assert.equal(endings, 0);
  engine.dispose();
  assert.equal(endings, 1);
});

Deno.test("a program that never disposes of a run with shared frames ends too", async () => {
  using dir = folder();
  const program = dir.write(
    "a.ts",
    `import { simulation, start } from "${mod}";
    const instance = start(simulation({}, (sim) => { ${DISCS} }));
    for (let n = 0; n < 10; n++) instance.step(), await instance.frame();`,
  );
  assert.equal((await deno(["run", "-A", program])).code, 0);
});

Deno.test("a program whose frames were shared ends by itself, with a picture's permissions", async () => {
  using dir = folder();
  const program = dir.program(DISCS);
  const args = ["run", "-ERW", "--allow-ffi", program, "--out", "%02d.png", "--ticks", "40"];
  const { code, err } = await deno(args, { cwd: dir.path });
  assert.deepEqual([code, err], [0, ""]);
});
