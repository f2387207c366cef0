import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { simulation, start } from "../../../mod.ts";
import { skia } from "../../../platform/skia.ts";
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
    [() => ({ y: "ill", min: 2, max: 1 }), /max must be above min/],
    [() => ({ y: "ill", min: 0, log: true }), /min of a logarithmic axis must be above 0/],
    [() => ({ y: "ill", data: [{ day: 1, cases: 2 }] }), /data\[0\] must be a point \{ x, y \}/],
    [() => ({ y: "ill", data: [{ x: 1, y: "1,200" }] }), /data\[0\].y must be a number/],
    [() => ({ y: "ill", data: [{ x: 1, y: undefined }] }), /names of the columns/],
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

const BOX = { x: 200, y: 125, width: 400, height: 250 };

/** The layout of a graph, and the points of each line and the places of the dots in `colour`. */
function drawn(graph, colour = "red") {
  const lines = [], dots = [];
  const pen = {
    polyline: (points, { stroke }) => stroke === colour && lines.push(points),
    circle: (x, y, _, { fill }) => fill === colour && dots.push({ x, y }),
    text() {},
  };
  return { ...drawGraph(pen, graph, BOX), lines, dots };
}

Deno.test("values that agree to one part in a million are drawn flat, unless min and max say otherwise", () => {
  const heightOf = (size, wobble, y = {}) => {
    const graph = { ...graphOf([size, size * (1 + wobble)]), y: { label: "", ...y } };
    const { lines: [[from, to]], top, bottom } = drawn(graph);
    return Math.abs(from.y - to.y) / (bottom - top);
  };
  for (const size of [-4.9, 1, 2.6e33, 1e-20]) {
    assert.ok(heightOf(size, 1e-9) < 1e-6 && heightOf(size, 9e-7) < 1e-4, `${size}`);
    assert.ok(heightOf(size, 1e-5) > 0.5, `${size}`);
  }
  assert.ok(heightOf(3, 1e-9, { log: true }) < 1e-6);
  assert.ok(heightOf(1, 1e-9, { min: 1, max: 1 + 2e-9 }) > 0.4);
});

Deno.test("a logarithmic axis gives each factor the same length, and 0 a gap", () => {
  const { lines, y } = drawn({ ...graphOf([1e-6, 1e-3, 0, 1, 1e3]), y: { label: "", log: true } });
  const [a, b, c, d] = lines.flat().map(({ y }) => y);
  assert.equal(lines.length, 2);
  assert.ok(Math.abs(a - 2 * b + c) < 1e-9 && Math.abs(b - 2 * c + d) < 1e-9 && a > b);
  assert.deepEqual(y.ticks.slice(0, 2).map(({ label }) => label), ["10⁻⁶", "10⁻⁵"]);
  assert.deepEqual(histogramOf([1, 5, 50, 70, 99, 0], 2, { log: true }).y, [2, 3]);
});

Deno.test("a line is cut where it leaves fixed ends, and a histogram counts only between them", () => {
  const graph = { ...graphOf([0, 20, -20, 5]), y: { label: "", min: 0, max: 10 } };
  const { lines, x, y } = drawn(graph), near = (a, b) => Math.abs(a - b) < 1e-9;
  const expected = [[[0, 0], [0.5, 10]], [[1.25, 10], [1.5, 0]], [[2.8, 0], [3, 5]]];
  assert.equal(lines.flat().length, 6);
  expected.flat().forEach(([across, value], n) =>
    assert.ok(near(lines.flat()[n].x, x.place(across)) && near(lines.flat()[n].y, y.place(value)))
  );
  assert.equal(drawn({ ...graph, traces: graphOf([0, 20, -20, 5], "dots").traces }).dots.length, 2);
  assert.deepEqual(histogramOf([-1, 0.5, 3.5, 9], 2, { min: 0, max: 4 }), {
    x: [0, 2, 4],
    y: [1, 1],
  });
});

Deno.test("no label is cut off, and none covers another on its axis", async () => {
  const context = skia.context(1, 1);
  const words = fc.array(fc.constantFrom("of", "WWW", "mean,", "10000000", "dormitories"), {
    maxLength: 12,
  })
    .map((all) => all.join(" "));
  const numbers = fc.tuple(
    fc.integer({ min: -12, max: 12 }),
    fc.array(fc.integer({ min: -99, max: 999 })),
  )
    .map(([power, all]) => all.map((value) => value * 10 ** power));
  const scale = fc.record({ label: words, log: fc.boolean() });
  const categories = fc.option(fc.array(words, { minLength: 1, maxLength: 30, size: "max" }), {
    nil: undefined,
    freq: 2,
  });
  const check = (title, x, y, categories, name, xs, ys, width, height) => {
    const spans = [];
    const text = (text, x, y, { size, align, angle, font = "" }) => {
      context.font = `${font.replace("sans-serif", "")} 100px "DejaVu Sans"`;
      const length = context.measureText(text).width * size / 100;
      const before = length * ({ left: 0, right: 1 }[align] ?? 0.5);
      const [left, right, top, bottom] = angle
        ? [x - size / 2, x + size / 2, y + before - length, y + before]
        : [x - before, x - before + length, y - size / 2, y + size / 2];
      assert.ok(left > -0.5 && right < width + 0.5 && top > -0.5 && bottom < height + 0.5, text);
      if (!angle) spans.push({ text, y, left, right });
    };
    const pen = { text, polyline() {}, circle() {} };
    const traces = [{ name, kind: "line", x: xs, y: ys }],
      box = { x: width / 2, y: height / 2, width, height };
    drawGraph(pen, { title, x: { ...x, categories }, y, traces }, box);
    spans.forEach((span, n) => {
      const last = spans[n - 1];
      assert.ok(last?.y !== span.y || last.right <= span.left + 0.5, span.text);
    });
  };
  const sides = [fc.integer({ min: 150, max: 800 }), fc.integer({ min: 100, max: 500 })];
  await fc.assert(
    fc.property(words, scale, scale, categories, words, numbers, numbers, ...sides, check),
    { seed: 12, numRuns: 300, endOnFailure: true },
  );
});

Deno.test("a plot takes its labels from the units, and draws its data as dots", () => {
  using instance = start(simulation({ timeUnit: "day" }, (sim) => {
    sim.measure("ill", () => 1, { unit: "people" });
    sim.measure("well", () => 1, { unit: "people" });
    sim.tally("wait", { unit: "h" });
    sim.tally("visits", { unit: "h", summary: "count" });
    const data = [{ x: 1, y: 2 }, { x: 2, y: undefined }, { x: 3, y: null }, { x: 4, y: 5 }];
    return [
      sim.plot("", { y: ["ill", "well"], data }),
      sim.plot("", { x: "ill", y: ["wait", "visits"] }),
      sim.plot("", { y: "ill", xLabel: "since June", yLabel: "in bed", log: "x" }),
    ];
  }));
  const graphs = instance.state.map((chart) => chart.graph());
  assert.deepEqual(
    graphs.map(({ x, y, traces }) => [x.label, y.label, ...traces.map(({ name }) => name)]),
    [
      ["time (days)", "people", "ill", "well", "observed"],
      ["ill (people)", "", "wait (h)", "visits"],
      ["since June", "in bed", "ill"],
    ],
  );
  const { kind, x, y } = graphs[0].traces[2];
  assert.deepEqual([kind, x, y], ["dots", [1, 4], [2, 5]]);
  assert.deepEqual([graphs[2].x.log, graphs[2].y.log], [true, false]);
});
