import { wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { Engine, type Instance } from "../../instance.ts";
import { checkSimulation, type Simulation } from "../../simulation.ts";
import { parseTape, textOf } from "./format.ts";
import { recordInMemory } from "./recorder.ts";
import { Replayer } from "./replayer.ts";

/** A run that is being recorded. */
export interface Recording {
  /** The run so far, in the format of `--record`. */
  text(): string;
}

/** An instance that is fed from a recording. */
export interface Replay<State = unknown> extends Instance<State> {
  /** How many ticks the recording has. */
  readonly length: number;
}

/** Records an instance, which must still be at tick 0. */
export function record(instance: Instance): Recording {
  if (!(instance instanceof Engine)) {
    throw wrong("record", "its argument", "the result of start", instance);
  }
  if (instance.clock.count > 0 || instance.input.onApply) {
    throw mistake("record", "call it once, before the instance's first step.");
  }
  const soFar = recordInMemory(instance);
  return { text: () => textOf(soFar()) };
}

/**
 * Starts a recorded run again at tick 0. Stepping it feeds it the recorded input, and throws if its
 * state strays from the recorded one.
 */
export function replay<State>(simulation: Simulation<State>, recording: string): Replay<State> {
  checkSimulation("replay", simulation);
  if (typeof recording !== "string") throw wrong("replay", "the recording", "its text", recording);
  return Replayer.start(simulation, parseTape(recording, "the recording"));
}
