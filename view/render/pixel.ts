// Arithmetic on pixels, whose colours are premultiplied by their alpha. Two channels are worked on
// at once, each in its own half of an integer. A weight runs from 0 to 256, so that a shift can
// divide by it. list/head.ts says how hot loops should import these.

/** An alpha from 0 to 255 as a weight. */
export function weightOf(alpha: number): number {
  return alpha + (alpha >> 7);
}

/** All four channels multiplied by a weight, and rounded down. */
export const scaled = (pixel: number, weight: number): number =>
  Math.imul(pixel & 0xff00ff, weight) >>> 8 & 0xff00ff |
  Math.imul(pixel >>> 8 & 0xff00ff, weight) & 0xff00ff00;

/** Premultiplies a sprite's colour. It rounds up, so that the colour over itself is unchanged. */
export function premultiply(colour: number, weight: number): number {
  return colour - scaled(colour, 256 - weight) | 0;
}

/** A packed colour, premultiplied by its alpha. */
export const premultiplied = (colour: number): number => {
  const alpha = colour >>> 24;
  if (alpha === 255) return colour;
  const rb = Math.imul(colour & 0xff00ff, alpha) + 0x800080, g = (colour >> 8 & 255) * alpha + 128;
  return rb + (rb >>> 8 & 0xff00ff) >>> 8 & 0xff00ff | g + (g >> 8) & 0xff00 | alpha << 24;
};

/** A pixel with its premultiplication undone. `premultiplied` gives exactly that pixel back. */
export const straight = (pixel: number): number => {
  const alpha = pixel >>> 24, factor = 255 / alpha;
  if (alpha === 255 || alpha === 0) return pixel;
  return (pixel & 255) * factor + 0.5 | (pixel >> 8 & 255) * factor + 0.5 << 8 |
    (pixel >> 16 & 255) * factor + 0.5 << 16 | alpha << 24;
};

/** Interpolates from `pixel` to `colour` by a weight. */
export const over = (pixel: number, colour: number, weight: number): number => {
  const rb = pixel & 0xff00ff, ga = pixel >>> 8 & 0xff00ff;
  const moreRb = Math.imul((colour & 0xff00ff) - rb, weight) + 0x800080 >> 8;
  const moreGa = Math.imul((colour >>> 8 & 0xff00ff) - ga, weight) + 0x800080;
  return rb + moreRb & 0xff00ff | (ga << 8) + moreGa & 0xff00ff00;
};

/** The premultiplied pixel `front` over `pixel`. */
export const overPremultiplied = (pixel: number, front: number): number =>
  scaled(pixel, 256 - (front >>> 24)) + front | 0;

/** `colour` added to `pixel`. */
export const plus = (pixel: number, colour: number, weight: number): number => {
  const rb = (pixel & 0xff00ff) +
    (Math.imul(colour & 0xff00ff, weight) + 0x800080 >>> 8 & 0xff00ff);
  const ga = (pixel >>> 8 & 0xff00ff) +
    (Math.imul(colour >>> 8 & 0xff00ff, weight) + 0x800080 >>> 8 & 0xff00ff);
  // A channel that has overflowed has set the bit above it, which turns into 255 here.
  const carries = rb >>> 8 & 0x10001 | ga & 0x1000100;
  return rb & 0xff00ff | (ga & 0xff00ff) << 8 | Math.imul(carries, 255);
};
