import { type Stats, statSync } from "node:fs";

/** Milliseconds between two looks. A change counts once a second look agrees with the first. */
const PERIOD = 30;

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
 * Watches files by their paths. It looks at them again and again, since the system's watchers
 * follow a folder and not its name: they miss one that is replaced, or is not there yet.
 */
export class FileWatch implements Disposable {
  readonly #stamps = new Map<string, string>();
  #unsettled = false;
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(onChange: () => void) {
    this.#timer = setInterval(() => this.#look() && onChange(), PERIOD);
  }

  /** Watches these files too. One that was written after the time `readAt` has changed. */
  add(files: string[], readAt: number): void {
    for (const file of files.filter((each) => !this.#stamps.has(each))) {
      const stats = statOf(file);
      this.#stamps.set(file, stampOf(stats));
      if (stats && stats.ctimeMs > readAt) this.#unsettled = true;
    }
  }

  /** Whether a change has come to rest. An editor saves in several steps. */
  #look(): boolean {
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
