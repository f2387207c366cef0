import type { Run } from "../../run.ts";
import type { SavedTexts } from "../../model/saved.ts";

/** Keeps the values of `sim.saved` in `localStorage`, for a window or a page. */
export class Store implements SavedTexts {
  readonly #prefix: string;
  /** Values that `localStorage` refused. They are kept here, to survive a restart. */
  readonly #unwritten = new Map<string, string>();

  /** Programs are told apart by their titles, or with none by their `place`: a path or a URL. */
  constructor(title: string, place: string, private readonly notify: (message: string) => void) {
    this.#prefix = `glowworm:${title === "Glowworm" ? place : title}:`;
  }

  get(name: string): string | undefined {
    try {
      const text = this.#unwritten.get(name) ?? localStorage.getItem(this.#prefix + name);
      if (text === null) return undefined;
      JSON.parse(text);
      return text;
    } catch (error) {
      this.notify(`The saved ${name} cannot be read: ${(error as Error).message}`);
    }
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
}
