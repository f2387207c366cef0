// Where to split a stage's layers between the CPU, which paints those at the back, and the GPU.
// Work is counted in pixels that the CPU blends.

import type { Layer } from "../plan/view_cache.ts";
import type { Damage } from "../damage.ts";
import { GpuLayer } from "./gpu_cache.ts";
import { MOST_PATCHES } from "./assessment.ts";

/** Each takes the memory of one frame, or of up to six while the camera moves. */
const MOST_BAKED = 4;

// As multiples of blending the whole picture: what a baked view is taken to save, and what it is taken
// to cost to use the GPU at all, since a browser may have to read its frame back.
const BAKING_WORTH = 20, FRAME_COST = 1;

export interface Weighing {
  /** How many layers the CPU must paint, and how many it had best paint. */
  least: number;
  best: number;
  /** The layers that are to be baked views, if the GPU draws them. */
  toBake: GpuLayer[];
}

export function weigh(all: Layer[], damage: Damage): Weighing {
  const pixels = damage.width * damage.height, share = damage.count / damage.cells.length;
  const firstChanged = all.findIndex(({ calm }) => calm === 0), toBake: GpuLayer[] = [];
  let least = all.length, best = least, saved = -FRAME_COST * pixels, mostSaved = 0, patches = 0;
  for (; least > 0; least--) {
    // The CPU keeps the still layers at the back as one picture, which costs it nothing.
    const layer = all[least - 1], free = least <= firstChanged;
    if (!(layer instanceof GpuLayer)) {
      if (++patches > MOST_PATCHES) break;
      saved -= share * pixels;
    } else if (layer.suitsBaking && toBake.length < MOST_BAKED) {
      toBake.push(layer);
      // One that has been made is kept, so that a camera may stop and go at no cost.
      saved += BAKING_WORTH * pixels * (layer.baked ? 1 : free ? 0 : share);
    } else {
      layer.needPlan(damage);
      const { survey } = layer;
      if (!survey || (patches += survey.patches.length) > MOST_PATCHES) break;
      saved += share * (free ? -Math.abs(survey.worth) : survey.worth);
    }
    if (saved > mostSaved) [best, mostSaved] = [least - 1, saved];
  }
  return { least, best, toBake };
}
