// One run of a sweep, and its rows.

import { show } from "../../errors/mistake.ts";
import { startRun } from "../../instance.ts";
import type { Run as LiveRun } from "../../run.ts";
import type { Scalar } from "../../input/params.ts";
import type { Simulation } from "../../simulation.ts";
import { cell, joined, type Value } from "../csv/cells.ts";
import { type Ending, endingOf } from "../length.ts";
import { Sampler } from "../csv/sampler.ts";
import type { Columns } from "./columns.ts";
import type { Job } from "./design.ts";
import { type Hashes, hashOf } from "./inputs.ts";
import type { Method, Outcome, Trail } from "./messages.ts";
import { Digest, stampText } from "./stamp.ts";

/** A hash of what can be seen of a simulation without running it. */
export function identityOf({ options, setup }: Simulation): string {
  const settings = Object.values(options).map((each) => typeof each === "object" ? "" : `${each}`);
  return hashOf(JSON.stringify([settings, String(setup).replaceAll("\r", "")]));
}

/** Runs `work` with a console that prints nothing, for a run whose output would come twice. */
export function quietly<T>(work: () => T): T {
  const { console } = globalThis;
  globalThis.console = new Proxy(console, { get: () => () => {} });
  try {
    return work();
  } finally {
    globalThis.console = console;
  }
}

/** A run as it is made and written down. Until it has been performed, it counts as failed. */
export class Run {
  ticks: number | undefined;
  ended: Ending = "error";
  error: string | undefined;
  /** The measures at ticks 0, 1, 2, 4, 8 and so on and at the end, if it is traced. */
  readonly trail: Trail = [];
  #params: Record<string, Scalar>;
  #reports: Value[] = [];
  #rows = 0;
  readonly #texts = new Set<string>();
  readonly #digest = new Digest();

  /** `keep` gets the body of each row. */
  constructor(
    private readonly job: Job,
    private readonly method: Method,
    private readonly columns: Columns,
    private readonly keep: (body: string) => void,
  ) {
    this.#params = job.params;
  }

  /**
   * Runs it, and says whether it came to an end. With a `budget` of milliseconds it leaves a trail,
   * and gives up once those are spent.
   */
  perform(simulation: Simulation, budget?: number): boolean {
    const last = Number(this.method.ticks), deadline = performance.now() + (budget ?? 0);
    let engine: LiveRun | undefined, sampler: Sampler | undefined;
    try {
      engine = startRun(simulation, { ...this.job, drawn: false, headless: true });
      this.#params = engine.params.firstValues();
      sampler = this.#samplerOf(engine);
      if (budget === undefined) engine.step(Math.min(last, Number.MAX_SAFE_INTEGER));
      else if (!this.#trace(engine, last, deadline)) return false;
      const ended = endingOf(engine);
      sampler?.finish();
      engine.dispose();
      this.#reports = this.columns.measures.map((name) => engine!.series.report(name));
      this.#noteTexts(this.columns.measures, this.#reports, 0);
      this.ended = ended;
    } catch (error) {
      this.error = (error as Error).message || String(error);
      sampler?.flush();
    } finally {
      this.ticks = engine?.tick ?? 0;
      try {
        engine?.dispose();
      } catch {
        // The run has failed already, or has been given up.
      }
    }
    if (budget !== undefined) {
      this.trail.push(joined([this.ticks, this.error, this.#digest.text, ...this.#reports]));
    }
    return true;
  }

  /** Its outcome, with `bytes` still to be counted, and the text before and after the body of each of its rows. */
  close(inputs?: Hashes): { outcome: Outcome; before: string; after: string } {
    const { job: { run, seed }, method, columns, ticks, ended, error } = this;
    // A run with no rows still has one, which says that it was done.
    if (this.#rows === 0) this.#add(new Array(columns.tail - columns.body).fill(undefined));
    const params = method.declarations.params.map(({ name }) => this.#params[name]);
    const head = [run, ...params, seed];
    const tail = [...columns.inTail.map((n) => this.#reports[n]), ticks, ended, error];
    this.#digest.add(head);
    this.#digest.add(tail);
    const digest = this.#digest.text, stamp = stampText({ mark: method.mark, digest, inputs });
    const reports = this.#reports.map(cell);
    const texts = this.#texts.size > 0 ? [...this.#texts] : undefined;
    return {
      outcome: { run, bytes: 0, ticks: ticks ?? 0, ended, error, reports, digest, inputs, texts },
      before: `${joined(head)},`,
      after: `${columns.tail > columns.body ? "," : ""}${joined(tail)},${stamp}\n`,
    };
  }

  #samplerOf(engine: LiveRun): Sampler | undefined {
    const { every, table, declarations: { measures, fields } } = this.method;
    for (const name of engine.series.latest.keys()) {
      if (measures.some((measure) => measure.name === name)) continue;
      throw new Error(`Only some runs have the measure ${show(name)}.`);
    }
    if (every === undefined && table === undefined) return undefined;
    const names = table === undefined ? this.columns.measures : fields;
    return new Sampler(engine, { every, table }, (row) => {
      this.#noteTexts(names, row, row.length - names.length);
      this.#add(row);
    }, names);
  }

  #trace(engine: LiveRun, last: number, deadline: number): boolean {
    for (let next = 0;; engine.step()) {
      const count = engine.tick;
      if (count === next) {
        this.trail.push(joined([count, this.#digest.text, ...engine.series.latest.values()]));
        next = 2 * next || 1;
      }
      if (count >= last || engine.stopped) return true;
      if (deadline < Infinity && performance.now() > deadline) return false;
    }
  }

  #noteTexts(names: string[], values: Value[], from: number): void {
    for (let n = 0; n < names.length; n++) {
      if (typeof values[from + n] === "string") this.#texts.add(names[n]);
    }
  }

  #add(body: Value[]): void {
    this.#rows++;
    this.#digest.add(body);
    this.keep(joined(body));
  }
}
