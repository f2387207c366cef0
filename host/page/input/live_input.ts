import type { Input, InputEvent } from "../../../input/queue.ts";
import { MODIFIERS } from "../../../input/key_codes.ts";
import type { Scalar } from "../../../input/params.ts";
import type { Timeline } from "../history/timeline.ts";

/**
 * Passes the user's keys and pointer to a timeline. Input that the program listens for is an
 * action: it can start a new branch, and while paused it runs a tick, so that its effect shows.
 * Other input, such as a pointer on its way to a button, is dropped while the branch has a future.
 */
export class LiveInput implements Input {
  /** The keys and buttons that have gone down in the run. */
  readonly #down = new Set<string | number>();
  /** A move that the run has not been given yet. */
  #move: InputEvent | undefined;
  #needsTick = false;

  /** `named` are the keys that the program's text mentions. */
  constructor(
    private readonly timeline: Timeline,
    private readonly named: readonly string[] = [],
  ) {}

  /**
   * Whether the program uses a key, or with none given, any. One that its text names counts from
   * tick 0, though no update has asked about it yet.
   */
  wantsKey(code?: string): boolean {
    if (code ? this.named.includes(code) : this.named.length > 0) return true;
    return this.timeline.run.input.keyboard.hears(code);
  }

  /** The keys to offer where there is no keyboard. */
  get keysInUse(): string[] {
    const { observed, asked } = this.timeline.run.input.keyboard;
    if (!observed && asked.size === 0) return [];
    const codes = [...new Set([...this.named, ...asked])].sort();
    // The program listens for keys and names none, so offer Space.
    return codes.length > 0 ? codes : ["Space"];
  }

  /** Whether the program uses the pointer in any way. */
  get wantsPointer(): boolean {
    const { listens, placeWasRead, move$, wheel$ } = this.timeline.run.mouse;
    return listens || placeWasRead || move$.observed || wheel$.observed;
  }

  get wantsButtons(): boolean {
    return this.timeline.run.mouse.listens;
  }

  keyDown(code: string): void {
    // A modifier is no action, since it also begins a switch to another window.
    const isAction = this.wantsKey(code) && !MODIFIERS.includes(code);
    if (this.#send(["keyDown", code], isAction)) this.#down.add(code);
  }

  keyUp(code: string): void {
    if (this.#down.delete(code)) this.#send(["keyUp", code], false);
  }

  type(text: string): void {
    if (text !== "") this.#send(["type", text], true);
  }

  pointerMove(x: number, y: number): void {
    this.#move = ["pointerMove", x, y];
    const dragging = [...this.#down].some((each) => typeof each === "number");
    if (dragging || !this.timeline.player.paused) {
      this.#send(undefined, dragging && this.#dragIsAction);
    }
  }

  pointerDown(button = 0): void {
    if (this.#send(["pointerDown", button], this.wantsButtons)) this.#down.add(button);
  }

  pointerUp(button = 0): void {
    if (this.#down.delete(button)) this.#send(["pointerUp", button], this.#dragIsAction);
  }

  wheel(pixels: number): void {
    if (pixels !== 0) this.#send(["wheel", pixels], this.timeline.run.mouse.wheel$.observed);
  }

  blur(): void {
    if (this.#down.size > 0) this.#send(["blur"], false);
    this.#down.clear();
  }

  set(param: string, value: Scalar): void {
    this.timeline.addInput(["set", param, value]);
  }

  /** While paused, runs one tick if there have been actions. Call it once a frame. */
  stepForActions(): void {
    if (this.#needsTick && this.timeline.player.paused) this.timeline.step();
    this.#needsTick = false;
  }

  /** The rest of a drag never starts a branch: it counts only in the branch that got its press. */
  get #dragIsAction(): boolean {
    return this.wantsButtons && !this.timeline.hasFuture;
  }

  /** Sends the pending move and then `event`. Returns false if they were dropped. */
  #send(event: InputEvent | undefined, isAction: boolean): boolean {
    const { timeline } = this;
    if (timeline.player.ended || timeline.hasFuture && !isAction) return false;
    for (const each of [this.#move, event]) if (each) timeline.addInput(each);
    this.#move = undefined;
    this.#needsTick ||= isAction;
    return true;
  }
}
