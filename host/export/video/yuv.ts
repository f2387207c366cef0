import type { Area } from "../../../view/render/damage.ts";

/** A side of a video, which must be even. */
export const evenSide = (side: number): number => side + side % 2;

/**
 * A frame as video wants it: BT.709 in limited range, with colour at half the resolution. Keeping
 * it here means that only what was repainted is converted. An odd side repeats its last pixels.
 */
export class YuvFrame {
  readonly #bytes: Uint8Array;

  constructor(private readonly width: number, private readonly height: number) {
    this.#bytes = new Uint8Array(1.5 * evenSide(width) * evenSide(height));
  }

  /** The bytes of the whole frame, which hold until the next call. */
  next(pixels: Int32Array, repainted: readonly Area[]): Uint8Array {
    for (const area of repainted) this.#update(pixels, area);
    return this.#bytes;
  }

  /** Converts an area whose corner is on even coordinates. */
  #update(pixels: Int32Array, area: Area): void {
    const { width: stride, height: rows } = this, bytes = this.#bytes, width = evenSide(stride);
    const right = area.x + area.width, blues = width * evenSide(rows), reds = 1.25 * blues | 0;
    for (let y = area.y; y < area.y + area.height; y += 2) {
      const down = y + 1 < rows ? stride : 0;
      for (let x = area.x; x < right; x += 2) {
        const from = y * stride + x, across = x + 1 < stride ? 1 : 0, to = y * width + x;
        const p = pixels[from], q = pixels[from + across];
        const s = pixels[from + down], t = pixels[from + down + across];
        bytes[to] = luma(p), bytes[to + 1] = luma(q);
        bytes[to + width] = luma(s), bytes[to + width + 1] = luma(t);
        const rb = (p & 0xff00ff) + (q & 0xff00ff) + (s & 0xff00ff) + (t & 0xff00ff);
        const r = rb & 0xffff, b = rb >> 16;
        const g = (p & 0xff00) + (q & 0xff00) + (s & 0xff00) + (t & 0xff00) >> 8;
        const quarter = (y * width >> 2) + (x >> 1);
        bytes[blues + quarter] = 128 + (28784 * b - 6596 * r - 22188 * g + 0x20000 >> 18);
        bytes[reds + quarter] = 128 + (28784 * r - 26145 * g - 2639 * b + 0x20000 >> 18);
      }
    }
  }
}

const luma = (pixel: number): number =>
  16 +
  (11966 * (pixel & 255) + 40254 * (pixel >> 8 & 255) + 4064 * (pixel >> 16 & 255) + 0x8000 >> 16);
