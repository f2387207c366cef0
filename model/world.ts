import type { Subscription } from "../deps/rxjs.ts";
import type { Origin } from "../errors/mistake.ts";
import type { Clock, Tick } from "../scheduler/clock.ts";
import { SharedStateCheck } from "./change/shared_state.ts";
import { WriteWatch } from "./change/write_watch.ts";
import { endlessWrites, Signal } from "./signal.ts";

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
  /** The state that a reader could change directly, if there is any. `WriteWatch` compares it. */
  exposed(): unknown;
  /** Called when all is still. */
  endTick?(): void;
}

/** The state of a run, as the run itself or one of its scenes sees it. */
export class World {
  /** The world of the run itself. */
  readonly run: World;
  /** Those of the run and of all its scenes, in the order that they were made. */
  readonly members: Set<Member>;
  readonly selections: Set<Settling>;
  readonly sharedState: SharedStateCheck;
  readonly writeWatch: WriteWatch<Member>;
  /** The time of the latest tick. */
  readonly time: Signal<number>;
  /** How many readers the run has made. */
  readers = 0;
  /** How many agents the run has made. */
  births = 0;
  /** For a scene: the members that go when it ends. */
  readonly #own: Set<Member> | undefined;
  /** The scheduler's activity when the program's code was last known to have come to an end. */
  #finishedAt = -1;

  /** The world of a scene is inside an `outer` one. */
  constructor(readonly clock: Clock, outer?: World) {
    this.run = outer?.run ?? this;
    this.members = outer?.members ?? new Set();
    this.selections = outer?.selections ?? new Set();
    this.sharedState = outer?.sharedState ?? new SharedStateCheck();
    this.writeWatch = outer?.writeWatch ?? new WriteWatch(this.members);
    this.time = new Signal(clock, 0);
    if (!outer) return;
    const own = this.#own = new Set<Member>();
    clock.own({ unsubscribe: () => own.forEach((member) => this.remove(member)) });
  }

  add(member: Member): void {
    this.clock.checkChange(`making a ${member.kind}`);
    if (this.clock.closing) return;
    this.members.add(member);
    this.#own?.add(member);
  }

  remove(member: Member): void {
    this.members.delete(member);
    this.#own?.delete(member);
  }

  /** Updates the models, and calls the other subscribers of the time and the ticks. */
  emit(tick: Tick): void {
    this.time.publish(tick.time);
    this.clock.emit(tick);
  }

  /** Runs `update` on each tick, in its turn among the subscribers of `ticks$`, and then `check`. */
  onTick<T>(update: (tick: Tick) => T, check: (result: T) => void): Subscription {
    const { clock } = this;
    return clock.ticks$.subscribe((tick) => {
      if (clock.scheduler.failure) return;
      const result = update(tick);
      this.run.#finishedAt = ++clock.scheduler.activity;
      check(result);
    });
  }

  /** Lets all that was changed in place emit, until all is still. */
  settle(): void {
    const { scheduler } = this.clock;
    for (let round = 1;; round++) {
      scheduler.flush();
      // Activity grows when the program's code begins, and a check in the midst of that code is
      // too early to count.
      if (this.#finishedAt !== scheduler.activity) this.#finishedAt = ++scheduler.activity;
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
