import { Moment } from "../../model/change/moment.ts";
import { ALLOWS_DUPLICATES, listen } from "../../model/listeners.ts";
import { isCurrent } from "../../model/pipes/current.ts";
import type { Reader } from "../../model/reader.ts";
import { DisplayList } from "../list/display_list.ts";
import { LiveView, type ViewContext, type ViewRecipe } from "./view.ts";

/** A view that shows one drawing, which is made only when a frame needs it. */
export class PlainView extends LiveView {
  /** Gives the source's latest value as it was emitted. It is absent while nothing is shown. */
  #latest: (() => unknown) | undefined;
  #emissions = 0;
  #due = false;

  constructor(stage: ViewContext, recipe: ViewRecipe) {
    super(stage, recipe);
    const { clock } = this, { source } = recipe;
    if (!source) this.#hear(undefined);
    else {
      this.subscription = listen(clock, ALLOWS_DUPLICATES.on(source), (value) => this.#hear(value));
    }
  }

  get drawings(): number {
    return Number(this.#latest !== undefined);
  }

  get outdated(): boolean {
    return this.#latest !== undefined && (this.#due || this.reader.outdated);
  }

  endTick(): void {
    if (!this.source) this.#due = true;
  }

  refresh(): void {
    const { picture, stage } = this;
    this.#due = false;
    if (this.source) this.#draw(picture.begin());
    else if (!picture.redraw((list) => this.#draw(list))) return;
    stage.stats.draws++;
  }

  /** For hints: whether another call of the draw function would give another drawing. */
  wouldDiffer(): boolean {
    if (this.#latest === undefined || this.outdated) return false;
    const shown = this.picture.list, list = new DisplayList();
    this.#draw(list, this.reader.twin());
    if (list.length !== shown.length) return true;
    for (let i = 0; i < list.length; i++) if (!list.alike(i, shown, i)) return true;
    return false;
  }

  protected erase(n: number): void {
    this.#latest = undefined;
    this.picture.erase(n);
  }

  #hear(value: unknown): void {
    const { source, stage } = this;
    // The value may be changed in place before a frame, and a frame must not depend on when it is drawn.
    const moment = source && stage.drawn && !isCurrent(source) ? new Moment(value) : undefined;
    this.#latest = () => moment ? moment.recall() : value;
    this.#emissions++;
    this.#due = true;
  }

  #draw(list: DisplayList, reader?: Reader): void {
    this.call(list, this.#latest!(), this.#emissions, reader);
  }
}
