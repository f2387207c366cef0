import {
  EmptyError,
  type Observable,
  Subject,
  type Subscription,
  tap,
  UnsubscriptionError,
} from "../deps/rxjs.ts";
import { explained, mistake, pointAtUser, show, UsageError } from "../errors/mistake.ts";
import type { RunMath } from "../math/portable/run_math.ts";
import { forbidInReader } from "./reads.ts";
import { type Owner, setOwner } from "./subscriptions.ts";
import { Timers } from "./timers.ts";
import { currentZone, within } from "./zone.ts";

/** One step of simulated time. */
export interface Tick {
  /** How many ticks have begun, this one included: the first has count 1. */
  readonly count: number;
  /** Seconds since the start: exactly `count / rate`. */
  readonly time: number;
  /** Seconds since the last tick: always `1 / rate`. */
  readonly dt: number;
}

/** The simulated time of one instance, and the one door through which its code runs. */
export class Clock implements Owner {
  readonly timers: Timers = new Timers();
  /** Ticks for users. */
  readonly ticks$: Observable<Tick>;
  count = 0;
  /** Grows whenever user code may have run, so a model checked since then needs no new check. */
  activity = 0;
  /** The first error in user code. */
  failure: Error | undefined;
  /** Whether code from outside may not change the run, as when it has no display. */
  sealed = false;
  /** The error for the first call that did so all the same. */
  #outsideCall: Error | undefined;
  readonly #subscriptions = new Set<Subscription>();
  #subjects: Set<Pick<Subject<unknown>, "complete">> = new Set();
  #ticks: Subject<Tick> = this.adopt(new Subject());
  #closing = false;
  #reported = false;

  /** Without `math`, the run has the engine's own `Math`. */
  constructor(readonly rate: number, readonly math?: RunMath) {
    this.ticks$ = this.#ticks.asObservable().pipe(tap(() => this.activity++));
  }

  /** Whether the run's streams are being completed, or have been. */
  get closing(): boolean {
    return this.#closing;
  }

  /** Ties a subject to this instance, which completes it at the end. */
  adopt<T>(subject: Subject<T>): Subject<T> {
    setOwner(subject, this);
    this.#subjects.add(subject);
    return subject;
  }

  /** Lets go of a subject that has completed. */
  release<T>(subject: Subject<T>): void {
    this.#subjects.delete(subject);
  }

  own(subscription: Subscription): void {
    this.#subscriptions.add(subscription);
    subscription.add(() => this.#subscriptions.delete(subscription));
  }

  /** Call this before anything that changes the run. */
  checkChange(call: string): void {
    forbidInReader(call);
    this.checkCaller(call);
  }

  checkCaller(call: string): void {
    if (currentZone() === undefined && this.sealed) this.#noteOutsideCall(call);
  }

  /** The host reports it, since an error that is thrown into a promise would end the process. */
  #noteOutsideCall(call: string): void {
    if (this.#outsideCall) return;
    this.#outsideCall = mistake(
      call,
      "called from a promise or a real timer. Those are not on simulated time, so the result " +
        "would depend on the machine. To do one thing after another, use sim.script: " +
        "sim.script(function* () { yield 1; … }) waits for a second.",
    );
    if (this.#closing) throw this.#outsideCall;
  }

  /** Runs `work` on simulated time. An error in it, or in a subscriber, ends the run. */
  enter<T>(work: () => T): T {
    if (currentZone() === this) return work();
    try {
      const result = within(this, work);
      this.throwIfFailed();
      return result;
    } catch (error) {
      this.fail(error);
      this.#reported = true;
      throw this.failure;
    }
  }

  /** Throws an error that no call has thrown yet, as when an outside stream fails between steps. */
  throwUnreported(): void {
    this.failure ??= this.#outsideCall;
    if (this.failure && !this.#reported) this.enter(() => {});
  }

  beginTick(): Tick {
    this.activity++;
    const count = ++this.count;
    this.timers.now = count * 1000 / this.rate;
    return { count, time: count / this.rate, dt: 1 / this.rate };
  }

  fireTimers(): void {
    this.timers.fireDue((this.count + 1) * 1000 / this.rate, () => this.throwIfFailed());
  }

  emit(tick: Tick): void {
    this.#ticks.next(tick);
    this.throwIfFailed();
  }

  /** Keeps the first error, and adds the tick to it. */
  fail(thrown: unknown): void {
    const cause = thrown instanceof UnsubscriptionError ? thrown.errors[0] : thrown;
    // `first()` on a stream that the end of the run completes is no fault of the program.
    if (this.failure || (this.#closing && cause instanceof EmptyError)) return;
    const error = cause instanceof Error ? cause : new Error(`Threw ${show(cause)}`, { cause });
    if (!("tick" in error || error instanceof UsageError)) {
      const { stack, message } = error;
      const dated = `${explained(error)} (at tick ${this.count})`;
      Reflect.defineProperty(error, "tick", { value: this.count });
      Reflect.defineProperty(error, "message", { value: dated });
      if (message) Reflect.set(error, "stack", stack?.replace(message, () => dated));
    }
    this.failure = pointAtUser(error);
  }

  throwIfFailed(): void {
    if (this.failure) throw this.failure;
  }

  /** Ends every stream, subscription and timer. Throws only an error that this itself causes. */
  close(teardown: () => void): void {
    const failed = this.failure !== undefined;
    this.#closing = true;
    this.failure ??= this.#outsideCall;
    const attempt = (end: () => void): void => {
      try {
        end();
      } catch (error) {
        this.fail(error);
      }
    };
    within(this, () => {
      attempt(teardown);
      // A loop that awaits streams would never rest if each completed at once.
      if (this.#outsideCall) this.#subjects.clear();
      for (const subject of [...this.#subjects]) attempt(() => subject.complete());
      this.#subjects.clear();
      for (const subscription of this.#subscriptions) attempt(() => subscription.unsubscribe());
    });
    this.timers.clear();
    if (!failed) this.throwIfFailed();
  }
}
