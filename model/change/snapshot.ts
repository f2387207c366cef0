import {
  atLeast,
  copyNumbers,
  hasContents,
  isConstant,
  isSealed,
  type Numbers,
  numbersOf,
  sameNumbers,
} from "./values.ts";

/** Deeper objects wait their turn, so that a long linked list cannot overflow the stack. */
const DEEPEST = 100;

/** A part with more slots than this is walked once, however often it is shared. */
const LARGE = 256;

// What a slot of `#things` holds when its value is in `#numbers`.
const NUMBER = Symbol("number");
const LENGTH = Symbol("length");
const SEEN_AT = Symbol("seen at");

/** The keys of an object. The class tells them from a user's array. */
class Layout {
  readonly plain: boolean;

  constructor(readonly prototype: unknown, readonly keys: string[]) {
    this.plain = prototype === Object.prototype && keys.length < LARGE;
  }
}

/** The layout that was made last. Objects in a row tend to share one, as do models in a row. */
let latestLayout = new Layout(undefined, []);

/** A private copy of a typed array. */
class Block {
  constructor(readonly numbers: Numbers) {}
}

/** The agents of a population, for a snapshot that leaves out their places. */
export class AgentFields {
  constructor(readonly agents: readonly object[], readonly isAgent: (object: object) => boolean) {}
}

type Fields = Record<string, unknown>;

/**
 * Remembers a value, to tell whether it has changed since.
 *
 * The value is written out flat, a slot for each thing in it, over the last one. So one walk both
 * compares and remembers, and a state that keeps its shape makes no garbage.
 */
export class Snapshot {
  /** Whether the value holds anything that is compared by identity, such as a function. */
  hasIdentities = false;
  /** Whether it holds an object that cannot be looked into, and one such that may change. */
  hasSealed = false;
  hasChangingSealed = false;
  #things: unknown[] = [];
  /** V8 keeps up to 64 bytes beside the array itself, so a small state is quick to reach. */
  #numbers = new Float64Array(8);
  #at = 0;
  #changed = false;
  /** The objects that are being walked, outermost first, and the slots where they begin. */
  #open: object[] = [];
  #starts: number[] = [];
  #seen = new Map<object, number>();
  #references = 0;
  #postponed: object[] = [];
  /** While it walks `AgentFields`: tells those agents, each of which is walked just once. */
  #isAgent: ((object: object) => boolean) | undefined;

  constructor(value: unknown) {
    this.update(value);
  }

  /** Roughly how many numbers, strings and objects the value holds. */
  get size(): number {
    return this.#at;
  }

  /** Remembers `value`, and says whether it differs from the one before. */
  update(value: unknown): boolean {
    const before = this.#at;
    this.#at = 0;
    this.#changed = false;
    this.hasIdentities = this.hasSealed = this.hasChangingSealed = false;
    if (typeof value !== "object" || value === null) this.#value(value, 0);
    else if (!this.#flat(value as Fields)) {
      if (value instanceof AgentFields) this.#agents(value);
      else this.#value(value, 0);
      for (const deep of this.#postponed) this.#contents(deep, 0);
      this.#postponed.length = this.#open.length = 0;
      this.#isAgent = undefined;
      if (this.#seen.size > 0) this.#seen.clear();
    }
    if (this.#at < before) this.#things.length = this.#at;
    return this.#changed || this.#at !== before;
  }

  #agents({ agents, isAgent }: AgentFields): void {
    this.#isAgent = isAgent;
    for (const agent of agents as Fields[]) {
      this.#thing(agent);
      for (const key in agent) {
        if (key === "x" || key === "y") continue;
        const value = agent[key];
        if (typeof value === "number") this.#number(key, value);
        else {
          this.#thing(key);
          if (typeof value === "object") this.#value(value, 0);
          else this.#thing(value);
        }
      }
    }
  }

  #thing(thing: unknown): void {
    const at = this.#at++;
    if (at < this.#things.length && this.#things[at] === thing) return;
    this.#things[at] = thing;
    this.#changed = true;
  }

  #number(tag: symbol | string, value: number): void {
    const at = this.#at;
    this.#thing(tag);
    if (at >= this.#numbers.length) this.#numbers = atLeast(this.#numbers, at + 1);
    const old = this.#numbers[at];
    if (old === value || (old !== old && value !== value)) return;
    this.#numbers[at] = value;
    this.#changed = true;
  }

  #value(value: unknown, depth: number): void {
    if (typeof value === "number") this.#number(NUMBER, value);
    else if (typeof value === "object" && hasContents(value)) this.#object(value, depth);
    else {
      if (typeof value === "function" || typeof value === "object" && value !== null) {
        this.hasIdentities = true;
      }
      this.#thing(value);
    }
  }

  #object(object: object, depth: number): void {
    if (this.#isAgent?.(object)) return this.#thing(object);
    let seenAt = this.#seen.size > 0 ? this.#seen.get(object) : undefined;
    for (let i = 0; i < depth; i++) if (this.#open[i] === object) seenAt = this.#starts[i];
    if (seenAt === undefined && depth >= DEEPEST) {
      this.#seen.set(object, seenAt = -this.#postponed.push(object));
    }
    if (seenAt !== undefined) {
      this.#references++;
      return this.#number(SEEN_AT, seenAt);
    }
    const start = this.#at, references = this.#references;
    this.#contents(object, depth);
    // Small parts are written out each time, so that sharing one equals having copies of it.
    if (this.#at - start > LARGE || this.#references > references) this.#seen.set(object, start);
  }

  #contents(object: object, depth: number): void {
    this.#open[depth] = object;
    this.#starts[depth++] = this.#at;
    if (Array.isArray(object)) {
      this.#number(LENGTH, object.length);
      for (let i = 0; i < object.length; i++) {
        const item = object[i];
        if (typeof item !== "object" || item === null || !this.#flat(item)) {
          this.#value(item, depth);
        }
      }
      return;
    }
    const prototype = Object.getPrototypeOf(object);
    if (prototype !== Object.prototype) {
      const numbers = numbersOf(object);
      if (numbers) return this.#typedArray(object, numbers);
      if (isSealed(object)) this.#sealed(object);
      if (object instanceof Date) this.#number(NUMBER, object.getTime());
      if (object instanceof Error) this.#thing(object.message);
      if (object instanceof Map || object instanceof Set) {
        this.#number(LENGTH, object.size);
        this.#items(object.keys(), depth);
        if (object instanceof Map) this.#items(object.values(), depth);
      }
    }
    this.#fields(object as Fields, prototype, depth);
  }

  #sealed(object: object): void {
    this.#thing(object);
    this.hasIdentities = this.hasSealed = true;
    this.hasChangingSealed ||= !isConstant(object);
  }

  #items(items: Iterable<unknown>, depth: number): void {
    for (const item of items) this.#value(item, depth);
  }

  /** A short cut for the commonest case: an object with its old keys and no objects inside it. */
  #flat(object: Fields): boolean {
    const things = this.#things, numbers = this.#numbers, start = this.#at, layout = things[start];
    if (!(layout instanceof Layout && layout.plain && object.constructor === Object)) return false;
    const { keys } = layout;
    let at = start + 1, i = 0;
    for (const key in object) {
      if (key !== keys[i++]) return false;
      const value = object[key];
      if (typeof value !== "number") {
        if (things[at] !== value || typeof value === "object" && value !== null) return false;
        if (typeof value === "function") this.hasIdentities = true;
      } else if (things[at] !== NUMBER) return false;
      else if (numbers[at] !== value) {
        if (value !== value) return false;
        numbers[at] = value;
        this.#changed = true;
      }
      at++;
    }
    if (i === keys.length) this.#at = at;
    return i === keys.length;
  }

  #fields(object: Fields, prototype: unknown, depth: number): void {
    const old = this.#things[this.#at];
    const comparable = old instanceof Layout && old.prototype === prototype;
    if (comparable && hasKeysInOrder(object, old.keys)) this.#at++;
    else if (comparable && hasKeys(object, old.keys)) {
      this.#at++;
      for (const key of old.keys) this.#value(object[key], depth);
      return;
    } else {
      if (latestLayout.prototype !== prototype || !hasKeysInOrder(object, latestLayout.keys)) {
        latestLayout = new Layout(prototype, keysOf(object));
      }
      this.#thing(latestLayout);
    }
    for (const key in object) {
      const value = object[key];
      if (typeof value === "number") this.#number(NUMBER, value);
      else this.#value(value, depth);
    }
  }

  #typedArray(owner: object, numbers: Numbers): void {
    const old = this.#things[this.#at];
    if (numbers.length > LARGE) this.#seen.set(owner, this.#at);
    if (
      !(old instanceof Block) || old.numbers.constructor !== numbers.constructor ||
      old.numbers.length !== numbers.length
    ) return this.#thing(new Block(copyNumbers(numbers)));
    this.#at++;
    if (sameNumbers(old.numbers, numbers)) return;
    old.numbers.set(numbers);
    this.#changed = true;
  }
}

function keysOf(object: object): string[] {
  const keys = [];
  for (const key in object) keys.push(key);
  return keys;
}

function hasKeysInOrder(object: object, keys: string[]): boolean {
  let i = 0;
  for (const key in object) if (key !== keys[i++]) return false;
  return i === keys.length;
}

function hasKeys(object: object, keys: string[]): boolean {
  return keysOf(object).length === keys.length && keys.every((key) => Object.hasOwn(object, key));
}
