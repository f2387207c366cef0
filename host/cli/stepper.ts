import type { Run } from "../../run.ts";
import type { Interrupt } from "./interrupt.ts";
import { Progress } from "./progress.ts";

/** Steps a run as fast as it will go, with a progress bar. Ctrl-C stops it. */
export class Stepper implements Disposable {
  readonly #progress: Progress;

  constructor(
    private readonly run: Run,
    ticks: number,
    private readonly interrupt: Interrupt,
  ) {
    this.#progress = new Progress(ticks, "ticks");
  }

  /** Runs up to a tick, or until the run stops. */
  async until(tick: number): Promise<void> {
    const { run, interrupt } = this;
    do {
      if (run.tick < tick) run.step();
      if (!interrupt.due) continue;
      await this.#progress.load();
      this.#progress.update(run.tick);
      await interrupt.check();
    } while (run.tick < tick && !run.stopped);
  }

  [Symbol.dispose](): void {
    this.#progress.hide();
  }
}
