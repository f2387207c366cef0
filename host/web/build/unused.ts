// A bundler leaves out a function that is never called, but not a method. These methods each bring
// in a large part of the toolkit, which itself never calls them.

import type { Program } from "../../../deps/acorn.ts";
import { type Bundle, isToolkits } from "./bundle.ts";
import { type Edit, nodesOf } from "./syntax.ts";

const LARGE = ["agents", "turtle"];

/** The edits that empty each large method whose name is nowhere in the program or its packages. */
export function unusedMethods({ sources }: Bundle, tree: Program): Edit[] {
  const theirs = sources.filter(({ file }) => !isToolkits(file));
  const unused = LARGE.filter((name) => !theirs.some(({ text }) => text.includes(name)));
  return nodesOf(tree).flatMap((node) => {
    if (node.type !== "Property" && node.type !== "MethodDefinition") return [];
    const { key, value, start, end } = node;
    if (key.type !== "Identifier" || !unused.includes(key.name) || node.kind === "get") return [];
    if (!value.type.endsWith("FunctionExpression")) return [];
    const message =
      `${key.name} was left out of this page, since the program does not spell it out.`;
    return { start, end, text: `${key.name}() { throw new Error("${message}"); }` };
  });
}
