import { noteRead, type Source } from "../scheduler/reads.ts";

/** Keys or buttons that are up or down. A tap within one tick counts as held for that tick. */
export class ButtonStates<Name> implements Source {
  revision = 0;
  readonly down: Set<Name> = new Set();
  readonly #pressedThisTick = new Set<Name>();

  held(name: Name): boolean {
    noteRead(this);
    return this.down.has(name) || this.#pressedThisTick.has(name);
  }

  pressed(name: Name): boolean {
    noteRead(this);
    return this.#pressedThisTick.has(name);
  }

  press(name: Name): void {
    this.down.add(name);
    this.#pressedThisTick.add(name);
    this.revision++;
  }

  /** Returns whether the key or button was down. */
  release(name: Name): boolean {
    if (!this.down.delete(name)) return false;
    this.revision++;
    return true;
  }

  beginTick(): void {
    if (this.#pressedThisTick.size === 0) return;
    this.#pressedThisTick.clear();
    this.revision++;
  }
}
