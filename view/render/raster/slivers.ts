import { EDGE_BITS } from "../plan/entry_layout.ts";

/** Areas are in units of 1 / `WHOLE` of a pixel, which is as fine as the edges of boxes. */
const WHOLE_BITS = 2 * EDGE_BITS;
const WHOLE = 1 << WHOLE_BITS, FIELDS = 3;

/** A dithered rounding offset for a pixel, so that tiny boxes keep their ink on average. */
export function roundingAt(pixel: number): number {
  return Math.imul(Math.imul(pixel, 0x9e3779b1) >>> 9 ^ pixel, 0x85ebca6b) >>> 32 - WHOLE_BITS;
}

/**
 * Paints slivers: the pieces of opaque boxes that cover only part of a pixel.
 *
 * Successive slivers in one pixel are assumed to lie side by side, and their coverages are added.
 * Ordinary blending would let the background show through tiles that are smaller than a pixel.
 */
export class Slivers {
  /**
   * For each pixel: its colour before its slivers, its colour now, and `#round` with the coverage.
   */
  #state = new Int32Array(0);
  #round = 1;

  /** Forgets the slivers so far. */
  reset(): void {
    if (++this.#round < 1 << 30 - WHOLE_BITS) return;
    this.#round = 1;
    this.#state.fill(0);
  }

  /** Covers `share` of pixel `at`, out of `1 << WHOLE_BITS`. */
  paint(frame: Int32Array, at: number, colour: number, share: number): void {
    if (this.#state.length < FIELDS * frame.length) {
      this.#state = new Int32Array(FIELDS * frame.length);
    }
    const state = this.#state, k = FIELDS * at;
    const pixel = frame[at], round = this.#round << WHOLE_BITS + 1;
    let before = state[k + 2] - round;
    if (state[k + 1] !== pixel || before < 0 || before + share > WHOLE) {
      state[k] = pixel;
      before = 0;
    }
    const under = state[k], after = before + share, rounding = roundingAt(at);
    let result = 0, most = 255;
    // Alpha comes first, since no channel may be above it.
    for (let shift = 24; shift >= 0; shift -= 8) {
      const gap = (colour >> shift & 255) - (under >> shift & 255);
      // The step is the difference of two rounded totals, so that rounding errors do not add up.
      const step = (gap * after + rounding >> WHOLE_BITS) -
        (gap * before + rounding >> WHOLE_BITS);
      const channel = Math.max(0, Math.min(most, (pixel >> shift & 255) + step));
      if (shift === 24) most = channel;
      result |= channel << shift;
    }
    frame[at] = state[k + 1] = result;
    state[k + 2] = round + after;
  }
}
