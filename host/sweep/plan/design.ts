import { LIMITS } from "../../../errors/limits.ts";
import { count, UsageError } from "../../../errors/mistake.ts";
import type { Scalar } from "../../../input/params.ts";

/** Parameters that vary together: a single swept one, or all those of a design file or a sample. */
export interface Factor {
  names: string[];
  rows: Scalar[][];
  /** Set if each value is a fixed multiple of the one before. */
  geometric?: true;
}

/** One run of a sweep. */
export interface Job {
  /** The run's number in the whole sweep, from 1. */
  run: number;
  seed: number;
  params: Record<string, Scalar>;
}

export function tooMany(runs: number): UsageError {
  const number = Number.isFinite(runs) && runs < 1e15 ? count(runs) : "too many";
  return new UsageError(`That sweep has ${number} runs, and the limit is ${count(LIMITS.runs)}.`);
}

/** Every combination of the factors' rows, each run `repeats` times. The last varies fastest. */
export class Design {
  /** The parameters that vary. */
  readonly names: string[];

  constructor(
    readonly factors: Factor[],
    readonly fixed: Record<string, Scalar>,
    readonly repeats: number,
    readonly seed: number,
  ) {
    this.names = factors.flatMap(({ names }) => names);
    if (this.runs > LIMITS.runs) throw tooMany(this.runs);
  }

  /** It grows during a fit, whose factor gains a row with each try. */
  get combinations(): number {
    return this.factors.reduce((product, { rows }) => product * rows.length, 1);
  }

  get runs(): number {
    return this.combinations * this.repeats;
  }

  /** Whether a parameter has a geometric range, which belongs on a logarithmic axis. */
  isGeometric(name: string): boolean {
    return this.factors.some(({ names, geometric }) => geometric && names.includes(name));
  }

  /** Which combination a run belongs to, from 0. */
  combinationOf(run: number): number {
    return Math.floor((run - 1) / this.repeats);
  }

  /** The numbers of a combination's runs. */
  runsOf(combination: number): number[] {
    return Array.from({ length: this.repeats }, (_, n) => combination * this.repeats + n + 1);
  }

  /** A combination's value for each of `names`. */
  valuesOf(combination: number): Scalar[] {
    const values: Scalar[] = [];
    for (let n = this.factors.length - 1, rest = combination; n >= 0; n--) {
      const { rows } = this.factors[n];
      values.unshift(...rows[rest % rows.length]);
      rest = Math.floor(rest / rows.length);
    }
    return values;
  }

  job(run: number): Job {
    const params = { ...this.fixed }, values = this.valuesOf(this.combinationOf(run));
    this.names.forEach((name, n) => params[name] = values[n]);
    return { run, seed: this.seed + (run - 1) % this.repeats >>> 0, params };
  }
}
