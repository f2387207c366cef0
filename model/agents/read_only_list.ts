import { mistake } from "../../errors/mistake.ts";

const CHANGING = [
  "sort",
  "reverse",
  "push",
  "pop",
  "shift",
  "unshift",
  "splice",
  "fill",
  "copyWithin",
];

const REFUSALS: PropertyDescriptorMap = Object.fromEntries(CHANGING.map((name) => [name, {
  value(): never {
    throw mistake(
      `agents.all.${name}`,
      "every caller shares this list, so it cannot be changed. Work on a copy, as from toSorted " +
        "or [...agents], or use the population's add and remove.",
    );
  },
}]));

/**
 * A copy of a list, whose methods refuse to change it. It is not frozen, since in V8 that makes
 * `filter`, `forEach` and `for … of` 4 to 20 times as slow.
 */
export function readOnlyCopy<T>(list: readonly T[]): readonly T[] {
  return Object.defineProperties(list.slice(), REFUSALS);
}
