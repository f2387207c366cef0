import { checkFunction, finite, wrong } from "../errors/checks.ts";
import { mistake, show } from "../errors/mistake.ts";

/** The rates of change of a state: a number for a number, or one for each field that changes. */
export type Rates<State> = State extends number ? number
  : State extends ArrayLike<number> ? ArrayLike<number>
  : { [Key in keyof State]?: number };

type Fields = Record<string | number, number>;

const CALL = "integrate(state, derivative, dt)";

/**
 * Takes one classical Runge-Kutta step of `dt` seconds, and returns the state. An object or an
 * array is changed in place. `derivative` gets a state and the seconds since the step began.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { integrate } from "../mod.ts";
 *
 * const spring = { x: 1, v: 0 };
 * for (let n = 0; n < 100; n++) integrate(spring, ({ x, v }) => ({ x: v, v: -x }), 0.01);
 * assert.ok(Math.abs(spring.x - Math.cos(1)) < 1e-9);
 * ```
 */
export function integrate<State extends number | object>(
  state: State,
  derivative: (state: State, elapsed: number) => Rates<State>,
  dt: number,
): State extends number ? number : State {
  checkFunction(CALL, "derivative", derivative);
  finite(CALL, "dt", dt);
  type Result = State extends number ? number : State;
  if (typeof state === "number") {
    const rateOf = (at: Fields, elapsed: number): Fields => (
      { state: derivative(at.state as State, elapsed) as number }
    );
    return stepFields({ state }, rateOf, dt).state as Result;
  }
  if (typeof state !== "object" || state === null) {
    throw wrong(CALL, "state", "a number, an array or an object", state);
  }
  return stepFields(state as Fields, derivative as never, dt) as unknown as Result;
}

const isList = (value: unknown): value is number[] =>
  Array.isArray(value) || ArrayBuffer.isView(value);

const isPlace = (key: string | number): boolean => key === "x" || key === "y";

function stepFields(
  state: Fields,
  derivative: (state: Fields, elapsed: number) => Fields,
  dt: number,
): Fields {
  // The trial states are a copy, so an agent moves once and an error leaves the state as it was.
  const trial: Fields = isList(state)
    ? Array.from(state)
    : Object.setPrototypeOf({ ...state }, Object.getPrototypeOf(state));
  let rates = derivative(trial, 0);
  if (typeof rates !== "object" || rates === null) {
    throw wrong(CALL, "what derivative returns", "of the same shape as the state", rates);
  }
  const keys: (string | number)[] = isList(state) ? [...state.keys()] : Object.keys(rates);
  const start = keys.map((key) => trial[key]), sums = keys.map(() => 0);
  for (let stage = 0; stage < 4; stage++) {
    const weight = stage === 0 || stage === 3 ? 1 : 2, ahead = stage < 2 ? dt / 2 : dt;
    // The rates may be the trial state itself, so each is read before it is written over.
    for (let i = 0; i < keys.length; i++) {
      const rate = rates[keys[i]];
      if (!Number.isFinite(rate) || !Number.isFinite(start[i])) refuse(keys[i], start[i], rate);
      sums[i] += weight * rate;
      trial[keys[i]] = start[i] + ahead * rate;
    }
    if (stage < 3) rates = derivative(trial, ahead);
  }
  const write = (i: number): void => void (state[keys[i]] = start[i] + dt * sums[i] / 6);
  // The place is written last: an agent that crosses a bouncing edge reverses its own vx or vy.
  for (let i = 0; i < keys.length; i++) if (!isPlace(keys[i])) write(i);
  for (let i = 0; i < keys.length; i++) if (isPlace(keys[i])) write(i);
  return state;
}

function refuse(key: string | number, value: unknown, rate: unknown): never {
  if (Number.isFinite(value)) {
    throw wrong(CALL, `the rate of ${show(key)}`, "a finite number", rate);
  }
  throw mistake(
    CALL,
    `derivative gives a rate for ${show(key)}, which in the state is ${show(value)}, ` +
      "not a finite number.",
  );
}
