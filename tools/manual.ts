// The README and the pages of docs/ as a part of the site, whose programs open in the playground.

import { cpSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { escape } from "../deps/html_escaper.ts";
import { gfmHeadingId, Marked } from "../deps/marked.ts";
import { pageHtml } from "../host/web/html.ts";
import { STYLE } from "../host/web/style.ts";
import { highlighted } from "./highlight.ts";
import { addressOf } from "./playground/addresses.ts";
import { compile, CompileError } from "./playground/compile.ts";
import { type Parts, TOOLKIT } from "./playground/parts.ts";
import { CODE_STYLE } from "./playground/style.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const MANUAL_STYLE = /* css */ `
body { display: grid; grid-template: auto 1fr / 230px minmax(0, 860px); justify-content: center; gap: 0 40px; height: auto; padding: 0 20px 60px; background: var(--panel); font-size: 16px; line-height: 1.55; font-variant-numeric: normal; }
a { color: var(--accent); }
body > header { grid-column: 1 / -1; display: flex; gap: 20px; margin-bottom: 24px; padding: 12px 0; border-bottom: 1px solid var(--line); font-weight: 600; }
header a:first-child { margin-right: auto; }
:is(header, nav) a { text-decoration: none; }
nav a { display: block; padding: 2px 0; color: inherit; font-size: 14px; }
nav a[aria-current] { color: var(--accent); font-weight: 650; }
article { grid-area: 2 / 2; }
h1 { font-size: 30px; }
h2 { margin: 36px 0 8px; color: inherit; font-size: 21px; letter-spacing: 0; text-transform: none; }
p { margin: 12px 0; color: inherit; }
img { max-width: 100%; }
code { font: 0.86em ui-monospace, Menlo, Consolas, monospace; overflow-wrap: break-word; }
pre { margin: 12px 0; padding: 12px 16px; overflow-x: auto; border-radius: 6px; background: var(--back); line-height: 1.35; }
.try { display: block; width: fit-content; margin: -6px 0 0 auto; font-size: 14px; font-weight: 600; }
table { display: block; margin: 12px 0; overflow-x: auto; border-collapse: collapse; font-size: 15px; }
th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
@media (max-width: 860px) {
  body { display: block; }
  nav { margin-top: 40px; columns: 2; }
}`;

const read = (file: string): string => Deno.readTextFileSync(join(ROOT, file));

/** The name on the site of a page, which is given by its path from the root. */
const nameOf = (page: string): string =>
  page === "README.md" ? "index.html" : `${posix.basename(page, ".md").toLowerCase()}.html`;

const titleOf = (page: string): string => read(page).match(/^# (.*)/m)?.[1].trim() ?? page;

/** Every page, in the order of the README's table. */
function allPages(): string[] {
  const readme = read("README.md"), place = (page: string): number => readme.lastIndexOf(page);
  const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  const pages = docs.map((name) => `docs/${name}`).sort((a, b) => place(a) - place(b));
  return ["README.md", ...pages, "CHANGELOG.md"];
}

/**
 * A block of the manual as a program for the playground, unless it needs Deno or shows nothing. A
 * block with no import is the body of a `setup`.
 */
function programOf(block: string, title: string, parts: Parts): string | undefined {
  const used = parts.names.filter((name) =>
    name === "run" || name === "simulation" || new RegExp(`(?<![\\w.])${name}[(.]`).test(block)
  );
  const program = block.startsWith("import")
    ? `${block.replace('"./mod.ts"', `"${TOOLKIT}"`)}\n`
    : `import { ${used.join(", ")} } from "${TOOLKIT}";\n\n` +
      `await run(simulation({ title: ${JSON.stringify(title)} }, (sim) => {\n` +
      `${block.replace(/^(?=.)/gm, "  ")}\n}));\n`;
  try {
    compile(program, parts);
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
  return /\brun\(/.test(program) && !/\bDeno\./.test(program) ? program : undefined;
}

/** Where a link of a page leads on the site. A file that it needs is copied into `folder`. */
function linkOnSite(link: string, page: string, folder: string, { examples }: Parts): string {
  const [, path, hash] = link.match(/^([^#]*)(.*)/)!;
  if (!path || /^\w+:/.test(path)) return link;
  const file = posix.join(posix.dirname(page), path);
  if (allPages().includes(file)) return nameOf(file) + hash;
  const [, example] = file.match(/^examples\/(\w+)\.ts$/) ?? [];
  if (Object.hasOwn(examples, example)) return `../playground.html#${example}`;
  // A browser would download a file of any other kind, and not show it.
  const copy = /\.(png|gif|webp|svg|jpg)$/.test(file) ? file : `${file}.txt`;
  cpSync(join(ROOT, file), join(folder, copy), { recursive: true });
  return copy;
}

async function articleOf(page: string, folder: string, parts: Parts): Promise<string> {
  const addresses = new Map<string, string>();
  const html = await new Marked(gfmHeadingId(), {
    async: true,
    async walkTokens(token) {
      if (token.type !== "code" || token.lang !== "ts") return;
      const program = programOf(token.text, titleOf(page), parts);
      if (program) addresses.set(token.text, await addressOf(program));
    },
    renderer: {
      code({ text, lang }) {
        const block = `<pre><code>${lang === "ts" ? highlighted(text) : escape(text)}</code></pre>`;
        if (!addresses.has(text)) return block;
        const link = `../playground.html#${addresses.get(text)}`;
        return `${block}<a class="try" href="${link}">Open in the playground</a>`;
      },
    },
  }).parse(read(page));
  return html.replace(
    /(?<=<a href="|<img src=")[^"]*/g,
    (link) => linkOnSite(link, page, folder, parts),
  );
}

/** Writes the folder `manual` of the site. */
export async function buildManual(site: string, parts: Parts): Promise<void> {
  const folder = join(site, "manual"), pages = allPages();
  Deno.mkdirSync(folder, { recursive: true });
  for (const page of pages) {
    const contents = pages.map((each) =>
      `<a href="${nameOf(each)}"${each === page ? ' aria-current="page"' : ""}>` +
      `${escape(titleOf(each))}</a>`
    );
    const body = `<style>${STYLE}${CODE_STYLE}${MANUAL_STYLE}</style>
<header>
<a href="index.html">Manual</a>
<a href="../index.html">Gallery</a>
<a href="../playground.html">Playground</a>
</header>
<article>${await articleOf(page, folder, parts)}</article>
<nav>${contents.join("\n")}</nav>
`;
    Deno.writeTextFileSync(
      join(folder, nameOf(page)),
      pageHtml(titleOf(page), { assets: [] }, body),
    );
  }
}
