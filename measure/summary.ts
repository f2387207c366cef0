import { sumError } from "../math/portable/wide.ts";

/** What a run reports of a measure: its last value, or one that stands for the whole run. */
export type Summary = "last" | "mean" | "min" | "max" | "sum";

export const SUMMARIES: readonly Summary[] = ["last", "mean", "min", "max", "sum"];

type Statistic = Exclude<Summary, "last">;

/** In ticks. It covers the rounding of seconds times the rate. */
const TOLERANCE = 1e-6;

/** The weighted mean or sum, or the minimum or maximum, of the values that are added. */
export class Accumulator {
  #empty = true;
  #value = 0;
  #weight = 0;
  /** The rounding error of the sum, so that the mean of many 0.1s is 0.1. */
  #error = 0;

  constructor(private readonly statistic: Statistic) {}

  /** A value of weight 0 can only be a minimum or a maximum. */
  add(value: number, weight: number): void {
    const { statistic } = this, before = this.#value;
    if (statistic === "min" || statistic === "max") {
      this.#value = this.#empty ? value : Math[statistic](before, value);
    } else {
      if (weight === 0) return;
      this.#value += value * weight;
      this.#weight += weight;
      if (Number.isFinite(this.#value)) this.#error += sumError(before, value * weight);
    }
    this.#empty = false;
  }

  get result(): number | undefined {
    if (this.#empty) return undefined;
    return (this.#value + this.#error) / (this.statistic === "mean" ? this.#weight : 1);
  }
}

/**
 * The summary of one measure. While the measure changes only on ticks, it is that of the values at
 * the ends of ticks. After any change between ticks, it weighs each value of the whole run by how
 * long it was held. Times and weights are in ticks, so both give a sum in the same unit.
 */
export class RunningSummary {
  readonly #byTick: Accumulator;
  readonly #byTime: Accumulator;
  /** The time when the warm-up ends. */
  readonly #start: number;
  #changedBetweenTicks = false;
  #held: number | undefined;
  #heldSince = 0;

  /** `after` is the warm-up in seconds. */
  constructor(readonly statistic: Statistic, readonly after: number, rate: number) {
    this.#byTick = new Accumulator(statistic);
    this.#byTime = new Accumulator(statistic);
    this.#start = after * rate;
  }

  /** Undefined until a value has counted. */
  get result(): number | undefined {
    return (this.#changedBetweenTicks ? this.#byTime : this.#byTick).result;
  }

  /**
   * Takes the value at the end of a tick. `time` is less than `count` only if an event has stopped
   * the run. The state at tick 0 has no weight.
   */
  endTick(count: number, time: number, value: number): void {
    this.#hold(time, value);
    if (this.#counts(count)) this.#byTick.add(value, count === 0 ? 0 : 1);
  }

  /** Takes a new value at a time between two ticks. */
  change(time: number, value: number): void {
    this.#hold(time, value);
    if (this.#counts(time)) this.#changedBetweenTicks = true;
  }

  #counts(time: number): boolean {
    return this.#start === 0 || time > this.#start + TOLERANCE;
  }

  #hold(time: number, value: number): void {
    if (this.#counts(time)) {
      const duration = Math.max(0, time - Math.max(this.#heldSince, this.#start));
      if (this.#held !== undefined) this.#byTime.add(this.#held, duration);
      this.#byTime.add(value, 0);
    }
    this.#held = value;
    this.#heldSince = time;
  }
}
