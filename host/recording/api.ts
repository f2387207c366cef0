import { wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { instanceOf, runOf } from "../../instance.ts";
import type { Instance } from "../../run.ts";
import { checkSimulation, type Simulation } from "../../simulation.ts";
import { parseRecording, recordingText } from "./format.ts";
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

/**
 * Records an instance, which must still be at tick 0.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { record, simulation, start } from "../../mod.ts";
 *
 * const instance = start(simulation({}, () => {}));
 * const recording = record(instance);
 * instance.input.keyDown("Space");
 * instance.step();
 * assert.match(recording.text(), /Space/);
 * ```
 */
export function record(instance: Instance): Recording {
  const run = runOf(instance);
  if (!run) throw wrong("record", "its argument", "the result of start", instance);
  if (run.tick > 0 || run.input.onApply) {
    throw mistake("record", "call it once, before the instance's first step.");
  }
  const soFar = recordInMemory(run);
  return { text: () => recordingText(soFar()) };
}

/**
 * Starts a recorded run again at tick 0. Stepping it feeds it the recorded input, and throws if its
 * state diverges from the recorded one.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { record, replay, simulation, start } from "../../mod.ts";
 *
 * const game = simulation({}, (sim) => sim.measure("key", sim.keys.down$));
 * const played = start(game), recording = record(played);
 * played.input.keyDown("Space");
 * played.step(10);
 *
 * const again = replay(game, recording.text());
 * again.step(again.length);
 * assert.equal(again.measures.key, "Space");
 * ```
 */
export function replay<State>(simulation: Simulation<State>, text: string): Replay<State> {
  checkSimulation("replay", simulation);
  if (typeof text !== "string") throw wrong("replay", "the recording", "its text", text);
  const { run, length } = new Replayer(simulation, parseRecording(text, "the recording"));
  return Object.assign(instanceOf(run), { length });
}
