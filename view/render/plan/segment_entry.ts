// How a plan stores a thin, straight line.
//
// The line's ends lie in opposite corners of the entry's box, a margin inside it. The entry's detail
// holds where the ends are within their pixels, which diagonal the line is, its caps and its width.

import type { Primitive } from "../../list/primitive.ts";
import * as fitting from "../geometry/fitting.ts";
import * as entryLayout from "./entry_layout.ts";
import type { Plan } from "./plan.ts";

const { BOTTOM, DETAIL_SHIFT, HOW, LEFT, RIGHT, SEGMENT, TOP } = entryLayout;
const { thinned } = fitting;

/** A wider line is quicker on the canvas, which fills its inside in runs. */
const WIDEST = 8;

/** Ends are rounded to 1 / `END_PARTS` of a pixel, and widths to 1 / `WIDTH_PARTS`. */
const END_BITS = 4, END_PARTS = 1 << END_BITS, LAST_PART = END_PARTS - 1, WIDTH_PARTS = 64;

// The bits of a detail, above those for the ends.
const RISES = 1 << 4 * END_BITS, FLAT = 2 * RISES, WIDTH_SHIFT = 4 * END_BITS + 2;

/** Whether a projected line can be stored as a segment, and so needs no canvas. */
export function isSegment({ lineWidth, paint }: Primitive): boolean {
  const { dash, gradient, stretch } = paint.fields;
  return lineWidth <= WIDEST && !dash && !gradient && !stretch;
}

/** The margin in whole pixels, for a width in units of 1 / `WIDTH_PARTS` of a pixel. */
const marginOf = (width: number): number => (width + 2 * WIDTH_PARTS - 1) / (2 * WIDTH_PARTS) | 0;

/** A coordinate in units of 1 / `END_PARTS` of a pixel. It must be over -64. */
const partsOf = (coordinate: number): number => (END_PARTS * coordinate + 1024.5 | 0) - 1024;

/** Adds an entry for the part of a projected line that is on a picture of this size. */
export function addSegment(
  plan: Plan,
  p: Primitive,
  adds: number,
  width: number,
  height: number,
): void {
  const { x, y, angle, lineWidth } = p, flat = p.paint.fields.flat === true;
  const cos = angle === 0 ? 1 : Math.cos(angle), sin = angle === 0 ? 0 : Math.sin(angle);
  const a = p.a * cos - p.b * p.flip * sin, b = p.a * sin + p.b * p.flip * cos;
  // Points of the line are (x + t a, y + t b), for t from -1 to 1. Cut t to what is near the
  // picture.
  const offX = width / 2 - x, slackX = width / 2 + WIDEST;
  const offY = height / 2 - y, slackY = height / 2 + WIDEST;
  let from = -1, to = 1;
  if (Math.abs(offX) + Math.abs(a) > slackX) {
    if (Math.abs(offX) - Math.abs(a) > slackX) return;
    from = Math.max(from, offX / a - slackX / Math.abs(a));
    to = Math.min(to, offX / a + slackX / Math.abs(a));
  }
  if (Math.abs(offY) + Math.abs(b) > slackY) {
    if (Math.abs(offY) - Math.abs(b) > slackY) return;
    from = Math.max(from, offY / b - slackY / Math.abs(b));
    to = Math.min(to, offY / b + slackY / Math.abs(b));
  }
  if (!(from < to && Number.isFinite(x + y + a + b))) return;
  const x1 = partsOf(x + from * a), x2 = partsOf(x + to * a);
  const y1 = partsOf(y + from * b), y2 = partsOf(y + to * b);
  const left = Math.min(x1, x2), right = Math.max(x1, x2);
  const top = Math.min(y1, y2), bottom = Math.max(y1, y2);

  // A line that is thinner than a pixel is drawn one pixel wide, and fainter in proportion.
  let { colour } = p;
  if (lineWidth < 1) {
    const length = 2 * Math.sqrt(a * a + b * b);
    colour = thinned(colour, lineWidth * (flat ? 1 : (length + lineWidth) / (length + 1)), x, y);
  }
  const wide = Math.max(1, lineWidth) * WIDTH_PARTS + 0.5 | 0, margin = marginOf(wide);
  const detail = left & LAST_PART | (top & LAST_PART) << END_BITS |
    (right & LAST_PART) << 2 * END_BITS | (bottom & LAST_PART) << 3 * END_BITS |
    (a * b < 0 ? RISES : 0) | (flat ? FLAT : 0) | wide << WIDTH_SHIFT;
  plan.add(
    (left >> END_BITS) - margin,
    (top >> END_BITS) - margin,
    (right >> END_BITS) + margin + 1,
    (bottom >> END_BITS) + margin + 1,
    colour,
    detail << DETAIL_SHIFT | adds | SEGMENT,
  );
}

/** The line of an entry, in pixels. One object is reused for many entries, to make no garbage. */
export class Segment {
  // Its middle, and the vector from there to one end.
  x = 0;
  y = 0;
  a = 0;
  b = 0;
  width = 0;
  flat = false;

  read(entries: Int32Array, at: number): this {
    const detail = entries[at + HOW] >>> DETAIL_SHIFT, wide = detail >> WIDTH_SHIFT;
    const margin = marginOf(wide);
    const left = entries[at + LEFT] + margin << END_BITS | detail & LAST_PART;
    const top = entries[at + TOP] + margin << END_BITS | detail >> END_BITS & LAST_PART;
    const right = entries[at + RIGHT] - margin - 1 << END_BITS | detail >> 2 * END_BITS & LAST_PART;
    const bottom = entries[at + BOTTOM] - margin - 1 << END_BITS |
      detail >> 3 * END_BITS & LAST_PART;
    this.x = (left + right) / (2 * END_PARTS);
    this.y = (top + bottom) / (2 * END_PARTS);
    this.a = (right - left) / (2 * END_PARTS);
    this.b = (detail & RISES ? top - bottom : bottom - top) / (2 * END_PARTS);
    this.width = wide / WIDTH_PARTS;
    this.flat = (detail & FLAT) !== 0;
    return this;
  }
}
