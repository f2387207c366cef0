// From what a user asks for to the runs that it means.

import { unknown } from "../../../errors/checks.ts";
import { show, UsageError } from "../../../errors/mistake.ts";
import { Params, type Scalar } from "../../../input/params.ts";
import { Clock } from "../../../scheduler/clock.ts";
import { Scheduler } from "../../../scheduler/scheduler.ts";
import { chooseLength, type Length } from "../../length.ts";
import type { Sampling } from "../../csv/sampler.ts";
import { Columns } from "./columns.ts";
import { Design, type Factor, type Job } from "./design.ts";
import { readDesign } from "./design_file.ts";
import { type Declarations, hashOf, type Program, type Target } from "./program.ts";
import { refuseDuplicates, type Request } from "./request.ts";
import { MOST_TRIES, Search } from "./search.ts";
import { latinHypercube, type ParamRange } from "./values.ts";

/** Hashes of a sweep's settings and of its program's code. Every row has them. */
export interface Origin {
  settings: string;
  code: string;
}

/** What a worker needs, besides a job, to do a run and write its rows. It is sent as JSON. */
export interface Method extends Sampling {
  ticks: string;
  origin: Origin;
  declarations: Declarations;
}

/** A sweep that has been checked, and is ready to run. */
export interface Study {
  target: Target;
  program: Program;
  design: Design;
  /** The numbers of the runs to do: all those of the design, or those of one shard. */
  runs: number[];
  length: Length;
  method: Method;
  columns: Columns;
  /** The size of the sample, if the design's last factor is one. */
  sample?: number;
  /** The search of a fit. Its tries are the rows of the design's only factor. */
  search?: Search;
}

/** Finds out what the program declares, from the first of the jobs whose `setup` succeeds. */
type Describe = (jobs: Job[], ticks: string, table?: string) => Promise<Declarations>;

/** How many combinations are tried, to find one whose `setup` succeeds. */
const MOST_TRIALS = 1000;

function paramsOf(declarations: Declarations): Params {
  const params = new Params(new Clock(new Scheduler(1)), {});
  for (const { name, fallback, range } of declarations.params) {
    params.declare(name, fallback, range);
  }
  return params;
}

function rangesOf({ ranges }: Request, params: Params): ParamRange[] {
  return ranges.map(([name, { from, to }]) => {
    const param = params.find(name);
    if (typeof param.fallback !== "number" || param.range.options) {
      throw new UsageError(`Parameter ${show(name)} is ${param.wanted}, so give it a list.`);
    }
    return { from: param.parse(from) as number, to: param.parse(to) as number, whole: param.whole };
  });
}

/** A geometric range is rounded for a parameter that takes only whole numbers. */
function checkedFactor(factor: Factor, params: Params): Factor {
  const own = factor.names.map((name) => params.find(name));
  const rows = factor.geometric && own[0].whole
    ? [...new Set(factor.rows.map(([value]) => Math.max(1, Math.round(+value))))].map((n) => [n])
    : factor.rows;
  return { ...factor, rows: rows.map((row) => row.map((value, n) => own[n].parse(value))) };
}

/** The design of a request, with each value checked and converted by its parameter. */
function designOf(request: Request, params: Params, seed: number, search?: Search): Design {
  const parse = (name: string, value: unknown): Scalar => params.find(name).parse(value);
  const factors = request.factors.map((factor) => checkedFactor(factor, params));
  if (request.design !== undefined) factors.unshift(readDesign(request.design, params));
  if (request.ranges.length > 0) {
    const rows = search?.tries ?? latinHypercube(rangesOf(request, params), request.sample!, seed);
    factors.push({ names: request.ranges.map(([name]) => name), rows });
  }
  const fixed = Object.entries(request.fixed).map(([name, value]) => [name, parse(name, value)]);
  const design = new Design(factors, Object.fromEntries(fixed), request.repeats ?? 1, seed);
  refuseDuplicates([...design.names, ...Object.keys(design.fixed)]);
  return design;
}

/** The first run of each of the first combinations. */
function trialsOf(design: Design): Job[] {
  const length = Math.min(design.combinations, MOST_TRIALS);
  return Array.from({ length }, (_, n) => design.job(n * design.repeats + 1));
}

/** Stored files hold a hash of the settings. Hash a new one only when it is given, or they will not resume. */
function originOf(request: Request, design: Design, ticks: string, program: Program): Origin {
  const { target, every, table, fit, ranges } = request;
  const { factors, fixed, repeats, seed } = design, set = Object.entries(fixed).sort();
  const which = "nth" in target ? target.nth : target.name;
  // The most tries are left out, so that a fit can be resumed with more.
  const combinations = fit === undefined ? factors : [fit, ranges];
  const settings = [program.title, which, combinations, set, repeats, seed, ticks, every, table];
  return {
    settings: hashOf(JSON.stringify(settings)).slice(0, 6),
    code: program.codeHash.slice(0, 9),
  };
}

function checkFitted(fit: string, { measures, texts }: Declarations): void {
  const names = measures.map(({ name }) => name);
  if (!names.includes(fit)) {
    throw new UsageError(`Cannot fit the ${unknown("measure", fit, names)}`);
  }
  if (texts.includes(fit)) throw new UsageError(`Cannot fit ${show(fit)}, which is text.`);
}

/** Checks a request against what the program declares. */
export async function planStudy(
  request: Request,
  program: Program,
  describe: Describe,
): Promise<Study> {
  const { target, every, table, fit, shard: [shard, shards] = [1, 1] } = request;
  const seed = request.seed ?? (program.seed === "random" ? 0 : program.seed);
  const ownTicks = program.ticks === undefined ? undefined : Number(program.ticks);
  const length = chooseLength(request, ownTicks, program.rate), ticks = String(length.ticks);

  // The design needs the parameters, and the measures may depend on the design's values.
  const unchecked = new Design(request.factors, request.fixed, 1, seed);
  const params = paramsOf(await describe(trialsOf(unchecked), ticks));
  const search = fit === undefined
    ? undefined
    : new Search(fit, rangesOf(request, params), request.sample ?? MOST_TRIES, seed);
  const design = designOf(request, params, seed, search);
  const declarations = await describe(trialsOf(design), ticks, table);
  if (declarations.measures.length === 0 && table === undefined) {
    throw new UsageError("A sweep reports measures. Name one with sim.measure(name, source).");
  }
  if (fit !== undefined) checkFitted(fit, declarations);
  const runs: number[] = [];
  for (let run = shard, last = design.runs; run <= last; run += shards) runs.push(run);
  const origin = originOf(request, design, ticks, program);
  const method = { ticks, every, table, origin, declarations };
  const columns = new Columns(method), sample = search ? undefined : request.sample;
  return { target, program, design, runs, length, method, columns, sample, search };
}
