import { Image, Path2D } from "../../../deps/skia_canvas.ts";
import { skia } from "../../../platform/skia.ts";
import type { Context, Drawable } from "../../../view/graphics.ts";
import type { Canvas2D } from "../../../view/render/canvas/brush.ts";
import { pngOf, sharpened } from "./images.ts";

type Rectangle = [x: number, y: number, width: number, height: number];

/** The bytes of a PDF of what `draw` draws. It is called twice. */
export function pdfOf(width: number, height: number, draw: (target: Canvas2D) => void): Uint8Array {
  const context = skia.context(width, height), own: Context = Object.getPrototypeOf(context);
  const stored = new Map<Drawable, Drawable>(), seams = new SeamCover();
  Object.defineProperty(context, "globalCompositeOperation", {
    get: () => Reflect.get(own, "globalCompositeOperation", context),
    // PDF cannot add colours. Screen is the nearest that it has.
    set: (mode) =>
      Reflect.set(own, "globalCompositeOperation", mode === "lighter" ? "screen" : mode, context),
  });
  Object.assign(context, {
    drawImage(given: Drawable, x: number, y: number, wide: number, high: number) {
      const image = context.imageSmoothingEnabled ? given : sharpened(given, wide, high);
      if (!stored.has(image)) stored.set(image, storable(image));
      Reflect.apply(own.drawImage, context, [stored.get(image), x, y, wide, high]);
    },
    fillRect(...rectangle: Rectangle) {
      beforeFill(context);
      const pieces = covers(context) ? seams.piecesOf(rectangle) : [rectangle];
      for (const piece of pieces) own.fillRect.apply(context, piece);
    },
    clip() {
      setStrokeOpacity(context, 1);
      Reflect.apply(own.clip, context, []);
    },
    fill() {
      beforeFill(context);
      Reflect.apply(own.fill, context, []);
    },
    fillText(text: string, x: number, y: number) {
      beforeFill(context);
      own.fillText.call(context, text, x, y);
    },
  });
  draw(context);
  context.reset();
  seams.beginSecondPass();
  draw(context);
  // At any lower quality, images are stored as JPEG.
  return context.canvas.toBufferSync("pdf", { quality: 1 });
}

/** Poppler fills a gradient with the opacity of the last stroke. So a stroke of no length sets that. */
function setStrokeOpacity(context: Context, globalAlpha: number): void {
  const { a, b, c, d, e, f } = context.getTransform().inverse(), { width, height } = context.canvas;
  context.save();
  Object.assign(context, { globalAlpha, strokeStyle: "black", lineCap: "butt", lineWidth: 1 });
  // Its box must cover the page, or it might be left out as being outside the clip.
  const corners = [[0, 0], [width, 0], [width, height], [0, height]]
    .map(([x, y]) => `M${a * x + c * y + e} ${b * x + d * y + f}h0`);
  context.stroke(new Path2D(corners.join("")));
  context.restore();
}

function beforeFill(context: Context): void {
  const isGradient = typeof context.fillStyle !== "string";
  if (isGradient) setStrokeOpacity(context, context.globalAlpha);
}

/** Whether an upright rectangle that is filled now hides all that is behind it. */
function covers(context: Context): boolean {
  return /^#\w{6}$/.test(`${context.fillStyle}`) && context.globalAlpha === 1 &&
    context.globalCompositeOperation === "source-over" && context.getTransform().isIdentity;
}

/** Bare pixels would be stored again each time that they are drawn. An `Image` is stored once. */
function storable(image: Drawable): Drawable {
  return image instanceof Image ? image : new Image(pngOf(image));
}

/**
 * Hides the seams that viewers show where two rectangles meet. The first pass notes the sides of
 * each rectangle. In the second, each extends a little under any later one that shares a side.
 */
class SeamCover {
  /** For each side: the index of the last rectangle with it, and the overlap that it can hide. */
  readonly #sides = new Map<string, { index: number; depth: number }>();
  #index = 0;
  #firstPass = true;

  beginSecondPass(): void {
    this.#index = 0;
    this.#firstPass = false;
  }

  piecesOf([x, y, width, height]: Rectangle): Rectangle[] {
    const index = this.#index++;
    const [left, right] = this.#along("x", x, width, `${y.toFixed(3)} ${height.toFixed(3)}`, index);
    const [up, down] = this.#along("y", y, height, `${x.toFixed(3)} ${width.toFixed(3)}`, index);
    const wide: Rectangle = [x - left, y, left + width + right, height];
    return up + down === 0 ? [wide] : [wide, [x, y - up, width, up + height + down]];
  }

  /** How far a rectangle may grow at each end of one axis. */
  #along(axis: string, start: number, size: number, span: string, index: number): number[] {
    return [start, start + size].map((edge, end) => {
      const side = `${axis} ${edge.toFixed(3)} ${span}`;
      const facing = this.#sides.get(`${side} ${1 - end}`);
      if (this.#firstPass) this.#sides.set(`${side} ${end}`, { index, depth: Math.min(1, size) });
      return facing && facing.index > index ? facing.depth : 0;
    });
  }
}
