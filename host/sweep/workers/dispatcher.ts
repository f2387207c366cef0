// Sharing runs out among workers, and checking that it makes no difference which one does a run.

import { HostError } from "../../../errors/mistake.ts";
import type { Simulation } from "../../../simulation.ts";
import type { Job } from "../plan/design.ts";
import type { Study } from "../plan/study.ts";
import type { Pool } from "./pool.ts";
import type { Outcome, Trace } from "./protocol.ts";
import { SweepRun } from "./run.ts";
import { WorkerCrashed, type WorkerProcess } from "./worker_process.ts";

/** About how much work a worker is given at once. */
const CHUNK_MS = 1000;

/** How often finished runs are collected from busy workers. */
const POLL_MS = 250;

/** A worker repeats the reference run once it has done this many runs since it last did. */
const RUNS_BETWEEN_CHECKS = 50;

/** A repeat may take this share of all the ticks that the worker has run, or the minimum. */
const CHECK_SHARE = 0.1, MIN_CHECK_TICKS = 100;

/** Ticks of the reference run that the sweep's own process repeats. */
const OWN_CHECK_TICKS = 16;

/** The same settings gave another result, so no row of the sweep can be trusted. */
export class NotRepeatable extends HostError {}

/** Takes the runs as they end. */
export interface Receiver {
  /** The rows of these runs begin at the offset `at` of the file `rows`. */
  finished(outcomes: Outcome[], rows: Deno.FsFile, at: number): void;
  /** The run ended its worker's process. */
  crashed(job: Job, error: string): void;
}

/** A worker, and what it has done so far. */
interface Slot {
  worker: WorkerProcess;
  /** The jobs that it has been given and has not finished. */
  pending: Job[];
  chunkSize: number;
  ticks: number;
  runsSinceCheck: number;
}

function isPrefix(start: Trace, whole: Trace): boolean {
  return start.every((entry, n) => entry === whole[n]);
}

/** Runs batches of jobs on a pool's workers, which stay loaded from one batch to the next. */
export class Dispatcher implements Disposable {
  readonly #slots: (Slot | undefined)[] = [];
  /** The first run to finish. Workers repeat it, to find state that leaks from run to run. */
  #reference: { job: Job; trace: Trace } | undefined;
  /** The numbers of the runs in the present batch, and the index of the next to hand out. */
  #batch = { runs: [] as number[], next: 0 };
  /** Jobs that a crashed worker had not begun. */
  readonly #requeued: Job[] = [];
  readonly #pollFailed = Promise.withResolvers<never>();
  readonly #timer = setInterval(() => this.#poll(), POLL_MS);
  #disposed = false;

  /** `simulation` is given if this process has it too. When `stop` rejects, so does any wait. */
  constructor(
    private readonly pool: Pool,
    private readonly study: Study,
    private readonly receiver: Receiver,
    private readonly simulation: Simulation | undefined,
    private readonly stop: Promise<never>,
  ) {}

  /** Runs a batch, and resolves when the receiver has all of it. Jobs are made only as needed. */
  async perform(runs: number[]): Promise<void> {
    this.#batch = { runs, next: 0 };
    const length = Math.min(this.pool.size, runs.length);
    await this.#waitFor(Array.from({ length }, (_, n) => this.#keepBusy(n)));
  }

  /** Checks each worker once more, and gives it back to the pool. Call it after the last batch. */
  async finish(): Promise<void> {
    const slots = this.#slots.splice(0).filter((slot) => slot !== undefined);
    await this.#waitFor(slots.map(async (slot) => {
      try {
        if (slot.runsSinceCheck > 0) await this.#check(slot);
        this.pool.release(slot.worker);
      } catch (error) {
        // No run is lost with a worker that crashes now.
        if (!(error instanceof WorkerCrashed)) throw error;
      }
    }));
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    clearInterval(this.#timer);
  }

  async #waitFor(tasks: Promise<void>[]): Promise<void> {
    const stopped = this.stop.finally(() => this.#poll());
    await Promise.race([Promise.all(tasks), this.#pollFailed.promise, stopped]);
  }

  get #jobsLeft(): number {
    return this.#disposed ? 0 : this.#batch.runs.length - this.#batch.next + this.#requeued.length;
  }

  #takeJobs(most: number): Job[] {
    const jobs = this.#requeued.splice(0, most), batch = this.#batch;
    while (jobs.length < most && batch.next < batch.runs.length) {
      jobs.push(this.study.design.job(batch.runs[batch.next++]));
    }
    return jobs;
  }

  /** Keeps the nth worker busy until no job is left, and replaces it whenever it crashes. */
  async #keepBusy(n: number): Promise<void> {
    while (this.#jobsLeft > 0) {
      const slot = this.#slots[n] ??= await this.#newSlot();
      try {
        await this.#performChunk(slot);
        if (slot.runsSinceCheck >= RUNS_BETWEEN_CHECKS) await this.#check(slot);
      } catch (error) {
        if (!(error instanceof WorkerCrashed) || this.#disposed) throw error;
        this.#collect(slot);
        this.#slots[n] = undefined;
        const [cause, ...notBegun] = slot.pending;
        if (cause) this.receiver.crashed(cause, error.message);
        for (const job of notBegun) this.#requeued.push(job);
        await slot.worker[Symbol.asyncDispose]();
      }
    }
  }

  async #newSlot(): Promise<Slot> {
    const worker = await this.pool.acquire();
    await worker.ask("configure", this.study.method).catch((error) => {
      if (!(error instanceof WorkerCrashed)) throw error;
      throw new HostError(`A worker of the sweep was lost. ${error.message}`);
    });
    return { worker, pending: [], chunkSize: 1, ticks: 0, runsSinceCheck: 0 };
  }

  async #performChunk(slot: Slot): Promise<void> {
    const jobs = slot.pending = this.#takeJobs(slot.chunkSize), start = performance.now();
    // Other workers may have taken the last jobs while this one was starting.
    if (jobs.length === 0) return;
    if (this.#reference) await slot.worker.ask("perform", jobs);
    else await this.#offerReference(jobs[0], await slot.worker.ask("trace", jobs[0]));
    this.#collect(slot);
    slot.worker.clear();
    const fitting = jobs.length * CHUNK_MS / (performance.now() - start);
    // Chunks shrink towards the end, so that all workers finish together.
    const share = this.#jobsLeft / this.pool.size / 2;
    slot.chunkSize = Math.max(1, Math.floor(Math.min(8 * jobs.length, fitting, share)));
  }

  #poll(): void {
    try {
      for (const slot of this.#slots) if (slot) this.#collect(slot);
    } catch (error) {
      this.#pollFailed.reject(error);
    }
  }

  #collect(slot: Slot): void {
    if (this.#disposed) return;
    const { outcomes, at } = slot.worker.collect();
    slot.pending = slot.pending.slice(outcomes.length);
    slot.runsSinceCheck += outcomes.length;
    for (const { ticks } of outcomes) slot.ticks += ticks;
    this.receiver.finished(outcomes, slot.worker.rows, at);
  }

  /** Also begins the run in this process, to check that workers have loaded the same simulation. */
  async #offerReference(job: Job, trace: Trace): Promise<void> {
    if (this.#reference) return;
    this.#reference = { job, trace };
    const { simulation, study: { method, columns } } = this;
    if (!simulation) return;
    const own = new SweepRun(job, method, columns);
    await own.perform(simulation, OWN_CHECK_TICKS);
    if (isPrefix(own.trace, trace)) return;
    throw new NotRepeatable(
      `Run ${job.run} gives one result here and another in a worker, which loads the program ` +
        "afresh. Look for what differs each time that it is loaded, such as a random number or " +
        "the time outside setup, or a variable outside setup that an earlier run has changed.",
    );
  }

  /** Has a worker that has done other runs repeat the reference run. */
  async #check(slot: Slot): Promise<void> {
    const { job, trace } = this.#reference!;
    const limit = Math.max(MIN_CHECK_TICKS, CHECK_SHARE * slot.ticks);
    slot.runsSinceCheck = 0;
    if (isPrefix((await slot.worker.ask("repeat", job, limit)).trace, trace)) return;
    throw new NotRepeatable(
      `Run ${job.run} gave another result when it was repeated after other runs. Look for a ` +
        "variable outside setup that runs change, such as a counter, and move it inside; or for " +
        "the wall clock, or a random number that is drawn outside setup.",
    );
  }
}
