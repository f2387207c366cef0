import { AgentBinding } from "../agents/agent_binding.ts";
import { copy, isCopied, numbersOf, refill, same, sameNumbers, shallowCopy } from "./values.ts";

/** Whether a `Moment` keeps the contents of a value. An agent is always itself. */
function isRemembered(value: unknown): value is object {
  return isCopied(value) && !AgentBinding.is(value);
}

/** A deep copy in which agents are themselves. */
export function copyAroundAgents<T>(value: T): T {
  return copy(value, (part) => isRemembered(part) ? part : undefined);
}

const NO_PARTS = new Map<object, object>();

/** A value as it was at one moment, however it is changed in place afterwards. */
export class Moment<T> {
  /** Each object in the value, with a shallow copy of it. */
  readonly parts: ReadonlyMap<object, object> = NO_PARTS;
  /** Whether the value has a function anywhere in it. */
  hasFunctions = false;

  constructor(readonly value: T) {
    if (!isRemembered(value)) return;
    const parts = this.parts = new Map([[value as object, shallowCopy(value)]]);
    // A Map's iterator also visits what is added meanwhile, so this is the work list too.
    for (const saved of parts.values()) {
      for (const item of itemsOf(saved)) {
        if (typeof item === "function") this.hasFunctions = true;
        else if (isRemembered(item) && !parts.has(item)) parts.set(item, shallowCopy(item));
      }
    }
  }

  /** The value as it was. Each part that has not changed since, at any depth, is the same object. */
  recall(): T {
    const { parts, value } = this, changed = new Set<object>();
    for (const part of parts.keys()) if (this.differs(part)) changed.add(part);
    if (changed.size === 0) return value;
    const holders = this.#holders();
    for (const part of changed) holders.get(part)?.forEach((holder) => changed.add(holder));
    return copy(value, (part) => changed.has(part) ? parts.get(part) : undefined);
  }

  /** The value as it was, in new objects throughout. */
  copy(): T {
    return copy(this.value, (part) => this.parts.get(part));
  }

  /** Changes the value's own objects back to how they were. */
  restore(): T {
    for (const [part, saved] of this.parts) {
      if (this.differs(part)) refill(part, saved, (item) => item);
    }
    return this.value;
  }

  /** Whether one of its parts now holds anything else directly. */
  differs(part: object): boolean {
    const saved = this.parts.get(part)!, numbers = numbersOf(part);
    if (numbers) return !sameNumbers(numbers, numbersOf(saved)!);
    return !sameItems(itemsOf(part), itemsOf(saved)) ||
      !Array.isArray(part) && !sameItems(Object.keys(part), Object.keys(saved));
  }

  /** For each part, the parts that held it directly. */
  #holders(): Map<unknown, object[]> {
    const holders = new Map<unknown, object[]>();
    for (const [part, saved] of this.parts) {
      for (const item of itemsOf(saved)) {
        if (typeof item === "object" && !holders.get(item)?.push(part)) holders.set(item, [part]);
      }
    }
    return holders;
  }
}

/** The values that an object holds directly. The numbers of a buffer are left out. */
function itemsOf(object: object): unknown[] {
  if (Array.isArray(object)) return object;
  if (numbersOf(object)) return [];
  const items = Object.values(object);
  if (object instanceof Map) object.forEach((value, key) => items.push(key, value));
  else if (object instanceof Set) object.forEach((value) => items.push(value));
  else if (object instanceof Date) items.push(object.getTime());
  else if (object instanceof Error) items.push(object.message);
  return items;
}

function sameItems(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!same(a[i], b[i])) return false;
  return true;
}
