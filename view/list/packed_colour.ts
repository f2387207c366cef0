// Inside the toolkit a colour is one 32-bit integer whose bytes in memory are red, green, blue and
// alpha, like a pixel of a frame.

export const BLACK = 0xff000000 | 0;
export const WHITE = -1;

const hex = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** Packs channels that run from 0 to 255. */
export function pack(r: number, g: number, b: number, a: number): number {
  return r | g << 8 | b << 16 | a << 24;
}

/** A colour as a CSS string. */
export function toCss(colour: number): string {
  const alpha = colour >>> 24 === 255 ? "" : hex[colour >>> 24];
  return `#${hex[colour & 255]}${hex[colour >> 8 & 255]}${hex[colour >> 16 & 255]}${alpha}`;
}

/** The colour with its alpha multiplied by `opacity`. */
export function fade(colour: number, opacity: number): number {
  return colour & 0xffffff | Math.round((colour >>> 24) * opacity) << 24;
}

/** The colour that lies the fraction `t` of the way from one to another. */
export function between(from: number, to: number, t: number): number {
  // Each colour is weighted by its alpha, so that a clear colour adds no tint.
  const a = (from >>> 24) * (1 - t), b = (to >>> 24) * t, sum = a + b || 1;
  return pack(
    ((from & 255) * a + (to & 255) * b) / sum + 0.5,
    ((from >> 8 & 255) * a + (to >> 8 & 255) * b) / sum + 0.5,
    ((from >> 16 & 255) * a + (to >> 16 & 255) * b) / sum + 0.5,
    a + b + 0.5,
  );
}

/** The mean colour of some pixels, each weighted by its alpha. */
export function meanOf(pixels: Int32Array): number {
  let r = 0, g = 0, b = 0, a = 0;
  for (const pixel of pixels) {
    const alpha = pixel >>> 24;
    r += alpha * (pixel & 255);
    g += alpha * (pixel >> 8 & 255);
    b += alpha * (pixel >> 16 & 255);
    a += alpha;
  }
  return a === 0 ? 0 : pack(r / a + 0.5, g / a + 0.5, b / a + 0.5, a / pixels.length + 0.5);
}

/** Black or white, whichever shows on `background`. What is see-through counts as white. */
export function inkFor(background: number): number {
  const brightness = 299 * (background & 255) + 587 * (background >> 8 & 255) +
    114 * (background >> 16 & 255);
  return background >>> 24 < 128 || brightness >= 500 * 255 ? BLACK : WHITE;
}
