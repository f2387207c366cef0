import { HostError } from "../../errors/mistake.ts";

/** Ctrl-C, or a request from the system to end. */
export class Interrupted extends HostError {}

const SIGNALS: Deno.Signal[] = ["SIGINT", Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM"];

/**
 * A listener runs only when the program lets it, and one that is stuck in a loop never does. So
 * another thread listens too, and ends the process if it has not tidied up after five seconds.
 */
const WATCHDOG = `for (const signal of ${JSON.stringify(SIGNALS)}) {
  Deno.addSignalListener(signal, () => setTimeout(() => Deno.kill(Deno.pid, "SIGKILL"), 5000));
}`;

/** Milliseconds of work between two chances for a signal to be heard. */
const CHECK_EVERY = 40;

/** Catches Ctrl-C while it lives, so that work can stop tidily. */
export class Interrupt implements Disposable {
  /** Resolves on Ctrl-C. */
  readonly heard: Promise<void>;
  readonly #listener: () => void;
  #watchdog: Worker | undefined;
  #interrupted = false;
  #checked = performance.now();

  /**
   * Work that has no files to tidy up can be `late`: it listens from its first `check` on, so that
   * a short run need not start a thread. Until then, Ctrl-C simply ends the process.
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
    return performance.now() - this.#checked > CHECK_EVERY;
  }

  /** Lets a signal be heard, and throws if one was. */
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
