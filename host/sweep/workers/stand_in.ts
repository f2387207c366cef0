import type { Simulation } from "../../../simulation.ts";

/** What `run` and `sweep` do in a worker, where the user's script is only being loaded. */
interface StandIn {
  run(simulation: Simulation, args: readonly string[]): Promise<void>;
  sweep(): Promise<never[]>;
}

/** A global's key, so that a second copy of the toolkit also starts no sweep in a worker. */
const KEY = Symbol.for("glowworm.worker");

export function setStandIn(standIn: StandIn): void {
  Reflect.set(globalThis, KEY, standIn);
}

/** Undefined, unless this process is a sweep's worker. */
export function getStandIn(): StandIn | undefined {
  return Reflect.get(globalThis, KEY);
}
