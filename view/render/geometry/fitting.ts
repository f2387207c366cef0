// Fitting projected primitives to the pixels of a picture.

import * as heads from "../../list/head.ts";
import * as kinds from "../../list/kinds.ts";
import type { Primitive } from "../../list/primitive.ts";

const { TILE } = heads, { RECT } = kinds;

/**
 * Shapes from this half-size up are snapped. It is just under 0.5, to allow for rounding errors.
 */
const HALF_PIXEL = 0.49999;

/** The nearest whole pixel. The extra 0.00013 stops two edges near a half from rounding apart. */
const whole = (edge: number): number => Math.floor(edge + 0.50013);

/**
 * The edge on one `side`, -1 or 1, of something that lies `half` to each side of `centre`.
 *
 * Two shapes that each cover half a pixel would let a quarter of what is behind them through. So
 * edges are put on whole pixels, unless the shape is thinner than one and might vanish.
 */
export function edgeOf(centre: number, half: number, side: number): number {
  return half < HALF_PIXEL ? centre + side * half : whole(centre + side * half);
}

/** Whether an angle is a whole number of quarter turns. */
export function isQuarterTurn(angle: number): boolean {
  const quarters = angle * (2 / Math.PI);
  return Math.abs(quarters - Math.floor(quarters + 0.5)) < 1e-6;
}

/** Whether `p` is a block: an upright rectangle or tile, which others may lie edge to edge with. */
export function isBlock(p: Primitive): boolean {
  if (!(p.head & TILE) && (p.kind !== RECT || p.stroked)) return false;
  const { corner, stretch } = p.paint.fields;
  return !corner && (!stretch || stretch.straight && Math.abs(stretch.xx) === 1) &&
    isQuarterTurn(p.angle);
}

/** Whether a block has been turned onto its side. */
export function isSideways({ angle }: Primitive): boolean {
  return angle !== 0 && Math.abs(Math.sin(angle)) > 0.5;
}

/** Puts the edges of a block on whole pixels. */
export function snap(p: Primitive): void {
  const sideways = isSideways(p), wide = sideways ? p.b : p.a, high = sideways ? p.a : p.b;
  const left = edgeOf(p.x, wide, -1), right = edgeOf(p.x, wide, 1);
  const top = edgeOf(p.y, high, -1), bottom = edgeOf(p.y, high, 1);
  p.x = (left + right) / 2;
  p.y = (top + bottom) / 2;
  p.a = (sideways ? bottom - top : right - left) / 2;
  p.b = (sideways ? right - left : bottom - top) / 2;
}

/**
 * A shape that reaches less than this many pixels from its centre is a speck, too small to draw.
 */
export const SPECK = 0.5;

/** An alpha below this would mostly be lost to rounding. */
const FAINTEST = 3;

/**
 * A colour with its alpha multiplied by `share`. An alpha too small to show is dithered by `x` and
 * `y`, to either `FAINTEST` or 0, so that a crowd of specks keeps its shade.
 */
export function thinned(colour: number, share: number, x: number, y: number): number {
  const alpha = (colour >>> 24) * share;
  if (alpha >= FAINTEST / 2) return colour & 0xffffff | alpha + 0.5 << 24;
  const lot = Math.imul(Math.imul(x * 65521, 0x9e3779b1) >>> 7 ^ y * 65519, 0x85ebca6b) >>> 8;
  return colour & 0xffffff | (lot * FAINTEST < alpha * 0x1000000 ? FAINTEST << 24 : 0);
}

/** Enlarges a speck to reach `SPECK`, and makes it fainter in proportion to its area. */
export function enlarge(p: Primitive, reach: number): void {
  const factor = SPECK / reach;
  p.a *= factor;
  p.b *= factor;
  p.unit *= factor;
  p.lineWidth *= factor;
  p.colour = thinned(p.colour, 1 / (factor * factor), p.x, p.y);
}
