// Exponentials, powers and roots, and the hyperbolic functions, which are made of them.

import { LN2_HIGH, LN2_LOW, wideLog } from "./logarithms.ts";
import { exponentOf, productError, scale, signed } from "./wide.ts";

/** The table has 2 ** (i / STEPS) for each i under STEPS. */
const BITS = 6, STEPS = 1 << BITS;
const STEP_HIGH = LN2_HIGH / STEPS, STEP_LOW = LN2_LOW / STEPS;
const highs = new Float64Array(STEPS), lows = new Float64Array(STEPS);

// Repeated multiplication gives each entry roughly, and its logarithm gives the correction.
let ratio = 2;
for (let i = 0; i < BITS; i++) ratio = Math.sqrt(ratio);
for (let i = 0, rough = 1; i < STEPS; i++, rough *= ratio) {
  const { high, low } = wideLog(rough);
  highs[i] = rough;
  lows[i] = rough * (i * STEP_HIGH - high + (i * STEP_LOW - low));
}

/** Past this either way, e ** x is out of range. */
const FURTHEST = 750;

/** (e ** (x + xLow) - less) * 2 ** twos, rounded once. `less` is 0, or 1 with x from -40 to 40. */
function exponential(x: number, xLow: number, less: number, twos: number): number {
  if (!(Math.abs(x) < FURTHEST)) return x > 0 ? Infinity : x < 0 ? 0 : NaN;
  const steps = Math.floor(x * (STEPS * Math.LOG2E) + 0.5) | 0, i = steps & STEPS - 1;
  const r = x - steps * STEP_HIGH + (xLow - steps * STEP_LOW), r2 = r * r;
  const growth = r + r2 * (1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120) + r2 * (1 / 720)));
  const rest = lows[i] + (highs[i] + lows[i]) * growth, octaves = steps >> BITS;
  if (less === 0) return scale(highs[i] + rest, octaves + twos);
  return scale(highs[i], octaves) - less + scale(rest, octaves);
}

export function exp(x: number): number {
  return exponential(x, 0, 0, 0);
}

export function expm1(x: number): number {
  if (x === 0) return x;
  if (!(Math.abs(x) < 40)) return exp(x) - 1;
  if (Math.abs(x) > 0.125) return exponential(x, 0, 1, 0);
  let series = 1;
  for (let n = 11; n > 2; n--) series = 1 + series * x / n;
  return x + x * x / 2 * series;
}

/** `x ** (y + yLow)`, for a positive and finite x. */
function power(x: number, y: number, yLow: number): number {
  const { high, low } = wideLog(x);
  return exponential(high * y, productError(high, y) + low * y + high * yLow, 0, 0);
}

export function pow(x: number, y: number): number {
  if (y === 0) return 1;
  if (y === 2) return x * x;
  if (Number.isNaN(x) || Number.isNaN(y)) return NaN;
  const a = Math.abs(x);
  if (a === 1 && !Number.isFinite(y)) return NaN;
  if (x < 0 && x > -Infinity && y !== Math.floor(y)) return NaN;
  let size = 1;
  if (a === 0 || a === Infinity) size = a > 1 === y > 0 ? Infinity : 0;
  else if (a !== 1) size = power(a, y, 0);
  return x <= 0 && Math.abs(y) % 2 === 1 ? signed(size, x) : size;
}

/** The rounding error of `1 / 3`. */
const THIRD_LOW = 1.850371707708594e-17;

export function cbrt(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  return signed(power(Math.abs(x), 1 / 3, THIRD_LOW), x);
}

/** `Math.hypot` of any number of sides. */
export function norm(sides: number[]): number {
  if (sides.some((side) => Math.abs(side) === Infinity)) return Infinity;
  const longest = sides.reduce((most, side) => Math.max(most, Math.abs(side)), 0);
  if (!(longest > 0)) return longest;
  const twos = exponentOf(longest);
  let sum = 0, lost = 0;
  for (const side of sides) {
    const scaled = scale(side, -twos), square = scaled * scaled - lost, next = sum + square;
    lost = next - sum - square;
    sum = next;
  }
  return scale(Math.sqrt(sum), twos);
}

/** `Math.hypot` of up to three sides. */
export function hypot(x: number, y: number, z: number): number {
  const sum = x * x + y * y + z * z;
  if (sum > 1e-280 && sum < Infinity) return Math.sqrt(sum);
  return x === 0 && y === 0 && z === 0 ? 0 : norm([x, y, z]);
}

/** Past this, e ** -x is too small to affect e ** x. */
const ONE_SIDED = 20;

export function sinh(x: number): number {
  const a = Math.abs(x);
  if (a > ONE_SIDED) return signed(exponential(a, 0, 0, -1), x);
  const grown = expm1(a);
  return signed((grown + grown / (grown + 1)) / 2, x);
}

export function cosh(x: number): number {
  const half = exponential(Math.abs(x), 0, 0, -1);
  return half + 0.25 / half;
}

export function tanh(x: number): number {
  const grown = expm1(2 * Math.min(Math.abs(x), ONE_SIDED));
  return signed(grown > 2 ? 1 - 2 / (grown + 2) : grown / (grown + 2), x);
}
