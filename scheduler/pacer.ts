/** Milliseconds. A longer frame counts as this long, so a stall never makes the run race. */
const LONGEST_FRAME = 50;

/** Turns the times of frames into numbers of ticks. */
export class Pacer {
  /** Simulated seconds for each real one. */
  speed = 1;
  #last: number | undefined;
  /** The part of a tick that earlier frames have earned. */
  #owed = 0;

  constructor(readonly rate: number) {}

  /** How many ticks are due at a frame that comes at `now` milliseconds. */
  ticksDue(now: number): number {
    const elapsed = Math.min(now - (this.#last ?? now), Math.max(LONGEST_FRAME, 1000 / this.rate));
    this.#last = now;
    this.#owed += elapsed * this.speed * this.rate / 1000;
    // The allowance covers rounding: 1,440 frames of 1000 / 144 ms add up to a hair under 10 s.
    const ticks = Math.floor(this.#owed + 1e-6);
    this.#owed -= ticks;
    return ticks;
  }

  /** Forgets the last frame, so that a pause earns no ticks. */
  rest(): void {
    this.#last = undefined;
  }
}
