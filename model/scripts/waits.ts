// A task for each plain thing that a script can yield: seconds, a stream, a condition and a list.

import { defer, filter, type Observable, Subscription } from "../../deps/rxjs.ts";
import type { Clock } from "../../scheduler/clock.ts";
import type { Timer } from "../../scheduler/timers.ts";
import { BaseTask } from "./task.ts";

/** The result of a wait that has failed. The error is thrown where the script yielded. */
export class Failure {
  constructor(readonly error: unknown) {}
}

export class Delay extends BaseTask {
  readonly #timer: Timer | undefined;

  constructor(clock: Clock, seconds: number) {
    super(clock);
    if (seconds === Infinity) return;
    this.#timer = clock.timers.once(() => this.finish(undefined, true), 1000 * seconds);
  }

  protected cancel(): void {
    if (this.#timer) this.clock.timers.cancel(this.#timer);
  }
}

/** Whether a script is subscribing to the stream that it has yielded. */
let subscribing = false;

/** For the inputs of `rx.race`: a model's present value must not win the race for a script. */
export function withoutPresentValue<T>(stream: Observable<T>): Observable<T> {
  return defer(() => subscribing ? stream.pipe(filter(() => !subscribing)) : stream);
}

/**
 * Waits for the next value of a stream. What it gives as it is subscribed to, as a model does, is
 * not next. If it completes first, the result is that value, or undefined.
 */
export class NextValue extends BaseTask {
  readonly #subscription = new Subscription();

  constructor(clock: Clock, stream: Observable<unknown>) {
    super(clock);
    const outer = subscribing;
    let joined = false, present: unknown;
    // The script goes on at once, so that it misses none of several values in a row.
    const end = (result: unknown): void => {
      this.cancel();
      if (!this.done) this.finish(result, true);
    };
    subscribing = true;
    try {
      this.#subscription.add(stream.subscribe({
        next: (value) => joined ? end(value) : present = value,
        error: (error) => end(new Failure(error)),
        complete: () => end(joined ? undefined : present),
      }));
    } finally {
      subscribing = outer;
      joined = true;
    }
  }

  protected cancel(): void {
    this.#subscription.unsubscribe();
  }
}

/** Waits for the first tick at whose end a function gives true. */
export class Condition extends BaseTask {
  readonly #check: () => void;

  constructor(clock: Clock, holds: () => unknown) {
    super(clock);
    this.#check = (): void => {
      const result = !clock.halted && clock.inZone(holds);
      if (!result || this.done) return;
      this.cancel();
      this.finish(result, true);
    };
    clock.scheduler.conditions.add(this.#check);
  }

  protected cancel(): void {
    this.clock.scheduler.conditions.delete(this.#check);
  }
}

/** Waits for several tasks, and gives the list of their results. */
export class All extends BaseTask {
  readonly #tasks: BaseTask[];

  constructor(clock: Clock, tasks: BaseTask[]) {
    super(clock);
    this.#tasks = tasks;
    let left = tasks.length;
    const count = ({ result }: BaseTask): void => {
      if (this.done) return;
      if (result instanceof Failure) {
        this.finish(result);
        this.cancel();
      } else if (--left === 0) this.finish(tasks.map((task) => task.result), true);
    };
    if (left === 0) this.finish([]);
    for (const task of tasks) {
      if (task.done) count(task);
      else task.whenDone(() => count(task));
    }
  }

  protected cancel(): void {
    for (const task of this.#tasks) task.stop();
  }
}
