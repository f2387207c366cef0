// Builds a static site of every example as a page, with the manual and the playground, in the
// folder given or else in `gallery`.

import { join } from "node:path";
import { escape } from "../deps/html_escaper.ts";
import { runDeno } from "../host/web/build/run_deno.ts";
import { pageHtml } from "../host/web/html.ts";
import { STYLE } from "../host/web/style.ts";
import { save } from "../mod.ts";
import { examples } from "./examples.ts";
import { highlighted } from "./highlight.ts";
import { buildManual } from "./manual.ts";
import { buildPlayground } from "./playground/build.ts";
import { CODE_STYLE } from "./playground/style.ts";

type Example = typeof examples[number];

const BAR_STYLE = /* css */ `
html body { --above: 44px; grid-template-rows: auto minmax(0, 1fr); }
body > nav { grid-column: 1 / -1; display: flex; align-items: center; gap: 6px; height: var(--above); padding: 0 14px; border-bottom: 1px solid var(--line); background: var(--panel); }
nav a { padding: 4px 8px; color: var(--accent); font-weight: 600; text-decoration: none; }
nav a:first-child { margin: 0 auto 0 -8px; }
dialog { width: min(940px, 100% - 16px); max-width: none; padding: 0; border: 1px solid var(--line); border-radius: 8px; background: var(--panel); color: inherit; }
dialog::backdrop { background: #0008; }
dialog form { position: sticky; top: 0; display: flex; align-items: center; justify-content: space-between; padding: 8px 16px; border-bottom: 1px solid var(--line); background: inherit; }
dialog pre { margin: 0; padding: 16px; overflow-x: auto; font: 13px/1.55 ui-monospace, Menlo, Consolas, monospace; }`;

const INDEX_STYLE = /* css */ `
body { display: block; max-width: 1200px; height: auto; margin: auto; padding: 32px 24px; }
header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 16px; }
header div { flex: 1 1 300px; }
header a { padding: 10px 20px; border-radius: 22px; background: var(--accent); color: var(--on-accent); font-weight: 600; }
nav { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 28px 20px; margin-top: 28px; }
a { color: inherit; text-decoration: none; }
a p { margin: 0; }
img { display: block; width: 100%; aspect-ratio: 4 / 3; margin-bottom: 8px; object-fit: cover; border-radius: 6px; }`;

/** What the gallery adds to an example's page: the way back, and its source. */
const barOf = ({ name, url }: Example): string => `
<style>${CODE_STYLE}${BAR_STYLE}</style>
<nav>
<a href="index.html">← Gallery</a>
<button onclick="document.querySelector('dialog').showModal()">Source</button>
<a href="playground.html#${name}">Edit</a>
</nav>
<dialog>
<form method="dialog"><b>${name}.ts</b><button>Close</button></form>
<pre>${highlighted(Deno.readTextFileSync(new URL(url)))}</pre>
</dialog>`;

/** Writes an example's page and picture, and returns its card. */
async function buildExample(folder: string, example: Example): Promise<string> {
  const { name, seconds, url, program } = example, page = join(folder, `${name}.html`);
  const { title, description, width } = program.options;
  const [{ errorText }] = await Promise.all([
    runDeno(["run", "-A", url, "--out", page]),
    save(program, join(folder, `${name}.png`), { seconds, scale: 560 / width }),
  ]);
  if (errorText !== undefined) throw new Error(errorText);
  // The bar goes before the scripts, so that it is there before they add the rest.
  Deno.writeTextFileSync(
    page,
    Deno.readTextFileSync(page).replace("<body>", () => `<body>${barOf(example)}`),
  );
  return `<a href="${name}.html"><img src="${name}.png" alt="">` +
    `<b>${escape(title)}</b><p>${escape(description)}</p></a>`;
}

const [folder = "gallery"] = Deno.args, cards = [];
Deno.mkdirSync(folder, { recursive: true });
await buildManual(folder, await buildPlayground(folder));
for (const example of examples) cards.push(await buildExample(folder, example));
const index = `<style>${STYLE}${INDEX_STYLE}</style>
<header>
<div><h1>Glowworm</h1><p>Each of these is one short program, and one file that runs offline.</p></div>
<a href="manual/index.html">Read the manual</a>
<a href="playground.html">Write your own</a>
</header>
<nav>${cards.join("\n")}</nav>
`;
Deno.writeTextFileSync(join(folder, "index.html"), pageHtml("Glowworm", { assets: [] }, index));
console.log(join(folder, "index.html"));
