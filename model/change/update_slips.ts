// The slips that an update can make in what it returns.

import { checkSynchronous } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import { codeOf } from "./source_code.ts";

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
const UPDATE = /^[^(=]*\(\s*([\w$]+)[^)]*\)\s*(?:=>\s*)?(\{[^]*)$|^([\w$]+)\s*=>\s*(\{[^]*)$/;
/** With any of these in it, a body may use a value after the last place where it is named. */
const NOT_STRAIGHT = /\b(return|for|while|function|class|arguments|eval)\b|=>|`/;
const ASSIGNS = String.raw`\s*(?:\+\+|--|(?:[-+*/%&|^?]*|<<|>>>?)=(?!=))`;

/** Sources that have passed. A program may make a model for each bullet, all with one update. */
const passed = new Set<string>();

/**
 * Refuses an update such as `(y) => { y += 1; }`: one with no `return`, whose last use of its
 * parameter is to assign to it. That value is certainly lost.
 */
export function checkNothingIsLost(update: unknown): void {
  const source = String(update);
  if (passed.has(source)) return;
  const [name, body] = UPDATE.exec(codeOf(update))?.slice(1).filter(Boolean) ?? [];
  if (name !== undefined && !NOT_STRAIGHT.test(body) && endsByAssigning(body, name)) {
    throw mistake(
      "sim.model",
      `update assigns to its parameter ${name} and returns nothing, so the state never changes. ` +
        "Return the next state: (y) => y + 1",
    );
  }
  passed.add(source);
}

function endsByAssigning(body: string, name: string): boolean {
  const word = String.raw`(?<![\w$#])${name.replaceAll("$", "\\$")}(?![\w$])`;
  const statement = String
    .raw`(?:[{};)]|\belse)\s*(?:${word}${ASSIGNS}|(?:\+\+|--)${word}(?![.[]))`;
  return new RegExp(String.raw`${statement}[^,;\n]*(?![^]*${word})`).test(body);
}
