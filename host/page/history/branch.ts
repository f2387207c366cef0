// A branch is one way that a run has gone: how it began, and all its input. Running it again gives
// any of its ticks. A rewind, an undo, a link and an edit each open a branch at a tick.

import type { InputEvent } from "../../../input/queue.ts";
import type { Scalar } from "../../../input/params.ts";
import { LAST_SEED } from "../../../math/seeds.ts";
import type { RecordingData } from "../../recording/format.ts";

/** How a run begins. What is left out is the program's default, so an edit of that applies. */
export interface Start {
  seed?: number | "random";
  params: Record<string, Scalar>;
  /** The first value of each `sim.saved`, as JSON text. */
  saved?: Record<string, string>;
}

/** One piece of input, and the tick that begins with it. */
export interface TimedInput {
  tick: number;
  input: InputEvent;
}

export interface Branch {
  start: Start;
  /** In order of tick. A link may have changes that are later than `length`. */
  inputs: TimedInput[];
  /** The furthest tick that the run has reached. */
  length: number;
  /** Whether it is the visitor's own play, which may read and write the saved values. */
  own: boolean;
  /** A recording of its first ticks by this version of the program. A rewind checks against it. */
  recording?: RecordingData;
  /** The end of the recording that it was loaded from. Playing pauses there. */
  pauseAt?: number;
  /** Whether the program has read where the pointer is. It is known once a run has reached `length`. */
  readsPointer?: boolean;
}

/** A tick of a branch. */
export interface Moment {
  branch: Branch;
  tick: number;
  paused: boolean;
}

/** The seed that somebody has typed, in a field or in a link. */
export function parseSeed(text: string): number {
  const seed = Number(text.trim() || NaN);
  if (Number.isInteger(seed) && seed >= 0 && seed <= LAST_SEED) return seed;
  throw new Error(`The seed must be a whole number from 0 to ${LAST_SEED}.`);
}

export const newBranch = (start: Start): Branch => ({ start, inputs: [], length: 0, own: true });

export const isParamChange = ({ input }: TimedInput): boolean => input[0] === "set";

/** The branch that a recording holds. `Playback` fills in its start. */
export function branchOf(recording: RecordingData): Branch {
  const inputs = recording.entries.filter((entry) => entry.input) as TimedInput[];
  const length = recording.entries.at(-1)?.tick ?? 0;
  return { start: { params: {} }, inputs, length, own: false, recording, pauseAt: length };
}

/** A branch up to a tick. Changes of parameters that were made while paused there are kept. */
export function cutAt({ start, inputs, own, recording }: Branch, last: number): Branch {
  return {
    start,
    inputs: inputs.filter((each) => each.tick <= (isParamChange(each) ? last + 1 : last)),
    length: last,
    own,
    recording: recording &&
      { ...recording, entries: recording.entries.filter(({ tick }) => tick <= last) },
  };
}

/** Whether a key or a button is still down after this input. */
export function leavesKeysDown(inputs: TimedInput[]): boolean {
  const held = new Set<unknown>();
  for (const { input: [name, which] } of inputs) {
    if (name === "blur") held.clear();
    else if (name.endsWith("Down")) held.add(which);
    else if (name.endsWith("Up")) held.delete(which);
  }
  return held.size > 0;
}
