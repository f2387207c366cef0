import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { runOf } from "../../../instance.ts";
import { record, replay, simulation, start } from "../../../mod.ts";
import { begin, collect } from "../../support/pictures.ts";

const WALL = 4, COSTS = [1, 0, 2.5, Infinity, 1];
const close = (a, b) => a === b || Math.abs(a - b) < 1e-9;

/** What one step costs, by the manual's rules, or Infinity. */
function stepCost(grid, hexagons, from, to, costOf) {
  let isNeighbour = false;
  grid.near(from, (_, x, y) => isNeighbour ||= x === to.x && y === to.y);
  const diagonal = !hexagons && from.x !== to.x && from.y !== to.y;
  const passed = [to, ...diagonal ? [{ x: from.x, y: to.y }, { x: to.x, y: from.y }] : []];
  if (!isNeighbour || passed.some((cell) => costOf(cell) === Infinity)) return Infinity;
  return costOf(from) * (diagonal ? Math.SQRT2 : 1);
}

Deno.test("distances, paths and steps downhill are the cheapest that brute force finds, on every kind of grid", async () => {
  using run = begin();
  const world = fc.record({
    columns: fc.integer({ min: 1, max: 6 }),
    rows: fc.integer({ min: 1, max: 6 }),
    wrap: fc.constantFrom(false, true, "x", "y"),
    neighbours: fc.constantFrom(4, 6, 8),
    values: fc.array(fc.constantFrom(0, 0, 0, 0, 1, 2, 2, 3, WALL), { minLength: 36 }),
    picks: fc.array(fc.nat(35), { minLength: 1, maxLength: 3 }),
  });
  const agrees = ({ columns, rows, wrap, neighbours, values, picks }) => {
    const hexagons = neighbours === 6;
    const grid = run.state.grid(columns, hexagons ? rows + rows % 2 : rows, { wrap, neighbours });
    const cells = [];
    grid.fill((_, x, y) => values[cells.push({ x, y }) - 1]);
    const options = { solid: (value) => value === WALL, cost: (_, x, y) => COSTS[grid.get(x, y)] };
    const costOf = ({ x, y }) => grid.get(x, y) === WALL ? Infinity : COSTS[grid.get(x, y)];
    const step = (from, to) => stepCost(grid, hexagons, from, to, costOf);
    // Floyd and Warshall.
    const least = cells.map((a) =>
      cells.map((b) => a === b && costOf(a) < Infinity ? 0 : step(a, b))
    );
    least.forEach((via, k) =>
      least.forEach((row) => row.forEach((old, j) => row[j] = Math.min(old, row[k] + via[j])))
    );
    const goals = picks.map((pick) => pick % cells.length), goal = cells[goals[0]];
    const found = grid.distances(goals.map((n) => cells[n]), options);
    cells.forEach((cell, n) => {
      assert.ok(close(found.get(cell.x, cell.y), Math.min(...goals.map((g) => least[n][g]))));
      const next = found.downhill(cell), left = found.get(cell.x, cell.y);
      if (left > 0 && left < Infinity && costOf(cell) > 0) {
        assert.ok(close(left, step(cell, next) + found.get(next.x, next.y)));
      } else if (left === 0) assert.equal(next, undefined);
      const way = grid.path(cell, goal, options);
      if (least[n][goals[0]] === Infinity) return assert.equal(way, undefined);
      assert.deepEqual([way[0], way.at(-1)], [cell, goal]);
      if (goals.length === 1 && next) assert.deepEqual(way[1], next);
      const total = way.slice(1).reduce((sum, to, at) => sum + step(way[at], to), 0);
      assert.ok(close(total, least[n][goals[0]]));
    });
  };
  await fc.assert(fc.property(world, agrees), { seed: 1, numRuns: 300 });
});

Deno.test("all but 0 is solid by default, unless there is a cost, and no radius jumps a wall", () => {
  using run = begin();
  const grid = run.state.grid(5, 1, { neighbours: { radius: 2 } }), goal = { x: 0, y: 0 };
  grid.set(2, 0, 7);
  assert.deepEqual([...grid.distances(goal).cells], [0, 1, Infinity, Infinity, Infinity]);
  assert.deepEqual([...grid.distances(goal, { cost: (v) => 1 + v }).cells], [0, 1, 9, 10, 11]);
  assert.equal(grid.distances(grid.agents(1, () => ({ x: 4, y: 0 }))).get(3, 0), 1);
});

Deno.test("a large open grid has the distances of straight and diagonal steps", () => {
  using run = begin();
  run.state.grid(90, 70).distances({ x: 40, y: 30 }).fill((found, x, y) => {
    const [dx, dy] = [Math.abs(x - 40), Math.abs(y - 30)];
    assert.ok(close(found, Math.abs(dx - dy) + Math.SQRT2 * Math.min(dx, dy)));
    return found;
  });
});

Deno.test("a search refuses a bad cost or cell, and the next one is unharmed", () => {
  using run = begin();
  const grid = run.state.grid(4, 1), [a, b] = [{ x: 0, y: 0 }, { x: 3, y: 0 }];
  for (const bad of [-1, NaN, undefined, "2"]) {
    const cost = (_, x) => x === 1 ? bad : 1;
    assert.throws(
      () => grid.distances(a, { cost }),
      /grid\.distances: each cost must be a number, 0/,
    );
    assert.throws(() => grid.path(a, b, { cost }), /grid\.path: each cost/);
  }
  assert.throws(() => grid.path(a, { x: 4, y: 0 }), /\(4, 0\) is off the grid/);
  assert.throws(() => grid.distances({ x: 0.5, y: 0 }), /use grid\.cellAt/);
  assert.throws(() => grid.distances(a, { costs: 1 }), /Did you mean "cost"/);
  assert.equal(grid.path(a, b, { cost: () => grid.path(b, a).length }).length, 4);
});

Deno.test("a grid of floats holds Infinity, which a slope takes for an edge", () => {
  using run = begin();
  for (const type of [Float64Array, Float32Array]) {
    const grid = run.state.grid(4, 1, { type });
    grid.fill(Infinity);
    grid.set(1, 0, 3);
    grid.step((value, _, x) => x === 2 ? 5 : value);
    assert.deepEqual([...grid.cells], [Infinity, 3, 5, Infinity]);
    assert.deepEqual([0, 1, 2].map((x) => grid.slope({ x, y: 0 }).x), [0, 2, 2]);
  }
  const bytes = run.state.grid(1, 1, { type: Uint8Array });
  assert.throws(() => bytes.fill(Infinity), /Infinity, which does not fit in a Uint8Array/);
});

Deno.test("distances may be made in every tick and in a view, and the run keeps none", async () => {
  const program = simulation({}, (sim) => {
    const map = sim.grid(9, 9), goal = { x: 0, y: 0 };
    sim.model({ field: map.distances(goal) }, (state) => {
      map.set(sim.random.int(1, 8), sim.random.int(1, 8), 1);
      state.field = map.distances(goal);
    });
    sim.view((pen) => pen.grid(map.distances(goal), ["white", "black"]));
  });
  using instance = start(program);
  const recording = record(instance), before = runOf(instance).members.size;
  for (let n = 0; n < 5; n++) {
    instance.step();
    await instance.frame();
  }
  assert.equal(runOf(instance).members.size, before);
  using again = replay(program, recording.text());
  again.step(5);
});

Deno.test("a grid of distances is a stream of its changes, as any grid is", () => {
  using run = begin((sim) => {
    const field = sim.grid(3, 1).distances({ x: 0, y: 0 });
    sim.ticks$.subscribe(({ count }) => count === 2 && field.set(2, 0, 10));
    return { totals: collect(field.select((grid) => grid.total())), emitted: collect(field) };
  });
  run.step(4);
  assert.deepEqual([run.state.totals, run.state.emitted.length], [[3, 11], 2]);
});
