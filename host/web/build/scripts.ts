// From a program's files to the scripts of its page.

import { Bundle, isToolkits, moduleUrl } from "./bundle.ts";
import type { Imports } from "./imports.ts";
import { checkPortable, hiddenFolders, hiddenModuleNames, usersNodes } from "./portable.ts";
import { importedBy, loopGuards, nodesOf, parseModule } from "./syntax.ts";

/** The bundler leaves `import.meta.main` unset. */
export const AS_MAIN = "import.meta.main=true;";

/** The module at a URL as one small script. */
export async function smallScript(entry: string): Promise<string> {
  return (await (await Bundle.of(entry)).lowered({ minify: true })).code;
}

/** The page's own script: that of a file, or that of a page with a server. */
export function frameScript(name: "main" | "served"): Promise<string> {
  return smallScript(moduleUrl(`host/page/${name}`));
}

/** The running program, small and with no path in it. `loaded` is the files that it has loaded. */
export async function programToExport(loaded: string[]): Promise<Bundle> {
  const bundle = await Bundle.of(Deno.mainModule);
  const tree = parseModule(bundle.code), nodes = usersNodes(bundle, tree);
  checkPortable(bundle, tree, nodes);
  const edits = [...hiddenFolders(nodes, loaded), ...hiddenModuleNames(tree)];
  return await bundle.edited(edits).lowered({ minify: true });
}

/** Where a served program finds the toolkit. */
export const TOOLKIT_PATH = "/toolkit.js";

/**
 * The running program without the toolkit, which is nine tenths of the work. One that also reaches
 * the toolkit or its RxJS by another way is bundled whole, so that it has only one copy of them.
 */
async function bundleToServe({ toolkit }: Imports, signal?: AbortSignal): Promise<Bundle> {
  const own = await Bundle.of(Deno.mainModule, { signal, without: toolkit });
  const shares = own.sources.some(({ file }) => isToolkits(file) || /[\\/]rxjs[\\/]/.test(file));
  return shares && toolkit.length > 0 ? await Bundle.of(Deno.mainModule, { signal }) : own;
}

/** The running program as its files now are, with its own names, and loops that can be ended. */
export async function programToServe(imports: Imports, signal?: AbortSignal): Promise<Bundle> {
  const bundle = await (await bundleToServe(imports, signal)).lowered({ minify: false, signal });
  const tree = parseModule(bundle.code), nodes = usersNodes(bundle, tree);
  checkPortable(bundle, tree, nodes);
  const links = nodesOf(tree).flatMap(importedBy)
    .filter(({ name }) => imports.toolkit.includes(name))
    .map(({ start, end }) => ({ start, end, text: `"${TOOLKIT_PATH}"` }));
  return bundle.edited([...links, ...loopGuards(nodes)]);
}
