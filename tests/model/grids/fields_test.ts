import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { assertNear, begin } from "../../support/pictures.ts";

const HEIGHT = Math.sqrt(3) / 2;
const shapes = fc.record({
  columns: fc.integer({ min: 1, max: 7 }),
  rows: fc.integer({ min: 1, max: 8 }),
  wrap: fc.constantFrom(false, true, "x", "y"),
  neighbours: fc.constantFrom(4, 6, 8),
}).filter(({ rows, wrap, neighbours }) =>
  neighbours !== 6 || rows % 2 === 0 || !wrap || wrap === "x"
);

/** A grid, its cells, and the distance between two points of the world on it. */
function make({ columns, rows, ...options }) {
  const run = begin(),
    grid = run.state.grid(columns, rows, options),
    { wrap, neighbours } = options;
  const cells = [...grid.cells].map((_, n) => ({ x: n % columns, y: Math.floor(n / columns) }));
  const round = (d, size, axis) =>
    [true, axis].includes(wrap) ? d - size * Math.round(d / size) : d;
  const apart = (a, b) =>
    Math.hypot(
      round(a.x - b.x, columns, "x"),
      round(a.y - b.y, rows * (neighbours === 6 ? HEIGHT : 1), "y"),
    );
  return { run, grid, cells, apart };
}

const name = ({ x, y }) => `${x},${y}`;

Deno.test("on any shape of grid, neighbours are the cells whose centres are next to one's own", async () => {
  await fc.assert(
    fc.property(shapes, (shape) => {
      const { grid, cells, apart } = make(shape), reach = shape.neighbours === 8 ? 1.42 : 1.01;
      const around = (a) =>
        cells.filter((b) => b !== a && apart(grid.centreOf(a), grid.centreOf(b)) < reach);
      const herd = grid.agents(cells.length, (n) => ({ ...cells[n] })), lone = grid.agents(0);
      for (const cell of cells) {
        const found = [], expected = around(cell).map(name).sort();
        grid.near(cell, (_, x, y) => found.push(name({ x, y })));
        assert.deepEqual(found.sort(), expected);
        assert.deepEqual([herd.near(cell), herd.count(cell, () => true)], [
          found.length,
          found.length,
        ]);
        const walker = lone.add({}, cell);
        lone.wander(walker);
        assert.ok(expected.length === 0 || expected.includes(name(walker)));
      }
      const value = ({ x, y }) => 1 + x + 10 * y * y;
      grid.fill((_, x, y) => value({ x, y }));
      grid.step((_, sum) => sum);
      assert.deepEqual(
        [...grid.cells],
        cells.map((a) => around(a).reduce((sum, b) => sum + value(b), 0)),
      );
      const total = grid.total();
      grid.diffuse(0.7);
      assertNear(grid.total(), total, 1e-6);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a radius among hexagons counts steps", async () => {
  await fc.assert(
    fc.property(shapes.filter(({ neighbours }) => neighbours === 6), fc.nat(4), (shape, radius) => {
      const { grid, cells } = make(shape);
      for (const cell of cells) {
        const reached = new Map([[name(cell), cell]]), found = [];
        for (let n = 0; n < radius; n++) {
          for (const from of [...reached.values()]) {
            grid.near(from, (_, x, y) => reached.set(name({ x, y }), { x, y }));
          }
        }
        grid.near(cell, (_, x, y) => found.push(name({ x, y })), { radius });
        assert.deepEqual(found.sort(), [...reached.keys()].slice(1).sort());
      }
    }),
    { seed: 2, numRuns: 200 },
  );
});

Deno.test("a point is in the cell with the nearest centre, round a wrap and on every edge", async () => {
  const share = fc.oneof(
    fc.constantFrom(-0.5, 0.5),
    fc.integer({ min: -150, max: 150 }).map((n) => n / 101),
  );
  await fc.assert(
    fc.property(shapes, share, share, (shape, across, up) => {
      const { grid, cells, apart } = make(shape), { bounds } = grid, { wrap } = shape;
      const point = { x: bounds.x + across * bounds.width, y: bounds.y + up * bounds.height };
      const off = (share, axis) => Math.abs(share) > 0.5 && ![true, axis].includes(wrap);
      const cell = grid.cellAt(point);
      grid.fill(1);
      if (off(across, "x") || off(up, "y")) {
        assert.deepEqual([cell, grid.at(point), grid.slope(point)], [undefined, 0, { x: 0, y: 0 }]);
        return assert.throws(() => grid.add(point, 1), /is off the grid/);
      }
      const least = Math.min(...cells.map((each) => apart(point, grid.centreOf(each))));
      assertNear(apart(point, grid.centreOf(cell)), least);
      grid.add(point, 2);
      assert.deepEqual([grid.at(point), grid.get(cell.x, cell.y), grid.total()], [
        3,
        3,
        cells.length + 2,
      ]);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

Deno.test("the slope of a plane is the plane's, and is taken across a wrap", () => {
  for (const neighbours of [8, 6]) {
    const { grid, cells } = make({ columns: 5, rows: 6, neighbours });
    grid.fill((_, x, y) => ((at) => 2 * at.x - 3 * at.y)(grid.centreOf({ x, y })));
    const known = neighbours === 8 ? cells : cells.filter((cell) => grid.near(cell) === 6);
    for (const cell of known) assertNear(grid.slope(grid.centreOf(cell)), { x: 2, y: -3 });
  }
  const { grid } = make({ columns: 5, rows: 5, wrap: "x" });
  grid.set(4, 2, 8);
  assert.deepEqual(grid.slope({ x: 5.2, y: 2 }), { x: -4, y: 0 });
  assert.deepEqual(grid.agents(0).offset({ x: 0, y: 0 }, { x: 4, y: 4 }), { x: -1, y: 4 });
});

Deno.test("grids that step together see only old values, and an error changes none", () => {
  using run = begin();
  const { grid, step } = run.state,
    u = grid(4, 3, { wrap: true }),
    v = grid(4, 3, { neighbours: 4, type: Int32Array });
  u.fill((_, x, y) => x + 10 * y);
  v.fill((_, x) => x * x);
  const sumAround = (of, x, y) => {
    let sum = 0;
    of.near({ x, y }, (value) => sum += value);
    return sum;
  };
  const expected = [[v, u], [u, v]].map(([own, other]) =>
    [...own.cells].map((value, n) => value + sumAround(other, n % 4, n >> 2) + n)
  );
  step(
    [u, v],
    (a, b, aroundA, aroundB, x, y) => [b + aroundA + x + 4 * y, a + aroundB + x + 4 * y],
  );
  assert.throws(() => step([u, v], () => [0, 0.5]), /0\.5, which does not fit in a Int32Array/);
  assert.deepEqual([[...u.cells], [...v.cells]], expected);
  assert.throws(() => step([u, v], () => 1), /rule must return a list of 2 numbers/);
  assert.throws(() => step([u, grid(3, 3)], () => [0, 0]), /one size, not 4×3 and 3×3/);
});

Deno.test("a rule gets the values of any number of grids, then their sums, then x and y", () => {
  for (let length = 1; length <= 10; length++) {
    using run = begin();
    const grids = Array.from({ length }, () => run.state.grid(2, 1)), given = [];
    const each = (value) => grids.map((_, n) => value + n);
    grids.forEach((grid, n) => grid.fill((_, x) => 10 * x + n));
    run.state.step(grids, (...cell) => each(100 * given.push(cell)));
    assert.deepEqual(given, [[...each(0), ...each(10), 0, 0], [...each(10), ...each(0), 1, 0]]);
    assert.deepEqual([0, 1].map((x) => grids.map((grid) => grid.get(x, 0))), [
      each(100),
      each(200),
    ]);
    assert.throws(() => run.state.step(grids, () => []), RegExp(`a list of ${length} numbers`));
  }
});

Deno.test("with oneEach no two agents share a cell, whatever they do", () => {
  using run = begin((sim) => {
    const grid = sim.grid(6, 6, { oneEach: true, wrap: "y" });
    const kinds = [14, 16].map((count) => grid.agents(count, () => ({})));
    sim.ticks$.subscribe(() => kinds.forEach((kind) => kind.step((one) => kind.wander(one))));
    return { grid, kinds };
  });
  const { grid, kinds } = run.state,
    [cats, dogs] = kinds,
    places = () => kinds.flatMap(({ all }) => all.map(name));
  const before = places();
  for (let tick = 0; tick < 50; tick++) run.step(), assert.equal(new Set(places()).size, 30);
  assert.ok(places().filter((place, n) => place !== before[n]).length > 20);
  const [cat] = cats, [dog] = dogs;
  for (const slip of [() => cats.move(cat, dog), () => cats.add({}, dog)]) {
    assert.throws(slip, /is taken, and this grid has oneEach/);
  }
  assert.deepEqual([
    grid.isEmpty(dog),
    grid.isEmpty(grid.emptyCell()),
    grid.isEmpty({ x: -1, y: 0 }),
  ], [false, true, false]);
  for (let n = 0; n < 6; n++) cats.add({});
  assert.throws(() => cats.add({}), /all 36 cells are taken/);
});

Deno.test("a value that is refused leaves its cell as it was", () => {
  using run = begin();
  const grid = run.state.grid(2, 2, { type: Uint8Array });
  grid.fill(7);
  assert.throws(() => grid.set(1, 1, 300), /does not fit in a Uint8Array/);
  assert.throws(() => grid.fill(NaN), /must be a number/);
  assert.deepEqual([...grid.cells], [7, 7, 7, 7]);
});
