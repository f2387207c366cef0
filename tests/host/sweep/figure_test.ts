import assert from "node:assert/strict";
import { Design } from "../../../host/sweep/plan/design.ts";
import { reportPanels } from "../../../host/sweep/analysis/panels.ts";
import { linePlotOf } from "../../../view/chart/options.ts";
import { Tally } from "../../../host/sweep/analysis/statistics.ts";
import { decode } from "../../support/pictures.ts";
import { lab } from "../../support/sweeps.ts";
import { testWith, textFrom } from "../../support/system.ts";

const list = (name, ...values) => ({ names: [name], rows: values.map((value) => [value]) });

/** The graphs of a sweep whose measures have, in combination n, the values n - 1, n and n + 1. */
function graphsFor(factors, names, plots = [], params = []) {
  const measures = names.map((name) => ({ name, summary: "last", after: 0 }));
  const study = {
    design: new Design(factors, {}, 3, 0),
    columns: { measures: names },
    method: { declarations: { measures, plots, params, timeUnit: "s" } },
  };
  return reportPanels(study, (n) => [{ tally: new Tally().add(n - 1).add(n).add(n + 1) }]);
}

const outline = ({ title, x, y, traces }) =>
  `${title || y.label} / ${x.label} / ${
    traces.map(({ name, kind, x, y }) => `${name} ${kind} ${x}:${y}`).join(" / ")
  }`;

Deno.test("a figure has the parameter with the most values across, and a line for each other setting", () => {
  const [graph] = graphsFor([list("p", 3, 1, 2), list("on", true, false)], ["m"]);
  assert.equal(
    outline(graph),
    "m, at the end / p / on = true joined 1,2,3:2,4,0 / on = false joined 1,2,3:3,5,1",
  );
  assert.deepEqual([graph.traces[0].low[0], graph.traces[0].high[0]].map((end) => end.toFixed(3)), [
    "-0.484",
    "4.484",
  ]);
  assert.deepEqual(graphsFor([list("soil", "clay", "sand")], ["m"])[0].x.categories, [
    "clay",
    "sand",
  ]);
});

Deno.test("the measures of a plot share a chart, and a sample is drawn against each parameter", () => {
  const plots = [linePlotOf("Both", { y: ["a", "b"] })];
  assert.deepEqual(graphsFor([list("p", 1, 2)], ["a", "b", "c"], plots).map(outline), [
    "Both, at the end / p / a joined 1,2:0,1 / b joined 1,2:0,1",
    "c, at the end / p /  joined 1,2:0,1",
  ]);
  const sample = { names: ["p", "q"], rows: [[1, 6], [2, 4], [3, 5]] };
  assert.deepEqual(graphsFor([sample], ["m"]).map(outline), [
    "m, at the end / p /  dots 1,2,3:0,1,2",
    "m, at the end / q /  dots 4,5,6:1,2,0",
  ]);
});

Deno.test("the charts of one plot have the same scale for each setting", () => {
  const plots = [linePlotOf("Both", { y: ["a", "b"] })];
  const graphs = graphsFor([list("p", 1, 2, 3), list("on", true, false)], ["a", "b"], plots);
  const all = graphs.flatMap(({ traces }) => traces);
  assert.deepEqual(graphs.map(({ sameScaleAs }) => sameScaleAs), [all, all]);
});

Deno.test("a plot's range, logarithmic axis and label hold in a figure", () => {
  const plots = [linePlotOf("Ill", { y: "a", min: 1, max: 99, log: "y", yLabel: "cases" })];
  const [{ y: { min, max, log, label } }] = graphsFor([list("p", 1, 2)], ["a"], plots);
  assert.deepEqual([min, max, log, label], [1, 99, true, "cases"]);
});

testWith(
  ["convert", "pdftotext"],
  "a figure is written as PNG, SVG and PDF, and says that runs were cut off",
  async () => {
    using dir = lab();
    dir.program(
      `const a = sim.param("a", 0).value;
    sim.measure("<b>&", () => a + sim.seed);
    sim.measure("words", () => "only");
    sim.plot("Height", { y: "<b>&", colours: ["#ff0000"] });`,
      { title: "Trial" },
    );
    const { code, err } = await dir.run(
      "--sweep a=1,2 --repeats 3 --out a.png --out a.svg --out a.pdf",
    );
    assert.deepEqual([code, err], [0, ""]);
    const text = await textFrom("pdftotext", [dir.file("a.pdf"), "-"]);
    for (
      const words of [
        "Trial",
        "Height, at the end",
        "<b>&",
        "Means of 3 runs",
        "6 of 6 runs were cut off",
        "600 ticks",
      ]
    ) {
      assert.ok(text.includes(words), words);
    }
    assert.doesNotMatch(text, /words/);
    assert.doesNotMatch(dir.read("a.svg"), /<image|<b>/);
    const { data } = await decode(dir.file("a.png"));
    assert.ok(
      new Uint32Array(data.slice().buffer).filter((pixel) => pixel === 0xff0000ff).length > 3000,
    );
  },
);

testWith(
  ["pdftotext"],
  "in a figure of series, a run that has stopped counts with its last value, and one that failed does not",
  async () => {
    using dir = lab();
    // The interval of 0 and 1,000 reaches past 6,000. The longer run alone would have none.
    dir.program(
      `sim.measure("m", () => [0, 100, 1e6][sim.seed] * sim.time$.value);
    if (sim.seed === 2) sim.after(5, () => null.x);
    sim.ticks$.subscribe(({ count }) => sim.seed === 0 && count === 3 && sim.stop());`,
      { rate: 1, ticks: 10 },
    );
    await dir.run("--repeats 3 --every 2 --out a.pdf");
    assert.match(
      await textFrom("pdftotext", [dir.file("a.pdf"), "-"]),
      /^[56],000$[^]*1 of 3 runs failed/m,
    );
  },
);

const upTo = (name, length) => list(name, ...Array.from({ length }, (_, n) => n));

Deno.test("two parameters with six or more values each make a heat map for each other setting", () => {
  const maps = graphsFor([list("on", true, false), upTo("p", 6), upTo("q", 7)], ["m"], [], [
    { name: "q", range: { unit: "m/s" } },
  ]);
  assert.deepEqual(maps.map(({ title, x, y, colour }) => [title, x.label, y.label, colour.label]), [
    ["on = true", "p", "q (m/s)", "m, at the end"],
    ["on = false", "p", "q (m/s)", "m, at the end"],
  ]);
  assert.deepEqual(maps[1].cells[8], { x: 1, y: 1, value: 50 });
  assert.equal(maps[0].values.length, 84);
  assert.equal(graphsFor([upTo("p", 5), upTo("q", 20)], ["m"])[0].traces.length, 5);
});

testWith(
  ["convert", "pdftotext", "pdfinfo"],
  "a heat map is 85 mm wide, grows lighter with its values, and has no footer when all went well",
  async () => {
    using dir = lab();
    dir.program(
      `const a = sim.param("a", 1, { unit: "kg" }).value, b = sim.param("b", 0).value;
      sim.measure("m", () => Math.log2(a) + 10 * b, { unit: "J" });`,
      { title: "Trial", ticks: 1 },
    );
    await dir.run("--sweep a=1:512:x2 --sweep b=0:5:1 --out a.png --out a.pdf");
    const words = (await textFrom("pdftotext", [dir.file("a.pdf"), "-"])).split("\n");
    assert.deepEqual(words.filter((line) => /[a-z]/.test(line)).sort(), [
      "Trial",
      "a (kg)",
      "b",
      "m (J), at the end",
    ]);
    assert.ok(words.includes("100"));
    assert.match(await textFrom("pdfinfo", [dir.file("a.pdf")]), /Page size: +240 x/);
    // The cells that one row of pixels crosses, up to the gap before the colour bar.
    const { data, width, height } = await decode(dir.file("a.png")), greys = [];
    for (let x = 0; x < width; x++) {
      const [red, green, blue] = data.subarray(4 * (Math.round(0.45 * height) * width + x));
      if (Math.abs(red - green) > 20) greys.push(0.21 * red + 0.72 * green + 0.07 * blue);
      else if (greys.length > 0) break;
    }
    const cells = [...Map.groupBy(greys, (grey) => grey)];
    assert.equal(cells.length, 10);
    assert.deepEqual(greys, greys.toSorted((a, b) => a - b));
    assert.ok(cells.every(([, { length }]) => Math.abs(length - greys.length / 10) <= 2));
  },
);
