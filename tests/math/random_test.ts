import assert from "node:assert/strict";
import { assertNear, begin } from "../support/pictures.ts";

const normals = (seed) =>
  begin((sim) => ({ drawn$: sim.model([], (all) => [...all, sim.random.normal()]) }), { seed });
const mean = (list) => list.reduce((sum, x) => sum + x, 0) / list.length;

Deno.test("two instances with one seed, stepped in turn, draw what each would alone", () => {
  using a = normals(4), b = normals(4), alone = normals(4), other = normals(5);
  for (let i = 0; i < 9; i++) a.step(), b.step();
  alone.step(9);
  other.step(9);
  assert.deepEqual(a.state.drawn$.value, alone.state.drawn$.value);
  assert.deepEqual(b.state.drawn$.value, alone.state.drawn$.value);
  assert.notDeepEqual(other.state.drawn$.value, alone.state.drawn$.value);
});

Deno.test("each kind of draw has its range and its mean", () => {
  using instance = begin();
  const { random } = instance.state, many = (draw) => Array.from({ length: 20_000 }, draw);
  assert.deepEqual(new Set(many(() => random.int(-1, 1))), new Set([-1, 0, 1]));
  assert.deepEqual(new Set(many(() => random.pick("abc"))), new Set("abc"));
  assert.equal(new Set(many(() => random.shuffle([1, 2, 3]).join())).size, 6);
  assertNear(mean(many(() => random.float(2, 4))), 3, 0.02);
  assertNear(mean(many(() => random.float(4))), 2, 0.04);
  assertNear(mean(many(() => +random.chance(0.2))), 0.2, 0.01);
  assert.ok(many(() => random.chance(1) && !random.chance(0)).every(Boolean));
  assertNear(mean(many(() => (random.normal(5, 2) - 5) ** 2)), 4, 0.15);
});

Deno.test("a random seed differs from run to run, and reproduces its run", () => {
  using a = normals("random"), b = normals("random"), again = normals(a.seed);
  a.step();
  again.step();
  assert.notEqual(a.seed, b.seed);
  assert.deepEqual(again.state.drawn$.value, a.state.drawn$.value);
});

Deno.test("pick goes by weights, takes a set or a population, and a chance may be any number", () => {
  using run = begin();
  const { random, agents } = run.state, counts = { a: 0, b: 0, c: 0 };
  for (let i = 0; i < 40_000; i++) counts[random.pick(["a", "b", "c"], [1, 0, 3])]++;
  assert.ok(counts.b === 0 && Math.abs(counts.a - 10_000) < 300, JSON.stringify(counts));
  const all = agents(3, () => ({}));
  assert.ok(all.has(random.pick(all)));
  assert.equal(random.pick(new Set([7])), 7);
  assert.deepEqual([random.chance(Infinity), random.chance(-Infinity)], [true, false]);
});

Deno.test("each distribution has its mean and its variance", () => {
  using run = begin();
  const { random } = run.state, DRAWS = 40_000;
  const cases = [
    ...[0.01, 4].map((rate) => [() => random.exponential(rate), 1 / rate, 1 / rate ** 2]),
    ...[0, 0.3, 12, 40, 1e9].map((mean) => [() => random.poisson(mean), mean, mean]),
    ...[[0, 0.5], [9, 0], [9, 1], [10, 0.3], [200, 0.9], [1e9, 1e-8], [1e9, 0.4]].map(([n, p]) => [
      () => random.binomial(n, p),
      n * p,
      n * p * (1 - p),
    ]),
  ];
  for (const [draw, expected, variance] of cases) {
    const draws = Array.from({ length: DRAWS }, draw), average = mean(draws);
    assertNear(average, expected, 4 * Math.sqrt(variance / DRAWS));
    assertNear(mean(draws.map((x) => (x - average) ** 2)), variance, 0.06 * variance);
  }
  assert.equal(random.exponential(0), Infinity);
});

Deno.test("a sample has no item twice, and each order of each choice is as likely", () => {
  using run = begin();
  const { random } = run.state, counts = new Map();
  for (let n = 0; n < 24_000; n++) {
    const key = random.sample("abcd", 3).join("");
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  assert.equal(counts.size, 24);
  for (const [key, count] of counts) {
    assert.ok(new Set(key).size === 3 && Math.abs(count - 1000) < 120);
  }
  assert.throws(() => random.sample([1], 2), /at most the length of the list.*from 0 to 1, not 2/);
});

Deno.test("logNormal, gamma and triangular have their means and variances, and refuse bad numbers", () => {
  using run = begin();
  const { random } = run.state;
  const cases = [
    [() => Math.log(random.logNormal(1, 0.5)), 1, 0.25],
    [() => random.gamma(3, 2), 6, 12],
    [() => random.gamma(0.5), 0.5, 0.5],
    [() => random.triangular(1, 2, 6), 3, 21 / 18],
    [() => random.triangular(0, 0, 3), 1, 0.5],
    [() => random.triangular(2, 2, 2), 2, 0],
  ];
  for (const [draw, middle, variance] of cases) {
    const drawn = Array.from({ length: 20_000 }, draw);
    assertNear(mean(drawn), middle, 0.03 * middle);
    assertNear(mean(drawn.map((x) => (x - middle) ** 2)), variance, 0.1 * variance + 1e-9);
  }
  assert.throws(() => random.triangular(1, 6, 2), /\(min, mode, max\): mode must be from 1 to 2/);
  assert.throws(() => random.gamma(0), /shape must be above 0/);
  assert.throws(() => random.logNormal(0, -1), /sigma must be 0 or more/);
});
