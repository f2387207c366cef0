// RxJS's types as the public API names them. `deno doc --lint` would hold RxJS's own declarations
// to its rules, and these aliases are where it stops.

import type * as rx from "./rxjs.ts";

/** @ignore */
export type Observable<T> = rx.Observable<T>;
/** @ignore */
export type BehaviorSubject<T> = rx.BehaviorSubject<T>;
/** @ignore */
export type Subscription = rx.Subscription;
