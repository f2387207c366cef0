import type { Context } from "../../view/graphics.ts";
import type { Damage } from "../../view/render/damage.ts";
import type { Canvas2D } from "../../view/render/canvas/brush.ts";
import type { PixelRenderer, VectorRenderer } from "../../view/render/renderer.ts";
import { pixelRenderer, vectorRenderer } from "../../view/render/renderers.ts";
import type { Stage } from "../../view/views/stage.ts";
import { skia } from "../../platform/skia.ts";

/** A stage with more visible shapes is drawn as a bitmap, until it is down to half as many. */
const MAX_VECTOR_SHAPES = 1000;

/**
 * Puts a stage on a window's canvas. The window does not say how dense its screen is, so a small
 * stage goes as vector calls, which are sharp at any density. A large one is quicker as a bitmap.
 */
export class WindowRenderer {
  #painter: PixelRenderer | VectorRenderer<Canvas2D>;

  constructor(readonly stage: Stage, readonly scale: number) {
    this.#painter = vectorRenderer(skia, stage, scale, "screen");
  }

  /** What the last `update` found changed. */
  get damage(): Damage {
    return this.#painter.damage;
  }

  /** Says whether the picture has changed. */
  update(): boolean {
    const { stage, scale } = this, painter = this.#painter;
    if ("frame" in painter) {
      const changed = painter.paint();
      if (changed && painter.shapes < MAX_VECTOR_SHAPES / 2) {
        (this.#painter = vectorRenderer(skia, stage, scale, "screen")).paint();
      }
      return changed;
    }
    if (!painter.paint()) return false;
    if (painter.shapes > MAX_VECTOR_SHAPES) {
      return (this.#painter = pixelRenderer(skia, stage, scale)).paint();
    }
    return stage.countPaint(painter.damage.width * painter.damage.height);
  }

  /** Draws the picture on a blank context. */
  draw(context: Context): void {
    const painter = this.#painter;
    if ("draw" in painter) return painter.draw(context);
    const { bytes, width, height } = painter.frame;
    context.putImageData(skia.pixels(bytes, width, height), 0, 0);
  }
}
