// A sweep from beginning to end, whether flags or code asked for it.

import { join } from "node:path";
import { count, HostError } from "../../errors/mistake.ts";
import { lineOf } from "../csv/cells.ts";
import { moveAside } from "../files.ts";
import { Interrupted } from "../cli/interrupt.ts";
import { Dispatch, NotRepeatable } from "./dispatch.ts";
import { Gatherer } from "./gatherer.ts";
import { Hasher, subjectOf, UNKNOWN } from "./inputs.ts";
import { Pool } from "./pool.ts";
import { Results } from "./results.ts";
import { resume } from "./resume.ts";
import { identityOf } from "./run.ts";
import { checkRequest, outputsOf, prepare, type Request, type Study } from "./study.ts";
import { WorkerLost } from "./worker_process.ts";

/** Milliseconds that may go into repeating a stored run before rows are reused. */
const RESUME_CHECK = 5000;

/** Keeps the runs of an earlier file that still hold, and says so. `ours` are the runs of this shard. */
async function reuseEarlierRuns(
  gatherer: Gatherer,
  pool: Pool,
  ours: number[],
  hasher: Hasher,
): Promise<void> {
  const { results, reports, study: { columns, design, method, program } } = gatherer;
  const shard = new Set(ours), isOurs = (run: number): boolean => shard.has(run);
  const expected = { columns, mark: method.mark, runs: design.runs, isOurs, hasher };
  const { last, inputs } = resume(results, reports, expected);
  if (!last) return;
  const [unknown] = program.unknown;
  let reason = unknown &&
    `The program reads from ${subjectOf(unknown)}, which may have changed.`;
  if (!reason) {
    // This finds what no hash can, such as a use of the date.
    await using worker = await pool.acquire();
    await worker.ask("adopt", method);
    const { digest = last.digest } = await worker.ask("repeat", design.job(last.run), RESUME_CHECK)
      .catch((error) => error instanceof WorkerLost ? { digest: UNKNOWN } : Promise.reject(error));
    if (digest !== last.digest) {
      reason = `Run ${last.run} no longer gives what ${results.name} has.`;
    }
  }
  if (reason) {
    reports.clear();
    return results.begin(lineOf(columns.header), design.runs, () => reason);
  }
  gatherer.inputs = inputs;
  const runs = `${count(reports.size)} of ${count(ours.length)} runs`;
  console.error(
    `Reusing ${runs} from ${results.name}, which the same settings, code and data made.`,
  );
}

/** Checks a request, and has workers load the program. */
async function studyOf(request: Request, pool: Pool): Promise<Study> {
  const worker = await pool.acquire(), { program } = pool;
  if (request.simulation && identityOf(request.simulation) !== program.identity) {
    throw new HostError(
      "A sweep loads the program again in each worker, and there it gave run another simulation.",
    );
  }
  const study = await prepare(request, program, worker);
  pool.release(worker);
  return study;
}

/**
 * Does every run of a request that is not yet in its file, and writes its figures. `use` can read
 * the results. If `stop` rejects, it gives up and keeps the runs that have finished.
 */
export async function runSweep<T>(
  request: Request,
  use: (gathered: Gatherer) => T,
  stop: Promise<never> = new Promise(() => {}),
): Promise<T> {
  const { csv, figures } = outputsOf(request), { shard: [shard, shards] = [1, 1] } = request;
  const { workers = navigator.hardwareConcurrency } = request;
  const outputs = csv ? [csv, ...figures] : figures;
  const size = Math.min(workers, Math.ceil(checkRequest(request) / shards));
  await using pool = new Pool(request.target, outputs, size);
  const study = await Promise.race([studyOf(request, pool), stop]);
  const figure = figures.length > 0 ? await import("./figure.ts") : undefined;
  await figure?.checkFigure(study);

  const ours: number[] = [];
  for (let run = shard; run <= study.design.runs; run += shards) ours.push(run);
  using results = new Results(csv ?? join(pool.folder, "rows.csv"));
  const gatherer = new Gatherer(request, study, results, ours.length), { reports } = gatherer;
  try {
    using _progress = gatherer;
    const hasher = new Hasher([pool.folder, ...outputs]);
    await Promise.race([reuseEarlierRuns(gatherer, pool, ours, hasher), stop]);
    const left = ours.filter((run) => !reports.get(run));
    await new Dispatch(pool, study, left, gatherer, request.simulation).perform(workers, stop);
  } catch (error) {
    if (error instanceof NotRepeatable && csv) {
      if (reports.size > 0) moveAside([csv], "Its rows cannot be trusted. ");
      else Deno.removeSync(csv);
    }
    if (!(error instanceof Interrupted)) throw error;
    const done = `Interrupted after ${count(reports.size)} of ${count(ours.length)} runs.`;
    throw new Interrupted(csv ? `${done} The same command resumes it.` : done);
  }
  results.finish();
  const result = use(gatherer);
  await figure?.writeFigures(gatherer, figures);
  return result;
}
