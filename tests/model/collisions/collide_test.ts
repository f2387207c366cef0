import assert from "node:assert/strict";
import { bounce, collide, record, replay, simulation, start } from "../../../mod.ts";
import { assertNear } from "../../support/pictures.ts";

const pair = () => [
  { x: 0, y: 0, vx: 4, vy: 0, radius: 1, mass: 3 },
  { x: 1.2, y: 0, vx: 0, vy: 0, radius: 1 },
];

Deno.test("restitution is the share of the closing speed that is kept, and momentum is conserved", () => {
  for (const apart of [false, true]) {
    const [a, b] = pair();
    assert.ok(collide(a, b, { restitution: 0.5, apart }));
    assertNear(b.vx - a.vx, 2, 1e-12);
    assertNear(3 * a.vx + b.vx, 12, 1e-12);
    assertNear(b.x - a.x, apart ? 2 : 1.2, 1e-12);
    assertNear(3 * a.x + b.x, 1.2, 1e-12);
  }
  assert.throws(() => collide(...pair(), { restitution: 2 }), /restitution must be from 0 to 1/);
  assert.throws(() => collide(...pair(), { appart: true }), /Did you mean "apart"/);
});

Deno.test("balls at one place are parted, and neither is pushed through its wall", () => {
  const inside = { x: 5, y: 0, width: 10, height: 10 };
  const [a, b] = [0, 1].map(() => ({ x: 1, y: 0, vx: 0, vy: 0, radius: 1 }));
  bounce(a, 0.1, { inside });
  collide(a, b, { apart: true });
  assert.deepEqual([a.x, b.x, a.vx, b.vx], [1, 3, 0, 0]);
});

const heap = (count, radius, walls, gravity, restitution) =>
  simulation({ width: 4000, height: 4000 }, (sim) => {
    const { random } = sim;
    const place = () => ({ x: random.float(-80, 80), y: random.float(50, 900) });
    const balls = sim.agents(count, () => ({ ...place(), vx: 0, vy: 0, radius }), {
      edges: "open",
    });
    sim.ticks$.subscribe(({ dt }) =>
      balls.step((ball) => {
        ball.vy -= gravity * dt;
        bounce(ball, dt, { ...walls, restitution });
        balls.near(ball, 2 * radius, (other) => collide(ball, other, { restitution, apart: true }));
      })
    );
    return balls;
  });
const jar = { inside: { x: 0, y: 1000, width: 200, height: 2000 } };
const tub = {
  against: [
    { x: 0, y: -5, width: 240, height: 10 },
    ...[-105, 105].map((x) => ({ x, y: 1000, width: 10, height: 2020 })),
  ],
};

Deno.test("a pile stands still, in a box or on obstacles, and replays", () => {
  for (const [walls, restitution] of [[jar, 0], [jar, 0.6], [tub, 0.3]]) {
    const program = heap(60, 20, walls, 1000, restitution);
    using pile = start(program);
    const recording = record(pile);
    pile.step(600);
    const balls = [...pile.state.all], heights = balls.map(({ y }) => y);
    pile.step(10);
    balls.forEach((a, i) => {
      assert.ok(a.y >= 20 - 1e-6 && Math.abs(a.x) <= 80 + 1e-6, "it is within the walls");
      assertNear(a.y, heights[i], 2);
      for (const b of balls.slice(0, i)) assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > 38);
    });
    using again = replay(program, recording.text());
    again.step(again.length);
  }
});

Deno.test("with no gravity, a gas that is kept apart keeps its energy", () => {
  using gas = start(heap(60, 10, jar, 0, 1));
  const balls = [...gas.state.all];
  balls.forEach((ball, i) => Object.assign(ball, { vx: 300 - 10 * i, vy: 100 }));
  const energy = () => balls.reduce((sum, { vx, vy }) => sum + vx * vx + vy * vy, 0);
  const before = energy();
  gas.step(600);
  assertNear(energy() / before, 1, 1e-9);
});

Deno.test("when a wall holds one ball, the other is pushed the whole way", () => {
  for (const order of [[0, 1], [1, 0]]) {
    const balls = [3.5, 4].map((x) => ({ x, y: 0, vx: 0, vy: 0, radius: 1 }));
    for (const ball of balls) bounce(ball, 0, { inside: { x: 0, y: 0, width: 10, height: 10 } });
    collide(...order.map((n) => balls[n]), { apart: true });
    assertNear(balls.map(({ x }) => x), [2, 4], 1e-9);
  }
});
