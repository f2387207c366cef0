import { listen, TOLERANT } from "../../model/listeners.ts";
import { ModelSubject } from "../../model/model.ts";
import { Emitted } from "./emitted.ts";
import { Recheck } from "./recheck.ts";
import { LiveView, type ViewContext, type ViewRecipe } from "./view.ts";

const isBlind = (source: unknown): boolean => source instanceof ModelSubject && source.blind;

/** A view that shows one drawing, which is made only when a frame needs it. */
export class PlainView extends LiveView {
  readonly piles = false;
  readonly #recheck: Recheck;
  #latest: Emitted<unknown> | undefined;
  #emissions = 0;
  #due = false;

  constructor(stage: ViewContext, recipe: ViewRecipe) {
    super(stage, recipe);
    const { clock } = stage.world, { source } = recipe;
    this.#recheck = new Recheck(clock.rate);
    if (source) {
      this.subscription = listen(clock, TOLERANT.on(source), (value) => this.#hear(value));
    } else this.#hear(undefined);
  }

  get drawings(): number {
    return Number(this.#latest !== undefined);
  }

  endTick(): void {
    this.#latest?.keep(this.#tick);
  }

  refresh(): void {
    if (this.#latest === undefined) return;
    const recheck = this.#recheck, trusted = this.#trusted;
    if (this.#due || this.reader.outdated) {
      this.#due = recheck.skipped = false;
      this.stage.stats.draws++;
      const value = this.#latest.at(this.#tick);
      recheck.time(this.#tick, () => this.call(this.picture.begin(), value, this.#emissions));
    } else if (recheck.due(this.#tick, trusted)) {
      if (this.#hasChanged()) this.#acceptChange();
      else recheck.foundNothing(trusted);
    }
  }

  confirm(): void {
    if (this.#latest === undefined) return;
    if (this.#due || this.reader.outdated) {
      this.#recheck.skipped = false;
      this.#differs(true);
    }
    if (this.#hasChanged(true)) this.#checkIsRepeatable();
  }

  protected erase(n: number): void {
    this.#latest = undefined;
    this.picture.erase(n);
  }

  get #tick(): number {
    return this.stage.world.clock.count;
  }

  /** Whether it names a source, and all that it is known to show tells of its changes. */
  get #trusted(): boolean {
    if (!this.source || this.#latest!.unwatched || isBlind(this.source)) return false;
    for (const read of this.reader.reads) if (isBlind(read)) return false;
    return true;
  }

  #hear(value: unknown): void {
    this.#latest = new Emitted(value, this.source instanceof ModelSubject);
    if (this.stage.betweenTicks) this.#latest.keep(this.#tick);
    this.#emissions++;
    this.#due = true;
  }

  /** Draws it again, and says whether that gave another drawing. */
  #differs(thorough = false): boolean {
    const value = this.#latest!.at(this.#tick);
    return this.picture.redraw((list) => {
      this.#recheck.time(this.#tick, () => this.call(list, value, this.#emissions, thorough));
    });
  }

  /** Whether it has changed for no known cause. That is an error if a frame may have missed it. */
  #hasChanged(thorough = false): boolean {
    const recheck = this.#recheck, { skipped } = recheck;
    recheck.skipped = false;
    if (!this.#differs(thorough)) return false;
    if (!skipped) return true;
    this.#checkIsRepeatable();
    this.refuse(
      "this view shows something that changed unwatched, such as a plain variable, so some frames " +
        "were out of date. Keep that in a model, or give the view sim.time$ as its source.",
    );
    return true;
  }

  #acceptChange(): void {
    this.stage.stats.draws++;
    if (!this.#recheck.restless) this.#checkIsRepeatable();
    this.#recheck.restless = true;
  }

  /** It takes two differences, since a clock on show may have just turned over. */
  #checkIsRepeatable(): void {
    if (!this.#differs() || !this.#differs()) return;
    this.refuse(
      "this view draws something else each time, within one tick. Its draw function changes a " +
        "variable or reads the wall clock. Keep what changes in a model, or use sim.time$.",
    );
  }
}
