import assert from "node:assert/strict";
import { runOf } from "../../../../instance.ts";
import { loadGraphics } from "../../../../platform/graphics.ts";
import { vectorRenderer } from "../../../../view/render/renderers.ts";
import { begin, rgb } from "../../../support/pictures.ts";

Deno.test("a shape's dash, and the end of a clip, do not change the shapes that follow", async () => {
  using instance = begin((sim) =>
    void sim.view((pen) => {
      pen.group({ clip: { x: 4, y: 4, radius: 2 } }, () => pen.circle(4, 4, 9, "red"));
      pen.circle(20, 4, 3, "red");
      pen.line(0, 12, 32, 12, { dash: [1, 99] });
      pen.line(0, 20, 32, 20, { stroke: "blue", lineWidth: 4 });
    }, { space: "screen" }), { width: 32, height: 32 });
  const graphics = await loadGraphics(), context = graphics.context(32, 32);
  const renderer = vectorRenderer(graphics, runOf(instance).stage, 1, "file");
  renderer.paint();
  renderer.draw(context);
  const frame = context.getImageData(0, 0, 32, 32);
  assert.deepEqual([rgb(frame, 20, 4), rgb(frame, 20, 20)], [[255, 0, 0], [0, 0, 255]]);
});
