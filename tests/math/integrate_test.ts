import assert from "node:assert/strict";
import { bounce, integrate, slide } from "../../mod.ts";
import { assertNear, begin } from "../support/pictures.ts";

function solve(state, derivative, steps) {
  for (let n = 0; n < steps; n++) state = integrate(state, derivative, 1 / steps);
  return state;
}

Deno.test("halving the step divides the error by 16, for numbers, arrays and objects", () => {
  const errors = [
    (steps) => solve(1, (y) => y, steps) - Math.E,
    (steps) => solve([1], (y) => y, steps)[0] - Math.E,
    (steps) => solve(Float64Array.of(0, 1), ([x, v]) => [v, -x], steps)[0] - Math.sin(1),
    (steps) =>
      solve({ x: 0, v: 1, k: 1 }, ({ x, v, k }) => ({ x: v, v: -k * x }), steps).x - Math.sin(1),
  ];
  for (const error of errors) assertNear(error(20) / error(40), 16, 0.7);
  assertNear(integrate(0, (_, elapsed) => 3 * elapsed * elapsed, 2), 8);
});

Deno.test("an agent moves in place and once, and a wrong rate leaves the state as it was", () => {
  using run = begin();
  const moth = run.state.agents(0).add({ vx: 20, name: "moth" }, { x: 390, y: 0 });
  assert.equal(integrate(moth, ({ vx }) => ({ x: vx }), 1), moth);
  assert.throws(
    () => integrate(moth, ({ vz }) => ({ x: 1, y: vz }), 1),
    /rate of "y" must be a finite number/,
  );
  assert.throws(
    () => integrate(moth, () => ({ z: 1 }), 1),
    /rate for "z", which in the state is undefined/,
  );
  assert.deepEqual({ ...moth }, { vx: 20, name: "moth", x: -390, y: 0 });
});

Deno.test("an agent bounces off its edges, whatever moves it", () => {
  const movers = [
    (agent) => integrate(agent, ({ vx, vy }) => ({ x: vx, y: vy, vx: 0, vy: 0 }), 1),
    (agent) => integrate(agent, ({ vx, vy }) => ({ vx: 0, vy: 0, x: vx, y: vy }), 1),
    (agent) => bounce(agent, 1),
    (agent) => slide(agent, 1),
  ];
  for (const move of movers) {
    using run = begin();
    const agent = run.state.agents(0, undefined, { edges: "bounce" })
      .add({ x: 390, y: -290, vx: 30, vy: -30, radius: 1, width: 1, height: 1 });
    move(agent);
    move(agent);
    assert.deepEqual([agent.x, agent.y, agent.vx, agent.vy], [350, -250, -30, 30]);
  }
});

Deno.test("the derivative of an object of a class can call its methods", () => {
  class Tank {
    level = 1;
    outflow() {
      return this.level;
    }
  }
  assertNear(solve(new Tank(), (tank) => ({ level: -tank.outflow() }), 50).level, 1 / Math.E, 1e-8);
});

const robertson = ({ a, b, c }) => ({
  a: -0.04 * a + 1e4 * b * c,
  b: 0.04 * a - 1e4 * b * c - 3e7 * b * b,
  c: 3e7 * b * b,
});

Deno.test("with a tolerance, Robertson's kinetics come out right at any rate, in few steps", () => {
  for (const tolerance of [0.1, 1e-4, 1e-9]) {
    for (const calls of [1, 40, 600]) {
      const mix = { a: 1, b: 0, c: 0 };
      for (let n = 0; n < calls; n++) integrate(mix, robertson, 40 / calls, { tolerance });
      assertNear(mix.a, 0.71582707, Math.max(1e-8, Math.min(1e-5, tolerance / 100)));
    }
  }
  let calls = 0;
  const counted = (mix) => (calls++, robertson(mix));
  assertNear(
    integrate({ a: 1, b: 0, c: 0 }, counted, 1e11, { tolerance: 1e-6 }).a,
    2.08334e-8,
    1e-12,
  );
  assert.ok(calls < 10_000, `${calls} calls`);
});

Deno.test("a tolerance holds in any units, backwards, and across a jump in the rates", () => {
  const options = { tolerance: 1e-8 };
  for (const size of [1e-20, 1, 1e20]) {
    const [x] = integrate([size, 0], ([x, v]) => [v, -x], -10, options);
    assertNear(x / size, Math.cos(10), 1e-7);
  }
  assertNear(integrate(0, (_, time) => time > 0.3 ? 1 : 0, 1, options), 0.7, 1e-7);
  assertNear(
    integrate(0, (y, time) => 1e9 * (Math.cos(time) - y), 10, options),
    Math.cos(10),
    1e-7,
  );
});

Deno.test("a step that blows up is called too long, and growth that stays finite is left alone", () => {
  const mix = { a: 1, b: 0, c: 0 };
  assert.throws(() => solve(mix, robertson, 60), /step of 0.0167 is too long.*tolerance/);
  assert.throws(() => integrate(Infinity, () => 1, 1), /grown to Infinity.*too long/);
  assert.ok(solve(1, (y) => 600 * y, 1000) > 1e259);
  const options = { tolerance: 1e-6 },
    fall = ([x, v]) => [v, -Math.sign(x) / x / x],
    comet = [1, 0];
  assert.throws(() => integrate(comet, fall, 2, options), /no step is short enough at 1.11072/);
  assert.deepEqual(comet, [1, 0]);
  assert.throws(() => integrate(1, () => NaN, 1, options), /must be a finite number, not NaN.$/);
  assert.throws(() => integrate(1, (y) => y, 1, { tolerance: 0 }), /tolerance must be above 0/);
  assert.throws(() => integrate(1, (y) => y, 1, { tol: 1e-6 }), /unknown option "tol"/);
});

Deno.test("without a tolerance, a result has the bits that release 0.2.0 gave", () => {
  const lorenz = ({ x, y, z }) => ({ x: 10 * (y - x), y: x * (28 - z) - y, z: x * y - 8 / 3 * z });
  const point = { x: 1, y: 1, z: 1 };
  for (let n = 0; n < 5000; n++) integrate(point, lorenz, 0.01);
  assert.equal(point.x, -3.6608745189584373);
});

Deno.test("a nested state moves as a flat one does, and a spring in it joins the moving bodies", () => {
  const IRON = { name: "iron" };
  for (const options of [{}, { tolerance: 1e-8 }]) {
    const bodies = [0, 3].map((x) => ({ at: { x }, speed: { x: 0 }, kind: IRON }));
    const toy = { bodies, spring: { ends: [...bodies] } };
    integrate(
      toy,
      ({ bodies, spring: { ends: [a, b] } }) => ({
        bodies: bodies.map((body) => {
          assert.equal(body.kind, IRON);
          return { at: body.speed, speed: { x: (body === a ? b : a).at.x - body.at.x } };
        }),
      }),
      0.5,
      options,
    );
    const flat = integrate([0, 0, 3, 0], ([a, u, b, v]) => [u, b - a, v, a - b], 0.5, options);
    assert.deepEqual(bodies.flatMap(({ at, speed }) => [at.x, speed.x]), flat);
  }
  assert.throws(
    () => integrate([{ x: 0 }, { x: 1 }], () => [{ x: 1 }, { x: undefined }], 1),
    /rate of \[1\].x must be a finite number, not undefined/,
  );
});

Deno.test("a list of agents moves in place", () => {
  using run = begin();
  const { all } = run.state.agents(2, (n) => ({ x: 390, y: 0, vx: 20 * n }));
  integrate(all, (all) => all.map(({ vx }) => ({ x: vx })), 1, { tolerance: 1e-6 });
  assert.deepEqual(all.map(({ x }) => Math.round(x)), [390, -390]);
});
