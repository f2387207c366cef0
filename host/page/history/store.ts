import type { InputEvent } from "../../../input/queue.ts";
import type { Run } from "../../../run.ts";
import { Store } from "../../live/store.ts";
import type { Timeline } from "./timeline.ts";

/** Where the page is: its path, or in `<iframe srcdoc>` its host's path and which frame it is. */
export function placeOfPage(): string {
  if (location.href !== "about:srcdoc" || !frameElement) return location.pathname;
  const { id, ownerDocument: host } = frameElement;
  const frames: Element[] = [...host.querySelectorAll("iframe[srcdoc]")];
  return `${host.location.pathname}#${id || frames.indexOf(frameElement)}`;
}

/**
 * The page's store. It takes changes only from new ticks of the visitor's own play. Where it holds
 * another value than the run does, after a rewind or from another tab, the run gets that as input.
 */
export class PageStore extends Store {
  /** The run that has all of the store's values, so that its changes can be stored. */
  #inStep: Run | undefined;

  /** Call it with each new run. One that began from the store is in step with it. */
  attach(run: Run): void {
    this.#inStep = run.options.saved === this ? run : undefined;
  }

  /** Call it when another tab may have written to the store. */
  changedElsewhere(): void {
    this.#inStep = undefined;
  }

  /** Call it before a tick that the branch has not had yet. Returns the input to begin it with. */
  catchUp({ run, branch }: Timeline): InputEvent[] {
    if (!branch.own || run === this.#inStep) return [];
    this.#inStep = run;
    run.saved.changes.clear();
    return [...new Map(this)]
      .filter(([name, text]) => run.saved.isOwn(name) && text !== run.saved.latest.get(name))
      .map(([name, text]) => ["stored", name, text]);
  }

  /** Call it after each frame's ticks. */
  update({ run }: Timeline): void {
    if (run === this.#inStep) this.keep(run);
  }
}
