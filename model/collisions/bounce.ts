import { checkOptions, finite, notNegative, probability, wrong } from "../../errors/checks.ts";
import { type Ball, type BounceOptions, checkBall, type Hit, type Obstacle } from "./ball.ts";
import { type Contact, earlier, meetThing, meetWall } from "./contact.ts";
import { historyOf } from "./ball_history.ts";
import { type Box, checkBox, checkPoint, clamp, type Point } from "../../math/geometry.ts";

/** After this many hits in one call, the ball stays where it is until the next call. */
const MOST_HITS = 10_000;

const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

function check(ball: Ball, dt: number, options: BounceOptions): void {
  checkBall("bounce", "ball", ball);
  notNegative("bounce", "dt", dt);
  checkOptions("bounce", options, ["inside", "against", "restitution"]);
  const { inside, against = [], restitution = 1 } = options;
  if (inside) checkBox("bounce", "inside", inside);
  probability("bounce", "restitution", restitution);
  if (!Array.isArray(against)) throw wrong("bounce", "against", "an array", against);
  for (const thing of against) {
    checkPoint("bounce", "an obstacle", thing);
    if ("width" in thing) checkBox("bounce", "an obstacle", thing);
    else notNegative("bounce", "an obstacle's radius (or width and height)", thing.radius);
    finite("bounce", "an obstacle's velocity", (thing.vx ?? 0) + (thing.vy ?? 0));
  }
}

/**
 * Moves a ball in place for `dt` seconds, inside a box and against obstacles, and returns its hits
 * in order. The path is swept, so the ball passes through nothing at any speed.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { bounce } from "../../mod.ts";
 *
 * const ball = { x: 0, y: 0, vx: 10, vy: 0, radius: 1 };
 * const hits = bounce(ball, 0.5, { inside: { x: 0, y: 0, width: 10, height: 10 } });
 * assert.equal(hits.length, 1);
 * assert.equal(ball.vx, -10);
 * ```
 */
export function bounce(ball: Ball, dt: number, options: BounceOptions = {}): Hit[] {
  check(ball, dt, options);
  const { inside, against = [], restitution = 1 } = options, { vx, vy } = ball;
  const history = historyOf(ball), { earlyPush } = history;
  // `collide` may have pushed the ball before its walls were known. Redo that push within them.
  if (!history.walls && (earlyPush.x !== 0 || earlyPush.y !== 0)) {
    ball.x -= earlyPush.x;
    ball.y -= earlyPush.y;
    nudge(ball, earlyPush, options);
  }
  const hits = sweep(ball, dt, inside, against.filter((thing) => thing !== ball), restitution);
  history.walls = options;
  history.dt = dt;
  history.moved(ball, vx, vy, hits);
  return hits;
}

/** Displaces a ball by `by`, sliding along walls and obstacles. Its velocity is unchanged. */
export function nudge(ball: Ball, by: Point, { inside, against = [] }: BounceOptions): void {
  const probe = { x: ball.x, y: ball.y, radius: ball.radius, vx: by.x, vy: by.y };
  const still = against.filter((thing) => thing !== ball)
    .map((thing) => thing.vx || thing.vy ? { ...thing, vx: 0, vy: 0 } : thing);
  sweep(probe, 1, inside, still, 0);
  ball.x = probe.x;
  ball.y = probe.y;
}

function sweep(
  ball: Ball,
  dt: number,
  inside: Box | undefined,
  against: readonly Obstacle[],
  restitution: number,
): Hit[] {
  const start = { x: ball.x, y: ball.y };
  const v = { x: ball.vx, y: ball.vy }, withheld = { x: 0, y: 0 };
  const hits: Hit[] = [];
  let time = 0, jams = 0, rest = 0;
  while (hits.length + jams < MOST_HITS) {
    const next = nextContact(ball, v, time, inside, against);
    if (next === undefined || !(time + next.time <= dt)) {
      rest = dt - time;
      break;
    }
    ball.x += v.x * next.time;
    ball.y += v.y * next.time;
    time += next.time;

    const { thing, normal } = next, before = dot(v, normal);
    const pushing = thing === inside ? 0 : dot({ x: thing.vx ?? 0, y: thing.vy ?? 0 }, normal);
    const last = hits.findLast((hit) => hit.thing === thing && dot(hit.normal, normal) > 0);
    let after = pushing + restitution * (pushing - before);
    if (last && time - last.time <= 1e-9 * dt) {
      // The same surface twice in an instant: the ball is wedged. It slides along the gap for the
      // rest of the call, and then gets the withheld speed back.
      jams++;
      after = 0;
      withheld.x -= before * normal.x;
      withheld.y -= before * normal.y;
      against = against.filter((other) => other !== thing);
    } else {
      // In a closing gap each hit would add speed and bring the next one sooner, without end.
      const cramped = pushing > 0 &&
        (last || inside && meetWall(ball, normal, ball.radius, inside)!.time < -before * dt);
      if (cramped) after = Math.max(pushing, -restitution * before);
      hits.push({ thing, normal, time, speed: pushing - before });
    }
    v.x += (after - before) * normal.x;
    v.y += (after - before) * normal.y;
  }
  ball.vx = v.x + withheld.x;
  ball.vy = v.y + withheld.y;
  // The place is written last: an agent that crosses a bouncing edge reverses its own vx or vy.
  ball.x += v.x * rest;
  ball.y += v.y * rest;
  if (inside) confine(ball, start, inside);
  return hits;
}

function nextContact(
  ball: Ball,
  v: Point,
  time: number,
  inside: Box | undefined,
  against: readonly Obstacle[],
): (Contact & { thing: Obstacle }) | undefined {
  const wall = inside && meetWall(ball, v, ball.radius, inside);
  let first: (Contact & { thing: Obstacle }) | undefined = wall &&
    { time: wall.time, normal: wall.normal, thing: inside };
  for (const thing of against) {
    const { vx = 0, vy = 0 } = thing;
    const p = { x: ball.x - thing.x - vx * time, y: ball.y - thing.y - vy * time };
    const contact = meetThing(p, { x: v.x - vx, y: v.y - vy }, ball.radius, thing);
    if (contact) first = earlier(first, { ...contact, thing });
  }
  return first;
}

/** Undoes rounding past a wall. A ball that began past one is left to come back by itself. */
function confine(ball: Ball, start: Point, box: Box): void {
  const reachX = Math.max(box.width / 2 - ball.radius, Math.abs(start.x - box.x));
  const reachY = Math.max(box.height / 2 - ball.radius, Math.abs(start.y - box.y));
  ball.x = clamp(ball.x, box.x - reachX, box.x + reachX);
  ball.y = clamp(ball.y, box.y - reachY, box.y + reachY);
}
