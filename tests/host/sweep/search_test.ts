import assert from "node:assert/strict";
import { Search } from "../../../host/sweep/plan/search.ts";
import { assertNear } from "../../support/pictures.ts";

const real = (from, to) => ({ from, to, whole: false });
const whole = (from, to) => ({ from, to, whole: true });

function searched(ranges, score, { most = 1000, seed = 0 } = {}) {
  const search = new Search("error", ranges, most, seed);
  while (search.advance((n) => score(...search.tries[n])));
  return { ...search, answer: search.tries[search.best] };
}

const valley = (x, y) => 100 * (y - x * x) ** 2 + (1 - x) ** 2;

Deno.test("a search follows Rosenbrock's valley to its end, and stops there", () => {
  for (const seed of [0, 1, 2]) {
    const { answer, settled } = searched([real(-2, 2), real(3, -1)], valley, { seed, most: 1200 });
    assertNear(answer, [1, 1], 1e-3);
    assert.ok(settled);
  }
});

Deno.test("a search is as exact in a tiny range as in a huge one", () => {
  const score = (x, y) => (x * 1e9 - 0.3) ** 2 + (y / 1e9 - 0.6) ** 2;
  const [x, y] = searched([real(0, 1e-9), real(0, 1e9)], score).answer;
  assertNear([x * 1e9, y / 1e9], [0.3, 0.6], 1e-4);
});

Deno.test("a search stays in its ranges, and tries their ends exactly", () => {
  const { tries, answer } = searched([real(0.1, 0.7), real(0.1, 0.7)], (x, y) => x - y);
  assert.deepEqual(answer, [0.1, 0.7]);
  assert.ok(tries.flat().every((value) => value >= 0.1 && value <= 0.7));
});

Deno.test("whole numbers are found exactly, and none is tried twice", () => {
  const score = (a, b) => Math.abs(a - 1777) / 1000 + Math.abs(b - 3);
  const { tries, answer, settled } = searched([whole(1, 100_000), whole(1, 9)], score);
  assert.deepEqual([answer, settled], [[1777, 3], true]);
  assert.ok(tries.flat().every(Number.isInteger));
  assert.equal(new Set(tries.map(String)).size, tries.length);
});

Deno.test("tries with no score are avoided, and a search with none at all ends", () => {
  const score = (x) => x > 0.35 ? Infinity : (x - 0.3) ** 2;
  assertNear(searched([real(0, 1)], score).answer, [0.3], 1e-4);
  assert.equal(searched([real(0, 1)], () => Infinity).tries.length, 16);
});

Deno.test("a search ends even if its score is flat, or only a sum matters", () => {
  for (const score of [() => 1, (x, y) => (x + y - 1) ** 2]) {
    const { tries, answer } = searched([real(0, 1), real(0, 1)], score, { most: 3000 });
    assert.ok(tries.flat().every(Number.isFinite));
    assert.ok(score(...answer) <= score(0.5, 0.5) + 1e-9);
  }
});

Deno.test("a search with fewer tries is the start of one with more", () => {
  const triesOf = (most) => searched([real(-2, 2), real(-1, 3)], valley, { most }).tries;
  for (const most of [1, 32, 77]) assert.deepEqual(triesOf(most), triesOf(100).slice(0, most));
});
