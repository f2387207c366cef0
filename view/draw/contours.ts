// `pen.contours`: lines of equal value, by marching squares.

import { wrong } from "../../errors/checks.ts";
import type { Point } from "../../math/geometry.ts";
import type { Numbers } from "../../model/change/values.ts";
import { centreOf } from "../../model/grids/cell_geometry.ts";
import type { NumberGrid } from "../../model/grids/number_grid.ts";
import type { Screen } from "./sight.ts";

/** Up to `STRIP` squares in a row, and the range of their corners. Most strips miss any one level. */
interface Strip {
  readonly from: number;
  readonly to: number;
  readonly least: number;
  readonly most: number;
}

const STRIP = 16;

/** Values at points that lie in rows. */
export interface Samples {
  readonly columns: number;
  readonly values: Numbers;
  readonly strips: readonly Strip[];
  placeOf(column: number, row: number): Point;
}

/** A function is sampled this many of the screen's pixels apart. */
const SAMPLE_PIXELS = 5;

export function samplesOfGrid(grid: NumberGrid): Samples {
  const { columns, lattice } = grid, values = grid.readCells();
  const placeOf = (column: number, row: number): Point => centreOf(lattice, column, row);
  return { columns, values, strips: stripsOf(columns, values), placeOf };
}

/** Samples all that is in sight. The points stay put as the camera pans, so lines do not shimmer. */
export function samplesOfFunction(
  valueAt: (x: number, y: number) => number,
  { edges, pixel }: Screen,
): Samples {
  const stepX = SAMPLE_PIXELS * pixel.x, stepY = SAMPLE_PIXELS * pixel.y;
  const left = Math.floor(edges.left / stepX), columns = Math.ceil(edges.right / stepX) - left + 1;
  const top = Math.floor(edges.top / stepY), rows = Math.ceil(edges.bottom / stepY) - top + 1;
  const values = new Float64Array(columns * rows);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = valueAt((left + column) * stepX, (top + row) * stepY);
      if (typeof value !== "number") {
        throw wrong("pen.contours", "what the function returns", "a number", value);
      }
      values[at++] = value;
    }
  }
  const placeOf = (column: number, row: number): Point => (
    { x: (left + column) * stepX, y: (top + row) * stepY }
  );
  return { columns, values, strips: stripsOf(columns, values), placeOf };
}

function stripsOf(columns: number, values: Numbers): Strip[] {
  const strips = [];
  for (let start = 0; start < values.length - columns; start += columns) {
    for (let from = start; from < start + columns - 1; from += STRIP) {
      const to = Math.min(from + STRIP, start + columns - 1);
      let least = Infinity, most = -Infinity;
      for (let at = from; at <= to; at++) {
        const upper = values[at], lower = values[at + columns];
        if (upper < least) least = upper;
        if (lower < least) least = lower;
        if (upper > most) most = upper;
        if (lower > most) most = lower;
      }
      strips.push({ from, to, least, most });
    }
  }
  return strips;
}

/**
 * The lines at one level, each as long as it can be. A ring ends with its first point. A square of
 * four samples that are not all finite has no line.
 */
export function contoursAt(samples: Samples, level: number): Point[][] {
  const next = segmentsAt(samples, level), ends = new Set(next.values()), lines: Point[][] = [];
  const follow = (first: number): void => {
    const line = [crossingOn(samples, first, level)];
    for (let side = first, after; (after = next.get(side)) !== undefined; side = after) {
      next.delete(side);
      line.push(crossingOn(samples, after, level));
    }
    lines.push(line);
  };
  for (const side of next.keys()) if (!ends.has(side)) follow(side);
  // Only rings are left.
  for (const side of next.keys()) follow(side);
  return lines;
}

/**
 * For each side of a square by which a line enters, the side by which it leaves. The side from
 * sample `n` to the next in its row is number `2 * n`, and that to the next row is `2 * n + 1`.
 */
function segmentsAt({ columns, values, strips }: Samples, level: number): Map<number, number> {
  const next = new Map<number, number>();
  for (const { from, to, least, most } of strips) {
    if (least >= level || most < level) continue;
    for (let at = from; at < to; at++) {
      const a = values[at],
        b = values[at + 1],
        c = values[at + columns + 1],
        d = values[at + columns];
      const high = a >= level;
      if (b >= level === high && c >= level === high && d >= level === high) continue;
      const mean = (a + b + c + d) / 4;
      if (!Number.isFinite(mean)) continue;
      // Going round the square, a line enters where the values rise past the level.
      const isHigh = [a, b, c, d, a].map((value) => value >= level);
      const sides = [2 * at, 2 * at + 3, 2 * (at + columns), 2 * at + 1];
      // At a saddle there are two lines, and the mean says whether the high corners are joined.
      const turn = mean >= level ? 3 : 1;
      for (let entry = 0; entry < 4; entry++) {
        if (isHigh[entry] || !isHigh[entry + 1]) continue;
        let exit = (entry + turn) % 4;
        while (isHigh[exit] === isHigh[exit + 1]) exit = (exit + turn) % 4;
        next.set(sides[entry], sides[exit]);
      }
    }
  }
  return next;
}

function crossingOn({ columns, values, placeOf }: Samples, side: number, level: number): Point {
  const first = side >> 1, second = first + (side & 1 ? columns : 1);
  const from = placeOf(first % columns, Math.floor(first / columns));
  const to = placeOf(second % columns, Math.floor(second / columns));
  const t = (level - values[first]) / (values[second] - values[first]);
  return { x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y) };
}
