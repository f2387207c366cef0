import type { Run } from "../../run.ts";
import type { SavedTexts } from "../../model/saved.ts";

/** Release 0.2.0 kept the values of all untitled programs in `<iframe srcdoc>` under this prefix. */
const SHARED_BY_FRAMES = "glowworm:srcdoc:";

/** Keeps the values of `sim.saved` in `localStorage`, for a window or a page. */
export class Store implements SavedTexts {
  readonly #prefix: string;
  /** The prefixes that it reads. A value under a later one takes the place of an earlier one. */
  readonly #sources: string[];
  /** Values that `localStorage` refused. They are kept here, to survive a restart. */
  readonly #unwritten = new Map<string, string>();

  /** Programs are told apart by their titles, or with none by their `place`: a path or a URL. */
  constructor(title: string, place: string, private readonly notify: (message: string) => void) {
    const untitled = title === "Glowworm";
    const prefix = this.#prefix = `glowworm:${untitled ? place : title}:`;
    this.#sources = untitled && place.includes("#") ? [SHARED_BY_FRAMES, prefix] : [prefix];
  }

  *[Symbol.iterator](): Generator<[string, string]> {
    for (const prefix of this.#sources) yield* this.#read(prefix);
    yield* this.#unwritten;
  }

  /** Writes what has changed in a run since the last call. */
  keep({ saved: { changes } }: Run): void {
    for (const [name, text] of changes) {
      try {
        localStorage.setItem(this.#prefix + name, text);
        this.#unwritten.delete(name);
      } catch (error) {
        if (!this.#unwritten.has(name)) {
          this.notify(`${name} cannot be saved: ${(error as Error).message}`);
        }
        this.#unwritten.set(name, text);
      }
    }
    changes.clear();
  }

  *#read(prefix: string): Generator<[string, string]> {
    let keys: string[] = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();
    } catch {
      // Where there is no storage, the first write says so.
    }
    for (const key of keys) {
      const name = key.slice(prefix.length), text = localStorage.getItem(key)!;
      try {
        JSON.parse(text);
        yield [name, text];
      } catch (error) {
        this.notify(`The saved ${name} cannot be read: ${(error as Error).message}`);
      }
    }
  }
}
