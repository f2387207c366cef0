/** Milliseconds. A draw function that is quicker than this is called again after every tick. */
const CHEAP = 0.25;
/** Milliseconds that slow calls may take in a row, and find nothing, before they are spaced out. */
const PATIENCE = 30;
/** Spaced-out calls take at most this share of the simulated time. */
const SHARE = 0.01;
/** Seconds that a view which names its source goes unasked, at the least. */
const TRUST = 5;

/**
 * Decides when a view is asked for its drawing again, though nothing that it is known to depend on
 * has changed. It may read a plain variable or an agent's field, which cannot be watched.
 */
export class Recheck {
  /** Whether a frame has shown its drawing without asking, since it was last drawn. */
  skipped = false;
  /** Whether it has been seen to change for no known cause, and so is always asked. */
  restless = false;
  readonly #rate: number;
  #askedAt = -1;
  /** Ticks that it goes unasked, if it is costly and if it is trusted. */
  #gap = 0;
  #trustedGap: number;
  #lastTime = Infinity;
  /** Milliseconds that a call takes. One slow call is more likely the machine's fault. */
  #cost = 0;
  #wasted = 0;

  constructor(rate: number) {
    this.#rate = rate;
    this.#trustedGap = TRUST * rate;
  }

  /** Whether to ask it for a frame at this tick. If it is `trusted`, all that it shows is watched. */
  due(tick: number, trusted: boolean): boolean {
    if (tick === this.#askedAt) return false;
    const gap = this.restless ? 0 : trusted ? Math.max(this.#gap, this.#trustedGap) : this.#gap;
    if (tick - this.#askedAt > gap) return true;
    this.skipped = true;
    return false;
  }

  /** Times a call of the draw function at this tick. */
  time(tick: number, call: () => void): void {
    const began = performance.now();
    call();
    const took = performance.now() - began;
    this.#cost = Math.min(took, this.#lastTime);
    this.#lastTime = took;
    this.#askedAt = tick;
  }

  /** Notes that it was asked, and drew the same again. */
  foundNothing(trusted: boolean): void {
    if (trusted) this.#trustedGap *= 2;
    this.#wasted = this.#cost > CHEAP ? this.#wasted + this.#cost : 0;
    const affordable = this.#cost / 1000 / SHARE * this.#rate;
    this.#gap = this.#wasted > PATIENCE ? Math.max(2 * this.#gap, affordable) : 0;
  }
}
