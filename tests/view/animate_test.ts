import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { ease } from "../../mod.ts";
import { assertNear, begin, collect } from "../support/pictures.ts";

Deno.test("animate moves an object's fields, an agent, a model and the camera, from what they are now", () => {
  using run = begin((sim) => {
    const box = { at: { x: 10, y: 1 }, name: "box" },
      { at } = box,
      [one] = sim.agents(1, () => ({ x: 0, y: 0 }));
    const n$ = sim.model(4),
      ball$ = sim.model({ x: 0, laps: 0 }, (ball) => ({ ...ball, laps: ball.laps + 1 }));
    sim.animate(box, { at: { x: 20 } }, 1);
    sim.animate(one, { y: 8 }, 1, ease.in);
    sim.animate(n$, 8, 1);
    sim.animate(ball$, { x: 6 }, 1);
    sim.animate(sim.camera, { zoom: 3, angle: 1 }, 1);
    return {
      read: () => [
        at.x,
        at.y,
        one.y,
        n$.value,
        ball$.value.x,
        ball$.value.laps,
        sim.camera.value.zoom,
        sim.camera.value.angle,
      ],
    };
  }, { rate: 4 });
  run.step(2);
  assert.deepEqual(run.state.read(), [15, 1, 1, 6, 3, 2, 2, 0.5]);
  run.step(9);
  assert.deepEqual(run.state.read(), [20, 1, 8, 8, 6, 11, 3, 1]);
});

Deno.test("a later animation takes over a field from where it is, at any rate, and leaves the others", () => {
  for (const rate of [1, 60]) {
    using run = begin((sim) => {
      const ball$ = sim.model({ x: 0, y: 0 });
      sim.animate(ball$.value, { x: 100, y: 100 }, 4);
      sim.after(0.5, () => sim.animate(ball$, { x: 0 }, 1));
      return { ball$ };
    }, { rate });
    run.step(rate);
    assertNear(run.state.ball$.value, [6.25, 25]);
    run.step(3 * rate);
    assertNear(run.state.ball$.value, [0, 100]);
  }
});

Deno.test("animate names a field that is not there, and a value that cannot move", () => {
  using run = begin();
  assert.throws(
    () => run.state.animate({ radius: 1 }, { raduis: 2 }, 1),
    /unknown field "raduis". Did you mean "radius"/,
  );
  assert.throws(
    () => begin((sim) => sim.animate(5, 9, 1)),
    /an object, an agent, a model or the camera, not 5/,
  );
  assert.throws(
    () => begin((sim) => sim.animate(sim.model(1), { x: 1 }, 1)),
    /to must be a finite number/,
  );
});

Deno.test("a tween turns one outline into another with more points", () => {
  const points = (...xs) => xs.map((x) => ({ x }));
  using run = begin((sim) => ({ seen: collect(sim.tween(points(0, 10), points(2, 4, 6, 8), 1)) }), {
    rate: 2,
  });
  run.step(2);
  assert.deepEqual(run.state.seen, [points(0, 10), points(1, 2, 8, 9), points(2, 4, 6, 8)]);
});

Deno.test("animate turns a list into another in place", () => {
  const outline = [0, 10];
  using run = begin((sim) => void sim.animate(outline, [2, 4, 6, 8], 1), { rate: 2 });
  run.step();
  assert.deepEqual(outline, [1, 2, 8, 9]);
});

Deno.test("a Reset sets a parameter, and clears a chart and a population", () => {
  using run = begin((sim) => {
    const size = sim.param("size", 1, { max: 9 }), herd = sim.agents(5, () => ({}));
    sim.measure("size", size);
    return { size, herd, chart: sim.plot("Size", { y: "size" }) };
  });
  const { size, herd, chart } = run.state;
  run.input.set("size", 4);
  run.step(5);
  size.set(2), herd.clear(), chart.clear();
  run.step();
  assert.deepEqual([run.measures.size, herd.size], [2, 0]);
  assert.deepEqual([...new Set(runOf(run).charts.all[0].graph().traces[0].y)], [2]);
  assert.throws(() => size.set(10), /"size" must be a number up to 9, not 10/);
});
