// What a sweep knows about the user's program. Workers find this out, and send it as JSON.

import { createHash } from "node:crypto";
import type { ParamOptions, Scalar } from "../../../input/params.ts";
import type { Simulation } from "../../../simulation.ts";
import type { LinePlot } from "../../../view/chart/options.ts";

/** Where a worker finds the simulation to sweep. */
export type Target =
  /** The module passes it to `run`, in the nth call with these arguments, counting from 1. */
  | { module: string; args: readonly string[]; nth: number }
  /** The module exports it. `name` chooses among several exports. */
  | { module: string; name?: string };

/** What a worker knows once it has loaded the program. */
export interface Program {
  simulationHash: string;
  /** A hash of the program's modules, without those of the toolkit. */
  codeHash: string;
  title: string;
  rate: number;
  seed: number | "random";
  /** The simulation's own length. Lengths are sent as text, since JSON has no Infinity. */
  ticks?: string;
}

/** What a simulation's `setup` declares. */
export interface Declarations {
  params: { name: string; fallback: Scalar; range: ParamOptions }[];
  measures: { name: string; unit?: string; summary: string; after: number; events?: string }[];
  timeUnit: string;
  plots: LinePlot[];
  /** The columns of the table, if one was asked for. */
  fields: string[];
  /** The measures or fields that were seen to hold text. */
  texts: string[];
}

/** The first sixteen hexadecimal digits of the SHA-256. */
export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

/** A hash of the options and the text of `setup`, to compare simulations across processes. */
export function hashOfSimulation({ options, setup }: Simulation): string {
  const settings = Object.values(options).map((each) => typeof each === "object" ? "" : `${each}`);
  return hashOf(JSON.stringify([settings, String(setup)]));
}
