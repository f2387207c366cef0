// Tile maps and grids of hexagons, as a primitive for each cell that is in sight.

import { clamp } from "../../../math/geometry.ts";
import { meanColour } from "../../draw/image.ts";
import { setPath } from "../../draw/outline.ts";
import type { TileMap } from "../../draw/tile_map.ts";
import { Raster } from "../../list/content.ts";
import { KIND, PIXELATED, TILE } from "../../list/head.ts";
import { GRID, IMAGE } from "../../list/kinds.ts";
import { CLOSED } from "../../list/outlines.ts";
import { fade } from "../../list/packed_colour.ts";
import { Primitive } from "../../list/primitive.ts";
import { type Edges, Transform } from "../../list/transform.ts";

export type Visit = (part: Primitive) => void;

/** Tiles and hexagons of fewer pixels than this are shown as plain cells of their colour. */
const SMALLEST_TILE = 3, SMALLEST_HEXAGON = 5;

/** Opaque hexagons overlap by this many pixels, so that nothing shows between their soft edges. */
const OVERLAP = 0.8;

/** A projected primitive that is cut into columns and rows, and those of them that are in sight. */
export class CellsInSight implements Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** The size of a cell, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly #frame: Transform;
  readonly #part = new Primitive();

  constructor(private readonly p: Primitive, columns: number, rows: number, sight: Edges) {
    this.width = 2 * p.a / columns;
    this.height = 2 * p.b / rows;
    this.#frame = new Transform().frame(p);
    this.#frame.scale = 1;
    const seen = this.#frame.sourceOf(sight);
    this.left = clamp(Math.floor((seen.left + p.a) / this.width), 0, columns) || 0;
    this.right = clamp(Math.ceil((seen.right + p.a) / this.width), 0, columns) || 0;
    this.top = clamp(Math.floor((seen.top + p.b) / this.height), 0, rows) || 0;
    this.bottom = clamp(Math.ceil((seen.bottom + p.b) / this.height), 0, rows) || 0;
  }

  /** How many cells are in sight. */
  get count(): number {
    return this.width * this.height > 0 ? (this.right - this.left) * (this.bottom - this.top) : 0;
  }

  /** A primitive that covers a block of cells. It is valid until the next call. */
  block(head: number, column: number, row: number, wide: number, high: number): Primitive {
    const { p, width, height } = this, part = this.#part;
    const x = (column + wide / 2) * width - p.a, y = (row + high / 2) * height - p.b;
    part.reset(p.head & ~(KIND | PIXELATED) | head, x, y, wide * width / 2, high * height / 2);
    part.angle = p.angle;
    part.colour = p.colour;
    part.paint = p.paint;
    this.#frame.moveCentre(part);
    return part;
  }

  /** A grid of just the cells that are in sight. */
  grid(colourAt: (column: number, row: number) => number): Primitive {
    const { left, top, right, bottom } = this, pixels = new Int32Array(this.count);
    for (let row = top, at = 0; row < bottom; row++) {
      for (let column = left; column < right; column++) pixels[at++] = colourAt(column, row);
    }
    const part = this.block(GRID, left, top, right - left, bottom - top);
    part.content = new Raster(right - left, bottom - top, pixels);
    return part;
  }
}

export function eachTile(p: Primitive, sight: Edges, visit: Visit): void {
  const map = p.content as TileMap, cells = new CellsInSight(p, map.columns, map.rows, sight);
  if (cells.count === 0) return;
  if (Math.min(cells.width, cells.height) < SMALLEST_TILE) {
    return visit(cells.grid((column, row) => {
      const tile = map.tile(column, row);
      return tile ? meanColour(tile) : 0;
    }));
  }
  for (let row = cells.top; row < cells.bottom; row++) {
    for (let column = cells.left; column < cells.right; column++) {
      const tile = map.tile(column, row);
      if (!tile) continue;
      const part = cells.block(IMAGE | TILE | p.head & PIXELATED, column, row, 1, 1);
      part.content = tile;
      visit(part);
    }
  }
}

/**
 * The grid is cut so that a hexagon spans two columns and four rows, and its rows are three apart.
 */
export function eachHexagon(p: Primitive, sight: Edges, visit: Visit): void {
  const { width: columns, height: rows, pixels } = p.content as Raster;
  const halves = rows > 1 ? 2 * columns + 1 : 2 * columns;
  const cells = new CellsInSight(p, halves, 3 * rows + 1, sight), { width, height } = cells;
  const colourAt = (column: number, row: number): number =>
    column >= 0 && column < columns ? pixels[row * columns + column] : 0;
  if (cells.count === 0) return;
  if (2 * width < SMALLEST_HEXAGON) {
    const bricks = new CellsInSight(p, halves, rows, sight);
    return visit(bricks.grid((half, row) => colourAt(half - (row & 1) >> 1, row)));
  }
  const corners = [[0, 2], [1, 1], [1, -1], [0, -2], [-1, -1], [-1, 1]];
  const points = corners.map(([x, y]) => ({ x: x * width, y: y * height })), part = new Primitive();
  const lastRow = Math.min(rows - 1, cells.bottom / 3), opacity = (p.colour >>> 24) / 255;
  for (let row = Math.max(0, Math.floor(cells.top / 3) - 1); row <= lastRow; row++) {
    for (let column = (cells.left >> 1) - 1; 2 * column <= cells.right; column++) {
      const colour = fade(colourAt(column, row), opacity);
      if (colour >>> 24 === 0) continue;
      const { x, y } = cells.block(0, 2 * column + (row & 1), 3 * row, 2, 4);
      setPath(part, CLOSED, points);
      part.head |= p.head & ~KIND;
      part.x = x;
      part.y = y;
      part.a = part.b = colour >>> 24 === 255 ? 1 + OVERLAP / width : 1;
      part.angle = p.angle;
      part.paint = p.paint;
      part.colour = colour;
      visit(part);
    }
  }
}
