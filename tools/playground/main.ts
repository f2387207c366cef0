// The playground's page: an editor beside the running program.

import { download, el, fileName } from "../../host/page/dom/dom.ts";
import { packedHtml } from "../../host/web/html.ts";
import { keysNamedIn } from "../../host/web/build/named_keys.ts";
import { pack } from "../../host/web/packed_text.ts";
import type { PageData } from "../../host/web/page_data.ts";
import { STYLE } from "../../host/web/style.ts";
import { ask } from "./checker.ts";
import { compile, CompileError, forDeno } from "./compile.ts";
import { draftAt, drafted, keepDraft, onDraftElsewhere, originalAt } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { type Parts, type Problem, SOURCE_FOLDER } from "./parts.ts";
import { Preview } from "./preview.ts";
import { CODE_STYLE, PLAYGROUND_STYLE } from "./style.ts";

/** Milliseconds after the last keystroke at which the code is run. */
const DEBOUNCE_MS = 450;

const parts: Parts = Reflect.get(globalThis, "glowwormParts");

/** The program in the editor: its address, its code before any edit, and its title once it has run. */
const current = { address: "", original: "", title: "Glowworm" };
let timer: ReturnType<typeof setTimeout> | undefined;

const problemBar = el("button", { className: "problem", role: "alert", hidden: true });
const log = el("pre", { className: "log", role: "log", hidden: true });
const notice = el("p", { className: "notice", role: "status" });
const menu = el("select", { ariaLabel: "Program", onchange: () => location.hash = menu.value });

const editor = new Editor(parts.names, {
  onRun: run,
  onChange(code) {
    runSoon();
    notice.replaceChildren();
    // The draft is safe before the code runs, whatever that then does.
    try {
      keepDraft(current.address, code === current.original ? undefined : code);
    } catch {
      notice.textContent = "This browser will not keep your work. Save it, or share a link.";
    }
  },
});

const preview = new Preview({
  onTitle(title) {
    current.title = title;
    document.title = `${title} · Glowworm playground`;
  },
  onProblem: showProblem,
  onLog(text) {
    log.textContent = text;
    log.hidden = false;
    log.scrollTop = log.scrollHeight;
  },
});

function showProblem(problem?: Problem): void {
  editor.mark(problem);
  problemBar.hidden = !problem;
  const place = problem?.line ? `Line ${problem.line}` : "";
  problemBar.replaceChildren(el("b", {}, place), problem?.message ?? "");
  problemBar.onclick = () => editor.goTo(problem?.line);
}

/** The code as a module. If it does not compile, this shows the problem and gives undefined. */
function compiled(options: { guarded: boolean }): string | undefined {
  try {
    return compile(editor.code, parts, options);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    showProblem(error);
    if (error.line !== undefined) return;
    const { code } = editor;
    ask(code, "syntaxError").then((found) => found && code === editor.code && showProblem(found));
  }
}

function pageData(): PageData {
  const { code } = editor;
  return {
    assets: parts.assets.filter(({ name }) => code.includes(name)),
    keys: keysNamedIn(code),
  };
}

function run(): void {
  clearTimeout(timer);
  showMenu();
  const program = compiled({ guarded: true }), { guest, toolkit } = parts.scripts;
  if (program === undefined) return;
  showProblem();
  log.hidden = true;
  preview.run(pageData(), [guest, toolkit, `${program}\n//# sourceURL=program.js`]);
  editor.check();
}

function runSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(run, DEBOUNCE_MS);
}

function showMenu(): void {
  const edited = drafted(), { address } = current;
  const option = (value: string, title: string): HTMLElement =>
    el("option", { value }, `${title}${value && edited.includes(value) ? " (edited)" : ""}`);
  const shared = [...new Set([...edited, address])].filter((each) => each.startsWith("code="));
  const titleAt = (each: string): string => draftAt(each)?.match(/title\W+([\w ]+)/)?.[1] ?? "code";
  const examples = Object.entries(parts.examples).map(([name, { title }]) => option(name, title));
  menu.replaceChildren(
    option("", "Your sketch"),
    ...shared.map((each) => option(each, `Shared ${titleAt(each)}`)),
    el("optgroup", { label: "Examples" }, ...examples),
  );
  menu.value = address;
  reset.disabled = editor.code === current.original;
}

async function openAddress(): Promise<void> {
  let address = location.hash.slice(1);
  notice.replaceChildren();
  const original = await originalAt(address, parts).catch((error: Error) => {
    notice.textContent = `${error.message} Here is your own sketch.`;
    return originalAt(address = "", parts);
  });
  Object.assign(current, { address, original });
  editor.open(draftAt(address) ?? original);
  preview.clear();
  run();
}

async function share(): Promise<void> {
  const value = new URL(`#code=${await pack(editor.code)}`, location.href).href;
  const field = el("input", { type: "text", ariaLabel: "Link", readOnly: true, value });
  const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
  notice.replaceChildren(
    copied ? "This link to your code has been copied." : "Copy this link.",
    field,
  );
  field.select();
}

async function savePage(): Promise<void> {
  const program = compiled({ guarded: false }), { page, toolkit } = parts.scripts;
  if (program === undefined) return;
  const html = await packedHtml(current.title, pageData(), [page, toolkit, program]);
  download(fileName(current.title, "html"), new Blob([html]));
}

function saveSource(): void {
  const source = new URL(SOURCE_FOLDER, location.href).href;
  const name = fileName(current.title, "ts");
  download(name, new Blob([forDeno(editor.code, parts, source)]));
  notice.replaceChildren("Run it with ", el("code", {}, `deno run -A ${name}`));
}

const button = (name: string, title: string, onclick: () => void): HTMLButtonElement =>
  el("button", { title, onclick }, name);
const reset = button("Reset", "Back to the original code", () => editor.replace(current.original));
const bar = el(
  "header",
  {},
  el("a", { href: "index.html", title: "The gallery" }, "Glowworm"),
  menu,
  reset,
  el(
    "div",
    {},
    button("Share", "A link that holds this code", share),
    button("Save .html", "One file that runs offline", savePage),
    button("Save .ts", "A program for Deno", saveSource),
  ),
);
const pane = el("div", { className: "pane" }, notice, editor.element, log, problemBar);
document.head.append(el("style", {}, STYLE + CODE_STYLE + PLAYGROUND_STYLE));
document.body.append(bar, pane, preview.element);

addEventListener("hashchange", openAddress);
// A tab with an older draft would overwrite the newer one at its next keystroke.
onDraftElsewhere((address) => {
  if (address !== current.address) return;
  editor.open(draftAt(address) ?? current.original);
  runSoon();
});
await openAddress();
