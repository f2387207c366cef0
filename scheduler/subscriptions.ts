// A subscription belongs to the run or scene whose code made it: its subscriber is called in that
// zone, and it ends with that zone. RxJS has no hook for either, so two of its methods are replaced here.

import {
  type BehaviorSubject,
  Observable,
  type Observer,
  Subject,
  Subscriber,
  Subscription,
} from "../deps/rxjs.ts";
import { otherOperator } from "./stream_check.ts";
import { currentZone, within, type Zone } from "./zone.ts";

/** Something that ends with the run or the scene that made it. */
export interface Owned {
  unsubscribe(): void;
}

/** The zone of a run or a scene. */
export interface Owner extends Zone {
  readonly run: Owner;
  /** Whether it is paused. */
  readonly halted: boolean;
  own(thing: Owned): void;
  disown(thing: Owned): void;
  /** Is called when code that may be from outside reaches into the run. */
  checkCaller(call: string): void;
}

/** The run or scene whose code is running now, if any. */
export function currentOwner(): Owner | undefined {
  const zone = currentZone();
  return zone?.run && zone as Owner;
}

const OWNER = Symbol("owner"), IS_INPUT = Symbol("is input"), GONE = Symbol("gone");

interface SubjectInternals {
  [OWNER]?: Owner;
  [IS_INPUT]?: boolean;
  /** How many of `observers` have unsubscribed. */
  [GONE]?: number;
  isStopped: boolean;
  observers: ZonedObserver[];
  /** A copy of `observers` for emitting, until they change. */
  currentObservers: ZonedObserver[] | null;
  _innerSubscribe(observer: Subscriber<unknown>): Subscription;
}

/** Marks a subject as a part of a run. */
export function setOwner<T>(subject: Subject<T>, owner: Owner, isInput: boolean): void {
  const internals = subject as unknown as SubjectInternals;
  internals[OWNER] = owner;
  internals[IS_INPUT] = isInput;
}

/** How many subscribers a subject has. */
export function countSubscribers<T>(subject: Subject<T>): number {
  return subject.observers.length - ((subject as unknown as SubjectInternals)[GONE] ?? 0);
}

/** Changes what new subscribers of `subject` start with, and emits nothing. */
export function setQuietly<T>(subject: BehaviorSubject<T>, value: T): void {
  (subject as unknown as { _value: T })._value = value;
}

/** What `Subject.next` does, for each tick and each change. RxJS's build for ES5 allocates as it loops. */
export function notify<T>(subject: Subject<T>, value: T): void {
  const internals = subject as unknown as SubjectInternals;
  if (internals.isStopped) return;
  const observers = internals.currentObservers ??= internals.observers.slice();
  for (let n = 0; n < observers.length; n++) observers[n].next(value);
}

/** Passes a subject's notifications to a subscriber, in the zone where it subscribed. */
class ZonedObserver implements Observer<unknown> {
  gone = false;

  constructor(
    private readonly observer: Subscriber<unknown>,
    private readonly owner: Owner | undefined,
    private readonly isInput: boolean,
  ) {}

  /** Whether it has gone, or is a paused scene's subscriber to input. */
  get deaf(): boolean {
    return this.gone || this.isInput && this.owner?.halted === true;
  }

  next(value: unknown): void {
    if (this.deaf) return;
    if (currentZone() === this.owner) this.observer.next(value);
    else this.#inZone(() => this.observer.next(value));
  }

  error(error: unknown): void {
    this.#inZone(() => this.observer.error(error));
  }

  complete(): void {
    this.#inZone(() => this.observer.complete());
  }

  #inZone(work: () => void): void {
    const { owner } = this, emitter = currentZone();
    if (this.gone) return;
    owner?.checkCaller("subject.next");
    // An outside subscriber is on real time, but its error ends the run that called it.
    const zone = owner ?? (emitter && { fail: (error: unknown) => emitter.fail(error) });
    if (zone) within(zone, work);
    else work();
  }
}

/** Whether a subject has a subscriber that is not deaf. */
export function isHeard<T>(subject: Subject<T>): boolean {
  return subject.observers.some((observer) => !(observer as ZonedObserver).deaf);
}

const subjects = Subject.prototype as unknown as SubjectInternals;

subjects._innerSubscribe = function (observer): Subscription {
  const owner = currentOwner(), error = owner && otherOperator(observer);
  this[OWNER]?.checkCaller("subscribe");
  // If this were thrown, the other copy of RxJS would throw it again later, outside the run.
  if (error) owner.fail(error);
  if (error || this.isStopped) return Subscription.EMPTY;
  const zoned = new ZonedObserver(observer, owner, this[IS_INPUT] ?? false);
  this.observers.push(zoned);
  this.currentObservers = null;
  return new Subscription(() => {
    zoned.gone = true;
    // RxJS would search the list each time. Compact it when over half of it has gone.
    if (this.isStopped || 2 * (this[GONE] = (this[GONE] ?? 0) + 1) <= this.observers.length) return;
    this.observers = this.observers.filter(({ gone }) => !gone);
    this.currentObservers = null;
    this[GONE] = 0;
  });
};

/** Has a subscription end with the run or scene whose code is running, if any. */
export function endWithOwner(subscription: Subscription): void {
  const owner = currentOwner();
  if (!owner || subscription.closed) return;
  subscription.add(() => owner.disown(subscription));
  owner.own(subscription);
}

const { subscribe } = Observable.prototype;

Observable.prototype.subscribe = function (this: Observable<unknown>, ...args: []): Subscription {
  const subscription = subscribe.apply(this, args), [observer] = args as unknown[];
  // An operator's subscriber ends with the last subscriber of its pipe, so only that one is kept.
  if (!(observer instanceof Subscriber)) endWithOwner(subscription);
  return subscription;
};
