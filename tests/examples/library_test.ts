// Each example's opening comment gives the source of the value that it is held to here. The forest
// fire's threshold is tested through a sweep, in tests/host/sweep/manual_test.ts.

import assert from "node:assert/strict";
import { ants } from "../../examples/ants.ts";
import { clinic } from "../../examples/clinic.ts";
import { grayScott } from "../../examples/gray_scott.ts";
import { ising } from "../../examples/ising.ts";
import { queue } from "../../examples/queue.ts";
import { smallWorld } from "../../examples/small_world.ts";
import { traffic } from "../../examples/traffic.ts";
import { start } from "../../mod.ts";
import { assertNear } from "../support/pictures.ts";

function measures(program, params, ticks, seed = 0) {
  using run = start(program, { params, seed });
  run.step(ticks);
  return run.measures;
}

Deno.test("the magnet has Onsager's magnetisation when it is cold, and none when it is hot", () => {
  const at = (temperature) =>
    measures(ising, { size: 48, temperature, "starts in order": true }, 1200).magnetisation;
  for (const t of [1.5, 2]) assertNear(at(t), (1 - Math.sinh(2 / t) ** -4) ** (1 / 8), 0.005);
  assert.ok(at(3.5) < 0.06);
});

Deno.test("traffic with a speed limit of 1 has the exact flow", () => {
  for (const [density, dawdling] of [[0.5, 0.25], [0.2, 0.5], [0.8, 0.1]]) {
    const { flow } = measures(traffic, { road: 1000, limit: 1, density, dawdling }, 3000);
    assertNear(flow, (1 - Math.sqrt(1 - 4 * (1 - dawdling) * density * (1 - density))) / 2, 0.002);
  }
});

Deno.test("an outbreak on a rewired ring has the size that Newman's formula gives", () => {
  // The generating function of 2 + Poisson(2) links, and that of the further links of a neighbour.
  const g0 = (z) => z * z * Math.exp(2 * (z - 1)), g1 = (z) => g0(z) * (2 / z + 2) / 4;
  let spared = 0.5;
  for (let n = 0; n < 1000; n++) spared = g1(0.5 + 0.5 * spared);
  const params = { people: 20_000, contagion: 0.5, "laid out": false };
  const expected = 1 - g0(0.5 + 0.5 * spared);
  assertNear(expected, 0.825, 0.0005);
  assertNear(measures(smallWorld, { ...params, rewired: 1 }, 999).reached, expected, 0.02);
  assert.ok(measures(smallWorld, { ...params, rewired: 0 }, 999).reached < 0.05);
});

Deno.test("the queue has the length and the wait of M/M/1", () => {
  assertNear(
    measures(queue, { arrivals: 6, service: 10 }, 200_000),
    [6 / (10 - 6), 1 / (10 - 6)],
    0.08,
  );
});

/** The chance of each number of patients in a clinic, as a process of births and deaths. */
function occupancy(arrivals, doctors, givingUpRate) {
  const weights = [1];
  for (let n = 1; n < 400; n++) {
    weights.push(
      weights.at(-1) * arrivals / (Math.min(n, doctors) + Math.max(0, n - doctors) * givingUpRate),
    );
  }
  const total = weights.reduce((a, b) => a + b);
  const mean = (of) => weights.reduce((sum, weight, n) => sum + weight * of(n), 0) / total;
  return { hadToWait: mean((n) => n >= doctors), queue: mean((n) => Math.max(0, n - doctors)) };
}

Deno.test("the clinic has the waits of Erlang C and of Cobham's priorities, and the losses of Erlang A", () => {
  const hourly = { ...clinic, options: { ...clinic.options, rate: 1 } };
  const patient = measures(hourly, { arrivals: 2, doctors: 3, "giving up": false }, 150_000);
  assertNear(occupancy(2, 3, 0).hadToWait, 4 / 9);
  assertNear([patient["had to wait"], patient["gave up"]], [4 / 9, 0], 0.015);
  const urgent = 4 / 9 / 3 / (1 - 1 / 6);
  assertNear(
    [patient["urgent wait"], patient["routine wait"]],
    [urgent, urgent / (1 - 2 / 3)],
    0.04,
  );
  const impatient = measures(hourly, {}, 50_000), { hadToWait, queue } = occupancy(3.5, 3, 1 / 4);
  assertNear([impatient["had to wait"], impatient["gave up"]], [hadToWait, queue / 4 / 3.5], 0.015);
  assertNear(impatient.queue, queue, 0.15);
});

Deno.test("ants use up the nearest pile first, and the furthest last", () => {
  const runs = [0, 1, 2].map((seed) => Object.values(measures(ants, {}, 1200, seed)));
  const [near, middle, far] = [0, 1, 2].map((pile) =>
    runs.reduce((sum, run) => sum + run[pile] / 3, 0)
  );
  assert.ok(near < middle && middle < far && far < 0.9, `${[near, middle, far]}`);
});

Deno.test("Gray-Scott settles in Pearson's even state, or else grows a pattern", () => {
  const [feed, kill] = [0.06, 0.05];
  assertNear(
    measures(grayScott, { size: 32, feed, kill }, 300).U,
    (1 - Math.sqrt(1 - 4 * (feed + kill) ** 2 / feed)) / 2,
    1e-6,
  );
  using run = start(grayScott, { params: { size: 48 } });
  run.step(400);
  const { cells } = run.state.v, share = cells.filter((v) => v > 0.2).length / cells.length;
  assert.ok(share > 0.3 && share < 0.7 && Math.min(...cells) < 0.1, `${share}`);
});
