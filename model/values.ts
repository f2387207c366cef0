import { Observable, Subscription } from "../deps/rxjs.ts";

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

/** Whether `value` has contents that count, as opposed to being compared as it is. */
export function hasContents(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === Array.prototype) return true;
  return !(value instanceof Opaque || value instanceof Observable ||
    value instanceof Subscription || value instanceof Promise || value instanceof RegExp ||
    value instanceof WeakMap || value instanceof WeakSet || value instanceof WeakRef ||
    value instanceof URL || Symbol.iterator in value && "next" in value);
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
    : {};
  return Object.setPrototypeOf(Object.assign(made, source), prototype);
}

/** A deep copy that keeps classes, sharing and cycles, at any depth. */
export function copy<T>(value: T): T {
  if (!hasContents(value)) return value;
  const copies = new Map<object, object>();
  const twin = (source: unknown): unknown => {
    if (!hasContents(source)) return source;
    let made = copies.get(source);
    if (!made) copies.set(source, made = shell(source));
    return made;
  };
  const root = twin(value);
  // A Map's iterator also visits what is added meanwhile, so this is the work list too.
  for (const [source, made] of copies) {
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

/** How many values `value` holds, counted no further than `budget`. */
function sizeUpTo(value: unknown, budget: number): number {
  if (!hasContents(value)) return 1;
  const length = (value as unknown[]).length ?? (value as Set<unknown>).size ?? 0;
  if (length >= budget) return budget;
  let size = 1 + length;
  for (const item of value instanceof Map ? value.values() : Object.values(value)) {
    if (size < budget) size += sizeUpTo(item, budget - size);
  }
  return size;
}

/** A deep copy of a small value, or a large value itself. */
export function copyIfSmall<T>(value: T): T {
  return sizeUpTo(value, 256) < 256 ? copy(value) : value;
}

/** `array`, or a longer copy of it if it has fewer than `length` entries. */
export function atLeast<T extends Int32Array | Float64Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const grown = new (array.constructor as new (length: number) => T)(2 * length);
  grown.set(array);
  return grown;
}
