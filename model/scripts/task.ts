import { Observable, observable } from "../../deps/rxjs.ts";
import type { Clock } from "../../scheduler/clock.ts";
import { Opaque } from "../change/values.ts";

/** Something under way that a script can wait for. `yield*` gives the result its type. */
export interface Task<Result = void> {
  /** Whether it has ended, or been stopped. */
  readonly done: boolean;
  /** Ends it now. */
  stop(): void;
  /** What `yield*` calls. */
  [Symbol.iterator](): Generator<Task<Result>, Result, unknown>;
}

/** The base of scripts, scenes, animations, and each wait of a script. */
export abstract class BaseTask<Result = unknown> extends Opaque implements Task<Result> {
  done = false;
  result: Result | undefined;
  #waiters: (() => void)[] | undefined;

  constructor(protected readonly clock: Clock) {
    super();
  }

  /** Lets go of whatever it waits for. It is called at most once, and not after `finish`. */
  protected abstract cancel(): void;

  stop(): void {
    this.clock.checkChange("stop");
    if (this.done) return;
    this.clock.enter(() => {
      this.done = true;
      this.cancel();
      this.finish(this.result);
    });
  }

  /** A task whose scene ends is stopped. */
  unsubscribe(): void {
    this.stop();
  }

  /** Has `waiter` called once it has ended. It must not be done yet. */
  whenDone(waiter: () => void): void {
    if (this.#waiters) this.#waiters.push(waiter);
    else this.#waiters = [waiter];
  }

  *[Symbol.iterator](): Generator<Task<Result>, Result, unknown> {
    return (yield this) as Result;
  }

  /** As a stream, for `rx.race`, it gives its result. Unsubscribing stops it. */
  [observable](): Observable<unknown> {
    return new Observable((subscriber) => {
      const emit = (): void => {
        subscriber.next(this.result);
        subscriber.complete();
      };
      if (this.done) emit();
      else this.whenDone(emit);
      return () => this.unsubscribe();
    });
  }

  /** Ends it. Those that wait go on once the code that is running has finished, or `atOnce`. */
  protected finish(result: Result | undefined, atOnce = false): void {
    const waiters = this.#waiters;
    this.done = true;
    this.result = result;
    this.#waiters = undefined;
    if (waiters === undefined) return;
    for (const waiter of waiters) {
      if (atOnce) waiter();
      else this.clock.scheduler.soon(waiter);
    }
  }
}
