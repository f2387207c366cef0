// Stored recordings hold these digests, so what this file reads of a value, and in which order, is
// part of the format. It shares no code with the change check, which is free to change.

import { crc32 } from "../../deps/crc32.ts";
import { Observable, Subscription } from "../../deps/rxjs.ts";
import { Opaque } from "../../model/change/values.ts";

/** Deeper objects are read afterwards, so that a long linked list cannot overflow the stack. */
const MAX_DEPTH = 100;

/** A part with more items than this is read once, however often it is shared. */
const LARGE = 256;

const OPAQUE_TYPES = [
  Opaque,
  Observable,
  Subscription,
  Promise,
  RegExp,
  WeakMap,
  WeakSet,
  WeakRef,
  URL,
];

function hasContents(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === Array.prototype) return true;
  return !(OPAQUE_TYPES.some((type) => value instanceof type) ||
    Symbol.iterator in value && "next" in value);
}

/** Engines and processors write NaN with different bits, so a number stands in for it. */
const NAN = Math.PI;

function withoutNaNs(view: ArrayBufferView): ArrayBufferView {
  if (!(view instanceof Float64Array || view instanceof Float32Array)) return view;
  return view.includes(NaN) ? view.map((n) => Number.isNaN(n) ? NAN : n) : view;
}

/** Numbers are buffered, since one CRC of many is quicker than a CRC of each. */
const buffer = new Float64Array(512), bufferBytes = new Uint8Array(buffer.buffer);

/** Walks one value, and computes its CRC. */
class Digester {
  #sum = 0;
  #buffered = 0;
  /** How many items have been read. A reference to an object is the count at which it began. */
  #items = 0;
  #references = 0;
  /** The objects that are being read, outermost first, and the items where they began. */
  readonly #open: object[] = [];
  readonly #starts: number[] = [];
  readonly #seen = new Map<object, number>();
  readonly #postponed: object[] = [];

  constructor(private readonly rawNaNs: boolean) {}

  read(value: unknown): number {
    this.#value(value, 0);
    for (const deep of this.#postponed) this.#contents(deep, 0);
    this.#flush();
    return this.#sum >>> 0;
  }

  #value(value: unknown, depth: number): void {
    if (typeof value === "number") this.#number(value);
    else if (Object(value) !== value) this.#text(String(value));
    else if (typeof value === "object" && hasContents(value!)) this.#object(value!, depth);
    // Names and sources of classes and functions change when a page is minified.
    else this.#items++;
  }

  #object(object: object, depth: number): void {
    let seenAt = this.#seen.get(object);
    for (let i = 0; i < depth; i++) if (this.#open[i] === object) seenAt = this.#starts[i];
    if (seenAt === undefined && depth >= MAX_DEPTH) {
      seenAt = -this.#postponed.push(object);
      this.#seen.set(object, seenAt);
    }
    if (seenAt !== undefined) {
      this.#references++;
      return this.#number(seenAt);
    }
    const start = this.#items, references = this.#references;
    this.#contents(object, depth);
    // Small objects are read each time, so that a shared one has the same digest as copies of it.
    if (this.#items - start > LARGE || this.#references > references) this.#seen.set(object, start);
  }

  #contents(object: object, depth: number): void {
    this.#open[depth] = object;
    this.#starts[depth++] = this.#items;
    if (Array.isArray(object)) {
      this.#number(object.length);
      for (let i = 0; i < object.length; i++) this.#value(object[i], depth);
      return;
    }
    if (object instanceof ArrayBuffer) return this.#block(object, new Uint8Array(object));
    if (ArrayBuffer.isView(object)) return this.#block(object, object);
    if (object instanceof Date) this.#number(object.getTime());
    if (object instanceof Map || object instanceof Set) {
      this.#number(object.size);
      for (const key of object.keys()) this.#value(key, depth);
      if (object instanceof Map) { for (const item of object.values()) this.#value(item, depth); }
    }
    let fields = 0;
    for (const _ in object) fields++;
    this.#number(fields);
    for (const key in object) this.#value(object[key as keyof object], depth);
  }

  #block(owner: object, view: ArrayBufferView): void {
    const { length = view.byteLength } = view as Uint8Array;
    if (length > LARGE) this.#seen.set(owner, this.#items);
    this.#items++;
    this.#flush();
    const { buffer, byteOffset, byteLength } = this.rawNaNs ? view : withoutNaNs(view);
    this.#sum = crc32.buf(new Uint8Array(buffer, byteOffset, byteLength), this.#sum);
  }

  #text(text: string): void {
    this.#items++;
    for (let i = 0; i < text.length; i++) this.#add(text.charCodeAt(i));
    this.#add(-1);
  }

  #number(value: number): void {
    this.#items++;
    // Adding 0 turns -0 into 0.
    this.#add(Number.isNaN(value) ? NAN : value + 0);
  }

  #add(value: number): void {
    buffer[this.#buffered++] = value;
    if (this.#buffered === buffer.length) this.#flush();
  }

  #flush(): void {
    this.#sum = crc32.buf(bufferBytes.subarray(0, 8 * this.#buffered), this.#sum);
    this.#buffered = 0;
  }
}

/**
 * A CRC-32 of all that is in a value, as eight hexadecimal digits. With `rawNaNs`, the NaNs in a
 * typed array count by their bits.
 */
export function digest(value: unknown, { rawNaNs = false } = {}): string {
  return new Digester(rawNaNs).read(value).toString(16).padStart(8, "0");
}
