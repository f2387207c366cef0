import { fileURLToPath } from "node:url";
import { DENO_SIDE } from "../host/web/build/bundle.ts";
import { openBrowser } from "../tests/support/browser.ts";
import { textFrom, which } from "../tests/support/system.ts";
import type { Side } from "./race.ts";

/** Runs a scene of a script of `peers/` in Chromium, if that is installed. */
export async function inBrowser(
  script: string,
  name: string,
  count: number,
  more: { gpu?: boolean; blind?: boolean; image?: string } = {},
): Promise<(Side & AsyncDisposable & { first: Uint8Array }) | undefined> {
  if (!which("chromium")) return undefined;
  const entry = fileURLToPath(new URL(`peers/${script}`, import.meta.url));
  const flags = [
    "--quiet",
    "--platform=browser",
    "--minify",
    ...DENO_SIDE,
  ];
  const content = await textFrom(Deno.execPath(), ["bundle", ...flags, entry]);
  const browser = await openBrowser(), page = await browser.newPage();
  await page.addScriptTag({ content, type: "module" });
  await page.waitForFunction("globalThis.time");
  return {
    first: Uint8Array.fromHex(
      await page.evaluate(`begin(...${JSON.stringify([name, count, more])})`),
    ),
    time: (repeats) => page.evaluate(`time(${repeats})`),
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
