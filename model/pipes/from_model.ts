// Lets an operator tell whether the value that it is being given comes from a model: that is, whether
// a model is emitting right now into a pipe that leads to this operator.

import { map, Observable, type Subscriber } from "../../deps/rxjs.ts";
import { createOperatorSubscriber } from "../../deps/rxjs_internal.ts";
import { destinationOf } from "../../scheduler/rx_chain.ts";

/** The subscriber to which a model's value is being emitted. */
let receiver: unknown;

/** Emits a value, and tells the operators from `subscriber` on whether it comes from a model. */
export function send<T>(subscriber: Subscriber<T>, value: T, fromModel: boolean): void {
  const outer = receiver;
  receiver = fromModel ? subscriber : undefined;
  try {
    subscriber.next(value);
  } finally {
    receiver = outer;
  }
}

/** A subscriber that sends each value on to `subscriber`. */
export function sending<T>(
  subscriber: Subscriber<T>,
  isFromModel: (value: T) => boolean,
): Subscriber<T> {
  return createOperatorSubscriber(
    subscriber,
    (value) => send(subscriber, value, isFromModel(value)),
  );
}

/** Whether the value that is on its way to `subscriber` comes from a model. */
export function comesFromModel(subscriber: unknown): boolean {
  for (let at = receiver; at; at = destinationOf(at)) if (at === subscriber) return true;
  return false;
}

/** The same stream, with `change` applied to the values that come from a model. */
export function mapFromModel<T, Result>(
  source: Observable<T>,
  change: (value: T) => Result,
): Observable<T | Result> {
  return new Observable((subscriber) =>
    source.pipe(map((value) => comesFromModel(subscriber) ? change(value) : value))
      .subscribe(subscriber)
  );
}

/**
 * Carries "this comes from a model" across an operator that does not emit straight down the pipe
 * that a value came by, as `share` and `combineLatest` do not.
 */
export class Relay {
  /** The inputs whose latest value came from a model. */
  readonly #fromModel = new Set<unknown>();

  readonly input = <T>(source: Observable<T>): Observable<T> =>
    new Observable((subscriber) =>
      source.pipe(map((value) => {
        if (comesFromModel(subscriber)) this.#fromModel.add(source);
        else this.#fromModel.delete(source);
        return value;
      })).subscribe(subscriber)
    );

  output<T>(source: Observable<T>): Observable<T> {
    return new Observable((out) => source.subscribe(sending(out, () => this.#fromModel.size > 0)));
  }
}
