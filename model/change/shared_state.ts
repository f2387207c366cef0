import { mistake, show } from "../../errors/mistake.ts";
import { hasContents, numbersOf, same } from "./values.ts";

/** How many objects of a state, and entries of each, are looked at. State is shared near its root. */
const REACH = 1000;

/** For each object that has been in a model: its first instance, and what it held then. */
const firstSeen = new WeakMap<object, { owner: number; entries: unknown[] }>();
let instances = 0;
let lastToStep = 0;

function entriesOf(object: object): unknown[] {
  const list = Array.isArray(object) ? object : numbersOf(object);
  if (list) return [list.length, ...list.slice(0, REACH)];
  if (object instanceof Map || object instanceof Set) {
    const entries: unknown[] = [object.size];
    for (const entry of object.values()) if (entries.push(entry) > REACH) break;
    return entries;
  }
  return Object.values(object).slice(0, REACH);
}

/** Catches state that was made outside `setup`, and so is passed from one instance to the next. */
export class SharedStateCheck {
  readonly #id = ++instances;
  #shared = new Set<object>();

  /** Checks a model's initial state. */
  claim(state: unknown): void {
    const found = new Set([state].filter(hasContents));
    for (const object of found) {
      const entries = entriesOf(object), first = firstSeen.get(object);
      if (!first) firstSeen.set(object, { owner: this.#id, entries });
      else if (first.owner !== this.#id) {
        this.#check(object);
        this.#shared.add(object);
      }
      for (const entry of entries) if (found.size < REACH && hasContents(entry)) found.add(entry);
    }
  }

  /** Checks shared state again if another instance has run since this one last did. */
  beforeStep(): void {
    if (lastToStep !== this.#id) { for (const object of this.#shared) this.#check(object); }
    lastToStep = this.#id;
  }

  #check(object: object): void {
    const then = firstSeen.get(object)!.entries, now = entriesOf(object);
    if (then.length === now.length && then.every((entry, i) => same(entry, now[i]))) return;
    throw mistake(
      "sim.model",
      `the state holds ${show(object)} that was made outside setup, and another run has already ` +
        "changed it. Make it inside setup, so that each run gets its own.",
    );
  }
}
