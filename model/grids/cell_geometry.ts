// Where a grid's cells lie in the world. Square cell x, y is a unit square around that point.
// Hexagons are a unit wide too. They stand on a corner, and odd rows are half a cell to the right.

import type { Point } from "../../math/geometry.ts";
import type { Numbers } from "../change/values.ts";
import { type Lattice, ROW_HEIGHT } from "./lattice.ts";

export function centreOf({ hexagons }: Lattice, x: number, y: number): Point {
  return hexagons ? { x: x + (y & 1) / 2, y: y * ROW_HEIGHT } : { x, y };
}

/** The index of the cell that a point lies in, or -1 outside the bounds. All four edges are inside. */
export function indexAt(lattice: Lattice, x: number, y: number): number {
  const { bounds, columns, rows, wrapsX, wrapsY } = lattice;
  if (!wrapsX && isBeyond(x, bounds.x, bounds.width)) return -1;
  if (!wrapsY && isBeyond(y, bounds.y, bounds.height)) return -1;
  if (lattice.hexagons) return hexagonAt(lattice, x, y);
  return wrapOrClamp(Math.floor(y + 0.5), rows, wrapsY) * columns +
    wrapOrClamp(Math.floor(x + 0.5), columns, wrapsX);
}

function isBeyond(value: number, middle: number, size: number): boolean {
  return value < middle - size / 2 || value > middle + size / 2;
}

/** Brings a column or a row onto the grid, by wrapping or else by clamping. */
function wrapOrClamp(n: number, size: number, wraps: boolean): number {
  if (n >= 0 && n < size) return n | 0;
  return wraps ? (n % size + size) % size | 0 : n < 0 ? 0 : size - 1;
}

/** A point lies in the hexagon whose centre is nearest, which is in the row below it or above. */
function hexagonAt({ columns, rows, wrapsX, wrapsY }: Lattice, x: number, y: number): number {
  let index = 0, least = Infinity;
  for (let above = 0; above < 2; above++) {
    let row = Math.floor(y / ROW_HEIGHT) + above;
    if (!wrapsY) row = wrapOrClamp(row, rows, false);
    const across = x - (row & 1) / 2;
    const column = wrapsX ? Math.round(across) : wrapOrClamp(Math.round(across), columns, false);
    const dx = across - column, dy = y - row * ROW_HEIGHT;
    if (dx * dx + dy * dy >= least) continue;
    least = dx * dx + dy * dy;
    index = wrapOrClamp(row, rows, wrapsY) * columns + wrapOrClamp(column, columns, wrapsX);
  }
  return index;
}

/** The gradient at a cell, by central differences. At an edge or an infinite cell they are one-sided. */
export function slopeAt(lattice: Lattice, cells: Numbers, index: number): Point {
  const x = lattice.xOf(index), y = lattice.yOf(index);
  if (!Number.isFinite(cells[index])) return { x: 0, y: 0 };
  const find = (dx: number, dy: number): number => {
    const other = lattice.find("grid.slope", x + dx, y + dy);
    return other >= 0 && Number.isFinite(cells[other]) ? other : -1;
  };
  const along = (dx1: number, dx2: number, dy: number): number => {
    const ahead = find(dx1, dy), behind = find(dx2, -dy);
    const rise = cells[ahead < 0 ? index : ahead] - cells[behind < 0 ? index : behind];
    return ahead < 0 || behind < 0 ? rise : rise / 2;
  };
  if (!lattice.hexagons) return { x: along(1, -1, 0), y: along(0, 0, 1) };
  const odd = y & 1, upRight = along(odd, odd - 1, 1), upLeft = along(odd - 1, odd, 1);
  return {
    x: (2 * along(1, -1, 0) + upRight - upLeft) / 3,
    y: (upRight + upLeft) / 2 / ROW_HEIGHT,
  };
}
