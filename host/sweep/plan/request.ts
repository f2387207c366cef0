// A sweep as the user asks for it, and the checks that need nothing of the program.

import { extname } from "node:path";
import { show, UsageError } from "../../../errors/mistake.ts";
import type { Scalar } from "../../../input/params.ts";
import type { Simulation } from "../../../simulation.ts";
import { checkTarget } from "../../files.ts";
import type { Sampling } from "../../csv/sampler.ts";
import { Design, type Factor } from "./design.ts";
import { GENERATION } from "./evolution.ts";
import type { Target } from "./program.ts";
import { MOST_TRIES } from "./search.ts";
import type { Range } from "./values.ts";

/** What the flags or the options of `sweep` say. The parameters are not yet checked. */
export interface Request extends Sampling {
  target: Target;
  /** The simulation itself, when the request comes from `run`. `sweep` has only its URL. */
  simulation?: Simulation;
  factors: Factor[];
  /** The path of a design file. */
  design?: string;
  ranges: [string, Range][];
  /** The size of a sample, or the most tries of a fit. */
  sample?: number;
  /** The measure whose least mean is searched for. */
  fit?: string;
  fixed: Record<string, Scalar>;
  repeats?: number;
  seed?: number;
  ticks?: number;
  seconds?: number;
  shard?: readonly [number, number];
  workers?: number;
  out: readonly string[];
  resume?: boolean;
}

/** The absolute paths of the file for the rows, if any, and of the figures. */
export function outputsOf({ out, table, resume }: Request): { csv?: string; figures: string[] } {
  const kindOf = (file: string): string => extname(file).toLowerCase();
  const [tables, figures] = [[".csv"], [".svg", ".png", ".pdf"]].map((kinds) =>
    out.filter((file) => kinds.includes(kindOf(file)))
  );
  const other = out.find((file) => !tables.includes(file) && !figures.includes(file));
  if (other !== undefined) {
    throw new UsageError(
      `A sweep writes a .csv file, or a .svg, .png or .pdf figure, not ${other}.`,
    );
  }
  if (tables.length > 1) throw new UsageError("A sweep writes one .csv file.");
  if (resume && tables.length === 0) {
    throw new UsageError("To resume a sweep, name its .csv file, as in --out results.csv.");
  }
  if (table !== undefined && figures.length > 0) {
    throw new UsageError("A sweep's figure shows measures, so it does not go with a table.");
  }
  return { csv: tables.map(checkTarget)[0], figures: figures.map(checkTarget) };
}

export function refuseDuplicates(params: string[]): void {
  const twice = params.find((name, n) => params.indexOf(name) < n);
  if (twice !== undefined) throw new UsageError(`Parameter ${show(twice)} is given twice.`);
}

function checkFit({ factors, ranges, design, shard, table }: Request): void {
  const refuse = (why: string) => new UsageError(`A fit ${why}`);
  if (factors.length > 0 || design !== undefined) {
    throw refuse(
      "searches ranges, with no step and no list. Set any other parameter to one value.",
    );
  }
  if (ranges.length === 0) throw refuse("needs a range to search, as in --sweep NAME=FROM:TO.");
  const single = ranges.find(([, { from, to }]) => from === to);
  if (single) throw refuse(`needs a range with two different ends for ${show(single[0])}.`);
  if (shard) throw refuse("has no shards, since each round of tries depends on the one before.");
  if (table !== undefined) throw refuse("needs a measure, so it does not go with a table.");
}

/** Refuses a request that is wrong for any program. Returns how many runs can be done at once. */
export function checkRequest(request: Request): number {
  const { factors, ranges, fixed, design, fit, repeats = 1, shard = [1, 1] } = request;
  const { sample = fit === undefined ? 1 : MOST_TRIES } = request;
  if (fit !== undefined) checkFit(request);
  const ranged = ranges.map(([name]) => name);
  refuseDuplicates([...factors.flatMap(({ names }) => names), ...ranged, ...Object.keys(fixed)]);
  const { runs } = new Design(factors, fixed, repeats * sample, 0);
  if (fit !== undefined) return Math.min(sample, GENERATION) * repeats;
  return design === undefined ? Math.ceil(runs / shard[1]) : Infinity;
}
