import type { Lattice, Stencil } from "./lattice.ts";

/**
 * How many agents of a population are on each cell, and around it. While neighbours are counted more
 * often than agents move, the total around each cell is cached. The answers are the same either way.
 */
export class CellCounts {
  declare readonly counts: Int32Array;
  declare private readonly lattice: Lattice;
  #totals: Int32Array | undefined;
  /** Queries less moves, kept from 0 to `#buildCost`. The cache is built at the top and dropped at 0. */
  #credit = 0;
  /** The cost of building the cache, in queries. */
  readonly #buildCost: number;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.counts = new Int32Array(lattice.columns * lattice.rows);
    this.#buildCost = 16 + (this.counts.length >> 2);
  }

  /** Notes that an agent has come to a cell (1) or left it (-1). */
  note(cell: number, change: number): void {
    this.counts[cell] += change;
    if (this.#credit !== 0) this.#updateCache(cell, change);
  }

  /** How many agents are in a cell's default neighbourhood. */
  around(cell: number): number {
    if (this.#credit < this.#buildCost) this.#credit++;
    return this.#totals === undefined ? this.#countUncached(cell) : this.#totals[cell];
  }

  /** How many agents are in any neighbourhood of a cell. */
  count(cell: number, stencil: Stencil): number {
    const { counts } = this, offsets = this.lattice.offsetsFrom(cell, stencil);
    let total = 0;
    for (let n = 0; n < offsets.length; n++) total = total + counts[cell + offsets[n] | 0] | 0;
    return total;
  }

  #countUncached(cell: number): number {
    if (this.#credit === this.#buildCost) this.#totals = this.#buildCache();
    return this.count(cell, this.lattice.defaultStencil);
  }

  #updateCache(cell: number, change: number): void {
    if (--this.#credit === 0) this.#totals = undefined;
    else if (this.#totals !== undefined) this.#addToNeighbours(cell, change, this.#totals);
  }

  #addToNeighbours(cell: number, change: number, totals: Int32Array): void {
    const offsets = this.lattice.offsetsFrom(cell, this.lattice.defaultStencil);
    for (let n = 0; n < offsets.length; n++) totals[cell + offsets[n] | 0] += change;
  }

  #buildCache(): Int32Array {
    const { counts } = this, totals = new Int32Array(counts.length);
    for (let cell = 0; cell < counts.length; cell++) {
      if (counts[cell] !== 0) this.#addToNeighbours(cell, counts[cell], totals);
    }
    return totals;
  }
}
