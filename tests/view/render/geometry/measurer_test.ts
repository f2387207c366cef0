import { inkBox, picture } from "../../../support/pictures.ts";
import assert from "node:assert/strict";

Deno.test("nothing is cut off a thick arrow's head, or a text of many lines", async () => {
  const size = { width: 200, height: 200 };
  const draws = [
    (pen) => pen.arrow({ x: -90, y: 0 }, { x: 90, y: 0 }, { lineWidth: 30 }),
    (pen) => pen.text("H\n".repeat(7) + "H", 0, 0),
  ];
  for (const draw of draws) {
    // A shape that covers the picture has the canvas's pixels read back everywhere.
    const uncut = await picture((pen) => (pen.ellipse(0, 0, 900, 800, "white"), draw(pen)), size);
    assert.deepEqual(inkBox(await picture(draw, size)), inkBox(uncut));
  }
});
