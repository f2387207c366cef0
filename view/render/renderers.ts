// The one place where hosts get a renderer.

import type { Graphics } from "../graphics.ts";
import type { Stage } from "../views/stage.ts";
import type { Canvas2D } from "./canvas/brush.ts";
import { Painter } from "./painter.ts";
import type { PixelRenderer, VectorRenderer } from "./renderer.ts";
import { VectorPainter } from "./vector/vector_painter.ts";

/** With `"opaque"`, a translucent background has white behind it. */
export function pixelRenderer(
  graphics: Graphics,
  stage: Stage,
  scale: number,
  opaque?: "opaque",
): PixelRenderer {
  return new Painter(graphics, stage, scale, opaque);
}

/** Shapes are fitted to the pixels of a `"screen"`. In a `"file"` they are exact. */
export function vectorRenderer(
  graphics: Graphics,
  stage: Stage,
  scale: number,
  medium: "screen" | "file",
): VectorRenderer<Canvas2D> {
  return new VectorPainter(graphics, stage, scale, medium);
}
