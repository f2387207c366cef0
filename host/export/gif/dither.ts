import { quantize } from "../../../deps/gifenc.ts";
import { pack } from "../../../view/list/packed_colour.ts";

/** About how many pixels a palette is made from. */
const SAMPLES = 12_000;

/** At most this share of a palette is given to the commonest colours, which then stay exact. */
const PINNED = 0.375;

const CACHE_BITS = 18;

/** The 8×8 Bayer matrix of ordered dithering, with thresholds from 0 to 63. */
const THRESHOLDS = Uint8Array.from({ length: 64 }, (_, i) => {
  const y = i >> 3, x = i & 7 ^ y;
  return [0, 1, 2].reduce((sum, bit) => sum << 2 | (x >> bit & 1) << 1 | y >> bit & 1, 0);
});

/** Pixels from all over a picture, but for those that are `blank`. */
export function sample(pixels: Int32Array, blank: number): Int32Array {
  const samples = new Int32Array(Math.min(SAMPLES, pixels.length));
  let count = 0;
  for (let n = 0; n < pixels.length && count < samples.length; n++) {
    // Steps of the golden ratio line up with no pattern that a picture may have.
    const turns = n * 0.6180339887498949;
    const colour = pixels[(turns - Math.floor(turns)) * pixels.length | 0];
    if (colour !== blank) samples[count++] = colour;
  }
  return samples.subarray(0, count);
}

/** Colours for a picture that has too many. */
export interface Palette {
  colours: number[];
  /** How many colours it was allowed. */
  size: number;
  /** Its mean error on the picture that it was made for. A later picture may not be much worse. */
  error: number;
}

export function choosePalette(samples: Int32Array, size: number): Palette {
  const counts = new Map<number, number>();
  for (const colour of samples) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]);
  const pinned = commonest.slice(0, PINNED * size).filter(([, count]) =>
    count >= samples.length / 1000
  );
  const chosen = new Set(pinned.map(([colour]) => colour));
  const rest = samples.filter((c) => !chosen.has(c));
  const rounded = rest.length > 0 ? quantize(new Uint8Array(rest.buffer), size - chosen.size) : [];
  for (const [r, g, b] of rounded) chosen.add(pack(r, g, b, 255));
  // The quantiser merges close shades even when it has room for them.
  for (const [colour] of commonest) if (chosen.size < size) chosen.add(colour);
  return { colours: [...chosen], size, error: 0 };
}

/**
 * Shows any colour as a pattern of two of a palette's. The pattern depends only on the colour and
 * the place, so what stands still does not shimmer.
 */
export class Dither {
  readonly #colours: Int32Array;
  /** For each slot, a colour and its mix: two indexes, a share from 0 to 64, and the error. */
  readonly #cache = new Int32Array(2 << CACHE_BITS);
  /** For each coarse colour, the index that was last found nearest. A search begins there. */
  readonly #guesses = new Uint8Array(1 << 15);
  readonly #neighbours: (Int32Array | undefined)[];

  constructor(private readonly palette: Palette) {
    this.#colours = Int32Array.from(palette.colours);
    this.#neighbours = palette.colours.map(() => undefined);
  }

  /** Whether the palette fits these samples about as well as the picture that it was made for. */
  fits(samples: Int32Array): boolean {
    return this.meanError(samples) <= 1.3 * this.palette.error + 0.3;
  }

  /** The colour of the palette that stands for `colour` at a place. */
  at(colour: number, x: number, y: number): number {
    const mix = this.#mix(colour), threshold = THRESHOLDS[(y & 7) << 3 | x & 7];
    // 8 where the threshold is below the share. A branch here could not be predicted.
    const shift = threshold - (mix >> 16 & 127) >> 31 & 8;
    return this.#colours[mix >> shift & 255];
  }

  meanError(samples: Int32Array): number {
    return samples.reduce((sum, colour) => sum + (this.#mix(colour) >>> 23), 0) /
      (samples.length || 1);
  }

  #mix(colour: number): number {
    const cache = this.#cache, slot = 2 * (Math.imul(colour, 0x9e3779b1) >>> 32 - CACHE_BITS);
    if (cache[slot] !== colour) {
      cache[slot] = colour;
      cache[slot + 1] = this.#search(colour);
    }
    return cache[slot + 1];
  }

  /** The palette, nearest to one of its colours first. Each entry is squared distance << 8 | index. */
  #around(index: number): Int32Array {
    return this.#neighbours[index] ??= byDistance(this.#colours, this.#colours[index]);
  }

  /** The index of the nearest colour. A tie goes to the lowest index, whatever the guess. */
  #nearest(colour: number): number {
    const colours = this.#colours;
    const coarse = colour >> 3 & 31 | colour >> 6 & 31 << 5 | colour >> 9 & 31 << 10;
    const guess = this.#guesses[coarse], around = this.#around(guess);
    // By the triangle inequality, nothing over twice as far from the guess can be nearer than it.
    const reach = 4 * squaredDistance(colour, colours[guess]);
    let best = 0x7fffffff;
    for (let n = 0; n < around.length && around[n] >> 8 <= reach; n++) {
      const index = around[n] & 255;
      best = Math.min(best, squaredDistance(colour, colours[index]) << 8 | index);
    }
    return this.#guesses[coarse] = best & 255;
  }

  #search(colour: number): number {
    const colours = this.#colours, near = this.#nearest(colour), around = this.#around(near);
    const error = squaredDistance(colour, colours[near]);
    let other = near, share = 0, least = error;
    for (let n = 1; n < around.length; n++) {
      const length = around[n] >> 8, index = around[n] & 255;
      // A mix this wide costs at least (√(error × length) − error) / 10, and the rest are wider.
      const most = 10 * least + error + 0.001;
      if (error * length > most * most || error === 0) break;
      const along = (error + length - squaredDistance(colour, colours[index])) / 2;
      if (along <= 0) continue;
      // The remaining error of the mix, plus a penalty for its grain.
      const t = along / length, cost = error - t * along + 0.1 * t * (1 - t) * length;
      if (cost < least || cost === least && least < error && index < other) {
        other = index, share = t, least = cost;
      }
    }
    return near | other << 8 | Math.round(64 * share) << 16 | Math.sqrt(error) << 23;
  }
}

function byDistance(colours: Int32Array, from: number): Int32Array {
  return colours.map((colour, index) => squaredDistance(colour, from) << 8 | index).sort();
}

function squaredDistance(a: number, b: number): number {
  const red = (a & 255) - (b & 255), green = (a >> 8 & 255) - (b >> 8 & 255);
  const blue = (a >> 16 & 255) - (b >> 16 & 255);
  return red * red + green * green + blue * blue;
}
