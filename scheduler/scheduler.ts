import { EmptyError, UnsubscriptionError } from "../deps/rxjs.ts";
import { LIMITS } from "../errors/limits.ts";
import { count, explained, mistake, pointAtUser, show, UsageError } from "../errors/mistake.ts";
import type { RunMath } from "../math/portable/run_math.ts";
import { type Timer, TimerQueue, TOLERANCE } from "./timers.ts";

/** What the clock of a run and those of its scenes share: the work that is due, and any failure. */
export class Scheduler {
  readonly queue: TimerQueue = new TimerQueue();
  /** The checks of the scripts that wait for a condition. */
  readonly conditions: Set<() => void> = new Set();
  /** Called before the first timer that is due between two ticks, and after each such timer. */
  betweenTicks: { before(): void; after(): void } | undefined;
  /** The run's ticks so far. */
  count = 0;
  /** Grows whenever user code may have run, so a model checked since then needs no new check. */
  activity = 0;
  /** The first error in user code, and whether a call has thrown it. */
  failure: Error | undefined;
  reported = false;
  /** Whether code from outside may not change the run, as when it has no display. */
  sealed = false;
  /** The error for the first call that did so all the same. */
  outsideCall: Error | undefined;
  /** Whether the run has been disposed of. */
  closed = false;
  /** Whether streams are being completed because the run or a scene has ended. */
  completing = false;
  #soon: (() => void)[] = [];
  /** The time of the latest event, and how many have been at that very time. */
  #latestEvent = -1;
  #eventsTogether = 0;

  /** Without `math`, the run has the engine's own `Math`. */
  constructor(readonly rate: number, readonly math?: RunMath) {}

  /** Calls `work` once the present input, timer or round of updates is over, with no time passing. */
  soon(work: () => void): void {
    this.#soon.push(work);
  }

  /** Does what waits for `soon`, and throws if the run has failed. */
  readonly flush = (): void => {
    this.throwIfFailed();
    for (let soon = this.#soon; soon.length > 0; soon = this.#soon) {
      this.#soon = [];
      for (const work of soon) {
        this.activity++;
        work();
        this.throwIfFailed();
      }
    }
  };

  beginTick(): void {
    this.activity++;
    this.queue.now = ++this.count * 1000 / this.rate;
  }

  fireTimers(): void {
    const { queue } = this, tickTime = queue.now;
    let first = true;
    queue.fireDue((this.count + 1) * 1000 / this.rate, ({ owner, action }: Timer) => {
      const watcher = queue.now < tickTime - TOLERANCE ? this.betweenTicks : undefined;
      if (first) watcher?.before();
      first = false;
      owner.call(action);
      this.flush();
      watcher?.after();
    });
  }

  /** Checks each condition once, and says whether there were any. One made meanwhile waits a tick. */
  checkConditions(): boolean {
    if (this.conditions.size === 0) return false;
    this.activity++;
    for (const check of [...this.conditions]) {
      if (this.conditions.has(check)) check();
      this.flush();
    }
    return true;
  }

  /** Counts an event or a step of a script, and refuses a chain of them in which no time passes. */
  countEvent(): void {
    const { now } = this.queue;
    this.#eventsTogether = now === this.#latestEvent ? this.#eventsTogether + 1 : 1;
    this.#latestEvent = now;
    if (this.#eventsTogether > LIMITS.events) throw endlessEvents();
  }

  /** Ends the run's time at the timer that is firing, if one is. */
  stop(): void {
    const { queue } = this;
    if (queue.firing) queue.stoppedAt ??= queue.now;
  }

  /** The host reports it, since an error that is thrown into a promise would end the process. */
  noteOutsideCall(call: string): void {
    if (this.outsideCall) return;
    this.outsideCall = mistake(
      call,
      "called from a promise or a real timer. Those are not on simulated time, so the result " +
        "would depend on the machine. To do one thing after another, use sim.script: " +
        "sim.script(function* () { yield 1; … }) waits for a second.",
    );
    if (this.closed) throw this.outsideCall;
  }

  /** Keeps the first error, and adds the tick to it. */
  fail(thrown: unknown): void {
    const cause = thrown instanceof UnsubscriptionError ? thrown.errors[0] : thrown;
    // `first()` on a stream that the end of its run or scene completes is no fault of the program.
    if (this.failure || (this.completing && cause instanceof EmptyError)) return;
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
}

function endlessEvents(): Error {
  return mistake(
    "sim.after",
    `${count(LIMITS.events)} events have happened with no time passing. Look for an event or a ` +
      "script that starts itself again after 0 seconds.",
  );
}
