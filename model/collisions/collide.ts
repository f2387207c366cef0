import { checkBoolean, checkOptions, positive, probability } from "../../errors/checks.ts";
import type { Point } from "../../math/geometry.ts";
import { type Ball, checkBall } from "./ball.ts";
import { nudge } from "./bounce.ts";
import { type BallHistory, historyOf } from "./ball_history.ts";

/** The options of `collide`. */
export interface CollideOptions {
  /** The share of their closing speed that they part with, from 0 to 1 (the default). */
  restitution?: number;
  /** Also pushes them out of each other, but never through the walls of their last `bounce`. */
  apart?: boolean;
}

// A pile gets one call for each pair in a tick: too few iterations for the floor's push to reach the
// top. So a resting ball counts as heavier in a contact with a slow ball above it (mass scaling).

/** The factor on the lower ball's mass, when the upper ball is straight above it. */
const MASS_SCALE = 12;
/** A closing speed is slow if the load would build it up within this many ticks. */
const SLOW_TICKS = 6;
/** Resting balls part by this share of their overlap in a tick, and by at most this many radii. */
const PUSH_SHARE = 0.2, MAX_PUSH = 0.05;

const NO_OPTIONS: CollideOptions = {};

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
export function collide(a: Ball, b: Ball, options: CollideOptions = NO_OPTIONS): boolean {
  checkBall("collide", "a", a);
  checkBall("collide", "b", b);
  const { restitution = 1, apart = false } = options === NO_OPTIONS ? options : checked(options);
  const dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy;
  const closing = (a.vx - b.vx) * dx + (a.vy - b.vy) * dy;
  const reach = a.radius + b.radius;
  if (squared > reach * reach || a === b || closing <= 0 && !apart) return false;
  const massA = positive("collide", "a.mass", a.mass ?? 1);
  const massB = positive("collide", "b.mass", b.mass ?? 1);
  if (apart) separate(a, b, massB / (massA + massB), restitution);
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
function separate(a: Ball, b: Ball, share: number, restitution: number): void {
  const dx = b.x - a.x, dy = b.y - a.y, distance = Math.sqrt(dx * dx + dy * dy);
  const normal = distance > 0 ? { x: dx / distance, y: dy / distance } : { x: 1, y: 0 };
  const historyA = historyOf(a), historyB = historyOf(b);
  const closing = (a.vx - b.vx) * normal.x + (a.vy - b.vy) * normal.y;
  let overlap = a.radius + b.radius - distance;

  const bOnA = supportShare(historyA, historyB, normal, 1),
    aOnB = supportShare(historyB, historyA, normal, -1);
  let bounceImpulse = Math.max(0, closing), restingImpulse = 0, scaledShare = share;
  if (aOnB > 0 !== bOnA > 0) {
    const upper = bOnA > 0 ? historyB : historyA, { load, dt } = upper;
    const lowerShare = Math.min(0.5, bOnA > 0 ? share : 1 - share) *
      Math.pow(MASS_SCALE, -aOnB - bOnA);
    scaledShare = bOnA > 0 ? lowerShare : 1 - lowerShare;
    upper.rest();
    const spring = Math.min(PUSH_SHARE * overlap, MAX_PUSH * Math.min(a.radius, b.radius)) / dt;
    const slow = Math.min(closing, SLOW_TICKS * Math.hypot(load.x, load.y));
    restingImpulse = Math.max(0, slow + spring);
    bounceImpulse = closing - slow;
    overlap /= 2;
  }
  bounceImpulse *= 1 + restitution;
  addSpeed(a, historyA, normal, -bounceImpulse * share - restingImpulse * scaledShare);
  addSpeed(b, historyB, normal, bounceImpulse * (1 - share) + restingImpulse * (1 - scaledShare));

  // If a wall holds one ball back, the other moves further.
  const byA = shift(a, historyA, normal, -overlap * scaledShare);
  const byB = shift(b, historyB, normal, overlap - byA);
  shift(a, historyA, normal, byA + byB - overlap);
}

/** How squarely one ball rests on another, from 0 to 1. `side` times `normal` points at the upper. */
function supportShare(
  lower: BallHistory,
  upper: BallHistory,
  normal: Point,
  side: number,
): number {
  if (!lower.resting || upper.dt === 0) return 0;
  const { x, y } = upper.load, pressing = -side * (x * normal.x + y * normal.y);
  return pressing > 0 ? pressing / Math.sqrt(x * x + y * y) : 0;
}

function addSpeed(ball: Ball, history: BallHistory, normal: Point, speed: number): void {
  ball.vx += speed * normal.x;
  ball.vy += speed * normal.y;
  history.struck(speed * normal.x, speed * normal.y);
}

/** Moves a ball along `normal`, sliding along its walls, and returns how far it got. */
function shift(ball: Ball, history: BallHistory, normal: Point, length: number): number {
  const { x, y, radius } = ball;
  if (Math.abs(length) <= 1e-9 * radius) return 0;
  const by = { x: length * normal.x, y: length * normal.y };
  nudge(ball, by, history.walls ?? {});
  if (!history.walls) {
    history.earlyPush.x += by.x;
    history.earlyPush.y += by.y;
  }
  return Math.sign(length) * ((ball.x - x) * normal.x + (ball.y - y) * normal.y);
}
