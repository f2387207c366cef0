import { atLeast } from "../../../model/change/values.ts";
import { DisplayList } from "../../list/display_list.ts";
import { KIND } from "../../list/head.ts";
import { GRID } from "../../list/kinds.ts";
import type { Damage } from "../damage.ts";
import * as entryLayout from "./entry_layout.ts";

const { BOTTOM, BOX, DETAIL_SHIFT, ENTRY, FIRST_LISTED, HOW, LEFT, MASK, METHOD } = entryLayout;
const { CANVAS, RASTER, RIGHT, SEGMENT, SPRITE, TINT, TOP } = entryLayout;

/** What is visible of one view: an entry for each primitive, in pixels and in painting order. */
export class Plan {
  length = 0;
  entries: Int32Array = new Int32Array(4 * ENTRY);
  /** The projected primitives of the listed entries, and of those that may become listed. */
  readonly shapes: DisplayList = new DisplayList();
  /** Counts of entries: for the canvas, with the method `RASTER`, ends of clips, and boxes. */
  drawn = 0;
  rasters = 0;
  clips = 0;
  boxes = 0;
  /** Whether any entry needs the canvas, apart from those given to it only to make a batch. */
  needsCanvas = false;

  /** How many entries are listed: those of the canvas, rasters and clips. */
  get listed(): number {
    return this.drawn + this.rasters + this.clips;
  }

  clear(): void {
    this.needsCanvas = false;
    this.length = this.drawn = 0;
    this.rasters = this.clips = this.boxes = 0;
    this.shapes.clear();
  }

  add(left: number, top: number, right: number, bottom: number, tint: number, how: number): void {
    const at = ENTRY * this.length++;
    if (at === this.entries.length) this.entries = atLeast(this.entries, at + ENTRY);
    const { entries } = this;
    entries[at + LEFT] = left;
    entries[at + TOP] = top;
    entries[at + RIGHT] = right;
    entries[at + BOTTOM] = bottom;
    entries[at + TINT] = tint;
    entries[at + HOW] = how;
  }

  /** Changes all of entry `n` but its colour. */
  set(n: number, left: number, top: number, right: number, bottom: number, how: number): void {
    const { entries } = this, at = n * ENTRY;
    entries[at + LEFT] = left;
    entries[at + TOP] = top;
    entries[at + RIGHT] = right;
    entries[at + BOTTOM] = bottom;
    entries[at + HOW] = how;
  }

  left(n: number): number {
    return this.entries[n * ENTRY + LEFT];
  }

  top(n: number): number {
    return this.entries[n * ENTRY + TOP];
  }

  how(n: number): number {
    return this.entries[n * ENTRY + HOW];
  }

  method(n: number): number {
    return this.how(n) & METHOD;
  }

  detail(n: number): number {
    return this.how(n) >>> DETAIL_SHIFT;
  }

  /** Whether the canvas would paint entry `n` as well as its own method does. */
  suitsCanvas(n: number): boolean {
    const method = this.method(n);
    return method === MASK || method === SPRITE || method === SEGMENT ||
      method === BOX && this.detail(n) === 0;
  }

  isTraced(n: number): boolean {
    return this.method(n) === RASTER && (this.shapes.head(this.detail(n)) & KIND) !== GRID;
  }

  /** Has the canvas draw a traced entry. */
  untrace(n: number): void {
    this.entries[n * ENTRY + HOW] = this.detail(n) << DETAIL_SHIFT | CANVAS;
    this.rasters--;
    this.drawn++;
  }

  /** How many pixels of a picture of this size are in the box of entry `n`. */
  areaOf(n: number, width: number, height: number): number {
    const { entries } = this, at = n * ENTRY;
    const wide = Math.min(width, entries[at + RIGHT]) - Math.max(0, entries[at + LEFT]);
    const high = Math.min(height, entries[at + BOTTOM]) - Math.max(0, entries[at + TOP]);
    return wide * high;
  }

  /** Whether entry `i` paints just what entry `j` of `other` does. */
  same(i: number, other: Plan, j: number): boolean {
    const a = this.entries, b = other.entries, p = i * ENTRY, q = j * ENTRY;
    if (a[p + LEFT] !== b[q + LEFT] || a[p + TOP] !== b[q + TOP] || a[p + TINT] !== b[q + TINT]) {
      return false;
    }
    const how = a[p + HOW], theirs = b[q + HOW];
    if ((how & METHOD) < FIRST_LISTED) {
      return how === theirs && a[p + RIGHT] === b[q + RIGHT] && a[p + BOTTOM] === b[q + BOTTOM];
    }
    return (how & METHOD) === (theirs & METHOD) &&
      this.shapes.same(how >> DETAIL_SHIFT, other.shapes, theirs >> DETAIL_SHIFT);
  }

  /** Marks the pixels of the entries from `from` up to `to`. */
  mark(damage: Damage, from = 0, to: number = this.length): void {
    const { entries } = this;
    for (let at = from * ENTRY; at < to * ENTRY && !damage.full; at += ENTRY) {
      damage.mark(entries[at + LEFT], entries[at + TOP], entries[at + RIGHT], entries[at + BOTTOM]);
    }
  }
}
