// Builds the playground into a folder of the site.

import { cpSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ts } from "../../deps/typescript.ts";
import { TOOLKIT_FILE } from "../../errors/mistake.ts";
import type { Script } from "../../host/web/build/bundle.ts";
import { licencesOf } from "../../host/web/build/licences.ts";
import { minifiedScript, pageScript } from "../../host/web/build/scripts.ts";
import { packedHtml } from "../../host/web/html.ts";
import { packAssets } from "../../host/web/build/assets.ts";
import { pack } from "../../host/web/packed_text.ts";
import * as toolkit from "../../mod.ts";
import { examples } from "../examples.ts";
import { type Parts, SOURCE_FOLDER, TOOLKIT, TYPES_FILE } from "./parts.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const scriptOf = (name: string): Promise<Script> =>
  minifiedScript(new URL(name, import.meta.url).href);

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) =>
    file.replaceAll("\\", "/")
  );

/** The toolkit's own files and the examples, from its root. */
function sourceFiles(): string[] {
  return readdirSync(ROOT, { withFileTypes: true }).flatMap((entry) => {
    const path = entry.isFile() ? entry.name : `${entry.name}/`;
    if (!TOOLKIT_FILE.test(path) && path !== "examples/" && path !== "LICENSE") return [];
    return entry.isFile() ? path : filesIn(join(ROOT, path)).map((file) => path + file);
  });
}

/** The compiler, all that it needs to read, and the worker that answers for it, as one script. */
async function checkerScript(): Promise<string> {
  const library = dirname(ts.getDefaultLibFilePath({}));
  const rxjs = join(
    dirname(createRequire(import.meta.url).resolve("rxjs/package.json")),
    "dist/types",
  );
  const read = (folder: string, names: string[], wanted: RegExp, to: string): string[][] =>
    names.filter((name) => wanted.test(name))
      .map((name) => [to + name, Deno.readTextFileSync(join(folder, name))]);
  const files = Object.fromEntries([
    ...read(ROOT, sourceFiles(), /\.ts$/, "/"),
    ...read(rxjs, filesIn(rxjs), /\.d\.ts$/, "/rxjs/"),
    ...read(library, filesIn(library), /^lib\.(es|decorators).*\.d\.ts$/, "/lib/"),
  ]);
  return [
    Deno.readTextFileSync(join(library, "typescript.js")),
    `const files = ${JSON.stringify(files)};`,
    `(() => {${(await scriptOf("checker_worker.ts")).code}\n})();`,
  ].join("\n");
}

/** Writes `playground.html`, its type checker, and the source that its saved programs import. */
export async function buildPlayground(folder: string): Promise<Parts> {
  const [whole, page, guest, editor, checker] = await Promise.all([
    scriptOf("toolkit.ts"),
    pageScript("main"),
    scriptOf("guest.ts"),
    scriptOf("main.ts"),
    checkerScript(),
  ]);
  const parts: Parts = {
    scripts: { toolkit: whole.code, page: page.code, guest: guest.code },
    licences: licencesOf([whole, page]),
    names: Object.keys(toolkit),
    examples: Object.fromEntries(examples.map(({ name, url, program }) => {
      const code = Deno.readTextFileSync(new URL(url)).replace('"../mod.ts"', `"${TOOLKIT}"`);
      return [name, { title: program.options.title, code }];
    })),
    // Importing the examples has loaded these.
    assets: packAssets().assets,
  };
  const scripts = [`globalThis.glowwormParts = ${JSON.stringify(parts)};`, editor.code];
  const licences = licencesOf([whole, page, guest, editor]);
  const html = await packedHtml("Glowworm playground", { assets: [] }, scripts, licences);
  Deno.writeTextFileSync(join(folder, "playground.html"), html);
  Deno.writeTextFileSync(join(folder, TYPES_FILE), `glowwormTypes = "${await pack(checker)}";`);
  for (const file of sourceFiles()) {
    cpSync(join(ROOT, file), join(folder, SOURCE_FOLDER, file), { recursive: true });
  }
  return parts;
}
