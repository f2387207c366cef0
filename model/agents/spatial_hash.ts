import type { Box, Point } from "../../math/geometry.ts";
import { atLeast } from "../change/values.ts";
import { CellLists } from "./cell_lists.ts";

/** A cell is a quarter as wide as it is high, and four of them side by side are a block. */
const BLOCK_BITS = 2, BLOCK = 1 << BLOCK_BITS;

/**
 * A spatial hash of a population's places. The plane is cut into cells, whose coordinates wrap
 * round a table of fixed size, so memory depends on the number of points and not on their extent.
 *
 * `rebuild` sorts the points into entries by cell, so adjacent cells of a row are contiguous in
 * memory. A point that then moves a little keeps its entry, and searches look further by `drift`. A
 * point that is new or moves far gets an overflow entry after the sorted ones, which is in a linked
 * list for its block.
 *
 * The order of entries is the order of a query's results, which recordings depend on.
 */
export class SpatialHash {
  static readonly BLOCK_BITS = BLOCK_BITS;
  /** The x and y of each entry. Entry 0 is not used, and a removed entry has x NaN and slot 0. */
  places: Float64Array = new Float64Array(8);
  /** The places at the last rebuild. */
  sortedPlaces: Float64Array = new Float64Array(8);
  slotAt: Int32Array = new Int32Array(4);
  entryOf: Int32Array = new Int32Array(4);
  /** The first sorted entry of each cell. The last element is the first overflow entry. */
  starts: Int32Array = new Int32Array(0);
  readonly overflow: CellLists = new CellLists(0);
  /** The furthest that a sorted entry has moved since the last rebuild, along either axis. */
  drift = 0;
  columns = 0;
  rows = 0;
  /** The height of a row, and the number of rows in a unit of length. */
  height = 1;
  perRow = 1;
  /** One past the last entry. */
  entries = 1;
  /** Grows whenever a point is moved or added. */
  moves = 0;
  readonly #bounds: Box;
  #firstOverflow = 1;
  #hasRemovals = false;
  /** A sorted entry that moves further than this goes to the overflow. */
  #maxDrift = 0;
  #scratchSlots: Int32Array = new Int32Array(4);

  /** The points are expected to be spread over about `bounds`. */
  constructor(bounds: Box) {
    this.#bounds = bounds;
    this.rebuild(0, 0);
  }

  get hasOverflow(): boolean {
    return this.entries > this.#firstOverflow;
  }

  /** Whether anything has changed since the last rebuild. */
  get isDirty(): boolean {
    return this.drift > 0 || this.hasOverflow || this.#hasRemovals;
  }

  /** Whether there are far more entries than the table was sized for. */
  get isOverloaded(): boolean {
    return this.entries > 16 + 3 * this.#firstOverflow;
  }

  add(slot: number, { x, y }: Point): void {
    const entry = this.entries++;
    this.moves++;
    this.places = atLeast(this.places, 2 * entry + 2);
    this.slotAt = atLeast(this.slotAt, entry + 1);
    this.entryOf = atLeast(this.entryOf, slot + 1);
    this.places[2 * entry] = x;
    this.places[2 * entry + 1] = y;
    this.entryOf[this.slotAt[entry] = slot] = entry;
    this.overflow.reserve(entry);
    this.overflow.link(entry, this.#blockOf(entry));
  }

  remove(slot: number): void {
    const entry = this.entryOf[slot];
    if (entry >= this.#firstOverflow) this.overflow.unlink(entry);
    this.places[2 * entry] = NaN;
    this.slotAt[entry] = 0;
    this.#hasRemovals = true;
  }

  /** Call this after changing `places[at]`. */
  moved(at: number): void {
    const entry = at >> 1;
    this.moves++;
    if (entry >= this.#firstOverflow) return this.#relink(entry);
    const distance = Math.abs(this.places[at] - this.sortedPlaces[at]);
    if (distance > this.#maxDrift) this.#moveToOverflow(entry);
    else if (distance > this.drift) this.drift = distance;
  }

  /** Sorts all `size` points by cell (a counting sort), for searches of about `radius` (0 if unknown). */
  rebuild(size: number, radius: number): void {
    this.#resize(size, radius);
    this.sortedPlaces = atLeast(this.sortedPlaces, 2 * size + 2);
    this.#scratchSlots = atLeast(this.#scratchSlots, size + 1);
    this.#countPerCell();
    this.#prefixSum();
    this.#scatter(size);
    this.sortedPlaces.set(this.places.subarray(0, 2 * size + 2));
    this.entries = this.#firstOverflow = size + 1;
    this.drift = 0;
    this.#hasRemovals = false;
  }

  /** Picks the sizes of a cell and of the table, and empties the table. */
  #resize(size: number, wanted: number): void {
    const { width, height } = this.#bounds, spacing = Math.sqrt(width * height / (size + 1));
    // Where points are sparse, fewer and larger cells are quicker to go through.
    const radius = wanted || spacing, reach = Math.max(radius, Math.min(2 * radius, spacing));
    this.#maxDrift = reach / 2;
    // With as much drift as before this rebuild, a search spans at most two rows.
    this.height = 2 * Math.max(reach, radius + Math.min(this.drift, this.#maxDrift));
    this.perRow = 1 / this.height;
    let blocks = 1, rows = 1;
    while (blocks * rows * BLOCK < 2 * size) {
      if (width / blocks >= height / rows) blocks *= 2;
      else rows *= 2;
    }
    this.columns = blocks * BLOCK;
    this.rows = rows;
    if (this.overflow.first.length === blocks * rows) {
      this.starts.fill(0);
      this.overflow.first.fill(0);
    } else {
      this.starts = new Int32Array(this.columns * rows + 1);
      this.overflow.first = new Int32Array(blocks * rows);
    }
  }

  /** The cell of the table that a place falls in. */
  cellAt(x: number, y: number): number {
    const { columns, rows, perRow } = this, column = Math.floor(x * perRow * BLOCK) & columns - 1;
    return Math.imul(Math.floor(y * perRow) & rows - 1, columns) | column;
  }

  /** Copies the live points to the scratch arrays, and counts the points of each cell in `starts`. */
  #countPerCell(): void {
    const { places, slotAt, starts, sortedPlaces } = this,
      slots = this.#scratchSlots,
      entries = this.entries;
    for (let entry = 1, n = 0; entry < entries; entry++) {
      if (slotAt[entry] === 0) continue;
      const x = sortedPlaces[n << 1] = places[entry << 1],
        y = sortedPlaces[n << 1 | 1] = places[entry << 1 | 1];
      starts[this.cellAt(x, y)]++;
      slots[n++] = slotAt[entry];
    }
  }

  /** Turns each cell's count into the end of its range of entries. */
  #prefixSum(): void {
    const { starts } = this;
    for (let cell = 0, end = 1; cell < starts.length; cell++) {
      starts[cell] = end = end + starts[cell] | 0;
    }
  }

  /** Fills each cell's range backwards, which leaves `starts` at the beginning of the range. */
  #scatter(size: number): void {
    const { places, slotAt, entryOf, starts, sortedPlaces } = this, slots = this.#scratchSlots;
    for (let n = size - 1; n >= 0; n--) {
      const x = sortedPlaces[n << 1],
        y = sortedPlaces[n << 1 | 1],
        entry = --starts[this.cellAt(x, y)];
      places[entry << 1] = x;
      places[entry << 1 | 1] = y;
      entryOf[slotAt[entry] = slots[n]] = entry;
    }
  }

  #blockOf(entry: number): number {
    return this.cellAt(this.places[entry << 1], this.places[entry << 1 | 1]) >> BLOCK_BITS;
  }

  #moveToOverflow(entry: number): void {
    const slot = this.slotAt[entry], x = this.places[2 * entry], y = this.places[2 * entry + 1];
    this.remove(slot);
    this.add(slot, { x, y });
  }

  #relink(entry: number): void {
    const block = this.#blockOf(entry), { overflow } = this;
    if (block === overflow.cellOf[entry]) return;
    overflow.unlink(entry);
    overflow.link(entry, block);
  }
}
