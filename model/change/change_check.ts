import { Snapshot } from "./snapshot.ts";
import { hidesItsState } from "./values.ts";

/** A state with more values than this takes long enough to compare that it is worth avoiding. */
const LARGE = 4096;
/** Ticks in a row that a large state must have changed in, before comparisons are skipped. */
const SHORTEST_STREAK = 8;
/** The most ticks in a row for which they are skipped. */
const LONGEST_SKIP = 240;

/**
 * Tells whether a model's state has changed.
 *
 * A large state that has changed in every tick for a while is assumed to go on changing for as long
 * again, if all its subscribers can take a duplicate emission. That can only cost a needless draw,
 * and it depends on the ticks alone, so it is the same in every run.
 */
export class ChangeCheck<T> {
  readonly #version: ((state: T) => unknown) | undefined;
  readonly #snapshot: Snapshot;
  /** The first and the latest tick of the streak of changes. */
  #streakBegan = 0;
  #changedAt = -Infinity;
  #skipUntil = 0;
  /** Whether comparisons were skipped, so that the snapshot is older than the last emission. */
  #skipped = false;

  constructor(state: T, version: ((state: T) => unknown) | undefined) {
    this.#version = version;
    this.#snapshot = new Snapshot(version ? version(state) : state);
  }

  /**
   * Whether `state` differs from the one before. `written` says that its update or `next` has just
   * had it, and `exact` that a subscriber cannot take a duplicate emission.
   */
  changed(state: T, tick: number, written: boolean, exact: boolean): boolean {
    if (tick < this.#skipUntil && !exact) {
      const emits = written || this.#changedAt !== tick;
      this.#skipped = true;
      this.#changedAt = tick;
      return emits;
    }
    const version = this.#version, skipped = this.#skipped;
    const differs = this.#snapshot.update(version ? version(state) : state);
    this.#skipped = false;
    if (!(differs || skipped || written && this.#hasHiddenParts(state))) return false;
    if (tick > this.#changedAt + 1) this.#streakBegan = tick;
    this.#changedAt = tick;
    const streak = tick - this.#streakBegan;
    if (!skipped && streak >= SHORTEST_STREAK && this.#snapshot.size > LARGE) {
      this.#skipUntil = tick + Math.min(streak, LONGEST_SKIP);
    }
    return true;
  }

  /** Whether a copy of the present state would be whole. */
  canCopy(state: T): boolean {
    const { hasChangingSealed } = this.#version ? new Snapshot(state) : this.#snapshot;
    return !hasChangingSealed && !hidesItsState(state);
  }

  /** Whether the state could change in a way that does not show. */
  #hasHiddenParts(state: T): boolean {
    const snapshot = this.#snapshot;
    return !this.#version && snapshot.hasIdentities && (snapshot.hasSealed || hidesItsState(state));
  }
}
