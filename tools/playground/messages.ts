// What the playground says: a notice above the code, and below it the console and a problem.

import { el } from "../../host/page/dom/dom.ts";
import { LOG_LINES, type LogLine, type Problem } from "./parts.ts";

/** Replaces the notice. With nothing, it takes the notice away. */
export type Notify = (...content: (Node | string)[]) => void;

export function button(name: string, title: string, onclick: () => void): HTMLButtonElement {
  return el("button", { title, onclick }, name);
}

/** The console's latest lines. While it is scrolled back, new ones wait. */
export class Log {
  readonly element: HTMLElement = el("div", {
    className: "log",
    role: "log",
    tabIndex: 0,
    onscroll: () => this.add([]),
  });
  #waiting: LogLine[] = [];

  add(lines: LogLine[]): void {
    const { element } = this, { scrollHeight, scrollTop, clientHeight } = element;
    this.#waiting = [...this.#waiting, ...lines].slice(-LOG_LINES);
    // A scroll position may be a fraction, and the heights are rounded.
    if (this.#waiting.length === 0 || scrollHeight - scrollTop - clientHeight > 2) return;
    for (const { level, text } of this.#waiting.splice(0)) {
      element.appendChild(el("div", {}, String(text))).dataset.level = level;
    }
    while (element.childElementCount > LOG_LINES) element.firstChild!.remove();
    element.scrollTop = element.scrollHeight;
  }

  clear(): void {
    this.#waiting = [];
    this.element.replaceChildren();
  }
}

/** The problem that stopped the program. */
export class ProblemBar {
  readonly element: HTMLElement = el("div", { className: "problem", role: "alert", hidden: true });
  problem: Problem | undefined;

  constructor(private readonly goTo: (line?: number) => void, private readonly goOn: () => void) {}

  show(problem: Problem | undefined): void {
    this.problem = problem;
    this.element.hidden = !problem;
    if (!problem) return;
    const { message, line, isSlow } = problem, place = el("b", {}, line ? `Line ${line}` : "");
    this.element.replaceChildren(
      el("button", { onclick: () => this.goTo(line) }, place, message),
      isSlow ? button("Keep going", "Ctrl+S", this.goOn) : "",
    );
  }
}
