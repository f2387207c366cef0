import type { Box, Point } from "../../math/geometry.ts";

/** A box that may move on from its x and y. */
export type Solid = Box & { vx?: number; vy?: number };

/** When a moving box first meets a solid one. */
export interface BoxContact {
  readonly thing: Solid;
  readonly time: number;
  /** The axis that the surface faces along, and which way: -1 or 1. */
  readonly axis: "x" | "y";
  readonly side: number;
  /** The length along which the two touch. At a corner it is 0. */
  readonly length: number;
}

/** When a point at `p` with speed `v` comes within `reach` of 0. -Infinity if it is inside already. */
function timeOfEntry(p: number, v: number, reach: number, slack: number): number {
  const gap = Math.abs(p) - reach;
  if (gap < -slack) return -Infinity;
  return p * v < 0 ? Math.max(0, gap) / Math.abs(v) : Infinity;
}

const timeOfExit = (p: number, v: number, reach: number): number =>
  v === 0 ? Infinity : (reach - Math.sign(v) * p) / Math.abs(v);

/**
 * `box`, with velocity `v`, meets `thing`, which has been moving for `since` seconds. Boxes that
 * are less than `slack` into each other only touch. Those that are deeper never meet.
 */
export function meetSolid(
  box: Box,
  v: Point,
  thing: Solid,
  since: number,
  slack: number,
): BoxContact | undefined {
  const { vx = 0, vy = 0 } = thing, dx = v.x - vx, dy = v.y - vy;
  const x = box.x - thing.x - vx * since, y = box.y - thing.y - vy * since;
  const reachX = (box.width + thing.width) / 2, reachY = (box.height + thing.height) / 2;
  const entryX = timeOfEntry(x, dx, reachX, slack), entryY = timeOfEntry(y, dy, reachY, slack);
  const exit = Math.min(timeOfExit(x, dx, reachX - slack), timeOfExit(y, dy, reachY - slack));
  const time = Math.max(entryX, entryY);
  if (!(time >= 0 && time < exit)) return undefined;
  return entryX > entryY
    ? { thing, time, axis: "x", side: Math.sign(x), length: reachY - Math.abs(y + dy * time) }
    : { thing, time, axis: "y", side: Math.sign(y), length: reachX - Math.abs(x + dx * time) };
}

/** `box`, with velocity `v`, meets the inside of `walls` along one axis. */
export function meetInside(
  box: Box,
  v: Point,
  walls: Box,
  axis: "x" | "y",
): BoxContact | undefined {
  const size = axis === "x" ? "width" : "height", way = Math.sign(v[axis]);
  if (way === 0) return undefined;
  const gap = (walls[size] - box[size]) / 2 - way * (box[axis] - walls[axis]);
  const time = Math.max(0, gap) / Math.abs(v[axis]);
  return { thing: walls, time, axis, side: -way, length: Infinity };
}

/**
 * The earlier of two contacts. Of two within `tolerance` seconds, the one with the longer contact, so that a box
 * meets the floor under it before the corner of the next piece.
 */
export function sooner(
  a: BoxContact | undefined,
  b: BoxContact | undefined,
  tolerance: number,
): BoxContact | undefined {
  if (!a || !b) return a ?? b;
  return (Math.abs(a.time - b.time) <= tolerance ? b.length > a.length : b.time < a.time) ? b : a;
}
