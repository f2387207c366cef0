// Where a page gets its renderer. It is apart from ../renderers.ts so that Deno need not load it.

import type { Graphics } from "../../graphics.ts";
import type { Stage } from "../../views/stage.ts";
import type { GpuRenderer } from "../renderer.ts";
import type { Device } from "./device.ts";
import { GpuPainter } from "./painter.ts";

/** With `eager`, the GPU draws all that it can, even where the CPU would be quicker. */
export function gpuRenderer(
  graphics: Graphics,
  stage: Stage,
  scale: number,
  device: Device,
  eager: boolean,
): GpuRenderer {
  return new GpuPainter(graphics, stage, scale, device, eager);
}
