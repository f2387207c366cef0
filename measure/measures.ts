import type { Observable } from "../deps/rxjs.ts";
import { checkDeclaration, checkOptions, checkText, notNegative, oneOf } from "../errors/checks.ts";
import { mistake, Origin, show } from "../errors/mistake.ts";
import { checkStream } from "../scheduler/stream_check.ts";
import { LAST, listen } from "../model/listeners.ts";
import { isScalar, type Scalar } from "../input/params.ts";
import { Reader } from "../model/reader.ts";
import { presentValues } from "../model/selection.ts";
import { RunningSummary, SUMMARIES, type Summary } from "./summary.ts";
import { EventTally, type Tally, type TallyOptions } from "./tally.ts";
import type { World } from "../model/world.ts";

/** The options of `sim.measure`. */
export interface MeasureOptions {
  /** What a run reports: the `"last"` value, which is the default, or one that stands for the whole run. */
  summary?: Summary;
  /** Simulated seconds at the start that the summary leaves out. */
  after?: number;
  /** What labels show beside its values, such as `"people"`. */
  unit?: string;
}

/** The measures of one run. */
export class Measures {
  /** The latest value of each measure, in the order they were declared. It starts undefined. */
  readonly latest: Map<string, Scalar | undefined> = new Map();
  /** The unit of each measure, which may be empty. */
  readonly units: Map<string, string> = new Map();
  readonly #samplers: (() => void)[] = [];
  readonly #summaries = new Map<string, RunningSummary | EventTally>();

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
    checkOptions(call, options, ["summary", "after", "unit"]);
    this.units.set(name, checkText(call, "unit", options.unit ?? ""));
    const summary = oneOf(call, "summary", options.summary ?? "last", SUMMARIES);
    const after = notNegative(call, "after", options.after ?? 0);
    if (after > 0 && options.summary === undefined) {
      throw mistake(call, 'after goes with a summary, as in { summary: "mean", after: 5 }.');
    }
    const checked = (value: unknown): Scalar => {
      if (isScalar(value) && (summary === "last" || typeof value !== "string")) return value;
      throw origin.error(call, problemWith(name, value, summary));
    };
    const store = (value: unknown): void => void this.latest.set(name, checked(value));
    this.latest.set(name, undefined);
    // A reader's number decides its random numbers, so one is taken only for a function.
    const reader = new Reader(world, "a measure", typeof source === "function" ? undefined : 0);
    if (typeof source === "function") {
      this.#samplers.push(() => store(reader.call(clock.count, source)));
    } else listen(clock, LAST.on(source), store);
    if (summary === "last") return;
    // A `select` emits a change that was made in place only at the end of the tick, so it is asked.
    const compute = typeof source === "function" ? source : presentValues.get(source);
    this.#summarise(
      name,
      new RunningSummary(summary, after, clock.rate),
      compute ? () => checked(reader.call(clock.count, compute)) : () => this.latest.get(name),
    );
  }

  declareTally(name: string, options?: TallyOptions): Tally {
    const { clock } = this.world;
    checkDeclaration("sim.tally", name, this.latest, clock.count === 0);
    const tally = new EventTally(clock, options);
    const unit = checkText("sim.tally", "unit", options?.unit ?? "");
    // The unit is that of the values, which a count of them does not have.
    this.units.set(name, tally.summary === "count" ? "" : unit);
    this.latest.set(name, undefined);
    this.#summaries.set(name, tally);
    this.#samplers.push(() => this.latest.set(name, tally.result));
    return tally;
  }

  /** What the run so far reports of a measure. Undefined if it has no value yet. */
  report(name: string): Scalar | undefined {
    const summary = this.#summaries.get(name);
    return summary ? summary.result : this.latest.get(name);
  }

  /** What a measure reports. A tally's summary is of `events`, and is its latest value too. */
  summaryOf(name: string): { summary: string; after: number; events?: string } {
    const of = this.#summaries.get(name);
    if (of instanceof EventTally) {
      return { summary: "last", after: of.after, events: `${of.summary}` };
    }
    return { summary: of?.statistic ?? "last", after: of?.after ?? 0 };
  }

  /** Calls the measures that are functions, and adds this tick to the summaries. */
  endTick(): void {
    for (const sample of this.#samplers) sample();
  }

  #summarise(name: string, summary: RunningSummary, read: () => Scalar | undefined): void {
    const { clock } = this.world,
      { scheduler } = clock,
      { queue, betweenTicks: earlier } = scheduler;
    const inTicks = (milliseconds: number): number => milliseconds * clock.rate / 1000;
    this.#summaries.set(name, summary);
    this.#samplers.push(() => {
      const value = this.latest.get(name);
      const time = queue.stoppedAt === undefined ? clock.count : inTicks(queue.stoppedAt);
      if (value !== undefined) summary.endTick(clock.count, time, Number(value));
    });
    // Input takes effect before a tick's timers, and is no change between ticks. So the value is
    // compared with the one just before the timers, not with that of the last tick.
    let previous: Scalar | undefined;
    scheduler.betweenTicks = {
      before() {
        earlier?.before();
        previous = read();
      },
      after() {
        earlier?.after();
        const value = read();
        if (Object.is(value, previous)) return;
        summary.change(inTicks(queue.now), Number(previous = value));
      },
    };
  }
}

function problemWith(name: string, value: unknown, summary: Summary): string {
  if (typeof value === "string") {
    return `${show(name)} is the text ${show(value)}, which has no ${summary}.`;
  }
  return `${show(name)} must be a number, boolean or text, not ${show(value)}. ` +
    "Pick one part of a model with model.select((state) => state.x).";
}
