/** What a run reports of a measure: its last value, or one that stands for all its ticks. */
export type Summary = "last" | "mean" | "min" | "max" | "sum";

export const SUMMARIES: readonly Summary[] = ["last", "mean", "min", "max", "sum"];

/** Boils the values of a measure down to one. */
export class Accumulator {
  #count = 0;
  #value = 0;
  /** What rounding has dropped from a sum, so that the mean of many 0.1s is 0.1. */
  #lost = 0;

  constructor(readonly summary: Exclude<Summary, "last">) {}

  add(value: number): void {
    const before = this.#value;
    if (this.#count++ === 0) this.#value = value;
    else if (this.summary === "min") this.#value = Math.min(before, value);
    else if (this.summary === "max") this.#value = Math.max(before, value);
    else {
      const sum = this.#value = before + value, taken = sum - before;
      if (Number.isFinite(sum)) this.#lost += before - (sum - taken) + (value - taken);
    }
  }

  /** Undefined if it has had no value. */
  get result(): number | undefined {
    if (this.#count === 0) return undefined;
    return (this.#value + this.#lost) / (this.summary === "mean" ? this.#count : 1);
  }
}
