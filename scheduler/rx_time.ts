// Puts RxJS on simulated time. Only this file and rx_chain.ts lean on RxJS's internals.

import {
  animationFrameScheduler,
  asapScheduler,
  asyncScheduler,
  type BehaviorSubject,
  config,
  type Observable,
  type Observer,
  type Subject,
  Subscription,
  take,
  UnsubscriptionError,
} from "../deps/rxjs.ts";
import {
  animationFrameProvider,
  dateTimestampProvider,
  intervalProvider,
  performanceTimestampProvider,
  timeoutProvider,
} from "../deps/rxjs_internal.ts";
import { type RunMath, useMath } from "../math/portable/run_math.ts";
import { otherOperator, otherTimer } from "./stream_check.ts";
import { Timer, type Timers } from "./timers.ts";

/** Whose time RxJS is on, and who hears of the errors that it would otherwise throw later. */
export interface Realm {
  /** Absent for real time. */
  readonly timers?: Timers;
  readonly ticks$?: Observable<{ time: number }>;
  /** Absent for the engine's own `Math`. */
  readonly math?: RunMath;
  fail(error: unknown): void;
}

let realm: Realm | undefined;

type Handle = ReturnType<typeof intervalProvider.setInterval>;

// These stay in place outside every realm, since a simulated timer may be cancelled there.
const intervals = {
  setInterval: (action: () => void, period = 0): Handle =>
    (realm?.timers?.add(action, period) ?? setInterval(action, period)) as Handle,
  clearInterval(handle: Handle | Timer): void {
    if (handle instanceof Timer) handle.owner.cancel(handle);
    else clearInterval(handle);
  },
};
const timestamps = { now: (): number => realm?.timers?.now ?? Date.now() };

interface Frames {
  requestAnimationFrame(action: (now: number) => void): number;
  cancelAnimationFrame(handle: number): void;
}

/** Programs are checked without the DOM's types. */
const realFrames = globalThis as unknown as Frames;

// The frames of a run are its ticks.
const frames: Frames = {
  requestAnimationFrame: (action: (now: number) => void): number =>
    (realm?.ticks$?.pipe(take(1)).subscribe(({ time }) => action(1000 * time)) ??
      realFrames.requestAnimationFrame(action)) as number,
  cancelAnimationFrame(handle: number | Subscription): void {
    if (handle instanceof Subscription) handle.unsubscribe();
    else realFrames.cancelAnimationFrame(handle);
  },
};

// These two keep one queue for the whole process, so in a run their work goes on plain timers.
for (const scheduler of [asapScheduler, animationFrameScheduler]) {
  const schedule = scheduler.schedule.bind(scheduler);
  scheduler.schedule = (work, delay, state) =>
    realm?.timers ? asyncScheduler.schedule(work, delay, state) : schedule(work, delay, state);
}

let realSetInterval = setInterval;

/** Stands in for the global `setInterval`, which is where another copy of RxJS shows itself. */
const watchedSetInterval = ((...given: Parameters<typeof setInterval>) => {
  const error = realm?.timers && otherTimer();
  return error ? realm!.fail(error) : realSetInterval(...given);
}) as typeof setInterval;

// RxJS uses timeouts only to throw a subscriber's error from a clean stack.
const timeouts = {
  setTimeout(report: () => void): Handle {
    try {
      report();
    } catch (error) {
      realm!.fail(error);
    }
    return 0;
  },
  clearTimeout(): void {},
};

/** An error from `finalize` reaches a subscriber that has already stopped. */
const onStopped: typeof config.onStoppedNotification = (notification) => {
  if (notification.kind === "E" && notification.error instanceof UnsubscriptionError) {
    throw notification.error;
  }
};

/** The realm whose code is running now. */
export function currentRealm(): Realm | undefined {
  return realm;
}

/** Runs `work` with RxJS and `Math` in the given realm. */
export function within<T>(inner: Realm, work: () => T): T {
  // A scheduler that is already flushing would put off our timers until it has finished.
  const scheduler = asyncScheduler as unknown as { _active: boolean; actions: unknown[] };
  const { _active, actions } = scheduler;
  const outer = realm;
  const { delegate } = timeoutProvider;
  const { onStoppedNotification } = config;
  if (_active) Object.assign(scheduler, { _active: false, actions: [] });
  if (!outer) {
    realSetInterval = setInterval;
    globalThis.setInterval = watchedSetInterval;
  }
  realm = inner;
  useMath(inner.math);
  intervalProvider.delegate = intervals;
  dateTimestampProvider.delegate = timestamps;
  performanceTimestampProvider.delegate = inner.timers && timestamps;
  animationFrameProvider.delegate = frames;
  timeoutProvider.delegate = timeouts;
  config.onStoppedNotification = onStopped;
  try {
    return work();
  } finally {
    realm = outer;
    useMath(outer?.math);
    performanceTimestampProvider.delegate = outer?.timers && timestamps;
    if (!outer) globalThis.setInterval = realSetInterval;
    timeoutProvider.delegate = delegate;
    config.onStoppedNotification = onStoppedNotification;
    if (_active) Object.assign(scheduler, { _active, actions });
  }
}

/** Has subscribers from outside `home` called on their own time, not on its simulated time. */
export function escortOutsiders<T>(subject: Subject<T>, home: Realm): void {
  const internal = subject as unknown as { _subscribe(observer: Observer<T>): unknown };
  const subscribe = internal._subscribe.bind(subject);
  // V8 takes a function that is assigned straight to a property to be long-lived. This one would
  // keep its whole instance, after the end, until a full collection.
  const escort = (observer: Observer<T>): unknown => {
    if (realm === home) {
      // If this were thrown, the other copy would throw it again later, outside the run.
      const error = otherOperator(observer);
      return error ? home.fail(error) : subscribe(observer);
    }
    const theirs = realm ?? { fail: (error: unknown) => home.fail(error) };
    const call = (work: () => void): void => realm ? within(theirs, work) : work();
    return subscribe({
      next: (value) => call(() => observer.next(value)),
      error: (error) => call(() => observer.error(error)),
      complete: () => call(() => observer.complete()),
    });
  };
  internal._subscribe = escort;
}

/** Changes what new subscribers of `subject` start with, and tells nobody. */
export function setQuietly<T>(subject: BehaviorSubject<T>, value: T): void {
  (subject as unknown as { _value: T })._value = value;
}
