import { type Stats, statSync } from "node:fs";

/** The polling interval. A change is reported at the first poll that finds no further change. */
const PERIOD_MS = 30;

function statOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

/** What changes when a file is saved, replaced, made or removed. */
function stampOf(stats: Stats | undefined): string {
  return stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : "";
}

/**
 * Watches files by their paths. It polls, since the system's watchers miss a folder that is
 * replaced or is not there yet.
 */
export class FileWatch implements Disposable {
  readonly #stamps = new Map<string, string>();
  #unsettled = false;
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(onChange: () => void) {
    this.#timer = setInterval(() => this.#poll() && onChange(), PERIOD_MS);
  }

  /** Watches these files too. One that was written after the time `readAt` has changed. */
  add(files: string[], readAt: number): void {
    for (const file of files.filter((each) => !this.#stamps.has(each))) {
      const stats = statOf(file);
      this.#stamps.set(file, stampOf(stats));
      if (stats && stats.ctimeMs > readAt) this.#unsettled = true;
    }
  }

  /** Whether files have changed and are now stable. An editor saves in several steps. */
  #poll(): boolean {
    const wasUnsettled = this.#unsettled;
    this.#unsettled = false;
    for (const [file, old] of this.#stamps) {
      const stamp = stampOf(statOf(file));
      this.#stamps.set(file, stamp);
      this.#unsettled ||= stamp !== old;
    }
    return wasUnsettled && !this.#unsettled;
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
