import { el } from "../dom/dom.ts";

const STYLE = /* css */ `
.advice div { display: flex; gap: 8px; margin-top: 8px; padding: 8px 4px 8px 10px; border-left: 3px solid var(--accent); border-radius: 4px; background: var(--back); }
.advice b { color: var(--accent); }
.advice span { flex: 1; white-space: pre-wrap; overflow-wrap: anywhere; }
.advice button { height: 20px; border: 0; background: none; }
.bare > .advice { position: fixed; inset: 0 8px auto; }`;

/** Advice for a program's author. A hint stops nothing, so it must not look like an error. */
export class HintList {
  readonly element: HTMLElement = el("div", { className: "advice", role: "status" });
  /** A rewind makes a new run, which gives its hints again. */
  readonly #given = new Set<string>();

  constructor() {
    document.head.append(el("style", {}, STYLE));
  }

  add(text: string): void {
    if (this.#given.has(text)) return;
    this.#given.add(text);
    const hint = el("div", {}, el("b", {}, "Hint"), el("span", {}, text));
    hint.append(el("button", { ariaLabel: "Dismiss", onclick: () => hint.remove() }, "×"));
    this.element.append(hint);
  }

  clear(): void {
    this.#given.clear();
    this.element.replaceChildren();
  }
}
