import { atLeast } from "../../../model/change/values.ts";
import { packedIn, type Pixels } from "../../graphics.ts";
import { premultiply, weightOf } from "../pixel.ts";
import * as spriteLayout from "./sprite_layout.ts";

const { RUNS_END } = spriteLayout;

/** Solid pixels in a row are stored as one run from this many on. */
const LONG_RUN = 8, LONG_COLOUR_RUN = 12;

/** All the sprites of one painter, in one array. An address of 0 means none. */
export class SpritePool {
  data: Int32Array = new Int32Array(1 << 12);
  used = 1;
  /** Replaced by each `clear`, so that holders of a copy can tell that it is out of date. */
  id: object = {};

  /** `stride` is the width of the frame. */
  constructor(readonly stride: number) {}

  /** Stores the shape that is centred on pixel `x`, `y` of `drawn`, and returns its address. */
  add(drawn: Pixels, x: number, y: number, reachX: number, reachY: number, mask: boolean): number {
    const source = packedIn(drawn);
    let left = x + reachX + 1, right = x - reachX, top = y + reachY + 1, bottom = y - reachY;
    for (let row = y - reachY; row <= y + reachY; row++) {
      for (let column = x - reachX; column <= x + reachX; column++) {
        if (source[row * drawn.width + column] >>> 24 === 0) continue;
        left = Math.min(left, column), right = Math.max(right, column + 1);
        top = Math.min(top, row), bottom = row + 1;
      }
    }
    const width = Math.max(0, right - left), height = Math.max(0, bottom - top);
    // A sprite wider than the frame would wrap, so rows are never shorter than the sprite.
    const stride = Math.max(this.stride, width), runs = [], solid = [], soft = [];
    for (let row = 0; row < height; row++) {
      const start = (top + row) * drawn.width + left;
      for (let column = 0; column < width; column++) {
        const pixel = source[start + column], alpha = pixel >>> 24, offset = row * stride + column;
        let run = 0;
        while (column + run < width && source[start + column + run] >>> 24 === 255) run++;
        if (run >= (mask ? LONG_RUN : LONG_COLOUR_RUN)) {
          runs.push(
            offset,
            run,
            ...mask ? [] : source.subarray(start + column, start + column + run),
          );
          column += run - 1;
        } else if (alpha === 255) mask ? solid.push(offset) : solid.push(offset, pixel);
        else if (alpha > 0) {
          const weight = weightOf(alpha), colour = pixel | 0xff000000;
          soft.push(offset << 8 | weight);
          if (!mask) soft.push(premultiply(colour, weight));
        }
      }
    }
    const address = this.#append([left - x, top - y, width, height, 0, 0, 0]);
    [runs, solid, soft].forEach((list, n) => {
      this.#append(list);
      this.data[address + RUNS_END + n] = this.used;
    });
    return address;
  }

  clear(): void {
    this.used = 1;
    this.id = {};
  }

  #append(words: number[]): number {
    this.data = atLeast(this.data, this.used + words.length);
    this.data.set(words, this.used);
    return (this.used += words.length) - words.length;
  }
}
