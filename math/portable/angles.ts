// The circular functions and their inverses.

import { exponentOf, productError, scale, signed, sumError, twoTo, Wide } from "./wide.ts";

/** π / 2 as a double, and its rounding error. */
const RIGHT = Math.PI / 2, RIGHT_LOW = 6.123233995736766e-17;

/** A right angle in three parts. The first two have few bits, so that their multiples are exact. */
const PART_1 = 1.5707963267341256, PART_2 = 6.077100506303966e-11, PART_3 = 2.0222662487959506e-21;

/** The remainder from `reduce`, from about -π / 4 to π / 4. */
const remainder = new Wide();

/** Argument reduction: takes whole right angles from a finite x, puts the rest in `remainder`, and returns the quadrant. */
function reduce(x: number): number {
  const n = Math.floor(x * (1 / RIGHT) + 0.5), first = x - n * PART_1, second = -n * PART_2;
  remainder.set(first + second, sumError(first, second) - n * PART_3);
  const precise = Math.abs(n) < 1e6 && Math.abs(remainder.high) >= Math.abs(n) * 2e-19;
  return precise ? n & 3 : reduceExactly(x);
}

/** Binary places of π / 2 as a bigint. They must exceed the 1,024 bits of the largest double. */
const PLACES = 1200;
let longRight: bigint | undefined;

/** atan(1 / n), times 2 ** PLACES. */
function longAtan(n: bigint): bigint {
  let sum = 0n, term = (1n << BigInt(PLACES)) / n;
  for (let k = 1n; term !== 0n; k += 2n, term /= -n * n) sum += term / k;
  return sum;
}

/** `reduce` with bigints, for an angle that is huge or very near a multiple of a right angle. */
function reduceExactly(x: number): number {
  // Machin's formula.
  const right = longRight ??= 8n * longAtan(5n) - 2n * longAtan(239n);
  const twos = exponentOf(Math.abs(x)) - 52;
  const long = BigInt(scale(x, -twos)) << BigInt(PLACES + twos);
  const n = (long + (x < 0 ? -right : right) / 2n) / right;
  const rest = long - n * right >> BigInt(PLACES - 200), high = Number(rest);
  remainder.set(high * twoTo(-200), Number(rest - BigInt(high)) * twoTo(-200));
  return Number(n & 3n);
}

// Taylor's series, summed in two halves that the processor can work on side by side.

/** sin(r + low) - r. */
function sineTail(r: number, low: number): number {
  const z = r * r, w = z * z;
  const even = 1 / 120 + w * (1 / 362880 + w * (1 / 6227020800 + w * (1 / 355687428096000)));
  const odd = 1 / 5040 + w * (1 / 39916800 + w * (1 / 1307674368000));
  return low - z * (low / 2 + r * (1 / 6 - z * (even - z * odd)));
}

/** cos(r + low) - head, where head is 1 - r * r / 2 as it was rounded. */
function cosineTail(r: number, low: number, head: number): number {
  const z = r * r, w = z * z;
  const even = 1 / 24 + w * (1 / 40320 + w * (1 / 479001600 + w * (1 / 20922789888000)));
  const odd = 1 / 720 + w * (1 / 3628800 + w * (1 / 87178291200));
  return 1 - head - z / 2 + (w * (even - z * odd) - r * low);
}

/** The sine of `remainder` plus `quadrant` right angles. */
function sineIn(quadrant: number): number {
  const { high, low } = remainder, head = 1 - high * high / 2;
  const size = quadrant & 1 ? head + cosineTail(high, low, head) : high + sineTail(high, low);
  return size * (1 - (quadrant & 2));
}

export function sin(x: number): number {
  if (x === 0) return x;
  return Number.isFinite(x) ? sineIn(reduce(x)) : NaN;
}

export function cos(x: number): number {
  return Number.isFinite(x) ? sineIn(reduce(x) + 1) : NaN;
}

const sine = new Wide(), cosine = new Wide();

function divide(a: Wide, b: Wide): number {
  const q = a.high / b.high;
  return q + (a.high - q * b.high - productError(q, b.high) + a.low - q * b.low) / b.high;
}

export function tan(x: number): number {
  if (x === 0) return x;
  if (!Number.isFinite(x)) return NaN;
  const quadrant = reduce(x), { high, low } = remainder, head = 1 - high * high / 2;
  sine.set(high, sineTail(high, low));
  cosine.set(head, cosineTail(high, low, head));
  return quadrant & 1 ? -divide(cosine, sine) : divide(sine, cosine);
}

/** The table has the arctangent of each multiple of 1 / STEPS, from 0 to 1. */
const STEPS = 64;
const highs = new Float64Array(STEPS + 1), lows = new Float64Array(STEPS + 1);

/** atan(t) - t, for t up to 1 / STEPS. */
function atanTail(t: number): number {
  const z = t * t;
  return -t * z * (1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9))));
}

// Each entry comes from the last, since atan a - atan b = atan((a - b) / (1 + a * b)).
for (let i = 0; i < STEPS; i++) {
  const below = STEPS * STEPS + i * (i + 1), t = STEPS / below;
  const tLow = (STEPS - t * below - productError(t, below)) / below;
  remainder.set(highs[i] + t, sumError(highs[i], t) + lows[i] + tLow + atanTail(t));
  highs[i + 1] = remainder.high;
  lows[i + 1] = remainder.low;
}

/** `rights` right angles, plus or minus the arctangent of a slope from 0 to 1. */
function turn(rights: number, sign: number, slope: number): number {
  const i = slope * STEPS | 0, near = i / STEPS, t = (slope - near) / (1 + slope * near);
  const base = rights * RIGHT, step = sign * highs[i], sum = base + step;
  const lost = step - (sum - base) + rights * RIGHT_LOW;
  return sum + (sign * t + (lost + sign * (lows[i] + atanTail(t))));
}

export function atan2(y: number, x: number): number {
  const up = Math.abs(y), across = Math.abs(x), side = signed(1, x);
  if (up > across) return signed(turn(1, -side, across / up), y);
  // Two zeros or two infinities have no quotient.
  const slope = up === across ? Math.sign(up) : up / across;
  return signed(turn(1 - side, side, slope), y);
}

export function atan(x: number): number {
  return atan2(x, 1);
}

/** The other leg of a right triangle whose longest side is 1. */
function otherLeg(x: number): number {
  return Math.sqrt(1 - x * x - productError(x, x));
}

export function asin(x: number): number {
  return atan2(x, otherLeg(x));
}

export function acos(x: number): number {
  return atan2(otherLeg(x), x);
}
