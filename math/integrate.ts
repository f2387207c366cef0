import { checkFunction, checkOptions, finite, positive, wrong } from "../errors/checks.ts";
import { mistake } from "../errors/mistake.ts";
import { adaptive } from "./ode/adaptive.ts";
import { CALL, type Fields, Unknowns } from "./ode/unknowns.ts";

/** The rates of change of a state, in its shape: a number for each number that changes. */
export type Rates<State> = State extends number ? number
  : State extends ArrayLike<number> ? ArrayLike<number>
  : State extends readonly (infer Item)[] ? readonly Rates<Item>[]
  : { [Key in keyof State]?: Rates<State[Key]> };

/** The options of `integrate`. */
export interface IntegrateOptions {
  /** The error that each step may add, as a share of each value, such as 1e-6. */
  tolerance?: number;
}

/**
 * Advances differential equations by `dt` seconds, and returns the state. An object or a list,
 * which may hold others, is changed in place. `derivative` gets a state and the seconds since the
 * call began. It takes one classical Runge-Kutta step, or with a `tolerance` as many as that needs.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { integrate } from "../mod.ts";
 *
 * const spring = { x: 1, v: 0 };
 * integrate(spring, ({ x, v }) => ({ x: v, v: -x }), 10, { tolerance: 1e-9 });
 * assert.ok(Math.abs(spring.x - Math.cos(10)) < 1e-8);
 * ```
 */
export function integrate<State extends number | object>(
  state: State,
  derivative: (state: State, elapsed: number) => Rates<State>,
  dt: number,
  options?: IntegrateOptions,
): State extends number ? number : State {
  type Result = State extends number ? number : State;
  checkFunction(CALL, "derivative", derivative);
  finite(CALL, "dt", dt);
  if (options !== undefined) checkOptions(CALL, options, ["tolerance"]);
  const tolerance = options?.tolerance;
  if (tolerance !== undefined) positive(CALL, "tolerance", tolerance);
  if (typeof state === "number") {
    const box = { state };
    const rateOf = (at: Fields, elapsed: number) => ({
      state: derivative(at.state as State, elapsed),
    });
    advance(new Unknowns(box, rateOf), dt, tolerance);
    return box.state as number as Result;
  }
  if (typeof state !== "object" || state === null) {
    throw wrong(CALL, "state", "a number, an array or an object", state);
  }
  advance(new Unknowns(state as Fields, derivative as never), dt, tolerance);
  return state as unknown as Result;
}

function advance(unknowns: Unknowns, dt: number, tolerance: number | undefined): void {
  if (tolerance === undefined) return unknowns.write(rungeKutta(unknowns, dt));
  const problem = nonFinite(unknowns, unknowns.firstRates);
  if (problem) throw mistake(CALL, problem);
  unknowns.write(adaptive(unknowns, dt, tolerance));
}

/** Names the first value or rate that is not finite, if there is one. */
function nonFinite(unknowns: Unknowns, rates: number[]): string | undefined {
  const { start } = unknowns;
  for (let n = 0; n < rates.length; n++) {
    if (!Number.isFinite(start[n])) return `${unknowns.nameAt(n)} has grown to ${start[n]}.`;
    if (Number.isFinite(rates[n])) continue;
    return `the rate of ${unknowns.nameAt(n)} must be a finite number, not ${rates[n]}.`;
  }
}

/** Recordings depend on the bits of this arithmetic, so its order must not change. */
function rungeKutta(unknowns: Unknowns, dt: number): number[] {
  const { start, firstRates: rates } = unknowns, sums = start.slice(), trial = start.slice();
  for (let n = 0; n < sums.length; n++) sums[n] = 0;
  for (let stage = 0; stage < 4; stage++) {
    const weight = stage === 0 || stage === 3 ? 1 : 2, ahead = stage < 2 ? dt / 2 : dt;
    for (let n = 0; n < start.length; n++) {
      if (!Number.isFinite(rates[n]) || !Number.isFinite(start[n])) {
        throw blownUp(unknowns, rates, dt);
      }
      sums[n] += weight * rates[n];
      trial[n] = start[n] + ahead * rates[n];
    }
    if (stage < 3) unknowns.ratesAt(trial, ahead, rates);
  }
  for (let n = 0; n < start.length; n++) trial[n] = start[n] + dt * sums[n] / 6;
  return trial;
}

function blownUp(unknowns: Unknowns, rates: number[], dt: number): Error {
  return mistake(
    CALL,
    `${nonFinite(unknowns, rates)} If the equations are right, the step of ${+dt.toPrecision(3)} ` +
      "is too long for them. Give { tolerance: 1e-6 } after dt, which takes as many steps as they need.",
  );
}
