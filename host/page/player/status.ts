import { change, el, setText } from "../dom/dom.ts";
import { duration } from "../../../measure/units.ts";
import { icon, ICONS } from "../dom/icons.ts";
import type { LiveInput } from "../input/live_input.ts";
import type { Timeline } from "../history/timeline.ts";

/** Says what the run is doing, where the picture alone would not. */
export class Status {
  /** These lie over the picture. */
  readonly overlays: HTMLElement[];
  /** A line for under the controls. */
  readonly hint: HTMLElement = el("div", { className: "hint" });
  readonly #start: HTMLButtonElement;
  readonly #seeking: HTMLElement;
  readonly #progress = el("progress", { ariaLabel: "Rebuilding the run" });

  /** A `bare` page has no other button to play with. */
  constructor(
    private readonly timeline: Timeline,
    private readonly input: LiveInput,
    private readonly bare: boolean,
  ) {
    const onclick = (): void => timeline.play(true);
    this.#start = el("button", { className: "start starts", onclick }, icon(ICONS.Play), "Start");
    const skip = el("button", { onclick: () => timeline.skip() }, "Skip");
    skip.title = "Go on from the tick that it has got to";
    this.#seeking = el("div", { className: "winding" }, "Catching up", this.#progress, skip);
    this.overlays = [this.#start, this.#seeking];
  }

  update(): void {
    const { player: { paused, ended }, branch, target, run } = this.timeline;
    const isNew = branch.length === 0 && this.timeline.undos.length === 0;
    change(this.#start, { hidden: !(this.bare ? paused || ended : paused && isNew) });
    change(this.#seeking, { hidden: target === undefined });
    if (target) this.#progress.value = run.tick / target;
    setText(this.hint, this.#hint());
  }

  #hint(): string {
    const { timeline: { player, run, hasFuture, branch }, input } = this;
    const { rate, timeUnit } = run.simulation.options;
    const length = duration((branch.length / rate).toFixed(1), timeUnit);
    const takesInput = input.wantsKey() || input.wantsButtons;
    if (player.ended) return "The run has ended.";
    if (hasFuture) {
      const action = input.wantsKey() ? "A key" : takesInput ? "A click" : "A new setting";
      return `The run, as it is saved, goes on to ${length}. ${action} branches off.`;
    }
    if (!player.paused) return "";
    return takesInput ? "Paused. Each press or stroke runs one tick." : "Paused.";
  }
}
