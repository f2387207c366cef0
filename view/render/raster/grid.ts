import { clamp } from "../../../math/geometry.ts";
import { atLeast } from "../../../model/change/values.ts";
import type { Raster } from "../../list/content.ts";
import type { Primitive } from "../../list/primitive.ts";
import type { Damage } from "../damage.ts";
import * as pixelMaths from "../pixel.ts";

const { over, overPremultiplied, premultiplied, scaled, weightOf } = pixelMaths;

/** How the cells of a raster lie along one axis of the picture. */
class Axis {
  /** The pixels that the raster touches, from `first` up to `end`. */
  first = 0;
  end = 0;
  /**
   * For each pixel: its first cell. Its weights run from `starts[pixel]` to `starts[pixel + 1]`.
   */
  cells: Int32Array = new Int32Array(0);
  starts: Int32Array = new Int32Array(0);
  /** For each cell in each pixel: how much of the pixel it covers, out of 256. */
  weights: Int32Array = new Int32Array(0);

  /** Nearest neighbour: gives each pixel the cell that its centre is in. */
  sample(from: number, to: number, centre: number, half: number, count: number): void {
    this.#begin(from, to);
    for (let pixel = from; pixel < to; pixel++) {
      const cell = Math.floor(((pixel + 0.5 - centre) / half + 1) * count / 2);
      if (cell >= 0 && cell < count) this.#touch(pixel, cell);
    }
  }

  /** Box filter: gives each pixel all the cells that it overlaps. */
  weigh(from: number, to: number, centre: number, half: number, count: number): void {
    this.#begin(from, to);
    const weights = this.weights = atLeast(this.weights, count + 2 * (to - from));
    const size = 2 * half / count, origin = centre - half;
    for (let pixel = from, n = 0; pixel < to; pixel++) {
      const near = (pixel - origin) / size, far = (pixel + 1 - origin) / size;
      const first = Math.max(0, Math.floor(Math.min(near, far)));
      const end = Math.min(count, Math.ceil(Math.max(near, far)));
      const edge = (cell: number): number =>
        Math.round(256 * clamp(origin + cell * size - pixel, 0, 1));
      this.starts[pixel] = n;
      for (let cell = first; cell < end; cell++) {
        weights[n++] = Math.abs(edge(cell + 1) - edge(cell));
      }
      this.starts[pixel + 1] = n;
      if (first < end) this.#touch(pixel, first);
    }
  }

  #begin(from: number, to: number): void {
    this.cells = atLeast(this.cells, to);
    this.starts = atLeast(this.starts, to + 1);
    this.first = to;
    this.end = from;
  }

  #touch(pixel: number, cell: number): void {
    this.cells[pixel] = cell;
    this.first = Math.min(this.first, pixel);
    this.end = pixel + 1;
  }
}

/** Paints unturned grids. Cells have sharp edges, or are averaged if they are smaller than pixels. */
export class GridPainter {
  readonly #columns = new Axis();
  readonly #rows = new Axis();
  /** The cells of one row of pixels, averaged down each column: red and blue, then green and alpha. */
  #sums: Int32Array = new Int32Array(0);

  paint(frame: Int32Array, damage: Damage, p: Primitive): void {
    const raster = p.content as Raster, columns = this.#columns, rows = this.#rows;
    const small = Math.min(p.a / raster.width, p.b / raster.height) < 0.4999;
    const filter = small ? "weigh" : "sample", opacity = weightOf(p.colour >>> 24);
    if (p.a === 0 || p.b === 0) return;
    columns[filter](damage.left, damage.right, p.x, p.a, raster.width);
    rows[filter](damage.top, damage.bottom, p.y, p.b * p.flip, raster.height);
    for (const { x, y, width, height } of damage.areas()) {
      const from = Math.max(columns.first, x), to = Math.min(columns.end, x + width);
      if (from >= to) continue;
      for (let row = Math.max(rows.first, y); row < Math.min(rows.end, y + height); row++) {
        if (small) this.#averageRow(frame, row * damage.width, from, to, raster, row, opacity);
        else {
          const start = rows.cells[row] * raster.width;
          sampleRow(
            frame,
            row * damage.width,
            raster.pixels,
            start,
            columns.cells.subarray(0, to),
            from,
            opacity,
          );
        }
      }
    }
  }

  #averageRow(
    frame: Int32Array,
    at: number,
    from: number,
    to: number,
    raster: Raster,
    row: number,
    opacity: number,
  ): void {
    const { cells, starts, weights } = this.#columns, last = to - 1;
    const sums = this.#sumRows(raster, row, cells[from], cells[last] + starts[to] - starts[last]);
    for (let x = from; x < to; x++) {
      let redBlue = 0x800080, greenAlpha = 0x800080;
      for (let n = starts[x], end = starts[x + 1], sum = 2 * cells[x]; n < end; n++, sum += 2) {
        redBlue = redBlue + Math.imul(sums[sum] >>> 8 & 0xff00ff, weights[n]) | 0;
        greenAlpha = greenAlpha + Math.imul(sums[sum + 1] >>> 8 & 0xff00ff, weights[n]) | 0;
      }
      const mean = redBlue >>> 8 & 0xff00ff | greenAlpha & 0xff00ff00;
      frame[at + x] = overPremultiplied(
        frame[at + x],
        opacity === 256 ? mean : scaled(mean, opacity),
      );
    }
  }

  #sumRows({ pixels, width }: Raster, row: number, from: number, to: number): Int32Array {
    const { cells, starts, weights } = this.#rows, sums = this.#sums = atLeast(this.#sums, 2 * to);
    sums.fill(0x800080, 2 * from, 2 * to);
    for (
      let n = starts[row], start = cells[row] * width;
      n < starts[row + 1];
      n++, start += width
    ) {
      const weight = weights[n];
      for (let cell = from; cell < to; cell++) {
        const colour = premultiplied(pixels[start + cell]);
        sums[2 * cell] += Math.imul(colour & 0xff00ff, weight);
        sums[2 * cell + 1] += Math.imul(colour >>> 8 & 0xff00ff, weight);
      }
    }
    return sums;
  }
}

/** Paints one row of pixels, which begins `at`, from the row of cells that begins at `start`. */
function sampleRow(
  frame: Int32Array,
  at: number,
  pixels: Int32Array,
  start: number,
  cells: Int32Array,
  from: number,
  opacity: number,
): void {
  for (let x = from | 0; x < cells.length; x++) {
    const colour = pixels[start + cells[x] | 0], alpha = colour >>> 24, p = at + x | 0;
    if (alpha === 255 && opacity === 256) frame[p] = colour;
    else if (alpha > 0) {
      frame[p] = over(frame[p], colour | 0xff000000, weightOf(alpha) * opacity + 128 >> 8);
    }
  }
}
