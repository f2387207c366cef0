import type { Observable } from "../deps/rxjs.ts";
import { checkDeclaration, checkOptions, notNegative, oneOf } from "../errors/checks.ts";
import { mistake, Origin, show } from "../errors/mistake.ts";
import { checkStream } from "../scheduler/stream_check.ts";
import { LAST, listen } from "../model/listeners.ts";
import { isScalar, type Scalar } from "../input/params.ts";
import { Reader } from "../model/reader.ts";
import { Accumulator, SUMMARIES, type Summary } from "./summary.ts";
import type { World } from "../model/world.ts";

/** The options of `sim.measure`. */
export interface MeasureOptions {
  /** What a run reports: the `"last"` value, which is the default, or one worked out from every tick. */
  summary?: Summary;
  /** Simulated seconds at the start that the summary leaves out. */
  after?: number;
}

/** The named series of one instance. */
export class Measures {
  /** The latest value of each, in the order they were declared. Undefined before the first. */
  readonly latest: Map<string, Scalar | undefined> = new Map();
  readonly #samplers: (() => void)[] = [];
  readonly #summaries = new Map<string, { accumulator: Accumulator; after: number }>();

  constructor(private readonly world: World) {}

  declare(
    name: string,
    source: Observable<Scalar> | (() => Scalar),
    options: MeasureOptions = {},
  ): void {
    const call = "sim.measure", { world } = this, { clock } = world, origin = new Origin();
    checkDeclaration(call, name, this.latest, clock.count === 0);
    if (typeof source !== "function") {
      checkStream(call, "a second argument that is no function", source);
    }
    checkOptions(call, options, ["summary", "after"]);
    const summary = oneOf(call, "summary", options.summary ?? "last", SUMMARIES);
    const after = notNegative(call, "after", options.after ?? 0);
    if (after > 0 && options.summary === undefined) {
      throw mistake(call, 'after goes with a summary, as in { summary: "mean", after: 5 }.');
    }
    this.latest.set(name, undefined);
    const note = (value: unknown): void => {
      if (isScalar(value) && (summary === "last" || typeof value !== "string")) {
        this.latest.set(name, value);
      } else origin.blame(() => refuseValue(name, value, summary));
    };
    if (typeof source === "function") {
      const reader = new Reader(world, "a measure");
      this.#samplers.push(() => note(reader.call(clock.count, source)));
    } else listen(clock, LAST.on(source), note);
    if (summary !== "last") this.#summarise(name, new Accumulator(summary), after);
  }

  /** What the run so far reports of a measure. Undefined if it has no value yet. */
  report(name: string): Scalar | undefined {
    const summary = this.#summaries.get(name);
    return summary ? summary.accumulator.result : this.latest.get(name);
  }

  summaryOf(name: string): Required<MeasureOptions> {
    const { accumulator, after = 0 } = this.#summaries.get(name) ?? {};
    return { summary: accumulator?.summary ?? "last", after };
  }

  /** Calls the measures that are functions, and adds this tick to the summaries. */
  endTick(): void {
    for (const sample of this.#samplers) sample();
  }

  #summarise(name: string, accumulator: Accumulator, after: number): void {
    const { clock } = this.world, extreme = ["min", "max"].includes(accumulator.summary);
    // The state at tick 0 can be an extreme, but it is no tick, and has no weight in a mean.
    const first = after === 0 && extreme ? 0 : Math.floor(after * clock.rate + 1e-6) + 1;
    this.#summaries.set(name, { accumulator, after });
    this.#samplers.push(() => {
      const value = this.latest.get(name);
      if (value !== undefined && clock.count >= first) accumulator.add(Number(value));
    });
  }
}

function refuseValue(name: string, value: unknown, summary: Summary): never {
  if (typeof value === "string") {
    throw mistake(
      "sim.measure",
      `${show(name)} is the text ${show(value)}, which has no ${summary}.`,
    );
  }
  throw mistake(
    "sim.measure",
    `${show(name)} must be a number, boolean or text, not ${show(value)}. ` +
      "Pick one part of a model with model.select((state) => state.x).",
  );
}
