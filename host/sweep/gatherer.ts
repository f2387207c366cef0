import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { HostError } from "../../errors/mistake.ts";
import { Progress } from "../cli/progress.ts";
import { commandLine } from "../cli/shell.ts";
import type { Job } from "./design.ts";
import type { Receiver } from "./dispatch.ts";
import { type Hashes, subjectOf } from "./inputs.ts";
import type { Outcome } from "./messages.ts";
import { Reports } from "./reports.ts";
import type { Results } from "./results.ts";
import { Run } from "./run.ts";
import type { Request, Study } from "./study.ts";

/** How many failed runs are printed. The file has them all. */
const MOST_FAILURES = 20;

/** The command that repeats one run. */
function commandFor({ target: { module } }: Request, { length }: Study, job: Job): string {
  const program = module.startsWith("file:") ? relative(".", fileURLToPath(module)) : module;
  const sets = Object.entries(job.params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  const run = ["--headless", "--seed", `${job.seed}`, "--ticks", `${length.ticks}`];
  return commandLine(["deno", "run", "-A", program, ...run, ...sets]);
}

/** Writes down the runs of a study as they finish. */
export class Gatherer implements Receiver, Disposable {
  readonly reports: Reports;
  failures = 0;
  /** What the runs so far have read. */
  inputs: Hashes = {};
  readonly #progress: Progress;

  constructor(
    private readonly request: Request,
    readonly study: Study,
    readonly results: Results,
    runs: number,
  ) {
    this.reports = new Reports(study.design.runs);
    this.#progress = new Progress(runs, "runs");
  }

  finished(outcomes: Outcome[], rows: Deno.FsFile, at: number): void {
    for (const { inputs } of outcomes) if (inputs) this.#noteInputs(inputs);
    this.results.append(outcomes, rows, at);
    for (const outcome of outcomes) this.#report(outcome);
    this.#progress.update(this.reports.size);
  }

  lost(job: Job, error: string): void {
    const { results, study: { method, columns } } = this, start = results.end;
    let body = "";
    const run = new Run(job, method, columns, (blank) => body = blank);
    run.error = error;
    const { outcome, before, after } = run.close();
    results.write(before + body + after);
    results.note(job.run, start, results.end - start);
    this.#report(outcome);
  }

  [Symbol.dispose](): void {
    this.#progress.hide();
  }

  #noteInputs(inputs: Hashes): void {
    for (const [input, hash] of Object.entries(inputs)) {
      if ((this.inputs[input] ??= hash) === hash) continue;
      throw new HostError(
        `${subjectOf(input)} changed while the sweep ran, so later runs would ` +
          "not have the data of earlier ones.",
      );
    }
  }

  #report({ run, ticks, ended, error, reports, texts }: Outcome): void {
    const { study, study: { columns, design } } = this;
    if (texts) columns.noteTexts(texts);
    const values = reports.map((cell, n) => columns.valueAt(columns.reports[n], cell));
    this.reports.set(run, { ticks, ended, values });
    if (error === undefined || ++this.failures > MOST_FAILURES) return;
    this.#progress.hide();
    const command = commandFor(this.request, study, design.job(run));
    console.error("%s", `Run ${run} failed: ${error}\n  ${command}`);
  }
}
