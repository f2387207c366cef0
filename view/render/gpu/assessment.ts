// Which entries of a plan the GPU can draw, and how much work that would save.

import { StoredShape } from "../../draw/stored_shape.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { BLEND_SHIFT, CLIPS } from "../../list/head.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import type { Plan } from "../plan/plan.ts";

const { BOTTOM, ENTRY, HOW, LEFT, RIGHT, TOP } = entryLayout;
const { ADDS, BOX, CANVAS, CLIP, DETAIL_SHIFT, DOT, MASK, METHOD, SEGMENT, SPRITE } = entryLayout;

/**
 * A run of entries that the CPU paints on clear pixels, to upload. All are normal, or all additive.
 */
export interface CpuSpan {
  from: number;
  to: number;
  adds: boolean;
}

export interface Assessment {
  /** In painting order. The GPU draws the entries between them. */
  cpuSpans: CpuSpan[];
  /** The work that the GPU would save, counted in pixels that the CPU blends. */
  saving: number;
}

/** Each CPU span is an upload, which may stall the GPU. */
export const MOST_CPU_SPANS = 32;

/** A CPU span takes in up to this many entries that the GPU could draw, to reach its next entry. */
const LONGEST_GAP = 8;

// The cost of painting and uploading a CPU span, in pixels blended: fixed, and for each pixel.
const SPAN_COST = 20_000, PIXEL_COST = 4;

/** The index in `BLENDS` of primitive `i`; or Infinity, if its parts have blends of their own. */
export function blendOf(list: DisplayList, i: number): number {
  const content = list.content(i);
  return content instanceof StoredShape && content.blends ? Infinity : list.head(i) >> BLEND_SHIFT;
}

/** The work that the GPU saves by drawing an entry; or -1, if it cannot. */
function savedBy(method: number, detail: number, width: number, height: number): number {
  if (method === MASK || method === SPRITE || method === DOT) return width * height;
  // Boxes with slivers stay on the CPU, which can join them so that no background shows between.
  if (method === BOX && detail === 0) return width * height >> 1;
  return method === SEGMENT ? 8 * (width + height) : -1;
}

/**
 * Returns undefined if the plan's blends need the pixels behind it, or it has too many CPU spans.
 */
export function assess(plan: Plan, pixels: number): Assessment | undefined {
  const { entries, length, shapes } = plan, cpuSpans: CpuSpan[] = [];
  let saving = 0, spanPixels = 0, clips = 0, clipStart = 0, span: CpuSpan | undefined;
  /** How many entries after the span it could take in. They must have its blend. */
  let gap = 0;
  // If the GPU can draw every entry, a sample of them is enough to estimate the saving.
  const step = plan.listed + plan.boxes === 0 ? 1 + (length >> 10) : 1;
  for (let n = 0, at = 0; n < length; n += step, at += step * ENTRY) {
    const how = entries[at + HOW], method = how & METHOD, detail = how >>> DETAIL_SHIFT;
    const width = entries[at + RIGHT] - entries[at + LEFT];
    const height = entries[at + BOTTOM] - entries[at + TOP];
    if (method === CLIP) {
      if (clips === 0) clipStart = n;
      clips += shapes.head(detail) & CLIPS ? 1 : -1;
      if (span && span.to > clipStart) [span.to, gap] = [n + 1, 0];
      continue;
    }
    const saved = clips > 0 ? -1 : savedBy(method, detail, width, height);
    if (saved >= 0) {
      saving += step * saved;
      if (span && n === span.to + gap && gap < LONGEST_GAP && span.adds === !!(how & ADDS)) gap++;
      continue;
    }
    const blend = method === CANVAS ? blendOf(shapes, detail) : how & ADDS ? 1 : 0;
    const from = clips > 0 ? clipStart : n, adds = blend === 1;
    // Additive colour saturates before a clip's soft edge is applied, so it needs the pixels
    // behind.
    if (blend > 1 || adds && clips > 0) return undefined;
    if (span && span.to + gap >= from && span.adds === adds) span.to = n + 1;
    else if (cpuSpans.length === MOST_CPU_SPANS) return undefined;
    else {
      cpuSpans.push(span = { from, to: n + 1, adds });
      saving -= SPAN_COST;
      spanPixels = 0;
    }
    gap = 0;
    const more = Math.min(width * height, pixels - spanPixels);
    spanPixels += more;
    saving -= PIXEL_COST * more;
  }
  return { cpuSpans, saving };
}
