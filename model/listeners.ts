// What a model, a population or a grid needs to know of its subscribers.

import type { Observable, Subscription } from "../deps/rxjs.ts";
import type { Clock } from "../scheduler/clock.ts";
import { Mark } from "../scheduler/rx_chain.ts";

/** Runs no code that could change the state, so nothing needs checking again after it. */
export const READ_ONLY: Mark = new Mark();
/** Can take an emission of a state that has not changed. A view and a `select` can. */
export const ALLOWS_DUPLICATES: Mark = new Mark();
/** Reports on the tick, so it hears of a population or a grid after all other subscribers. */
export const LAST: Mark = new Mark();

/** Subscribes a function of the toolkit that changes no model. An error ends the run. */
export function listen<T>(
  clock: Clock,
  stream: Observable<T>,
  next: (value: T) => void,
): Subscription {
  return clock.enter(() =>
    READ_ONLY.on(stream).subscribe({ next, error: (error) => clock.fail(error) })
  );
}
