import type { Box, Point } from "../../math/geometry.ts";
import { atLeast } from "../change/values.ts";
import { Chains } from "./chains.ts";

/** A cell is a quarter as wide as it is high, and four of them side by side are a block. */
const BLOCK_BITS = 2, BLOCK = 1 << BLOCK_BITS;

/**
 * The places of a population, kept so that those near a point are quick to find. Space is cut into
 * rows of narrow cells, and the plane is folded onto a table of them, so that any extent takes
 * memory only for the points that are in it.
 *
 * `sort` files an entry for each point, cell after cell, so a stretch of a row is one run of memory.
 * A point that then moves a little keeps its entry, and a search looks further by `drift`. One that
 * is new or moves far is a stray: it gets an entry at the end, in a chain for the block it is in.
 */
export class CellIndex {
  static readonly BLOCK_BITS = BLOCK_BITS;
  /** The x and y of each entry. Entry 0 is not used, and one that is given up is at NaN, in slot 0. */
  places: Float64Array = new Float64Array(8);
  /** The places as they were filed. */
  filed: Float64Array = new Float64Array(8);
  slotAt: Int32Array = new Int32Array(4);
  entryOf: Int32Array = new Int32Array(4);
  /** The first filed entry of each cell, and last of all where the strays begin. */
  starts: Int32Array = new Int32Array(0);
  readonly strays: Chains = new Chains(0);
  /** The furthest along either axis that an entry is from where it was filed. */
  drift = 0;
  columns = 0;
  rows = 0;
  /** The height of a row, and the number of rows in a unit of length. */
  height = 1;
  perRow = 1;
  /** Where the entries end. */
  entries = 1;
  /** Grows whenever a point is moved or added. */
  moves = 0;
  readonly #bounds: Box;
  #firstStray = 1;
  #removed = false;
  /** The most that `drift` may be. */
  #margin = 0;
  #spare: Int32Array = new Int32Array(4);

  /** The points are expected to be spread over about `bounds`. */
  constructor(bounds: Box) {
    this.#bounds = bounds;
    this.sort(0, 0);
  }

  get hasStrays(): boolean {
    return this.entries > this.#firstStray;
  }

  /** Whether anything has changed since the last `sort`. */
  get worn(): boolean {
    return this.drift > 0 || this.hasStrays || this.#removed;
  }

  /** Whether it has far more entries than its table was made for. */
  get overgrown(): boolean {
    return this.entries > 16 + 3 * this.#firstStray;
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
    this.strays.reserve(entry);
    this.strays.link(entry, this.#blockOf(entry));
  }

  remove(slot: number): void {
    const entry = this.entryOf[slot];
    if (entry >= this.#firstStray) this.strays.unlink(entry);
    this.places[2 * entry] = NaN;
    this.slotAt[entry] = 0;
    this.#removed = true;
  }

  /** Call this after changing `places[at]`. */
  moved(at: number): void {
    const entry = at >> 1;
    this.moves++;
    if (entry >= this.#firstStray) return this.#rechain(entry);
    const distance = Math.abs(this.places[at] - this.filed[at]);
    if (distance > this.#margin) this.#unfile(entry);
    else if (distance > this.drift) this.drift = distance;
  }

  /** Files all `size` points anew, for searches of about `radius`, or 0 if that is not known. */
  sort(size: number, radius: number): void {
    this.#cut(size, radius);
    this.filed = atLeast(this.filed, 2 * size + 2);
    this.#spare = atLeast(this.#spare, size + 1);
    this.#takeOut();
    this.#addUp();
    this.#putBack(size);
    this.filed.set(this.places.subarray(0, 2 * size + 2));
    this.entries = this.#firstStray = size + 1;
    this.drift = 0;
    this.#removed = false;
  }

  /** Picks the size of a cell, and leaves an empty table. */
  #cut(size: number, wanted: number): void {
    const { width, height } = this.#bounds, spacing = Math.sqrt(width * height / (size + 1));
    // Where points are sparse, fewer and larger cells are quicker to go through.
    const radius = wanted || spacing, reach = Math.max(radius, Math.min(2 * radius, spacing));
    this.#margin = reach / 2;
    // If they drift as they did last time, a search meets two rows.
    this.height = 2 * Math.max(reach, radius + Math.min(this.drift, this.#margin));
    this.perRow = 1 / this.height;
    let blocks = 1, rows = 1;
    while (blocks * rows * BLOCK < 2 * size) {
      if (width / blocks >= height / rows) blocks *= 2;
      else rows *= 2;
    }
    this.columns = blocks * BLOCK;
    this.rows = rows;
    if (this.strays.first.length === blocks * rows) {
      this.starts.fill(0);
      this.strays.first.fill(0);
    } else {
      this.starts = new Int32Array(this.columns * rows + 1);
      this.strays.first = new Int32Array(blocks * rows);
    }
  }

  /** The cell of the table that a place falls in. */
  cellAt(x: number, y: number): number {
    const { columns, rows, perRow } = this, column = Math.floor(x * perRow * BLOCK) & columns - 1;
    return Math.imul(Math.floor(y * perRow) & rows - 1, columns) | column;
  }

  /** Copies the points to `filed` and `#spare`, and counts those of each cell in `starts`. */
  #takeOut(): void {
    const { places, slotAt, starts, filed } = this, spare = this.#spare, entries = this.entries;
    for (let entry = 1, n = 0; entry < entries; entry++) {
      if (slotAt[entry] === 0) continue;
      const x = filed[n << 1] = places[entry << 1], y = filed[n << 1 | 1] = places[entry << 1 | 1];
      starts[this.cellAt(x, y)]++;
      spare[n++] = slotAt[entry];
    }
  }

  /** Turns each cell's count into where its entries will end. */
  #addUp(): void {
    const { starts } = this;
    for (let cell = 0, end = 1; cell < starts.length; cell++) {
      starts[cell] = end = end + starts[cell] | 0;
    }
  }

  /** Fills each cell from its end, which leaves `starts` at its beginning. */
  #putBack(size: number): void {
    const { places, slotAt, entryOf, starts, filed } = this, spare = this.#spare;
    for (let n = size - 1; n >= 0; n--) {
      const x = filed[n << 1], y = filed[n << 1 | 1], entry = --starts[this.cellAt(x, y)];
      places[entry << 1] = x;
      places[entry << 1 | 1] = y;
      entryOf[slotAt[entry] = spare[n]] = entry;
    }
  }

  #blockOf(entry: number): number {
    return this.cellAt(this.places[entry << 1], this.places[entry << 1 | 1]) >> BLOCK_BITS;
  }

  #unfile(entry: number): void {
    const slot = this.slotAt[entry], x = this.places[2 * entry], y = this.places[2 * entry + 1];
    this.remove(slot);
    this.add(slot, { x, y });
  }

  #rechain(entry: number): void {
    const block = this.#blockOf(entry), { strays } = this;
    if (block === strays.cellOf[entry]) return;
    strays.unlink(entry);
    strays.link(entry, block);
  }
}
