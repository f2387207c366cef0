// What is slow to make, and so is made once for all the tests of a lane.

import { pathToFileURL } from "node:url";
import { keysNamedIn } from "../../host/web/build/named_keys.ts";
import { minifiedScript, pageScript } from "../../host/web/build/scripts.ts";
import { packedHtml } from "../../host/web/html.ts";
import { TOOLKIT_GLOBAL } from "../../tools/playground/parts.ts";
import { folder, mod, programText } from "./system.ts";

const endings = [];

Deno.test.afterAll(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

/** Calls `end` after the last test. */
export const afterTests = (end) => void endings.push(end);

/** A function that calls `make` the first time, and gives the same result after that. */
export function once(make) {
  let made;
  return () => made ??= make();
}

/** A folder that lasts until after the last test. */
export function sharedFolder() {
  const dir = folder();
  afterTests(dir[Symbol.dispose]);
  return dir;
}

const pageScripts = once(async () => {
  const toolkit = new URL("tools/playground/toolkit.ts", mod).href;
  const bundles = await Promise.all([pageScript("main"), minifiedScript(toolkit)]);
  return bundles.map(({ code }) => code);
});

/**
 * A function that gives the URL of a page. `setup` is the body of that function, in JavaScript, and
 * `data` is added to the page's own. The page is put together as the playground saves one, which
 * costs far less than `exportPage`.
 */
export const pageOf = (setup, options = {}, data = {}) =>
  once(async () => {
    const program = programText((names) => `const ${names} = ${TOOLKIT_GLOBAL};`, setup, options);
    const scripts = [...await pageScripts(), program];
    const all = { assets: [], keys: keysNamedIn(setup), ...data };
    const html = await packedHtml(options.title ?? "Glowworm", all, scripts, "");
    return pathToFileURL(sharedFolder().write("sim.html", html)).href;
  });
