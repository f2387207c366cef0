import { mistake } from "../errors/mistake.ts";

/** Something that a draw function can read. Its revision grows each time it changes. */
export interface Source {
  readonly revision: number;
}

let reads: Set<Source> | undefined;
/** The source that was last added to `reads`. A loop over agents reads one many times. */
let latest: Source | undefined;

/** Runs a draw function, and adds what it reads to `found`. */
export function whileDrawing(found: Set<Source>, draw: () => void): void {
  const outer = reads;
  reads = found;
  latest = undefined;
  try {
    draw();
  } finally {
    reads = outer;
    latest = undefined;
  }
}

export function isDrawing(): boolean {
  return reads !== undefined;
}

/** Tells the draw function that is running, if any, that it depends on `source`. */
export function noteRead(source: Source): void {
  if (reads !== undefined && source !== latest) reads.add(latest = source);
}

/** Refuses a call that would let drawing alter the run. */
export function forbidWhileDrawing(call: string): void {
  if (reads !== undefined) throw notWhileDrawing(call);
}

function notWhileDrawing(call: string): Error {
  return mistake(
    call,
    "not allowed inside a view's draw function, since a run must not depend on when it is drawn. " +
      "Do this in setup or in a model's update, and draw the result.",
  );
}
