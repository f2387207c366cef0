// The numbers in a state that `integrate` changes, as one flat list.

import { wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";

export const CALL = "integrate(state, derivative, dt)";

type Key = string | number;

export type Fields = Record<Key, unknown>;

/** An object or a list in the state, some of whose own numbers change. */
interface Part {
  /** The keys that lead to it from the top of the state. */
  path: Key[];
  keys: Key[];
  object: Fields;
  /** Its copy in the trial state. */
  trial?: Fields;
}

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

const isList = (value: unknown): value is number[] =>
  Array.isArray(value) || ArrayBuffer.isView(value);

const isPlace = (key: Key): boolean => key === "x" || key === "y";

const nameOf = (path: Key[]): string =>
  path.length === 1 && typeof path[0] === "string"
    ? show(path[0])
    : path.map((key) => typeof key === "number" ? `[${key}]` : `.${key}`).join("").replace(
      /^\./,
      "",
    );

function shallowCopy(object: Fields): Fields {
  if (isList(object)) return Array.from(object) as unknown as Fields;
  const prototype = Object.getPrototypeOf(object);
  return prototype === Object.prototype
    ? { ...object }
    : Object.setPrototypeOf({ ...object }, prototype);
}

/** Adds to `parts` every part of `object` that has rates. */
function findParts(object: Fields, rates: unknown, path: Key[], parts: Part[]): Part[] {
  if (!isObject(rates)) {
    const what = path.length > 0 ? `the rate of ${nameOf(path)}` : "what derivative returns";
    throw wrong(CALL, what, "of the same shape as the state", rates);
  }
  const keys: Key[] = [];
  for (const key of isList(object) ? object.keys() : Object.keys(rates)) {
    const value = object[key];
    if (!isObject(value)) keys.push(key);
    else if (rates[key] !== undefined) findParts(value, rates[key], [...path, key], parts);
  }
  if (keys.length > 0) parts.push({ path, keys, object, trial: undefined });
  return parts;
}

/**
 * Copies the parts, and each object through which the state reaches one, so that a spring in the
 * copy joins the copies of its bodies. All else is shared. It gives the copy of each object.
 */
function copiesOf(state: Fields, parts: Part[]): Map<Fields, Fields> {
  const holders = new Map<Fields, [Fields, Key][]>([[state, []]]);
  for (const holder of holders.keys()) {
    for (const [key, value] of ArrayBuffer.isView(holder) ? [] : Object.entries(holder)) {
      if (!isObject(value)) continue;
      if (!holders.has(value)) holders.set(value, []);
      holders.get(value)!.push([holder, key]);
    }
  }
  const copies = new Map(
    [state, ...parts.map(({ object }) => object)].map((object) => [object, shallowCopy(object)]),
  );
  for (const [object, copy] of copies) {
    if (!holders.has(object)) {
      throw mistake(
        CALL,
        "a part of the state that has rates must be in a field, not behind a getter.",
      );
    }
    for (const [holder, key] of holders.get(object)!) {
      if (!copies.has(holder)) copies.set(holder, shallowCopy(holder));
      copies.get(holder)![key] = copy;
    }
  }
  return copies;
}

/**
 * The first rates say which numbers change. The derivative sees only a trial copy of the state, so
 * an agent moves once, and an error leaves the state as it was.
 */
export class Unknowns {
  /** The numbers, and their rates, as the step begins. */
  readonly start: number[] = [];
  readonly firstRates: number[];
  readonly #parts: Part[];
  readonly #trial: Fields;

  constructor(
    state: Fields,
    private readonly derivative: (state: Fields, elapsed: number) => unknown,
  ) {
    const trial = shallowCopy(state), rates = derivative(trial, 0);
    const parts = this.#parts = findParts(state, rates, [], []);
    const copies = parts.some(({ path }) => path.length > 0) ? copiesOf(state, parts) : undefined;
    this.#trial = copies?.get(state) ?? trial;
    for (const part of parts) {
      const { path, keys, object } = part;
      part.trial = copies?.get(object) ?? trial;
      for (const key of keys) {
        const value = object[key];
        if (typeof value !== "number" || Number.isNaN(value)) {
          const found = `${nameOf([...path, key])}, which in the state is ${show(value)}`;
          throw mistake(CALL, `derivative gives a rate for ${found}, not a finite number.`);
        }
        this.start.push(value);
      }
    }
    this.firstRates = this.#read(rates);
  }

  /** The rates when the numbers have these values. They may be infinite or NaN. */
  ratesAt(values: readonly number[], elapsed: number): number[] {
    let n = 0;
    for (const { keys, trial } of this.#parts) for (const key of keys) trial![key] = values[n++];
    return this.#read(this.derivative(this.#trial, elapsed));
  }

  /** Puts the values into the state itself. */
  write(values: readonly number[]): void {
    let first = 0;
    for (const { keys, object } of this.#parts) {
      // The place is written last: an agent that crosses a bouncing edge reverses its own vx or vy.
      for (let n = 0; n < keys.length; n++) {
        if (!isPlace(keys[n])) object[keys[n]] = values[first + n];
      }
      for (let n = 0; n < keys.length; n++) {
        if (isPlace(keys[n])) object[keys[n]] = values[first + n];
      }
      first += keys.length;
    }
  }

  /** The nth number's name, for a message. */
  nameAt(n: number): string {
    return nameOf(this.#parts.flatMap(({ path, keys }) => keys.map((key) => [...path, key]))[n]);
  }

  #read(rates: unknown): number[] {
    const list = this.start.slice();
    let n = 0;
    for (const { path, keys } of this.#parts) {
      let own = rates as Fields | undefined;
      for (const key of path) own = own?.[key] as Fields | undefined;
      for (const key of keys) {
        const rate = own?.[key];
        if (typeof rate !== "number") {
          throw wrong(CALL, `the rate of ${nameOf([...path, key])}`, "a finite number", rate);
        }
        list[n++] = rate;
      }
    }
    return list;
  }
}
