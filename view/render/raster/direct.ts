// Paints the entries that need no canvas: sprites, dots, boxes and lines.

import type { Damage } from "../damage.ts";
import { blendMask, blendSprite } from "./blend.ts";
import { paintBox } from "./box.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import * as pixelMaths from "../pixel.ts";
import { paintSegment } from "./segment.ts";
import type { Slivers } from "./slivers.ts";
import { SpriteCutter } from "./sprite_cutter.ts";

const { BOTTOM, ENTRY, HOW, LEFT, RIGHT, TINT, TOP } = entryLayout;
const { ADDS, BOX, DETAIL_SHIFT, DOT, FIRST_LISTED, MASK, METHOD, SEGMENT } = entryLayout;
const { over, plus, weightOf } = pixelMaths;

/** A picture, and the entries and sprites that are to be painted on it. */
export interface Painting {
  readonly pixels: Int32Array;
  readonly entries: Int32Array;
  readonly sprites: Int32Array;
}

const cutter = new SpriteCutter();

/**
 * Paints the entries from `from` up to `to` on the damaged cells. It stops at the first listed
 * entry, and returns where it stopped.
 */
export function paintDirectly(
  { pixels, entries, sprites }: Painting,
  from: number,
  to: number,
  damage: Damage,
  slivers: Slivers,
): number {
  const { width, rectangular, left: leftmost, top: upper, right: rightmost, bottom: lower } =
    damage;
  for (let at = from * ENTRY; at < to * ENTRY; at += ENTRY) {
    const how = entries[at + HOW], method = how & METHOD;
    if (method >= FIRST_LISTED) return at / ENTRY;
    const top = entries[at + TOP], bottom = entries[at + BOTTOM];
    if (bottom <= upper || top >= lower) continue;
    const left = entries[at + LEFT], right = entries[at + RIGHT];
    const within = rectangular && left >= leftmost && right <= rightmost && top >= upper &&
      bottom <= lower;
    if (!within && !damage.touches(left, top, right, bottom)) continue;
    const tint = entries[at + TINT], adds = (how & ADDS) !== 0, corner = top * width + left | 0;
    if (method === DOT) {
      const colour = tint | 0xff000000, weight = weightOf(tint >>> 24), old = pixels[corner];
      pixels[corner] = adds ? plus(old, colour, weight) : over(old, colour, weight);
    } else if (method === BOX) paintBox(pixels, damage, entries, at, slivers);
    else if (method === SEGMENT) paintSegment(pixels, damage, entries, at);
    else {
      const whole = within || damage.covers(left, top, right, bottom);
      const address = how >> DETAIL_SHIFT, mask = method === MASK;
      const data = whole ? sprites : cutter.cut(sprites, address, mask, left, top, damage);
      if (mask) blendMask(pixels, corner, data, whole ? address : 0, tint, adds);
      else blendSprite(pixels, corner, data, whole ? address : 0, tint, adds);
    }
  }
  return to;
}
