// From a program's files to the scripts of its page.

import { Bundle, isToolkitFile, moduleUrl, type Script, userText } from "./bundle.ts";
import type { Imports } from "./imports.ts";
import { unneededNames } from "./names.ts";
import { checkPortable, hiddenFolders, hiddenModuleNames, userNodes } from "./portable.ts";
import { importedBy, loopGuards, nodesOf, parseModule } from "./syntax.ts";

/** The bundler leaves `import.meta.main` unset. */
export const AS_MAIN = "import.meta.main=true;";

/** The module at a URL, bundled and minified. */
export async function minifiedScript(entry: string): Promise<Script> {
  return await (await Bundle.of(entry)).minified();
}

/** The script with the controls: `main` for an exported page, `served` for a served one. */
export function pageScript(name: "main" | "served"): Promise<Script> {
  return minifiedScript(moduleUrl(`host/page/${name}`));
}

/** The running program, minified, and without the folders of the assets that it has `loaded`. */
export async function programToExport(loaded: string[]): Promise<Script> {
  const bundle = await Bundle.of(Deno.mainModule, { keepNames: true });
  const tree = parseModule(bundle.code), nodes = userNodes(bundle, tree);
  checkPortable(bundle, tree, nodes);
  const edits = [
    ...hiddenFolders(nodes, loaded),
    ...hiddenModuleNames(tree),
    ...unneededNames(tree, nodes, userText(bundle)),
  ];
  return await bundle.edited(edits).minified();
}

/** Where a served program finds the toolkit. */
export const TOOLKIT_PATH = "/toolkit.js";

/**
 * The running program without the toolkit, which takes nine tenths of the time to bundle. A program
 * that also imports an inner module or RxJS is bundled whole, so that it has one copy of each.
 */
async function bundleToServe({ toolkit }: Imports, signal?: AbortSignal): Promise<Bundle> {
  const options = { signal, keepNames: true };
  const own = await Bundle.of(Deno.mainModule, { ...options, without: toolkit });
  const shares = own.sources.some(({ file }) => isToolkitFile(file) || /[\\/]rxjs[\\/]/.test(file));
  return shares && toolkit.length > 0 ? await Bundle.of(Deno.mainModule, options) : own;
}

/** The running program as its files now are: not minified, and with guards. */
export async function programToServe(imports: Imports, signal?: AbortSignal): Promise<Bundle> {
  const bundle = await (await bundleToServe(imports, signal)).lowered(signal);
  const tree = parseModule(bundle.code), nodes = userNodes(bundle, tree);
  checkPortable(bundle, tree, nodes);
  const links = nodesOf(tree).flatMap(importedBy)
    .filter(({ name }) => imports.toolkit.includes(name))
    .map(({ start, end }) => ({ start, end, text: `"${TOOLKIT_PATH}"` }));
  return bundle.edited([
    ...links,
    ...loopGuards(nodes),
    ...unneededNames(tree, nodes, userText(bundle)),
  ]);
}
