// Reading and changing JavaScript. The playground uses this too, so it needs nothing of Deno.

import { type AnyNode, parse, type Program, walk } from "../../../deps/acorn.ts";
import { LOOP_CHECK } from "../page_data.ts";

/** Puts `text` in place of the code from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * Turns of loops, and calls of functions, between two calls of the check. Calls count for less, so
 * that an endless loop is blamed and not a function that it calls.
 */
const TURNS = 1000, CALLS = 30_000;

export function parseModule(code: string): Program {
  return parse(code, { ecmaVersion: "latest", sourceType: "module" });
}

/** Every node of a tree, children first. */
export function nodesOf(root: AnyNode): AnyNode[] {
  const nodes: AnyNode[] = [];
  walk(root, (node) => nodes.push(node as AnyNode));
  return nodes;
}

/** The name of the module that a node imports, if it does, and where that stands in the code. */
export function importedBy(node: AnyNode): { name: string; start: number; end: number }[] {
  if (!("source" in node) || node.source?.type !== "Literal") return [];
  const { value, start, end } = node.source;
  return [{ name: String(value), start, end }];
}

/** Makes edits that do not overlap. Every line stays where it was. */
export function applyEdits(code: string, edits: Edit[]): string {
  let result = "", done = 0;
  for (
    const { start, end, text } of [...edits].sort((a, b) => a.start - b.start || a.end - b.end)
  ) {
    const breaks = code.slice(start, end).replace(/[^\n]/g, "");
    result += code.slice(done, start) + text + breaks;
    done = end;
  }
  return result + code.slice(done);
}

/** The edits after which the loops and functions among `nodes` call `LOOP_CHECK`, to be ended by it. */
export function loopGuards(nodes: AnyNode[]): Edit[] {
  const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
  const guard = (counter: string, count: number): string =>
    `--${counter}<0&&(${LOOP_CHECK}(),${counter}=${count})`;
  const turn = guard("glowwormTurns", TURNS), call = guard("glowwormCalls", CALLS);
  const guards = nodes.flatMap((node) => {
    const { body } = node as { body: AnyNode };
    if (/^(While|DoWhile|For|ForIn|ForOf)Statement$/.test(node.type)) {
      return [insert(body.start, `{${turn};`), insert(body.end, "}")];
    }
    if (!node.type.includes("Function")) return [];
    if (body.type === "BlockStatement") return insert(body.start + 1, `${call};`);
    return [insert(body.start, `(${call},`), insert(body.end, ")")];
  });
  return [insert(0, `let glowwormTurns=${TURNS},glowwormCalls=${CALLS};`), ...guards];
}
