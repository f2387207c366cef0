// Paths, as commands and points.

import { svgpath } from "../../deps/svgpath.ts";
import { wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import { checkPoint, type Point } from "../../math/geometry.ts";
import { atLeast } from "../../model/change/values.ts";
import { PATH } from "../list/kinds.ts";
import type { Primitive } from "../list/primitive.ts";
import { around } from "../list/transform.ts";

/** A path, reduced to the commands M, L, Q, C and Z with absolute coordinates. */
export interface Outline {
  commands: string;
  points: readonly Point[];
}

const outlines = new Map<string, Outline>();

/** Reads SVG path data. */
export function parseOutline(data: string): Outline {
  const known = outlines.get(data);
  if (known) return known;
  if (typeof data !== "string") throw wrong("pen.path", "its data", 'text like "M0 0 L9 9"', data);
  const path = svgpath(data) as ReturnType<typeof svgpath> & { err: string };
  if (path.err) throw mistake("pen.path", `${show(data)} is not SVG path data. ${path.err}`);
  const outline = { commands: "", points: [] as Point[] };
  path.abs().unshort().unarc().iterate(([command, ...given], _index, x, y) => {
    const numbers = command === "H" ? [given[0], y] : command === "V" ? [x, given[0]] : given;
    outline.commands += command === "H" || command === "V" ? "L" : command.toUpperCase();
    for (let i = 0; i < numbers.length; i += 2) {
      outline.points.push({ x: numbers[i]!, y: numbers[i + 1]! });
    }
  });
  if (outlines.size >= 10_000) outlines.clear();
  outlines.set(data, outline);
  return outline;
}

/** Refuses anything but an array of points. */
export function checkPoints(call: string, points: readonly Point[]): void {
  if (!Array.isArray(points)) throw wrong(call, "points", "an array of { x, y }", points);
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    if (!(Number.isFinite(point?.x) && Number.isFinite(point.y))) {
      checkPoint(call, `points[${i}]`, point);
    }
  }
}

/**
 * A smooth line through points: a centripetal Catmull-Rom spline, which makes no loop or spike
 * where they are uneven. It is a smooth ring if the last point is the first.
 */
export function curveThrough(given: readonly Point[]): Outline {
  const same = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
  const knots = given.filter((point, i) => i === 0 || !same(point, given[i - 1]));
  if (knots.length < 2) return { commands: "ML", points: [...knots, ...knots] };
  const last = knots.length - 1, ring = last > 2 && same(knots[0], knots[last]);
  const points = [knots[0]];
  for (let i = 0; i < last; i++) {
    const before = knots[i === 0 && ring ? last - 1 : i - 1];
    const after = knots[i === last - 1 && ring ? 1 : i + 2];
    const from = knots[i], to = knots[i + 1];
    points.push(handle(before, from, to), handle(after, to, from), to);
  }
  return { commands: `M${"C".repeat(last)}${ring ? "Z" : ""}`, points };
}

/** The control point by which a spline leaves `at` for `next`. */
function handle(previous: Point | undefined, at: Point, next: Point): Point {
  const outX = next.x - at.x, outY = next.y - at.y;
  if (!previous) return { x: at.x + outX / 3, y: at.y + outY / 3 };
  const inX = at.x - previous.x, inY = at.y - previous.y;
  const ratio = Math.sqrt(Math.hypot(outX, outY) / Math.hypot(inX, inY));
  const share = 3 * (1 + ratio), weight = ratio * ratio;
  return { x: at.x + (inX * weight + outX) / share, y: at.y + (inY * weight + outY) / share };
}

let coordinates: Float64Array = new Float64Array(64);

/** Makes `p` a path, centred on its bounding box. Its points are valid until the next call. */
export function setPath(p: Primitive, commands: string, points: readonly Point[]): void {
  const own = coordinates = atLeast(coordinates, 2 * points.length);
  const { left, top, right, bottom } = around(points);
  p.reset(PATH, (left + right) / 2, (top + bottom) / 2, 1, 1);
  for (const { x, y } of points) {
    own[p.count++] = x - p.x;
    own[p.count++] = y - p.y;
  }
  p.content = commands;
  p.points = own;
  p.start = 0;
  p.spanX = right - p.x;
  p.spanY = bottom - p.y;
}
