// A model's state is one object that changes in place. An operator that holds on to it would see
// the present in place of the past, so it gets frozen copies. Any operator in `model.pipe` counts as
// holding, unless it is known not to. RxJS's own holding operators get copies from any distance, as
// in `combineLatest([a$, b$]).pipe(pairwise())`.

import { type OperatorFunction, tap } from "../../deps/rxjs.ts";
import { noteHandedOut } from "./frozen_copies.ts";
import { HOLDS } from "../listeners.ts";

type Operator = OperatorFunction<unknown, unknown>;
type Maker = (...args: unknown[]) => Operator;

const passers = new WeakSet<Operator>();

/** Whether an operator is known to let go of each value as soon as it has passed it on. */
export function holdsNothing(operator: Operator): boolean {
  return passers.has(operator);
}

/** The same maker of operators, whose operators are known to hold nothing. */
export function passing<T>(make: T): T {
  return ((...args: unknown[]): Operator => {
    const operator = (make as Maker)(...args);
    passers.add(operator);
    return operator;
  }) as T;
}

/** The same maker of operators, whose operators ask every model upstream for copies. */
export function holding<T>(make: T): T {
  return ((...args: unknown[]): Operator => {
    const operator = (make as Maker)(...args);
    return (source) => operator(HOLDS.on(source)).pipe(tap(noteHandedOut));
  }) as T;
}
