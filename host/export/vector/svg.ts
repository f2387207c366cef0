// An SVG file, written from the brush's calls. Skia's own writer drops blends and loaded fonts.

import { Buffer } from "node:buffer";
import { DOMMatrix } from "../../../deps/skia_canvas.ts";
import { svgpath } from "../../../deps/svgpath.ts";
import { skia, svgSources } from "../../../platform/skia.ts";
import { LOADED } from "../../../view/draw/font.ts";
import type { Drawable } from "../../../view/graphics.ts";
import { PathData } from "../../../view/list/path_data.ts";
import type { Canvas2D, Settings } from "../../../view/render/canvas/brush.ts";
import { type Attributes, element, escaped, short, SvgDocument } from "./svg_document.ts";
import { pngOf, sharpened } from "./images.ts";

type CanvasGradient = ReturnType<Canvas2D["createLinearGradient"]>;

const IDENTITY = new DOMMatrix();

const numbersOf = ({ a, b, c, d, e, f }: DOMMatrix): number[] => [a, b, c, d, e, f];

/** The value of a `transform` attribute, or false where none is needed. */
const transformOf = (matrix: DOMMatrix): string | false =>
  matrix !== IDENTITY && `matrix(${numbersOf(matrix).map((n) => +n.toPrecision(8)).join(" ")})`;

/** SVG 1.1 has no alpha in a colour, so that goes in an attribute of its own. */
function colourAttributes(colourName: string, opacityName: string, css: string): Attributes {
  return {
    [colourName]: css.slice(0, 7),
    [opacityName]: css.length > 7 && parseInt(css.slice(7), 16) / 255,
  };
}

class SvgGradient {
  stops = "";

  constructor(readonly name: string, readonly place: Attributes) {}

  addColorStop(offset: number, css: string): void {
    this.stops += element("stop", {
      offset,
      ...colourAttributes("stop-color", "stop-opacity", css),
    });
  }
}

/** Takes the brush's calls, and writes an element for each shape. */
export class SvgCanvas extends PathData implements Canvas2D {
  fillStyle: Settings["fillStyle"] = "#000000";
  strokeStyle: Settings["strokeStyle"] = "#000000";
  lineWidth = 1;
  lineJoin: Settings["lineJoin"] = "miter";
  lineCap: Settings["lineCap"] = "butt";
  globalAlpha = 1;
  globalCompositeOperation: Settings["globalCompositeOperation"] = "source-over";
  imageSmoothingEnabled = true;
  imageSmoothingQuality: Settings["imageSmoothingQuality"] = "medium";
  font = "";
  textAlign: Settings["textAlign"] = "left";
  textBaseline: Settings["textBaseline"] = "alphabetic";
  #dash: number[] = [];
  #matrix = IDENTITY;
  /** The matrix that the path was begun with. */
  #pathMatrix = IDENTITY;
  /** The start tags of the clips that have begun. */
  readonly #clips: string[] = [];
  readonly #document: SvgDocument;
  /** The id of each image in the document. */
  readonly #images = new Map<Drawable, string>();
  readonly #measuring = skia.context(1, 1);

  constructor(width: number, height: number) {
    super(short);
    this.#document = new SvgDocument(width, height);
  }

  /** The whole file. */
  finish(): string {
    return this.#document.finish();
  }

  /** The brush saves only to clip. */
  save(): void {}

  restore(): void {
    this.#clips.pop();
  }

  clip(): void {
    const region = element("path", { d: this.data, transform: transformOf(this.#pathMatrix) });
    this.#clips.push(
      `<g clip-path="url(#${this.#document.define(element("clipPath", {}, region))})">`,
    );
  }

  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.#matrix = this.#matrix.multiply(new DOMMatrix({ a, b, c, d, e, f }));
  }

  translate(x: number, y: number): void {
    this.transform(1, 0, 0, 1, x, y);
  }

  rotate(angle: number): void {
    this.transform(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  }

  resetTransform(): void {
    this.#matrix = IDENTITY;
  }

  setLineDash(lengths: number[]): void {
    this.#dash = lengths;
  }

  createLinearGradient(x1: number, y1: number, x2: number, y2: number): CanvasGradient {
    return new SvgGradient("linearGradient", { x1, y1, x2, y2 }) as unknown as CanvasGradient;
  }

  createRadialGradient(cx: number, cy: number, ...rest: number[]): CanvasGradient {
    // The brush's two circles have one centre, and the inner one has no radius.
    const r = rest[3];
    return new SvgGradient("radialGradient", { cx, cy, r }) as unknown as CanvasGradient;
  }

  beginPath(): void {
    this.data = "";
  }

  protected override add(command: string, ...numbers: number[]): void {
    if (this.data === "") this.#pathMatrix = this.#matrix;
    super.add(command, ...numbers);
  }

  fill(): void {
    this.#add("path", { d: this.#path(), ...this.#filling() });
  }

  stroke(): void {
    this.#add("path", { d: this.#path(), ...this.#stroking() });
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    // Soft edges would show as seams between rectangles that meet.
    const { a, b } = this.#matrix, crisp = Math.abs(a * b) < 1e-6 && Math.min(width, height) >= 1;
    const edges = { "shape-rendering": crisp && "crispEdges" };
    this.#add("rect", { x, y, width, height, ...edges, ...this.#filling() });
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    const d = `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}z`;
    this.#add("path", { d, ...this.#stroking() });
  }

  fillText(words: string, x: number, y: number): void {
    this.#text(words, x, y, this.#filling());
  }

  strokeText(words: string, x: number, y: number): void {
    this.#text(words, x, y, this.#stroking());
  }

  drawImage(given: Drawable, x: number, y: number, wide: number, high: number): void {
    const smooth = this.imageSmoothingEnabled;
    const image = smooth ? given : sharpened(given, wide, high);
    const { width, height } = image, outer = this.#matrix;
    if (!this.#images.has(image)) {
      const attributes = { width, height, preserveAspectRatio: "none", "xlink:href": urlOf(image) };
      this.#images.set(image, this.#document.define(element("image", attributes)));
    }
    this.transform(wide / width, 0, 0, high / height, x, y);
    const style = !smooth && "image-rendering:pixelated";
    this.#add("use", { "xlink:href": `#${this.#images.get(image)}`, style });
    this.#matrix = outer;
  }

  /** A text in a loaded font goes as outlines, since many viewers would not load the font. */
  #text(words: string, x: number, y: number, paint: Attributes): void {
    const { font, textAlign, textBaseline } = this;
    const measuring = Object.assign(this.#measuring, { font, textAlign, textBaseline });
    if (font.includes(LOADED)) {
      const d = svgpath(measuring.outlineText(words)?.d ?? "").translate(x, y).round(3).toString();
      return this.#add("path", { d, role: "img", "aria-label": words, ...paint });
    }
    const [, manner, size, families] = font.match(/^(.*?)([\d.]+)px (.*)$/)!;
    const { alphabeticBaseline, lines, width } = measuring.measureText(words);
    const used = lines[0]?.runs[0]?.family;
    // librsvg misplaces a stretched text that is anchored anywhere but at its start.
    const { a, b, c, d } = this.#matrix, stretched = Math.abs(a - d) + Math.abs(b + c) > 1e-6;
    const before = textAlign === "center" ? 0.5 : Number(textAlign === "right");
    this.#add("text", {
      x: stretched ? x - before * width : x,
      y: y - alphabeticBaseline,
      "font-family": used ? `"${used}", ${families}` : families,
      "font-size": size,
      "font-style": manner.match(/italic/)?.[0],
      "font-weight": manner.match(/bold|\d+/)?.[0],
      "text-anchor": !stretched && before > 0 && (before === 1 ? "end" : "middle"),
      "xml:space": "preserve",
      ...paint,
    }, escaped(words));
  }

  /** The path in the present coordinates, which may not be those that it was traced in. */
  #path(): string {
    if (this.#pathMatrix === this.#matrix || this.data === "") return this.data;
    const change = this.#matrix.inverse().multiply(this.#pathMatrix);
    return svgpath(this.data).matrix(numbersOf(change)).round(3).toString();
  }

  #filling(): Attributes {
    return this.#paint("fill", this.fillStyle);
  }

  #stroking(): Attributes {
    return {
      fill: "none",
      ...this.#paint("stroke", this.strokeStyle),
      "stroke-width": this.lineWidth,
      "stroke-linecap": this.lineCap !== "butt" && this.lineCap,
      "stroke-linejoin": this.lineJoin !== "miter" && this.lineJoin,
      "stroke-dasharray": this.#dash.length > 0 && this.#dash.map(short).join(" "),
    };
  }

  #paint(name: string, paint: unknown): Attributes {
    if (!(paint instanceof SvgGradient)) {
      return colourAttributes(name, `${name}-opacity`, paint as string);
    }
    const written = element(
      paint.name,
      { gradientUnits: "userSpaceOnUse", ...paint.place },
      paint.stops,
    );
    return { [name]: `url(#${this.#document.define(written)})` };
  }

  #add(name: string, attributes: Attributes, inside?: string): void {
    const mode = this.globalCompositeOperation, blends = mode !== "source-over";
    // A viewer that does not know plus-lighter keeps screen, which is the nearest.
    const blend = mode === "lighter" ? "screen;mix-blend-mode:plus-lighter" : mode;
    // In a clipped group, a shape would blend only with the rest of that group.
    this.#document.enterGroups(
      blends ? [`<g style="mix-blend-mode:${blend}">`, ...this.#clips] : this.#clips,
    );
    const common = {
      opacity: this.globalAlpha < 1 && this.globalAlpha,
      transform: transformOf(this.#matrix),
    };
    this.#document.add(element(name, { ...attributes, ...common }, inside));
    if (blends) this.#document.enterGroups([]);
  }
}

function urlOf(image: Drawable): string {
  const source = svgSources.get(image), bytes = source ? Buffer.from(source) : pngOf(image);
  return `data:image/${source ? "svg+xml" : "png"};base64,${bytes.toString("base64")}`;
}
