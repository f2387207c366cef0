import { type Observable, Subject, Subscription, tap } from "../deps/rxjs.ts";
import { checkFunction, wrong } from "../errors/checks.ts";
import type { RunMath } from "../math/portable/run_math.ts";
import { forbidInReader, isFreeToChange } from "./reads.ts";
import type { Scheduler } from "./scheduler.ts";
import { notify, type Owned, type Owner, setOwner } from "./subscriptions.ts";
import { Timers } from "./timers.ts";
import { currentZone, within } from "./zone.ts";

/** One step of simulated time. */
export interface Tick {
  /** How many ticks have begun, this one included: the first has count 1. */
  readonly count: number;
  /** Seconds since the start. It is exactly `count / rate`, unless its scene began between ticks. */
  readonly time: number;
  /** Seconds since the last tick: always `1 / rate`. */
  readonly dt: number;
}

/** The simulated time of a run or of one of its scenes, and the owner of all that is made in it. */
export class Clock implements Owner {
  readonly run: Clock;
  readonly rate: number;
  readonly math: RunMath | undefined;
  readonly timers: Timers;
  /** Ticks for users. */
  readonly ticks$: Observable<Tick>;
  /** Are called on each tick, before its subscribers. */
  readonly beforeUpdates: Set<() => void> = new Set();
  count = 0;
  /** Whether it has ended, or is ending. */
  closing = false;
  readonly #owned = new Set<Owned>();
  readonly #subjects = new Set<Pick<Subject<unknown>, "complete">>();
  readonly #ticks: Subject<Tick> = this.adopt(new Subject());

  /** The clock of a scene has a `parent`. Its time is 0 now. */
  constructor(readonly scheduler: Scheduler, readonly parent?: Clock) {
    this.run = parent?.run ?? this;
    this.rate = scheduler.rate;
    this.math = scheduler.math;
    this.timers = new Timers(scheduler.queue, this.rate, (action) => this.inZone(action));
    this.ticks$ = this.#ticks.asObservable().pipe(tap(() => scheduler.activity++));
  }

  /** Seconds since its start: the time of the event or timer that is firing, or else of the tick. */
  get now(): number {
    const { rate, timers: { now } } = this, { firing, stoppedAt } = this.scheduler.queue;
    if (firing || stoppedAt !== undefined) return now / 1000;
    const ticks = Math.round(now * rate / 1000);
    return ticks * 1000 / rate === now ? ticks / rate : now / 1000;
  }

  /** Whether its time stands still, because it or a scene around it is paused. */
  get halted(): boolean {
    return this.timers.haltedAt !== undefined;
  }

  /** Whether the code that is running is that of its run, or of any scene in that run. */
  get isRunning(): boolean {
    return currentZone()?.run === this.run;
  }

  /** Runs `work` inside the run. An error in it, or in a subscriber, ends the run. */
  enter<T>(work: () => T): T {
    if (this.isRunning) return work();
    const { scheduler } = this;
    try {
      return within(this, () => {
        const result = work();
        scheduler.flush();
        return result;
      });
    } catch (error) {
      scheduler.fail(error);
      scheduler.reported = true;
      throw scheduler.failure;
    }
  }

  /** As `enter`, and the timers and subscriptions that `work` makes are this very clock's. */
  inZone<T>(work: () => T): T {
    if (currentZone() === this) return work();
    return this.isRunning ? within(this, work) : this.enter(work);
  }

  /** Call this before anything that changes the run. */
  checkChange(call: string): void {
    if (isFreeToChange()) return;
    forbidInReader(call);
    this.checkCaller(call);
  }

  checkCaller(call: string): void {
    if (currentZone() === undefined && this.scheduler.sealed) this.scheduler.noteOutsideCall(call);
  }

  fail(error: unknown): void {
    this.scheduler.fail(error);
  }

  /** Counts a tick. Input and timers come between this and `emit`. */
  beginTick(): Tick {
    return { count: ++this.count, time: this.now, dt: 1 / this.rate };
  }

  emit(tick: Tick): void {
    for (const listener of this.beforeUpdates) listener();
    notify(this.#ticks, tick);
    this.scheduler.throwIfFailed();
  }

  /** Calls `act` once, at an exact time that need not be a tick's. */
  after(seconds: number, act: () => void): Subscription {
    const call = "sim.after", { timers } = this;
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      throw wrong(call, "seconds", "0 or more", seconds);
    }
    checkFunction(call, "the second argument", act);
    if (seconds === Infinity) return new Subscription();
    const timer = timers.once(() => {
      subscription.unsubscribe();
      this.scheduler.countEvent();
      act();
    }, 1000 * seconds);
    const subscription = new Subscription(() => timers.cancel(timer));
    return subscription;
  }

  /** Takes a subject, to complete it at the end. A paused scene does not hear one that `isInput`. */
  adopt<T>(subject: Subject<T>, isInput = false): Subject<T> {
    setOwner(subject, this, isInput);
    this.#subjects.add(subject);
    return subject;
  }

  /** Lets go of a subject that has completed. */
  release<T>(subject: Subject<T>): void {
    this.#subjects.delete(subject);
  }

  own(thing: Owned): void {
    if (this.timers.cleared) thing.unsubscribe();
    else this.#owned.add(thing);
  }

  disown(thing: Owned): void {
    this.#owned.delete(thing);
  }

  /**
   * Calls `first`, ends all that it owns, and completes its streams. A run completes them first, so that a measure
   * such as `rx.max()` gets its value. A scene does so last, so that none of its code goes on.
   */
  close(first?: () => void): void {
    this.closing = true;
    within(this, () => {
      if (first) this.#attempt(first);
      if (!this.parent) this.#completeAll();
      this.timers.clear();
      for (const thing of this.#owned) this.#attempt(() => thing.unsubscribe());
      this.#owned.clear();
      this.#completeAll();
    });
  }

  #completeAll(): void {
    const { scheduler } = this, { completing } = scheduler;
    // A loop that awaits streams from outside would never rest if each completed at once.
    const subjects = scheduler.outsideCall ? [] : [...this.#subjects];
    this.#subjects.clear();
    scheduler.completing = true;
    for (const subject of subjects) this.#attempt(() => subject.complete());
    scheduler.completing = completing;
  }

  #attempt(end: () => void): void {
    try {
      end();
    } catch (error) {
      this.fail(error);
    }
  }
}
