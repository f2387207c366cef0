// The values that a swept parameter takes.

import { LIMITS } from "../../../errors/limits.ts";
import { show, UsageError } from "../../../errors/mistake.ts";
import { SeededRandom } from "../../../math/random.ts";
import { type Factor, tooMany } from "./design.ts";

/** The interval that a sample is drawn from. Either end may be the greater. */
export interface Range {
  from: number;
  to: number;
}

/** A range of a parameter, which may take only whole numbers. */
export interface ParamRange extends Range {
  whole: boolean;
}

/** How many digits a number has after its point. */
function decimals(value: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
}

/** The numbers between the colons of a text. A blank is NaN. */
function numbersIn(text: string): number[] {
  return text.split(":").map((part) => part.trim() === "" ? NaN : Number(part));
}

/** The values of `from:to:step`, both ends included, or of `a,b,c`. */
export function parseValues(text: string): string[] {
  if (text.includes(",") || !text.includes(":")) {
    const values = text.split(",").map((value) => value.trim());
    if (values.includes("")) throw new UsageError(`--sweep has an empty value in ${show(text)}.`);
    return values;
  }
  const parts = numbersIn(text), [from, to, step] = parts;
  if (parts.length !== 3 || !parts.every(Number.isFinite) || step === 0 || step < 0 && to > from) {
    throw new UsageError(
      "--sweep needs from:to:step, as in 0:1:0.25 or 1:1000:x10, a list, as in a,b,c, " +
        `or from:to with --sample or --fit, not ${show(text)}.`,
    );
  }
  // Count the values before `to`, leaving out one that differs from `to` only by rounding.
  const inner = Math.ceil(Math.abs((to - from) / step) * (1 - 1e-12) - 1e-9);
  const stride = Math.sign(to - from) * Math.abs(step);
  if (!(inner < LIMITS.runs)) throw tooMany(inner + 1);
  // Round, so that 0.1 + 0.2 gives 0.3.
  const places = Math.max(decimals(from), decimals(step));
  const tidy = (value: number): number => places <= 100 ? Number(value.toFixed(places)) : value;
  const values = Array.from({ length: Math.max(1, inner) }, (_, n) => tidy(from + n * stride));
  return [...new Set([...values, to].map(String))];
}

/** The values from one end to the other, both included, each `factor` times the one before. */
export function geometricRange(name: string, { from, to }: Range, factor: number): Factor {
  if (![from, to, factor].every((each) => each > 0 && each < Infinity) || factor === 1) {
    throw new UsageError(
      `The geometric range of ${show(name)} needs two ends and a factor that are all above 0, ` +
        "and the factor cannot be 1.",
    );
  }
  const steps = (Math.log(to) - Math.log(from)) / Math.log(factor);
  // Count the values before `to`, leaving out one that differs from `to` only by rounding.
  const inner = Math.ceil(Math.abs(steps) - 1e-9);
  if (!(inner < LIMITS.runs)) throw tooMany(inner + 1);
  const values = Array.from(
    { length: inner },
    (_, n) => n === 0 ? from : Number((from * factor ** (Math.sign(steps) * n)).toPrecision(12)),
  );
  return { names: [name], rows: [...values, to].map((value) => [value]), geometric: true };
}

/** The values of `--sweep name=text`. */
export function parseFactor(name: string, text: string): Factor {
  const [, ends, factor] = text.match(/^([^,]*):\s*x([^,:]*)$/i) ?? [];
  const range = ends === undefined ? undefined : parseRange(ends);
  if (range) return geometricRange(name, range, Number(factor));
  return { names: [name], rows: parseValues(text).map((value) => [value]) };
}

/** Parses `from:to`. Any other text gives undefined. */
export function parseRange(text: string): Range | undefined {
  const ends = numbersIn(text);
  return ends.length === 2 && ends.every(Number.isFinite)
    ? { from: ends[0], to: ends[1] }
    : undefined;
}

/** `size` rows in which each range, cut into `size` equal parts, has one value in each part. */
export function latinHypercube(
  ranges: ParamRange[],
  size: number,
  seed: number,
): number[][] {
  if (size > LIMITS.runs) throw tooMany(size);
  const random = new SeededRandom(seed), parts = Array.from({ length: size }, (_, n) => n);
  const columns = ranges.map(({ from, to, whole }) => {
    const low = Math.min(from, to), width = (Math.abs(to - from) + (whole ? 1 : 0)) / size;
    if (width === 0) return parts.map(() => low);
    // Values are rounded to a thousandth of a part. The margins keep them inside their parts.
    const places = 3 - Number(width.toExponential().split("e")[1]);
    return random.shuffle(parts).map((part) => {
      const value = low + width * (part + random.float(0.001, 0.999));
      if (whole) return Math.floor(value);
      return places >= 0 && places <= 100 ? Number(value.toFixed(places)) : value;
    });
  });
  return parts.map((n) => columns.map((column) => column[n]));
}
