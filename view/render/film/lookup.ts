// What blended drawings do to any colour behind them.
//
// Every blend mode treats each channel of each pixel by itself. So the drawings are painted over
// several greys, evenly spaced from black to white, and those pictures are a lookup table: the result
// over any other colour is interpolated between the two nearest greys, channel by channel.

import { Raster } from "../../list/content.ts";
import { DisplayList } from "../../list/display_list.ts";
import { BLENDS } from "../../list/head.ts";
import { BLACK, pack } from "../../list/packed_colour.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Images } from "../../views/pile.ts";

/** The blends whose result is linear in the colour behind, as bits of `Pile.blends`. */
const LINEAR = (["normal", "multiply", "screen"] as const)
  .reduce((bits, blend) => bits | 1 << BLENDS.indexOf(blend), 0);

/** Other blends are linear in pieces. Interpolation is off only between the two greys at a bend. */
const GREYS_FOR_BENDS = 16;

/** How many greys a table needs, for drawings with these `Pile.blends`. */
export function greysFor(blends: number): number {
  return blends & ~LINEAR ? GREYS_FOR_BENDS : 2;
}

/** Grey number `n` of so many. */
export function greyOf(n: number, greys: number): number {
  const level = 255 * n / (greys - 1);
  return pack(level, level, level, 255);
}

/** The colour that pixel `at` has over the opaque colour `behind`. */
export function lookUp(table: readonly Int32Array[], at: number, behind: number): number {
  const steps = table.length - 1;
  let result = BLACK;
  for (let shift = 0; shift < 24; shift += 8) {
    const place = (behind >> shift & 255) * steps / 255, n = Math.min(place | 0, steps - 1);
    const low = table[n][at] >> shift & 255, high = table[n + 1][at] >> shift & 255;
    result |= low + (high - low) * (place - n) + 0.5 << shift;
  }
  return result;
}

/** The images that show flattened drawings on a film with this `base`. */
export function imagesOver({ list, overGreys }: Images, base: number | undefined): DisplayList {
  if (base === undefined || overGreys.length === 0) return list;
  const exact = overGreys.find((_, n) => greyOf(n, overGreys.length) === base);
  if (exact) return exact;
  // The lists differ only in the pixels of their images. A clear pixel was never painted on.
  const [overBlack] = overGreys, images = new DisplayList(), p = new Primitive();
  for (let i = 0; i < overBlack.length; i++) {
    const table = overGreys.map((each) => (each.content(i) as Raster).pixels);
    const { width, height, pixels } = overBlack.read(i, p).content as Raster;
    const overBase = pixels.map((pixel, at) => pixel === 0 ? 0 : lookUp(table, at, base));
    p.content = new Raster(width, height, overBase);
    images.add(p);
  }
  return images;
}
