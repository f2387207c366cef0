// What painting needs from its platform. platform/ has the code that provides it.

import type { CanvasRenderingContext2D } from "../deps/skia_canvas.ts";

/** A Canvas 2D context, of skia-canvas or of a browser. */
export type Context = CanvasRenderingContext2D;

/** RGBA pixels in the form that a context takes and gives. */
export type Pixels = ReturnType<Context["getImageData"]>;

/** Something that a context can draw as an image. */
export type Drawable = Parameters<Context["drawImage"]>[0] & { width: number; height: number };

/** The glyphs of a line of text as a path, which a context can fill. */
export type TextPath = ReturnType<Context["outlineText"]>;

/** Entries to paint on the damaged cells of a picture, for render/raster/band.ts. */
export interface BlendJob {
  readonly width: number;
  readonly height: number;
  readonly pixels: Int32Array;
  /** For each cell, 1 if it is damaged. */
  readonly cells: Uint8Array;
  readonly entries: Int32Array;
  readonly sprites: Int32Array;
  /** A new object whenever the sprite cache is emptied. Until then, `sprites` is only added to. */
  readonly spritesId: object;
}

/** Makes canvases and pixels. */
export interface Graphics {
  /** A context that paints on the CPU, so that it is quick to read and gives repeatable bytes. */
  context(width: number, height: number): Context;
  pixels(data: Uint8ClampedArray, width: number, height: number): Pixels;
  drawable(data: Uint8ClampedArray, width: number, height: number): Drawable;
  /** Reports a font that the machine lacks. */
  missingFont(error: Error): void;
  /**
   * If the canvas can trace text: the path of a line of text, as a context would draw it at 0, 0.
   */
  outlineOf?(context: Context, line: string): TextPath;
  /** If the platform has threads: paints a job on them. Returns false if it has painted nothing. */
  blendOnThreads?(job: BlendJob): boolean;
  /** Ends those threads, so that they do not keep the process alive once a run is over. */
  endThreads?(): void;
}

/** Graphics that can read files too. */
export interface Platform extends Graphics {
  loadImage(source: string | URL): Promise<Drawable>;
  /** Makes a font file known to every canvas, under this name. */
  loadFont(source: string | URL, family: string): Promise<void>;
}

/** Pixels as packed colours, sharing their memory. */
export function packedIn({ data }: Pixels): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}
