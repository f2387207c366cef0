// How a plan stores an upright filled rectangle, which needs no sprite at any size.

import * as entryLayout from "./entry_layout.ts";
import type { Plan } from "./plan.ts";

const { BOX, DETAIL_SHIFT, EDGE_BITS } = entryLayout;

const PARTS = 1 << EDGE_BITS, LAST = PARTS - 1;

/** A coordinate clamped to between 0 and `size`, in units of 1 / `PARTS` of a pixel. */
export function edgeAt(coordinate: number, size: number): number {
  return Math.min(size, Math.max(0, coordinate)) * PARTS + 0.5 | 0;
}

/** Adds an entry for a box, unless it is empty. Its edges are results of `edgeAt`. */
export function addBox(
  plan: Plan,
  left: number,
  top: number,
  right: number,
  bottom: number,
  colour: number,
  adds: number,
): void {
  if (left >= right || top >= bottom) return;
  const bits = EDGE_BITS;
  const insets = left & LAST | (top & LAST) << bits | (-right & LAST) << 2 * bits |
    (-bottom & LAST) << 3 * bits;
  const how = insets << DETAIL_SHIFT | adds | BOX;
  plan.boxes++;
  plan.add(left >> bits, top >> bits, right + LAST >> bits, bottom + LAST >> bits, colour, how);
}
