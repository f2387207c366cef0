import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { Progress } from "../cli/progress.ts";
import { commandLine, setFlags } from "../cli/shell.ts";
import type { Job } from "./plan/design.ts";
import type { Study } from "./plan/study.ts";
import type { ResultsFile } from "./results/file.ts";
import type { Reports } from "./results/reports.ts";
import type { Receiver } from "./workers/dispatcher.ts";
import type { Outcome } from "./workers/protocol.ts";
import { SweepRun } from "./workers/run.ts";

/** How many failed runs are printed. The file has them all. */
const MOST_FAILURES = 20;

/** The command that repeats one run. */
function commandFor({ target: { module }, length }: Study, job: Job): string {
  const program = module.startsWith("file:") ? relative(".", fileURLToPath(module)) : module;
  const run = ["--headless", "--seed", `${job.seed}`, "--ticks", `${length.ticks}`];
  return commandLine(["deno", "run", "-A", program, ...run, ...setFlags(job.params)]);
}

/** Adds runs to the file and the reports as they finish. It shows progress, and prints failures. */
export class Collector implements Receiver, Disposable {
  readonly #progress: Progress;

  constructor(
    private readonly study: Study,
    private readonly file: ResultsFile,
    private readonly reports: Reports,
  ) {
    const { search, design, runs } = study;
    this.#progress = new Progress(search ? search.most * design.repeats : runs.length, "runs");
  }

  finished(outcomes: Outcome[], rows: Deno.FsFile, at: number): void {
    this.file.copy(outcomes, rows, at);
    for (const outcome of outcomes) this.#report(outcome);
    this.#progress.update(this.reports.size);
  }

  crashed(job: Job, error: string): void {
    let body = "";
    const run = new SweepRun(job, this.study.method, this.study.columns, (blank) => body = blank);
    run.error = error;
    const { outcome, head, tail } = run.close();
    this.file.write([{ run: job.run, text: head + body + tail }]);
    this.#report(outcome);
  }

  [Symbol.dispose](): void {
    this.#progress.hide();
  }

  #report({ run, ticks, ended, error, reports, texts }: Outcome): void {
    const { study, study: { columns, design } } = this;
    if (texts) columns.markAsText(texts);
    const values = reports.map((cell, n) => columns.valueAt(columns.reports[n], cell));
    this.reports.add(run, { ticks, ended, values });
    if (error === undefined || this.reports.failures > MOST_FAILURES) return;
    this.#progress.hide();
    console.error("%s", `Run ${run} failed: ${error}\n  ${commandFor(study, design.job(run))}`);
  }
}
