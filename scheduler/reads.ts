// Which reader is running. All state reports its reads here, and asks here before it is written.

import { mistake } from "../errors/mistake.ts";
import { currentZone } from "./zone.ts";

/** Something that a reader can read. Its revision grows each time it changes. */
export interface Source {
  readonly revision: number;
}

/** One call of a reader's function. */
export interface Reading {
  /** What kind of function it is, for messages. */
  readonly what: string;
  /** What it has read so far. */
  readonly reads: Set<Source>;
  /** Where its own random numbers begin. */
  readonly key: readonly number[];
  /** Is told of each source before the reader gets anything from it. */
  readonly watch: { include(source: Source): void };
}

let reading: Reading | undefined;
/** The source that was last noted. A loop over agents reads one many times. */
let latest: Source | undefined;

/** Runs a reader's function. */
export function whileReading<T>(inner: Reading, read: () => T): T {
  const outer = reading;
  reading = inner;
  latest = undefined;
  try {
    return read();
  } finally {
    reading = outer;
    latest = undefined;
  }
}

/** The call of a reader that is under way, if any. */
export function currentReading(): Reading | undefined {
  return reading;
}

/** Whether the code that is running is neither a reader nor outside every run, and so needs no check. */
export function isFreeToChange(): boolean {
  return reading === undefined && currentZone() !== undefined;
}

/** Tells the reader that is running, if any, that it depends on `source`. */
export function noteRead(source: Source): void {
  if (reading !== undefined && source !== latest) addRead(reading, latest = source);
}

function addRead({ reads, watch }: Reading, source: Source): void {
  if (reads.has(source)) return;
  reads.add(source);
  watch.include(source);
}

/** Refuses a call that would let a reader alter the run. */
export function forbidInReader(call: string): void {
  if (reading !== undefined) throw notInReader(call, reading.what);
}

function notInReader(call: string, what: string): Error {
  return mistake(
    call,
    `not allowed inside ${what}, since a run must not depend on when it is looked at. ` +
      "Do this in setup, in a model's update or in a subscriber.",
  );
}
