import assert from "node:assert/strict";
import { begin } from "../../support/pictures.ts";

Deno.test("an agent that is made more than a whole world away is refused, unless edges are open", () => {
  using run = begin();
  const make = (x, y, options) => ({ ...run.state.agents(1, () => ({ x, y }), options).all[0] });
  for (const edges of ["wrap", "bounce"]) {
    for (const [x, y] of [[392000, 5710000], [-1201, 0], [0, 901]]) {
      assert.throws(() => make(x, y, { edges }), /outside the bounds, which are 800×600/);
    }
  }
  assert.deepEqual(make(1199, -900), { x: 399, y: -300 });
  const far = { x: 392000, y: 5710000 };
  assert.deepEqual(make(far.x, far.y, { edges: "open" }), far);
  assert.deepEqual(make(far.x, far.y, { bounds: { ...far, width: 9, height: 9 } }), far);

  const onGrid = run.state.grid(10, 10, { wrap: true }).agents(0);
  assert.deepEqual({ ...onGrid.add({ x: 19, y: -10 }) }, { x: 9, y: 0 });
  assert.throws(() => onGrid.add({}, { x: 20, y: 0 }), /outside the bounds, which are 10×10/);
  assert.equal(onGrid.size, 1);
});
