import { atLeast } from "../change/values.ts";

/** The end of a list. Slots count from 1, so that a new array of zeros is all empty. */
const NONE = 0;

/** Which agents are in which cell: a doubly linked list of slots for each cell. */
export class CellLists {
  first: Int32Array;
  next: Int32Array = new Int32Array(16);
  cellOf: Int32Array = new Int32Array(16);
  #previous: Int32Array = new Int32Array(16);

  constructor(cells: number) {
    this.first = new Int32Array(cells);
  }

  /** Makes room for a slot. */
  reserve(slot: number): void {
    if (slot < this.next.length) return;
    this.next = atLeast(this.next, slot + 1);
    this.cellOf = atLeast(this.cellOf, slot + 1);
    this.#previous = atLeast(this.#previous, slot + 1);
  }

  link(slot: number, cell: number): void {
    const after = this.next[slot] = this.first[cell];
    this.#previous[after] = this.first[cell] = slot;
    this.#previous[slot] = NONE;
    this.cellOf[slot] = cell;
  }

  unlink(slot: number): void {
    const before = this.#previous[slot], after = this.next[slot];
    this.#previous[after] = before;
    if (before === NONE) this.first[this.cellOf[slot]] = after;
    else this.next[before] = after;
  }
}
