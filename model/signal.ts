import { BehaviorSubject, type Observer, Subscriber, type Subscription } from "../deps/rxjs.ts";
import { mistake, show } from "../errors/mistake.ts";
import type { Clock } from "../scheduler/clock.ts";
import { countSubscribers, notify, setQuietly } from "../scheduler/subscriptions.ts";
import { ALLOWS_DUPLICATES, READ_ONLY } from "./listeners.ts";
import { sending } from "./pipes/from_model.ts";
import { noteRead, type Source } from "../scheduler/reads.ts";

/** Writes in a chain, each caused by the last, after which the chain counts as endless. */
const LONGEST_CHAIN = 100_000;

/** The error for models that never come to rest. */
export function endlessWrites(value: unknown): Error {
  const last = value === undefined ? "" : ` (the last value was ${show(value)})`;
  return mistake(
    "model.next",
    `models keep changing each other within one tick${last}. ` +
      "Break the circle: let one of them read the other in its update, not subscribe to it.",
  );
}

/** The arguments of `subscribe`, in any of its forms. */
export type Subscribing<T> = [
  observer?: Partial<Observer<T>> | ((value: T) => void) | null,
  error?: ((error: unknown) => void) | null,
  complete?: (() => void) | null,
];

/** A value over time, whose reads are tracked and whose subscribers hear each write in order. */
export class Signal<T> extends BehaviorSubject<T> implements Source {
  revision = 0;
  protected state: T;
  /** Whether it has been completed, though its subscribers may still be hearing the last value. */
  protected ended = false;
  /** How many subscribers have each mark. */
  #readOnly = 0;
  #allowingDuplicates = 0;
  #waiting: T[] | undefined;
  #emitting = false;

  constructor(protected readonly clock: Clock, initial: T) {
    super(initial);
    this.state = initial;
    clock.adopt(this);
  }

  override get value(): T {
    return this.getValue();
  }

  override getValue(): T {
    noteRead(this);
    return this.state;
  }

  override subscribe(...args: Subscribing<T>): Subscription {
    const [observer] = args;
    const readOnly = Number(READ_ONLY.has(observer));
    const allowsDuplicates = Number(ALLOWS_DUPLICATES.has(observer));
    if (observer instanceof Subscriber) {
      args[0] = sending(observer, (value) => typeof value === "object");
    }
    const subscription = super.subscribe(...args as [() => void]);
    if (readOnly + allowsDuplicates === 0) return subscription;
    this.#readOnly += readOnly;
    this.#allowingDuplicates += allowsDuplicates;
    subscription.add(() => {
      this.#readOnly -= readOnly;
      this.#allowingDuplicates -= allowsDuplicates;
    });
    return subscription;
  }

  override complete(): void {
    this.ended = true;
    if (this.#emitting) return;
    this.clock.release(this);
    if (countSubscribers(this) > this.#readOnly) this.clock.scheduler.activity++;
    super.complete();
  }

  /** Whether a subscriber cannot take a duplicate emission. */
  protected get mustBeExact(): boolean {
    return countSubscribers(this) > this.#allowingDuplicates;
  }

  /** Takes a value that equals the present one, and so emits nothing. */
  protected replace(value: T): void {
    this.state = value;
    if (!this.#emitting) setQuietly(this, value);
  }

  /** Emits `value`. A write from inside a subscriber waits until all have heard this one. */
  publish(value: T): void {
    this.state = value;
    this.revision++;
    if (this.#emitting) {
      if ((this.#waiting ??= []).push(value) > LONGEST_CHAIN) throw endlessWrites(value);
      return;
    }
    this.#emitting = true;
    try {
      this.#deliver(value);
      if (this.#waiting) { for (const later of this.#waiting) this.#deliver(later); }
    } finally {
      this.#emitting = false;
      this.#waiting = undefined;
      setQuietly(this, this.state);
    }
    if (this.ended) this.complete();
  }

  #deliver(value: T): void {
    if (countSubscribers(this) > this.#readOnly) this.clock.scheduler.activity++;
    setQuietly(this, value);
    notify(this, value);
    this.clock.scheduler.throwIfFailed();
  }
}
