import { clamp, type Point } from "../../math/geometry.ts";
import type { Edges } from "../list/transform.ts";

/** In pixels. It keeps a value at the very end of its axis from being lost to rounding. */
const SLACK = 1e-3;

/** Whether a height is inside an area. Only y can have fixed ends, so only y can be outside. */
export function shows({ top, bottom }: Edges, y: number): boolean {
  return y >= top - SLACK && y <= bottom + SLACK;
}

/** A line, with a further point wherever it crosses the top or the bottom of an area. */
function withCrossings(points: readonly Point[], { top, bottom }: Edges): Point[] {
  return points.flatMap((to, n) => {
    const from = points[n - 1] ?? to;
    const crossings = (from.y < to.y ? [top, bottom] : [bottom, top])
      .filter((y) => (from.y - y) * (to.y - y) < 0)
      .map((y) => ({ x: from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)), y }));
    return [...crossings, to];
  });
}

/** The stretches of a list in which every item passes a test. */
export function stretches<T>(items: readonly T[], passes: (item: T) => boolean): T[][] {
  const all: T[][] = [[]];
  for (const item of items) {
    if (passes(item)) all.at(-1)!.push(item);
    else if (all.at(-1)!.length > 0) all.push([]);
  }
  return all.filter((stretch) => stretch.length > 0);
}

/** The parts of a line that are inside an area. */
export function clipLine(points: readonly Point[], area: Edges): (readonly Point[])[] {
  const inside = ({ y }: Point): boolean => shows(area, y);
  return points.every(inside) ? [points] : stretches(withCrossings(points, area), inside);
}

/** The edge of a band, pressed against the top or the bottom of an area where it leaves that. */
export function clipEdge(points: readonly Point[], area: Edges): Point[] {
  return withCrossings(points, area).map(({ x, y }) => ({ x, y: clamp(y, area.top, area.bottom) }));
}
