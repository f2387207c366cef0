import { checkOptions, whole, wrong } from "../errors/checks.ts";
import { type Font, LoadedFont } from "../view/draw/font.ts";
import { type Image, LoadedImage, type SheetLayout } from "../view/draw/image.ts";
import { loadGraphics } from "./graphics.ts";

/** The options of `loadImage`. */
export interface ImageOptions {
  /** Makes it a sprite sheet with frames of this size, numbered from 0 along each row in turn. */
  frame?: {
    /** In pixels. */
    width: number;
    /** In pixels. */
    height: number;
    /** The pixels between one frame and the next. The default is 0. */
    spacing?: number;
    /** The pixels above the first frame and to its left. The default is 0. */
    margin?: number;
  };
}

/**
 * Loads a PNG, JPEG, WebP, GIF or SVG file. Await it at the top of a program, outside `setup`.
 * A path is relative to the working folder. For a file beside the program, wherever it is run
 * from, pass `new URL("tree.png", import.meta.url)`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { loadImage } from "../mod.ts";
 *
 * // A sheet of 64×16 pixels, cut into frames.
 * const hero = await loadImage("hero.png", { frame: { width: 16, height: 16 } });
 * assert.equal(hero.frames, 4);
 * ```
 */
export async function loadImage(source: string | URL, options: ImageOptions = {}): Promise<Image> {
  const call = "loadImage";
  checkSource(call, source);
  checkOptions(call, options, ["frame"]);
  const layout = options.frame === undefined ? undefined : layoutOf(options.frame);
  const graphics = await loadGraphics(), drawable = await graphics.loadImage(source);
  return new LoadedImage(graphics, drawable, layout);
}

function layoutOf(frame: NonNullable<ImageOptions["frame"]>): SheetLayout {
  const call = "loadImage";
  checkOptions(`${call}'s frame`, frame, ["width", "height", "spacing", "margin"]);
  return {
    width: whole(call, "frame.width", frame.width, 1),
    height: whole(call, "frame.height", frame.height, 1),
    spacing: whole(call, "frame.spacing", frame.spacing ?? 0),
    margin: whole(call, "frame.margin", frame.margin ?? 0),
  };
}

/**
 * Loads a TTF, OTF, WOFF or WOFF2 file, as a value for a text's `font`. Await it as you would
 * `loadImage`. Pages and vector files carry it with them.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { loadFont, simulation, start } from "../mod.ts";
 *
 * const font = await loadFont("title.ttf");
 * const poster = simulation({ background: "black" }, (sim) => {
 *   sim.view((pen) => pen.text("Hello", 0, 0, { font, size: 80, fill: "white" }));
 * });
 * const { data } = await start(poster).frame();
 * assert.ok(data.some((value, n) => n % 4 === 0 && value === 255));
 * ```
 */
export async function loadFont(source: string | URL): Promise<Font> {
  checkSource("loadFont", source);
  const font = new LoadedFont();
  await (await loadGraphics()).loadFont(source, font.family);
  return font;
}

export function checkSource(call: string, source: unknown): void {
  if (typeof source !== "string" && !(source instanceof URL)) {
    throw wrong(call, "its argument", "a URL or a path", source);
  }
}
