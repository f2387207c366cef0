// What every page does before its program runs. It works even when the program does not.

import type { browser } from "../../platform/graphics.ts";
import type { Simulation } from "../../simulation.ts";
import type { Toolkit } from "../web/page_data.ts";
import { STYLE } from "../web/style.ts";
import { el } from "./dom/dom.ts";
import { graphics, packedUrl } from "./screen/graphics.ts";
import { type PageHooks, showPage } from "./page.ts";
import type { History, Timeline } from "./history/timeline.ts";

export interface OpenPage {
  showError(message: string): void;
  /** Whether the program has called `run`. */
  wasRun(): boolean;
  /** The present history. If the program never started, this is the history that it was given. */
  history(): History | undefined;
}

/** Makes the document ready for a program's call of `run`. */
export function openPage(hooks: PageHooks = {}): OpenPage {
  // Safari has no `using`. These are the symbols that the program's lowered form looks for.
  for (const name of ["dispose", "asyncDispose"]) {
    if (!(name in Symbol)) Reflect.set(Symbol, name, Symbol.for(`Symbol.${name}`));
  }
  // Chromium keeps ten frames of a stack, which may all be the toolkit's.
  if (hooks.explain) Reflect.set(Error, "stackTraceLimit", 50);
  document.head.append(el("style", {}, STYLE));

  const text = el("pre"), close = el("button", { onclick: () => box.remove() }, "Dismiss");
  const box = el("div", { className: "error", role: "alert" }, text, close);
  const showError = (message: string): void => {
    text.textContent = message;
    document.body.append(box);
  };
  const report = async (thrown: unknown): Promise<void> => {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    showError(await hooks.explain?.(error) ?? error.message);
  };
  addEventListener("error", ({ error }) => error && report(error));
  addEventListener("unhandledrejection", ({ reason }) => report(reason));

  let timeline: Timeline | undefined, wasRun = false;
  const page: NonNullable<typeof browser> = {
    graphics,
    packedUrl,
    async show(simulation, toolkit) {
      wasRun = true;
      timeline = await showPage(simulation as Simulation, toolkit as Toolkit, hooks, box);
    },
  };
  Reflect.set(globalThis, Symbol.for("glowworm.page"), page);
  return { showError, wasRun: () => wasRun, history: () => timeline?.history() ?? hooks.history };
}
