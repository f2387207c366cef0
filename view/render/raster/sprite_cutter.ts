import { CELL_SHIFT, type Damage } from "../damage.ts";
import * as spriteLayout from "../sprites/sprite_layout.ts";

const { HEADER, HEIGHT, RUNS_END, SOFT_END, SOLID_END, WIDTH } = spriteLayout;

const CELL = CELL_SHIFT;

/** Up to this many words are quicker to copy one by one. */
const FEW = 16;

/** Cuts sprites down to the pixels that land on damaged cells, so that blending needs no checks. */
export class SpriteCutter {
  #cut = new Int32Array(256);

  /**
   * Copies the sprite at `address`, placed at `left`, `top`, to address 0 of the array returned.
   */
  cut(
    data: Int32Array,
    address: number,
    mask: boolean,
    left: number,
    top: number,
    damage: Damage,
  ): Int32Array {
    // A run may split into one piece for each cell that it crosses.
    const most = 16 * (data[address + SOFT_END] - address);
    if (this.#cut.length < most) this.#cut = new Int32Array(most);
    const { cells, columns, width } = damage, cut = this.#cut, wide = data[address + WIDTH];
    const stride = Math.max(width, wide), firstRow = Math.max(0, damage.top - top);
    const endRow = Math.min(data[address + HEIGHT], damage.bottom - top);
    const rowsAreWhole = damage.covers(left, top + firstRow, left + wide, top + endRow);
    let to = HEADER;

    for (let k = address + HEADER; k < data[address + RUNS_END]; k += mask ? 2 : 2 + data[k + 1]) {
      const row = data[k] / stride | 0, x = left + data[k] - row * stride;
      if (row < firstRow || row >= endRow) continue;
      const last = Math.min(width, x + data[k + 1]), cellRow = (top + row >> CELL) * columns;
      for (let start = Math.max(0, x), stop; start < last; start = stop) {
        const marked = cells[cellRow + (start >> CELL)];
        stop = start;
        while (stop < last && cells[cellRow + (stop >> CELL)] === marked) {
          stop = (stop >> CELL) + 1 << CELL;
        }
        if (marked === 0) continue;
        cut[to++] = row * width + start - left;
        const length = cut[to++] = Math.min(stop, last) - start, colours = k + 2 + start - x;
        for (let n = 0; n < length && !mask; n++) cut[to++] = data[colours + n];
      }
    }
    cut[RUNS_END] = to;

    for (let list = SOLID_END, step = mask ? 1 : 2; list <= SOFT_END; list++) {
      const shift = list === SOFT_END ? 8 : 0, listEnd = data[address + list];
      const from = firstAtLeast(
        data,
        data[address + list - 1],
        listEnd,
        step,
        firstRow * stride << shift,
      );
      const end = firstAtLeast(data, from, listEnd, step, endRow * stride << shift);
      if (rowsAreWhole && end - from > FEW) {
        cut.set(data.subarray(from, end), to);
        to += end - from;
      } else {
        // Offsets only grow along a list, so the row can be followed without dividing.
        for (let k = from, row = firstRow, rowStart = row * stride; k < end; k += step) {
          const word = data[k], offset = word >> shift;
          while (offset >= rowStart + stride) row++, rowStart += stride;
          const x = left + offset - rowStart, cellRow = (top + row >> CELL) * columns;
          if (x < 0 || x >= width || cells[cellRow + (x >> CELL)] === 0) continue;
          cut[to++] = word - (row * (stride - width) << shift);
          if (!mask) cut[to++] = data[k + 1];
        }
      }
      cut[list] = to;
    }
    return cut;
  }
}

/**
 * Binary search of a sorted list with a key every `step` words: the first that is `word` or more.
 */
function firstAtLeast(
  data: Int32Array,
  from: number,
  to: number,
  step: number,
  word: number,
): number {
  while (from < to) {
    const middle = from + ((to - from) / step >> 1) * step;
    if (data[middle] < word) from = middle + step;
    else to = middle;
  }
  return from;
}
