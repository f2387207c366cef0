// A step for stiff equations, which is stable at any length: the linearly implicit Euler method
// with 1 to 5 substeps, extrapolated to substeps of no length.

import type { Moment, RatesAt, Step } from "./explicit.ts";

const MOST_SUBSTEPS = 5;

/** About the square root of a number's precision, which balances rounding against curvature. */
const NUDGE = 1.5e-8;

/** The columns of the Jacobian: how the rates change with each value. */
function jacobianAt(ratesAt: RatesAt, { time, values, rates }: Moment, least: number): number[][] {
  return values.map((value, column) => {
    const nudged = value + NUDGE * Math.max(Math.abs(value), least);
    return ratesAt(values.with(column, nudged), time).map((rate, n) =>
      (rate - rates[n]) / (nudged - value)
    );
  });
}

/** Factors a matrix in place, by LU with partial pivoting, and returns a function that solves it. */
function solverOf(rows: number[][]): (right: number[]) => number[] {
  const size = rows.length, order = rows.map((_, n) => n);
  for (let k = 0; k < size; k++) {
    let best = k;
    for (let i = k; i < size; i++) if (Math.abs(rows[i][k]) > Math.abs(rows[best][k])) best = i;
    [rows[k], rows[best], order[k], order[best]] = [rows[best], rows[k], order[best], order[k]];
    const pivot = rows[k];
    for (let i = k + 1; i < size; i++) {
      const row = rows[i], factor = row[k] /= pivot[k];
      if (factor === 0) continue;
      for (let j = k + 1; j < size; j++) row[j] -= factor * pivot[j];
    }
  }
  return (right) => {
    const x = order.map((n) => right[n]);
    for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) x[i] -= rows[i][j] * x[j];
    for (let i = size - 1; i >= 0; i--) {
      for (let j = i + 1; j < size; j++) x[i] -= rows[i][j] * x[j];
      x[i] /= rows[i][i];
    }
    return x;
  };
}

const plus = (a: number[], b: number[]): number[] => a.map((value, n) => value + b[n]);

/** A value under `least` is nudged, to find the Jacobian, as if it had that size. */
export function implicitStep(ratesAt: RatesAt, from: Moment, length: number, least: number): Step {
  const columns = jacobianAt(ratesAt, from, least), time = from.time + length;
  // A row of Neville's table. It holds changes, which lose less to rounding than values do.
  let row: number[][] = [];
  for (let substeps = 1; substeps <= MOST_SUBSTEPS; substeps++) {
    const h = length / substeps;
    const solve = solverOf(
      columns.map((_, i) => columns.map((column, j) => Number(i === j) - h * column[i])),
    );
    let change = from.values.map(() => 0);
    for (let n = 1; n <= substeps; n++) {
      const rates = ratesAt(plus(from.values, change), from.time + n * h);
      change = plus(change, solve(rates.map((rate) => h * rate)));
    }
    const above = row;
    row = [change];
    above.forEach((coarse, k) => {
      const weight = (substeps - k - 1) / (k + 1);
      row.push(row[k].map((fine, n) => fine + (fine - coarse[n]) * weight));
    });
  }
  const [second, best] = row.slice(-2), values = plus(from.values, best);
  return {
    time,
    values,
    rates: ratesAt(values, time),
    errors: best.map((change, n) => change - second[n]),
  };
}
