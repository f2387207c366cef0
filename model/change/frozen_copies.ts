import { mistake } from "../../errors/mistake.ts";
import { copyParts, isCopied, type Numbers, numbersOf, same } from "./values.ts";

/** What a part of a state held when it was last looked at, and which parts held it. */
interface Part {
  readonly items: unknown[];
  readonly holders: object[];
}

/** The whole states among the copies: what made each, and the typed arrays and buffers in it. */
const roots = new WeakMap<object, { maker: FrozenCopies; buffers: object[] }>();
/** The language cannot freeze a buffer's numbers, so a write to a copy is found by its checksum. */
const checksums = new WeakMap<object, number>();

/** Call this as a value goes on to the program. If it is a copy, `checkUnwritten` looks at it. */
export function noteHandedOut(value: unknown): void {
  const root = roots.get(value as object);
  if (root) { for (const buffer of root.buffers) root.maker.handedOut.add(buffer); }
}

/** Whether `value` is a state that `FrozenCopies` made. */
export function isFrozenCopy(value: unknown): boolean {
  return roots.has(value as object);
}

/**
 * Copies one state after another, so that each stays as it was. A part that has not changed keeps
 * its copy, so that `===` and `distinctUntilChanged` still tell whether it has.
 */
export class FrozenCopies {
  /** The copied buffers that the program has been given since the last check. */
  readonly handedOut: Set<object> = new Set();
  #parts = new Map<object, Part>();
  readonly #copies = new Map<object, object>();

  of<T>(state: T): T {
    if (!isCopied(state)) return state;
    const copies = this.#copies, parts = partsOf(state), changed = new Set<object>();
    for (const [object, { items }] of parts) if (this.#differs(object, items)) changed.add(object);
    for (const object of changed) {
      for (const holder of parts.get(object)!.holders) changed.add(holder);
    }
    for (const object of copies.keys()) {
      if (changed.has(object) || !parts.has(object)) copies.delete(object);
    }
    this.#parts = parts;
    const made = copyParts(state, copies);
    for (const object of changed) freeze(copies.get(object)!);
    const buffers = [...copies.values()].filter((copy) => checksums.has(copy));
    roots.set(made, { maker: this, buffers });
    noteHandedOut(made);
    return made;
  }

  /** Refuses a write to a buffer in a copy, which would never reach the state. */
  checkUnwritten(): void {
    for (const buffer of this.handedOut) {
      if (checksumOf(numbersOf(buffer)!) === checksums.get(buffer)) continue;
      throw mistake(
        "model.pipe",
        "a typed array was changed in a frozen copy of the state as it was. " +
          "The state itself is model.value.",
      );
    }
    this.handedOut.clear();
  }

  #differs(object: object, items: unknown[]): boolean {
    const before = this.#parts.get(object)?.items;
    if (before === undefined) return true;
    const numbers = numbersOf(object);
    return numbers
      ? !sameItems(numbers, numbersOf(this.#copies.get(object)!)!)
      : !sameItems(items, before);
  }
}

function partsOf(root: object): Map<object, Part> {
  const parts = new Map<object, Part>([[root, { items: itemsOf(root), holders: [] }]]);
  // A Map's iterator also visits what is added meanwhile, so this is the work list too.
  for (const [object, { items }] of parts) {
    for (const item of items) {
      if (!isCopied(item)) continue;
      const known = parts.get(item);
      if (known) known.holders.push(object);
      else parts.set(item, { items: itemsOf(item), holders: [object] });
    }
  }
  return parts;
}

/** The keys and the values that an object holds directly. The numbers of a buffer are left out. */
function itemsOf(object: object): unknown[] {
  if (Array.isArray(object)) return object.slice();
  if (numbersOf(object)) return [];
  const items: unknown[] = [];
  if (object instanceof Map) object.forEach((value, key) => items.push(key, value));
  else if (object instanceof Set) object.forEach((value) => items.push(value));
  else if (object instanceof Date) items.push(object.getTime());
  else if (object instanceof Error) items.push(object.message);
  for (const key of Object.keys(object)) items.push(key, object[key as keyof object]);
  return items;
}

function sameItems(a: unknown[] | Numbers, b: unknown[] | Numbers): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!same(a[i], b[i])) return false;
  return true;
}

/** Of a copy, which has its buffer to itself. */
function checksumOf({ buffer, byteLength }: Numbers): number {
  const words = new Int32Array(buffer, 0, Math.floor(byteLength / 4));
  return weightedSum(words) ^ weightedSum(new Uint8Array(buffer, words.byteLength));
}

/** The weights are odd, so a change to any one entry changes the sum. */
function weightedSum(entries: Int32Array | Uint8Array): number {
  let sum = 0;
  for (let i = 0; i < entries.length; i++) {
    sum = sum + Math.imul(entries[i] ^ entries[i] >>> 15, 2 * i + 1) | 0;
  }
  return sum;
}

function refuseWrite(): never {
  throw new TypeError("Cannot change a read-only collection");
}

function freeze(object: object): void {
  const numbers = numbersOf(object);
  if (numbers) return void checksums.set(object, checksumOf(numbers));
  if (object instanceof Map || object instanceof Set) {
    for (const name of [object instanceof Map ? "set" : "add", "delete", "clear"]) {
      Object.defineProperty(object, name, { value: refuseWrite });
    }
  }
  Object.freeze(object);
}
