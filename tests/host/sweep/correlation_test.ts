import assert from "node:assert/strict";
import { partialRankCorrelations } from "../../../host/sweep/analysis/correlation.ts";
import { lab } from "../../support/sweeps.ts";

const INPUTS = [
  [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
  [3, 1, 2, 2, 3, 1, 1, 3, 2, 3, 1, 2],
  [7, 12, 3, 9, 1, 5, 11, 2, 8, 6, 4, 10],
];

const rounded = (inputs, results) =>
  partialRankCorrelations(inputs, results)
    .map(({ value, interval }) => [value, ...interval].map((each) => +each.toFixed(6)));

Deno.test("partial rank correlations are those of SciPy's ranks and NumPy's residuals", () => {
  assert.deepEqual(rounded(INPUTS, [2, 9, 4, 6, 3, 11, 12, 4, 9, 8, 15, 11]), [
    [0.971707, 0.840598, 0.995256],
    [-0.978238, -0.996375, -0.87503],
    [0.610419, -0.096964, 0.908076],
  ]);
});

Deno.test("there is no correlation where nothing varies, nothing is left, or points are too few", () => {
  const valuesOf = (...args) => rounded(...args).map(([value]) => value);
  const [rising] = INPUTS, constant = rising.map(() => 1);
  assert.deepEqual(valuesOf(INPUTS, rising.map((x) => -Math.exp(x))), [-1, NaN, NaN]);
  assert.deepEqual(valuesOf([rising, constant], rising), [1, NaN]);
  assert.deepEqual(valuesOf([rising], constant), [NaN]);
  assert.deepEqual(valuesOf([[1, 2, 3]], [1, 2, 3]), [NaN]);
});

Deno.test("--sample prints correlations for each setting of a list, with repeats as one point", async () => {
  using dir = lab();
  dir.program(`const [a, , sign] = ["a", "idle", "sign"].map((name) => sim.param(name, 0).value);
    const noise = sim.random.float();
    sim.measure("result", () => a > 0.9 ? NaN : sign * a + Math.sin(1e4 * a) / 20 + noise);`);
  const sample = "--sample 50 --sweep a=0:1 --sweep idle=0:1 --sweep sign=1,-1";
  const { out } = await dir.run(`${sample} --repeats 2 --ticks 1`);
  const found = [...out.matchAll(/^(-?1) +(a|idle) +45 +(\S+) +(\S+) to +(\S+)$/gm)];
  assert.equal(found.length, 4, out);
  for (const [, sign, name, value, low, high] of found) {
    assert.ok(name === "a" ? sign * value > 0.95 : low < 0 && high > 0, out);
  }
  assert.ok(out.split("\n").length < 20, out);
});
