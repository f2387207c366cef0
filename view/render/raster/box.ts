// Paints upright filled rectangles.

import { blendRun } from "./blend.ts";
import { weightOf } from "../pixel.ts";
import { CELL_SHIFT, type Damage } from "../damage.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import { roundingAt, type Slivers } from "./slivers.ts";

const { ADDS, BOTTOM, DETAIL_SHIFT, EDGE_BITS, HOW, LEFT, RIGHT, TINT, TOP } = entryLayout;

const PARTS = 1 << EDGE_BITS, LAST = PARTS - 1;

/** Paints the entry at `at`. A pixel on an edge is blended by how much of it the box covers. */
export function paintBox(
  frame: Int32Array,
  damage: Damage,
  entries: Int32Array,
  at: number,
  slivers: Slivers,
): void {
  const { cells, columns, full, width } = damage, bits = EDGE_BITS;
  const left = entries[at + LEFT], right = entries[at + RIGHT];
  const top = entries[at + TOP], bottom = entries[at + BOTTOM];
  const colour = entries[at + TINT], how = entries[at + HOW], insets = how >> DETAIL_SHIFT;
  const weight = weightOf(colour >>> 24), adds = (how & ADDS) !== 0;
  if (right - left === 1 && bottom - top === 1 && weight === 256 && !adds) {
    const wide = PARTS - (insets & LAST) - (insets >> 2 * bits & LAST);
    const high = PARTS - (insets >> bits & LAST) - (insets >> 3 * bits & LAST);
    return slivers.paint(frame, top * width + left, colour, wide * high);
  }
  const wholeEnd = insets >> 2 * bits & LAST ? right - 1 : right;
  const first = Math.max(left, damage.left), last = Math.min(right, damage.right);
  for (let y = Math.max(top, damage.top); y < Math.min(bottom, damage.bottom); y++) {
    const high = PARTS - (y === top ? insets >> bits & LAST : 0) -
      (y === bottom - 1 ? insets >> 3 * bits & LAST : 0);
    const row = y * width, cellRow = (y >> CELL_SHIFT) * columns;
    for (let x = first, end; x < last; x = end) {
      const wide = PARTS - (x === left ? insets & LAST : 0) -
        (x === right - 1 ? insets >> 2 * bits & LAST : 0);
      const cellEnd = full ? right : (x >> CELL_SHIFT) + 1 << CELL_SHIFT;
      end = wide < PARTS ? x + 1 : Math.min(wholeEnd, cellEnd);
      if (cells[cellRow + (x >> CELL_SHIFT)] === 0) continue;
      const area = high * wide;
      if (area < PARTS * PARTS && weight === 256 && !adds) {
        for (let p = row + x; p < row + end; p++) slivers.paint(frame, p, colour, area);
      } else {
        const share = weight * area + roundingAt(row + left) >> 2 * bits;
        blendRun(frame, row + x, row + end, colour, share, adds);
      }
    }
  }
}
