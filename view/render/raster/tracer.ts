// Paints thin strokes, and small fills that have no sprite. The canvas takes longer to be told of
// such a shape than this takes to paint it, and needs the pixels under it copied there and back.

import { atLeast } from "../../../model/change/values.ts";
import { KINDS } from "../../list/kinds.ts";
import type { Primitive } from "../../list/primitive.ts";
import { CELL_SHIFT, type Damage } from "../damage.ts";
import * as pixelMaths from "../pixel.ts";
import { EdgeList } from "./edges.ts";

const { over, plus, weightOf } = pixelMaths, CELL = CELL_SHIFT;

/** Less coverage than this is a rounding error. */
const NOTHING = 1e-3;

/** Finds how much of each pixel a shape covers, and blends its colour by that much. */
export class Tracer {
  readonly #edges = new EdgeList();
  /** For each pixel of a box, in rows of `1 << #shift`. It is all 0 between shapes. */
  #coverage: Float64Array = new Float64Array(0);
  #left = 0;
  #top = 0;
  #shift = 0;
  /** The indexes in `#coverage` of the pixels that are covered. */
  #covered: Int32Array = new Int32Array(0);
  #count = 0;

  constructor(private readonly ratio: number) {}

  /** Paints a projected primitive on the damaged cells. */
  paint(frame: Int32Array, damage: Damage, p: Primitive): void {
    const { trace, traceTip } = KINDS[p.kind], { stroked, lineWidth } = p, edges = this.#edges;
    edges.trace(trace!, p, this.ratio, !stroked);
    if (stroked) this.#stroke(damage, Math.max(1, lineWidth), traceTip !== undefined);
    else this.#fill();
    // A line that is thinner than a pixel is drawn one pixel wide, and fainter in proportion.
    this.#blend(frame, damage, p, stroked ? Math.min(1, lineWidth) : 1);
    if (!traceTip) return;
    edges.trace(traceTip, p, this.ratio, true);
    this.#fill();
    this.#blend(frame, damage, p, 1);
  }

  /** Makes room for the pixels of a box. */
  #begin(left: number, top: number, right: number, bottom: number): void {
    this.#left = left;
    this.#top = top;
    this.#shift = 32 - Math.clz32(right - left);
    this.#count = 0;
    this.#coverage = atLeast(this.#coverage, bottom - top << this.#shift);
    this.#covered = atLeast(this.#covered, bottom - top << this.#shift);
  }

  /** A pixel's coverage is how far its centre lies inside the stroke of the nearest edge. */
  #stroke(damage: Damage, width: number, flat: boolean): void {
    const edges = this.#edges, { numbers, length } = edges, reach = width / 2 + 0.5;
    const left = Math.max(damage.left, edges.left - reach) | 0;
    const right = Math.min(damage.right, edges.right + reach + 1) | 0;
    const top = Math.max(damage.top, edges.top - reach) | 0;
    const bottom = Math.min(damage.bottom, edges.bottom + reach + 1) | 0;
    if (length === 0 || left >= right || top >= bottom) return;
    this.#begin(left, top, right, bottom);
    const coverage = this.#coverage, covered = this.#covered, shift = this.#shift;
    let count = 0;
    for (let k = 0; k < length; k += 4) {
      const x = (numbers[k] + numbers[k + 2]) / 2 - 0.5, a = (numbers[k + 2] - numbers[k]) / 2;
      const y = (numbers[k + 1] + numbers[k + 3]) / 2 - 0.5;
      const b = (numbers[k + 3] - numbers[k + 1]) / 2, half = Math.sqrt(a * a + b * b);
      const alongX = half > 0 ? a / half : 1, alongY = half > 0 ? b / half : 0;
      // In each row, the stroke is within `spread` of a point that moves by `slope`.
      const slope = b === 0 ? 0 : a / b, spread = reach / Math.abs(alongY);
      const least = Math.max(left - 1, x - Math.abs(a) - reach);
      const most = Math.min(right - 1, x + Math.abs(a) + reach);
      const endRow = Math.min(bottom, y + Math.abs(b) + reach + 1) | 0;
      for (let row = Math.max(top, y - Math.abs(b) - reach + 1) | 0; row < endRow; row++) {
        const dy = row - y, from = x + dy * slope - spread, to = x + dy * slope + spread;
        if (from > most || to < least) continue;
        const end = (to < most ? to : most) + 1 | 0, start = (row - top << shift) - left;
        for (let column = (from > least ? from : least) + 1 | 0; column < end; column++) {
          const dx = column - x, across = Math.abs(dx * alongY - dy * alongX);
          const beyond = Math.abs(dx * alongX + dy * alongY) - half, at = start + column;
          let inside = reach - across;
          if (flat && beyond > -0.5) inside = Math.max(0, Math.min(1, inside)) * (0.5 - beyond);
          else if (beyond > 0) inside = reach - Math.sqrt(across * across + beyond * beyond);
          if (!(inside > coverage[at] + NOTHING)) continue;
          if (coverage[at] === 0) covered[count++] = at;
          coverage[at] = inside;
        }
      }
    }
    this.#count = count;
  }

  /** Each edge adds its height to all that is on its right, so a sum along a row is the coverage. */
  #fill(): void {
    const edges = this.#edges, { numbers, length } = edges;
    if (length === 0) return;
    const left = Math.floor(edges.left) - 1, width = Math.floor(edges.right) + 3 - left;
    const top = Math.floor(edges.top), height = Math.floor(edges.bottom) + 1 - top;
    this.#begin(left, top, left + width, top + height);
    const coverage = this.#coverage, covered = this.#covered, shift = this.#shift;
    for (let k = 0; k < length; k += 4) {
      const x = numbers[k] - left, y = numbers[k + 1] - top, endY = numbers[k + 3] - top;
      const slope = (numbers[k + 2] - numbers[k]) / (endY - y), sign = endY > y ? 1 : -1;
      const upper = Math.min(y, endY), lower = Math.max(y, endY);
      for (let row = upper | 0; row < lower && lower - upper > 1e-6; row++) {
        const from = Math.max(upper, row), to = Math.min(lower, row + 1);
        const first = x + (from - y) * slope, last = x + (to - y) * slope;
        const near = Math.min(first, last), far = Math.max(first, last) + 1e-6;
        const steepness = sign * (to - from) / (far - near);
        for (let column = near | 0, start = near; start < far; start = ++column) {
          const end = Math.min(far, column + 1), rise = steepness * (end - start);
          const beyond = rise * ((start + end) / 2 - column), at = row << shift | column;
          coverage[at] += rise - beyond;
          coverage[at + 1] += beyond;
        }
      }
    }
    let count = 0;
    for (let row = 0; row < height; row++) {
      for (let at = row << shift, end = at + width | 0, sum = 0; at < end; at++) {
        sum += coverage[at];
        const shows = Math.abs(sum) > NOTHING;
        coverage[at] = shows ? Math.abs(sum) : 0;
        if (shows) covered[count++] = at;
      }
    }
    this.#count = count;
  }

  /** Paints the covered pixels, and clears their coverage. */
  #blend(frame: Int32Array, damage: Damage, p: Primitive, strength: number): void {
    const { cells, columns, width, height } = damage, adds = p.blend !== 0;
    const coverage = this.#coverage, covered = this.#covered, shift = this.#shift;
    const left = this.#left | 0, top = this.#top | 0, lastColumn = (1 << shift) - 1;
    const colour = p.colour | 0xff000000, weight = weightOf(p.colour >>> 24) * strength;
    for (let n = 0, count = this.#count; n < count; n++) {
      const at = covered[n], x = left + (at & lastColumn), y = top + (at >> shift);
      const share = (coverage[at] < 1 ? coverage[at] * weight : weight) + 0.5 | 0;
      coverage[at] = 0;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      if (cells[(y >> CELL) * columns + (x >> CELL)] === 0) continue;
      const to = y * width + x;
      frame[to] = adds ? plus(frame[to], colour, share) : over(frame[to], colour, share);
    }
    this.#count = 0;
  }
}
