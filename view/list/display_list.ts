// The one module that knows how primitives are stored. Each takes 56 bytes of a typed array. Its
// content and paint are in `refs`, and its own numbers in `points`.

import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { Content } from "./content.ts";
import * as heads from "./head.ts";
import { Paint, PLAIN } from "./paint.ts";
import { Primitive } from "./primitive.ts";

const { PAINTED } = heads, plain = PLAIN;

/** Entries of `numbers` for each primitive. `words` and `floats` have twice as many. */
const STRIDE = 7, WORDS = 2 * STRIDE;
// Offsets in `numbers`.
const X = 0, Y = 1, A = 2, B = 3;
// Offsets in `words`. REF is the content's index in `refs`, or 0 for none. A paint comes after it.
const HEAD = 8, COLOUR = 9, REF = 10, POINTS = 11;
// Offsets in `floats`.
const ANGLE = 12, LINE_WIDTH = 13;
// Offsets in the header that comes before a primitive's own numbers in `points`.
const COUNT = 0, SPAN_X = 1, SPAN_Y = 2, UNIT = 3, HEADER = 4;

/** More numbers than this are quicker to copy as one block. */
const MANY_POINTS = 100;

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x9e3779b1) >>> 2;

/** Primitives in painting order. Clearing it keeps its memory for the next drawing. */
export class DisplayList {
  length = 0;
  #capacity = 0;
  #numbers: Float64Array = new Float64Array(0);
  #words: Int32Array = new Int32Array(0);
  #floats: Float32Array = new Float32Array(0);
  #refs: unknown[] = [undefined];
  #refCount = 1;
  #points: Float64Array = Float64Array.of(0, 0, 0, 1);
  #pointCount = HEADER;
  /**
   * Whether each drawing replaces the last. The pen can then reuse rasters, and not copy tile maps.
   */
  recycles = false;

  /** Roughly the memory that its primitives take, their contents aside. */
  get bytes(): number {
    return 8 * (STRIDE * this.length + this.#pointCount + this.#refCount);
  }

  // For loops that are too hot to read a whole primitive.
  head(i: number): number {
    return this.#words[i * WORDS + HEAD];
  }

  readCentre(i: number, p: Primitive): void {
    const numbers = this.#numbers, at = i * STRIDE;
    p.x = numbers[at + X];
    p.y = numbers[at + Y];
  }

  a(i: number): number {
    return this.#numbers[i * STRIDE + A];
  }

  b(i: number): number {
    return this.#numbers[i * STRIDE + B];
  }

  colour(i: number): number {
    return this.#words[i * WORDS + COLOUR];
  }

  angle(i: number): number {
    return this.#floats[i * WORDS + ANGLE];
  }

  content(i: number): Primitive["content"] {
    return this.#refs[this.#words[i * WORDS + REF]] as Primitive["content"];
  }

  /** Unpacks primitive `i` into `p`, whose points are valid until the list is next changed. */
  read(i: number, p: Primitive): Primitive {
    const numbers = this.#numbers, words = this.#words, at = i * STRIDE, word = 2 * at;
    const ref = words[word + REF], start = words[word + POINTS], points = this.#points;
    p.head = words[word + HEAD];
    p.x = numbers[at + X];
    p.y = numbers[at + Y];
    p.a = numbers[at + A];
    p.b = numbers[at + B];
    p.colour = words[word + COLOUR];
    p.angle = this.#floats[word + ANGLE];
    p.lineWidth = this.#floats[word + LINE_WIDTH];
    p.content = this.#refs[ref] as Primitive["content"];
    p.paint = p.head & PAINTED ? this.#refs[ref + 1] as Paint : plain;
    p.points = points;
    p.start = start + HEADER;
    p.count = points[start + COUNT];
    p.spanX = points[start + SPAN_X];
    p.spanY = points[start + SPAN_Y];
    p.unit = points[start + UNIT];
    return p;
  }

  /** Adds a copy of `p`, and returns its index. */
  add(p: Primitive): number {
    if (this.length === this.#capacity) this.grow();
    const numbers = this.#numbers, words = this.#words, at = this.length * STRIDE, word = 2 * at;
    numbers[at + X] = p.x;
    numbers[at + Y] = p.y;
    numbers[at + A] = p.a;
    numbers[at + B] = p.b;
    words[word + HEAD] = p.head & ~PAINTED;
    words[word + COLOUR] = p.colour;
    words[word + REF] = words[word + POINTS] = 0;
    this.#floats[word + ANGLE] = p.angle + 0;
    this.#floats[word + LINE_WIDTH] = p.lineWidth;
    if (p.content !== undefined || p.paint !== plain || p.count > 0) this.#addRest(p, word);
    return this.length++;
  }

  clear(): void {
    if (this.#refs.length > this.#refCount + 2) this.#refs.length = this.#refCount;
    this.length = 0;
    this.#refCount = 1;
    this.#pointCount = HEADER;
  }

  /** Drops the primitives from `length` on. */
  truncate(length: number): void {
    const words = this.#words;
    for (let i = this.length - 1; i >= length; i--) {
      this.#refCount = words[i * WORDS + REF] || this.#refCount;
      this.#pointCount = words[i * WORDS + POINTS] || this.#pointCount;
    }
    this.length = length;
  }

  /** Drops the first `n` primitives. */
  dropFirst(n: number): void {
    const { length } = this, p = new Primitive();
    this.clear();
    // Each moves towards the start, so none is written over before it has been read.
    for (let i = n; i < length; i++) this.add(this.read(i, p));
    this.#refs.length = this.#refCount;
  }

  /** The previous drawing's content in the slot that the next content will take, for reuse. */
  get replacedContent(): unknown {
    return this.recycles && this.#refs[this.#refCount];
  }

  /** Whether primitive `i` draws just what primitive `j` of `other` does. */
  same(i: number, other: DisplayList, j: number): boolean {
    return this.#samePlace(i, other, j) && this.sameForm(i, other, j);
  }

  /** Like `same`, but it ignores place, angle and colour. */
  sameForm(i: number, other: DisplayList, j: number): boolean {
    if (!this.#sameNumbers(i, other, j)) return false;
    const ref = this.#words[i * WORDS + REF], theirs = other.#words[j * WORDS + REF];
    return this.#refs[ref] === other.#refs[theirs] &&
      (!(this.head(i) & PAINTED) || this.#refs[ref + 1] === other.#refs[theirs + 1]);
  }

  /**
   * Quickly, whether two primitives differ only in place and angle. It may give a false negative.
   */
  repeats(i: number, j: number): boolean {
    const words = this.#words,
      numbers = this.#numbers,
      refs = this.#refs,
      a = i * WORDS,
      b = j * WORDS;
    return words[a + COLOUR] === words[b + COLOUR] && words[a + HEAD] === words[b + HEAD] &&
      numbers[i * STRIDE + A] === numbers[j * STRIDE + A] &&
      numbers[i * STRIDE + B] === numbers[j * STRIDE + B] &&
      words[a + LINE_WIDTH] === words[b + LINE_WIDTH] &&
      (words[a + POINTS] | words[b + POINTS]) === 0 &&
      refs[words[a + REF]] === refs[words[b + REF]];
  }

  /** Quickly, whether `add(p)` would add a copy of primitive `i`. It may give a false negative. */
  holds(i: number, p: Primitive): boolean {
    const numbers = this.#numbers, words = this.#words, at = i * STRIDE, word = 2 * at;
    return i < this.length && numbers[at + X] === p.x && numbers[at + Y] === p.y &&
      numbers[at + A] === p.a && numbers[at + B] === p.b && words[word + HEAD] === p.head &&
      words[word + COLOUR] === p.colour && this.#floats[word + ANGLE] === p.angle &&
      this.#floats[word + LINE_WIDTH] === p.lineWidth && words[word + POINTS] === 0 &&
      p.count === 0 && p.paint === plain && this.#refs[words[word + REF]] === p.content;
  }

  /** Like `same`, but contents that show the same may be different objects. */
  alike(i: number, other: DisplayList, j: number): boolean {
    if (!this.#samePlace(i, other, j) || !this.#sameNumbers(i, other, j)) return false;
    const ref = this.#words[i * WORDS + REF], theirs = other.#words[j * WORDS + REF];
    return alike(this.#refs[ref], other.#refs[theirs]) &&
      (!(this.head(i) & PAINTED) || alike(this.#refs[ref + 1], other.#refs[theirs + 1]));
  }

  /** A quick hash that is equal for primitives that pass `sameForm`. */
  hashOfForm(i: number): number {
    const words = this.#words, word = i * WORDS, ref = words[word + REF], head = words[word + HEAD];
    const sizes = words[word + 2 * A] ^ words[word + 2 * A + 1] ^ words[word + 2 * B + 1] >> 7;
    const hash = mix(head, sizes ^ words[word + LINE_WIDTH] >> 3);
    if (ref === 0) return hash;
    const content = this.#refs[ref], span = 16 * this.#points[words[word + POINTS] + SPAN_X];
    const id = typeof content === "object" ? (content as Content).id : span;
    return mix(hash, head & PAINTED ? id + 31 * (this.#refs[ref + 1] as Paint).id : id);
  }

  /** A full hash, which also covers the colour and all of a path or a text. */
  hash(i: number): number {
    const points = this.#points, start = this.#words[i * WORDS + POINTS], text = this.content(i);
    let hash = mix(this.hashOfForm(i), this.colour(i));
    for (let k = 0; k < points[start + COUNT]; k++) {
      hash = mix(hash, 65_536 * points[start + HEADER + k]);
    }
    if (typeof text === "string") {
      for (let k = 0; k < text.length; k++) hash = mix(hash, text.charCodeAt(k));
    }
    return hash;
  }

  protected grow(): void {
    if (this.#capacity >= LIMITS.shapes) throw tooMany(LIMITS.shapes, "shapes");
    this.#capacity = Math.min(Math.max(4, 2 * this.#capacity), LIMITS.shapes);
    const words = new Int32Array(WORDS * this.#capacity);
    words.set(this.#words);
    this.#words = words;
    this.#numbers = new Float64Array(words.buffer);
    this.#floats = new Float32Array(words.buffer);
  }

  #samePlace(i: number, other: DisplayList, j: number): boolean {
    const numbers = this.#numbers, theirs = other.#numbers, a = i * STRIDE, b = j * STRIDE;
    return numbers[a + X] === theirs[b + X] && numbers[a + Y] === theirs[b + Y] &&
      this.colour(i) === other.colour(j) && this.angle(i) === other.angle(j);
  }

  #sameNumbers(i: number, other: DisplayList, j: number): boolean {
    const words = this.#words, theirs = other.#words, a = i * WORDS, b = j * WORDS;
    if (
      this.#numbers[i * STRIDE + A] !== other.#numbers[j * STRIDE + A] ||
      this.#numbers[i * STRIDE + B] !== other.#numbers[j * STRIDE + B] ||
      words[a + HEAD] !== theirs[b + HEAD] || words[a + LINE_WIDTH] !== theirs[b + LINE_WIDTH]
    ) return false;
    const p = words[a + POINTS], q = theirs[b + POINTS], points = this.#points;
    if (p === 0 && q === 0) return true;
    for (let k = 0, size = HEADER + points[p + COUNT]; k < size; k++) {
      if (points[p + k] !== other.#points[q + k]) return false;
    }
    return true;
  }

  #addRest(p: Primitive, word: number): void {
    const words = this.#words, painted = p.paint !== plain;
    words[word + REF] = this.#refCount;
    this.#refs[this.#refCount++] = p.content;
    if (painted) {
      words[word + HEAD] |= PAINTED;
      this.#refs[this.#refCount++] = p.paint;
    }
    if (painted || p.count > 0) words[word + POINTS] = this.#addPoints(p, painted);
  }

  #addPoints(p: Primitive, painted: boolean): number {
    const start = this.#pointCount, end = start + HEADER + p.count, source = p.points;
    if (end > this.#points.length) {
      if (end > 2 * LIMITS.points) throw tooMany(LIMITS.points, "points");
      const grown = new Float64Array(Math.min(2 * end, 2 * LIMITS.points));
      grown.set(this.#points);
      this.#points = grown;
    }
    const points = this.#points;
    points[start + COUNT] = p.count;
    points[start + SPAN_X] = p.count > 0 ? p.spanX : 0;
    points[start + SPAN_Y] = p.count > 0 ? p.spanY : 0;
    points[start + UNIT] = painted ? p.unit : 1;
    if (p.count > MANY_POINTS) {
      points.set(source.subarray(p.start, p.start + p.count), start + HEADER);
    } else for (let to = start + HEADER, from = p.start; to < end;) points[to++] = source[from++];
    this.#pointCount = end;
    return start;
  }
}

function alike(a: unknown, b: unknown): boolean {
  return a === b || a instanceof Content && b instanceof Content && a.equals(b) ||
    a instanceof Paint && b instanceof Paint && a.equals(b);
}

/** The error for a view that has more of something than it can hold. */
export function tooMany(limit: number, what: string): Error {
  return mistake(
    "pen",
    `a view can hold ${count(limit)} ${what}, and this one has more. Look for a loop that ` +
      "never ends, or for a trail that is too long.",
  );
}
