// A model's state is one object that changes in place, so an operator that holds on to it would
// give the present in place of the past. These wrappers put each value from a model in a `Moment` as
// it reaches such an operator, and recall it as it leaves. Other values pass untouched.

import * as rx from "../../deps/rxjs.ts";
import { createOperatorSubscriber } from "../../deps/rxjs_internal.ts";
import { copyAroundAgents, Moment } from "../change/moment.ts";
import { comesFromModel, mapFromModel, Relay, send } from "./from_model.ts";

type Stream = rx.Observable<unknown>;
type Operator = (source: Stream) => Stream;
type MakeOperator = (...args: unknown[]) => Operator;
type Combine = (...args: unknown[]) => Stream;

const isMoment = (value: unknown): value is Moment<unknown> => value instanceof Moment;
const recall = (value: unknown): unknown => isMoment(value) ? value.recall() : value;

const remember: Operator = (source) => mapFromModel(source, (value) => new Moment(value));

/** Recalls the moments that a stream emits: each value, or with `grouped`, each item of a value. */
function recallAll(source: Stream, grouped = false): Stream {
  return new rx.Observable((subscriber) =>
    source.subscribe(createOperatorSubscriber(subscriber, (value) => {
      if (!grouped) send(subscriber, recall(value), isMoment(value));
      else if (!Object.values(value!).some(isMoment)) send(subscriber, value, false);
      else send(subscriber, mapItems(value!, recall), true);
    }))
  );
}

function mapItems(group: object, change: (item: unknown) => unknown): unknown {
  if (Array.isArray(group)) return group.map(change);
  return Object.fromEntries(Object.entries(group).map(([key, item]) => [key, change(item)]));
}

/** The arguments of an operator, whose functions get values in place of moments. */
function recallingIn(args: unknown[]): unknown[] {
  return args.map((arg) =>
    typeof arg === "function" ? (...values: unknown[]) => arg(...values.map(recall)) : arg
  );
}

/** The arguments of `zip` or the like, with `change` applied to each stream, in a group or not. */
export function mapStreams(args: unknown[], change: Operator): unknown[] {
  const each = (arg: unknown): unknown => arg instanceof rx.Observable ? change(arg) : arg;
  const isGroup = (arg: unknown): arg is object =>
    Array.isArray(arg) || arg?.constructor === Object;
  return args.map((arg) => isGroup(arg) ? mapItems(arg, each) : each(arg));
}

/** For an operator that emits values later, as `delay` does, or in lists, as `pairwise` does. */
// @__NO_SIDE_EFFECTS__
export function holding<T>(make: T, grouped = false): T {
  return ((...args: unknown[]): Operator => {
    const operator = (make as MakeOperator)(...recallingIn(args));
    return (source) => recallAll(operator(remember(source)), grouped);
  }) as T;
}

/** For an operator whose values may wait in a queue before its function gets them. */
// @__NO_SIDE_EFFECTS__
export function queueing<T>(make: T, waits: (args: unknown[]) => boolean = () => true): T {
  return ((...args: unknown[]): Operator => {
    if (!waits(args)) return (make as MakeOperator)(...args);
    return rx.pipe(remember, (make as MakeOperator)(...recallingIn(args)));
  }) as T;
}

/** For an operator whose function may keep what it gets, as that of `scan` may. */
// @__NO_SIDE_EFFECTS__
export function copying<T>(make: T): T {
  return ((...args: unknown[]): Operator => {
    const operator = (make as MakeOperator)(...args);
    return (source) => operator(mapFromModel(source, copyAroundAgents));
  }) as T;
}

/** For a function that holds the values of each stream until the others have one, as `zip` does. */
// @__NO_SIDE_EFFECTS__
export function pairing<T>(combine: T): T {
  return ((...args: unknown[]): Stream => {
    const paired = (combine as Combine)(...recallingIn(mapStreams(args, remember)));
    return typeof args.at(-1) === "function" ? paired : recallAll(paired, true);
  }) as T;
}

/** For a function that combines the latest values of some streams. It copies nothing. */
// @__NO_SIDE_EFFECTS__
export function combining<T>(combine: T): T {
  return ((...args: unknown[]): Stream =>
    rx.defer(() => {
      const relay = new Relay();
      return relay.output((combine as Combine)(...mapStreams(args, relay.input)));
    })) as T;
}

/** For an operator that splits a stream into streams, as `groupBy` does. It copies nothing. */
// @__NO_SIDE_EFFECTS__
export function splitting<T>(make: T): T {
  return ((...args: unknown[]): Operator => (source) =>
    rx.defer(() => {
      const relay = new Relay(), parts = (make as MakeOperator)(...args)(relay.input(source));
      return (parts as rx.Observable<rx.GroupedObservable<unknown, unknown>>).pipe(
        rx.map((part) => Object.assign(relay.output(part), { key: part.key })),
      );
    })) as T;
}

/** For an operator that joins its source with other streams, as `zipWith` does. */
// @__NO_SIDE_EFFECTS__
export function joining<T>(make: T, wrap: (combine: Combine) => Combine): T {
  const combine = wrap((source, ...others) => (make as MakeOperator)(...others)(source as Stream));
  return ((...others: unknown[]): Operator => (source) => combine(source, ...others)) as T;
}

/** Holds only the last key, and compares that as it was with the next key as it is. */
export function distinctUntilChanged(
  equal?: (a: unknown, b: unknown) => boolean,
  keyOf: (value: unknown) => unknown = rx.identity,
): Operator {
  equal ??= (a, b) => a === b;
  return (source) =>
    new rx.Observable((subscriber) => {
      let last: { key: unknown } | undefined;
      return source.pipe(rx.filter((value) => {
        const key = keyOf(value);
        if (last && equal(recall(last.key), key)) return false;
        last = { key: comesFromModel(subscriber) ? new Moment(key) : key };
        return true;
      })).subscribe(subscriber);
    });
}
