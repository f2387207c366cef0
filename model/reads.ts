import { mistake } from "../errors/mistake.ts";

/** Something that a draw function can read. Its revision grows each time it changes. */
export interface Source {
  readonly revision: number;
}

let reads: Set<Source> | undefined;

/** Runs a draw function, and adds what it reads to `found`. */
export function whileDrawing(found: Set<Source>, draw: () => void): void {
  const outer = reads;
  reads = found;
  try {
    draw();
  } finally {
    reads = outer;
  }
}

export function isDrawing(): boolean {
  return reads !== undefined;
}

/** Tells the draw function that is running, if any, that it depends on `source`. */
export function noteRead(source: Source): void {
  reads?.add(source);
}

/** Refuses a call that would let drawing alter the run. */
export function forbidWhileDrawing(call: string): void {
  if (reads === undefined) return;
  throw mistake(
    call,
    "not allowed inside a view's draw function, since a run must not depend on when it is drawn. " +
      "Do this in setup or in a model's update, and draw the result.",
  );
}
