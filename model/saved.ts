import { checkDeclaration, wrong } from "../errors/checks.ts";
import { mistake, show } from "../errors/mistake.ts";
import { listen } from "./listeners.ts";
import { type Model, ModelSubject } from "./model.ts";
import type { World } from "./world.ts";

const CALL = "sim.saved";

/** Stored values, as JSON text by name: from a store, or from a recording. */
export type SavedTexts = Iterable<[string, string]>;

/** A value that is nested deeper than this is taken to contain itself. */
const DEEPEST = 100;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

/** JSON that reads back as the same value. `JSON.stringify` would turn much into null or {}. */
function textOf(value: unknown, path: string, depth = 0): string {
  if (depth > DEEPEST) throw mistake(CALL, `${show(path)} contains itself.`);
  // A best time begins as Infinity, which is what this number reads back as.
  if (value === Infinity || value === -Infinity) return `${Math.sign(value)}e999`;
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, i) => textOf(item, `${path}[${i}]`, depth + 1))}]`;
  }
  if (isRecord(value)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined)
      .map(([key, field]) =>
        `${JSON.stringify(key)}:${textOf(field, `${path}.${key}`, depth + 1)}`
      );
    return `{${fields}}`;
  }
  if (value === null || Number.isFinite(value) || /string|boolean/.test(typeof value)) {
    return JSON.stringify(value);
  }
  throw wrong(CALL, path, "a number, text, a boolean, null, an array or a plain object", value);
}

/** A stored value, brought into line with a program that may have changed since it was stored. */
function adapted(stored: unknown, initial: unknown): unknown {
  if (isRecord(initial) && isRecord(stored)) {
    const fields = Object.keys(initial).map((key) => [key, adapted(stored[key], initial[key])]);
    return { ...stored, ...Object.fromEntries(fields) };
  }
  if (stored === undefined) return initial;
  const alike = typeof stored === typeof initial && isRecord(stored) === isRecord(initial);
  return alike || stored === null || initial === null ? stored : initial;
}

/** The models of `sim.saved`. A host gives them their first values, and stores their changes. */
export class Saved {
  /** What each is now. */
  readonly latest: Map<string, string>;
  /** What has changed since a host last emptied this. */
  readonly changes: Map<string, string> = new Map();
  readonly #first: Map<string, string>;
  readonly #models = new Map<string, { model: Model<unknown>; fallback: string }>();

  constructor(private readonly world: World, stored: SavedTexts = []) {
    this.#first = new Map(stored);
    this.latest = new Map(this.#first);
  }

  /** What each began as, for a recording. It has undeclared ones too, since a scene may ask later. */
  get first(): Map<string, string> {
    return new Map([...this.#first].filter(([name]) => this.isOwn(name)));
  }

  /**
   * Whether a stored name is this program's. A key is a title, a colon and a name, so a name with a
   * colon may come from a longer title. It counts only if the program has declared it.
   */
  isOwn(name: string): boolean {
    return !name.includes(":") || this.#models.has(name);
  }

  /** The model is the run's. A scene gets the one of that name, if there is one already. */
  declare<T>({ clock }: World, name: string, initial: T): Model<T> {
    const known = clock.parent && this.#models.get(name);
    if (known) return known.model as Model<T>;
    checkDeclaration(CALL, name, this.#models, clock.count === 0);
    if (clock.parent && !this.isOwn(name)) {
      throw mistake(
        CALL,
        `${show(name)} has a colon, so declare it first in the simulation's own setup.`,
      );
    }
    return this.world.clock.inZone(() => this.#make(name, textOf(initial, name))) as Model<T>;
  }

  /** Takes on a value that the store has. That is no change for the host to store. */
  take(name: string, text: string): void {
    const known = this.#models.get(name);
    if (!known) return void this.latest.set(name, text);
    const value = adapted(JSON.parse(text), JSON.parse(known.fallback));
    this.latest.set(name, textOf(value, name));
    known.model.next(value);
  }

  #make(name: string, fallback: string): Model<unknown> {
    if (!this.#first.has(name)) this.#first.set(name, fallback);
    // It begins with the stored value, and `reset` goes back to the program's own.
    let text = this.latest.get(name) ?? fallback;
    const model = new ModelSubject(this.world, () => {
      return adapted(JSON.parse(text), JSON.parse(fallback));
    });
    text = fallback;
    this.#models.set(name, { model, fallback });
    this.latest.set(name, textOf(model.value, name));
    listen(this.world.clock, model, (value) => {
      const now = textOf(value, name);
      if (now !== this.latest.get(name)) this.changes.set(name, now);
      this.latest.set(name, now);
    });
    return model;
  }
}
