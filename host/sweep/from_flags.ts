import { count, HostError, UsageError } from "../../errors/mistake.ts";
import type { Simulation } from "../../simulation.ts";
import type { Flags } from "../cli/flags.ts";
import { Interrupt, Interrupted } from "../cli/interrupt.ts";
import type { Request } from "./study.ts";
import { summary } from "./summary.ts";
import { runSweep } from "./sweep.ts";
import { parseRange, parseValues } from "./values.ts";

/** Runs the sweep of the program's nth call of `run` with these arguments, and prints a summary. */
export async function sweepFromFlags(
  simulation: Simulation,
  flags: Flags,
  call: { args: readonly string[]; nth: number },
): Promise<void> {
  const { seed, sample, params: fixed } = flags;
  if (seed === "random") {
    throw new UsageError("A sweep needs a fixed --seed, so that it can be resumed.");
  }
  const target = { module: Deno.mainModule, ...call };
  const request: Request = { ...flags, target, simulation, seed, fixed, factors: [], ranges: [] };
  for (const [name, text] of flags.sweep) {
    const range = sample === undefined ? undefined : parseRange(text);
    if (range) request.ranges.push([name, range]);
    else request.factors.push({ names: [name], rows: parseValues(text).map((value) => [value]) });
  }
  if (sample !== undefined && request.ranges.length === 0) {
    throw new UsageError("--sample needs a range, as in --sweep NAME=FROM:TO.");
  }

  using interrupt = new Interrupt();
  const stop = interrupt.heard.then(() => Promise.reject(new Interrupted("Interrupted.")));
  stop.catch(() => {});
  const { failures, reports } = await runSweep(request, (gathered) => {
    console.log("%s", summary(gathered.study, gathered.reports));
    return gathered;
  }, stop);
  if (failures > 0) {
    throw new HostError(`${count(failures)} of ${count(reports.size)} runs failed.`);
  }
}
