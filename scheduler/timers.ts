import { TinyQueue } from "../deps/tinyqueue.ts";

/** Milliseconds. Sums such as 30 ticks + 500 ms land a hair to either side of a tick. */
const TOLERANCE = 1e-6;

/** A timer on simulated time. Those that RxJS asks for all repeat: it cancels its one-shots. */
export class Timer {
  live = true;
  fired = 0;
  due = 0;
  order = 0;

  constructor(
    readonly owner: Timers,
    readonly action: () => void,
    readonly start: number,
    readonly period: number,
    readonly repeats: boolean,
  ) {}
}

const soonest = (a: Timer, b: Timer): number =>
  Math.abs(a.due - b.due) > TOLERANCE ? a.due - b.due : a.order - b.order;

/** The timers of one instance. All times are milliseconds since its start. */
export class Timers {
  /** The time of the present tick or, while a timer fires, the time when it was due. */
  now = 0;
  /** Whether a timer is firing. */
  firing = false;
  /** The time of the timer that stopped the run, if one has. Later timers do not fire. */
  stoppedAt: number | undefined;
  /** Called before the first timer that is due between two ticks, and after each such timer. */
  betweenTicks: { before(): void; after(): void } | undefined;
  #nextTick = 0;
  #queue: TinyQueue<Timer> = new TinyQueue([], soonest);
  #live = 0;
  #made = 0;

  /** How many timers are waiting. */
  get size(): number {
    return this.#live;
  }

  add(action: () => void, period: number): Timer {
    const timer = new Timer(this, action, this.now, period, true);
    this.#live++;
    this.#arm(timer, period > 0);
    return timer;
  }

  /** Sets a timer that fires once. With no delay, that is in the same round as the one now firing. */
  once(action: () => void, delay: number): Timer {
    const timer = new Timer(this, action, this.now, delay, false);
    this.#live++;
    this.#arm(timer, true);
    return timer;
  }

  cancel(timer: Timer): void {
    if (!timer.live) return;
    timer.live = false;
    this.#live--;
    // Cancelled timers wait in the heap, so a long timeout restarted each tick would pile up.
    if (this.#queue.length > 2 * this.#live + 64) {
      this.#queue = new TinyQueue(this.#queue.data.filter((each) => each.live), soonest);
    }
  }

  /** Fires all that is due by now, in order. `afterEach` may throw to stop. */
  fireDue(nextTick: number, afterEach: () => void): void {
    const time = this.now;
    this.#nextTick = nextTick;
    this.firing = true;
    let first = true;
    while (this.#queue.length > 0) {
      if (this.#queue.peek()!.due > (this.stoppedAt ?? time) + TOLERANCE) break;
      const timer = this.#queue.pop()!;
      if (!timer.live) continue;
      this.now = timer.due;
      timer.fired++;
      if (timer.repeats) this.#arm(timer, timer.period >= 1e-3);
      else this.cancel(timer);
      const watcher = this.now < time - TOLERANCE ? this.betweenTicks : undefined;
      if (first) watcher?.before();
      first = false;
      timer.action();
      afterEach();
      watcher?.after();
    }
    this.now = time;
    this.firing = false;
    this.#nextTick = 0;
  }

  clear(): void {
    for (const timer of this.#queue.data) timer.live = false;
    this.#queue = new TinyQueue([], soonest);
    this.#live = 0;
  }

  /** A timer with no period waits for the next tick, or `interval(0)` would never end this one. */
  #arm(timer: Timer, timed: boolean): void {
    timer.due = timed
      ? timer.start + (timer.fired + 1) * timer.period
      : Math.max(this.now, this.#nextTick);
    timer.order = this.#made++;
    this.#queue.push(timer);
  }
}
