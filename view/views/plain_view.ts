import { isRemembered, Moment } from "../../model/change/moment.ts";
import { ALLOWS_DUPLICATES, listen } from "../../model/listeners.ts";
import { Reader } from "../../model/reader.ts";
import { Signal } from "../../model/signal.ts";
import { DisplayList } from "../list/display_list.ts";
import { DRAW_FUNCTION, LiveView, type ViewContext, type ViewRecipe } from "./view.ts";

/** A view that shows one drawing, which is made only when a frame needs it. */
export class PlainView extends LiveView {
  readonly piles = false;
  /** The source's latest value, and that value as it was at the end of the tick of its emission. */
  #latest: { value: unknown; asItWas?: Moment<unknown> } | undefined;
  #emissions = 0;
  #due = false;

  constructor(stage: ViewContext, recipe: ViewRecipe) {
    super(stage, recipe);
    const { clock } = stage.world, { source } = recipe;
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

  override beginTick(): void {
    if (!this.source) this.#due = true;
    // The coming tick may change the value in place, and a frame must not depend on when it is drawn.
    else if (this.#mayChangeUnseen && (this.#due || this.reader.reads.size > 0)) {
      this.#latest!.asItWas = new Moment(this.#latest!.value);
    }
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
    if (this.#latest === undefined || this.outdated || this.#mayChangeUnseen) return false;
    const shown = this.picture.list, list = new DisplayList();
    this.#draw(list, new Reader(this.stage.world, DRAW_FUNCTION, this.reader.id));
    if (list.length !== shown.length) return true;
    for (let i = 0; i < list.length; i++) if (!list.alike(i, shown, i)) return true;
    return false;
  }

  protected erase(n: number): void {
    this.#latest = undefined;
    this.picture.erase(n);
  }

  /** Whether the latest value could change with no emission. A model emits each of its changes. */
  get #mayChangeUnseen(): boolean {
    const latest = this.#latest;
    return isRemembered(latest?.value) && !latest.asItWas && !(this.source instanceof Signal);
  }

  #hear(value: unknown): void {
    this.#latest = { value };
    this.#emissions++;
    this.#due = true;
  }

  #draw(list: DisplayList, reader?: Reader): void {
    const { value, asItWas } = this.#latest!;
    this.call(list, asItWas ? asItWas.recall() : value, this.#emissions, reader);
  }
}
