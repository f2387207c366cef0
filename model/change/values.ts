import { Observable, Subscription } from "../../deps/rxjs.ts";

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
    if (/[\w$)\]?]\.#[\w$]/.test(String(at.constructor))) return "sealed";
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

/** A new typed array of the same class and numbers. (A Buffer's `slice` would share them.) */
export function copyNumbers(numbers: Numbers): Numbers {
  return Uint8Array.prototype.slice.call(numbers) as Numbers;
}

/** An object like `source`, with whatever it holds that cannot lead to other objects. */
function shell(source: object): object {
  const prototype = Object.getPrototypeOf(source);
  if (prototype === Object.prototype) return { ...source };
  if (Array.isArray(source)) return source.slice();
  if (source instanceof ArrayBuffer) return source.slice(0);
  if (source instanceof DataView) return new DataView(copyNumbers(numbersOf(source)!).buffer);
  if (ArrayBuffer.isView(source)) return copyNumbers(source as Numbers);
  const made = source instanceof Map
    ? new Map()
    : source instanceof Set
    ? new Set()
    : source instanceof Date
    ? new Date(source)
    : source instanceof Error
    ? new Error(source.message)
    : {};
  return Object.setPrototypeOf(Object.assign(made, source), prototype);
}

/** A deep copy that keeps classes, sharing and cycles, at any depth. */
export function copy<T>(value: T): T {
  return isCopied(value) ? copyParts(value, new Map()) : value;
}

/** A deep copy, which uses the parts that are already in `copies` and adds the rest there. */
export function copyParts<T>(value: T, copies: Map<object, object>): T {
  const unfinished: object[] = [];
  const twin = (source: unknown): unknown => {
    if (!isCopied(source)) return source;
    let made = copies.get(source);
    if (!made) {
      copies.set(source, made = shell(source));
      unfinished.push(source, made);
    }
    return made;
  };
  const root = twin(value);
  for (let n = 0; n < unfinished.length; n += 2) {
    const source = unfinished[n], made = unfinished[n + 1];
    if (numbersOf(source)) continue;
    if (Array.isArray(made)) {
      for (let i = 0; i < made.length; i++) made[i] = twin(made[i]);
      continue;
    }
    if (source instanceof Map) {
      for (const [key, item] of source) Map.prototype.set.call(made, twin(key), twin(item));
    } else if (source instanceof Set) {
      for (const item of source) Set.prototype.add.call(made, twin(item));
    }
    const fields = made as Record<string, unknown>;
    for (const key of Object.keys(fields)) fields[key] = twin(fields[key]);
  }
  return root as T;
}

/** `array`, or a longer copy of it if it has fewer than `length` entries. */
export function atLeast<T extends Int32Array | Float64Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const grown = new (array.constructor as new (length: number) => T)(2 * length);
  grown.set(array);
  return grown;
}
