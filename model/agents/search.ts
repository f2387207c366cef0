import type { Box } from "../../math/geometry.ts";
import { atLeast } from "../change/values.ts";
import { CellIndex } from "./cell_index.ts";

const { BLOCK_BITS } = CellIndex, BLOCK = 1 << BLOCK_BITS;

/** Which end of an axis a circle reaches, from `offset` off its middle: -1, 1, or else 0. */
const edgeReached = (offset: number, radius: number, size: number): number =>
  radius + Math.abs(offset) < size / 2 ? 0 : offset < 0 ? -1 : 1;

/** Finds the points of an index that are within a distance. */
export class Search {
  /** The query: a centre and a radius. Numbers that were passed as arguments would be boxed. */
  x = 0;
  y = 0;
  radius = 0;
  /** The results: their slots, and the x and y of the offset to each. */
  found: Int32Array = new Int32Array(8);
  offsets: Float64Array = new Float64Array(16);
  /** About how many cells and entries the latest query looked at. */
  work = 0;
  readonly #index: CellIndex;
  readonly #ring: Box | undefined;
  /** The centre for one pass. On a ring, a pass across an edge has it beyond the far one. */
  #centreX = 0;
  #centreY = 0;

  /** With `ring`, space wraps at the edges of that box. */
  constructor(index: CellIndex, ring: Box | undefined) {
    this.#index = index;
    this.#ring = ring;
  }

  /** Whether a query of this radius looks at every cell. */
  spans(radius: number): boolean {
    const { height, columns, rows } = this.#index;
    return 2 * radius >= height * Math.max(columns / BLOCK, rows);
  }

  /** Puts the results, but for entry `self`, from place `start` on. Returns their end. */
  gather(start: number, self: number, population: number): number {
    // A second pass, across an edge, may meet all the points again before it drops them.
    if (this.found.length <= start + (population << 1)) this.#grow(start + 2 * population + 1);
    const { x, y, radius } = this, ring = this.#ring, { places } = this.#index;
    // Nothing is near to NaN, so the asker is left out with no test in the loop.
    places[self << 1] = NaN;
    this.work = 0;
    this.#centreX = x;
    this.#centreY = y;
    let end = this.#pass(start);
    if (ring !== undefined) {
      const acrossX = edgeReached(x - ring.x, radius, ring.width);
      const acrossY = edgeReached(y - ring.y, radius, ring.height);
      if (acrossX !== 0 || acrossY !== 0) end = this.#passAcross(start, end, acrossX, acrossY);
    }
    places[self << 1] = x;
    return end;
  }

  #grow(results: number): void {
    this.found = atLeast(this.found, results);
    this.offsets = atLeast(this.offsets, 2 * results);
  }

  /** Looks again on the far side of each edge that the circle reaches. */
  #passAcross(start: number, end: number, acrossX: number, acrossY: number): number {
    const { x, y, radius } = this, { width, height } = this.#ring!;
    const overlaps = 2.001 * radius >= width || 2.001 * radius >= height;
    if (overlaps) end = this.#keepShortest(start, end, 0, 0);
    for (let way = 1; way < 4; way++) {
      if (way & 1 && acrossX === 0 || way & 2 && acrossY === 0) continue;
      const turnsX = way & 1 && acrossX, turnsY = way & 2 && acrossY, from = end;
      this.#centreX = x - turnsX * width;
      this.#centreY = y - turnsY * height;
      end = this.#pass(from);
      if (overlaps) end = this.#keepShortest(from, end, turnsX, turnsY);
    }
    return end;
  }

  #pass(start: number): number {
    const index = this.#index, { radius } = this, { columns, rows, perRow } = index;
    const perColumn = perRow * BLOCK, x = this.#centreX, y = this.#centreY;
    // The margin covers rounding, for a point that is exactly at the radius.
    const reach = radius + index.drift + 1e-9 * (radius + Math.abs(x) + Math.abs(y));
    let left = 0, wide = columns, low = 0, high = rows, end = start;
    // A stretch that went nearly round the table would meet its first block again.
    if (2 * reach * perColumn < columns - BLOCK - 1) {
      left = Math.floor((x - reach) * perColumn) | 0;
      wide = (Math.floor((x + reach) * perColumn) | 0) - left + 1 | 0;
      left &= columns - 1;
    }
    if (2 * reach * perRow < rows - 1) {
      low = Math.floor((y - reach) * perRow) | 0;
      high = (Math.floor((y + reach) * perRow) | 0) - low + 1 | 0;
    }
    const beyond = left + wide - columns | 0, right = beyond > 0 ? columns : left + wide | 0;
    for (let row = 0; row < high; row++) {
      const base = Math.imul(low + row & rows - 1, columns);
      end = this.#stretch(base + left | 0, base + right | 0, end);
      if (beyond > 0) end = this.#stretch(base, base + beyond | 0, end);
    }
    return end;
  }

  /** Looks through the cells from one up to another. */
  #stretch(from: number, to: number, end: number): number {
    const index = this.#index, { starts } = index;
    this.work += starts[to] - starts[from] + 1;
    for (let entry = starts[from], last = starts[to]; entry < last; entry++) {
      end = this.#consider(entry, end);
    }
    if (!index.hasStrays) return end;
    const { first, next } = index.strays;
    for (let block = from >> BLOCK_BITS; block << BLOCK_BITS < to; block++) {
      for (let entry = first[block]; entry !== 0; entry = next[entry]) {
        this.work++;
        end = this.#consider(entry, end);
      }
    }
    return end;
  }

  /**
   * Each entry is written down, and only counted if it is near. The processor cannot guess which
   * are, so an `if` here makes flocking up to a third slower.
   */
  #consider(entry: number, end: number): number {
    const { places, slotAt } = this.#index, { offsets, radius } = this;
    const dx = places[entry << 1] - this.#centreX, dy = places[entry << 1 | 1] - this.#centreY;
    this.found[end] = slotAt[entry];
    offsets[end << 1] = dx;
    offsets[end << 1 | 1] = dy;
    return end + +(dx * dx + dy * dy <= radius * radius) | 0;
  }

  /** A circle that reaches half-way round could meet a point twice. Only the shortest way counts. */
  #keepShortest(start: number, end: number, turnsX: number, turnsY: number): number {
    const { places, entryOf } = this.#index, { found, offsets, x, y } = this;
    const turns = (delta: number, size: number): number =>
      Math.abs(delta) <= size / 2 ? 0 : -Math.sign(delta);
    let kept = start;
    for (let n = start; n < end; n++) {
      const at = 2 * entryOf[found[n]];
      if (turns(places[at] - x, this.#ring!.width) !== turnsX) continue;
      if (turns(places[at + 1] - y, this.#ring!.height) !== turnsY) continue;
      offsets[2 * kept] = offsets[2 * n];
      offsets[2 * kept + 1] = offsets[2 * n + 1];
      found[kept++] = found[n];
    }
    return kept;
  }
}
