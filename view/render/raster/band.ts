// Painting one horizontal band of a frame, which is how threads share the work.
//
// This works for a plan of only sprites, dots, boxes and lines. Those need no canvas, and the
// result at each pixel depends on no other pixel, so it does not matter where the bands are cut.

import type { BlendJob } from "../../graphics.ts";
import { CELL_SHIFT, Damage } from "../damage.ts";
import { paintDirectly } from "./direct.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import type { Plan } from "../plan/plan.ts";
import { Slivers } from "./slivers.ts";

const { BOTTOM, BOX, DOT, ENTRY, HOW, LEFT, METHOD, RIGHT, SEGMENT, TOP } = entryLayout;

/** A plan with fewer damaged cells or fewer pixels to blend is quicker on one thread. */
const FEWEST_CELLS = 600, FEWEST_PIXELS = 1_000_000;
// Costs, in units of blending one pixel of a sprite: of any entry, and of one pixel of a line.
const ENTRY_PIXELS = 10, LINE_PIXELS = 4;
/** A box is filled this many times as quickly as a sprite is blended. */
const BOX_SPEED = 4;

/** A plan's cost is estimated from about this many of its entries. */
const SAMPLES = 1000;

/** Whether other threads can paint a plan, and it would take some milliseconds on one. */
export function isWorthSharing({ entries, length, listed }: Plan, damage: Damage): boolean {
  if (damage.count < FEWEST_CELLS || listed > 0) return false;
  let pixels = 0, samples = 0;
  // The step varies, so that the samples cannot line up with a repeating pattern in the drawing.
  for (let n = 0; n < length; n += 1 + ++samples % Math.ceil(2 * length / SAMPLES)) {
    pixels += costOf(entries, n * ENTRY);
  }
  return pixels * length / samples * damage.count / damage.cells.length >= FEWEST_PIXELS;
}

function costOf(entries: Int32Array, at: number): number {
  const method = entries[at + HOW] & METHOD;
  const width = entries[at + RIGHT] - entries[at + LEFT];
  const height = entries[at + BOTTOM] - entries[at + TOP];
  // A dot is as quick to paint as to hand over.
  if (method === DOT) return 0;
  if (method === SEGMENT) return ENTRY_PIXELS + LINE_PIXELS * Math.max(width, height);
  return ENTRY_PIXELS + width * height / (method === BOX ? BOX_SPEED : 1);
}

const slivers = new Slivers();
let band = new Damage(1, 1);

/** The damaged cells of a job that lie in some rows of cells. */
function bandOf({ width, height, cells }: BlendJob, firstRow: number, endRow: number): Damage {
  if (band.width !== width || band.height !== height) band = new Damage(width, height);
  band.clear();
  for (let row = firstRow, cell = row * band.columns; row < endRow; row++) {
    for (let column = 0; column < band.columns; column++, cell++) {
      const x = column << CELL_SHIFT, y = row << CELL_SHIFT;
      if (cells[cell] !== 0) band.mark(x, y, x + 1, y + 1);
    }
  }
  return band;
}

/** Paints the part of a job that lies in the rows of cells from `firstRow` up to `endRow`. */
export function blendBand(job: BlendJob, firstRow: number, endRow: number): void {
  slivers.reset();
  paintDirectly(job, 0, job.entries.length / ENTRY, bandOf(job, firstRow, endRow), slivers);
}
