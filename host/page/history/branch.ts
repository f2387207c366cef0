// A take is one way that a run has gone: how it began, and all its input. Running that again gives
// any of its ticks. Rewinding, undoing, links and edits all come down to opening a take at a tick.

import type { InputEvent } from "../../../input/queue.ts";
import type { Scalar } from "../../../input/params.ts";
import { LAST_SEED } from "../../../math/random.ts";
import type { Tape } from "../../recording/format.ts";

/** How a run begins. What is left out is as the program has it, so that editing that has effect. */
export interface Start {
  seed?: number | "random";
  params: Record<string, Scalar>;
  /** The first value of each `sim.saved`, as JSON text. */
  saved?: Record<string, string>;
}

/** One piece of input, and the tick that begins with it. */
export interface Timed {
  tick: number;
  input: InputEvent;
}

export interface Take {
  start: Start;
  /** In order. What is later than `length` is still to come. */
  inputs: Timed[];
  /** The furthest tick that the run has reached. */
  length: number;
  /** Whether it is the visitor's own play, and not from a recording or a link to another's. */
  own: boolean;
  /** A recording of its first part by this very program, whose checksums a rebuild must match. */
  tape?: Tape;
  /** The end of the recording that it was loaded from. Playing pauses there. */
  pauseAt?: number;
}

/** A place in a take. */
export interface Moment {
  take: Take;
  tick: number;
  paused: boolean;
}

/** The seed that somebody has typed, in a field or in a link. */
export function parseSeed(text: string): number {
  const seed = Number(text.trim() || NaN);
  if (Number.isInteger(seed) && seed >= 0 && seed <= LAST_SEED) return seed;
  throw new Error(`The seed must be a whole number from 0 to ${LAST_SEED}.`);
}

export const freshTake = (start: Start): Take => ({ start, inputs: [], length: 0, own: true });

export const isChange = ({ input }: Timed): boolean => input[0] === "set";

/** The take that a recording holds. Its start is known once it has been opened. */
export function takeOf(tape: Tape): Take {
  const inputs = tape.entries.filter((entry) => entry.input) as Timed[];
  const length = tape.entries.at(-1)?.tick ?? 0;
  return { start: { params: {} }, inputs, length, own: false, tape, pauseAt: length };
}

/** A take up to a tick. Parameters that were changed while it stood there stay changed. */
export function cutAt({ start, inputs, own, tape }: Take, last: number): Take {
  return {
    start,
    inputs: inputs.filter((each) => each.tick <= (isChange(each) ? last + 1 : last)),
    length: last,
    own,
    tape: tape && { ...tape, entries: tape.entries.filter(({ tick }) => tick <= last) },
  };
}

/** Whether a key or a button is still down after this input. */
export function leavesHeld(inputs: Timed[]): boolean {
  const held = new Set<unknown>();
  for (const { input: [name, which] } of inputs) {
    if (name === "blur") held.clear();
    else if (name.endsWith("Down")) held.add(which);
    else if (name.endsWith("Up")) held.delete(which);
  }
  return held.size > 0;
}
