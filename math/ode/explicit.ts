// A step for ordinary equations, with an estimate of its error.

/** The rates of a list of numbers, at a time. */
export type RatesAt = (values: readonly number[], time: number) => number[];

/** Numbers at one time, with their rates. */
export interface Moment {
  time: number;
  values: number[];
  rates: number[];
}

/** Where a step ends, and about how wrong each value is there. */
export interface Step extends Moment {
  errors: number[];
  /** The step's length times the fastest rate of decay. An explicit step is unstable past 3.3. */
  stiffness?: number;
}

// Dormand and Prince's pair of orders 5 and 4. The last stage is the result.
const TIMES = [1 / 5, 3 / 10, 4 / 5, 8 / 9, 1, 1];
const WEIGHTS = [
  [1 / 5],
  [3 / 40, 9 / 40],
  [44 / 45, -56 / 15, 32 / 9],
  [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
  [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
  [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
];
const ERROR_WEIGHTS = [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40];

function weighted(weights: number[], stages: number[][], n: number): number {
  let sum = 0;
  for (let stage = 0; stage < weights.length; stage++) sum += weights[stage] * stages[stage][n];
  return sum;
}

function gap(a: number[], b: number[]): number {
  return a.reduce((most, value, n) => Math.max(most, Math.abs(value - b[n])), 0);
}

export function explicitStep(ratesAt: RatesAt, from: Moment, length: number): Step {
  const stages = [from.rates];
  let previous = from.values, values = from.values;
  WEIGHTS.forEach((weights, stage) => {
    previous = values;
    values = from.values.map((value, n) => value + length * weighted(weights, stages, n));
    stages.push(ratesAt(values, from.time + TIMES[stage] * length));
  });
  const errors = values.map((_, n) => length * weighted(ERROR_WEIGHTS, stages, n));
  // The last two stages are at one time, so they show how the rates depend on the values.
  const stiffness = Math.abs(length) * gap(stages[6], stages[5]) / gap(values, previous);
  return { time: from.time + length, values, rates: stages[6], errors, stiffness };
}
