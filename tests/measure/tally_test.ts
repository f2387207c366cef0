import assert from "node:assert/strict";
import { assertNear, begin } from "../support/pictures.ts";

Deno.test("a tally summarises the values of events after its warm-up", () => {
  using run = begin((sim) => {
    const tallies = ["mean", "count", "sum", "min", "max", 0.5].map((summary) =>
      sim.tally(`${summary}`, { summary, after: 1.5 })
    );
    [99, 4, true, 7, 0].forEach((value, n) =>
      sim.after(1.2 + 0.4 * n, () => tallies.forEach((tally) => tally.add(value)))
    );
    return { tallies };
  }, { rate: 1 });
  run.step();
  assert.deepEqual(run.measures, { count: 0, sum: 0 });
  run.step(2);
  assert.deepEqual(run.measures, { mean: 3, count: 4, sum: 12, min: 0, max: 7, 0.5: 2.5 });
  assert.deepEqual(run.state.tallies[0].values, [4, 1, 7, 0]);
  assert.throws(
    () => run.state.tallies[0].add(NaN),
    /tally\.add: the value must be a finite number/,
  );
});

function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b), rank = share * (sorted.length - 1);
  const [below, above] = [Math.floor(rank), Math.ceil(rank)].map((i) => sorted[i]);
  return below + (above - below) * (rank % 1);
}

Deno.test("a tally's quantile is that of all its values so far, whatever a reader does to them", () => {
  for (const summary of [0, 0.1, 0.95, 1]) {
    using run = begin((sim) => {
      const tally = sim.tally("q", { summary });
      sim.ticks$.subscribe(() => tally.add(sim.random.int(0, 40)));
      sim.measure("least", () => tally.values.sort((a, b) => a - b)[0] ?? 0);
      return { tally };
    });
    for (let tick = 0; tick < 100; tick++) {
      run.step();
      assertNear(run.measures.q, quantile(run.state.tally.values, summary));
    }
    assert.ok(run.state.tally.values.some((value, n, all) => value < all[n - 1]));
  }
});
