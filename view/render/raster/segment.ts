// Paints thin, straight lines. A pixel's coverage is how far its centre lies inside the line.

import { CELL_SHIFT, type Damage } from "../damage.ts";
import * as pixelMaths from "../pixel.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import { Segment } from "../plan/segment_entry.ts";

const { ADDS, BOTTOM, HOW, LEFT, RIGHT, TINT, TOP } = entryLayout;
const { over, plus, weightOf } = pixelMaths, CELL = CELL_SHIFT;

const line = new Segment();

/** Paints the entry at `at` on the damaged cells of `frame`. */
export function paintSegment(
  frame: Int32Array,
  damage: Damage,
  entries: Int32Array,
  at: number,
): void {
  const { x, y, a, b, width, flat } = line.read(entries, at),
    { cells, columns, rectangular } = damage;
  const tint = entries[at + TINT], adds = (entries[at + HOW] & ADDS) !== 0;
  const colour = tint | 0xff000000, weight = weightOf(tint >>> 24), stride = damage.width;
  const left = Math.max(damage.left, entries[at + LEFT]);
  const right = Math.min(damage.right, entries[at + RIGHT]) - 1;
  const top = Math.max(damage.top, entries[at + TOP]);
  const bottom = Math.min(damage.bottom, entries[at + BOTTOM]);
  const half = Math.sqrt(a * a + b * b), reach = width / 2 + 0.5;
  const alongX = half > 0 ? a / half : 1, alongY = half > 0 ? b / half : 0;
  // In each row, the line is within `spread` of a point that moves by `slope`.
  const slope = b === 0 ? 0 : a / b, spread = reach / Math.abs(alongY);
  for (let row = top; row < bottom; row++) {
    const dy = row + 0.5 - y, middle = x - 0.5 + dy * slope;
    const from = middle - spread, to = middle + spread;
    if (from > right || to < left) continue;
    const first = from < left ? left : (from | 0) + 1, last = to > right ? right : to | 0;
    const start = row * stride, cellRow = (row >> CELL) * columns;
    for (let column = first; column <= last; column++) {
      if (!rectangular && cells[cellRow + (column >> CELL)] === 0) continue;
      const dx = column + 0.5 - x, across = Math.abs(dx * alongY - dy * alongX);
      const beyond = Math.abs(dx * alongX + dy * alongY) - half;
      let inside = reach - across;
      if (flat && beyond > -0.5) {
        inside = Math.max(0, Math.min(1, inside)) * Math.min(2 * half, 0.5 - beyond);
      } else if (beyond > 0) inside = reach - Math.sqrt(across * across + beyond * beyond);
      if (inside <= 0) continue;
      const covered = inside >= 1 ? weight : inside * weight + 0.5 | 0, p = start + column;
      frame[p] = adds ? plus(frame[p], colour, covered) : over(frame[p], colour, covered);
    }
  }
}
