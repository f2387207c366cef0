// Turns that jump all over a large world mostly wait on cache misses. When agents affect only those
// within some reach, the turns can be taken sector by sector with the same result, provided that each
// turn still follows every earlier turn within that reach. A turn that must follow one in a later
// sector is deferred to that sector. Recordings depend on the resulting order.

import type { Box } from "../../math/geometry.ts";
import type { SpatialHash } from "./spatial_hash.ts";
import { wrap } from "../../math/edges.ts";

/** A sector is 8 cells by 8, which with their agents fit in the processor's nearest caches. */
const SECTOR_BITS = 3;
/** The most cells along a side, so that a cell's x and y fit in one integer. */
const MAX_CELLS = 0x7fff;

/** A mesh over the space, which repeats beyond it. The cells of two points within reach share a corner. */
interface Mesh {
  readonly columns: number;
  readonly rows: number;
}

/**
 * Rearranges `turns`, which are slots of the index, into sectors. Any two agents no further apart
 * than `reach`, across an edge too, keep their order.
 */
export function groupBySector(
  turns: Int32Array,
  index: SpatialHash,
  bounds: Box,
  reach: number,
): void {
  const { width, height } = bounds;
  // The margin covers rounding, for two agents that are exactly at the reach.
  const side = Math.max(1.001 * reach, Math.sqrt(width * height / turns.length));
  const cellsIn = (length: number): number =>
    Math.max(1, Math.min(Math.floor(length / side), MAX_CELLS)) | 0;
  const mesh = { columns: cellsIn(width), rows: cellsIn(height) };
  const corners = cornerSectors(mesh), keys = cellsOf(turns, index, bounds, mesh);
  const counts = new Int32Array(corners[corners.length - 1] + 1);
  assignSectors(keys, corners, mesh, counts);
  sortByKey(turns, keys, counts);
}

/** The sector that each cell's first corner lies in. Sectors are numbered row by row. */
function cornerSectors({ columns, rows }: Mesh): Int32Array {
  const corners = new Int32Array(columns * rows), across = (columns - 1 >> SECTOR_BITS) + 1;
  for (let y = 0, n = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      corners[n++] = (y >> SECTOR_BITS) * across + (x >> SECTOR_BITS);
    }
  }
  return corners;
}

/** The cell of each turn, with its y in the upper 16 bits. */
function cellsOf(turns: Int32Array, index: SpatialHash, bounds: Box, mesh: Mesh): Int32Array {
  const { places, entryOf } = index, { columns, rows } = mesh, cells = new Int32Array(turns.length);
  const { width, height } = bounds, left = bounds.x - width / 2, bottom = bounds.y - height / 2;
  const perX = columns / width, perY = rows / height;
  for (let n = 0; n < turns.length; n++) {
    const at = entryOf[turns[n]] << 1;
    cells[n] = wrap((places[at | 1] - bottom) * perY, 0, rows) << 16 |
      wrap((places[at] - left) * perX, 0, columns);
  }
  return cells;
}

/**
 * Replaces each turn's cell by its sector, and counts the turns of each sector. A turn takes the highest
 * sector at any corner of its cell, and writes that to all four corners for later turns to see.
 */
function assignSectors(
  keys: Int32Array,
  corners: Int32Array,
  mesh: Mesh,
  counts: Int32Array,
): void {
  const { columns, rows } = mesh;
  for (let n = 0; n < keys.length; n++) {
    const x = keys[n] & 0xffff, y = keys[n] >> 16, right = x + 1 === columns ? 0 : x + 1;
    const low = y * columns, high = y + 1 === rows ? 0 : low + columns;
    const a = low + x, b = low + right, c = high + x, d = high + right;
    const sector = Math.max(corners[a], corners[b], corners[c], corners[d]);
    corners[a] = corners[b] = sector;
    corners[c] = corners[d] = sector;
    counts[keys[n] = sector]++;
  }
}

/** A stable counting sort. */
function sortByKey(turns: Int32Array, keys: Int32Array, counts: Int32Array): void {
  const given = turns.slice();
  for (let key = 1; key < counts.length; key++) counts[key] += counts[key - 1];
  for (let n = turns.length - 1; n >= 0; n--) turns[--counts[keys[n]]] = given[n];
}
