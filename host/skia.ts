import { Buffer } from "node:buffer";
import { Canvas, Image, ImageData } from "../deps/skia_canvas.ts";
import type { Graphics } from "../view/canvas.ts";
import { readSource } from "./read_source.ts";
import { mistake } from "../errors/mistake.ts";

/** Painting with skia-canvas. */
export const skia: Graphics = {
  context: (width, height) => new Canvas(width, height, { gpu: false }).getContext("2d"),
  pixels: (data, width, height) => new ImageData(data, width, height),
  drawable: (data, width, height) => new ImageData(data, width, height),
  async loadImage(source) {
    const bytes = await readSource(source);
    try {
      return new Image(Buffer.from(bytes));
    } catch {
      throw mistake("loadImage", `${source} is not a PNG, JPEG, WebP, GIF or SVG image.`);
    }
  },
};
