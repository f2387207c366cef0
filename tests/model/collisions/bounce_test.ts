import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { bounce, clamp, collide, lerp } from "../../../mod.ts";
import { assertNear, begin } from "../../support/pictures.ts";

const inside = { x: 0, y: 0, width: 200, height: 200 };
const ballAt = (x, y, vx, vy, radius = 5) => ({ x, y, vx, vy, radius });
const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);

function gap(ball, thing) {
  const dx = Math.abs(ball.x - thing.x), dy = Math.abs(ball.y - thing.y);
  if (thing.radius !== undefined) return Math.hypot(dx, dy) - thing.radius - ball.radius;
  const [x, y] = [dx - thing.width / 2, dy - thing.height / 2];
  return Math.hypot(Math.max(x, 0), Math.max(y, 0)) - ball.radius;
}

Deno.test("a ball reflects at the wall, part-way through the tick", () => {
  const ball = ballAt(93, 0, 4, 0), hits = bounce(ball, 1, { inside });
  assert.deepEqual(ball, ballAt(93, 0, -4, 0));
  assert.deepEqual(hits, [{ thing: inside, normal: { x: -1, y: 0 }, time: 0.5, speed: 4 }]);
});

Deno.test("a ball that overlaps a wall and is leaving it is left alone", () => {
  const ball = ballAt(98, 0, -1, 0);
  assert.deepEqual([bounce(ball, 1, { inside }), ball], [[], ballAt(97, 0, -1, 0)]);
});

Deno.test("a fast ball bounces off a thin paddle, whole or split", () => {
  const part = (y, height) => ({ x: 51, y, width: 2, height });
  for (const against of [[part(50, 40)], [part(40, 20), part(60, 20)]]) {
    const ball = ballAt(0, 50, 100, 0, 2);
    assert.equal(bounce(ball, 1, { against }).length, 1);
    assertNear(ball, ballAt(-4, 50, -100, 0, 2));
  }
});

Deno.test("a moving paddle bats a ball at rest", () => {
  const ball = ballAt(50, 0, 0, 0), paddle = { x: 25, y: 0, width: 10, height: 40, vx: 40 };
  assert.equal(bounce(ball, 1, { against: [paddle] }).length, 1);
  assertNear(ball, ballAt(100, 0, 80, 0));
});

Deno.test("a corner and a circle send a ball along their normal, and restitution takes speed", () => {
  for (const thing of [{ x: 20, y: 20, width: 10, height: 10 }, { x: 20, y: 20, radius: 5 }]) {
    const ball = ballAt(0, 0, 20, 20);
    bounce(ball, 1, { against: [thing], restitution: 0.5 });
    assertNear([ball.vx, ball.vy], [-10, -10]);
  }
});

Deno.test("a ball that is squeezed stays in the box, at a bounded speed", () => {
  for (const vx of [0.1, 3, 40]) {
    const ball = ballAt(50, 0, 2, 0.01), paddle = { x: -40, y: 0, width: 100, height: 400, vx };
    for (; paddle.x < 300; paddle.x += vx) {
      bounce(ball, 1, { inside, against: [paddle] });
      assert.ok(Math.abs(ball.x) <= 95 && Math.abs(ball.vx) <= 15 + 3 * vx, JSON.stringify(ball));
    }
    assert.notEqual(ball.vx, 0);
  }
});

Deno.test("at any speed a ball keeps its speed, stays inside, and enters nothing", async () => {
  const place = { x: between(-80, 80), y: between(-80, 80) };
  const thing = fc.oneof(
    fc.record({ ...place, width: between(0, 60), height: between(0, 60) }),
    fc.record({ ...place, radius: between(0, 30) }),
  );
  const speed = fc.oneof(between(-30, 30), between(-20_000, 20_000));
  const balls = fc.record({ ...place, vx: speed, vy: speed, radius: between(0.5, 10) });
  await fc.assert(
    fc.property(balls, fc.array(thing, { maxLength: 5 }), (start, things) => {
      const ball = { ...start }, against = things.filter((each) => gap(ball, each) > 0);
      for (let tick = 0; tick < 10; tick++) {
        const times = bounce(ball, 1, { inside, against }).map(({ time }) => time);
        assert.deepEqual(times, times.toSorted((a, b) => a - b));
        assert.ok(Math.max(Math.abs(ball.x), Math.abs(ball.y)) <= 100 - ball.radius);
        for (const each of against) assert.ok(gap(ball, each) > -1e-6);
        assertNear(Math.hypot(ball.vx, ball.vy), Math.hypot(start.vx, start.vy), 1e-6);
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});

Deno.test("no speed takes a ball through a wall of no thickness", async () => {
  const against = [{ x: 0, y: 0, width: 0, height: 200 }];
  await fc.assert(
    fc.property(between(-1e5, 1e5), between(-1e5, 1e5), (vx, vy) => {
      const ball = ballAt(-50, 0, vx, vy, 1);
      bounce(ball, 1, { inside, against });
      assert.ok(ball.x <= -1 + 1e-6);
    }),
    { seed: 4 },
  );
});

Deno.test("collide conserves momentum and energy, and spares balls that are parting", () => {
  const a = { ...ballAt(0, 0, 3, 1), mass: 2 }, b = ballAt(8, 3, -1, 0);
  assert.deepEqual([collide(a, b), collide(a, b)], [true, false]);
  const energy = 2 * (a.vx ** 2 + a.vy ** 2) + b.vx ** 2 + b.vy ** 2;
  assertNear([2 * a.vx + b.vx, 2 * a.vy + b.vy, energy], [5, 2, 21]);
  assert.equal(collide(ballAt(0, 0, 1, 0), ballAt(11, 0, 0, 0)), false);
});

Deno.test("clamp and lerp reach their ends", () => {
  assert.deepEqual([clamp(-1, 0, 2), clamp(3, 0, 2), lerp(2, 4, 0.5), lerp(0.1, 0.7, 1)], [
    0,
    2,
    3,
    0.7,
  ]);
});

Deno.test("a ball bounces off a grid's solid cells, alone or in a list, and names the cell", () => {
  using run = begin();
  const map = run.state.grid(9, 3, { wrap: "x" });
  map.set(3, 1, 1);
  map.set(6, 1, 2);
  const ball = ballAt(0, 1, 4, 0, 0.5), thing = { x: 3, y: 1, width: 1, height: 1 };
  assertNear(bounce(ball, 1, { against: map }).map((hit) => hit.time), [0.5]);
  assertNear(ball, ballAt(0, 1, -4, 0, 0.5));
  const solid = (value) => value === 1;
  const [hit] = bounce(ball, 2, { against: [map, { x: 0, y: 9, radius: 1 }], solid });
  assert.deepEqual([hit.thing, hit.normal.x], [{ ...thing, x: -6 }, 1]);
  const hexagons = run.state.grid(2, 2, { neighbours: 6 });
  assert.throws(
    () => bounce(ball, 1, { against: hexagons }),
    /bounce: a grid's cells must be squares/,
  );
});

Deno.test("a ball rolls over the joins of a floor, and down a passage of its own width", () => {
  using run = begin();
  const map = run.state.grid(60, 3);
  map.fill((_, _x, y) => y === 1 ? 0 : 1);
  for (const [radius, restitution] of [[0.3, 0], [0.1, 0.6], [0.5, 1], [0.5, 0], [0, 0]]) {
    const ball = ballAt(0, 0.5 + radius, 7, 0, radius);
    for (let tick = 0; tick < 420; tick++) {
      if (tick > 200) ball.vy -= 0.5;
      bounce(ball, 1 / 60, { against: map, restitution });
    }
    assertNear([ball.x, ball.vx], [49, 7]);
  }
});

Deno.test("at any speed and size, a ball never enters a solid cell, and keeps its speed", () => {
  using run = begin();
  const map = run.state.grid(9, 9), { random } = run.state;
  for (let trial = 0; trial < 300; trial++) {
    const cells = [], restitution = trial % 3 / 2, radius = random.pick([0, 0.2, 0.5, 0.6, 1.2]);
    map.fill((_, x, y) => {
      const isFar = Math.max(Math.abs(x - 4), Math.abs(y - 4)) > 1;
      const isSolid = x % 8 === 0 || y % 8 === 0 || isFar && random.chance(0.4);
      if (isSolid) cells.push({ x, y, width: 1, height: 1 });
      return Number(isSolid);
    });
    // Whole numbers aim it at joins and corners.
    const ball = ballAt(4, 4, 9 * random.int(-7, 7), 9 * random.int(-7, 7), radius);
    const speed = Math.hypot(ball.vx, ball.vy);
    for (let tick = 0; tick < 40; tick++) {
      if (restitution < 1) ball.vy -= 2;
      bounce(ball, 0.1, { against: map, restitution });
      const depth = (cell) => 0.5 - Math.max(Math.abs(ball.x - cell.x), Math.abs(ball.y - cell.y));
      assert.ok(cells.every((cell) => gap(ball, cell) > -1e-7 && depth(cell) < 1e-7), `${trial}`);
      assert.ok(Math.abs(ball.x - 4) < 4 && Math.abs(ball.y - 4) < 4, `${trial} got out`);
    }
    if (restitution === 1 && radius < 0.5) assertNear(Math.hypot(ball.vx, ball.vy), speed, 1e-6);
  }
});

Deno.test("a ball that is too wide for a hole rests in it, and looks at few cells", () => {
  using run = begin();
  const map = run.state.grid(3, 1), ball = ballAt(1.05, 1.2, 0, 0, 0.7);
  map.fill((_, x) => x === 1 ? 0 : 1);
  let looks = 0;
  for (let tick = 0; tick < 100; tick++) {
    ball.vy -= 0.3;
    bounce(ball, 1 / 60, { against: map, restitution: 0, solid: (value) => (looks++, value > 0) });
  }
  assertNear([ball.x, ball.y], [1, 0.5 + Math.sqrt(0.24)], 1e-6);
  assert.ok(looks < 10_000, `${looks} looks`);
});

Deno.test("a pile of balls stands on a grid's floor", () => {
  using run = begin();
  const map = run.state.grid(3, 9), options = { against: map, restitution: 0.2 };
  map.fill((_, x, y) => x === 1 && y > 0 ? 0 : 1);
  const balls = [1, 2, 3, 4, 5].map((y) => ballAt(1, y, 0, 0, 0.45));
  for (let tick = 0; tick < 200; tick++) {
    for (const ball of balls) {
      ball.vy -= 0.3;
      bounce(ball, 1 / 60, options);
      for (const other of balls) {
        if (other !== ball) collide(ball, other, { restitution: 0.2, apart: true });
      }
    }
  }
  assert.ok(balls[0].y > 0.95 - 1e-9);
  assertNear(balls[4].y, 4.55, 0.1);
});
