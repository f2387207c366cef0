import type { Subscription } from "../deps/rxjs.ts";
import type { Origin } from "../errors/mistake.ts";
import type { Clock, Tick } from "../scheduler/clock.ts";
import { SharedStateCheck } from "./change/shared_state.ts";
import { WriteWatch } from "./change/write_watch.ts";
import { endlessWrites } from "./signal.ts";

/** Rounds of in-place changes, each caused by the last, after which they count as endless. */
const MOST_ROUNDS = 1000;

/** Something that can change without being told, and so is asked at the end of each tick. */
export interface Settling {
  /** Emits if it has changed since it last did, and says whether it had. */
  settle(): boolean;
}

/** A part of the state of a run. */
export interface Member extends Settling {
  readonly kind: "model" | "camera" | "population" | "network" | "grid";
  /** Where the program made it. */
  readonly origin: Origin;
  /** What stands for its state, if the program gave a `version`. */
  readonly version?: () => unknown;
  /** Its state, for a checksum. */
  contents(): unknown;
  /** Called when all is still. */
  endTick?(): void;
}

/** All the state of one instance. */
export class World {
  /** In the order that they were made. */
  readonly members: Set<Member> = new Set();
  readonly selections: Set<Settling> = new Set();
  readonly sharedState: SharedStateCheck = new SharedStateCheck();
  readonly writeWatch: WriteWatch<Member> = new WriteWatch(this.members);
  /** How many readers the run has made. */
  readers = 0;
  /** The clock's activity when the program's code was last known to have come to an end. */
  #finishedAt = -1;

  constructor(readonly clock: Clock) {}

  add(member: Member): void {
    this.clock.checkChange(`making a ${member.kind}`);
    this.members.add(member);
  }

  /** Runs `update` on each tick, in its turn among the subscribers of `ticks$`, and then `check`. */
  onTick<T>(update: (tick: Tick) => T, check: (result: T) => void): Subscription {
    const { clock } = this;
    return clock.ticks$.subscribe((tick) => {
      if (clock.failure) return;
      const result = update(tick);
      this.#finishedAt = ++clock.activity;
      check(result);
    });
  }

  /** Lets all that was changed in place emit, until all is still. */
  settle(): void {
    const { clock } = this;
    for (let round = 1;; round++) {
      // Activity grows when the program's code begins, and a check in the midst of that code is
      // too early to count.
      if (this.#finishedAt !== clock.activity) this.#finishedAt = ++clock.activity;
      let changed: Member | undefined, emitted = false;
      for (const member of this.members) if (member.settle()) changed = member;
      for (const selection of this.selections) if (selection.settle()) emitted = true;
      if (!changed && !emitted) return;
      if (round === MOST_ROUNDS) throw endlessWrites(changed?.contents());
    }
  }

  endTick(): void {
    for (const member of this.members) member.endTick?.();
  }
}
