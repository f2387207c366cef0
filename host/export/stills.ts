import { existsSync } from "node:fs";
import type { Canvas2D } from "../../view/render/canvas/brush.ts";
import { pixelRenderer, vectorRenderer } from "../../view/render/renderers.ts";
import type { Surface } from "../../view/render/surface.ts";
import { skia } from "../../platform/skia.ts";
import { failing } from "../files.ts";
import { pdfOf } from "./vector/pdf.ts";
import { SvgCanvas } from "./vector/svg.ts";
import { FRAME_NUMBER, type Sink, type SinkOptions } from "./sink.ts";

/** How many PNG frames are compressed at once, on skia-canvas's own threads. */
const IN_FLIGHT = 4;

/** The bytes of a PNG file. The pixels are copied before it returns. */
function toPng({ bytes, width, height }: Surface): Promise<Uint8Array> {
  const context = skia.context(width, height);
  context.putImageData(skia.pixels(bytes, width, height), 0, 0);
  return context.canvas.toBuffer("png");
}

/** The last frame as a PNG. */
export function png({ run, staged, path, scale }: SinkOptions): Sink {
  const painter = pixelRenderer(skia, run.stage, scale);
  return {
    async finish() {
      painter.paint();
      staged.write(path, await toPng(painter.frame));
    },
  };
}

/** The bytes of a vector file of what `draw` draws. */
function vectorFile(
  format: "svg" | "pdf",
  width: number,
  height: number,
  draw: (target: Canvas2D) => void,
): Uint8Array {
  if (format === "pdf") return pdfOf(width, height, draw);
  const svg = new SvgCanvas(width, height);
  draw(svg);
  return new TextEncoder().encode(svg.finish());
}

/** The last frame as shapes and text. */
export function vectors(format: "svg" | "pdf", { run, staged, path, scale }: SinkOptions): Sink {
  const painter = vectorRenderer(skia, run.stage, scale, "file");
  const { width, height } = painter.damage;
  return {
    finish() {
      painter.paint();
      run.stage.countPaint(width * height);
      staged.write(path, vectorFile(format, width, height, (target) => painter.draw(target)));
    },
  };
}

/** A PNG for each frame, numbered from 0. */
export function frames({ run, staged, path, scale }: SinkOptions): Sink {
  const painter = pixelRenderer(skia, run.stage, scale), waiting: Promise<Uint8Array>[] = [];
  let latest: Promise<Uint8Array>, written = 0;
  const pathOf = (n: number): string =>
    path.replace(FRAME_NUMBER, (_, digits) => String(n).padStart(+digits, "0"));
  const writeOne = async (): Promise<void> =>
    staged.write(pathOf(written++), await waiting.shift()!);
  return {
    async frame() {
      if (painter.paint()) latest = toPng(painter.frame);
      if (waiting.push(latest) >= IN_FLIGHT) await writeOne();
    },
    async finish() {
      while (waiting.length > 0) await writeOne();
    },
    // Remove the leftover frames of an earlier, longer export, which would play after these.
    beforePublish() {
      // An export is numbered from 0 with no gap. Files after a gap are someone else's.
      for (let n = 0; existsSync(pathOf(n)); n++) {
        if (n >= written) failing(`remove ${pathOf(n)}`, () => Deno.removeSync(pathOf(n)));
      }
    },
  };
}
