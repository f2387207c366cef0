import type { Engine } from "../../instance.ts";
import type { Interrupt } from "./interrupt.ts";
import { Progress } from "./progress.ts";

/** Steps a run as fast as it will go, with a progress bar. Ctrl-C stops it. */
export class Stepper implements Disposable {
  readonly #progress: Progress;

  constructor(
    private readonly engine: Engine,
    ticks: number,
    private readonly interrupt: Interrupt,
  ) {
    this.#progress = new Progress(ticks, "ticks");
  }

  /** Runs up to a tick, or until the run stops. */
  async until(tick: number): Promise<void> {
    const { engine, interrupt } = this, { clock } = engine;
    do {
      if (clock.count < tick) engine.step();
      if (!interrupt.due) continue;
      await this.#progress.load();
      this.#progress.update(clock.count);
      await interrupt.check();
    } while (clock.count < tick && !engine.stopped);
  }

  [Symbol.dispose](): void {
    this.#progress.hide();
  }
}
