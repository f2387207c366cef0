import { defer, filter, map, of, startWith, takeWhile } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import { checkFunction, finite, notNegative, wrong } from "../errors/checks.ts";
import { lerp } from "../math/geometry.ts";
import type { Clock } from "../scheduler/clock.ts";
import { mix, parseColour } from "./draw/colour.ts";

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
  // It goes about a tenth too far.
  back: (t) => ease.out(t) + 1.7 * t * (1 - t) * (1 - t),
  bounce(t) {
    // A fall that takes 1, then hops that take 1, 1/2 and 1/4.
    const time = 2.75 * t;
    if (time < 1) return time * time;
    const [top, half] = time < 2 ? [1.5, 0.5] : time < 2.5 ? [2.25, 0.25] : [2.625, 0.125];
    return 1 - half * half + (time - top) * (time - top);
  },
  elastic: (t) => 1 - Math.pow(1 - t, 5) * Math.cos(7 * Math.PI * t),
};

/** The function that gives the value at each share of the way. `path` names a field, for messages. */
function blender(from: unknown, to: unknown, path: string): (share: number) => unknown {
  if (typeof from === "number") {
    finite(call, `from${path}`, from);
    finite(call, `to${path}`, to);
    return (share) => lerp(from, to as number, share);
  }
  if (typeof from === "string") {
    parseColour(call, from);
    parseColour(call, to as string);
    return (share) => mix(from, to as string, share);
  }
  if (typeof from !== "object" || !from || Array.isArray(from)) {
    throw wrong(call, `from${path}`, "a number, a colour, or an object of those", from);
  }
  if (typeof to !== "object" || !to) throw wrong(call, `to${path}`, "an object, as from is", to);
  // Fields that only one of them has are left out, so a player can move to a point.
  const keys = Object.keys(to).filter((key) => key in from);
  if (keys.length === 0) throw wrong(call, `to${path}`, "an object with fields that from has", to);
  const fields = keys.map((key) =>
    blender(Reflect.get(from, key), Reflect.get(to, key), `${path}.${key}`)
  );
  return (share) => Object.fromEntries(keys.map((key, i) => [key, fields[i](share)]));
}

/** What `sim.tween` makes. `now` gives the simulated time. */
export function tween<T>(
  clock: Clock,
  now: () => number,
  from: T,
  to: T,
  seconds: number,
  easing: Ease = (t) => t,
): Observable<T> {
  const at = blender(from, to, "") as (share: number) => T;
  notNegative(call, "seconds", seconds);
  checkFunction(call, "ease", easing);
  return defer(() => {
    const start = now(), end = start + seconds - 1e-9;
    if (seconds === 0) return of(at(1));
    return clock.ticks$.pipe(
      filter(({ time }) => time > start),
      takeWhile(({ time }) => time < end, true),
      map(({ time }) =>
        at(time < end ? finite(call, "what ease returns", easing((time - start) / seconds)) : 1)
      ),
      startWith(at(0)),
    );
  });
}
