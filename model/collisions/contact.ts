import type { Box, Circle, Point } from "../../math/geometry.ts";

/** When a moving point first meets something, and which way that surface faces. */
export interface Contact {
  time: number;
  normal: Point;
}

/** Speeds of approach below this share of the speed are rounding, as when sliding along a face. */
const GRAZE = 1e-12;

function ifApproaching(time: number, normal: Point, v: Point): Contact | undefined {
  const approach = -(v.x * normal.x + v.y * normal.y);
  return approach > GRAZE * (Math.abs(v.x) + Math.abs(v.y)) ? { time, normal } : undefined;
}

/** A point at `p` with velocity `v` meets a circle around the origin. */
function meetCircle(p: Point, v: Point, radius: number): Contact | undefined {
  const distance = Math.hypot(p.x, p.y);
  if (distance === 0) return undefined;
  if (distance <= radius) return ifApproaching(0, { x: p.x / distance, y: p.y / distance }, v);
  // Work from the point of closest approach, which stays accurate for a far and fast ball.
  const speed = Math.hypot(v.x, v.y);
  const ahead = -(p.x * v.x + p.y * v.y) / speed, aside = (p.x * v.y - p.y * v.x) / speed;
  if (!(ahead > 0 && Math.abs(aside) < radius)) return undefined;
  const time = Math.max(0, ahead - Math.sqrt(radius * radius - aside * aside)) / speed;
  const x = p.x + v.x * time, y = p.y + v.y * time, length = Math.hypot(x, y);
  return ifApproaching(time, { x: x / length, y: y / length }, v);
}

/** The earlier of two contacts; the first on a tie. */
export function earlier<C extends Contact>(a: C | undefined, b: C | undefined): C | undefined {
  return !a || (b && b.time < a.time) ? b : a;
}

/** A ball at `p` with velocity `v` meets a box around the origin, with half-sizes `half`. */
function meetBox(p: Point, v: Point, radius: number, half: Point): Contact | undefined {
  const outX = Math.abs(p.x) - half.x, outY = Math.abs(p.y) - half.y;
  const side = { x: p.x < 0 ? -1 : 1, y: p.y < 0 ? -1 : 1 };
  if (Math.min(outX, outY) <= 0 && Math.max(outX, outY) <= radius) {
    return ifApproaching(0, outX > outY ? { x: side.x, y: 0 } : { x: 0, y: side.y }, v);
  }
  let first: Contact | undefined;
  for (const [axis, across, out] of [["x", "y", outX], ["y", "x", outY]] as const) {
    const time = (out - radius) / -(v[axis] * side[axis]);
    if (!(out >= radius && time >= 0 && Math.abs(p[across] + v[across] * time) <= half[across])) {
      continue;
    }
    first = earlier(first, ifApproaching(time, { x: 0, y: 0, [axis]: side[axis] }, v));
  }
  for (const x of [-half.x, half.x]) {
    for (const y of [-half.y, half.y]) {
      first = earlier(first, meetCircle({ x: p.x - x, y: p.y - y }, v, radius));
    }
  }
  return first;
}

/** A ball meets the outside of `thing`. `p` and `v` are relative to the thing. */
export function meetThing(
  p: Point,
  v: Point,
  radius: number,
  thing: Box | Circle,
): Contact | undefined {
  return "width" in thing
    ? meetBox(p, v, radius, { x: thing.width / 2, y: thing.height / 2 })
    : meetCircle(p, v, radius + thing.radius);
}

/** A ball of no size is given this radius among cells, or rounding could let it through a join. */
const LEAST_RADIUS = 1e-9;

/** A ball at `p` with velocity `v` meets a solid cell. `isSolid` tells of the cells beside that. */
export function meetCell(
  p: Point,
  v: Point,
  radius: number,
  cell: Box,
  isSolid: (x: number, y: number) => boolean,
): Contact | undefined {
  const offset = { x: p.x - cell.x, y: p.y - cell.y };
  const contact = meetThing(offset, v, Math.max(radius, LEAST_RADIUS), cell);
  if (!contact) return undefined;
  // A side that joins another solid cell is no surface, and so has no corners to catch on.
  const x = Math.sign(contact.normal.x), y = Math.sign(contact.normal.y);
  const joinsX = x !== 0 && isSolid(cell.x + x, cell.y),
    joinsY = y !== 0 && isSolid(cell.x, cell.y + y);
  if (!joinsX && !joinsY) return contact;
  return ifApproaching(contact.time, { x: joinsX ? 0 : x, y: joinsY ? 0 : y }, v);
}

/** A ball at `p` with velocity `v` meets the inside of `box`. */
export function meetWall(p: Point, v: Point, radius: number, box: Box): Contact | undefined {
  const timeX = timeToWall(p.x, v.x, box.x, box.width / 2 - radius);
  const timeY = timeToWall(p.y, v.y, box.y, box.height / 2 - radius);
  if (v.y !== 0 && (v.x === 0 || timeY < timeX)) {
    return { time: timeY, normal: { x: 0, y: -Math.sign(v.y) } };
  }
  return v.x === 0 ? undefined : { time: timeX, normal: { x: -Math.sign(v.x), y: 0 } };
}

function timeToWall(p: number, v: number, middle: number, reach: number): number {
  return Math.max(0, (middle + Math.sign(v) * reach - p) / v);
}
