import { HostError } from "../../errors/mistake.ts";

/** Ctrl-C, or a request from the system to end. */
export class Interrupted extends HostError {}

const SIGNALS: Deno.Signal[] = ["SIGINT", Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM"];

/**
 * A program that is stuck in a loop never gets to a signal listener. So this thread listens too,
 * and kills the process if it has not exited five seconds after a signal.
 */
const WATCHDOG = `for (const signal of ${JSON.stringify(SIGNALS)}) {
  Deno.addSignalListener(signal, () => setTimeout(() => Deno.kill(Deno.pid, "SIGKILL"), 5000));
}`;

/** How long work may go on before it yields to signal listeners. */
const CHECK_PERIOD_MS = 40;

/** Catches Ctrl-C while it lives, so that work can stop tidily. */
export class Interrupt implements Disposable {
  /** Resolves on Ctrl-C. */
  readonly heard: Promise<void>;
  readonly #listener: () => void;
  #watchdog: Worker | undefined;
  #interrupted = false;
  #checked = performance.now();

  /**
   * With `late`, it listens only from the first `check` on, so that a short run starts no watchdog.
   * Until then Ctrl-C simply ends the process, which suits work with no files to clean up.
   */
  constructor({ late = false } = {}) {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.heard = promise;
    this.#listener = () => {
      this.#interrupted = true;
      resolve();
    };
    if (!late) this.#listen();
  }

  /** Whether long work should now call `check`. */
  get due(): boolean {
    return performance.now() - this.#checked > CHECK_PERIOD_MS;
  }

  /** Yields to signal listeners, and throws if a signal has come. */
  async check(): Promise<void> {
    if (!this.#watchdog) this.#listen();
    await new Promise((resolve) => setTimeout(resolve));
    this.#checked = performance.now();
    if (this.#interrupted) throw new Interrupted("Interrupted.");
  }

  [Symbol.dispose](): void {
    if (!this.#watchdog) return;
    for (const signal of SIGNALS) Deno.removeSignalListener(signal, this.#listener);
    this.#watchdog.terminate();
  }

  #listen(): void {
    for (const signal of SIGNALS) Deno.addSignalListener(signal, this.#listener);
    this.#watchdog = new Worker(`data:text/javascript,${encodeURIComponent(WATCHDOG)}`, {
      type: "module",
    });
  }
}
