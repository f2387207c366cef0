import assert from "node:assert/strict";
import { begin, rgb, sheetOf } from "../../support/pictures.ts";

const RED = [255, 0, 0], BLUE = [0, 0, 255];

/** A run whose screen is covered by the one cell of a grid. */
const oneCell = (style, options) =>
  begin((sim) => {
    const grid = sim.grid(1, 1), redraw$ = sim.model(0);
    sim.camera.next({ x: 0, y: 0, zoom: 16 });
    sim.view(redraw$, (pen) => pen.grid(grid, style), options);
    return { grid };
  }, { width: 8, height: 8 });

Deno.test("a grid shows each change of a cell, although the pen reuses its pixels", async () => {
  using instance = oneCell(["red", "blue"]);
  for (const value of [0, 1, 1, 0, 0, 1, 0, 1]) {
    instance.state.grid.set(0, 0, value);
    instance.step();
    assert.deepEqual(rgb(await instance.frame(), 4, 4), value ? BLUE : RED);
  }
});

Deno.test("a kept tile map stays as it was drawn", async () => {
  using instance = oneCell({ tiles: await sheetOf(["red", "blue"]) }, { keep: true });
  instance.step();
  instance.state.grid.set(0, 0, 1);
  instance.step();
  assert.deepEqual(rgb(await instance.frame(), 4, 4), RED);
});
