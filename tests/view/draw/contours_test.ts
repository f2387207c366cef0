import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { contoursAt, samplesOfGrid } from "../../../view/draw/contours.ts";
import { assertNear, begin, inkBox, picture } from "../../support/pictures.ts";

Deno.test("a level of a cone is one closed ring at that radius, among squares or hexagons", () => {
  using run = begin();
  for (const neighbours of [8, 6]) {
    const grid = run.state.grid(30, 30, { neighbours });
    const radiusOf = ({ x, y }) => Math.hypot(x - 14.2, y - 12.7);
    grid.fill((_, x, y) => radiusOf(grid.centreOf({ x, y })));
    const [ring, ...others] = contoursAt(samplesOfGrid(grid), 9);
    assert.deepEqual([others, ring.at(-1), ring.length > 50], [[], ring[0], true]);
    for (const point of ring) assertNear(radiusOf(point), 9, 0.03);
  }
});

Deno.test("every side that spans the level is crossed once, and lines end only at the edge", async () => {
  using run = begin();
  const grid = run.state.grid(6, 5);
  const agrees = (values) => {
    grid.fill((_, x, y) => values[6 * y + x]);
    let spanning = 0;
    grid.fill((value, x, y) => {
      if (x < 5 && value > 0.5 !== grid.get(x + 1, y) > 0.5) spanning++;
      if (y < 4 && value > 0.5 !== grid.get(x, y + 1) > 0.5) spanning++;
      return value;
    });
    const lines = contoursAt(samplesOfGrid(grid), 0.5), key = ({ x, y }) => `${x} ${y}`;
    const rings = lines.filter((line) => key(line[0]) === key(line.at(-1)));
    assert.equal(new Set(lines.flat().map(key)).size, spanning);
    assert.equal(lines.flat().length - rings.length, spanning);
    for (const line of lines.filter((line) => !rings.includes(line))) {
      for (const { x, y } of [line[0], line.at(-1)]) assert.ok(x % 5 === 0 || y % 4 === 0);
    }
  };
  const values = fc.array(fc.integer({ min: -2, max: 3 }), { minLength: 30, maxLength: 30 });
  await fc.assert(fc.property(values, agrees), { seed: 1 });
});

Deno.test("at a saddle the mean says which corners are joined, and Infinity gets no line", () => {
  using run = begin();
  const grid = run.state.grid(2, 2);
  grid.fill((_, x, y) => x === y ? 1 : 0);
  const middles = (level) =>
    contoursAt(samplesOfGrid(grid), level)
      .map(([a, b]) => `${Math.round((a.x + b.x) / 2)} ${Math.round((a.y + b.y) / 2)}`).sort();
  assert.deepEqual([middles(0.25), middles(0.75)], [["0 1", "1 0"], ["0 0", "1 1"]]);
  grid.set(0, 0, Infinity);
  assert.deepEqual(middles(0.5), []);
});

Deno.test("the pen draws the contours of a function where it is in sight, each in its style", async () => {
  const size = { width: 200, height: 100 }, colourOf = (level) => level < 30 ? "red" : "blue";
  const frame = await picture(
    (pen) => pen.contours((x, y) => Math.hypot(x - 10, y), [20, 80], colourOf),
    size,
  );
  assertNear(inkBox(frame, (r, _, b) => r > b), { left: 90, top: 30, right: 130, bottom: 70 }, 1);
  assertNear(inkBox(frame, (r, _, b) => r < b), { left: 30, top: 0, right: 190, bottom: 100 }, 1);
  await assert.rejects(picture((pen) => pen.contours(Math.hypot, 5)), /levels must be a list/);
  await assert.rejects(
    picture((pen) => pen.contours(() => {}, [1]), size),
    /must be a number, not undefined/,
  );
});
