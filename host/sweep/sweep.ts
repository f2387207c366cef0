// A sweep from beginning to end, whether flags or code asked for it.

import { join } from "node:path";
import { count, HostError } from "../../errors/mistake.ts";
import { Interrupted } from "../cli/interrupt.ts";
import { moveAside } from "../files.ts";
import { Collector } from "./collector.ts";
import type { Job } from "./plan/design.ts";
import { hashOfSimulation } from "./plan/program.ts";
import { checkRequest, outputsOf, type Request } from "./plan/request.ts";
import { planStudy, type Study } from "./plan/study.ts";
import { ResultsFile } from "./results/file.ts";
import { Reports, type Results } from "./results/reports.ts";
import { resume, startAfresh } from "./resume.ts";
import { Dispatcher, NotRepeatable } from "./workers/dispatcher.ts";
import { Pool } from "./workers/pool.ts";
import { WorkerCrashed } from "./workers/worker_process.ts";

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
  const reports = new Reports();
  if (request.resume) {
    const stored = resume(file, study, (job) => Promise.race([checksumOf(job, study, pool), stop]));
    for (const { run, report } of await stored) reports.add(run, report);
  } else startAfresh(file, study, !request.simulation);

  try {
    using collector = new Collector(study, file, reports);
    using dispatcher = new Dispatcher(pool, study, collector, request.simulation, stop);
    const left = study.runs.filter((run) => !reports.get(run));
    await dispatcher.perform(left.length, (n) => study.design.job(left[n]));
    await dispatcher.finish();
  } catch (error) {
    if (error instanceof NotRepeatable && csv) {
      if (reports.size > 0) moveAside([csv], "Its rows cannot be trusted. ");
      else Deno.removeSync(csv);
    }
    if (!(error instanceof Interrupted)) throw error;
    const done = `Interrupted after ${count(reports.size)} of ${count(study.runs.length)} runs.`;
    throw new Interrupted(csv ? `${done} To go on, give the same command with --resume.` : done);
  }
  file.sort();
  const results = { study, reports, file }, value = use(results);
  await figure?.writeFigures(results, figures);
  return value;
}
