// A live view of any value. It reads fields, and calls no getter or method of the program's.

import { el, setText } from "../dom/dom.ts";

/** How many parts of a value are listed at first, and how many more on each request. */
const ROWS_PER_PAGE = 50;

/** Tells an agent from other objects. Its `x` and `y` are the toolkit's getters, and safe to call. */
type AgentTest = (object: object) => boolean;

export type Part = [name: string, value: unknown];

/** Stands for something large, whose parts are worked out only while it is open. */
export class Listing {
  constructor(readonly summary: string, readonly parts: () => Iterable<Part>) {}
}

const GETTER = Symbol("a getter");

const isList = (value: object): value is unknown[] =>
  Array.isArray(value) || ArrayBuffer.isView(value) && "length" in value;

const hasParts = (value: unknown): value is object => typeof value === "object" && value !== null;

function* partsOf(value: object, isAgent: AgentTest): Generator<Part> {
  if (value instanceof Listing) yield* value.parts();
  else if (isList(value) || value instanceof Set) {
    let n = 0;
    for (const item of value) yield [String(n++), item];
  } else if (value instanceof Map) {
    for (const [key, item] of value) yield [typeof key === "string" ? key : brief(key), item];
  } else {
    const place = isAgent(value) ? ["x", "y"] : [];
    for (const axis of place) yield [axis, Reflect.get(value, axis)];
    for (const key of Object.keys(value)) {
      const field = Object.getOwnPropertyDescriptor(value, key)!;
      if (!place.includes(key)) yield [key, field.get ? GETTER : field.value];
    }
  }
}

export function brief(value: unknown): string {
  if (typeof value === "number") return String(value % 1 ? Number(value.toPrecision(5)) : value);
  if (typeof value === "string") return `"${value.length > 80 ? `${value.slice(0, 80)}…` : value}"`;
  if (typeof value === "function") return "a function";
  if (value === GETTER) return "a getter";
  if (!hasParts(value)) return String(value);
  if (value instanceof Listing) return value.summary;
  if (isList(value)) return `list of ${value.length}`;
  if (value instanceof Set) return `set of ${value.size}`;
  if (value instanceof Map) return `map of ${value.size}`;
  return value instanceof Date ? String(value) : "{…}";
}

/** A value in a few words. An object shows how it begins. */
function summary(value: unknown, isAgent: AgentTest): string {
  const text = brief(value), shown: string[] = [];
  if (text !== "{…}") return text;
  for (const [name, part] of partsOf(value as object, isAgent)) {
    if (shown.push(`${name} ${brief(part)}`) === 4) break;
  }
  return shown.join(", ") || text;
}

/** One named value, which can be opened if it has parts. */
class Row {
  readonly element: HTMLDetailsElement;
  readonly #name = el("span");
  readonly #value = el("code");
  #inside: Tree | undefined;

  constructor(private readonly isAgent: AgentTest) {
    this.element = el("details", {}, el("summary", {}, this.#name, this.#value));
  }

  show([name, value]: Part): void {
    const { element } = this;
    element.className = hasParts(value) ? "" : "leaf";
    (element.firstChild as HTMLElement).tabIndex = hasParts(value) ? 0 : -1;
    element.open &&= hasParts(value);
    setText(this.#name, name);
    setText(this.#value, summary(value, this.isAgent));
    if (!element.open) return;
    if (!this.#inside) element.append((this.#inside = new Tree(this.isAgent)).element);
    this.#inside.show(value as object);
  }
}

/** The parts of a value, as rows. Only those that are open cost anything. */
export class Tree {
  readonly element: HTMLElement;
  /** By name, so that a row stays open while others come and go. */
  #rows = new Map<string, Row>();
  readonly #more = el("button", { onclick: () => this.#maxRows += ROWS_PER_PAGE }, "More");
  #maxRows = ROWS_PER_PAGE;

  constructor(private readonly isAgent: AgentTest) {
    this.element = el("div", { className: "tree" }, this.#more);
  }

  show(value: object): void {
    const old = this.#rows, rows = this.#rows = new Map<string, Row>();
    let hasMore = false;
    for (const part of partsOf(value, this.isAgent)) {
      hasMore = rows.size === this.#maxRows;
      if (hasMore) break;
      // The keys of a map may look alike.
      const key = rows.has(part[0]) ? `${part[0]} ${rows.size}` : part[0];
      const row = old.get(key) ?? new Row(this.isAgent);
      old.delete(key);
      rows.set(key, row);
      row.show(part);
    }
    this.#more.hidden = !hasMore;
    for (const { element } of old.values()) element.remove();
    [...rows.values()].forEach(({ element }, n) => {
      const present = this.element.children[n];
      if (present !== element) present.before(element);
    });
  }
}
