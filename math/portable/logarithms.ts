// Logarithms, and the inverse hyperbolic functions, which are made of them.

import { exponentOf, productError, scale, signed, sumError, Wide } from "./wide.ts";

/** ln 2 in two parts. The first has few bits, so that its multiples are exact. */
export const LN2_HIGH = 0.6931471803691238, LN2_LOW = 1.9082149292705877e-10;

/** The rounding errors of `Math.LOG2E` and `Math.LOG10E`. */
const LOG2E_LOW = 2.0355273740931033e-17, LOG10E_LOW = 1.098319650216765e-17;

/** The table has the logarithm of each multiple of 1 / STEPS, from 0.75 to 1.5. */
const STEPS = 128, FIRST = 96, LAST = 192;
const highs = new Float64Array(LAST + 1), lows = new Float64Array(LAST + 1);

const result = new Wide();

/** twos * ln 2 + ln x, where x is near the table's entry `step`. */
function fromTable(x: number, step: number, twos: number): Wide {
  // ln(x / c) is 2 atanh(s), where s = (x - c) / (x + c).
  const c = step / STEPS, difference = x - c, sum = x + c, inverse = 1 / sum;
  const s = difference * inverse, s2 = s * s;
  const sLow = (difference - s * sum - productError(s, sum) - s * sumError(x, c)) * inverse;
  const series = s * s2 * (2 / 3 + s2 * (2 / 5 + s2 * (2 / 7)));
  const whole = twos * LN2_HIGH, base = whole + highs[step];
  const lost = sumError(whole, highs[step]) + sumError(base, 2 * s);
  return result.set(base + 2 * s, lost + lows[step] + twos * LN2_LOW + 2 * sLow + series);
}

// The table grows outwards from ln 1 = 0, each entry from its neighbour.
for (const [direction, end] of [[1, LAST], [-1, FIRST]]) {
  for (let step = STEPS; step !== end; step += direction) {
    const { high, low } = fromTable((step + direction) / STEPS, step, 0);
    highs[step + direction] = high;
    lows[step + direction] = low;
  }
}

/** ln x to about 68 bits, for a positive and finite x. The next call overwrites the result. */
export function wideLog(x: number): Wide {
  let twos = exponentOf(x), rest = scale(x, -twos);
  if (rest >= 1.5) {
    rest /= 2;
    twos++;
  }
  return fromTable(rest, rest * STEPS + 0.5 | 0, twos);
}

const isPositiveFinite = (x: number): boolean => x > 0 && x < Infinity;

/** The logarithm, in any base, of 0, a negative number, Infinity or NaN. */
const special = (x: number): number => x === 0 ? -Infinity : x > 0 ? x : NaN;

function logTimes(x: number, factor: number, factorLow: number): number {
  if (!isPositiveFinite(x)) return special(x);
  const { high, low } = wideLog(x);
  return high * factor + (productError(high, factor) + high * factorLow + low * factor);
}

export function log(x: number): number {
  return isPositiveFinite(x) ? wideLog(x).high : special(x);
}

export function log2(x: number): number {
  return logTimes(x, Math.LOG2E, LOG2E_LOW);
}

export function log10(x: number): number {
  return logTimes(x, Math.LOG10E, LOG10E_LOW);
}

export function log1p(x: number): number {
  if (Math.abs(x) < 1e-9) return x - x * x / 2;
  const sum = 1 + x;
  if (!isPositiveFinite(sum)) return special(sum);
  const { high, low } = wideLog(sum);
  return high + (low + sumError(1, x) / sum);
}

/** Past this, x * x + 1 rounds to x * x. */
const HUGE = 1e9;

export function asinh(x: number): number {
  const a = Math.abs(x);
  if (a > HUGE) return signed(log(a) + Math.LN2, x);
  return signed(log1p(a + a * a / (1 + Math.sqrt(1 + a * a))), x);
}

export function acosh(x: number): number {
  if (x > HUGE) return log(x) + Math.LN2;
  const over = x - 1;
  return over >= 0 ? log1p(over + Math.sqrt(over * over + 2 * over)) : NaN;
}

export function atanh(x: number): number {
  const a = Math.abs(x);
  return a <= 1 ? signed(log1p(2 * a / (1 - a)) / 2, x) : NaN;
}
