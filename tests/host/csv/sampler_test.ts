import assert from "node:assert/strict";
import { tabulate } from "../../../host/csv/sampler.ts";
import { startRun } from "../../../instance.ts";
import { simulation } from "../../../mod.ts";

function linesOf(setup, ticks, sampling) {
  const run = startRun(simulation({ rate: 1 }, setup)), lines = [];
  const finish = tabulate(run, (line) => lines.push(line.trim()), sampling);
  run.step(ticks);
  finish();
  return lines;
}

Deno.test("a measure whose name is taken gets a number that no other measure has", () => {
  const setup = (sim) => ["time", "time_2"].forEach((name, n) => sim.measure(name, () => n));
  assert.deepEqual(linesOf(setup, 0), ["tick,time,time_3,time_2", "0,0,0,1"]);
});

Deno.test("a table has the rows of the last tick once, whether or not a sample falls on it", () => {
  const setup = (sim) => sim.table("herd", sim.agents(1, () => ({})), () => ({ legs: 4 }));
  const ticksIn = (ticks) =>
    linesOf(setup, ticks, { table: "herd", every: 2 }).slice(1).map((line) => parseInt(line));
  assert.deepEqual([ticksIn(4), ticksIn(5)], [[0, 2, 4], [0, 2, 4, 5]]);
});
