// A sprite is the pixels of a shape that has been drawn once, as lists that blend without a branch.
// After its header come the pixels that it covers wholly, and then those that it covers in part.
// A pixel's offset counts from the sprite's top left corner, in rows as long as the frame's.
//
//   a mask:           offset, ...            offset << 8 | coverage, ...
//   a colour sprite:  offset, colour, ...    offset, colour, ...

import type { Pixels } from "../canvas.ts";

// Places in a header: the box relative to the pixel that holds the shape's centre, and the
// addresses where the two lists end.
export const DX = 0, DY = 1, WIDTH = 2, HEIGHT = 3, SOLID_END = 4, SOFT_END = 5;
export const HEADER = 6;

/** All the sprites of one painter, in one array. An address of 0 means none. */
export class SpritePool {
  data: Int32Array = new Int32Array(1 << 12);
  used = 1;

  /** `stride` is the width of the frame. */
  constructor(readonly stride: number) {}

  /** Stores the shape that is centred on pixel `x`, `y` of `sheet`, and returns its address. */
  add(sheet: Pixels, x: number, y: number, reachX: number, reachY: number, mask: boolean): number {
    const source = new Int32Array(sheet.data.buffer, sheet.data.byteOffset, sheet.data.length / 4);
    const { width } = sheet;
    let left = x + reachX, right = x - reachX - 1, top = y + reachY, bottom = y - reachY - 1;
    let solid = 0, soft = 0;
    for (let row = y - reachY; row <= y + reachY; row++) {
      for (let column = x - reachX; column <= x + reachX; column++) {
        const alpha = source[row * width + column] >>> 24;
        if (alpha === 0) continue;
        if (alpha === 255) solid++;
        else soft++;
        left = Math.min(left, column), right = Math.max(right, column);
        top = Math.min(top, row), bottom = row;
      }
    }
    const size = mask ? 1 : 2, address = this.#claim(HEADER + size * (solid + soft));
    const { data } = this;
    let solidAt = address + HEADER, softAt = solidAt + size * solid;
    data[address + DX] = left - x;
    data[address + DY] = top - y;
    data[address + WIDTH] = Math.max(0, right - left + 1);
    data[address + HEIGHT] = Math.max(0, bottom - top + 1);
    data[address + SOLID_END] = softAt;
    data[address + SOFT_END] = this.used;
    // A sprite wider than the frame would wrap, so rows are never shorter than the sprite.
    const stride = Math.max(this.stride, right - left + 1);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const pixel = source[row * width + column], alpha = pixel >>> 24;
        const offset = (row - top) * stride + column - left;
        if (alpha === 255) {
          data[solidAt++] = offset;
          if (!mask) data[solidAt++] = pixel;
        } else if (alpha > 0) {
          data[softAt++] = mask ? offset << 8 | alpha : offset;
          if (!mask) data[softAt++] = pixel;
        }
      }
    }
    return address;
  }

  clear(): void {
    this.used = 1;
  }

  #claim(size: number): number {
    if (this.used + size > this.data.length) {
      const grown = new Int32Array(2 * (this.used + size));
      grown.set(this.data);
      this.data = grown;
    }
    return (this.used += size) - size;
  }
}
