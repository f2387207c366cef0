// Where to split a stage's views between the CPU, which paints those at the back, and the GPU. Work
// is counted in pixels that the CPU blends.

import type { ViewCache } from "../plan/view_cache.ts";
import { LookupCache } from "../film/lookup_cache.ts";
import type { Damage } from "../damage.ts";
import { GpuCache } from "./gpu_cache.ts";
import { MOST_CPU_SPANS } from "./assessment.ts";

/**
 * The most baked views. Each takes the memory of one frame, or up to six while the camera moves.
 */
const MOST_BAKED = 4;

// Estimates, in whole pictures blended: what baking a view saves, and what it costs to use the GPU
// at all, since a browser may have to read its frame back.
const BAKING_SAVES = 20, FRAME_COST = 1;

export interface SplitChoice {
  /** How many views at the back the CPU must paint, and how many it is quickest for it to paint. */
  least: number;
  best: number;
  /** The views to bake, if the GPU draws them. */
  toBake: GpuCache[];
}

export function chooseSplit(all: ViewCache[], damage: Damage): SplitChoice {
  const pixels = damage.width * damage.height, share = damage.count / damage.cells.length;
  const firstChanged = all.findIndex(({ unchangedFrames }) => unchangedFrames === 0),
    toBake: GpuCache[] = [];
  let least = all.length, best = least, saved = -FRAME_COST * pixels, mostSaved = 0, cpuSpans = 0;
  for (; least > 0; least--) {
    // The CPU caches the unchanged views at the back as one picture, so they cost it nothing.
    const cache = all[least - 1], free = least <= firstChanged;
    // A lookup needs the pixels behind it, which the CPU has only if it paints them.
    if (cache instanceof LookupCache) break;
    if (!(cache instanceof GpuCache)) {
      if (++cpuSpans > MOST_CPU_SPANS) break;
      saved -= share * pixels;
    } else if (cache.suitsBaking && toBake.length < MOST_BAKED) {
      toBake.push(cache);
      // A view that is already baked counts in full, so that it stays baked while the camera
      // pauses.
      saved += BAKING_SAVES * pixels * (cache.baked ? 1 : free ? 0 : share);
    } else {
      cache.needPlan(damage);
      const { assessment } = cache;
      if (!assessment || (cpuSpans += assessment.cpuSpans.length) > MOST_CPU_SPANS) break;
      saved += share * (free ? -Math.abs(assessment.saving) : assessment.saving);
    }
    if (saved > mostSaved) [best, mostSaved] = [least - 1, saved];
  }
  return { least, best, toBake };
}
