// How a plan stores a primitive. list/head.ts says how to import these constants.

/** Integers in an entry. */
export const ENTRY = 6;

// Offsets in an entry: the box of pixels that it may touch, its colour, and how to paint it.
export const LEFT = 0, TOP = 1, RIGHT = 2, BOTTOM = 3, TINT = 4, HOW = 5;

/** The bits of `HOW` that name a method. */
export const METHOD = 7;
/** Blended from a sprite that holds only coverage. Its detail is the sprite's address. */
export const MASK = 0;
/** Blended from a sprite that holds colours. Its detail is the sprite's address. */
export const SPRITE = 1;
/** An upright rectangle. Its detail is how far each edge lies inside its outermost pixels. */
export const BOX = 2;
/** One pixel. */
export const DOT = 3;
/** A thin, straight line. See segment_entry.ts for its detail. */
export const SEGMENT = 4;
/**
 * An entry with this method or a later one is "listed": its detail is an index into `Plan.shapes`.
 */
export const FIRST_LISTED = 5;
/** Drawn by the canvas. */
export const CANVAS = 5;
/** An unturned grid, or a small shape that is traced. */
export const RASTER = 6;
/** Where a clip begins or ends. Its box is the whole picture, since it changes what others paint. */
export const CLIP = 7;

/** The bit of `HOW` for the `lighter` blend, which adds the colour to what is behind. */
export const ADDS = 8;
/** The bits of `HOW` from here up are the method's detail. */
export const DETAIL_SHIFT = 4;
/** The bits for each edge of a box: left, top, right and bottom. */
export const EDGE_BITS = 7;
