import { closest, distance } from "../deps/levenshtein.ts";
import { mistake, show } from "./mistake.ts";

/** The known name that `name` is most likely a misspelling of, if any is close. */
export function likeliest(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const [typed, lower] = [name.slice(0, 60).toLowerCase(), known.map((k) => k.toLowerCase())];
  const best = closest(typed, lower);
  const near = distance(typed, best) <= Math.max(1, Math.ceil(typed.length / 4));
  return near ? known[lower.indexOf(best)] : undefined;
}

/** The message for an unknown `name` of kind `what`. It suggests the nearest known name or lists them all. */
export function unknown(what: string, name: unknown, known: readonly string[]): string {
  const guess = likeliest(String(name), known);
  const hint = guess !== undefined
    ? `Did you mean ${show(guess)}?`
    : known.length > 0
    ? `Use one of: ${known.join(", ")}.`
    : "There are none.";
  return `unknown ${what} ${show(name)}. ${hint}`;
}

/** Refuses anything but an object whose keys are all known. */
export function checkOptions(call: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw mistake(call, `options must be an object { ${known.join(", ")} }, not ${show(options)}.`);
  }
  for (const key in options) {
    if (!known.includes(key)) throw mistake(call, unknown("option", key, known));
  }
}

/** The error for a `value` of `name` that is not what is `wanted`. */
export function wrong(call: string, name: string, wanted: string, value: unknown): Error {
  const hint = Number.isNaN(value) ? " Look for 0 / 0, or for a field that does not exist." : "";
  return mistake(call, `${name} must be ${wanted}, not ${show(value)}.${hint}`);
}

/** Returns `value` if it is a finite number. */
export function finite(call: string, name: string, value: unknown): number {
  if (!Number.isFinite(value)) throw wrong(call, name, "a finite number", value);
  return value as number;
}

/** Returns `value` if it is a finite number above 0. */
export function positive(call: string, name: string, value: unknown): number {
  if (finite(call, name, value) <= 0) throw wrong(call, name, "above 0", value);
  return value as number;
}

/** Returns `value` if it is a finite number, 0 or more. */
export function notNegative(call: string, name: string, value: unknown): number {
  if (finite(call, name, value) < 0) throw wrong(call, name, "0 or more", value);
  return value as number;
}

/** Returns `value` if it is a number from 0 to 1. */
export function probability(call: string, name: string, value: unknown): number {
  if (typeof value !== "number" || !(value >= 0 && value <= 1)) {
    throw wrong(call, name, "from 0 to 1", value);
  }
  return value;
}

/** Returns `value` if it is a whole number from `min` to `max`. */
export function whole(call: string, name: string, value: unknown, min = 0, max = Infinity): number {
  if (!Number.isInteger(value) || (value as number) < min || (value as number) > max) {
    const range = max === Infinity ? `, ${min} or more` : ` from ${min} to ${max}`;
    throw wrong(call, name, `a whole number${range}`, value);
  }
  return value as number;
}

/** Returns `value` if it is one of `known`. */
export function oneOf<T extends string>(
  call: string,
  name: string,
  value: unknown,
  known: readonly T[],
): T {
  if (!known.includes(value as T)) throw mistake(call, unknown(name, value, known));
  return value as T;
}

/** Returns `value` if it is true or false. */
export function checkBoolean(call: string, name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrong(call, name, "true or false", value);
  return value;
}

/** Returns `value` if it is a string. */
export function checkText(call: string, name: string, value: unknown): string {
  if (typeof value !== "string") throw wrong(call, name, "text", value);
  return value;
}

/** Refuses anything but a function. */
export function checkFunction(call: string, name: string, value: unknown): void {
  if (typeof value !== "function") throw wrong(call, name, "a function", value);
}

/** Refuses what an `async` callback returned: its code after an `await` would be outside the run. */
export function checkSynchronous(call: string, name: string, result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => {});
  throw mistake(
    call,
    `${name} must not be async. Await what it needs, such as loadImage, at the top of the file.`,
  );
}

/** Refuses a name that is declared after `setup`, or that is among the `declared` already. */
export function checkDeclaration(
  call: string,
  name: string,
  declared: ReadonlyMap<string, unknown>,
  inSetup: boolean,
): void {
  if (typeof name !== "string" || name === "") throw wrong(call, "the name", "text", name);
  if (!inSetup) throw mistake(call, `declare ${show(name)} in setup, not during the run.`);
  if (declared.has(name)) throw mistake(call, `there is already one named ${show(name)}.`);
}
