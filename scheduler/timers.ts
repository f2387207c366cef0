// All times here are milliseconds. A run has one queue of timers. The run and each of its scenes put
// theirs in it through a `Timers`, whose time lags the queue's by as long as it has stood still.

import { TinyQueue } from "../deps/tinyqueue.ts";

/** Sums such as 30 ticks + 500 ms land a hair to either side of a tick. */
export const TOLERANCE = 1e-6;

/** A timer on simulated time. Those that RxJS asks for all repeat: it cancels its one-shots. */
export class Timer {
  live = true;
  fired = 0;
  /** When it is due on its owner's time. */
  at = 0;
  /** Its place in the queue: `at` plus its owner's lag, as that was when it was put there. */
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

/** The timers of a run and of all its scenes, in the order that they are due. */
export class TimerQueue {
  /** The time of the present tick or, while a timer fires, the time when it was due. */
  now = 0;
  /** The time of the next tick, while timers fire. */
  nextTick = 0;
  /** While a timer fires: its owner, and when it was due on its owner's time. */
  firing: Timers | undefined;
  firingAt = 0;
  /** The time of the timer that stopped the run, if one has. Later timers do not fire. */
  stoppedAt: number | undefined;
  /** How many timers are waiting. */
  size = 0;
  /** How many timers have been set. Those of one time fire in that order. */
  made = 0;
  #heap: TinyQueue<Timer> = new TinyQueue([], soonest);

  push(timer: Timer): void {
    timer.due = timer.at + timer.owner.lag;
    this.#heap.push(timer);
  }

  /** Takes so many timers off the count. They stay in the heap until they are over half of it. */
  drop(count: number): void {
    this.size -= count;
    if (this.#heap.length <= 2 * this.size + 64) return;
    this.#heap = new TinyQueue(this.#heap.data.filter(isWanted), soonest);
  }

  /** Calls `fire` for each timer that is due by now, in order. */
  fireDue(nextTick: number, fire: (timer: Timer) => void): void {
    const time = this.now;
    this.nextTick = nextTick;
    while (this.#heap.length > 0) {
      if (this.#heap.peek()!.due > (this.stoppedAt ?? time) + TOLERANCE) break;
      const timer = this.#heap.pop()!, { owner } = timer;
      if (!isWanted(timer)) continue;
      if (owner.haltedAt !== undefined) owner.parked.push(timer);
      else if (timer.due !== timer.at + owner.lag) this.push(timer);
      else {
        this.now = timer.due;
        this.firing = owner;
        this.firingAt = timer.at;
        owner.rearm(timer);
        fire(timer);
      }
    }
    this.now = time;
    this.firing = undefined;
    this.nextTick = 0;
  }
}

const isWanted = ({ live, owner }: Timer): boolean => live && !owner.cleared;

/** The timers of a run or of one scene. */
export class Timers {
  /** How far its time is behind the run's. */
  lag: number;
  /** The run's time when it was paused. Undefined while it runs. */
  haltedAt: number | undefined;
  /** Timers that came to the front of the queue while it stood still. */
  readonly parked: Timer[] = [];
  cleared = false;
  #size = 0;

  /** Its time is 0 now. `call` runs a timer's action. */
  constructor(
    private readonly queue: TimerQueue,
    private readonly rate: number,
    readonly call: (action: () => void) => void,
  ) {
    this.lag = queue.now;
  }

  /** Its own time. Rounding in `lag` must not move it off a tick. */
  get now(): number {
    const { firing, firingAt, now, stoppedAt } = this.queue;
    if (firing === this && this.haltedAt === undefined) return firingAt;
    const time = (this.haltedAt ?? stoppedAt ?? now) - this.lag;
    if (this.lag === 0) return time;
    const tick = Math.round(time * this.rate / 1000) * 1000 / this.rate;
    return Math.abs(time - tick) <= TOLERANCE ? tick : time;
  }

  /** Sets a timer that repeats. */
  add(action: () => void, period: number): Timer {
    return this.#set(new Timer(this, action, this.now, period, true), period > 0);
  }

  /** Sets a timer that fires once. With no delay, that is in the same round as the one now firing. */
  once(action: () => void, delay: number): Timer {
    return this.#set(new Timer(this, action, this.now, delay, false), true);
  }

  cancel(timer: Timer): void {
    if (!isWanted(timer)) return;
    timer.live = false;
    this.#size--;
    this.queue.drop(1);
  }

  /** Sets a timer that is firing for its next turn, if it has one. */
  rearm(timer: Timer): void {
    timer.fired++;
    if (timer.repeats) this.#arm(timer, timer.period >= 1e-3);
    else this.cancel(timer);
  }

  /** Has its time stand still, or go on from where it stood. */
  halt(halted: boolean): void {
    const { queue, haltedAt } = this;
    if (halted) this.haltedAt ??= queue.now;
    if (halted || haltedAt === undefined) return;
    this.lag += queue.now - haltedAt;
    this.haltedAt = undefined;
    for (const timer of this.parked.splice(0)) queue.push(timer);
  }

  /** Drops every timer, and any that is set later. Its time stands still for good. */
  clear(): void {
    this.halt(true);
    this.cleared = true;
    this.queue.drop(this.#size);
    this.#size = this.parked.length = 0;
  }

  #set(timer: Timer, timed: boolean): Timer {
    if (this.cleared) return timer;
    this.#size++;
    this.queue.size++;
    this.#arm(timer, timed);
    return timer;
  }

  /** A timer with no period waits for the next tick, or `interval(0)` would never end this one. */
  #arm(timer: Timer, timed: boolean): void {
    const { queue } = this;
    timer.at = timed
      ? timer.start + (timer.fired + 1) * timer.period
      : Math.max(this.now, queue.nextTick - this.lag);
    timer.order = queue.made++;
    queue.push(timer);
  }
}
