import type { AnyNode } from "../../deps/acorn.ts";
import { transform } from "../../deps/sucrase.ts";
import { likeliest } from "../../errors/checks.ts";
import {
  applyEdits,
  type Edit,
  importedBy,
  loopGuards,
  nodesOf,
  parseModule,
} from "../../host/web/build/syntax.ts";
import { assetName } from "../../host/web/page_data.ts";
import { type Parts, type Problem, TOOLKIT, TOOLKIT_GLOBAL } from "./parts.ts";

/** A fault that keeps a program from being run. */
export class CompileError extends Error implements Problem {
  constructor(message: string, readonly line: number | undefined) {
    super(message);
  }
}

const dataUrl = (code: string): string => `data:text/javascript,${encodeURIComponent(code)}`;

/** A tutorial's program imports "./mod.ts", and a saved one has the toolkit's whole address. */
const isToolkit = (name: string): boolean => name === TOOLKIT || name.endsWith("/mod.ts");

/** The example that an import stands for, if any. The manual spells it "./examples/pong.ts". */
function exampleAt(name: string, { examples }: Parts): string | undefined {
  const [, example] = name.match(/(?:^\.|\/examples)\/(\w+)\.ts$/) ?? [];
  return Object.hasOwn(examples, example) ? example : undefined;
}

/** The module that an import stands for: the toolkit, an example, or one on the web. */
function resolve(node: AnyNode, name: string, parts: Parts): string {
  if (isToolkit(name)) {
    const wanted = nodesOf(node).flatMap((part) =>
      part.type === "ImportSpecifier" && "name" in part.imported ? part.imported.name : []
    );
    const missing = wanted.find((each) => !parts.names.includes(each));
    if (!missing) return dataUrl(`export const { ${parts.names} } = ${TOOLKIT_GLOBAL};`);
    const guess = likeliest(missing, parts.names);
    throw new Error(`Glowworm has no ${missing}.${guess ? ` Did you mean ${guess}?` : ""}`);
  }
  const example = exampleAt(name, parts);
  if (example) return dataUrl(compile(parts.examples[example].code, parts, { main: false }));
  if (name.startsWith("https://")) return name;
  throw new Error(
    `Cannot import "${name}" here. The playground has "${TOOLKIT}", the examples, and https:// ` +
      "addresses of JavaScript. For more, save the program as .ts and run it with Deno.",
  );
}

function parse(typescript: string): { code: string; nodes: AnyNode[] } {
  let code: string | undefined;
  try {
    ({ code } = transform(typescript, { transforms: ["typescript"], disableESTransforms: true }));
    return { code, nodes: nodesOf(parseModule(code)) };
  } catch (error) {
    // Sucrase blames the line where an arrow function begins for any slip inside it.
    if (code === undefined) throw new CompileError("There is a slip in the syntax.", undefined);
    const { message, loc } = error as Error & { loc: { line: number } };
    throw new CompileError(message.replace(/ \(\d+:\d+\)$/, "."), loc.line);
  }
}

/** A program as a module for a page, with every line where it was. If `guarded`, it can be ended. */
export function compile(
  typescript: string,
  parts: Parts,
  { main = true, guarded = false } = {},
): string {
  const { code, nodes } = parse(typescript);
  const imports = nodes.flatMap((node) =>
    importedBy(node).map(({ name, start, end }): Edit => {
      try {
        return { start, end, text: JSON.stringify(resolve(node, name, parts)) };
      } catch (error) {
        throw new CompileError((error as Error).message, code.slice(0, start).split("\n").length);
      }
    })
  );
  // A file is found by its name alone, but `new URL` needs some folder to begin from.
  const meta = `import.meta.main=${main};import.meta.url="file:///program.ts";`;
  return meta + applyEdits(code, [...imports, ...guarded ? loopGuards(nodes) : []]);
}

/** A program as Deno runs it. `source` is the address of the folder that has the toolkit. */
export function forDeno(typescript: string, parts: Parts, source: string): string {
  return typescript
    .replace(/(\b(?:from|import)[\s(]*)(["'])(.*?)\2/g, (whole, before, _, name) => {
      if (isToolkit(name)) return `${before}"${source}/mod.ts"`;
      const example = exampleAt(name, parts);
      return example ? `${before}"${source}/examples/${example}.ts"` : whole;
    })
    // The playground finds a file by its name alone, whatever folder the program gives.
    .replace(/(["'`])([\w./-]+\.\w+)\1/g, (whole, _, path) => {
      const file = assetName(path), isOurs = parts.assets.some(({ name }) => name === file);
      return isOurs ? `"${source}/examples/${file}"` : whole;
    });
}

/** Whether code is an edit of `before`: it has at least half of its lines, imports aside. */
export function isEditOf(before: string, code: string): boolean {
  const linesOf = (text: string): string[] =>
    text.split("\n").map((line) => line.trim()).filter((line) => /^(?!import\b).*\w/.test(line));
  const old = linesOf(before), kept = new Set(linesOf(code));
  const lost = old.filter((line) => !kept.has(line)).length;
  return lost <= Math.max(1, old.length / 2);
}
