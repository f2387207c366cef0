import {
  checkFunction,
  checkOptions,
  finite,
  notNegative,
  probability,
  wrong,
} from "../../errors/checks.ts";
import { type Ball, type BounceOptions, checkBall, type Hit, type Obstacle } from "./ball.ts";
import { type Contact, earlier, meetCell, meetThing, meetWall } from "./contact.ts";
import { historyOf } from "./ball_history.ts";
import { type Box, checkBox, checkPoint, clamp, type Point } from "../../math/geometry.ts";
import { NumberGrid } from "../grids/number_grid.ts";
import { isNotZero } from "../grids/ways.ts";
import { Tiles } from "./tiles.ts";

/** After this many hits in one call, the ball stays where it is until the next call. */
const MOST_HITS = 10_000;

/** What is in a ball's way. */
interface Surroundings {
  readonly inside: Box | undefined;
  readonly things: readonly Obstacle[];
  readonly tiles: readonly Tiles[];
}

/** A contact, and what it is with. */
interface Meeting extends Contact {
  thing: Obstacle;
  isCell?: boolean;
}

const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

function check(ball: Ball, dt: number, options: BounceOptions): void {
  checkBall("bounce", "ball", ball);
  notNegative("bounce", "dt", dt);
  checkOptions("bounce", options, ["inside", "against", "solid", "restitution"]);
  const { inside, against = [], solid = isNotZero, restitution = 1 } = options;
  checkFunction("bounce", "solid", solid);
  if (inside) checkBox("bounce", "inside", inside);
  probability("bounce", "restitution", restitution);
  if (against instanceof NumberGrid) return;
  if (!Array.isArray(against)) throw wrong("bounce", "against", "a grid or an array", against);
  for (const thing of against) {
    if (thing instanceof NumberGrid) continue;
    checkPoint("bounce", "an obstacle", thing);
    if ("width" in thing) checkBox("bounce", "an obstacle", thing);
    else notNegative("bounce", "an obstacle's radius (or width and height)", thing.radius);
    finite("bounce", "an obstacle's velocity", (thing.vx ?? 0) + (thing.vy ?? 0));
  }
}

function surroundingsOf(ball: Ball, options: BounceOptions): Surroundings {
  const { inside, against = [], solid = isNotZero } = options;
  const things: Obstacle[] = [], tiles: Tiles[] = [];
  for (const thing of Array.isArray(against) ? against : [against]) {
    if (thing instanceof NumberGrid) tiles.push(new Tiles("bounce", thing, solid));
    else if (thing !== ball) things.push(thing);
  }
  return { inside, things, tiles };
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
  const { restitution = 1 } = options, { vx, vy } = ball;
  const history = historyOf(ball), { earlyPush } = history;
  // `collide` may have pushed the ball before its walls were known. Redo that push within them.
  if (!history.walls && (earlyPush.x !== 0 || earlyPush.y !== 0)) {
    ball.x -= earlyPush.x;
    ball.y -= earlyPush.y;
    nudge(ball, earlyPush, options);
  }
  const hits = sweep(ball, dt, surroundingsOf(ball, options), restitution);
  history.walls = options;
  history.dt = dt;
  history.moved(ball, vx, vy, hits);
  return hits;
}

/** Displaces a ball by `by`, sliding along walls and obstacles. Its velocity is unchanged. */
export function nudge(ball: Ball, by: Point, options: BounceOptions): void {
  const probe = { x: ball.x, y: ball.y, radius: ball.radius, vx: by.x, vy: by.y };
  const around = surroundingsOf(ball, options);
  const things = around.things.map((thing) =>
    thing.vx || thing.vy ? { ...thing, vx: 0, vy: 0 } : thing
  );
  sweep(probe, 1, { ...around, things }, 0);
  ball.x = probe.x;
  ball.y = probe.y;
}

function sweep(
  ball: Ball,
  dt: number,
  around: Surroundings,
  restitution: number,
): Hit[] {
  const { inside } = around, start = { x: ball.x, y: ball.y };
  const v = { x: ball.vx, y: ball.vy }, withheld = { x: 0, y: 0 };
  const hits: Hit[] = [];
  let time = 0, jams = 0, rest = 0;
  while (hits.length + jams < MOST_HITS) {
    const next = nextContact(ball, v, time, dt, around);
    if (next === undefined || !(time + next.time <= dt)) {
      rest = dt - time;
      break;
    }
    ball.x += v.x * next.time;
    ball.y += v.y * next.time;
    time += next.time;

    const { thing, normal, isCell } = next, before = dot(v, normal);
    const pushing = thing === inside ? 0 : dot({ x: thing.vx ?? 0, y: thing.vy ?? 0 }, normal);
    const last = hits.findLast((hit) =>
      (isCell ? hit.thing.x === thing.x && hit.thing.y === thing.y : hit.thing === thing) &&
      dot(hit.normal, normal) > 0
    );
    let after = pushing + restitution * (pushing - before);
    if (last && time - last.time <= 1e-9 * dt) {
      // The same surface twice in an instant: the ball is wedged. It slides along the gap for the
      // rest of the call, and then gets the withheld speed back.
      jams++;
      after = 0;
      withheld.x -= before * normal.x;
      withheld.y -= before * normal.y;
      around = { ...around, things: around.things.filter((other) => other !== thing) };
    } else {
      // In a closing gap each hit would add speed and bring the next one sooner, without end.
      const cramped = pushing > 0 &&
        (last || inside && meetWall(ball, normal, ball.radius, inside)!.time < -before * dt);
      if (cramped) after = Math.max(pushing, -restitution * before);
      hits.push({ thing, normal, time, speed: pushing - before });
    }
    v.x += (after - before) * normal.x;
    v.y += (after - before) * normal.y;
    if (isCell && jams > 1) {
      // Cells never give way, so a ball that is wedged again can go no further.
      withheld.x += v.x;
      withheld.y += v.y;
      v.x = v.y = 0;
    }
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
  dt: number,
  { inside, things, tiles }: Surroundings,
): Meeting | undefined {
  const wall = inside && meetWall(ball, v, ball.radius, inside);
  let first: Meeting | undefined = wall &&
    { time: wall.time, normal: wall.normal, thing: inside };
  for (const thing of things) {
    const { vx = 0, vy = 0 } = thing;
    const p = { x: ball.x - thing.x - vx * time, y: ball.y - thing.y - vy * time };
    const contact = meetThing(p, { x: v.x - vx, y: v.y - vy }, ball.radius, thing);
    if (contact) first = earlier(first, { ...contact, thing });
  }
  for (const grid of tiles) {
    const { x, y, radius } = ball, box = { x, y, width: 2 * radius, height: 2 * radius };
    const meet = (cell: Box, soFar?: Meeting): Meeting | undefined => {
      const contact = meetCell(box, v, radius, cell, (x, y) => grid.has(x, y));
      return earlier(soFar, contact && { ...contact, thing: cell, isCell: true });
    };
    first = earlier(first, grid.first(box, v, Math.min(dt - time, first?.time ?? dt), meet));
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
