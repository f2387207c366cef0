import { noteRead, type Source } from "../scheduler/reads.ts";

/** Keys or buttons that are up or down. A tap within one tick counts as held for that tick. */
export class Switches<Name> implements Source {
  revision = 0;
  readonly down: Set<Name> = new Set();
  readonly #fresh = new Set<Name>();

  held(name: Name): boolean {
    noteRead(this);
    return this.down.has(name) || this.#fresh.has(name);
  }

  pressed(name: Name): boolean {
    noteRead(this);
    return this.#fresh.has(name);
  }

  press(name: Name): void {
    this.down.add(name);
    this.#fresh.add(name);
    this.revision++;
  }

  /** Says whether it was down. */
  release(name: Name): boolean {
    if (!this.down.delete(name)) return false;
    this.revision++;
    return true;
  }

  beginTick(): void {
    if (this.#fresh.size === 0) return;
    this.#fresh.clear();
    this.revision++;
  }
}
