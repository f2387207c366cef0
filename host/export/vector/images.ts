// Preparing images for an SVG or a PDF.

import type { Buffer } from "node:buffer";
import { skia } from "../../../platform/skia.ts";
import type { Drawable } from "../../../view/graphics.ts";

/** An enlarged image has at most this many pixels along a side. */
const MAX_SIDE = 4096;

const made = new WeakMap<Drawable, Map<number, Drawable>>();

/**
 * An image whose pixels must stay square, enlarged for a place of this size in a vector file. Many
 * viewers smooth every image, and this leaves them less than a pixel to blur.
 */
export function sharpened(image: Drawable, width: number, height: number): Drawable {
  const wanted = Math.ceil(2 * Math.max(width / image.width, height / image.height) - 0.01);
  const factor = Math.min(wanted, Math.floor(MAX_SIDE / Math.max(image.width, image.height)));
  if (factor <= 1) return image;
  const byFactor = made.get(image) ?? new Map<number, Drawable>();
  if (!byFactor.has(factor)) {
    const wide = factor * image.width, high = factor * image.height;
    const context = skia.context(wide, high);
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, wide, high);
    made.set(image, byFactor.set(factor, context.getImageData(0, 0, wide, high)));
  }
  return byFactor.get(factor)!;
}

export function pngOf(image: Drawable): Buffer {
  const context = skia.context(image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.canvas.toBufferSync("png");
}
