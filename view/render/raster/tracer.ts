// Paints small fills and strokes that have no sprite. The canvas takes longer to be told of such a
// shape than to paint it, and needs the pixels under it copied there and back.

import { KINDS } from "../../list/kinds.ts";
import type { Primitive } from "../../list/primitive.ts";
import { CELL_SHIFT, type Damage } from "../damage.ts";
import * as pixelMaths from "../pixel.ts";
import { EdgeList } from "./edges.ts";

const { over, plus, weightOf } = pixelMaths, CELL = CELL_SHIFT;

/** A shape is traced on a square of `1 << SHIFT` pixels a side, which holds the box of any entry. */
const SHIFT = 8, LAST = (1 << SHIFT) - 1;

/** Finds how much of each pixel a shape covers, and blends its colour by that much. */
export class Tracer {
  readonly #edges = new EdgeList();
  /** It is all 0 between shapes. */
  readonly #coverage = new Float32Array(1 << 2 * SHIFT);
  /** The indexes of the pixels that are covered. */
  readonly #covered = new Uint16Array(1 << 2 * SHIFT);
  #count = 0;

  constructor(private readonly ratio: number) {}

  /** Paints `p` on the damaged cells. `left` and `top` are those of its entry. */
  paint(frame: Int32Array, damage: Damage, p: Primitive, left: number, top: number): void {
    const { trace, traceTip } = KINDS[p.kind], { stroked, lineWidth } = p, edges = this.#edges;
    edges.trace(trace!, p, left, top, this.ratio, !stroked);
    if (stroked) this.#stroke(Math.max(1, lineWidth), traceTip !== undefined);
    else this.#fill();
    // A line that is thinner than a pixel is drawn one pixel wide, and fainter in proportion.
    this.#blend(frame, damage, p, left, top, stroked ? Math.min(1, lineWidth) : 1);
    if (!traceTip) return;
    edges.trace(traceTip, p, left, top, this.ratio, true);
    this.#fill();
    this.#blend(frame, damage, p, left, top, 1);
  }

  /** A pixel's coverage is how far its centre lies inside the stroke of the nearest edge. */
  #stroke(width: number, flat: boolean): void {
    const { numbers, length } = this.#edges, coverage = this.#coverage, covered = this.#covered;
    const reach = width / 2 + 0.5;
    let count = 0;
    for (let k = 0; k < length; k += 4) {
      const x = (numbers[k] + numbers[k + 2]) / 2 - 0.5, a = (numbers[k + 2] - numbers[k]) / 2;
      const y = (numbers[k + 1] + numbers[k + 3]) / 2 - 0.5;
      const b = (numbers[k + 3] - numbers[k + 1]) / 2, half = Math.sqrt(a * a + b * b);
      const alongX = half > 0 ? a / half : 1, alongY = half > 0 ? b / half : 0;
      // In each row, the stroke is within `spread` of a point that moves by `slope`.
      const slope = b === 0 ? 0 : a / b, spread = reach / Math.abs(alongY);
      const left = x - Math.abs(a) - reach, right = x + Math.abs(a) + reach;
      const lastRow = y + Math.abs(b) + reach | 0;
      for (let row = y - Math.abs(b) - reach + 1 | 0; row <= lastRow; row++) {
        const dy = row - y, from = x + dy * slope - spread, to = x + dy * slope + spread;
        const last = (to < right ? to : right) | 0;
        for (let column = (from > left ? from : left) + 1 | 0; column <= last; column++) {
          const dx = column - x, across = Math.abs(dx * alongY - dy * alongX);
          const beyond = Math.abs(dx * alongX + dy * alongY) - half, at = row << SHIFT | column;
          let inside = reach - across;
          if (flat && beyond > -0.5) inside = Math.max(0, Math.min(1, inside)) * (0.5 - beyond);
          else if (beyond > 0) inside = reach - Math.sqrt(across * across + beyond * beyond);
          if (!(inside > coverage[at] + 1e-3)) continue;
          if (coverage[at] === 0) covered[count++] = at;
          coverage[at] = inside;
        }
      }
    }
    this.#count = count;
  }

  /** Each edge adds its height to all that is on its right, so a sum along a row is the coverage. */
  #fill(): void {
    const { numbers, length } = this.#edges, coverage = this.#coverage, covered = this.#covered;
    let left = LAST, right = 0, top = LAST, bottom = 0, count = 0;
    for (let k = 0; k < length; k += 4) {
      const x = numbers[k], y = numbers[k + 1], endY = numbers[k + 3];
      const slope = (numbers[k + 2] - x) / (endY - y), upper = Math.min(y, endY);
      const lower = Math.max(y, endY), sign = endY > y ? 1 : -1;
      left = Math.min(left, x | 0), right = Math.max(right, x + 1 | 0);
      top = Math.min(top, y | 0), bottom = Math.max(bottom, y | 0);
      for (let row = upper | 0; row < lower && lower - upper > 1e-6; row++) {
        const from = Math.max(upper, row), to = Math.min(lower, row + 1);
        const first = x + (from - y) * slope, last = x + (to - y) * slope;
        const near = Math.min(first, last), far = Math.max(first, last) + 1e-6;
        const steepness = sign * (to - from) / (far - near);
        for (let column = near | 0, start = near; start < far; start = ++column) {
          const end = Math.min(far, column + 1), height = steepness * (end - start);
          const beyond = height * ((start + end) / 2 - column), at = row << SHIFT | column;
          coverage[at] += height - beyond;
          coverage[at + 1] += beyond;
        }
      }
    }
    for (let row = top; row <= bottom; row++) {
      const start = row << SHIFT;
      for (let at = start + Math.max(0, left - 1), sum = 0; at <= start + right + 1; at++) {
        sum += coverage[at];
        const shows = Math.abs(sum) > 1e-3;
        coverage[at] = shows ? Math.abs(sum) : 0;
        if (shows) covered[count++] = at;
      }
    }
    this.#count = count;
  }

  #blend(
    frame: Int32Array,
    { cells, columns, width, height }: Damage,
    p: Primitive,
    left: number,
    top: number,
    strength: number,
  ): void {
    const coverage = this.#coverage, covered = this.#covered, adds = p.blend !== 0;
    const colour = p.colour | 0xff000000, weight = weightOf(p.colour >>> 24) * strength;
    for (let n = 0, count = this.#count; n < count; n++) {
      const at = covered[n], x = left + (at & LAST), y = top + (at >> SHIFT), inside = coverage[at];
      coverage[at] = 0;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      if (cells[(y >> CELL) * columns + (x >> CELL)] === 0) continue;
      const share = (inside < 1 ? inside * weight : weight) + 0.5 | 0, to = y * width + x;
      frame[to] = adds ? plus(frame[to], colour, share) : over(frame[to], colour, share);
    }
  }
}
