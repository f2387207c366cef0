import { Moment } from "../../model/change/moment.ts";
import { listen } from "../../model/listeners.ts";
import type { Projection } from "../list/transform.ts";
import { Drawings } from "./drawings.ts";
import type { Pile } from "./pile.ts";
import { LiveView, type ViewContext, type ViewRecipe } from "./view.ts";

/** A view whose drawings pile up. It draws at the end of each tick, whether or not a frame follows. */
export class PilingView extends LiveView {
  declare readonly picture: Pile;
  /** The values that are still to be drawn. */
  readonly #due: Moment<unknown>[] = [];
  #turns = 0;
  #projection: Projection | undefined;
  /** With no source: its latest drawing, to tell whether the next would be another. */
  readonly #latest: Drawings | undefined;

  constructor(stage: ViewContext, recipe: ViewRecipe) {
    super(stage, recipe);
    const { source } = recipe;
    if (source) this.subscription = listen(this.clock, source, (value) => this.#hear(value));
    else {
      this.#latest = new Drawings();
      this.#hear(undefined);
    }
  }

  get drawings(): number {
    return Math.min(this.picture.most, this.picture.count + this.#due.length);
  }

  get outdated(): boolean {
    return this.#due.length > 0;
  }

  endTick(): void {
    if (this.#latest && !this.clock.halted) {
      const { outdated } = this.reader;
      const differs = this.#latest.redraw((list) => this.call(list, undefined, 0));
      if (outdated || differs) this.#due[0] = new Moment(undefined);
    }
    this.refresh();
    const { picture, stage } = this, tick = this.clock.count;
    if (picture.fades) picture.age(tick, this.#hasMoved());
    const images = picture.full && stage.flatten(this);
    if (images) picture.flatten(images, tick);
  }

  // A mark that is kept belongs to its emission: a new colour must not draw it again.
  refresh(): void {
    const { stage, picture } = this;
    if (this.#due.length === 0) return;
    for (const emitted of this.#due) {
      stage.stats.draws++;
      const turn = this.source ? ++this.#turns : 0;
      picture.add(this.clock.count, (list) => this.call(list, emitted.recall(), turn));
      if (!stage.drawn) picture.forget();
    }
    this.#due.length = 0;
  }

  protected erase(n: number): void {
    this.refresh();
    this.picture.erase(n);
  }

  /** Whether the camera has moved its drawings since the last tick. */
  #hasMoved(): boolean {
    const last = this.#projection, now = this.#projection = this.stage.projection(this.inWorld, 1);
    return last !== undefined && !now.equals(last);
  }

  #hear(value: unknown): void {
    this.#due.push(new Moment(value));
  }
}
