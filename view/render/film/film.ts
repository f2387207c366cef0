import { CELL_SHIFT, Damage } from "../damage.ts";
import { Surface } from "../surface.ts";
import * as pixelMaths from "../pixel.ts";
import { Slivers } from "../raster/slivers.ts";

const { overPremultiplied, plus, scaled } = pixelMaths, SIDE = 1 << CELL_SHIFT;

/** For each weight: after how many half-lives that much is left. */
const HALF_LIVES = Float64Array.from({ length: 256 }, (_, weight) => Math.log2(256 / weight));

/** Blends a run of a film onto a frame. Testing for clear pixels would cost more than it saves. */
type BlendRun = (
  frame: Int32Array,
  film: Int32Array,
  from: number,
  to: number,
  weight: number,
) => void;

const copyRun: BlendRun = (frame, film, from, to) => {
  for (let at = from; at < to; at++) frame[at] = film[at];
};

const addRun: BlendRun = (frame, film, from, to, weight) => {
  for (let at = from; at < to; at++) frame[at] = plus(frame[at], film[at], weight);
};

const coverRun: BlendRun = (frame, film, from, to, weight) => {
  if (weight === 256) {
    for (let at = from; at < to; at++) frame[at] = overPremultiplied(frame[at], film[at]);
  } else {
    for (let at = from; at < to; at++) {
      frame[at] = overPremultiplied(frame[at], scaled(film[at], weight));
    }
  }
};

/** For each alpha of a film's pixel: what shows through it of a frame of one colour. */
const behind = new Int32Array(256);

/** `coverRun`, for a frame that is all the colour in `behind`. */
const coverSolidRun: BlendRun = (frame, film, from, to, weight) => {
  for (let at = from; at < to; at++) {
    const pixel = weight === 256 ? film[at] : scaled(film[at], weight);
    frame[at] = behind[pixel >>> 24] + pixel | 0;
  }
};

/**
 * An offscreen surface that each drawing is painted on once, and that is blended onto each frame.
 *
 * If it fades, a cell's pixels are faded only when something new is painted on that cell. The
 * fading since then is applied as it is blended onto the frame. So its pixels depend on the
 * drawings alone, and not on which frames were shown.
 */
export class Film {
  readonly surface: Surface;
  readonly slivers: Slivers = new Slivers();
  /** The cells that have been painted on. */
  readonly inked: Damage;
  /** For each cell: how much of it shows, out of 256. */
  readonly #weights: Int32Array;
  /**
   * For each cell: the tick up to which its pixels are faded, and how often they have been faded.
   */
  readonly #fadedTo: Float64Array;
  readonly #fadings: Int32Array;

  /** `halfLife` is in ticks. */
  constructor(width: number, height: number, private readonly halfLife: number) {
    this.surface = new Surface(width, height);
    const { length } = (this.inked = new Damage(width, height)).cells;
    this.#weights = new Int32Array(length);
    this.#fadedTo = new Float64Array(length);
    this.#fadings = new Int32Array(length);
  }

  /** Erases it: to clear pixels, or to an opaque colour. */
  clear(colour = 0): void {
    this.surface.pixels.fill(colour);
    this.surface.opaque = colour !== 0;
    this.inked.clear();
    this.slivers.reset();
    this.#weights.fill(0);
  }

  /** Fades some cells up to a tick. Call this before painting on them at that tick. */
  prepare(cells: Damage, tick: number): void {
    const { inked, halfLife } = this;
    if (halfLife < Infinity) {
      cells.each((cell, x, y) => {
        if (inked.cells[cell] !== 0) return this.#fade(cell, x, y, tick);
        this.#fadedTo[cell] = tick;
        this.#fadings[cell] = 0;
      });
    }
    inked.add(cells);
  }

  /** Works out how much of each cell shows at a tick, and marks where that has changed. */
  showAt(tick: number, damage: Damage): void {
    const weights = this.#weights, fades = this.halfLife < Infinity;
    this.inked.each((cell, x, y) => {
      const weight = fades ? this.#weightAt(cell, tick) : 256;
      if (weight !== weights[cell]) damage.mark(x, y, x + 1, y + 1);
      weights[cell] = weight;
    });
  }

  /**
   * Blends it onto the damaged cells of `target`, additively if `adds`. Pass `solidColour` if those
   * cells are all that colour.
   */
  blendOnto(
    { pixels: frame, width }: Surface,
    damage: Damage,
    adds: boolean,
    solidColour?: number,
  ): void {
    const { pixels, opaque } = this.surface, { cells, columns, left, right } = damage;
    const blend = opaque
      ? copyRun
      : adds
      ? addRun
      : solidColour === undefined
      ? coverRun
      : coverSolidRun;
    const weights = this.#weights;
    if (blend === coverSolidRun) {
      behind.forEach((_, alpha) => behind[alpha] = scaled(solidColour!, 256 - alpha));
    }
    for (let top = damage.top; top < damage.bottom; top += SIDE) {
      const bottom = Math.min(damage.bottom, top + SIDE);
      let cell = (top >> CELL_SHIFT) * columns + (left >> CELL_SHIFT);
      for (let from = left, to = left; from < right; from = to) {
        // Neighbouring cells with the same weight are blended as one run.
        const weight = cells[cell] * weights[cell];
        for (; to < right && cells[cell] * weights[cell] === weight; cell++) to += SIDE;
        for (let y = top; y < bottom && weight > 0; y++) {
          blend(frame, pixels, y * width + from, y * width + Math.min(right, to), weight);
        }
      }
    }
  }

  /** How much of a cell's pixels is left at a tick, out of 256. It is rounded up, until it is gone. */
  #weightAt(cell: number, tick: number): number {
    const left = 256 * Math.exp(Math.LN2 * (this.#fadedTo[cell] - tick) / this.halfLife);
    return left < 1 ? 0 : Math.ceil(left - 1e-6);
  }

  #fade(cell: number, x: number, y: number, tick: number): void {
    const weight = this.#weightAt(cell, tick);
    if (weight >= 256) return;
    // The weight was rounded up, so the cell has been faded only up to a slightly earlier tick.
    this.#fadedTo[cell] = weight < 16
      ? tick
      : this.#fadedTo[cell] + this.halfLife * HALF_LIVES[weight];
    // The rounding is dithered. Fixed rounding would make faint ink stick, or vanish too soon.
    const rounding = 0x10001 * (Math.imul(++this.#fadings[cell], 0x9e3779b1) >>> 24);
    const { pixels, width, height } = this.surface, wide = Math.min(SIDE, width - x);
    for (
      let row = Math.min(SIDE, height - y), start = y * width + x;
      row > 0;
      row--, start += width
    ) {
      for (let at = start; at < start + wide; at++) {
        const pixel = pixels[at];
        pixels[at] = Math.imul(pixel & 0xff00ff, weight) + rounding >>> 8 & 0xff00ff |
          Math.imul(pixel >>> 8 & 0xff00ff, weight) + rounding & 0xff00ff00;
      }
    }
  }
}
