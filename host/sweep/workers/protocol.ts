// The messages between a sweep and its workers. All are sent as JSON.

import type { Ending } from "../../length.ts";
import type { Job } from "../plan/design.ts";
import type { Declarations, Target } from "../plan/program.ts";
import type { Method } from "../plan/study.ts";

/** What a worker is started with. */
export interface Assignment {
  target: Target;
  /** The sweep's temporary folder. The names of this worker's files in it begin with `name`. */
  folder: string;
  name: string;
  /** Marks the messages on stdout, to tell them from what the program prints. */
  token: string;
}

/** A run's measures at ticks 0, 1, 2, 4, 8 and so on, and at its end. It is for comparing runs. */
export type Trace = string[];

/** How a run ended. Its rows are in a separate file. */
export interface Outcome {
  run: number;
  /** The size of its rows. */
  bytes: number;
  ticks: number;
  ended: Ending;
  error?: string;
  /** What each measure reports, as a cell of CSV. */
  reports: string[];
  /** The measures or fields that held text. */
  texts?: string[];
}

/** What a sweep can ask of a worker. */
export interface Services {
  /** Returns what the first of the jobs whose `setup` succeeds declares. */
  describe(jobs: Job[], ticks: string, table?: string): Promise<Declarations>;
  /** Must be called before any run. */
  configure(method: Method): void;
  /** Runs jobs, and appends the rows and the outcome of each to the worker's files. */
  perform(jobs: Job[]): Promise<void>;
  /** Does what `perform` does for one job, and returns its trace. */
  trace(job: Job): Promise<Trace>;
  /**
   * Runs a job and writes nothing. The run is abandoned after `limit` ticks, and then it has no
   * checksum.
   */
  repeat(job: Job, limit?: number): Promise<{ trace: Trace; checksum?: string }>;
}

/** A worker's answer. `kind` names the class of an error that needs no stack. */
export type Reply = { result: unknown } | { message: string; stack?: string; kind?: string };
