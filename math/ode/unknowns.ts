// The numbers in a state that `integrate` changes, as one flat list.

import { wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";

export const CALL = "integrate(state, derivative, dt)";

type Key = string | number;

export type Fields = Record<Key, unknown>;

/** An object or a list in the state that has rates: for its own numbers, or for a part inside it. */
interface Part {
  /** The part that holds it, and its key there. The state itself has none. */
  outer: Part | undefined;
  key: Key;
  object: Fields;
  /** The keys of its own numbers that change. */
  keys: Key[];
  /** Its copy in the trial state, and its part of the rates that are being read. */
  trial: Fields;
  rates: Fields | undefined;
}

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

const isList = (value: unknown): value is number[] =>
  Array.isArray(value) || ArrayBuffer.isView(value);

function indexesOf({ length }: number[]): number[] {
  const indexes = new Array<number>(length);
  for (let n = 0; n < length; n++) indexes[n] = n;
  return indexes;
}

const pathTo = ({ outer, key }: Part): Key[] => outer ? [...pathTo(outer), key] : [];

function nameOf(path: Key[]): string {
  if (path.length === 1 && typeof path[0] === "string") return show(path[0]);
  const steps = path.map((key) => typeof key === "number" ? `[${key}]` : `.${key}`);
  return steps.join("").replace(/^\./, "");
}

const nameIn = (part: Part, key: Key): string => nameOf([...pathTo(part), key]);

function shallowCopy(object: Fields): Fields {
  if (isList(object)) return Array.from(object) as unknown as Fields;
  const prototype = Object.getPrototypeOf(object);
  return prototype === Object.prototype
    ? { ...object }
    : Object.setPrototypeOf({ ...object }, prototype);
}

/** An object that the state reaches, with a linked list of the fields that hold it. */
interface Reached {
  object: Fields;
  copy: Fields | undefined;
  holding: Holding | undefined;
}

interface Holding {
  holder: Reached;
  key: Key;
  next: Holding | undefined;
}

function reachedFrom(state: Fields): Map<Fields, Reached> {
  const all = new Map<Fields, Reached>();
  const reach = (object: Fields): Reached => {
    let reached = all.get(object);
    if (!reached) all.set(object, reached = { object, copy: undefined, holding: undefined });
    return reached;
  };
  const note = (holder: Reached, key: Key, value: Fields): void => {
    const reached = reach(value);
    reached.holding = { holder, key, next: reached.holding };
  };
  reach(state);
  // A Map's iterator also visits what is added meanwhile, so this is the work list too.
  for (const holder of all.values()) {
    const { object } = holder;
    if (Array.isArray(object)) object.forEach((item, n) => isObject(item) && note(holder, n, item));
    else if (!ArrayBuffer.isView(object)) {
      for (const key in object) {
        const value = object[key];
        if (isObject(value)) note(holder, key, value);
      }
    }
  }
  return all;
}

/**
 * Gives the state and each part with changing numbers its trial copy. Each object through which the
 * state reaches one is copied too, so that a spring joins the copies of its bodies. All else is shared.
 */
function copyParts(parts: Part[]): void {
  const all = reachedFrom(parts[0].object), copied: Reached[] = [];
  const copyOf = (reached: Reached): Fields => {
    if (!reached.copy) copied.push(reached);
    return reached.copy ??= shallowCopy(reached.object);
  };
  for (const part of parts) {
    if (part.outer && part.keys.length === 0) continue;
    const reached = all.get(part.object);
    if (!reached) {
      throw mistake(
        CALL,
        "a part of the state that has rates must be in a field, not behind a getter.",
      );
    }
    part.trial = copyOf(reached);
  }
  for (const { copy, holding } of copied) {
    for (let at = holding; at; at = at.next) copyOf(at.holder)[at.key] = copy;
  }
}

/**
 * The first rates say which numbers change. The derivative sees only a trial copy of the state, so
 * an agent moves once, and an error leaves the state as it was.
 */
export class Unknowns {
  /** The numbers, and their rates, as the step begins. */
  readonly start: number[];
  readonly firstRates: number[];
  /** The state comes first, and each part before those inside it. */
  readonly #parts: Part[];

  constructor(
    state: Fields,
    private readonly derivative: (state: Fields, elapsed: number) => unknown,
  ) {
    const trial = shallowCopy(state), rates = derivative(trial, 0) as Fields;
    const parts: Part[] = [];
    const size = addParts(
      { outer: undefined, key: 0, object: state, keys: [], trial, rates },
      parts,
    );
    if (parts.length > 1) copyParts(parts);
    this.#parts = parts;
    this.start = startOf(parts, size);
    this.firstRates = this.#read(rates, this.start.slice());
  }

  /** The rates when the numbers have these values, put `into` a list. They may be infinite or NaN. */
  ratesAt(values: readonly number[], elapsed: number, into: number[] = values.slice()): number[] {
    const parts = this.#parts;
    for (let p = 0, n = 0; p < parts.length; p++) {
      const { keys, trial } = parts[p];
      for (let k = 0; k < keys.length; k++) trial[keys[k]] = values[n++];
    }
    return this.#read(this.derivative(parts[0].trial, elapsed) as Fields, into);
  }

  /** Puts the values into the state itself. */
  write(values: readonly number[]): void {
    let first = 0;
    for (const { keys, object } of this.#parts) {
      // The place is written last: an agent that crosses a bouncing edge reverses its own vx or vy.
      let x = -1, y = -1;
      for (let k = 0; k < keys.length; k++) {
        const key = keys[k];
        if (key === "x") x = k;
        else if (key === "y") y = k;
        else object[key] = values[first + k];
      }
      if (x >= 0) object.x = values[first + x];
      if (y >= 0) object.y = values[first + y];
      first += keys.length;
    }
  }

  /** The nth number's name, for a message. */
  nameAt(n: number): string {
    return this.#parts.flatMap((part) => part.keys.map((key) => () => nameIn(part, key)))[n]();
  }

  #read(all: Fields | undefined, into: number[]): number[] {
    const parts = this.#parts;
    for (let p = 0, n = 0; p < parts.length; p++) {
      const part = parts[p], { outer, keys } = part;
      const rates = part.rates = outer ? outer.rates?.[part.key] as Fields | undefined : all;
      for (let k = 0; k < keys.length; k++) {
        const rate = rates?.[keys[k]];
        if (typeof rate !== "number") {
          throw wrong(CALL, `the rate of ${nameIn(part, keys[k])}`, "a finite number", rate);
        }
        into[n++] = rate;
      }
    }
    return into;
  }
}

/** Adds a part and all those inside it to `parts`, with their keys, and counts their numbers. */
function addParts(part: Part, parts: Part[]): number {
  const { object, rates } = part;
  if (!isObject(rates)) {
    const what = part.outer ? `the rate of ${nameOf(pathTo(part))}` : "what derivative returns";
    throw wrong(CALL, what, "of the same shape as the state", rates);
  }
  const keys: Key[] = part.keys = isList(object) ? indexesOf(object) : Object.keys(rates);
  let kept = 0, inside = 0;
  parts.push(part);
  for (let k = 0; k < keys.length; k++) {
    const key = keys[k], value = object[key];
    if (!isObject(value)) keys[kept++] = key;
    else if (rates[key] !== undefined) {
      const own = rates[key] as Fields;
      inside += addParts(
        { outer: part, key, object: value, keys, trial: value, rates: own },
        parts,
      );
    }
  }
  if (kept < keys.length) keys.length = kept;
  return kept + inside;
}

function startOf(parts: Part[], size: number): number[] {
  const start = new Array<number>(size);
  let n = 0;
  for (const part of parts) {
    const { keys, object } = part;
    for (let k = 0; k < keys.length; k++) {
      const value = object[keys[k]];
      if (typeof value !== "number" || Number.isNaN(value)) {
        const found = `${nameIn(part, keys[k])}, which in the state is ${show(value)}`;
        throw mistake(CALL, `derivative gives a rate for ${found}, not a finite number.`);
      }
      start[n++] = value;
    }
  }
  return start;
}
