// A view holds its source's latest value, which costs a `Moment`. That is not needed for a current
// stream: one that emits again whenever its value changes, as a model and a `map` of a model do.

import { Observable } from "../../deps/rxjs.ts";
import { Signal } from "../signal.ts";

const derived = new WeakSet<object>();

export function isCurrent(stream: object): boolean {
  return stream instanceof Signal || derived.has(stream);
}

/** For a function that makes a stream which emits whenever one of the streams given to it does. */
// @__NO_SIDE_EFFECTS__
export function keepingCurrent<T>(make: T): T {
  return ((...args: object[]): object => {
    const made = (make as (...args: object[]) => object)(...args);
    const given = args.flatMap((arg) => arg instanceof Observable ? arg : Object.values(arg));
    if (given.every(isCurrent)) derived.add(made);
    return made;
  }) as T;
}
