import { checkBoolean, checkOptions, positive, probability } from "../../errors/checks.ts";
import type { Point } from "../../math/geometry.ts";
import { type Ball, checkBall, nudge } from "./bounce.ts";
import { type Footing, footingOf } from "./footing.ts";

/** The options of `collide`. */
export interface CollideOptions {
  /** The share of their closing speed that they part with, from 0 to 1 (the default). */
  restitution?: number;
  /** Also pushes them out of each other, but never through the walls of their last `bounce`. */
  apart?: boolean;
}

// A pile gets one call for each pair in a tick, which is too few for the floor to be felt at the
// top. So a ball that rests on something counts as heavier, towards a slow ball on top of it.

/** How much heavier, for a ball that is straight above. */
const FIRMNESS = 12;
/** A ball is slow if its load gives it that speed within so many ticks. */
const SLOW = 6;
/** The share of their overlap that resting balls get as speed for each tick, and the most, in radii. */
const SPRING = 0.2, MOST_SPRING = 0.05;

const NONE: CollideOptions = {};

/**
 * Bounces two balls off each other if they touch and are closing, and says whether it did.
 * Momentum is conserved, and with full restitution so is energy.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { collide } from "../../mod.ts";
 *
 * const cue = { x: 0, y: 0, vx: 10, vy: 0, radius: 1 };
 * const red = { x: 1.9, y: 0, vx: 0, vy: 0, radius: 1 };
 * assert.ok(collide(cue, red));
 * assert.deepEqual([cue.vx, red.vx], [0, 10]);
 * ```
 */
export function collide(a: Ball, b: Ball, options: CollideOptions = NONE): boolean {
  checkBall("collide", "a", a);
  checkBall("collide", "b", b);
  const { restitution = 1, apart = false } = options === NONE ? options : checked(options);
  const dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy;
  const closing = (a.vx - b.vx) * dx + (a.vy - b.vy) * dy;
  const reach = a.radius + b.radius;
  if (squared > reach * reach || a === b || closing <= 0 && !apart) return false;
  const massA = positive("collide", "a.mass", a.mass ?? 1);
  const massB = positive("collide", "b.mass", b.mass ?? 1);
  if (apart) part(a, b, massB / (massA + massB), restitution);
  else {
    const push = (1 + restitution) * closing / squared / (massA + massB);
    a.vx -= push * massB * dx;
    a.vy -= push * massB * dy;
    b.vx += push * massA * dx;
    b.vy += push * massA * dy;
  }
  return closing > 0;
}

function checked(options: CollideOptions): CollideOptions {
  checkOptions("collide", options, ["restitution", "apart"]);
  probability("collide", "restitution", options.restitution ?? 1);
  checkBoolean("collide", "apart", options.apart ?? false);
  return options;
}

/** Bounces two balls and pushes them apart. By their masses, `a` takes `share` of each change. */
function part(a: Ball, b: Ball, share: number, restitution: number): void {
  const dx = b.x - a.x, dy = b.y - a.y, distance = Math.sqrt(dx * dx + dy * dy);
  const way = distance > 0 ? { x: dx / distance, y: dy / distance } : { x: 1, y: 0 };
  const footingA = footingOf(a), footingB = footingOf(b);
  const closing = (a.vx - b.vx) * way.x + (a.vy - b.vy) * way.y;
  let overlap = a.radius + b.radius - distance;

  const underB = bearing(footingA, footingB, way, 1), underA = bearing(footingB, footingA, way, -1);
  let bounced = Math.max(0, closing), borne = 0, firmShare = share;
  if (underA > 0 !== underB > 0) {
    const upper = underB > 0 ? footingB : footingA, { load, dt } = upper;
    const lowerShare = Math.min(0.5, underB > 0 ? share : 1 - share) *
      Math.pow(FIRMNESS, -underA - underB);
    firmShare = underB > 0 ? lowerShare : 1 - lowerShare;
    upper.rest();
    const spring = Math.min(SPRING * overlap, MOST_SPRING * Math.min(a.radius, b.radius)) / dt;
    const slow = Math.min(closing, SLOW * Math.hypot(load.x, load.y));
    borne = Math.max(0, slow + spring);
    bounced = closing - slow;
    overlap /= 2;
  }
  bounced *= 1 + restitution;
  strike(a, footingA, way, -bounced * share - borne * firmShare);
  strike(b, footingB, way, bounced * (1 - share) + borne * (1 - firmShare));

  // Where a wall holds one back, the other goes further.
  const byA = shift(a, footingA, way, -overlap * firmShare);
  const byB = shift(b, footingB, way, overlap - byA);
  shift(a, footingA, way, byA + byB - overlap);
}

/** How squarely one ball rests on another, from 0 to 1. `side` times `way` points at the upper. */
function bearing(
  lower: Footing,
  upper: Footing,
  way: Point,
  side: number,
): number {
  if (!lower.resting || upper.dt === 0) return 0;
  const { x, y } = upper.load, pressing = -side * (x * way.x + y * way.y);
  return pressing > 0 ? pressing / Math.sqrt(x * x + y * y) : 0;
}

function strike(ball: Ball, footing: Footing, way: Point, speed: number): void {
  ball.vx += speed * way.x;
  ball.vy += speed * way.y;
  footing.struck(speed * way.x, speed * way.y);
}

/** Moves a ball along `way`, sliding along its walls, and returns how far it got. */
function shift(ball: Ball, footing: Footing, way: Point, length: number): number {
  const { x, y, radius } = ball;
  if (Math.abs(length) <= 1e-9 * radius) return 0;
  const by = { x: length * way.x, y: length * way.y };
  nudge(ball, by, footing.walls ?? {});
  if (!footing.walls) {
    footing.early.x += by.x;
    footing.early.y += by.y;
  }
  return Math.sign(length) * ((ball.x - x) * way.x + (ball.y - y) * way.y);
}
