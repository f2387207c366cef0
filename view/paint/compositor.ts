import * as L from "../display_list.ts";
import { blendMask, blendRun, blendSprite, weightOf } from "./blend.ts";
import type { CanvasBatch } from "./canvas_batch.ts";
import { CELL_SHIFT, type Damage } from "./damage.ts";
import * as P from "./plan.ts";
import * as S from "./sprite_pool.ts";
import type { Surface } from "./surface.ts";

/** The canvas is given at most this many shapes at once, since it holds them all in memory. */
const LARGEST_BATCH = 50_000;

/** Paints the entries of plans, in order, on the damaged cells of a surface and nowhere else. */
export class Compositor {
  /** A sprite cut down to the damage. */
  #clipped = new Int32Array(256);

  constructor(private readonly batch: CanvasBatch, private readonly pool: S.SpritePool) {}

  /** Paints the entries from `from` up to `to`. Call `finish` after the last plan. */
  paint(target: Surface, damage: Damage, plan: P.Plan, from: number, to: number): void {
    if (damage.count === 0) return;
    const { batch } = this, { entries } = plan, { data } = this.pool;
    const { pixels, width, height } = target, { full } = damage;
    for (let at = from * P.ENTRY; at < to * P.ENTRY; at += P.ENTRY) {
      const left = entries[at + P.LEFT], top = entries[at + P.TOP];
      const right = entries[at + P.RIGHT], bottom = entries[at + P.BOTTOM];
      if (!full && !damage.touches(left, top, right, bottom)) continue;
      const job = entries[at + P.JOB], way = job & P.WAY, tint = entries[at + P.TINT];
      if (way === P.CANVAS) {
        batch.add(plan.shapes, job >> P.JOB_SHIFT);
        batch.cells.mark(left, top, right, bottom, damage);
        if (batch.count === LARGEST_BATCH) batch.flush(target);
        continue;
      }
      // What does not overlap the waiting shapes may just as well be painted before them.
      if (batch.count > 0 && batch.cells.touches(left, top, right, bottom)) batch.flush(target);
      const adds = (job & P.ADDS) !== 0;
      if (way === P.BOX) {
        paintBox(target, damage, plan.shapes, job >> P.JOB_SHIFT, tint, adds);
        continue;
      }
      const whole = full
        ? left >= 0 && top >= 0 && right <= width && bottom <= height
        : damage.covers(left, top, right, bottom);
      const sprite = whole ? data : this.#clip(job >> P.JOB_SHIFT, way, left, top, damage);
      const address = whole ? job >> P.JOB_SHIFT : 0, corner = top * width + left;
      if (way === P.MASK) blendMask(pixels, corner, sprite, address, tint, adds);
      else blendSprite(pixels, corner, sprite, address, tint, adds);
    }
  }

  finish(target: Surface): void {
    this.batch.flush(target);
  }

  /** A copy of a sprite, at address 0, with only the pixels that land on damaged cells. */
  #clip(address: number, way: number, left: number, top: number, damage: Damage): Int32Array {
    const { data } = this.pool, { cells, columns, width, height } = damage;
    const size = data[address + S.SOFT_END] - address, step = way === P.MASK ? 1 : 2;
    if (this.#clipped.length < size) this.#clipped = new Int32Array(2 * size);
    const clipped = this.#clipped, stride = Math.max(width, data[address + S.WIDTH]);
    let from = address + S.HEADER, to = S.HEADER;
    for (let list = S.SOLID_END; list <= S.SOFT_END; list++) {
      const shift = way === P.MASK && list === S.SOFT_END ? 8 : 0, end = data[address + list];
      // Offsets only grow along a list, so the row can be followed without dividing.
      for (let row = 0, rowStart = 0; from < end; from += step) {
        const word = data[from], offset = word >> shift;
        while (offset >= rowStart + stride) row++, rowStart += stride;
        const x = left + offset - rowStart, y = top + row;
        if (x < 0 || y < 0 || x >= width || y >= height) continue;
        if (cells[(y >> CELL_SHIFT) * columns + (x >> CELL_SHIFT)] === 0) continue;
        clipped[to++] = word - (row * (stride - width) << shift);
        if (step === 2) clipped[to++] = data[from + 1];
      }
      clipped[list] = to;
    }
    return clipped;
  }
}

/** Paints an upright rectangle. An edge pixel gets the share of it that the rectangle covers. */
function paintBox(
  { pixels, width, height }: Surface,
  { cells, columns, full }: Damage,
  { numbers }: L.DisplayList,
  shape: number,
  colour: number,
  adds: boolean,
): void {
  const at = shape * L.STRIDE, weight = weightOf(colour >>> 24);
  const left = Math.max(0, numbers[at + L.X] - numbers[at + L.A]);
  const right = Math.min(width, numbers[at + L.X] + numbers[at + L.A]);
  const top = Math.max(0, numbers[at + L.Y] - numbers[at + L.B]);
  const bottom = Math.min(height, numbers[at + L.Y] + numbers[at + L.B]);
  if (!(left < right && top < bottom)) return;
  const last = Math.ceil(right) | 0, wholeEnd = right | 0;
  for (let y = top | 0; y < bottom; y++) {
    const share = weight * (Math.min(y + 1, bottom) - Math.max(y, top));
    const row = y * width, cellRow = (y >> CELL_SHIFT) * columns;
    for (let x = left | 0, end; x < last; x = end) {
      const edge = x < left || x >= wholeEnd;
      end = edge
        ? x + 1
        : full
        ? wholeEnd
        : Math.min(wholeEnd, (x >> CELL_SHIFT) + 1 << CELL_SHIFT);
      if (cells[cellRow + (x >> CELL_SHIFT)] === 0) continue;
      const covered = edge ? Math.min(end, right) - Math.max(x, left) : 1;
      blendRun(pixels, row + x, row + end, colour, share * covered + 0.5 | 0, adds);
    }
  }
}
