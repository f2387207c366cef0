// How long a run with no display lasts, and how it ends.

import { setImmediate } from "node:timers/promises";
import type { Run } from "../run.ts";
import type { Simulation } from "../simulation.ts";

/** The length when neither the command line nor the simulation gives one. */
const DEFAULT_SECONDS = 10;

/** The default length, in words. */
export const DEFAULT_LENGTH = `the default of ${DEFAULT_SECONDS} s`;

/** What ended a run: `sim.stop()`, its length, or an error. */
export type Ending = "stop" | "length" | "error";

export interface Length {
  /** Infinity means until the run stops. */
  ticks: number;
  /** Whether it is the default length. */
  byDefault: boolean;
}

interface Given {
  ticks?: number;
  seconds?: number;
}

/** The ticks in a length that is given in either unit, or in neither. */
export function ticksOf({ ticks, seconds }: Given, rate: number): number | undefined {
  // 0.1 s at rate 30 is 3.0000000000000004 ticks.
  return ticks ??
    (seconds === undefined ? undefined : Math.max(0, Math.ceil(seconds * rate - 1e-6)));
}

/** The length that a simulation gives itself, if it does. */
export function ownTicks({ options }: Simulation): number | undefined {
  return ticksOf(options, options.rate);
}

/** The length that was asked for, or else the simulation's own, or else the default. */
export function chooseLength(asked: Given, own: number | undefined, rate: number): Length {
  const ticks = ticksOf(asked, rate) ?? own;
  return { ticks: ticks ?? Math.ceil(DEFAULT_SECONDS * rate), byDefault: ticks === undefined };
}

/** How a run that has not failed has ended. Ask before disposing of it. */
export function endingOf(run: Run): Ending {
  return run.stopped ? "stop" : "length";
}

/**
 * Lets the promises that a run with no display has resolved go on, and throws if one of them calls
 * the run. Await it before trusting the run's results.
 */
export async function awaitLateCalls(run: Run): Promise<void> {
  await setImmediate();
  run.step(0);
}

/** The warning for runs that the default length has ended. */
export function cutByDefault(runs: string): string {
  return `The default length of ${DEFAULT_SECONDS} s ended ${runs}. Choose one with --seconds or ` +
    "simulation({ seconds }), where Infinity means until sim.stop().";
}
