import {
  defer,
  filter,
  map,
  NEVER,
  Observable as Stream,
  of,
  startWith,
  takeWhile,
} from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import { checkFunction, finite, notNegative } from "../errors/checks.ts";
import type { Clock } from "../scheduler/clock.ts";
import { interpolate } from "./interpolate.ts";

const call = "sim.tween";

/** Turns the share of the time that has passed into the share of the way, both from 0 to 1. */
export type Ease = (t: number) => number;

/**
 * The ways in which a tween can move.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { ease } from "../mod.ts";
 *
 * assert.equal(ease.linear(0.25), 0.25);
 * assert.ok(ease.in(0.25) < 0.25 && ease.out(0.25) > 0.25);
 * ```
 */
export const ease: Readonly<
  Record<"linear" | "in" | "out" | "inOut" | "back" | "bounce" | "elastic", Ease>
> = {
  linear: (t) => t,
  in: (t) => t * t * t,
  out: (t) => 1 - ease.in(1 - t),
  inOut: (t) => t < 0.5 ? ease.in(2 * t) / 2 : 1 - ease.in(2 - 2 * t) / 2,
  // Overshoots by about a tenth.
  back: (t) => ease.out(t) + 1.7 * t * (1 - t) * (1 - t),
  bounce(t) {
    // Four parabolas: a fall that lasts 1 unit of time, then hops that last 1, 1/2 and 1/4.
    const time = 2.75 * t;
    if (time < 1) return time * time;
    const [top, half] = time < 2 ? [1.5, 0.5] : time < 2.5 ? [2.25, 0.25] : [2.625, 0.125];
    return 1 - half * half + (time - top) * (time - top);
  },
  elastic: (t) => 1 - Math.pow(1 - t, 5) * Math.cos(7 * Math.PI * t),
};

/** Seconds. A tween that would end this close to a tick ends on that tick. */
const TOLERANCE = 1e-9;

/** What `sim.tween` makes. */
export function tween<T>(
  clock: Clock,
  from: T,
  to: T,
  seconds: number,
  easing: Ease = ease.linear,
): Observable<T> {
  const at = interpolate(call, from, to) as (share: number) => T;
  notNegative(call, "seconds", seconds);
  checkFunction(call, "ease", easing);
  return defer(() => {
    // The end of the run completes a tween, and must not set off the next or a repeat.
    if (clock.closing) return NEVER;
    if (seconds === 0) return of(at(1));
    const start = clock.now, isBeforeEnd = (time: number) => time < start + seconds - TOLERANCE;
    const shareAt = (time: number): number =>
      isBeforeEnd(time) ? finite(call, "what ease returns", easing((time - start) / seconds)) : 1;
    return timesOf(clock, seconds).pipe(
      takeWhile(isBeforeEnd, true),
      map((time) => at(shareAt(time))),
      startWith(at(0)),
    );
  });
}

/**
 * The time of each later tick, and the moment `seconds` from now if that is between two ticks. What
 * follows a tween therefore starts at the tween's exact end.
 */
function timesOf(clock: Clock, seconds: number): Observable<number> {
  const start = clock.now, end = start + seconds;
  const endsOnTick = Math.abs(end - Math.round(end * clock.rate) / clock.rate) <= TOLERANCE;
  return new Stream<number>((times) => {
    clock.ticks$.pipe(map(({ time }) => time), filter((time) => time > start)).subscribe(times);
    if (!endsOnTick) return clock.after(seconds, () => times.next(end));
  });
}
