// The notices that the licences of bundled code ask a page to carry.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isToolkitFile, type Script } from "./bundle.ts";

/** The file LICENSE, which a toolkit that is imported by URL cannot read. */
const OWN_LICENCE = `MIT License

Copyright (c) 2026 The Glowworm authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.`;

/** The name, the version and the licence of the package that a folder is part of. */
function packageAround(folder: string): [title: string, licence: string][] {
  const manifest = join(folder, "package.json");
  const { name, version, license = "It names no licence." } = existsSync(manifest)
    ? JSON.parse(readFileSync(manifest, "utf8"))
    : {};
  // A folder inside a package may have a manifest too, with no version.
  if (!name || !version) return dirname(folder) === folder ? [] : packageAround(dirname(folder));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8"));
  return [[`${name} ${version}`, texts.join("\n") || String(license)]];
}

/** The lines in which two copies of one licence differ: its name, and whose it is. */
const HEADING = /^(Copyright\b.*|.{0,5}(MIT|ISC) Licen[sc]e.{0,7})$/gm;

/** The licence of each package in some scripts, and the toolkit's own. Equal terms stand once. */
export function licencesOf(scripts: Script[]): string {
  const folders = scripts.flatMap(({ sources }) => sources)
    .filter(({ file, isUserFile }) => !isUserFile && !isToolkitFile(file) && !file.includes("://"))
    .map(({ file }) => dirname(file));
  const packages = [...new Map([...new Set(folders)].sort().flatMap(packageAround))];
  // The toolkit is built on RxJS, so that comes first.
  packages.sort(([a], [b]) => Number(b.startsWith("rxjs ")) - Number(a.startsWith("rxjs ")));
  const groups = new Map<string, { headings: string[]; terms: string }>();
  for (const [title, licence] of [...packages, ["Glowworm", OWN_LICENCE]]) {
    const text = licence.replace(/\r|^[ \t]+/gm, ""), terms = text.replace(HEADING, "").trim();
    const words = terms.replace(/\W+/g, " "), group = groups.get(words) ?? { headings: [], terms };
    group.headings.push([`* ${title}`, ...text.match(HEADING) ?? []].join("\n  "));
    groups.set(words, group);
  }
  const notices = [...groups.values()].map(({ headings, terms }) =>
    `${headings.join("\n")}\n\n${terms}`
  );
  return ["This page includes this software, under the terms below each list.", ...notices]
    .join("\n\n--------\n\n");
}
