import type { Value } from "../csv/cells.ts";
import type { Ending } from "../length.ts";

/** What is kept of a finished run. */
export interface Report {
  ticks: number;
  ended: Ending;
  /** What each measure reports. */
  values: Value[];
}

/** The report of each finished run, by its number. */
export class Reports {
  size = 0;
  #all: (Report | undefined)[];

  constructor(runs: number) {
    this.#all = new Array(runs + 1).fill(undefined);
  }

  get(run: number): Report | undefined {
    return this.#all[run];
  }

  set(run: number, report: Report): void {
    if (!this.#all[run]) this.size++;
    this.#all[run] = report;
  }

  /** The reports of those among some runs that have finished. */
  of(runs: number[]): Report[] {
    return runs.map((run) => this.#all[run]).filter((report) => report !== undefined);
  }

  /** Every report, in the order of the runs. */
  all(): Report[] {
    return this.#all.filter((report) => report !== undefined);
  }

  clear(): void {
    this.#all.fill(undefined);
    this.size = 0;
  }
}
