import { HostError } from "../../errors/mistake.ts";
import type { Job } from "./plan.ts";
import { type Outcome, WORKER } from "./worker.ts";

/** Seconds that a program may take to reach its call of `run`. */
const PATIENCE = 120;

/** Workers that each run the user's program, and take jobs as they become free. */
export class Pool implements Disposable {
  readonly #workers: Worker[] = [];
  readonly #timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private readonly title: string, private readonly size: number) {}

  /** Resolves when every job has an outcome. `done` may throw to give up. */
  async perform(jobs: Iterator<Job>, done: (outcome: Outcome) => void): Promise<void> {
    await Promise.all(Array.from({ length: this.size }, () => this.#employ(jobs, done)));
  }

  #employ(jobs: Iterator<Job>, done: (outcome: Outcome) => void): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const worker = new Worker(Deno.mainModule, { type: "module", name: WORKER + this.title });
    const timer = setTimeout(
      () =>
        reject(
          new HostError(
            "A sweep starts the program again in each worker, and there it did not call run.",
          ),
        ),
      1000 * PATIENCE,
    );
    this.#workers.push(worker);
    this.#timers.push(timer);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new HostError(`A worker of the sweep failed: ${event.message}`));
    };
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      const next = jobs.next();
      if (!next.done) worker.postMessage(next.value);
      try {
        if (data !== "ready") done(data);
        if (next.done) resolve();
      } catch (error) {
        reject(error);
      }
    };
    return promise;
  }

  [Symbol.dispose](): void {
    this.#timers.forEach(clearTimeout);
    for (const worker of this.#workers) worker.onmessage = null, worker.terminate();
  }
}
