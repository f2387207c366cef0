// The loops that write pixels. The frame is opaque, and red and blue are worked on together, each
// in its own half of an integer.

import { HEADER, SOFT_END, SOLID_END } from "./sprite_pool.ts";

const OPAQUE = 0xff000000 | 0;

/** An alpha from 0 to 255 as a weight from 0 to 256, which a shift can divide by. */
export function weightOf(alpha: number): number {
  return alpha + (alpha >> 7);
}

/** `colour` over `pixel`, with a weight from 0 to 256. */
export function over(pixel: number, colour: number, weight: number): number {
  const rb = pixel & 0xff00ff, g = pixel & 0xff00;
  const mixedRb = (rb << 8) + Math.imul((colour & 0xff00ff) - rb, weight) + 0x800080 & 0xff00ff00;
  const mixedG = (g << 8) + Math.imul((colour & 0xff00) - g, weight) + 0x8000 & 0xff0000;
  return (mixedRb | mixedG) >>> 8 | OPAQUE;
}

/** `colour` added to `pixel`, with a weight from 0 to 256. */
export function plus(pixel: number, colour: number, weight: number): number {
  const rb = (pixel & 0xff00ff) +
    (Math.imul(colour & 0xff00ff, weight) + 0x800080 >>> 8 & 0xff00ff);
  const g = (pixel & 0xff00) + (Math.imul(colour & 0xff00, weight) + 0x8000 >>> 8 & 0xff00);
  // A channel that has overflowed has set the bit above it, which turns into 255 here.
  const carries = rb & 0x1000100 | g & 0x10000;
  return rb & 0xff00ff | g & 0xff00 | carries - (carries >>> 8) | OPAQUE;
}

/** Paints the mask at address `at` of `data`, with its corner on pixel `corner` of `frame`. */
export function blendMask(
  frame: Int32Array,
  corner: number,
  data: Int32Array,
  at: number,
  colour: number,
  adds: boolean,
): void {
  const solidEnd = data[at + SOLID_END], end = data[at + SOFT_END];
  const weight = weightOf(colour >>> 24);
  let k = at + HEADER;
  if (weight === 256 && !adds) {
    for (; k < solidEnd; k++) frame[corner + data[k] | 0] = colour;
    for (; k < end; k++) {
      const word = data[k], p = corner + (word >> 8) | 0;
      frame[p] = over(frame[p], colour, weightOf(word & 255));
    }
    return;
  }
  for (; k < solidEnd; k++) {
    const p = corner + data[k] | 0;
    frame[p] = adds ? plus(frame[p], colour, weight) : over(frame[p], colour, weight);
  }
  for (; k < end; k++) {
    const word = data[k], p = corner + (word >> 8) | 0;
    const share = Math.imul(weightOf(word & 255), weight) + 128 >> 8;
    frame[p] = adds ? plus(frame[p], colour, share) : over(frame[p], colour, share);
  }
}

/** Paints a colour sprite in the same way. Only the alpha of `tint` counts. */
export function blendSprite(
  frame: Int32Array,
  corner: number,
  data: Int32Array,
  at: number,
  tint: number,
  adds: boolean,
): void {
  const solidEnd = data[at + SOLID_END], end = data[at + SOFT_END], weight = weightOf(tint >>> 24);
  let k = at + HEADER;
  if (weight === 256 && !adds) {
    for (; k < solidEnd; k += 2) frame[corner + data[k] | 0] = data[k + 1];
    for (; k < end; k += 2) {
      const p = corner + data[k] | 0, colour = data[k + 1];
      frame[p] = over(frame[p], colour, weightOf(colour >>> 24));
    }
    return;
  }
  for (; k < end; k += 2) {
    const p = corner + data[k] | 0, colour = data[k + 1];
    const share = Math.imul(weightOf(colour >>> 24), weight) + 128 >> 8;
    frame[p] = adds ? plus(frame[p], colour, share) : over(frame[p], colour, share);
  }
}

/** Paints the pixels from `from` up to `to` in one colour. */
export function blendRun(
  frame: Int32Array,
  from: number,
  to: number,
  colour: number,
  weight: number,
  adds: boolean,
): void {
  if (weight === 256 && !adds && to - from > 32) frame.fill(colour, from, to);
  else if (adds) { for (let p = from; p < to; p++) frame[p] = plus(frame[p], colour, weight); }
  else for (let p = from; p < to; p++) frame[p] = over(frame[p], colour, weight);
}
