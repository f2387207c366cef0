// The page's own script, as it runs in the playground's sandboxed iframe.

import { el } from "../../host/page/dom/dom.ts";
import { openPage } from "../../host/page/boot.ts";
import { watchLoops } from "../../host/page/editing/loop_check.ts";
import { type Boot, type GuestMessage, LOOP_LIMIT_SECONDS } from "./parts.ts";

/** The longest that the earlier sandbox stays in sight while this one seeks. */
const CATCH_UP_MS = 400;

/** How many lines of `console.log` are kept, and the milliseconds between two reports of them. */
const LOG_LINES = 100, LOG_PERIOD_MS = 100;

const { boot, port }: { boot: Boot; port: MessagePort } = Reflect.get(globalThis, "glowwormGuest");
const report = (message: GuestMessage): void => port.postMessage(message);

// A sandbox has no storage, so what a program saves lasts only as long as the sandbox.
const stored = new Map<string, string>();
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: unknown) => stored.set(key, String(value)),
    removeItem: (key: string) => stored.delete(key),
  },
});

const page = openPage({
  history: boot.history,
  explain({ message, stack }) {
    const [, line] = stack?.match(/program\.js:(\d+)/) ?? [];
    report({ problem: { message, line: line ? Number(line) : undefined } });
    return message;
  },
  onStart(timeline) {
    const show = (): void => report({ shown: timeline.program.simulation.options.title });
    const timer = setTimeout(show, CATCH_UP_MS);
    const wait = (): void => {
      if (timeline.target !== undefined) return void requestAnimationFrame(wait);
      clearTimeout(timer);
      requestAnimationFrame(show);
    };
    requestAnimationFrame(wait);
  },
});
port.onmessage = () => report({ history: page.history() });
// The editor shows errors, beside the code.
document.head.append(el("style", {}, ".error { display: none; }"));

watchLoops((busy) => {
  if (busy > 1000 * LOOP_LIMIT_SECONDS) {
    throw new Error(`This loop was stopped after ${LOOP_LIMIT_SECONDS} seconds.`);
  }
});

function inWords(value: unknown): string {
  try {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  } catch {
    return "an object that holds itself";
  }
}

const lines: string[] = [];
let reporting = false;
console.log = (...values: unknown[]): void => {
  if (lines.push(values.map(inWords).join(" ").slice(0, 500)) > LOG_LINES) lines.shift();
  if (reporting) return;
  reporting = true;
  setTimeout(() => {
    reporting = false;
    report({ log: lines.join("\n") });
  }, LOG_PERIOD_MS);
};
