// The playground's page: an editor beside the running program.

import { download, el, fileName } from "../../host/page/dom/dom.ts";
import { HintList } from "../../host/page/editing/hint_list.ts";
import { packedHtml } from "../../host/web/html.ts";
import { keysNamedIn } from "../../host/web/build/named_keys.ts";
import type { PageData } from "../../host/web/page_data.ts";
import { STYLE } from "../../host/web/style.ts";
import { addressOf } from "./addresses.ts";
import { ask, suggestion } from "./checker.ts";
import { compile, CompileError, forDeno, isEditOf } from "./compile.ts";
import { Editor } from "./editor.ts";
import { button, Log, type Notify, ProblemBar } from "./messages.ts";
import { AT_END, type Parts, type Problem, type Reason, SOURCE_FOLDER } from "./parts.ts";
import { Preview } from "./preview.ts";
import { CODE_STYLE, PLAYGROUND_STYLE } from "./style.ts";
import { Workspace } from "./workspace.ts";

/** Milliseconds after the last keystroke at which the code is run. */
const DEBOUNCE_MS = 450;

const parts: Parts = Reflect.get(globalThis, "glowwormParts");

/** The code that was run last. `outcome` gives its title, or nothing if it does not start. */
let attempt: { code: string; outcome: Promise<string | void>; settle(title?: string): void };
/** The code of the program in sight. */
let shownCode = "";
let timer: ReturnType<typeof setTimeout> | undefined;

const notice = el("p", { className: "notice", role: "status" });
const notify: Notify = (...content) => notice.replaceChildren(...content);
const log = new Log(), hints = new HintList();
const problemBar = new ProblemBar((line) => editor.goTo(line), () => run("continue"));

const editor: Editor = new Editor(parts.names, {
  onRun: run,
  onChange() {
    notify();
    // The sketch is safe before the code runs, whatever that then does.
    workspace.keep();
    clearTimeout(timer);
    timer = setTimeout(
      () => run(isEditOf(attempt.code, editor.code) ? "type" : "open"),
      DEBOUNCE_MS,
    );
  },
});

const workspace = new Workspace(parts, editor, notify, () => {
  clearTimeout(timer);
  timer = undefined;
  preview.clear();
  run("open");
});

const preview = new Preview({
  onShown(title) {
    shownCode = attempt.code;
    attempt.settle(title);
    document.title = `${title} · Glowworm playground`;
    if (problemBar.problem === noRun) showProblem();
  },
  async onProblem(problem) {
    showProblem(problem);
    const advice = await suggestion(attempt.code, problem.message, parts.names);
    if (!advice || problemBar.problem !== problem) return;
    showProblem({ ...problem, message: `${problem.message.replace(/\.?$/, ".")} ${advice}` });
  },
  onHint: ({ line, message }) => hints.add(line ? `Line ${line}: ${message}` : message),
  onNoRun() {
    const name = attempt.code.match(/([\w$]+)\s*=\s*simulation\(/)?.[1] ?? "simulation(…)";
    const message =
      `The program has not called run, so it shows nothing. End it with: await run(${name});`;
    if (!problemBar.problem) showProblem(noRun = { message });
  },
  onLog: (lines) => log.add(lines),
});

/** The problem that goes away if the program calls `run` after all, as from a timer. */
let noRun: Problem | undefined;

function showProblem(problem?: Problem): void {
  if (problem) attempt.settle();
  editor.mark(problem);
  problemBar.show(problem);
}

function pageData(code: string, program: string): PageData {
  return {
    // The compiled program includes the examples that it imports.
    assets: parts.assets.filter(({ name }) => program.includes(name)),
    keys: keysNamedIn(code),
  };
}

function run(reason: Reason): void {
  const { code } = editor, { guest, toolkit } = parts.scripts;
  let settle!: (title?: string) => void;
  attempt?.settle();
  attempt = { code, outcome: new Promise((resolve) => settle = resolve), settle };
  if (timer !== undefined) workspace.showChanges();
  clearTimeout(timer);
  timer = undefined;
  try {
    const program = compile(code, parts, { guarded: true });
    showProblem();
    log.clear();
    hints.clear();
    const script = `${program}\n;${AT_END}();\n//# sourceURL=program.js`;
    // Another program has no use for the last one's moment.
    const takesOver = isEditOf(shownCode, code);
    preview.run(pageData(code, program), [guest, toolkit, script], reason, takesOver);
    editor.check();
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    showProblem(error);
    if (error.line !== undefined) return;
    ask(code, "syntaxError").then((found) => found && code === editor.code && showProblem(found));
  }
}

async function share(): Promise<void> {
  const value = new URL(`#${await addressOf(editor.code)}`, location.href).href;
  const field = el("input", { type: "text", ariaLabel: "Link", readOnly: true, value });
  const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
  notify(copied ? "This link to your code has been copied." : "Copy this link.", field);
  field.select();
}

async function savePage(): Promise<void> {
  if (attempt.code !== editor.code || problemBar.problem?.isSlow) run("continue");
  const { code, outcome } = attempt, { name } = workspace, title = await outcome;
  if (title === undefined || problemBar.problem) {
    return notify("Only a program that runs can be saved as a page. Save .ts keeps any code.");
  }
  const program = compile(code, parts), { page, toolkit } = parts.scripts;
  const scripts = [page, toolkit, program];
  const html = await packedHtml(title, pageData(code, program), scripts, parts.licences);
  download(fileName(name, "html"), new Blob([html]));
}

function saveSource(): void {
  const source = new URL(SOURCE_FOLDER, location.href).href, name = fileName(workspace.name, "ts");
  download(name, new Blob([forDeno(editor.code, parts, source)]));
  notify("Run it with ", el("code", {}, `deno run -A ${name}`));
}

const header = el(
  "header",
  {},
  el("a", { href: "index.html", title: "The gallery" }, "Glowworm"),
  el("a", { href: "manual/index.html", target: "_blank" }, "Manual"),
  el(
    "div",
    {},
    button("Share", "A link that holds this code", share),
    button("Save .html", "One file that runs offline", savePage),
    button("Save .ts", "A program for Deno", saveSource),
  ),
);
const runButton = button("Run", "From the beginning (Ctrl+Enter)", () => run("restart"));
runButton.className = "run";
const undoButton = button("Undo", "Take back the last edit (Ctrl+Z)", () => editor.undo());
const pane = el(
  "div",
  { className: "pane" },
  el("div", { className: "sketches" }, ...workspace.controls, undoButton, runButton),
  notice,
  editor.element,
  hints.element,
  log.element,
  problemBar.element,
);
document.head.append(el("style", {}, STYLE + CODE_STYLE + PLAYGROUND_STYLE));
document.body.append(header, pane, preview.element);
await workspace.openAddress();
