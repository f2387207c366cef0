import type * as SkiaCanvas from "../deps/skia_canvas.ts";
import type { Graphics } from "../view/graphics.ts";

/** `Graphics` from the exports of skia-canvas, whether it was imported or required. */
export function canvasesOf(
  { Canvas, ImageData }: Pick<typeof SkiaCanvas, "Canvas" | "ImageData">,
): Graphics {
  return {
    context: (width, height) => new Canvas(width, height, { gpu: false }).getContext("2d"),
    pixels: (data, width, height) => new ImageData(data, width, height),
    drawable: (data, width, height) => new ImageData(data, width, height),
    outlineOf: (context, line) => context.outlineText(line),
    missingFont(error) {
      throw error;
    },
  };
}
