// What a sweep and its workers tell each other. All of it travels as JSON.

import type { ParamOptions, Scalar } from "../../input/params.ts";
import type { Sampling } from "../csv/sampler.ts";
import type { Ending } from "../length.ts";
import type { Job } from "./design.ts";
import type { Hashes } from "./inputs.ts";

/** Which simulation is swept. */
export type Target =
  /** That of the program's nth call of `run` with these arguments, from 1. */
  | { module: string; args: readonly string[]; nth: number }
  /** That which a module exports, by this name if it has several. */
  | { module: string; name?: string };

/** What a worker is started with. */
export interface Assignment {
  target: Target;
  /** The sweep's temporary folder, in which this worker's files begin with `name`. */
  folder: string;
  name: string;
  /** The files that the sweep writes. */
  outputs: string[];
  /** When the sweep began, in milliseconds. */
  since: number;
  /** Begins a line of output that is a message, and not the program's own. */
  token: string;
}

/** What a worker has loaded. */
export interface Program {
  /** A hash of the simulation's options and of the text of its `setup`. */
  identity: string;
  /** A hash of all the code and data that were loaded before any run. */
  hash: string;
  /** What was read then that has no hash. */
  unknown: string[];
  title: string;
  rate: number;
  seed: number | "random";
  /** Its own length. JSON has no Infinity, so numbers of ticks travel as text. */
  ticks?: string;
}

/** What a simulation declares. */
export interface Declarations {
  params: { name: string; fallback: Scalar; range: ParamOptions }[];
  measures: { name: string; summary: string; after: number }[];
  plots: { title: string; y: string[]; colours: string[] }[];
  /** The columns of the table, if one was asked for. */
  fields: string[];
  /** The measures or fields that were seen to hold text. */
  texts: string[];
}

/** How every run of a sweep is made and written down. */
export interface Method extends Sampling {
  ticks: string;
  /** What tells the rows of this sweep from any others. */
  mark: string;
  declarations: Declarations;
}

/** A run's measures at some of its ticks, as text. Equal runs have equal trails. */
export type Trail = string[];

/** What came of a run. Its rows travel apart from this. */
export interface Outcome {
  run: number;
  /** The size of its rows. */
  bytes: number;
  ticks: number;
  ended: Ending;
  error?: string;
  /** The cell of what each measure reports. */
  reports: string[];
  digest: string;
  /** What it read. */
  inputs?: Hashes;
  /** The measures or fields that held text. */
  texts?: string[];
}

/** What a sweep can ask of a worker. */
export interface Services {
  /** What is declared by the first of these jobs that can start. */
  describe(jobs: Job[], ticks: string, table?: string): Declarations;
  adopt(method: Method): void;
  /** Does jobs, and appends each one's rows and outcome to its files. */
  perform(jobs: Job[]): void;
  /** The same for one job, whose trail it returns. */
  trace(job: Job): Trail;
  /** Does a job again, for at most so many milliseconds, and writes nothing. */
  repeat(job: Job, budget: number): { trail: Trail; digest?: string };
}

/** A worker's answer. `kind` names the class of an error that needs no stack. */
export type Reply = { result: unknown } | { message: string; stack?: string; kind?: string };
