import { Observable, Subscription } from "../../deps/rxjs.ts";
import { codeOf } from "./source_code.ts";

/** The base of things that compare by identity and are never copied, such as images and shapes. */
export abstract class Opaque {
  static #made = 0;
  /** Different for each. */
  readonly id: number = ++Opaque.#made;
}

/** The typed arrays that hold ordinary numbers. */
export type Numbers =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array;

/**
 * How an object is compared and copied.
 * - "open": by what is in it.
 * - "sealed": it holds something that cannot be seen, and that may change: `#private` fields, the
 *   place of a generator, the entries of a WeakMap.
 * - "token": by identity alone, since it never changes or tells of its own changes.
 */
type Kind = "open" | "sealed" | "token";

const TOKENS = [Opaque, Observable, Subscription, Promise, RegExp];
const OPEN = [Map, Set, Date, ArrayBuffer, Array, Error];
const kinds = new WeakMap<object, Kind>();
let lastPrototype: unknown, lastKind: Kind = "open";

function kindOf(object: object): Kind {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === Array.prototype || !prototype) return "open";
  if (prototype === lastPrototype) return lastKind;
  let kind = kinds.get(prototype);
  if (!kind) kinds.set(prototype, kind = classify(object));
  lastPrototype = prototype;
  return lastKind = kind;
}

function classify(object: object): Kind {
  if (TOKENS.some((type) => object instanceof type)) return "token";
  // The engine's own classes, such as generators and Temporal's, have a tag.
  const builtIn = Symbol.toStringTag in object && !ArrayBuffer.isView(object);
  if (builtIn && !OPEN.some((type) => object instanceof type)) return "sealed";
  const noFields = Object.keys(object).length === 0 && !OPEN.some((type) => object instanceof type);
  for (
    let at = Object.getPrototypeOf(object);
    at && at !== Object.prototype;
    at = Object.getPrototypeOf(at)
  ) {
    if (/[\w$)\]?]\.#[\w$]/.test(codeOf(at.constructor))) return "sealed";
    const hasGetter = Object.values(Object.getOwnPropertyDescriptors(at)).some(({ get }) => get);
    if (noFields && hasGetter && !ArrayBuffer.isView(object)) return "sealed";
  }
  return "open";
}

/** Whether `value` has contents that count, as opposed to being compared as it is. */
export function hasContents(value: unknown): value is object {
  return typeof value === "object" && value !== null && kindOf(value) !== "token";
}

/** Whether an object holds something that cannot be seen. */
export function isSealed(object: object): boolean {
  return kindOf(object) === "sealed";
}

/** Whether an object is sealed, but of a class whose objects never change. */
export function isConstant(object: object): boolean {
  return /^(Temporal|Intl)\./.test(String((object as Promise<unknown>)[Symbol.toStringTag]));
}

function hasData(object: object): boolean {
  for (const key in object) if (typeof object[key as keyof object] !== "function") return true;
  return false;
}

/** Whether a state has functions and nothing else, so that what it holds must be in closures. */
export function hidesItsState(state: unknown): boolean {
  return hasContents(state) && !Array.isArray(state) && !hasData(state) &&
    Object.keys(state).length > 0;
}

/** Whether `copy` makes a new object for `value`. Of a sealed one it can copy only what shows. */
export function isCopied(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const kind = kindOf(value);
  return kind === "open" || kind === "sealed" && !(Symbol.toStringTag in value) && hasData(value);
}

/** The numbers in a typed array, or the bytes in any other kind of buffer. */
export function numbersOf(value: object): Numbers | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof DataView) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return ArrayBuffer.isView(value) ? value as Numbers : undefined;
}

/** Equal as values: NaN equals itself, and 0 equals -0. */
export function same(a: unknown, b: unknown): boolean {
  return a === b || (a !== a && b !== b);
}

/** Whether two typed arrays of one class and length hold equal values. */
export function sameNumbers(a: Numbers, b: Numbers): boolean {
  let i = 0;
  // Equal bits are compared four bytes at a time, in a loop that sees one class of array only.
  if ((a.byteOffset | b.byteOffset) % 4 === 0) {
    const length = Math.floor(a.byteLength / 4);
    const ours = new Int32Array(a.buffer, a.byteOffset, length);
    const theirs = new Int32Array(b.buffer, b.byteOffset, length);
    while (i < length && ours[i] === theirs[i]) i++;
    i = Math.floor(4 * i / a.BYTES_PER_ELEMENT);
  }
  while (i < a.length && same(a[i], b[i])) i++;
  return i === a.length;
}

/** A new typed array of the same class and numbers. (A Buffer's `slice` would share them.) */
export function copyNumbers(numbers: Numbers): Numbers {
  return Uint8Array.prototype.slice.call(numbers) as Numbers;
}

/** A new object of the same class as `source`, with the very same fields, items and entries. */
export function shallowCopy(source: object): object {
  const prototype = Object.getPrototypeOf(source);
  if (prototype === Object.prototype) return { ...source };
  if (Array.isArray(source)) return source.slice();
  if (source instanceof ArrayBuffer) return source.slice(0);
  if (source instanceof DataView) return new DataView(copyNumbers(numbersOf(source)!).buffer);
  if (ArrayBuffer.isView(source)) return copyNumbers(source as Numbers);
  const made = source instanceof Map
    ? new Map(source)
    : source instanceof Set
    ? new Set(source)
    : source instanceof Date
    ? new Date(source)
    : source instanceof Error
    ? new Error(source.message)
    : {};
  return Object.setPrototypeOf(Object.assign(made, source), prototype);
}

/** Gives `target` the contents of `source`, which may be the same object, each through `map`. */
export function refill(target: object, source: object, map: (item: unknown) => unknown): void {
  if (Array.isArray(target)) {
    target.length = (source as unknown[]).length;
    (source as unknown[]).forEach((item, i) => target[i] = map(item));
    return;
  }
  const numbers = numbersOf(target);
  if (numbers) return numbers.set(numbersOf(source)!);
  if (target instanceof Date) target.setTime(+source);
  if (target instanceof Map || target instanceof Set) {
    const entries = [...(source as typeof target).entries()];
    target.clear();
    for (const [key, item] of entries) {
      if (target instanceof Map) Map.prototype.set.call(target, map(key), map(item));
      else Set.prototype.add.call(target, map(item));
    }
  }
  const fields = target as Record<string, unknown>, given = source as typeof fields;
  if (target !== source) { for (const key in fields) if (!(key in given)) delete fields[key]; }
  for (const key of Object.keys(given)) fields[key] = map(given[key]);
}

/**
 * A deep copy that keeps classes, sharing and cycles, at any depth. `sourceOf` gives the object to
 * copy for each part, or undefined for a part that is to stay itself.
 */
export function copy<T>(
  value: T,
  sourceOf: (part: object) => object | undefined = (part) => isCopied(part) ? part : undefined,
): T {
  if (typeof value !== "object") return value;
  const copies = new Map<object, object>();
  const copyOf = (part: unknown): unknown => {
    const source = typeof part === "object" && part !== null && sourceOf(part);
    if (!source) return part;
    let made = copies.get(part);
    if (!made) copies.set(part, made = shallowCopy(source));
    return made;
  };
  const root = copyOf(value);
  // A Map's iterator also visits what is added meanwhile, so this is the work list too.
  for (const made of copies.values()) refill(made, made, copyOf);
  return root as T;
}

/** `array`, or a longer copy of it if it has fewer than `length` entries. */
export function atLeast<T extends Int32Array | Float64Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const grown = new (array.constructor as new (length: number) => T)(2 * length);
  grown.set(array);
  return grown;
}
