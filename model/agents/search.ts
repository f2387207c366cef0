import type { Box } from "../../math/geometry.ts";
import { atLeast } from "../change/values.ts";
import { SpatialHash } from "./spatial_hash.ts";

const { BLOCK_BITS } = SpatialHash, BLOCK = 1 << BLOCK_BITS;

/** Which edge a circle reaches along one axis: -1, 1, or 0 for none. `offset` is from the middle. */
const edgeReached = (offset: number, radius: number, size: number): number =>
  radius + Math.abs(offset) < size / 2 ? 0 : offset < 0 ? -1 : 1;

/** Finds the points of a spatial hash that are within a radius. */
export class Search {
  /** The query. These are fields because V8 would allocate for fractions passed as arguments. */
  x = 0;
  y = 0;
  radius = 0;
  /** The results: their slots, and the x and y of the offset to each. */
  found: Int32Array = new Int32Array(8);
  offsets: Float64Array = new Float64Array(16);
  /** About how many cells and entries the latest query looked at. */
  work = 0;
  readonly #index: SpatialHash;
  readonly #torus: Box | undefined;
  /** The centre for one pass. A pass across an edge of a torus shifts it by the size of the space. */
  #centreX = 0;
  #centreY = 0;

  /** With `torus`, space wraps at the edges of that box. */
  constructor(index: SpatialHash, torus: Box | undefined) {
    this.#index = index;
    this.#torus = torus;
  }

  /** Whether a query of this radius looks at every cell. */
  spans(radius: number): boolean {
    const { height, columns, rows } = this.#index;
    return 2 * radius >= height * Math.max(columns / BLOCK, rows);
  }

  /** Writes the results from index `start` on, leaving out entry `self`. Returns their end. */
  gather(start: number, self: number, population: number): number {
    // A second pass, across an edge, may meet all the points again before it drops them.
    if (this.found.length <= start + (population << 1)) this.#grow(start + 2 * population + 1);
    const { x, y, radius } = this, torus = this.#torus, { places } = this.#index;
    // NaN fails the distance test, which leaves out `self` with no extra test in the loop.
    places[self << 1] = NaN;
    this.work = 0;
    this.#centreX = x;
    this.#centreY = y;
    let end = this.#scanCircle(start);
    if (torus !== undefined) {
      const acrossX = edgeReached(x - torus.x, radius, torus.width);
      const acrossY = edgeReached(y - torus.y, radius, torus.height);
      if (acrossX !== 0 || acrossY !== 0) end = this.#scanAcrossEdges(start, end, acrossX, acrossY);
    }
    places[self << 1] = x;
    return end;
  }

  #grow(results: number): void {
    this.found = atLeast(this.found, results);
    this.offsets = atLeast(this.offsets, 2 * results);
  }

  /** Looks again on the far side of each edge that the circle reaches. */
  #scanAcrossEdges(start: number, end: number, acrossX: number, acrossY: number): number {
    const { x, y, radius } = this, { width, height } = this.#torus!;
    const overlaps = 2.001 * radius >= width || 2.001 * radius >= height;
    if (overlaps) end = this.#keepShortest(start, end, 0, 0);
    for (let way = 1; way < 4; way++) {
      if (way & 1 && acrossX === 0 || way & 2 && acrossY === 0) continue;
      const wrapsX = way & 1 && acrossX, wrapsY = way & 2 && acrossY, from = end;
      this.#centreX = x - wrapsX * width;
      this.#centreY = y - wrapsY * height;
      end = this.#scanCircle(from);
      if (overlaps) end = this.#keepShortest(from, end, wrapsX, wrapsY);
    }
    return end;
  }

  #scanCircle(start: number): number {
    const index = this.#index, { radius } = this, { columns, rows, perRow } = index;
    const perColumn = perRow * BLOCK, x = this.#centreX, y = this.#centreY;
    // The margin covers rounding, for a point that is exactly at the radius.
    const reach = radius + index.drift + 1e-9 * (radius + Math.abs(x) + Math.abs(y));
    let left = 0, columnCount = columns, firstRow = 0, rowCount = rows, end = start;
    // A range that went nearly round the table would meet its first block again.
    if (2 * reach * perColumn < columns - BLOCK - 1) {
      left = Math.floor((x - reach) * perColumn) | 0;
      columnCount = (Math.floor((x + reach) * perColumn) | 0) - left + 1 | 0;
      left &= columns - 1;
    }
    if (2 * reach * perRow < rows - 1) {
      firstRow = Math.floor((y - reach) * perRow) | 0;
      rowCount = (Math.floor((y + reach) * perRow) | 0) - firstRow + 1 | 0;
    }
    const beyond = left + columnCount - columns | 0,
      right = beyond > 0 ? columns : left + columnCount | 0;
    for (let row = 0; row < rowCount; row++) {
      const base = Math.imul(firstRow + row & rows - 1, columns);
      end = this.#scanCells(base + left | 0, base + right | 0, end);
      if (beyond > 0) end = this.#scanCells(base, base + beyond | 0, end);
    }
    return end;
  }

  /** Scans the cells from `from` up to `to`, which are in one row. */
  #scanCells(from: number, to: number, end: number): number {
    const index = this.#index, { starts } = index;
    this.work += starts[to] - starts[from] + 1;
    for (let entry = starts[from], last = starts[to]; entry < last; entry++) {
      end = this.#consider(entry, end);
    }
    if (!index.hasOverflow) return end;
    const { first, next } = index.overflow;
    for (let block = from >> BLOCK_BITS; block << BLOCK_BITS < to; block++) {
      for (let entry = first[block]; entry !== 0; entry = next[entry]) {
        this.work++;
        end = this.#consider(entry, end);
      }
    }
    return end;
  }

  /**
   * Branchless: every entry is written, and `end` advances only if the entry is in range. The
   * processor mispredicts an `if` here, which makes flocking up to a third slower.
   */
  #consider(entry: number, end: number): number {
    const { places, slotAt } = this.#index, { offsets, radius } = this;
    const dx = places[entry << 1] - this.#centreX, dy = places[entry << 1 | 1] - this.#centreY;
    this.found[end] = slotAt[entry];
    offsets[end << 1] = dx;
    offsets[end << 1 | 1] = dy;
    return end + +(dx * dx + dy * dy <= radius * radius) | 0;
  }

  /** A circle over half-way round a torus can find a point twice. Keeps only the shorter offset. */
  #keepShortest(start: number, end: number, wrapsX: number, wrapsY: number): number {
    const { places, entryOf } = this.#index, { found, offsets, x, y } = this;
    const wraps = (delta: number, size: number): number =>
      Math.abs(delta) <= size / 2 ? 0 : -Math.sign(delta);
    let kept = start;
    for (let n = start; n < end; n++) {
      const at = 2 * entryOf[found[n]];
      if (wraps(places[at] - x, this.#torus!.width) !== wrapsX) continue;
      if (wraps(places[at + 1] - y, this.#torus!.height) !== wrapsY) continue;
      offsets[2 * kept] = offsets[2 * n];
      offsets[2 * kept + 1] = offsets[2 * n + 1];
      found[kept++] = found[n];
    }
    return kept;
  }
}
