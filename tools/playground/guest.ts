// The page's own script, in the playground's sandboxed frame.

import { el } from "../../host/page/dom/dom.ts";
import { openPage } from "../../host/page/boot.ts";
import { watchLoops } from "../../host/page/editing/loop_check.ts";
import { type Boot, ENDLESS, type News } from "./parts.ts";

/** Milliseconds that the earlier frame stays in sight while this one catches up. */
const PATIENCE = 400;

/** How many lines of `console.log` are kept, and the milliseconds between two reports of them. */
const LOG_LINES = 100, LOG_PERIOD = 100;

const { boot, port }: { boot: Boot; port: MessagePort } = Reflect.get(globalThis, "glowwormGuest");
const tell = (news: News): void => port.postMessage(news);

// A sandbox has no storage, so what a program saves lasts as long as its frame.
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
    tell({ problem: { message, line: line ? Number(line) : undefined } });
    return message;
  },
  onStart(timeline) {
    const show = (): void => tell({ shown: timeline.program.simulation.options.title });
    const timer = setTimeout(show, PATIENCE);
    const wait = (): void => {
      if (timeline.target !== undefined) return void requestAnimationFrame(wait);
      clearTimeout(timer);
      requestAnimationFrame(show);
    };
    requestAnimationFrame(wait);
  },
});
port.onmessage = () => tell({ history: page.history() });
// The editor shows errors, beside the code.
document.head.append(el("style", {}, ".error { display: none; }"));

watchLoops((busy) => {
  if (busy > 1000 * ENDLESS) throw new Error(`This loop was stopped after ${ENDLESS} seconds.`);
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
    tell({ log: lines.join("\n") });
  }, LOG_PERIOD);
};
