import { finite, notNegative, wrong } from "../errors/checks.ts";
import { mistake, show } from "../errors/mistake.ts";

/** A place. */
export interface Point {
  /** Grows to the right. */
  x: number;
  /** Grows upwards in the world, and downwards on the screen. */
  y: number;
}

/** An upright rectangle, whose `x` and `y` are its centre. */
export interface Box extends Point {
  /** From its left edge to its right. */
  width: number;
  /** From its bottom edge to its top. */
  height: number;
}

/** A disc, whose `x` and `y` are its centre. */
export interface Circle extends Point {
  /** From its centre to its edge. */
  radius: number;
}

/**
 * The number from `min` to `max` that is nearest to `value`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { clamp } from "../mod.ts";
 *
 * assert.equal(clamp(12, 0, 10), 10);
 * assert.equal(clamp(7, 0, 10), 7);
 * ```
 */
export function clamp(value: number, min: number, max: number): number {
  if (typeof value !== "number" || typeof min !== "number" || typeof max !== "number") {
    refuseNonNumber("clamp(value, min, max)", { value, min, max });
  }
  return value < min ? min : value > max ? max : value;
}

/**
 * The number that lies the fraction `t` of the way from `from` to `to`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { lerp } from "../mod.ts";
 *
 * assert.equal(lerp(10, 20, 0.25), 12.5);
 * ```
 */
export function lerp(from: number, to: number, t: number): number {
  if (typeof from !== "number" || typeof to !== "number" || typeof t !== "number") {
    const hint = typeof from === "string" ? " For colours, use mix(a, b, t)." : "";
    refuseNonNumber("lerp(from, to, t)", { from, to, t }, hint);
  }
  return from * (1 - t) + to * t;
}

function refuseNonNumber(call: string, given: Record<string, unknown>, hint = ""): never {
  const [name, value] = Object.entries(given).find(([, value]) => typeof value !== "number")!;
  throw mistake(call, `${name} must be a number, not ${show(value)}.${hint}`);
}

/** Refuses anything but a point. */
export function checkPoint(call: string, name: string, point: Point): void {
  if (!Number.isFinite(point?.x) || !Number.isFinite(point.y)) refusePoint(call, name, point);
}

function refusePoint(call: string, name: string, point: Point): void {
  if (typeof point !== "object" || point === null || Array.isArray(point)) {
    throw wrong(call, name, "a point { x, y }", point);
  }
  finite(call, `${name}.x`, point.x);
  finite(call, `${name}.y`, point.y);
}

/** Refuses anything but a box. */
export function checkBox(call: string, name: string, box: Box): void {
  checkPoint(call, name, box);
  notNegative(call, `${name}.width`, box.width);
  notNegative(call, `${name}.height`, box.height);
}
