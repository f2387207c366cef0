// A sweep from beginning to end, whether flags or code asked for it.

import { join } from "node:path";
import { count, HostError, show } from "../../errors/mistake.ts";
import { Interrupted } from "../cli/interrupt.ts";
import { moveAside } from "../files.ts";
import { Collector } from "./collector.ts";
import type { Job } from "./plan/design.ts";
import { addRound, scoreOf } from "./plan/fit.ts";
import { hashOfSimulation } from "./plan/program.ts";
import { checkRequest, outputsOf, type Request } from "./plan/request.ts";
import { planStudy, type Study } from "./plan/study.ts";
import { ResultsFile } from "./results/file.ts";
import { Reports, type Results } from "./results/reports.ts";
import { resume, runsDone, startAfresh } from "./resume.ts";
import { Dispatcher, NotRepeatable } from "./workers/dispatcher.ts";
import { Pool } from "./workers/pool.ts";
import { WorkerCrashed } from "./workers/worker_process.ts";

/** The most rows of each run of a fit's best try, which is enough for a smooth line. */
const MOST_SAMPLES = 2000;

/** Has a worker load the program, and checks the request against what the program declares. */
async function studyOf(request: Request, pool: Pool): Promise<Study> {
  const worker = await pool.acquire(), program = await worker.ready;
  if (request.simulation && hashOfSimulation(request.simulation) !== program.simulationHash) {
    throw new HostError(
      "A sweep loads the program again in each worker, and there it gave run another simulation.",
    );
  }
  const study = await planStudy(request, program, (...args) => worker.ask("describe", ...args));
  pool.release(worker);
  return study;
}

/** Runs a job again without storing it. A run that crashes its worker has no checksum. */
async function checksumOf(job: Job, { method }: Study, pool: Pool): Promise<string | undefined> {
  const worker = await pool.acquire();
  try {
    await worker.ask("configure", method);
    const { checksum } = await worker.ask("repeat", job);
    pool.release(worker);
    return checksum;
  } catch (error) {
    if (!(error instanceof WorkerCrashed)) throw error;
  }
}

/** Does the runs that the results lack, and for a fit, round after round. */
async function complete(
  { study, file, reports }: Results,
  { simulation }: Request,
  pool: Pool,
  stop: Promise<never>,
): Promise<void> {
  using collector = new Collector(study, file, reports);
  using dispatcher = new Dispatcher(pool, study, collector, simulation, stop);
  do {
    await dispatcher.perform(study.runs.filter((run) => !reports.get(run)));
  } while (addRound(study, reports.get));
  await dispatcher.finish();
}

/** Refuses a fit that has no answer. */
function checkBest({ study, study: { search }, reports }: Results): void {
  if (!search || scoreOf(study, reports.get, search.best) < Infinity) return;
  throw new HostError(
    `None of ${count(search.tries.length)} tries gave a finite number for ` +
      `${show(search.measure)} in all its runs, so there is nothing to fit.`,
  );
}

/** Runs the best try of a fit again, with rows along the way, so that a figure can show it. */
async function seriesOfBest(
  { study: { design, search }, reports }: Results,
  file: ResultsFile,
  request: Request,
  pool: Pool,
  stop: Promise<never>,
): Promise<Results> {
  const runs = design.runsOf(search!.best), fixed = design.job(runs[0]).params;
  const longest = reports.of(runs).reduce((most, { ticks }) => Math.max(most, ticks), 1);
  const every = Math.ceil(longest / MOST_SAMPLES);
  const best = { ...request, fit: undefined, sample: undefined, ranges: [], fixed, every };
  const study = await Promise.race([studyOf(best, pool), stop]);
  const results = { study, file, reports: new Reports() };
  startAfresh(file, study, true);
  await complete(results, best, pool, stop);
  file.sort();
  return results;
}

/**
 * Does the runs of a request, calls `use` with the results, and writes the figures. If `stop`
 * rejects, the sweep ends early, and its file keeps the runs that have finished.
 */
export async function runSweep<T>(
  request: Request,
  use: (results: Results) => T,
  stop: Promise<never> = new Promise(() => {}),
): Promise<T> {
  const { csv, figures } = outputsOf(request),
    { workers = navigator.hardwareConcurrency } = request;
  await using pool = new Pool(request.target, Math.min(workers, checkRequest(request)));
  const study = await Promise.race([studyOf(request, pool), stop]);
  const figure = figures.length > 0 ? await import("./analysis/figure.ts") : undefined;
  await figure?.checkFigure(study);

  using file = new ResultsFile(csv ?? join(pool.folder, "rows.csv"));
  const reports = new Reports(), results = { study, reports, file };
  if (request.resume) {
    const stored = resume(file, study, (job) => Promise.race([checksumOf(job, study, pool), stop]));
    for (const { run, report } of await stored) reports.add(run, report);
  } else startAfresh(file, study, !request.simulation);

  try {
    await complete(results, request, pool, stop);
  } catch (error) {
    if (error instanceof NotRepeatable && csv) {
      if (reports.size > 0) moveAside([csv], "Its rows cannot be trusted. ");
      else Deno.removeSync(csv);
    }
    if (!(error instanceof Interrupted)) throw error;
    const done = `Interrupted after ${runsDone(reports.size, study)}.`;
    throw new Interrupted(csv ? `${done} To go on, give the same command with --resume.` : done);
  }
  file.sort();
  checkBest(results);
  const value = use(results);
  if (figure && study.search) {
    using rows = new ResultsFile(join(pool.folder, "best.csv"));
    const series = await seriesOfBest(results, rows, request, pool, stop);
    const measure = study.columns.measures.indexOf(study.search.measure);
    const fitted = { ...results, fit: { measure, best: study.search.best, series } };
    await figure.writeFigures(fitted, figures);
  } else await figure?.writeFigures(results, figures);
  return value;
}
