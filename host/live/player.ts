import type { Run } from "../../run.ts";
import { clamp } from "../../math/geometry.ts";
import { Pacer } from "../../scheduler/pacer.ts";

/** The shortcuts of a window and a page: keys that games seldom use. */
export const SHORTCUTS = {
  F3: "debug overlay",
  F5: "restart",
  F6: "pause",
  F7: "step",
  F8: "slower",
  F9: "faster",
} as const;

/** The speeds on offer, as multiples of real time. */
export const SPEEDS: readonly number[] = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];

/** The time that ticks may take in one frame. A heavier run slows down, and stays responsive. */
const TICK_BUDGET_MS = 50;

/** Steps a run towards a tick for about `budget` milliseconds at most. Says whether it is done. */
export function stepTowards(run: Run, tick: number, budget: number): boolean {
  const deadline = performance.now() + budget;
  const done = (): boolean => run.tick >= tick || run.stopped;
  while (!done()) {
    run.step();
    if (performance.now() > deadline) break;
  }
  return done();
}

/** Steps a run in real time, for a window or a page. */
export class Player {
  paused = false;
  readonly #pacer: Pacer;

  /** A run ends at tick `last`. */
  constructor(public run: Run, public last: number = Infinity) {
    this.#pacer = new Pacer(run.simulation.options.rate);
  }

  get speed(): number {
    return this.#pacer.speed;
  }

  set speed(speed: number) {
    this.#pacer.speed = speed;
  }

  get ended(): boolean {
    return this.run.stopped || this.run.tick >= this.last;
  }

  /** Runs the ticks that are due at a frame that comes at `now` milliseconds, up to tick `until`. */
  advance(now: number, until: number = Infinity): void {
    if (this.paused) return this.idle();
    const due = this.run.tick + this.#pacer.ticksDue(now);
    stepTowards(this.run, Math.min(due, until, this.last), TICK_BUDGET_MS);
  }

  /** Pauses, and runs one tick. */
  step(): void {
    this.paused = true;
    if (!this.ended) this.run.step();
  }

  /** Switches to another run. */
  play(run: Run): void {
    this.run = run;
    this.idle();
  }

  /** Lets the time until the next frame pass without ticks. */
  idle(): void {
    this.#pacer.rest();
  }

  /** Changes the speed by so many steps of `SPEEDS`. */
  shift(places: number): void {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + places, 0, SPEEDS.length - 1)];
  }
}
