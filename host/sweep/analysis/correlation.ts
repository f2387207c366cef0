// Partial rank correlation: how steadily a result rises or falls with one input, once the effects
// of the other inputs are taken out.

import { correlation, Matrix, pseudoInverse } from "../../../deps/ml_matrix.ts";
import { Z } from "./statistics.ts";

export interface Correlation {
  /** From -1 to 1, or NaN if the other inputs leave nothing to explain. */
  value: number;
  /** Its 95% confidence interval. */
  interval: [number, number];
}

/** A share of a variance that is only rounding. */
const NOTHING = 1e-10;

/** The ranks of values, from 0. Equal values share the mean of their ranks. */
function ranksOf(values: number[]): number[] {
  const first = new Map<number, number>(), last = new Map<number, number>();
  Float64Array.from(values).sort().forEach((value, rank) => {
    if (!first.has(value)) first.set(value, rank);
    last.set(value, rank);
  });
  return values.map((value) => (first.get(value)! + last.get(value)!) / 2);
}

/** The correlation of the variables `a` and `b` that is left when `others` are held fixed. */
function partial(all: Matrix, a: number, b: number, others: number[]): number {
  const left = all.selection([a, b], [a, b]);
  if (others.length > 0) {
    const across = all.selection([a, b], others);
    left.sub(across.mmul(pseudoInverse(all.selection(others, others))).mmul(across.transpose()));
  }
  const [[first, both], [, second]] = left.to2DArray();
  if (Math.min(first, second) < NOTHING) return NaN;
  return Math.max(-1, Math.min(1, both / Math.sqrt(first * second)));
}

/** Fisher's interval, with the variance that Bonett and Wright (2000) give for ranks. */
function intervalOf(value: number, degrees: number): [number, number] {
  const half = Z * Math.sqrt((1 + value * value / 2) / degrees);
  return [Math.tanh(Math.atanh(value) - half), Math.tanh(Math.atanh(value) + half)];
}

/** The fewest points for which so many inputs have intervals. */
export const fewestPoints = (inputs: number): number => inputs + 3;

/** For each list of `inputs`, its partial rank correlation with `results`. */
export function partialRankCorrelations(inputs: number[][], results: number[]): Correlation[] {
  const varies = (values: number[]): boolean => values.some((value) => value !== values[0]);
  const used = inputs.filter(varies), indexes = used.map((_, n) => n);
  const all = varies(results) && results.length >= fewestPoints(used.length) &&
    correlation(new Matrix([...used, results].map(ranksOf)).transpose());
  return inputs.map((values) => {
    const at = used.indexOf(values), others = indexes.filter((n) => n !== at);
    const value = all && at >= 0 ? partial(all, at, used.length, others) : NaN;
    return { value, interval: intervalOf(value, results.length - 3 - others.length) };
  });
}
