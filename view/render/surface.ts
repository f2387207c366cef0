import type { Area } from "./damage.ts";

/** Pixels, row by row. Each is a packed colour, which the painter premultiplies by its alpha. */
export class Surface {
  readonly pixels: Int32Array;
  readonly bytes: Uint8ClampedArray;
  /** Whether every pixel is opaque, so that premultiplying changes nothing. */
  opaque = false;

  constructor(readonly width: number, readonly height: number, bytes?: Uint8ClampedArray) {
    this.bytes = bytes ?? new Uint8ClampedArray(4 * width * height);
    this.pixels = new Int32Array(this.bytes.buffer, this.bytes.byteOffset, width * height);
  }

  fill({ x, y, width, height }: Area, colour: number): void {
    const { pixels, width: stride } = this;
    if (width === stride) return void pixels.fill(colour, y * stride, (y + height) * stride);
    for (let row = y; row < y + height; row++) {
      pixels.fill(colour, row * stride + x, row * stride + x + width);
    }
  }

  /** Converts each pixel of an area in place. The default is the whole surface. */
  change(convert: (pixel: number) => number, area: Area = { ...this, x: 0, y: 0 }): void {
    const { pixels } = this, { x, y, width, height } = area;
    for (let row = y; row < y + height; row++) {
      for (let at = row * this.width + x, end = at + width; at < end; at++) {
        pixels[at] = convert(pixels[at]);
      }
    }
  }

  /** Copies `area` of `source` to this surface, moved by `dx` and `dy`. */
  copy(source: Surface, { x, y, width, height }: Area, dx = 0, dy = 0): void {
    const { pixels } = this, theirs = source.pixels;
    let from = y * source.width + x, to = (y + dy) * this.width + x + dx;
    if (width === this.width && width === source.width) {
      return pixels.set(theirs.subarray(from, from + width * height), to);
    }
    for (let row = 0; row < height; row++, from += source.width, to += this.width) {
      pixels.set(theirs.subarray(from, from + width), to);
    }
  }
}
