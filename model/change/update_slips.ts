// The slips that an update can make in what it returns.

import { checkSynchronous } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";

function kindOf(value: unknown): string {
  return Array.isArray(value) ? "array" : typeof value;
}

/** Whether an update has returned something that cannot be meant as the next state. */
export function isWrongResult(before: unknown, after: unknown): boolean {
  return after instanceof Promise ||
    after !== null && before != null && kindOf(after) !== kindOf(before);
}

export function refuseResult(before: unknown, after: unknown): never {
  checkSynchronous("sim.model", "update", after);
  throw mistake(
    "sim.model",
    `update returned ${show(after)}, but the state is ${show(before)}. To change the state ` +
      "in place, put the body in braces so that it returns nothing: (s) => { s.x += 1; }",
  );
}

/** An update's first parameter, and its body in braces. */
const SOURCE = /^[^(=]*\(\s*([\w$]+)[^)]*\)\s*(?:=>\s*)?(\{[^]*)$|^([\w$]+)\s*=>\s*(\{[^]*)$/;

/** Sources that have passed. A program may make a model for each bullet, all with one update. */
const passed = new Set<string>();

/**
 * Refuses an update such as `(y) => { y += 1; }`, whose work is lost. It looks just like one that
 * chose to change nothing, so only its source can tell.
 */
export function checkNothingIsLost(update: unknown): void {
  const source = String(update);
  if (!passed.has(source)) checkSource(source);
  passed.add(source);
}

function checkSource(source: string): void {
  const [name, body] = SOURCE.exec(source)?.slice(1).filter(Boolean) ?? [];
  if (name === undefined || /\breturn\b/.test(body)) return;
  const it = `(?<![\\w$.#])${name.replaceAll("$", "\\$")}(?![\\w$])`;
  const has = (pattern: string): boolean => new RegExp(pattern).test(body);
  const assigned = `${it}\\s*(\\+\\+|--|([-+*/%&|^?]*|<<|>>>?)=(?![=>]))|(\\+\\+|--)${it}(?![.[])`;
  // An inner variable may have the same name, above all in a minified page.
  const declared =
    `(\\b(let|var|const)\\s+|,\\s*)${it}\\s*([=,;]|of\\b|in\\b)|${it}[^(){};]*\\)?\\s*=>`;
  const reachedInto = `${it}\\s*(\\??\\.|\\[)`;
  if (!has(assigned) || has(declared) || has(reachedInto)) return;
  throw mistake(
    "sim.model",
    `update assigns to its parameter ${name} and returns nothing, so the state never changes. ` +
      "Return the next state: (y) => y + 1",
  );
}
