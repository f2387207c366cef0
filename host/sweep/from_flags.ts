// A sweep on the command line: from flags to a request, and from the results to a summary.

import { count, HostError, UsageError } from "../../errors/mistake.ts";
import type { Simulation } from "../../simulation.ts";
import type { Flags } from "../cli/flags.ts";
import { Interrupt, Interrupted } from "../cli/interrupt.ts";
import type { Request } from "./plan/request.ts";
import { fitSummary } from "./analysis/fit_summary.ts";
import { sampleSummary } from "./analysis/sample_summary.ts";
import { summary } from "./analysis/summary.ts";
import { runSweep } from "./sweep.ts";
import { parseFactor, parseRange } from "./plan/values.ts";

/** Identifies a call of `run`: the script's nth with these arguments, from 1. */
interface Call {
  args: readonly string[];
  nth: number;
}

export function requestFromFlags(simulation: Simulation, flags: Flags, call: Call): Request {
  const { seed, sample, fit, params: fixed } = flags;
  if (seed === "random") {
    throw new UsageError("A sweep needs a fixed --seed, so that it can be repeated.");
  }
  const target = { module: Deno.mainModule, ...call };
  const request: Request = { ...flags, target, simulation, seed, fixed, factors: [], ranges: [] };
  for (const [name, text] of flags.sweep) {
    const range = (sample ?? fit) === undefined ? undefined : parseRange(text);
    if (range) request.ranges.push([name, range]);
    else request.factors.push(parseFactor(name, text));
  }
  if (sample !== undefined && fit === undefined && request.ranges.length === 0) {
    throw new UsageError("--sample needs a range, as in --sweep NAME=FROM:TO.");
  }
  return request;
}

export async function sweepFromFlags(
  simulation: Simulation,
  flags: Flags,
  call: Call,
): Promise<void> {
  const request = requestFromFlags(simulation, flags, call);
  using interrupt = new Interrupt();
  const stop = interrupt.heard.then(() => Promise.reject(new Interrupted("Interrupted.")));
  stop.catch(() => {});
  const { failures, size } = await runSweep(request, ({ study, reports }) => {
    const summaryOf = study.search ? fitSummary : study.sample ? sampleSummary : summary;
    console.log("%s", summaryOf(study, reports));
    return reports;
  }, stop);
  if (failures > 0) {
    throw new HostError(`${count(failures)} of ${count(size)} runs failed.`);
  }
}
