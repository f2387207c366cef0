import type { Area } from "../../../view/render/damage.ts";
import { choosePalette, Dither, type Palette, sample } from "./dither.ts";

/** The transparent colour of a delta, which leaves a pixel as it was. No opaque colour is 0. */
export const UNCHANGED = 0;

/** The fewest colours that the changed pixels are dithered with. */
const MIN_COLOURS = 32;

/** The part of a frame that differs from the last, in at most 256 colours. */
export interface Delta extends Area {
  /** An index into `colours` for each pixel. */
  indexes: Uint8Array;
  colours: number[];
}

/** An open hash table of colours, and of their indexes plus 1. */
const keys = new Int32Array(4096), slots = new Uint16Array(4096);

/** A place is a pixel's position, stored as `row << ROW_SHIFT | column`. */
const ROW_SHIFT = 16, COLUMN = 0xffff;

const indexOf = (place: number, width: number): number =>
  (place >> ROW_SHIFT) * width + (place & COLUMN);

/** A sparse list of pixels. It is quicker than their bounding box when they are far apart. */
interface Changes {
  /** The box around them. */
  box: Area;
  places: Int32Array;
  /** The new colour at each place. */
  colours: Int32Array;
}

/** The delta of these changes. It is valid with up to 256 colours, and counting stops at 258. */
function deltaOf({ box, places, colours: wanted }: Changes): Delta {
  const { x, y, width, height } = box, indexes = new Uint8Array(width * height);
  const colours = places.length < indexes.length ? [UNCHANGED] : [];
  const corner = y * width + x;
  slots.fill(0);
  for (let n = 0; n < places.length; n++) {
    const colour = wanted[n];
    let slot = Math.imul(colour, 0x9e3779b1) >>> 20;
    while (keys[slot] !== colour && slots[slot] !== 0) slot = slot + 1 & 4095;
    if (slots[slot] === 0) {
      keys[slot] = colour;
      slots[slot] = colours.push(colour);
      if (colours.length > 257) break;
    }
    indexes[indexOf(places[n], width) - corner] = slots[slot] - 1;
  }
  return { x, y, width, height, indexes, colours };
}

interface FinderState {
  /** The frame before, as it was painted. */
  last: Int32Array;
  /** The first frame: as it was painted, and as it is shown. */
  first?: { painted: Int32Array; shown: Int32Array };
  palette?: Palette;
}

/** Finds the delta from each frame to the next. */
export class DeltaFinder {
  #dither: Dither | undefined;
  /** Scratch buffers for the changes, and for the colours to dither. */
  readonly #places: Int32Array;
  readonly #colours: Int32Array;
  readonly #fresh: Int32Array;

  constructor(
    private readonly width: number,
    height: number,
    readonly state: FinderState = { last: new Int32Array(width * height) },
  ) {
    this.#dither = state.palette && new Dither(state.palette);
    this.#places = new Int32Array(width * height);
    this.#colours = new Int32Array(width * height);
    this.#fresh = new Int32Array(width * height);
  }

  /** The delta for a frame that was repainted in these areas, if it differs from the last. */
  next(pixels: Int32Array, repainted: readonly Area[]): Delta | undefined {
    const { state } = this, changes = this.#findChanges(pixels, repainted);
    if (changes.places.length === 0) return undefined;
    let delta = deltaOf(changes);
    // If only UNCHANGED is too many, a delta that repaints the whole box may fit.
    if (delta.colours.length === 257) delta = deltaOf(this.#allOf(pixels, changes.box));
    if (delta.colours.length > 256) delta = deltaOf(this.#reduce(pixels, changes));
    state.first ??= { painted: pixels.slice(), shown: this.#asFrame(changes) };
    return delta;
  }

  /** These changes, applied to a blank frame. */
  #asFrame({ places, colours }: Changes): Int32Array {
    const frame = new Int32Array(this.#places.length);
    for (let n = 0; n < places.length; n++) frame[indexOf(places[n], this.width)] = colours[n];
    return frame;
  }

  /** The colour to show. A pixel back at its first colour is dithered as in the first frame. */
  #shown(colour: number, at: number): number {
    const { first } = this.state;
    return first !== undefined && colour === first.painted[at] ? first.shown[at] : colour;
  }

  /** Finds the pixels that differ from the last frame, and brings that up to date. */
  #findChanges(pixels: Int32Array, repainted: readonly Area[]): Changes {
    const { width, state: { last } } = this, places = this.#places, colours = this.#colours;
    let left = width, right = 0, top = Infinity, bottom = 0, count = 0;
    for (const area of repainted) {
      for (let y = area.y; y < area.y + area.height; y++) {
        const before = count;
        for (let x = area.x, at = y * width + x, end = x + area.width; x < end; x++, at++) {
          if (pixels[at] === last[at]) continue;
          places[count] = y << ROW_SHIFT | x;
          colours[count++] = this.#shown(last[at] = pixels[at], at);
        }
        if (count === before) continue;
        left = Math.min(left, places[before] & COLUMN);
        right = Math.max(right, (places[count - 1] & COLUMN) + 1);
        top = Math.min(top, y);
        bottom = Math.max(bottom, y + 1);
      }
    }
    const box = { x: left, y: top, width: right - left, height: bottom - top };
    return { box, places: places.subarray(0, count), colours: colours.subarray(0, count) };
  }

  /** Every pixel of a box, whether it has changed or not. */
  #allOf(pixels: Int32Array, box: Area): Changes {
    const places = new Int32Array(box.width * box.height), colours = new Int32Array(places.length);
    for (let y = box.y, n = 0; y < box.y + box.height; y++) {
      for (let x = box.x, at = y * this.width + x; x < box.x + box.width; x++, at++, n++) {
        places[n] = y << ROW_SHIFT | x;
        colours[n] = this.#shown(pixels[at], at);
      }
    }
    return { box, places, colours };
  }

  /**
   * The colours to dither, with `UNCHANGED` for the rest, and the size of palette that is left for
   * them. Uncovered background keeps the colours of the first frame, if `MIN_COLOURS` are then
   * left.
   */
  #toDither(pixels: Int32Array, { places, colours }: Changes): [Int32Array, number] {
    const { width, state: { first } } = this;
    if (!first) return [colours, 255];
    const { painted } = first, uncovered = new Set<number>();
    const fresh = this.#fresh.subarray(0, colours.length);
    fresh.set(colours);
    for (let n = 0, latest = UNCHANGED; n < places.length; n++) {
      const at = indexOf(places[n], width);
      if (pixels[at] !== painted[at]) continue;
      fresh[n] = UNCHANGED;
      if (colours[n] === latest) continue;
      if (uncovered.add(latest = colours[n]).size > 255 - MIN_COLOURS) return [colours, 255];
    }
    return [fresh, 255 - uncovered.size];
  }

  /** Dithers changes in place. The palette is kept while it fits, to avoid flicker. */
  #reduce(pixels: Int32Array, changes: Changes): Changes {
    const [dithered, room] = this.#toDither(pixels, changes), samples = sample(dithered, UNCHANGED);
    const size = this.state.palette?.size ?? Infinity;
    if (size > room || size < room - 2 * MIN_COLOURS || !this.#dither!.fits(samples)) {
      // The rest of the picture counts too, since what moves will uncover it.
      const all = new Int32Array([...samples, ...sample(pixels, UNCHANGED)]);
      this.state.palette = choosePalette(
        all,
        room === 255 ? room : Math.max(MIN_COLOURS, room - 16),
      );
      this.#dither = new Dither(this.state.palette);
      this.state.palette.error = this.#dither.meanError(samples);
    }
    const dither = this.#dither!, { places, colours } = changes;
    for (let n = 0; n < places.length; n++) {
      if (dithered[n] === UNCHANGED) continue;
      colours[n] = dither.at(dithered[n], places[n] & COLUMN, places[n] >> ROW_SHIFT);
    }
    return changes;
  }
}
