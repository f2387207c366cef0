// The language fixes the results of +, -, *, / and Math.sqrt to the last bit, so functions that are
// built from those alone agree on every engine. Where 53 bits are too few, they use two numbers.

/** A double-double: a number with twice the usual precision, as the sum of a high and a low part. */
export class Wide {
  // V8 stores a field without allocating only if its first value is a fraction.
  high = 0.5;
  low = 0.5;

  /** Becomes `large + small`, with nothing lost. */
  set(large: number, small: number): this {
    this.high = large + small;
    this.low = small - (this.high - large);
    return this;
  }
}

/** The rounding error of `a + b` (Knuth's two-sum). */
export function sumError(a: number, b: number): number {
  const sum = a + b, fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** 2 ** 27 + 1, which splits a number into halves whose products are exact. */
const SPLITTER = 134_217_729;

/** The rounding error of `a * b` (Dekker). Neither factor may be near overflow or underflow. */
export function productError(a: number, b: number): number {
  const p = SPLITTER * a, a1 = p - (p - a), a2 = a - a1;
  const q = SPLITTER * b, b1 = q - (q - b), b2 = b - b1;
  return a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2;
}

const bits = new DataView(new ArrayBuffer(8));

/** Exactly 2 ** n, for a whole n from -1022 to 1023. */
export function twoTo(n: number): number {
  return POWERS_OF_TWO[n + 1022];
}

const POWERS_OF_TWO = new Float64Array(2046).fill(2.2250738585072014e-308);
for (let i = 1; i < POWERS_OF_TWO.length; i++) POWERS_OF_TWO[i] = 2 * POWERS_OF_TWO[i - 1];

/** `x * 2 ** n`, for a whole n from -2044 to 2046. */
export function scale(x: number, n: number): number {
  return x * twoTo(n >> 1) * twoTo(n - (n >> 1));
}

/** The whole n for which `x / 2 ** n` is from 1 up to 2. `x` is positive and finite. */
export function exponentOf(x: number): number {
  const lift = x < 1e-300 ? 64 : 0;
  bits.setFloat64(0, x * twoTo(lift));
  return (bits.getUint16(0) >> 4) - 1023 - lift;
}

/** `size` with the sign of `x`, which may be -0. */
export function signed(size: number, x: number): number {
  return x < 0 || Object.is(x, -0) ? -size : size;
}
