// What the GPU painter needs from a GPU. It names no type of the DOM, so Deno programs can import it.

import type { Area } from "../damage.ts";
import type { Surface } from "../surface.ts";

/** A texture as large as the frame. Its colours are premultiplied by their alpha. */
export type Texture = object;

/**
 * Where a texture lies. Pixel `u`, `v` of the frame shows the point `x + xx * u + xy * v - left`,
 * `y + yx * u + yy * v - top` of the texture. Textures that differ only in `left` and `top` leave
 * no seam.
 */
export interface Placing {
  x: number;
  y: number;
  xx: number;
  xy: number;
  yx: number;
  yy: number;
  left: number;
  top: number;
}

/** The placing of a texture that covers the frame pixel for pixel. */
export const IN_PLACE: Placing = { x: 0, y: 0, xx: 1, xy: 0, yx: 0, yy: 1, left: 0, top: 0 };

/**
 * A quad is this many integers: four for its place, a packed colour, and one that packs its kind,
 * its flags and a detail. list/head.ts says how to import these constants.
 */
export const QUAD = 6;
/**
 * A sprite. Its place is a box of pixels, and its detail is where the sprite starts in the atlas.
 */
export const SPRITE_QUAD = 0;
/** A filled rectangle. Its place is a box of pixels. */
export const FILLED_QUAD = 1;
/**
 * A line. Its place is a middle and a vector to one end, and its detail a width, in `LINE_PARTS`.
 */
export const LINE_QUAD = 2;
export const FLAT_ENDS = 4, ADDING = 8, QUAD_DETAIL_SHIFT = 4;

/** Lines are given in units of 1 / this of a pixel. */
export const LINE_PARTS = 1024;

/** The width of the sprite atlas in pixels. Every WebGL2 allows textures this wide. */
export const SPRITE_ROW = 2048;

/** A GPU. Any method may throw, after which the device cannot be used. */
export interface Device {
  /** The most rows that the sprite atlas can have. */
  readonly mostSpriteRows: number;
  /** Sets the size of the frame, and frees every texture. */
  resize(width: number, height: number): void;
  newTexture(): Texture;
  free(texture: Texture): void;
  /** Copies an area of a surface to the same area of a texture. */
  upload(texture: Texture, surface: Surface, area: Area): void;
  /** Replaces the sprite atlas with an empty one of so many rows. */
  reserveSprites(rows: number): void;
  /** Uploads the rows of the sprite atlas from `from` up to `to`. */
  uploadSprites(pixels: Int32Array, from: number, to: number): void;
  /** Clears a texture, and makes it the target of later drawing. */
  begin(texture: Texture): void;
  /** Makes these areas of the frame the target of later drawing. The rest keeps its picture. */
  beginFrame(areas: readonly Area[]): void;
  draw(quads: Int32Array, count: number): void;
  /** Draws a texture over an area, or `adds` it. */
  drawTexture(texture: Texture, area: Area, adds: boolean, placing: Placing): void;
  /** Throws if any earlier call failed, or the GPU has been lost. */
  check(): void;
}
