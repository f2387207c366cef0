// A sweep as the user asks for it, and the checks that need nothing of the program.

import { extname } from "node:path";
import { show, UsageError } from "../../../errors/mistake.ts";
import type { Scalar } from "../../../input/params.ts";
import type { Simulation } from "../../../simulation.ts";
import { checkTarget } from "../../files.ts";
import type { Sampling } from "../../csv/sampler.ts";
import { Design, type Factor } from "./design.ts";
import type { Target } from "./program.ts";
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
  sample?: number;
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

/** Refuses a request that is wrong for any program. Returns the most runs in its shard. */
export function checkRequest(request: Request): number {
  const { factors, ranges, fixed, design, sample = 1, repeats = 1, shard = [1, 1] } = request;
  const ranged = ranges.map(([name]) => name);
  refuseDuplicates([...factors.flatMap(({ names }) => names), ...ranged, ...Object.keys(fixed)]);
  const { runs } = new Design(factors, fixed, repeats * sample, 0);
  return design === undefined ? Math.ceil(runs / shard[1]) : Infinity;
}
