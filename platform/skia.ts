import { Buffer } from "node:buffer";
import { Canvas, FontLibrary, Image, ImageData } from "../deps/skia_canvas.ts";
import { mistake } from "../errors/mistake.ts";
import type { Drawable, Platform } from "../view/graphics.ts";
import { blendOnThreads, endThreads } from "./blend_threads.ts";
import { canvasesOf } from "./canvases.ts";
import { isSvg, readSource } from "./read_source.ts";
import { loadSvgSimplifier } from "./svg_image.ts";

/** The original file of each SVG image, for an SVG export to embed. */
export const svgSources: WeakMap<Drawable, Uint8Array> = new WeakMap();

/** Painting with skia-canvas. */
export const skia: Platform = {
  ...canvasesOf({ Canvas, ImageData }),
  blendOnThreads,
  endThreads,
  async loadImage(source) {
    const { bytes } = await readSource("loadImage", source);
    const simplify = isSvg(bytes) ? await loadSvgSimplifier() : undefined;
    try {
      const plain = simplify?.(new TextDecoder().decode(bytes));
      const image = new Image(plain === undefined ? Buffer.from(bytes) : Buffer.from(plain));
      if (simplify) svgSources.set(image, bytes);
      return image;
    } catch {
      throw mistake("loadImage", `${source} is not a PNG, JPEG, WebP, GIF or SVG image.`);
    }
  },
  async loadFont(source, family) {
    const { bytes, file } = await readSource("loadFont", source);
    // skia-canvas takes fonts only from files.
    const path = file ?? Deno.makeTempFileSync({ prefix: "glowworm-" });
    try {
      if (!file) Deno.writeFileSync(path, bytes);
      FontLibrary.use(family, [path]);
    } catch {
      throw mistake(
        "loadFont",
        `${String(source).slice(0, 200)} is not a TTF, OTF, WOFF or WOFF2 font.`,
      );
    } finally {
      if (!file) Deno.removeSync(path);
    }
  },
};
