import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { simulation, start } from "../../../mod.ts";
import { histogramOf } from "../../../view/chart/histogram.ts";
import { drawGraph } from "../../../view/chart/draw.ts";
import { layOut } from "../../../view/chart/layout.ts";
import { MOST_POINTS, PhasePath, Series } from "../../../view/chart/series.ts";

const graphOf = (y, kind = "line") => ({
  title: "",
  x: { label: "" },
  y: { label: "" },
  traces: [{ name: "", colour: "red", kind, x: y.map((_, n) => n), y }],
});

const labelsOf = (...values) => layOut(graphOf(values), 280, 116).y.ticks.map(({ label }) => label);

Deno.test("an axis has the digits that tell its labels apart", () => {
  assert.deepEqual(labelsOf(36.98, 37.02), ["36.98", "36.99", "37.00", "37.01", "37.02"]);
  assert.deepEqual(labelsOf(0, 19_000), ["0", "5,000", "10,000", "15,000", "20,000"]);
  assert.deepEqual(labelsOf(1e-9, 3e-9), ["10⁻⁹", "1.5×10⁻⁹", "2×10⁻⁹", "2.5×10⁻⁹", "3×10⁻⁹"]);
  assert.deepEqual(labelsOf(0.1 + 0.2, 0.3), labelsOf(0.3, 0.3));
});

Deno.test("any values are drawn inside the box, over labels that differ", async () => {
  const wide = fc.double({ min: -1e300, max: 1e300 }), odd = fc.constantFrom(NaN, Infinity);
  const close = fc.tuple(fc.integer(), fc.array(fc.double({ min: 0, max: 1e-3, noNaN: true })))
    .map(([base, steps]) => steps.map((step) => base + step));
  const kinds = fc.constantFrom("line", "dots", "joined");
  await fc.assert(
    fc.property(
      fc.oneof(close, fc.array(fc.oneof(wide, odd))),
      kinds,
      fc.boolean(),
      (y, kind, up) => {
        const inside = ({ x, y }) => assert.ok(Math.abs(x - 50) <= 200 && Math.abs(y + 30) <= 100);
        const pen = {
          polyline: (points) => points.forEach(inside),
          circle: (x, y) => inside({ x, y }),
          text: (_, x, y) => inside({ x, y }),
        };
        const { ticks } =
          drawGraph(pen, graphOf(y, kind), { x: 50, y: -30, width: 400, height: 200 }, { up }).y;
        assert.ok(
          ticks.length >= 2 && new Set(ticks.map(({ label }) => label)).size === ticks.length,
        );
      },
    ),
    { seed: 12, numRuns: 1000 },
  );
});

Deno.test("a histogram counts every number once, and gives whole numbers a bar each", async () => {
  assert.deepEqual(histogramOf([3, 1, 3, NaN], 20), { x: [0.5, 1.5, 2.5, 3.5], y: [1, 0, 2] });
  assert.deepEqual(histogramOf([0, 0.3, 0.35, 0.5], 5).y, [1, 0, 0, 2, 1]);
  await fc.assert(
    fc.property(
      fc.array(fc.double({ min: -1e9, max: 1e9, noNaN: true })),
      fc.integer({ min: 1, max: 50 }),
      (values, bins) => {
        const { x, y } = histogramOf(values, bins);
        assert.equal(y.reduce((sum, n) => sum + n, 0), values.length);
        assert.ok(values.every((value) => value >= x[0] - 1e-6 && value <= x.at(-1) + 1e-6));
      },
    ),
    { seed: 12, numRuns: 1000 },
  );
});

Deno.test("a series stays bounded and in order, and keeps its spikes and its latest value", () => {
  const series = new Series();
  for (let t = 0; t < 100_000; t++) {
    series.add(t, t === 777 ? 9 : t === 54_321 ? -9 : t % 50 ? Math.sin(t) : NaN);
    assert.ok(series.x.length <= MOST_POINTS && series.x.at(-1) === t);
  }
  assert.ok(series.x.length > MOST_POINTS / 2);
  assert.deepEqual(series.x, series.x.toSorted((a, b) => a - b));
  assert.deepEqual([9, -9].map((value) => series.x[series.y.indexOf(value)]), [777, 54_321]);
});

Deno.test("sim.plot shows measures against the time or each other, or numbers as they now are", () => {
  using instance = start(simulation({ rate: 2 }, (sim) => {
    const charts = [
      sim.plot("Both", { y: ["n", "square"] }),
      sim.plot("Phase", { x: "n", y: "square" }),
    ];
    const n$ = sim.model(0, (n) => n + 1);
    sim.measure("n", n$, { summary: "mean" });
    sim.measure("square", () => n$.value * n$.value);
    return [...charts, sim.plot("Now", { histogram: () => new Set([1, n$.value]) })];
  }));
  instance.step(3);
  const pointsOf = (chart) =>
    chart.graph().traces.map(({ x, y }) =>
      [...new Set(y.map((value, n) => `${x[n]}:${value}`))].join(" ")
    );
  assert.deepEqual(instance.state.map(pointsOf), [
    ["0:0 0.5:1 1:2 1.5:3", "0:0 0.5:1 1:4 1.5:9"],
    ["0:0 1:1 2:4 3:9"],
    ["0.5:1 1.5:0 2.5:1"],
  ]);
});

Deno.test("a wrong plot is explained", () => {
  const slips = [
    [() => ({ y: ["il"] }), /unknown measure "il". Did you mean "ill"/],
    [() => ({ x: "ill" }), /give \{ y: \[names\] \}/],
    [(sim) => ({ y: [sim.time$] }), /must be names from sim.measure/],
    [() => ({ y: "ill", colours: ["rde"] }), /rde/],
    [
      () => ({ histogram: () => [{ age: 3 }] }),
      /must be a list of numbers, not an object \{ age \}/,
    ],
    [(sim) => ({ histogram: () => (sim.stop(), []) }), /not allowed inside a histogram's function/],
  ];
  for (const [options, message] of slips) {
    const program = simulation({}, (sim) => {
      sim.measure("ill", () => 1);
      return sim.plot("P", options(sim));
    });
    assert.throws(() => start(program).state.graph(), message);
  }
});

Deno.test("a phase plot keeps its past while the run stands still", () => {
  const path = new PhasePath();
  path.add(0, 0);
  for (let n = 0; n < 5000; n++) path.add(1, 2);
  assert.deepEqual([path.x, path.y], [[0, 1], [0, 2]]);
});
