// The text of a page. The playground uses this too, so it needs nothing of Deno.

import { escape } from "../../deps/html_escaper.ts";
import { pack } from "./packed_text.ts";
import { DATA_ID, type PageData } from "./page_data.ts";

/** The code that runs a list of modules in order. `list` is an expression that gives their texts. */
export const runningInOrder = (list: string): string =>
  `for (const text of ${list}) {
  document.body.append(Object.assign(document.createElement("script"), { type: "module", async: false, text }));
}`;

/** The script that undoes `pack` on the scripts in the page's data, and runs them. */
const UNPACKER = `const { scripts } = JSON.parse(document.getElementById("${DATA_ID}").textContent);
const letters = atob(scripts.replaceAll("-", "+").replaceAll("_", "/"));
const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
const texts = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
${runningInOrder("texts")}`;

/** A page with its data, and then the HTML `body`. */
export function pageHtml(title: string, data: PageData, body: string): string {
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escape(title)}</title>
<link rel="icon" href="data:,">
<body>
<script type="application/json" id="${DATA_ID}">${json}</script>
${body}`;
}

/** A page that needs no other file, and runs the code of these modules in order. It ends with `licences`. */
export async function packedHtml(
  title: string,
  data: PageData,
  modules: string[],
  licences: string,
): Promise<string> {
  const scripts = await pack(JSON.stringify(modules));
  const comment = `<!--\n${licences.replace(/--!?>/g, "-- >")}\n-->`;
  const body = `<script type="module">${UNPACKER}</script>\n${comment}\n`;
  return pageHtml(title, { ...data, scripts }, body);
}
