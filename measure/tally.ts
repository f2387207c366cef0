import { TinyQueue } from "../deps/tinyqueue.ts";
import { checkOptions, finite, notNegative, oneOf, probability } from "../errors/checks.ts";
import { lerp } from "../math/geometry.ts";
import { Opaque } from "../model/change/values.ts";
import type { Clock } from "../scheduler/clock.ts";
import { currentReading, noteRead, type Source } from "../scheduler/reads.ts";
import { Accumulator } from "./summary.ts";

/** The options of `sim.tally`. */
export interface TallyOptions {
  /** What it reports of its values: by default their mean. A number such as 0.95 is a quantile. */
  summary?: "mean" | "count" | "sum" | "min" | "max" | number;
  /** Simulated seconds at the start in which values are left out. */
  after?: number;
  /** What labels show beside its values, such as `"people"`. */
  unit?: string;
}

/** A measure of events, such as the wait of each customer. */
export interface Tally {
  /** The values that count, in the order that they were added. */
  readonly values: readonly number[];
  /** Adds a value. True counts as 1, and false as 0. */
  add(value: number | boolean): void;
}

/** A quantile of the values so far, as R and NumPy give it by default: between the nearest two. */
class Quantile {
  /** The values up to the quantile, highest first, and the rest, lowest first. */
  readonly #lower = new TinyQueue<number>([], (a, b) => b - a);
  readonly #upper = new TinyQueue<number>([], (a, b) => a - b);

  constructor(private readonly share: number) {}

  add(value: number): void {
    const lower = this.#lower, upper = this.#upper;
    (lower.length > 0 && value > lower.peek()! ? upper : lower).push(value);
    const wanted = Math.floor(this.#rank) + 1;
    if (lower.length > wanted) upper.push(lower.pop()!);
    if (lower.length < wanted) lower.push(upper.pop()!);
  }

  get result(): number | undefined {
    const below = this.#lower.peek(), above = this.#upper.peek() ?? below;
    return below === above ? below : lerp(below!, above!, this.#rank % 1);
  }

  get #rank(): number {
    return this.share * (this.#lower.length + this.#upper.length - 1);
  }
}

const CALL = "sim.tally";

/** The object behind `sim.tally`. */
export class EventTally extends Opaque implements Tally, Source {
  readonly summary: NonNullable<TallyOptions["summary"]>;
  readonly after: number;
  readonly #clock: Clock;
  readonly #values: number[] = [];
  readonly #statistic: Accumulator | Quantile;

  constructor(clock: Clock, options: TallyOptions = {}) {
    super();
    checkOptions(CALL, options, ["summary", "after", "unit"]);
    const { summary = "mean", after = 0 } = options;
    this.#clock = clock;
    this.after = notNegative(CALL, "after", after);
    this.summary = summary;
    if (typeof summary === "number") {
      this.#statistic = new Quantile(probability(CALL, "a quantile", summary));
    } else {
      oneOf(CALL, "summary", summary, ["mean", "count", "sum", "min", "max"]);
      this.#statistic = new Accumulator(summary === "count" ? "sum" : summary);
    }
  }

  get revision(): number {
    return this.#values.length;
  }

  get values(): readonly number[] {
    noteRead(this);
    // Not every run calls a reader, so one that sorts the list must not affect the run.
    return currentReading() ? [...this.#values] : this.#values;
  }

  /** Undefined while it has no value, except that a count or a sum is then 0. */
  get result(): number | undefined {
    if (this.summary === "count") return this.#values.length;
    return this.#statistic.result ?? (this.summary === "sum" ? 0 : undefined);
  }

  add(value: number | boolean): void {
    const call = "tally.add", clock = this.#clock;
    clock.checkChange(call);
    const number = typeof value === "boolean" ? Number(value) : finite(call, "the value", value);
    if (this.after > 0 && clock.now < this.after) return;
    this.#values.push(number);
    this.#statistic.add(number, 1);
  }
}
