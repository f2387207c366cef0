// The page's own script, as it runs in the playground's sandboxed iframe.

import { inspect } from "../../deps/loupe.ts";
import { el } from "../../host/page/dom/dom.ts";
import { openPage } from "../../host/page/boot.ts";
import { watchLoops } from "../../host/page/editing/loop_check.ts";
import { newBranch } from "../../host/page/history/branch.ts";
import type { History } from "../../host/page/history/timeline.ts";
import {
  AT_END,
  type Boot,
  BUSY_MS,
  type GuestMessage,
  LOG_LINES,
  type LogLine,
  type Problem,
} from "./parts.ts";

/** The longest that the earlier sandbox stays in sight while this one seeks. */
const CATCH_UP_MS = 400;

/** The milliseconds between two reports of the console, and the letters of one value in it. */
const LOG_PERIOD_MS = 100, LOG_LETTERS = 1000;

const PUT_OFF = "This is taking long, so the edit has not been run. Is it an endless loop?";

const { boot, port }: { boot: Boot; port: MessagePort } = Reflect.get(globalThis, "glowwormGuest");
const report = (message: GuestMessage): void => port.postMessage(message);

function problemOf({ message, stack }: Error): Problem {
  const [, line] = stack?.match(/program\.js:(\d+)/) ?? [];
  return { message, line: line ? Number(line) : undefined, isSlow: message.includes(PUT_OFF) };
}

// A sandbox has no storage, so what a program saves lasts only as long as the sandbox.
const stored: Record<string, string> = Object.create({
  getItem: (key: string) => Object.hasOwn(stored, key) ? stored[key] : null,
  setItem: (key: string, value: unknown) => stored[key] = String(value),
  removeItem: (key: string) => delete stored[key],
});
Object.defineProperty(globalThis, "localStorage", { value: stored });

/** A history that begins anew with the same settings. The page's Undo leads back. */
function restarted({ present, undos, speed }: History): History {
  const { branch: { start: { seed, params }, inputs } } = present;
  const changes = inputs.flatMap(({ input }) => input[0] === "set" ? [[input[1], input[2]]] : []);
  const branch = newBranch({ seed, params: { ...params, ...Object.fromEntries(changes) } });
  const left = { ...present, paused: true };
  return { present: { branch, tick: 0, paused: false }, undos: [...undos, left], redos: [], speed };
}

/** Whether the program runs only because it is being typed, and has not yet caught up. */
let isOnTrial = boot.reason === "type";

const page = openPage({
  history: boot.reason === "restart" && boot.history ? restarted(boot.history) : boot.history,
  explain(error) {
    report({ problem: problemOf(error) });
    return error.message;
  },
  onHint: (hint) => report({ hint: problemOf(hint) }),
  onStart(timeline) {
    const show = (): void => report({ shown: timeline.program.simulation.options.title });
    const timer = setTimeout(show, CATCH_UP_MS);
    const wait = (): void => {
      if (timeline.target !== undefined) return void requestAnimationFrame(wait);
      clearTimeout(timer);
      requestAnimationFrame(() => {
        isOnTrial = false;
        show();
      });
    };
    requestAnimationFrame(wait);
  },
});
// The editor shows errors, beside the code.
document.head.append(el("style", {}, ".error { display: none; }"));
Reflect.set(globalThis, AT_END, () => page.wasRun() || report({ noRun: true }));

// A program that opened a dialog on each tick would keep its author from the editor.
const askAuthor = confirm.bind(globalThis);
globalThis.alert = (message) => console.log(message);
globalThis.confirm = () => false;
globalThis.prompt = () => null;

// Some browsers run the editor on this thread, so a dialog is the only way to ask the author. What
// the program has been seen to need is added to its time, so a slow one is asked about only once.
let { longest } = boot, latest = 0, askedAt = 0;
watchLoops((busy) => {
  if (busy < latest) [longest, askedAt] = [Math.max(longest, latest), 0];
  latest = busy;
  if (busy < 2 * Math.max(longest, askedAt) + BUSY_MS[isOnTrial ? "typed" : "asked"]) return;
  askedAt = busy;
  const seconds = Math.round(busy / 1000), { line } = problemOf(new Error());
  const question = `The program has been busy for ${seconds} seconds, and is at line ${line}.`;
  if (!isOnTrial && !askAuthor(`${question} Stop it?`)) return;
  latest = askedAt = 0;
  return isOnTrial ? PUT_OFF : `This was stopped after ${seconds} seconds.`;
});
port.onmessage = () =>
  report({ progress: { history: page.history(), longest: Math.max(longest, latest) } });

const lines: LogLine[] = [];
const inWords = (value: unknown): string =>
  typeof value === "string"
    ? value.slice(0, LOG_LETTERS)
    : inspect(value, { truncate: LOG_LETTERS });
for (const level of ["log", "info", "debug", "warn", "error"] as const) {
  console[level] = (...values: unknown[]): void => {
    if (lines.length === 0) setTimeout(() => report({ log: lines.splice(0) }), LOG_PERIOD_MS);
    if (lines.push({ level, text: values.map(inWords).join(" ") }) > LOG_LINES) lines.shift();
  };
}
