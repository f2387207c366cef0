// A primitive's head is one integer: its kind, these flags and its blend.
//
// Hot modules import the namespace, and copy what they need with `const { KIND } = heads`. V8 folds
// such a constant into the code, but loads an imported one each time, which slows a frame by a
// tenth.

/** The bits that hold an index into `KINDS`. */
export const KIND = 31;

export const STROKED = 1 << 5;
/** No colour was given, so it gets the default ink. Its `colour` holds only an opacity. */
export const INKED = 1 << 6;
/** Its line width is in pixels of the screen. */
export const PIXEL_LINE = 1 << 7;
/** Its sizes are in pixels of the screen. */
export const PIXEL_SIZE = 1 << 8;
/** An image that is not smoothed. */
export const PIXELATED = 1 << 9;
/** The y axis has been turned over since the pen drew it. */
export const FLIPPED = 1 << 10;
/** Its paint is not the plain one. The display list keeps this flag up to date. */
export const PAINTED = 1 << 11;
/** It is not painted. It clips all that follows, up to the matching `END_CLIP`. */
export const CLIPS = 1 << 12;
/** An image that may lie edge to edge with others. */
export const TILE = 1 << 13;
/** It stands for many marks, which are in its own numbers. See draw/crowd.ts. */
export const CROWD = 1 << 14;

/** The bits from here up are an index into `BLENDS`. */
export const BLEND_SHIFT = 16;

/** The blend modes. Code relies on the first two, which need no canvas, being 0 and 1. */
export const BLENDS = [
  "normal",
  "lighter",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "difference",
] as const;
