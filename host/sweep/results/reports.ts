import type { Value } from "../../csv/cells.ts";
import type { Ending } from "../../length.ts";
import type { Study } from "../plan/study.ts";
import type { ResultsFile } from "./file.ts";

/** What is kept in memory of a finished run. */
export interface Report {
  ticks: number;
  ended: Ending;
  /** What each measure reports. */
  values: Value[];
}

/** The reports of finished runs, by run number. */
export class Reports {
  size = 0;
  failures = 0;
  readonly #byRun: (Report | undefined)[] = [];

  readonly get = (run: number): Report | undefined => this.#byRun[run];

  add(run: number, report: Report): void {
    this.size++;
    if (report.ended === "error") this.failures++;
    this.#byRun[run] = report;
  }

  /** The reports of the given runs, without those that have not finished. */
  of(runs: number[]): Report[] {
    return runs.map((run) => this.#byRun[run]).filter((report) => report !== undefined);
  }

  /** Every report, in the order of the runs. */
  all(): Report[] {
    return this.#byRun.filter((report) => report !== undefined);
  }
}

/** A finished sweep. */
export interface Results {
  study: Study;
  reports: Reports;
  file: ResultsFile;
}
