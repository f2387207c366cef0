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
