// A zone says whose code is running, and so whose time RxJS is on and whose random numbers Math gives.

import {
  animationFrameScheduler,
  asapScheduler,
  asyncScheduler,
  config,
  type Observable,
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
import { otherTimer } from "./stream_check.ts";
import { Timer, type Timers } from "./timers.ts";

/** A run, a scene, or the outside code that a run is calling. */
export interface Zone {
  /** The zone of the run that it is part of. Absent for outside code. */
  readonly run?: Zone;
  /** Absent for real time. */
  readonly timers?: Timers;
  readonly ticks$?: Observable<{ time: number }>;
  /** Absent for the engine's own `Math`. */
  readonly math?: RunMath;
  /** Takes the errors that RxJS would otherwise throw later. */
  fail(error: unknown): void;
}

let zone: Zone | undefined;

type Handle = ReturnType<typeof intervalProvider.setInterval>;

// These stay in place outside every zone, since a simulated timer may be cancelled there.
const intervals = {
  setInterval: (action: () => void, period = 0): Handle =>
    (zone?.timers?.add(action, period) ?? setInterval(action, period)) as Handle,
  clearInterval(handle: Handle | Timer): void {
    if (handle instanceof Timer) handle.owner.cancel(handle);
    else clearInterval(handle);
  },
};
const timestamps = { now: (): number => zone?.timers?.now ?? Date.now() };

interface Frames {
  requestAnimationFrame(action: (now: number) => void): number;
  cancelAnimationFrame(handle: number): void;
}

/** Programs are checked without the DOM's types. */
const realFrames = globalThis as unknown as Frames;

// The frames of a run are its ticks.
const frames: Frames = {
  requestAnimationFrame: (action: (now: number) => void): number =>
    (zone?.ticks$?.pipe(take(1)).subscribe(({ time }) => action(1000 * time)) ??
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
    zone?.timers ? asyncScheduler.schedule(work, delay, state) : schedule(work, delay, state);
}

let realSetInterval = setInterval;

/** Stands in for the global `setInterval`, which is where another copy of RxJS shows itself. */
const watchedSetInterval = ((...given: Parameters<typeof setInterval>) => {
  const error = zone?.timers && otherTimer();
  return error ? zone!.fail(error) : realSetInterval(...given);
}) as typeof setInterval;

// RxJS uses timeouts only to throw a subscriber's error from a clean stack.
const timeouts = {
  setTimeout(report: () => void): Handle {
    try {
      report();
    } catch (error) {
      zone!.fail(error);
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

/** The zone whose code is running now. */
export function currentZone(): Zone | undefined {
  return zone;
}

/** Runs `work` with RxJS and `Math` in the given zone. */
export function within<T>(inner: Zone, work: () => T): T {
  const outer = zone;
  if (!inner.run || inner.run !== outer?.run) return crossInto(inner, work);
  zone = inner;
  try {
    return work();
  } finally {
    zone = outer;
  }
}

/** Goes into a run from outside it, or the other way round. */
function crossInto<T>(inner: Zone, work: () => T): T {
  // A scheduler that is already flushing would put off our timers until it has finished.
  const scheduler = asyncScheduler as unknown as { _active: boolean; actions: unknown[] };
  const { _active, actions } = scheduler;
  const outer = zone;
  const { delegate } = timeoutProvider;
  const { onStoppedNotification } = config;
  if (_active) Object.assign(scheduler, { _active: false, actions: [] });
  if (!outer) {
    realSetInterval = setInterval;
    globalThis.setInterval = watchedSetInterval;
  }
  zone = inner;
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
    zone = outer;
    useMath(outer?.math);
    performanceTimestampProvider.delegate = outer?.timers && timestamps;
    if (!outer) globalThis.setInterval = realSetInterval;
    timeoutProvider.delegate = delegate;
    config.onStoppedNotification = onStoppedNotification;
    if (_active) Object.assign(scheduler, { _active, actions });
  }
}
