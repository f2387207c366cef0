import type { Picture } from "../../draw/image.ts";
import type { StoredShape } from "../../draw/stored_shape.ts";
import type { Context, Graphics, TextPath } from "../../graphics.ts";
import type { Raster } from "../../list/content.ts";
import { BLENDS, CLIPS, PIXELATED } from "../../list/head.ts";
import { END_CLIP, GLOW, GRID, IMAGE, KINDS, RECT, STAMP, TEXT } from "../../list/kinds.ts";
import type { PathSink } from "../../list/outlines.ts";
import { fade, toCss, WHITE } from "../../list/packed_colour.ts";
import type { Shading } from "../../list/paint.ts";
import type { Primitive } from "../../list/primitive.ts";
import { EVEN, type Stretch } from "../../list/stretch.ts";
import type { Edges } from "../../list/transform.ts";
import { CellsInSight } from "../geometry/cells.ts";
import type { Area } from "../damage.ts";
import { isBlock, snap } from "../geometry/fitting.ts";
import { blocksOf, Parts } from "../geometry/parts.ts";
import { LINE_HEIGHT, MEASURED_SIZE, type Typesetter } from "../geometry/typesetter.ts";
import { drawableOf } from "./drawables.ts";

/** The settings of a context that the brush uses. */
export type Settings = Pick<
  Context,
  | "fillStyle"
  | "strokeStyle"
  | "lineWidth"
  | "lineJoin"
  | "lineCap"
  | "globalAlpha"
  | "globalCompositeOperation"
  | "imageSmoothingEnabled"
  | "imageSmoothingQuality"
  | "font"
  | "textAlign"
  | "textBaseline"
>;

/** All of a Canvas 2D context that the brush uses. */
export interface Canvas2D extends Settings, PathSink {
  save(): void;
  restore(): void;
  translate(x: number, y: number): void;
  rotate(angle: number): void;
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  resetTransform(): void;
  beginPath(): void;
  fill(): void;
  fill(path: TextPath): void;
  stroke(): void;
  clip(): void;
  setLineDash(lengths: number[]): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  strokeRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number): void;
  strokeText(text: string, x: number, y: number): void;
  drawImage(
    image: Parameters<Context["drawImage"]>[0],
    x: number,
    y: number,
    w: number,
    h: number,
  ): void;
  createLinearGradient: Context["createLinearGradient"];
  createRadialGradient: Context["createRadialGradient"];
}

/** What the brushes of one renderer share. */
export interface BrushKit {
  readonly graphics: Graphics;
  readonly typesetter: Typesetter;
  /** Pixels of the picture for each pixel of the simulation's screen. */
  readonly ratio: number;
  /** Whether shapes are left as they are, and not fitted to pixels. */
  readonly exact: boolean;
}

/** A glow's opacity is the square of the distance to its rim, approximated in this many steps. */
const GLOW_STEPS = 8;

/** Dashes that repeat within fewer pixels than this are drawn as a fainter, whole line. */
const FINEST_DASH = 0.5;

/** Turns projected primitives into Canvas 2D calls. */
export class Brush<Target extends Canvas2D = Context> {
  /** The context's settings. Setting one costs a native call, so unchanged ones are skipped. */
  #settings: Partial<Settings> = {};
  #sight!: Edges;
  readonly #parts: Parts;

  constructor(
    private readonly kit: BrushKit,
    readonly context: Target,
    width: number,
    height: number,
  ) {
    this.#parts = new Parts(kit.ratio);
    this.begin(width, height);
  }

  /** Call this after the context has been reset or resized. */
  begin(width: number, height: number): void {
    this.#settings = { globalAlpha: 1, globalCompositeOperation: "source-over" };
    this.#sight = { left: 0, top: 0, right: width, bottom: height };
    this.context.imageSmoothingQuality = "medium";
  }

  /** Draws `p`, which it may change. */
  readonly draw = (p: Primitive): void => {
    // No viewer of vector files can hide the seams between images, so those are always fitted.
    if (isBlock(p) && (!this.kit.exact || p.kind === IMAGE)) snap(p);
    this.#drawAsItIs(p);
  };

  readonly #drawAsItIs = (p: Primitive): void => {
    const { context } = this, { kind } = p;
    if (p.head & CLIPS) return this.#clip(p);
    if (kind === END_CLIP) {
      this.#settings = {};
      return context.restore();
    }
    if (kind === STAMP || KINDS[kind].cells) {
      const fitted = kind !== STAMP || blocksOf(p.content as StoredShape).meet;
      return this.#parts.each(p, this.#sight, fitted ? this.draw : this.#drawAsItIs);
    }
    if (kind === GRID) p = this.#cropped(p);
    // A canvas would ignore a width or size of 0, and use the last one.
    if (p.stroked ? !(p.lineWidth > 0 && p.lineWidth < Infinity) : p.a === 0) return;
    if (kind === TEXT && p.a < 0.01) return;

    const blend = BLENDS[p.blend], pictured = kind === IMAGE || kind === GRID;
    this.#set("globalCompositeOperation", blend === "normal" ? "source-over" : blend);
    this.#set("globalAlpha", pictured || p.paint.fields.gradient ? (p.colour >>> 24) / 255 : 1);
    const moved = this.#enter(p), x = moved ? 0 : p.x, y = moved ? 0 : p.y;
    if (kind === IMAGE) this.#image(p, x, y);
    else if (kind === GRID) this.#grid(p, x, y);
    else if (kind === GLOW) this.#glow(p, x, y);
    else if (p.stroked) this.#stroke(p, x, y);
    else this.#fill(p, x, y);
    if (moved || kind === GRID) context.resetTransform();
  };

  /** Fills an area of pixels with an opaque colour. */
  cover({ x, y, width, height }: Area, colour: number): void {
    this.#set("globalCompositeOperation", "source-over");
    this.#set("globalAlpha", 1);
    this.#set("fillStyle", toCss(colour));
    this.context.fillRect(x, y, width, height);
  }

  #set<Key extends keyof Settings>(key: Key, value: Settings[Key]): void {
    if (this.#settings[key] === value) return;
    (this.context as Settings)[key] = this.#settings[key] = value;
  }

  /** Moves the origin to a primitive that is turned or stretched, and says whether it did. */
  #enter(p: Primitive): boolean {
    const { context } = this, { stretch } = p;
    if (p.angle === 0 && !stretch) return false;
    // skia-canvas makes a DOMMatrix for each setTransform, so these calls are quicker.
    context.translate(p.x, p.y);
    if (p.angle !== 0) context.rotate(p.angle);
    if (stretch) this.#stretch(stretch);
    return true;
  }

  #stretch({ xx, xy, yx, yy }: Stretch): void {
    this.context.transform(xx, yx, xy, yy, 0, 0);
  }

  #clip(p: Primitive): void {
    const { context } = this;
    const trace = (region: Primitive): void => {
      const moved = this.#enter(region), x = moved ? 0 : region.x, y = moved ? 0 : region.y;
      KINDS[region.kind].trace!(context, region, x, y, this.kit.ratio);
      if (moved) context.resetTransform();
    };
    context.save();
    context.beginPath();
    if (p.kind === STAMP) this.#parts.each(p, this.#sight, trace);
    else trace(p);
    context.clip();
  }

  #fill(p: Primitive, x: number, y: number): void {
    const { context } = this, { a, b, kind } = p, { gradient, corner } = p.paint.fields;
    this.#set("fillStyle", gradient ? this.#gradient(gradient, p, x, y, EVEN) : toCss(p.colour));
    if (kind === TEXT) return this.#text(p, x, y);
    if (kind === RECT && !corner) return context.fillRect(x - a, y - b, 2 * a, 2 * b);
    context.beginPath();
    KINDS[kind].trace!(context, p, x, y, this.kit.ratio);
    context.fill();
  }

  #stroke(p: Primitive, x: number, y: number): void {
    const { context } = this, { ratio } = this.kit, { a, b, kind } = p;
    const { gradient, corner, dash, flat, evenLine } = p.paint.fields,
      { trace, traceTip } = KINDS[kind];
    // A line of even width is traced with the stretch, and then stroked without it.
    const undone = evenLine && trace ? p.stretch : undefined;
    const colour = gradient ? this.#gradient(gradient, p, x, y, undone ?? EVEN) : toCss(p.colour);
    this.#set("strokeStyle", colour);
    this.#set("lineWidth", p.lineWidth);
    this.#set("lineJoin", kind === RECT ? "miter" : "round");
    this.#set("lineCap", flat || traceTip && !dash ? "butt" : "round");
    if (dash) this.#dash(dash.lengths.map((length) => p.pixels(length, ratio)));
    if (!trace) this.#text(p, x, y);
    else if (kind === RECT && !corner && !undone) context.strokeRect(x - a, y - b, 2 * a, 2 * b);
    else {
      context.beginPath();
      trace(context, p, x, y, ratio);
      if (undone) this.#stretch(undone.inverse);
      context.stroke();
    }
    if (dash) context.setLineDash([]);
    if (!traceTip) return;
    if (undone) this.#stretch(undone);
    this.#set("fillStyle", colour);
    context.beginPath();
    traceTip(context, p, x, y, ratio);
    context.fill();
  }

  #dash(lengths: number[]): void {
    const period = lengths.reduce((sum, length) => sum + length);
    if (period >= FINEST_DASH) this.context.setLineDash(lengths);
    else this.#set("globalAlpha", this.#settings.globalAlpha! / 2);
  }

  #gradient(
    shading: Shading,
    p: Primitive,
    x: number,
    y: number,
    stretch: Stretch,
  ): Settings["fillStyle"] {
    const { context } = this, { unit, flip } = p, { xx, xy, yx, yy } = stretch;
    const at = (
      u: number,
      v: number,
    ): [number, number] => [
      x + unit * (xx * u + xy * v * flip),
      y + unit * (yx * u + yy * v * flip),
    ];
    const { radial, x1, y1, x2, y2, stops } = shading;
    // A canvas paints nothing with a gradient of no length.
    if (radial ? x2 === 0 : x1 === x2 && y1 === y2) return toCss(stops.at(-1)!.colour);
    const gradient = radial
      ? context.createRadialGradient(...at(x1, y1), 0, ...at(x1, y1), unit * x2)
      : context.createLinearGradient(...at(x1, y1), ...at(x2, y2));
    for (const stop of stops) gradient.addColorStop(stop.at, toCss(stop.colour));
    return gradient;
  }

  #text(p: Primitive, x: number, y: number): void {
    const { context, kit: { typesetter, exact } } = this, { gradient } = p.paint.fields;
    const lettering = p.paint.fields.lettering!, { align, baseline } = lettering;
    const lines = typesetter.linesOf(p), spacing = LINE_HEIGHT * p.a;
    const share = baseline === "middle" ? 0.5 : Number(baseline === "bottom");
    const firstY = y - (lines.length - 1) * share * spacing;
    // A canvas rasterises glyphs again for each angle, which takes three times as long as a path.
    const paths = p.angle !== 0 && !exact && !p.stroked && !gradient && typesetter.pathsOf(p);
    if (paths) return this.#fillTextPaths(paths, p.a / MEASURED_SIZE, firstY);
    this.#set("font", lettering.css(p.a));
    this.#set("textAlign", align);
    this.#set("textBaseline", baseline);
    for (let n = 0; n < lines.length; n++) {
      if (p.stroked) context.strokeText(lines[n], x, firstY + n * spacing);
      else context.fillText(lines[n], x, firstY + n * spacing);
    }
  }

  /** Fills the paths of a text's lines. The context's origin must be at the text's anchor. */
  #fillTextPaths(paths: TextPath[], scale: number, firstY: number): void {
    const { context } = this;
    context.transform(scale, 0, 0, scale, 0, firstY);
    paths.forEach((path, n) => {
      if (n > 0) context.translate(0, LINE_HEIGHT * MEASURED_SIZE);
      context.fill(path);
    });
  }

  #glow({ a: radius, colour }: Primitive, x: number, y: number): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    for (let step = 0; step <= GLOW_STEPS; step++) {
      gradient.addColorStop(step / GLOW_STEPS, toCss(fade(colour, (1 - step / GLOW_STEPS) ** 2)));
    }
    this.#set("fillStyle", gradient);
    this.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  #image({ a, b, colour, content, head }: Primitive, x: number, y: number): void {
    const drawable = drawableOf(this.kit.graphics, content as Picture, colour);
    this.#set("imageSmoothingEnabled", !(head & PIXELATED));
    this.context.drawImage(drawable, x - a, y - b, 2 * a, 2 * b);
  }

  /** Crops a grid to the cells in sight, if those are at most half of it. */
  #cropped(p: Primitive): Primitive {
    const { width, height, pixels } = p.content as Raster;
    const cells = new CellsInSight(p, width, height, this.#sight);
    if (cells.count === 0 || 2 * cells.count > pixels.length) return p;
    return cells.grid((column, row) => pixels[row * width + column]);
  }

  #grid({ a, b, content, flip }: Primitive, x: number, y: number): void {
    const { context } = this, raster = content as Raster;
    // Cells that are smaller than a pixel are blended, so that none is left out.
    this.#set("imageSmoothingEnabled", Math.min(a / raster.width, b / raster.height) < 0.4999);
    context.transform(1, 0, 0, flip, x, y);
    context.drawImage(drawableOf(this.kit.graphics, raster, WHITE), -a, -b, 2 * a, 2 * b);
  }
}
