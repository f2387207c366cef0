import assert from "node:assert/strict";
import { gradient, shape } from "../../mod.ts";
import { drawInto } from "../../view/draw/list_pen.ts";
import { Drawings } from "../../view/views/drawings.ts";
import { begin } from "../support/pictures.ts";

Deno.test("a drawing that is made again counts as a change only if it differs", () => {
  using instance = begin((sim) => ({ cells: sim.grid(10, 10) }));
  const { cells } = instance.state, drawings = new Drawings();
  const redraw = (x) =>
    drawings.redraw((list) =>
      drawInto(list, (pen) => {
        pen.grid(cells, ["white", "red"]);
        pen.polyline([{ x: 0, y: 0 }, { x, y: 5 }, { x: 9, y: 9 }]);
        pen.text("a", 0, 0, gradient({ x: 0, y: 0, radius: 5 }, ["red", "blue"]));
        pen.group({ clip: shape((pen) => pen.circle(0, 0, 5)) }, () => {
          pen.image({ width: 1, height: 1, data: new Uint8Array(4) }, 0, 0);
        });
        for (let i = x; i < 2; i++) pen.circle(0, 0, 1);
      })
    );
  assert.deepEqual([1, 1, 1, 2, 2].map(redraw), [true, false, false, true, false]);
  cells.set(3, 3, 1);
  assert.deepEqual([2, 2, 2].map(redraw), [true, false, false]);
  assert.deepEqual([drawings.revision, drawings.list.length], [3, 6]);
});
