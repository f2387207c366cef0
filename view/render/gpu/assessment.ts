// Which entries of a plan suit the GPU, and whether it pays to give them to it.

import { StoredShape } from "../../draw/stored_shape.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { BLEND_SHIFT, CLIPS } from "../../list/head.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import type { Plan } from "../plan/plan.ts";

const { BOTTOM, ENTRY, HOW, LEFT, RIGHT, TOP } = entryLayout;
const { ADDS, BOX, CANVAS, CLIP, DETAIL_SHIFT, DOT, MASK, METHOD, SEGMENT, SPRITE } = entryLayout;

/** Entries that the CPU paints on a clear sheet. Either they all cover, or they all add. */
export interface Patch {
  from: number;
  to: number;
  adds: boolean;
}

export interface Survey {
  /** In order. The GPU draws the entries between them. */
  patches: Patch[];
  /** The work that the GPU would save, counted in pixels that the CPU blends. */
  worth: number;
}

/** Each patch is a copy to the GPU, which may have to wait for it. */
export const MOST_PATCHES = 32;

// What it costs to paint a patch apart and send it: once, and for each pixel.
const PATCH_COST = 20_000, PIXEL_COST = 4;

/** The index in `BLENDS` of primitive `i`; or Infinity, if its parts have blends of their own. */
export function blendOf(list: DisplayList, i: number): number {
  const content = list.content(i);
  return content instanceof StoredShape && content.blends ? Infinity : list.head(i) >> BLEND_SHIFT;
}

/** The work that the GPU saves by drawing an entry; or -1, if it cannot. */
function savedBy(method: number, detail: number, width: number, height: number): number {
  if (method === MASK || method === SPRITE || method === DOT) return width * height;
  // Boxes that cover parts of pixels are joined up by the CPU, so that nothing shows between them.
  if (method === BOX && detail === 0) return width * height >> 1;
  return method === SEGMENT ? 8 * (width + height) : -1;
}

/** Gives nothing for a plan that must be painted over what is behind it, or has too many patches. */
export function survey(plan: Plan, pixels: number): Survey | undefined {
  const { entries, length, shapes } = plan, patches: Patch[] = [];
  let worth = 0, patched = 0, clips = 0, clipStart = 0, patch: Patch | undefined;
  for (let n = 0, at = 0; n < length; n++, at += ENTRY) {
    const how = entries[at + HOW], method = how & METHOD, detail = how >>> DETAIL_SHIFT;
    const width = entries[at + RIGHT] - entries[at + LEFT];
    const height = entries[at + BOTTOM] - entries[at + TOP];
    if (method === CLIP) {
      if (clips === 0) clipStart = n;
      clips += shapes.head(detail) & CLIPS ? 1 : -1;
      if (patch && patch.to > clipStart) patch.to = n + 1;
      continue;
    }
    const saved = clips > 0 ? -1 : savedBy(method, detail, width, height);
    if (saved >= 0) {
      worth += saved;
      continue;
    }
    const blend = method === CANVAS ? blendOf(shapes, detail) : how & ADDS ? 1 : 0;
    const from = clips > 0 ? clipStart : n, adds = blend === 1;
    // At a clip's soft edge, what adds is cut after it has reached white, so it needs what is behind.
    if (blend > 1 || adds && clips > 0) return undefined;
    if (patch && patch.to >= from && patch.adds === adds) patch.to = n + 1;
    else if (patches.length === MOST_PATCHES) return undefined;
    else {
      patches.push(patch = { from, to: n + 1, adds });
      worth -= PATCH_COST;
      patched = 0;
    }
    const more = Math.min(width * height, pixels - patched);
    patched += more;
    worth -= PIXEL_COST * more;
  }
  return { patches, worth };
}
