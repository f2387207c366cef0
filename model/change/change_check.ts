import { Snapshot } from "./snapshot.ts";
import { hidesItsState } from "./values.ts";

/** A state with more slots than this takes long enough to walk that it is worth avoiding. */
const LARGE = 4096;
/** Ticks in a row that a large state must have changed in, before it is taken to go on changing. */
const SHORTEST_STREAK = 8;
/** The most ticks for which it is then not walked. */
const LONGEST_TRUST = 240;

/**
 * Tells whether a model's state has changed.
 *
 * A large state that has changed in every tick for a while is taken to go on changing for as long
 * again, where nobody would mind. That can only cost a needless draw, and it depends on the ticks
 * alone, so it is the same in every run.
 */
export class ChangeCheck<T> {
  /** Whether the state could change in a way that does not show. */
  blind: boolean;
  readonly #version: ((state: T) => unknown) | undefined;
  readonly #snapshot: Snapshot;
  /** The first and the latest tick of the streak of changes. */
  #streakBegan = 0;
  #changedAt = -Infinity;
  #trustedUntil = 0;
  /** Whether walks have been left out since the snapshot was taken. */
  #behind = false;

  constructor(state: T, version: ((state: T) => unknown) | undefined) {
    this.#version = version;
    this.#snapshot = new Snapshot(version ? version(state) : state);
    this.blind = this.#isBlindTo(state);
  }

  /**
   * Whether `state` differs from the one before. `touched` says that its update or `next` has just
   * had it, and `exact` that a needless yes would matter.
   */
  changed(state: T, tick: number, touched: boolean, exact: boolean): boolean {
    if (tick < this.#trustedUntil && !exact) {
      const news = touched || this.#changedAt !== tick;
      this.#behind = true;
      this.#changedAt = tick;
      return news;
    }
    const version = this.#version, behind = this.#behind;
    const differs = this.#snapshot.update(version ? version(state) : state);
    this.#behind = false;
    this.blind = this.#isBlindTo(state);
    if (!(differs || behind || touched && this.blind)) return false;
    if (tick > this.#changedAt + 1) this.#streakBegan = tick;
    this.#changedAt = tick;
    const streak = tick - this.#streakBegan;
    if (!behind && streak >= SHORTEST_STREAK && this.#snapshot.size > LARGE) {
      this.#trustedUntil = tick + Math.min(streak, LONGEST_TRUST);
    }
    return true;
  }

  /** Whether a copy of the present state would be whole. */
  canCopy(state: T): boolean {
    const { hasChangingSealed } = this.#version ? new Snapshot(state) : this.#snapshot;
    return !hasChangingSealed && !hidesItsState(state);
  }

  #isBlindTo(state: T): boolean {
    const snapshot = this.#snapshot;
    return !this.#version && snapshot.hasIdentities && (snapshot.hasSealed || hidesItsState(state));
  }
}
