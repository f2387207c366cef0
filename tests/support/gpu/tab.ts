import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DENO_SIDE } from "../../../host/web/build/bundle.ts";
import { lastingChromium } from "../browser.ts";
import { folder, root, textFrom, TIMEOUT_MS } from "../system.ts";

const urlOf = (path) => pathToFileURL(join(root, path)).href;

/** The names of the examples. */
export const EXAMPLES = [...Deno.readDirSync(join(root, "examples"))]
  .flatMap(({ name }) => name.match(/^(.*)\.ts$/)?.[1] ?? []).sort();

async function bundle() {
  using dir = folder();
  const standIn = urlOf("tests/support/gpu/stand_ins.ts");
  const replaced = [urlOf("deps/skia_canvas.ts"), urlOf("tests/support/system.ts")];
  const imports = Object.fromEntries([...replaced, "node:assert/strict"].map((x) => [x, standIn]));
  const loaders = EXAMPLES.map((name) =>
    `${name}: () => import("${urlOf(`examples/${name}.ts`)}")`
  );
  const entry = dir.write(
    "entry.js",
    `import "${urlOf("tests/support/gpu/twins.ts")}";\nkit.examples = { ${loaders} };`,
  );
  const map = dir.write("map.json", JSON.stringify({ imports }));
  const flags = ["--quiet", "--platform=browser", `--import-map=${map}`, ...DENO_SIDE];
  return await textFrom(Deno.execPath(), ["bundle", ...flags, entry]);
}

/** A tab whose global `kit` has the toolkit, the random scenes, the examples and `Twins`. */
export async function openTwinsTab() {
  const script = await bundle(), page = await (await lastingChromium()).newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  // The tab is answered from here, as if the script lay among the examples and their files.
  await page.route("**", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    const html = `<script type="module" src="twins.js"></script>`;
    if (name === "") return route.fulfill({ contentType: "text/html", body: html });
    if (name === "twins.js") return route.fulfill({ contentType: "text/javascript", body: script });
    return route.fulfill({ path: join(root, "examples", name) }).catch(() => route.abort());
  });
  const failed = new Promise((_, reject) => page.once("pageerror", reject));
  await Promise.race([
    failed,
    page.goto("http://localhost/").then(() => page.waitForFunction("globalThis.kit?.examples")),
  ]);
  return page;
}
