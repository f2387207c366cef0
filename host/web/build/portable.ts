// What keeps a program from running in a browser, or would tell a visitor about the author's disk.

import type { AnyNode, Program } from "../../../deps/acorn.ts";
import { HostError } from "../../../errors/mistake.ts";
import { type Bundle, describePlace } from "./bundle.ts";
import { assetName } from "../page_data.ts";
import { type Edit, importedBy, nodesOf } from "./syntax.ts";

/** Globals that Deno has, and a browser has not. */
const DENO_GLOBALS = ["Deno", "process", "Buffer"];

const NO_FILES = "A page has no files. Import data as a module, and images with loadImage.";

/** The nodes of a bundle's statements that come from the user's own files. */
export function userNodes(bundle: Bundle, { body }: Program): AnyNode[] {
  const { code } = bundle;
  let line = 1, lineEnd = code.indexOf("\n");
  return body.flatMap((statement) => {
    // A module that is loaded late is wrapped in a function, whose first lines have no source.
    let users = false;
    for (; lineEnd >= 0 && lineEnd <= statement.end; line++) {
      users ||= lineEnd > statement.start && bundle.locate(line, Infinity) !== undefined;
      lineEnd = code.indexOf("\n", lineEnd + 1);
    }
    return users ? nodesOf(statement) : [];
  });
}

function refusal(what: string, place: string | undefined, advice: string): HostError {
  return new HostError(
    `This program cannot run in a browser, because it ${what}` +
      `${place ? ` at ${place}\n` : ". "}${advice}`,
  );
}

/** The user's line that names a module, if there is one. */
function importOf({ sources }: Bundle, module: string): string | undefined {
  for (const { file, text } of sources.filter(({ isUserFile }) => isUserFile)) {
    const at = text.split("\n").findIndex((line) =>
      line.includes(module.replace(/^node:/, "")) && /\b(from|import)\b/.test(line)
    );
    if (at >= 0) return describePlace(file, at + 1, text);
  }
}

function checkImports(bundle: Bundle, { body }: Program, nodes: AnyNode[]): void {
  if (bundle.sources.some(({ file }) => /[\\/]skia-canvas[\\/]/.test(file))) {
    const advice = "That package draws only outside a browser. Draw with the pen.";
    throw refusal("imports skia-canvas", importOf(bundle, "skia-canvas"), advice);
  }
  for (const { name } of [...body, ...nodes].flatMap(importedBy)) {
    if (name.startsWith("node:")) {
      throw refusal(`imports ${name}`, importOf(bundle, name), NO_FILES);
    }
  }
}

function checkGlobals(bundle: Bundle, nodes: AnyNode[]): void {
  const textOf = ({ start, end }: AnyNode): string => bundle.code.slice(start, end);
  const is = (node: AnyNode, name: string): boolean =>
    node.type === "Identifier" && node.name === name;
  const testsFor = (name: string): boolean =>
    nodes.some((node) =>
      node.type === "UnaryExpression" && node.operator === "typeof" && is(node.argument, name) ||
      node.type === "MemberExpression" && is(node.property, name) ||
      node.type === "BinaryExpression" && textOf(node.left) === `"${name}"`
    );
  // If a global is used anywhere in a bundle, the bundler renames every variable of that name.
  const declares = (name: string): boolean =>
    nodes.some((node) =>
      ["id" in node && node.id, "params" in node && node.params].flat().some((pattern) =>
        pattern && nodesOf(pattern).some((part) => is(part, name))
      )
    );
  if (testsFor("Deno")) return;
  for (const name of DENO_GLOBALS) {
    const use = nodes.find((node) => is(node, name));
    if (!use || testsFor(name) || declares(name)) continue;
    const [what] = bundle.code.slice(use.start, use.end + 80).match(/\w+(\.\w+)?/)!;
    const advice = `${NO_FILES} Or ask first, with typeof ${name}.`;
    throw refusal(`uses ${what}`, bundle.locateOffset(use.start), advice);
  }
}

function checkFetches(bundle: Bundle, nodes: AnyNode[]): void {
  const values = new Map<string, AnyNode>();
  for (const node of nodes) {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init) {
      values.set(node.id.name, node.init);
    }
  }
  /** Whether an expression, traced back to how it begins, gives a relative URL. */
  const isLocalUrl = (node: AnyNode | undefined, depth = 0): boolean => {
    const follow = (next: AnyNode | undefined): boolean =>
      depth < 10 && isLocalUrl(next, depth + 1);
    const isRelative = (text: string): boolean => !/^[a-z][\w+.-]*:/i.test(text);
    switch (node?.type) {
      case "MetaProperty":
        return true;
      case "Literal":
        return typeof node.value === "string" && isRelative(node.value);
      case "TemplateLiteral":
        return node.quasis[0].value.raw
          ? isRelative(node.quasis[0].value.raw)
          : follow(node.expressions[0]);
      case "Identifier":
        return follow(values.get(node.name));
      case "BinaryExpression":
        return follow(node.left);
      case "MemberExpression":
        return follow(node.object);
      case "CallExpression":
        return follow(node.callee);
      case "NewExpression":
        return follow(node.arguments.at(-1));
    }
    return false;
  };
  for (const node of nodes) {
    if (node.type !== "CallExpression" || node.callee.type !== "Identifier") continue;
    if (node.callee.name !== "fetch" || !isLocalUrl(node.arguments[0])) continue;
    throw refusal("fetches a file beside it", bundle.locateOffset(node.start), NO_FILES);
  }
}

/** Refuses a program that needs what only Deno has. `nodes` are the user's. */
export function checkPortable(bundle: Bundle, tree: Program, nodes: AnyNode[]): void {
  checkImports(bundle, tree, nodes);
  checkGlobals(bundle, nodes);
  checkFetches(bundle, nodes);
}

/** The edits that take out the path by which the bundler names each module that it wraps. */
export function hiddenModuleNames({ body }: Program): Edit[] {
  const values = body.flatMap((statement) =>
    statement.type === "VariableDeclaration" ? statement.declarations.map(({ init }) => init) : []
  );
  return values.flatMap((call) => {
    if (call?.type !== "CallExpression" || call.callee.type !== "Identifier") return [];
    const [wrapper] = call.arguments;
    if (!/^__(esm|commonJS)$/.test(call.callee.name) || wrapper.type !== "ObjectExpression") {
      return [];
    }
    const { start, end } = (wrapper.properties[0] as { key: AnyNode }).key;
    return { start, end, text: "_" };
  });
}

/**
 * The edits that take the folders out of absolute paths to loaded files. A page finds such a file by
 * its name alone.
 */
export function hiddenFolders(nodes: AnyNode[], loaded: string[]): Edit[] {
  const shorten = (text: unknown): string | undefined => {
    if (typeof text !== "string") return undefined;
    const [, scheme = "", path] = text.match(/^(file:\/\/)?((?:\/|[A-Z]:[\\/])[^\\/]+.*)/i) ?? [];
    const whole = path && loaded.find((file) => file.startsWith(text) || file.startsWith(path));
    if (!whole) return undefined;
    const isFolder = /[\\/]/.test(whole[whole.indexOf(path) + path.length] ?? "");
    return `${scheme}/${isFolder ? "" : assetName(path)}`;
  };
  return nodes.flatMap((node) => {
    const { start, end } = node;
    if (node.type === "Literal") {
      const short = shorten(node.value);
      return short ? { start, end, text: JSON.stringify(short) } : [];
    }
    const short = node.type === "TemplateElement" && shorten(node.value.cooked);
    return short ? { start, end, text: short.replace(/[`$]/g, "\\$&") } : [];
  });
}
