import { setImmediate } from "node:timers/promises";
import { show } from "../../../errors/mistake.ts";
import type { Scalar } from "../../../input/params.ts";
import { startRun } from "../../../instance.ts";
import type { Run } from "../../../run.ts";
import type { Simulation } from "../../../simulation.ts";
import { cell, joined, type Value } from "../../csv/cells.ts";
import { awaitLateCalls, type Ending, endingOf } from "../../length.ts";
import { Sampler } from "../../csv/sampler.ts";
import type { Columns } from "../plan/columns.ts";
import type { Job } from "../plan/design.ts";
import type { Method } from "../plan/study.ts";
import { Checksum, stampOf } from "../results/stamp.ts";
import type { Outcome, Trace } from "./protocol.ts";

/** Calls `work` with a console that prints nothing, for a run whose output would come twice. */
export function quietly<T>(work: () => T): T {
  const { console } = globalThis;
  globalThis.console = new Proxy(console, { get: () => () => {} });
  try {
    return work();
  } finally {
    globalThis.console = console;
  }
}

/** Ends a run whose results are not wanted, or have been taken. */
export async function discard(run: Run | undefined): Promise<void> {
  // Let the program's promises go on first: one that calls an ended run would end the process.
  await setImmediate();
  try {
    quietly(() => run?.dispose());
  } catch {
    // Nothing more is wanted of the run.
  }
}

/** One run of a sweep, and its rows. It counts as failed until `perform` has succeeded. */
export class SweepRun {
  error: string | undefined;
  readonly trace: Trace = [];
  #run: Run | undefined;
  #sampler: Sampler | undefined;
  #ticks: number | undefined;
  #ended: Ending = "error";
  #params: Record<string, Scalar>;
  #reports: Value[] = [];
  #rows = 0;
  readonly #texts = new Set<string>();
  readonly #checksum = new Checksum();

  /**
   * `emit` gets the body of each row, since the head and the tail are known only at the end. A run
   * with no `emit` is a repeat, so it prints nothing either.
   */
  constructor(
    private readonly job: Job,
    private readonly method: Method,
    private readonly columns: Columns,
    private readonly emit?: (body: string) => void,
  ) {
    this.#params = job.params;
  }

  /**
   * Runs the job. With a `traceLimit` it fills `trace`, and abandons a run that is longer than that
   * many ticks. Resolves to false if it did abandon the run.
   */
  async perform(simulation: Simulation, traceLimit?: number): Promise<boolean> {
    const call = this.emit ? <T>(work: () => T): T => work() : quietly;
    try {
      if (!call(() => this.#startAndStep(simulation, traceLimit))) return false;
      await awaitLateCalls(this.#run!);
      call(() => this.#finish());
    } catch (error) {
      this.error = (error as Error).message || String(error);
      this.#sampler?.flush();
    } finally {
      await discard(this.#run);
    }
    this.#ticks = this.#run?.tick ?? 0;
    if (traceLimit !== undefined) {
      this.trace.push(joined([this.#ticks, this.error, this.#checksum.text, ...this.#reports]));
    }
    return true;
  }

  /** Returns the outcome, whose `bytes` the caller must count, and the text around each body. */
  close(): { outcome: Outcome; checksum: string; head: string; tail: string } {
    const { job: { run, seed }, method, columns, error } = this;
    const ticks = this.#ticks, ended = this.#ended;
    // Every run has at least one row, to show that it was done.
    if (this.#rows === 0) this.#addRow(new Array(columns.tail - columns.body).fill(undefined));
    const head = [run, ...method.declarations.params.map(({ name }) => this.#params[name]), seed];
    const tail = [...columns.inTail.map((n) => this.#reports[n]), ticks, ended, error];
    this.#checksum.add(head);
    this.#checksum.add(tail);
    const checksum = this.#checksum.text, stamp = stampOf(method.origin, checksum);
    const reports = this.#reports.map(cell);
    const texts = this.#texts.size > 0 ? [...this.#texts] : undefined;
    return {
      outcome: { run, bytes: 0, ticks: ticks ?? 0, ended, error, reports, texts },
      checksum,
      head: `${joined(head)},`,
      tail: `${columns.tail > columns.body ? "," : ""}${joined(tail)},${stamp}\n`,
    };
  }

  #startAndStep(simulation: Simulation, traceLimit: number | undefined): boolean {
    const run = this.#run = startRun(simulation, { ...this.job, drawn: false, headless: true });
    const length = Number(this.method.ticks);
    this.#params = run.params.firstValues();
    this.#sampler = this.#samplerOf(run);
    if (traceLimit !== undefined) return this.#stepAndTrace(run, length, traceLimit);
    run.step(Math.min(length, Number.MAX_SAFE_INTEGER));
    return true;
  }

  #finish(): void {
    const run = this.#run!, ended = endingOf(run), { measures } = this.columns;
    this.#sampler?.finish();
    run.dispose();
    this.#reports = measures.map((name) => run.series.report(name));
    this.#findTexts(measures, this.#reports, 0);
    this.#ended = ended;
  }

  #samplerOf(run: Run): Sampler | undefined {
    const { every, table, declarations: { measures, fields } } = this.method;
    for (const name of run.series.latest.keys()) {
      if (measures.some((measure) => measure.name === name)) continue;
      throw new Error(`Only some runs have the measure ${show(name)}.`);
    }
    if (every === undefined && table === undefined) return undefined;
    const names = table === undefined ? this.columns.measures : fields;
    return new Sampler(run, { every, table }, (row) => {
      this.#findTexts(names, row, row.length - names.length);
      this.#addRow(row);
    }, names);
  }

  #stepAndTrace(run: Run, length: number, limit: number): boolean {
    for (let next = 0;; run.step()) {
      if (run.tick === next) {
        this.trace.push(joined([run.tick, this.#checksum.text, ...run.series.latest.values()]));
        next = 2 * next || 1;
      }
      if (run.tick >= length || run.stopped) return true;
      if (run.tick >= limit) return false;
    }
  }

  /** The values of `names` begin at the index `from`. */
  #findTexts(names: string[], values: Value[], from: number): void {
    for (let n = 0; n < names.length; n++) {
      if (typeof values[from + n] === "string") this.#texts.add(names[n]);
    }
  }

  #addRow(body: Value[]): void {
    this.#rows++;
    this.#checksum.add(body);
    this.emit?.(joined(body));
  }
}
