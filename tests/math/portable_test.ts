import assert from "node:assert/strict";
import { rx } from "../../mod.ts";
import { SeededRandom } from "../../math/random.ts";
import { begin } from "../support/pictures.ts";

const { sin, random: keptRandom } = Math;

/** What a run's setup makes of `work`. */
function inRun(work, options) {
  using instance = begin((sim) => ({ result: work(sim) }), options);
  return instance.state.result;
}

/** The most units in the last place by which each may differ from the engine's, itself inexact. */
const ALLOWED = {
  1: "sin cos tan atan exp expm1 log log1p log2 log10 cbrt pow",
  2: "asin acos atan2 cosh asinh acosh atanh hypot",
  3: "sinh tanh",
};
const NAMES = Object.values(ALLOWED).join(" ").split(" ");
const place = (x) => new BigInt64Array(Float64Array.of(x).buffer)[0];

function assertClose(name, cases, ulps) {
  const call = () => cases.map((given) => Math[name](...given)), own = call();
  inRun(call).forEach((result, i) => {
    const ordinary = Number.isFinite(own[i]) && own[i] !== 0;
    const close = ordinary && Math.abs(Number(place(result) - place(own[i]))) <= ulps;
    // V8 drops the sign of a negative angle that is too small to hold.
    if (name === "atan2" && own[i] === 0 && cases[i][0] < 0) own[i] = -0;
    if (close || Object.is(result, own[i])) return;
    assert.fail(`Math.${name}(${cases[i]}) is ${result}, not ${own[i]}`);
  });
}

Deno.test("every function that the language leaves to the engine is covered", () => {
  const exact =
    "abs ceil clz32 floor fround f16round imul max min round sign sqrt sumPrecise trunc";
  const rest = Object.getOwnPropertyNames(Math)
    .filter((name) => typeof Math[name] === "function" && !exact.split(" ").includes(name));
  assert.deepEqual(rest.sort(), [...NAMES, "random"].sort());
  assert.deepEqual(Object.keys(Math), []);
});

Deno.test("in a run, each function is accurate over its whole range", () => {
  const random = new SeededRandom(1);
  const ranged = (from, to) => random.pick([-1, 1]) * 10 ** random.float(from, to);
  const kinds = [
    () => random.float(-1, 1),
    () => random.float(-10, 10),
    () => random.float(-750, 750),
    () => ranged(-20, 8),
    () => ranged(-320, 308),
    () => 1 + ranged(-16, 0),
    () => random.int(-1e6, 1e6) * Math.PI / 2,
  ];
  const any = () => random.pick(kinds)();
  for (const [ulps, names] of Object.entries(ALLOWED)) {
    for (const name of names.split(" ")) {
      assertClose(name, Array.from({ length: 5000 }, () => [any(), any()]), Number(ulps));
    }
  }
  const bases = Array.from({ length: 5000 }, () => Math.abs(any()));
  assertClose("pow", bases.map((x) => [x, random.float(-700, 700) / Math.log(x)]), 1);
  assertClose("hypot", bases.map((_, i) => Array.from({ length: i % 7 }, any)), 3);
  // These come nearest of all to a multiple of a right angle, for their size.
  assertClose("cos", [[45.553093477052], [321307.9594422229], [6381956970095103 * 2 ** 797]], 1);
});

Deno.test("zeros, infinities, NaN and things that are no numbers give what they always do", () => {
  const sizes = [0, 5e-324, 0.5, 1, 2, 3, 710, 2 ** 53, Number.MAX_VALUE, Infinity];
  const values = [...sizes, ...sizes.map((x) => -x), NaN, undefined, null, "2", "x", true];
  const cases = [[], ...values.flatMap((x) => [[x], ...values.map((y) => [x, y])])];
  for (const name of NAMES) assertClose(name, cases, 2);
  assert.throws(() => inRun(() => Math.sin(1n)), TypeError);
});

Deno.test("results that can be exact are", () => {
  inRun(() => {
    for (let n = 1; n <= 22; n++) {
      const ten = Number(`1e${n}`);
      assert.deepEqual([Math.pow(10, n), Math.pow(10, -n), Math.log10(ten)], [ten, 1 / ten, n]);
      assert.equal(Math.pow(-3, n), Number((-3n) ** BigInt(n)));
      assert.deepEqual([Math.cbrt(n * n * n), Math.pow(n * n, 0.5)], [n, n]);
      assert.equal(Math.hypot(3 * n, 4 * n), 5 * n);
    }
    for (let n = -1074; n < 1024; n++) assert.equal(Math.log2(Math.pow(2, n)), n);
    const { PI, E } = Math;
    assert.deepEqual([Math.sin(PI / 2), Math.cos(PI), Math.exp(1), Math.log(E)], [1, -1, E, 1]);
    assert.deepEqual([Math.acos(-1), 2 * Math.asin(1), 4 * Math.atan2(1, 1)], [PI, PI, PI]);
  });
});

Deno.test("only a run's own code gets its Math, also through a function kept from before", () => {
  const angles = Array.from({ length: 1000 }, (_, i) => i);
  const own = angles.map(sin), portable = inRun(() => angles.map(Math.sin));
  assert.notDeepEqual(portable, own);
  using instance = begin((sim) => ({ sines$: sim.model([], () => angles.map(sin)) }));
  let heard;
  instance.state.sines$.pipe(rx.skip(1)).subscribe(() => heard = angles.map(sin));
  instance.step();
  assert.deepEqual([instance.state.sines$.value, heard, angles.map(sin)], [portable, own, own]);
  assert.throws(() => inRun(() => null.x));
  assert.deepEqual(angles.map(sin), own);
});

Deno.test("Math.random draws from the run's generator, and only inside it", () => {
  const drawn = inRun((sim) => [sim.random.float(), sim.random.float()], { seed: 5 });
  assert.deepEqual(inRun(() => [Math.random(), keptRandom()], { seed: 5 }), drawn);
  using instance = begin((sim) => ({ n$: sim.model(0, () => Math.random()) }), { seed: 5 });
  instance.state.n$.subscribe(() => Math.random());
  instance.step();
  Math.random();
  instance.step();
  assert.equal(instance.state.n$.value, drawn[1]);
});
