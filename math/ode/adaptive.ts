// As many steps as a tolerance needs. Nothing is kept from one call to the next, so the result
// depends only on the state, as a replay needs.

import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { explicitStep, type Moment, type RatesAt, type Step } from "./explicit.ts";
import { implicitStep } from "./implicit.ts";
import { CALL, type Unknowns } from "./unknowns.ts";

/** With a looser tolerance, steps are too long for their errors to be estimated. */
const LOOSEST = 1e-3;

/** An error under this share of the largest value is rounding, however small its own value is. */
const ROUNDING = 1e-14;

/** A size under which numbers are about to lose digits. */
const TINY = 1e-280;

/** Equations are stiff once so many steps were kept short by stability, and not by accuracy. */
const STIFF_STEPS = 10, NEARLY_UNSTABLE = 2.5;

const largestOf = (values: number[], start = 0): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), start);

/** The worst error of a step, as a multiple of what is allowed. It is NaN if the step blew up. */
function errorOf(from: Moment, to: Step, tolerance: number, largest: number): number {
  if (!to.values.every(Number.isFinite) || !to.rates.every(Number.isFinite)) return NaN;
  const floor = ROUNDING * largestOf(to.values, largest) + TINY;
  return largestOf(
    to.errors.map((error, n) =>
      error / (floor + tolerance * Math.max(Math.abs(from.values[n]), Math.abs(to.values[n])))
    ),
  );
}

function stuck(unknowns: Unknowns, { time, values, rates }: Moment): Error {
  const speeds = rates.map((rate, n) => Math.abs(rate / values[n]) || 0);
  const n = speeds.indexOf(largestOf(speeds));
  return mistake(
    CALL,
    `no step is short enough at ${+time.toPrecision(6)} into dt, where ${unknowns.nameAt(n)} is ` +
      `${values[n].toPrecision(3)}. A rate grows without bound there, or is not a number.`,
  );
}

/** The values after `dt`. Steps are explicit until the equations prove stiff, and then implicit. */
export function adaptive(unknowns: Unknowns, dt: number, wanted: number): number[] {
  const tolerance = Math.min(wanted, LOOSEST);
  // A step that is too long may overflow. The program's derivative is spared such values.
  const ratesAt: RatesAt = (values, time) =>
    values.every(Number.isFinite) ? unknowns.ratesAt(values, time) : values.map(() => NaN);
  const size = unknowns.start.length;
  let at: Moment = { time: 0, values: unknowns.start, rates: unknowns.firstRates };
  let length = dt, largest = largestOf(at.values), stiffSteps = 0, stiff = false;
  const negligible = tolerance * (largest || 1);
  for (let tries = 0; tries < LIMITS.substeps; tries++) {
    const left = dt - at.time, shortest = 4 * Number.EPSILON * Math.abs(at.time) + TINY;
    const isShortest = Math.abs(length) <= shortest;
    if (isShortest) length = Math.sign(dt) * shortest;
    const isLast = Math.abs(length) >= Math.abs(left);
    if (isLast) length = left;
    // An implicit step solves a matrix, which pays only if very many explicit steps are left.
    stiff ||= stiffSteps >= STIFF_STEPS && left / length > size * size / 10;
    const step: Step = stiff
      ? implicitStep(ratesAt, at, length, 1e-10 * largest + TINY)
      : explicitStep(ratesAt, at, length);
    const error = errorOf(at, step, tolerance, largest);
    // The shortest step may cross a jump in the rates, but not where they have become enormous.
    if (isShortest && !(error <= 1)) {
      const jump = !Number.isNaN(error) && largestOf(at.rates) * shortest <= negligible;
      if (!jump) throw stuck(unknowns, at);
    }
    if (error <= 1 || isShortest) {
      if (isLast) return step.values;
      at = step;
      largest = largestOf(at.values, largest);
      if (step.stiffness! > NEARLY_UNSTABLE) stiffSteps++;
    }
    // Both methods estimate an error that grows as the fifth power of the length.
    length *= Number.isNaN(error) ? 0.1 : Math.max(0.1, Math.min(5, 0.85 * Math.pow(error, -0.2)));
  }
  throw mistake(
    CALL,
    `this takes more than the limit of ${count(LIMITS.substeps)} steps. Give a shorter dt or a ` +
      "larger tolerance, or smooth a rate that jumps back and forth, as dry friction does.",
  );
}
