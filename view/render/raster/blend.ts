// The inner loops, which blend runs of pixels and sprites. sprites/sprite_layout.ts has the format.

import * as pixel from "../pixel.ts";
import * as spriteLayout from "../sprites/sprite_layout.ts";

const { HEADER, RUNS_END, SOFT_END, SOLID_END } = spriteLayout;
const { over, plus, scaled, weightOf } = pixel;

const OPAQUE = 0xff000000 | 0;

/** Paints the pixels from `from` up to `to` in one colour. */
export function blendRun(
  frame: Int32Array,
  from: number,
  to: number,
  colour: number,
  weight: number,
  adds: boolean,
): void {
  colour |= OPAQUE;
  if (adds) { for (let p = from; p < to; p++) frame[p] = plus(frame[p], colour, weight); }
  else if (weight < 256) {
    for (let p = from; p < to; p++) {
      frame[p] = over(frame[p], colour, weight);
    }
  } else if (to - from > 40) frame.fill(colour, from, to);
  else for (let p = from; p < to; p++) frame[p] = colour;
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
  let k = data[at + RUNS_END];
  if (k > at + HEADER) blendRuns(frame, corner, data, at, colour, adds);
  if (adds || colour >>> 24 !== 255) return blendFaintMask(frame, corner, data, at, colour, adds);
  for (; k < solidEnd; k++) frame[corner + data[k] | 0] = colour;
  for (; k < end; k++) {
    const word = data[k], p = corner + (word >> 8) | 0;
    frame[p] = over(frame[p], colour, word & 255);
  }
}

const blendRuns: typeof blendMask = (frame, corner, data, at, colour, adds) => {
  for (let k = at + HEADER; k < data[at + RUNS_END]; k += 2) {
    const from = corner + data[k];
    blendRun(frame, from, from + data[k + 1], colour, weightOf(colour >>> 24), adds);
  }
};

const blendFaintMask: typeof blendMask = (frame, corner, data, at, colour, adds) => {
  const solidEnd = data[at + SOLID_END], end = data[at + SOFT_END];
  const weight = weightOf(colour >>> 24);
  colour |= OPAQUE;
  for (let k = data[at + RUNS_END]; k < solidEnd; k++) {
    const p = corner + data[k] | 0;
    frame[p] = adds ? plus(frame[p], colour, weight) : over(frame[p], colour, weight);
  }
  for (let k = solidEnd; k < end; k++) {
    const word = data[k], p = corner + (word >> 8) | 0;
    const share = Math.imul(word & 255, weight) + 128 >> 8;
    frame[p] = adds ? plus(frame[p], colour, share) : over(frame[p], colour, share);
  }
};

/** Like `blendMask`, for a sprite with colours of its own. Only the alpha of `tint` is used. */
export const blendSprite: typeof blendMask = (frame, corner, data, at, tint, adds) => {
  if (data[at + RUNS_END] > at + HEADER) blendColourRuns(frame, corner, data, at, tint, adds);
  if (adds || tint >>> 24 !== 255) return blendFaintSprite(frame, corner, data, at, tint, adds);
  const solidEnd = data[at + SOLID_END], end = data[at + SOFT_END];
  let k = data[at + RUNS_END];
  for (; k < solidEnd; k += 2) frame[corner + data[k] | 0] = data[k + 1];
  for (; k < end; k += 2) {
    const word = data[k], p = corner + (word >> 8) | 0;
    frame[p] = scaled(frame[p], 256 - (word & 255)) + data[k + 1] | 0;
  }
};

const blendColourRuns: typeof blendMask = (frame, corner, data, at, tint, adds) => {
  const weight = weightOf(tint >>> 24), runsEnd = data[at + RUNS_END];
  for (let k = at + HEADER; k < runsEnd;) {
    let p = corner + data[k] | 0;
    const end = k + 2 + data[k + 1] | 0;
    if (weight === 256 && !adds) { for (k += 2; k < end; k++, p++) frame[p] = data[k]; }
    else for (k += 2; k < end; k++, p++) frame[p] = (adds ? plus : over)(frame[p], data[k], weight);
  }
};

const blendFaintSprite: typeof blendMask = (frame, corner, data, at, tint, adds) => {
  const solidEnd = data[at + SOLID_END], end = data[at + SOFT_END];
  const weight = weightOf(tint >>> 24);
  for (let k = data[at + RUNS_END]; k < solidEnd; k += 2) {
    const p = corner + data[k] | 0;
    frame[p] = adds ? plus(frame[p], data[k + 1], weight) : over(frame[p], data[k + 1], weight);
  }
  for (let k = solidEnd; k < end; k += 2) {
    const word = data[k], p = corner + (word >> 8) | 0;
    const old = frame[p], share = Math.imul(word & 255, weight) + 128 >> 8;
    const sum = plus(adds ? old : over(old, 0, share), data[k + 1], weight);
    // Two roundings could leave an opaque pixel with an alpha of 254.
    frame[p] = sum | (old >>> 24 === 255 ? OPAQUE : 0);
  }
};
