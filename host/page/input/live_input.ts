import type { Input, InputEvent } from "../../../input/queue.ts";
import { MODIFIERS } from "../../../input/key_codes.ts";
import type { Scalar } from "../../../input/params.ts";
import type { Timeline } from "../history/timeline.ts";

/**
 * Takes the user's keys and pointer to a timeline. Input that the program listens for is an action:
 * it replaces a recorded future, and while paused it runs a tick, so that it shows. Other input,
 * such as a pointer on its way to a button, only joins a run that is live.
 */
export class LiveInput implements Input {
  /** The keys and buttons that have gone down in the run. */
  readonly #down = new Set<string | number>();
  /** A move that the run has not been given yet. */
  #move: InputEvent | undefined;
  #tickOwed = false;

  constructor(private readonly timeline: Timeline) {}

  /** Whether the program listens for a key, or with none given, for any. */
  wantsKey(code?: string): boolean {
    const { observed, asked } = this.timeline.run.input.keyboard;
    return observed || (code ? asked.has(code) : asked.size > 0);
  }

  get wantsButtons(): boolean {
    return this.timeline.run.mouse.listens;
  }

  keyDown(code: string): void {
    // A modifier is also how one leaves for another window.
    const isAction = this.wantsKey(code) && !MODIFIERS.includes(code);
    if (this.#give(["keyDown", code], isAction)) this.#down.add(code);
  }

  keyUp(code: string): void {
    if (this.#down.delete(code)) this.#give(["keyUp", code], false);
  }

  pointerMove(x: number, y: number): void {
    this.#move = ["pointerMove", x, y];
    const dragging = [...this.#down].some((each) => typeof each === "number");
    if (dragging || !this.timeline.player.paused) {
      this.#give(undefined, dragging && this.#dragIsAction);
    }
  }

  pointerDown(button = 0): void {
    if (this.#give(["pointerDown", button], this.wantsButtons)) this.#down.add(button);
  }

  pointerUp(button = 0): void {
    if (this.#down.delete(button)) this.#give(["pointerUp", button], this.#dragIsAction);
  }

  wheel(pixels: number): void {
    if (pixels !== 0) this.#give(["wheel", pixels], this.timeline.run.mouse.wheel$.observed);
  }

  blur(): void {
    if (this.#down.size > 0) this.#give(["blur"], false);
    this.#down.clear();
  }

  set(param: string, value: Scalar): void {
    this.timeline.give(["set", param, value]);
  }

  /** While paused, runs one tick if there have been actions. Call it once a frame. */
  stepForActions(): void {
    if (this.#tickOwed && this.timeline.player.paused) this.timeline.step();
    this.#tickOwed = false;
  }

  /** The rest of a drag is an action only in the run that its press went to. */
  get #dragIsAction(): boolean {
    return this.wantsButtons && !this.timeline.following;
  }

  /** Gives the latest move and then `event`. Says whether the run took them. */
  #give(event: InputEvent | undefined, isAction: boolean): boolean {
    const { timeline } = this;
    if (timeline.player.ended || timeline.following && !isAction) return false;
    for (const each of [this.#move, event]) if (each) timeline.give(each);
    this.#move = undefined;
    this.#tickOwed ||= isAction;
    return true;
  }
}
