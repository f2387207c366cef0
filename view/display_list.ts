// A drawing as data. Each shape is one 56-byte record with one colour: a shape that is both filled
// and stroked is two records.

import { LIMITS } from "../errors/limits.ts";
import { count, mistake } from "../errors/mistake.ts";

/** Entries of `numbers` in a record. `words` and `floats` have twice as many. */
export const STRIDE = 7;

// Places in `numbers`: the centre, and two sizes whose meaning depends on the kind.
export const X = 0, Y = 1, A = 2, B = 3;
// Places in `words`. REF and POINTS are indexes into `refs` and `points`, and 0 when unused.
export const HEAD = 8, COLOUR = 9, REF = 10, POINTS = 11;
// Places in `floats`.
export const ANGLE = 12, LINE_WIDTH = 13;

/** The bits of a head that hold the kind. */
export const KIND = 7;
/** A and B are the radii. */
export const ELLIPSE = 0;
/** A and B are the radius. */
export const GLOW = 1;
/** A and B are half the width and height. */
export const RECT = 2;
/** A and B scale the points. The ref is a string of the SVG commands M, L, Q, C and Z. */
export const PATH = 3;
/** A is the size. The ref is the text, and the one after it is the `Font`. */
export const TEXT = 4;
/** A and B are half the width and height. The ref is the image. */
export const IMAGE = 5;
/** A is the scale. The ref is the shape. */
export const STAMP = 6;

// The other bits of a head.
export const STROKED = 1 << 3;
/** No colour was given. The record's colour holds only an opacity. */
export const INKED = 1 << 4;
export const PIXEL_LINE = 1 << 5;
export const PIXEL_SIZE = 1 << 6;
export const PIXELATED = 1 << 7;
/** The bits from here up are an index into `BLENDS`. */
export const BLEND_SHIFT = 8;

/** Before a path's coordinates come their count, and how far they reach along x and along y. */
export const PATH_HEADER = 3;

/** A list of shapes in painting order. Clearing it keeps its memory for the next drawing. */
export class DisplayList {
  length = 0;
  capacity = 0;
  numbers: Float64Array = new Float64Array(0);
  words: Int32Array = new Int32Array(0);
  floats: Float32Array = new Float32Array(0);
  refs: unknown[] = [undefined];
  refCount = 1;
  points: Float64Array = new Float64Array(PATH_HEADER);
  pointCount = PATH_HEADER;

  clear(): void {
    this.length = 0;
    this.refCount = 1;
    this.pointCount = PATH_HEADER;
  }

  /** Drops the records from `length` on, which must not share points or refs with those before. */
  truncate(length: number): void {
    for (let word = 2 * STRIDE * length; word < 2 * STRIDE * this.length; word += 2 * STRIDE) {
      this.refCount = Math.min(this.refCount, this.words[word + REF] || Infinity);
      this.pointCount = Math.min(this.pointCount, this.words[word + POINTS] || Infinity);
    }
    this.length = length;
  }

  /** Adds a record with unset fields, and returns its place in `numbers`. */
  add(): number {
    if (this.length === this.capacity) this.grow();
    return this.length++ * STRIDE;
  }

  addRef(ref: unknown): number {
    this.refs[this.refCount] = ref;
    return this.refCount++;
  }

  /** Makes room for `size` more entries of `points`, and returns the index of the first. */
  addPoints(size: number): number {
    const start = this.pointCount;
    if (start + size > this.points.length) {
      if (start + size > 2 * LIMITS.points) throw tooMany(LIMITS.points, "points");
      const grown = new Float64Array(Math.min(2 * (start + size), 2 * LIMITS.points));
      grown.set(this.points);
      this.points = grown;
    }
    this.pointCount += size;
    return start;
  }

  /** Adds a copy of record `i` of `source`, which may be this list, and returns its index. */
  addCopy(source: DisplayList, i: number): number {
    const to = 2 * this.add(), from = 2 * STRIDE * i;
    const { words } = this, theirs = source.words;
    for (let k = 0; k < 2 * STRIDE; k++) words[to + k] = theirs[from + k];
    if (source === this) return this.length - 1;
    const ref = words[to + REF], points = words[to + POINTS];
    if (ref !== 0) words[to + REF] = this.addRef(source.refs[ref]);
    if ((words[to + HEAD] & KIND) === TEXT) this.addRef(source.refs[ref + 1]);
    if (points !== 0) {
      const size = PATH_HEADER + source.points[points];
      const start = words[to + POINTS] = this.addPoints(size);
      for (let k = 0; k < size; k++) this.points[start + k] = source.points[points + k];
    }
    return this.length - 1;
  }

  /** Whether record `i` draws just what record `j` of `other` does. */
  same(i: number, other: DisplayList, j: number): boolean {
    const { words } = this, theirs = other.words, a = 2 * STRIDE * i, b = 2 * STRIDE * j;
    for (let k = 0; k < REF; k++) if (words[a + k] !== theirs[b + k]) return false;
    for (let k = ANGLE; k <= LINE_WIDTH; k++) if (words[a + k] !== theirs[b + k]) return false;
    const ref = words[a + REF], theirRef = theirs[b + REF], kind = words[a + HEAD] & KIND;
    if (this.refs[ref] !== other.refs[theirRef]) return false;
    if (kind === TEXT) return this.refs[ref + 1] === other.refs[theirRef + 1];
    if (kind !== PATH) return true;
    const p = words[a + POINTS], q = theirs[b + POINTS], size = PATH_HEADER + this.points[p];
    for (let k = 0; k < size; k++) if (this.points[p + k] !== other.points[q + k]) return false;
    return true;
  }

  protected grow(): void {
    if (this.capacity >= LIMITS.shapes) throw tooMany(LIMITS.shapes, "shapes");
    this.capacity = Math.min(Math.max(4, 2 * this.capacity), LIMITS.shapes);
    const words = new Int32Array(2 * STRIDE * this.capacity);
    words.set(this.words);
    this.words = words;
    this.numbers = new Float64Array(words.buffer);
    this.floats = new Float32Array(words.buffer);
  }
}

function tooMany(limit: number, what: string): Error {
  return mistake(
    "pen",
    `a view can hold ${count(limit)} ${what}, and this one has more. Look for a loop that ` +
      'never ends, or use the option "trail" in place of "keep".',
  );
}
