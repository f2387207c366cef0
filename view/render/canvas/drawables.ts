import { LoadedImage, type Picture } from "../../draw/image.ts";
import type { Drawable, Graphics } from "../../graphics.ts";
import type { Raster } from "../../list/content.ts";
import { WHITE } from "../../list/packed_colour.ts";

/** A picture's cache of tinted copies is emptied when it holds this many pixels. */
const MOST_TINTED = 1 << 22;

const made = new WeakMap<Picture, Map<number, Drawable>>();

/** A picture in the form that a canvas draws, with its colours multiplied by those of `tint`. */
export function drawableOf(graphics: Graphics, picture: Picture, tint: number): Drawable {
  tint |= 0xff000000;
  if (picture instanceof LoadedImage && tint === WHITE) return picture.drawable;
  if (!made.has(picture)) made.set(picture, new Map());
  const byTint = made.get(picture)!, known = byTint.get(tint);
  if (known) return known;
  const raster = picture instanceof LoadedImage ? picture.raster : picture;
  if (byTint.size * (raster.pixels.length + 1000) > MOST_TINTED) byTint.clear();
  const drawable = graphics.drawable(tinted(raster, tint), raster.width, raster.height);
  byTint.set(tint, drawable);
  return drawable;
}

function tinted({ pixels }: Raster, tint: number): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  return tint === WHITE
    ? bytes
    : bytes.map((byte, at) => byte * (tint >>> 8 * (at & 3) & 255) / 255);
}
