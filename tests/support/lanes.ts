// `deno task test` runs the test files in four lanes, side by side. The files of one lane load the
// toolkit once between them, and share its browsers and pages.

import { readdirSync } from "node:fs";

const TESTS = new URL("..", import.meta.url);
const has = (file, pattern) => pattern.test(Deno.readTextFileSync(new URL(file, TESTS)));

const files = readdirSync(TESTS, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith("_test.ts"))
  .filter((file) => !(Deno.env.get("QUICK") && file.startsWith("host/sweep/")))
  .sort();
const browsing = files.filter((file) => has(file, /support\/(browser|phone|gpu\/tab)\.ts/));
const others = files.filter((file) => !browsing.includes(file));
const usesFirefox = (file) => has(file, /inBothBrowsers|openFirefoxTab/);

const LANES = {
  firefox: browsing.filter(usesFirefox),
  chromium: browsing.filter((file) => !usesFirefox(file)),
  odd: others.filter((_, n) => n % 2 === 1),
  even: others.filter((_, n) => n % 2 === 0),
};

/** Declares the tests of all the files in a lane. */
export async function importLane(name) {
  for (const file of LANES[name]) await import(new URL(file, TESTS).href);
}
