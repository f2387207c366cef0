// The bundler is told to keep names, so that `constructor.name` is on a page what it is in Deno.
// It wraps every function and class in `__name(…)`, which takes time whenever a closure is made.

import type { AnyNode, Program } from "../../../deps/acorn.ts";
import { type Edit, nodesOf } from "./syntax.ts";

/**
 * The edits that unwrap all but the user's classes, and the user's functions if `userText` could
 * ask for a name. `users` are the user's nodes.
 */
export function unneededNames(tree: Program, users: AnyNode[], userText: string): Edit[] {
  const isUsers = new Set(users), readsNames = /\bname\b/.test(userText);
  return nodesOf(tree).flatMap((call) => {
    if (call.type !== "CallExpression" || call.callee.type !== "Identifier") return [];
    if (call.callee.name !== "__name" || call.arguments.length !== 2) return [];
    const [named] = call.arguments, isClass = named.type === "ThisExpression";
    if (isUsers.has(call) && (isClass || readsNames)) return [];
    // Spaces keep the columns, by which the source map finds the user's code.
    const blank = (start: number, end: number): Edit => (
      { start, end, text: " ".repeat(end - start) }
    );
    return [blank(call.start, call.callee.end), blank(named.end, call.end - 1)];
  });
}
