// From what a user asks for to the runs that it means.

import { extname } from "node:path";
import { show, UsageError } from "../../errors/mistake.ts";
import { Params, type Scalar } from "../../input/params.ts";
import { Clock } from "../../scheduler/clock.ts";
import type { Simulation } from "../../simulation.ts";
import { checkTarget } from "../files.ts";
import { chooseLength, type Length } from "../length.ts";
import type { Sampling } from "../csv/sampler.ts";
import { Columns } from "./columns.ts";
import { Design, type Factor, type Job } from "./design.ts";
import { readDesign } from "./design_file.ts";
import type { Declarations, Method, Program, Target } from "./messages.ts";
import { markOf } from "./stamp.ts";
import { latinHypercube, type Range } from "./values.ts";
import type { WorkerProcess } from "./worker_process.ts";

/** A sweep as it is asked for, by flags or from code. Its values are still to be checked. */
export interface Request extends Sampling {
  target: Target;
  /** The simulation itself, if this process has it. */
  simulation?: Simulation;
  factors: Factor[];
  /** The file of a design. */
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
}

/** A sweep that is ready to be run. */
export interface Study {
  design: Design;
  length: Length;
  method: Method;
  columns: Columns;
  program: Program;
}

/** How many combinations are tried, to find one that starts. */
const MOST_TRIALS = 1000;

/** The absolute paths of the file for the rows, if any, and of the figures. */
export function outputsOf({ out, table }: Request): { csv?: string; figures: string[] } {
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
  if (table !== undefined && figures.length > 0) {
    throw new UsageError("A sweep's figure shows measures, so it does not go with a table.");
  }
  return { csv: tables.map(checkTarget)[0], figures: figures.map(checkTarget) };
}

function checkOnce(names: string[]): void {
  const twice = names.find((name, n) => names.indexOf(name) < n);
  if (twice !== undefined) throw new UsageError(`Parameter ${show(twice)} is given twice.`);
}

/** Refuses what is wrong whatever the program, and returns the most runs that there can be. */
export function checkRequest({ factors, ranges, fixed, design, sample, repeats }: Request): number {
  const ranged = ranges.map(([name]) => name);
  checkOnce([...factors.flatMap(({ names }) => names), ...ranged, ...Object.keys(fixed)]);
  const { runs } = new Design(factors, fixed, (repeats ?? 1) * (sample ?? 1), 0);
  return design === undefined ? runs : Infinity;
}

function paramsOf(declarations: Declarations): Params {
  const params = new Params(new Clock(1), {});
  for (const { name, fallback, range } of declarations.params) {
    params.declare(name, fallback, range);
  }
  return params;
}

function sampleOf({ ranges, sample }: Request, params: Params, seed: number): Factor {
  const checked = ranges.map(([name, { from, to }]) => {
    const param = params.find(name);
    if (typeof param.fallback !== "number" || param.range.options) {
      throw new UsageError(`Parameter ${show(name)} is ${param.wanted}, so give it a list.`);
    }
    return { from: param.parse(from) as number, to: param.parse(to) as number, whole: param.whole };
  });
  return { names: ranges.map(([name]) => name), rows: latinHypercube(checked, sample!, seed) };
}

/** The first run of each of the first combinations. */
function trialsOf(design: Design): Job[] {
  const length = Math.min(design.combinations, MOST_TRIALS);
  return Array.from({ length }, (_, n) => design.job(n * design.repeats + 1));
}

/** The mark of a sweep's rows, made from all that they depend on before any run. */
function markFor(request: Request, design: Design, ticks: number, program: Program): string {
  const { target, every, table } = request;
  const { factors, fixed, repeats, seed } = design, set = Object.entries(fixed).sort();
  const which = "nth" in target ? target.nth : target.name;
  const settings = [program.title, which, factors, set, repeats, seed, `${ticks}`, every, table];
  // A script may make its simulation from arguments of its own.
  const own = [...Deno.args];
  for (const arg of "args" in target ? target.args : []) {
    if (own.includes(arg)) own.splice(own.lastIndexOf(arg), 1);
  }
  return markOf(settings, [program.identity, program.hash, own]);
}

/** Checks a request against what the program declares, which a worker finds out. */
export async function prepare(
  request: Request,
  program: Program,
  worker: WorkerProcess,
): Promise<Study> {
  const { repeats = 1, every, table } = request;
  const seed = request.seed ?? (program.seed === "random" ? 0 : program.seed);
  const own = program.ticks === undefined ? undefined : Number(program.ticks);
  const length = chooseLength(request, own, program.rate), ticks = String(length.ticks);
  const describe = (design: Design, table?: string) =>
    worker.ask("describe", trialsOf(design), ticks, table);

  const params = paramsOf(await describe(new Design(request.factors, request.fixed, 1, seed)));
  const parse = (name: string, value: unknown): Scalar => params.find(name).parse(value);
  const factors = request.factors.map(({ names, rows }) => ({
    names,
    rows: rows.map((row) => row.map((value, n) => parse(names[n], value))),
  }));
  if (request.design !== undefined) factors.unshift(readDesign(request.design, params));
  if (request.sample !== undefined) factors.push(sampleOf(request, params, seed));
  const fixed = Object.entries(request.fixed).map(([name, value]) => [name, parse(name, value)]);
  const design = new Design(factors, Object.fromEntries(fixed), repeats, seed);
  checkOnce([...design.names, ...Object.keys(design.fixed)]);

  const declarations = await describe(design, table);
  if (declarations.measures.length === 0 && table === undefined) {
    throw new UsageError("A sweep reports measures. Name one with sim.measure(name, source).");
  }
  const mark = markFor(request, design, length.ticks, program);
  const method = { ticks, every, table, mark, declarations };
  return { design, length, method, columns: new Columns(method), program };
}
