// The public types of `sweep`.

import type { Scalar } from "../../input/params.ts";

/** The options of `sweep`. They do what the flags of the same names do. */
export interface SweepOptions {
  /**
   * By name, a list of values, one fixed value, or for `sample` or `fit` a range. A range with a `factor`
   * is a geometric list. Every combination of the lists is run. Or give a list of rows, each of which is one combination.
   */
  params?:
    | Record<string, readonly Scalar[] | Scalar | { from: number; to: number; factor?: number }>
    | readonly Record<string, Scalar>[];
  /** How many points of a Latin hypercube to draw from the ranges, or the most tries of a fit. */
  sample?: number;
  /** Searches the ranges for the least mean of this measure. The best try's rows come first. */
  fit?: string;
  /** Runs of each combination, with seeds that count up. The default is 1. */
  repeats?: number;
  /** The seed of the first repeat. */
  seed?: number;
  /** The length of a run in ticks. `Infinity` means until `sim.stop()`. */
  ticks?: number;
  /** The length of a run in simulated seconds. */
  seconds?: number;
  /** Gives rows at tick 0, every so many ticks, and at the end of each run. */
  every?: number;
  /** Gives the rows of this `sim.table` in place of the measures. */
  table?: string;
  /** A `.csv` file for the rows, a figure, or a list of such files. */
  out?: string | readonly string[];
  /** Reuses the rows in the `.csv` file, if its settings, code and last run are still the same. */
  resume?: boolean;
  /** `[i, n]` does only the ith of n shares, from 1. */
  shard?: readonly [number, number];
  /** How many processes do runs. The default is one for each core. */
  workers?: number;
  /** The name under which the module exports the simulation, if it has several. */
  simulation?: string;
}

/** One row of a sweep, by the names of its columns. A blank is undefined. */
// deno-lint-ignore no-explicit-any
export type SweepRow = Record<string, any>;
