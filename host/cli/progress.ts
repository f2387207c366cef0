import type { SingleBar } from "../../deps/cli_progress.ts";

/** Work that ends sooner shows no bar. */
const DELAY_MS = 400;

/** A bar with the time left, for long work on a terminal. In a pipe it prints nothing. */
export class Progress {
  readonly #started = performance.now();
  #bar: SingleBar | undefined;
  #Bar: typeof SingleBar | undefined;

  constructor(private readonly total: number, private readonly unit: string) {}

  /** Loads the library once a bar is due. A short run starts sooner without it. */
  async load(): Promise<void> {
    if (this.#Bar || performance.now() - this.#started < DELAY_MS || !Deno.stderr.isTerminal()) {
      return;
    }
    this.#Bar = (await import("../../deps/cli_progress.ts")).SingleBar;
  }

  /** It shows nothing until the library has loaded. */
  update(done: number): void {
    if (!this.#Bar) return void this.load();
    if (!this.#bar) {
      this.#bar = new this.#Bar({
        format: this.total === Infinity
          ? `{value} ${this.unit}`
          : `[{bar}] {value}/{total} ${this.unit}, {eta_formatted} left`,
        barsize: 30,
        etaBuffer: 100,
        clearOnComplete: true,
        linewrap: true,
        gracefulExit: false,
      });
      this.#bar.start(this.total, done);
    }
    this.#bar.update(done);
  }

  /** Takes the bar away, as before printing. The next update brings it back. */
  hide(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }
}
