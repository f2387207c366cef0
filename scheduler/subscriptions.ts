// A subscription belongs to the run whose code made it: its subscriber is called in that run's zone,
// and it ends with the run. RxJS has no hook for either, so two of its methods are wrapped here.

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

/** The zone of a run. */
export interface Owner extends Zone {
  /** Takes a subscription, to end it when the run ends. */
  own(subscription: Subscription): void;
  /** Is called when code that may be from outside reaches into the run. */
  checkCaller(call: string): void;
}

/** The run whose code is running now, if any. */
export function currentOwner(): Owner | undefined {
  const zone = currentZone();
  return zone?.timers && zone as Owner;
}

const OWNER = Symbol("owner");

interface SubjectInternals {
  [OWNER]?: Owner;
  _innerSubscribe(observer: Observer<unknown>): Subscription;
}

/** Marks a subject as a part of a run. */
export function setOwner<T>(subject: Subject<T>, owner: Owner): void {
  (subject as unknown as SubjectInternals)[OWNER] = owner;
}

/** Changes what new subscribers of `subject` start with, and emits nothing. */
export function setQuietly<T>(subject: BehaviorSubject<T>, value: T): void {
  (subject as unknown as { _value: T })._value = value;
}

/** Passes a subject's notifications to a subscriber, in the zone where it subscribed. */
class ZonedObserver implements Observer<unknown> {
  constructor(private readonly observer: Observer<unknown>, private readonly owner?: Owner) {}

  next(value: unknown): void {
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
    owner?.checkCaller("subject.next");
    // An outside subscriber is on real time, but its error ends the run that called it.
    const zone = owner ?? (emitter && { fail: (error: unknown) => emitter.fail(error) });
    if (zone) within(zone, work);
    else work();
  }
}

const subjects = Subject.prototype as unknown as SubjectInternals;
const { _innerSubscribe } = subjects;

subjects._innerSubscribe = function (observer): Subscription {
  const owner = currentOwner(), error = owner && otherOperator(observer);
  this[OWNER]?.checkCaller("subscribe");
  if (!error) return _innerSubscribe.call(this, new ZonedObserver(observer, owner));
  // If this were thrown, the other copy of RxJS would throw it again later, outside the run.
  owner.fail(error);
  return Subscription.EMPTY;
};

const { subscribe } = Observable.prototype;

Observable.prototype.subscribe = function (this: Observable<unknown>, ...args: []): Subscription {
  const subscription = subscribe.apply(this, args), [observer] = args as unknown[];
  // An operator's subscriber ends with the last subscriber of its pipe, so only that one is kept.
  if (!(observer instanceof Subscriber || subscription.closed)) currentOwner()?.own(subscription);
  return subscription;
};
