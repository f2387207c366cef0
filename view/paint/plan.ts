import { DisplayList } from "../display_list.ts";
import type { Damage } from "./damage.ts";

/** Integers in an entry. */
export const ENTRY = 6;

// Places in an entry: the box of pixels that it may touch, its colour, and its job.
export const LEFT = 0, TOP = 1, RIGHT = 2, BOTTOM = 3, TINT = 4, JOB = 5;

/** The bits of a job that say how it is painted. */
export const WAY = 3;
/** Blended from a sprite that holds only coverage. */
export const MASK = 0;
/** Blended from a sprite that holds colours. */
export const SPRITE = 1;
/** An upright filled rectangle, which needs no sprite. */
export const BOX = 2;
/** Drawn by the canvas. */
export const CANVAS = 3;
/** The bit of a job that adds its colour to what is behind. */
export const ADDS = 4;
/** The bits of a job from here up are a sprite's address, or else an index into `shapes`. */
export const JOB_SHIFT = 3;

/** What is visible of one view: an entry for each shape, in pixels and in painting order. */
export class Plan {
  length = 0;
  entries: Int32Array = new Int32Array(4 * ENTRY);
  /** The projected records of boxes and of what the canvas draws. */
  readonly shapes: DisplayList = new DisplayList();
  /** How many entries the canvas draws. */
  drawn = 0;

  clear(): void {
    this.length = this.drawn = 0;
    this.shapes.clear();
  }

  add(left: number, top: number, right: number, bottom: number, tint: number, job: number): void {
    const at = ENTRY * this.length++;
    if (at === this.entries.length) this.#grow();
    const { entries } = this;
    entries[at + LEFT] = left;
    entries[at + TOP] = top;
    entries[at + RIGHT] = right;
    entries[at + BOTTOM] = bottom;
    entries[at + TINT] = tint;
    entries[at + JOB] = job;
  }

  /** Whether entry `i` paints just what entry `j` of `other` does. */
  same(i: number, other: Plan, j: number): boolean {
    const a = this.entries, b = other.entries, p = i * ENTRY, q = j * ENTRY;
    if (a[p + LEFT] !== b[q + LEFT] || a[p + TOP] !== b[q + TOP] || a[p + TINT] !== b[q + TINT]) {
      return false;
    }
    const job = a[p + JOB], theirs = b[q + JOB];
    if ((job & WAY) < BOX) return job === theirs;
    return (job & WAY) === (theirs & WAY) &&
      this.shapes.same(job >> JOB_SHIFT, other.shapes, theirs >> JOB_SHIFT);
  }

  /** Marks the pixels of the entries from `from` up to `to`. */
  mark(damage: Damage, from = 0, to: number = this.length): void {
    const { entries } = this;
    for (let at = from * ENTRY; at < to * ENTRY && !damage.full; at += ENTRY) {
      damage.mark(entries[at + LEFT], entries[at + TOP], entries[at + RIGHT], entries[at + BOTTOM]);
    }
  }

  #grow(): void {
    const grown = new Int32Array(2 * this.entries.length);
    grown.set(this.entries);
    this.entries = grown;
  }
}
