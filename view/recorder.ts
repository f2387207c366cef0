import * as check from "../errors/checks.ts";
import { mistake } from "../errors/mistake.ts";
import type { Point } from "../model/geometry.ts";
import { BLACK, fade, parseColour } from "./colour.ts";
import * as L from "./display_list.ts";
import { Font } from "./font.ts";
import { checkImage, type Image } from "./image.ts";
import { addPath, addPoints, CLOSED, OPEN, parseOutline } from "./outline.ts";
import type { Group, Pen } from "./pen.ts";
import { Placement } from "./placement.ts";
import { RecordedShape } from "./recorded_shape.ts";
import type { Shape } from "./shape.ts";
import * as S from "./style.ts";

const EFFECTS = ["opacity", "angle", "blend"];
const STROKE = ["stroke", "lineWidth", ...EFFECTS], AREA = ["fill", ...STROKE];
const CIRCLE = new S.Call("circle", "x, y, radius", AREA);
const GLOW = new S.Call("glow", "x, y, radius", ["fill", ...EFFECTS]);
const ELLIPSE = new S.Call("ellipse", "x, y, rx, ry", AREA);
const RECT = new S.Call("rect", "x, y, width, height", AREA);
const LINE = new S.Call("line", "x1, y1, x2, y2", STROKE);
const POLYLINE = new S.Call("polyline", "points", STROKE);
const POLYGON = new S.Call("polygon", "points", AREA);
const PATH = new S.Call("path", "data", AREA);
const TEXT = new S.Call("text", "text, x, y", [...AREA, "size", "font", "align", "baseline"]);
const IMAGE = new S.Call("image", "image, x, y", ["width", "height", "smooth", ...EFFECTS]);
const STAMP = new S.Call("stamp", "shape, x, y", ["fill", "scale", ...EFFECTS]);

const NO_STYLE: S.TextStyle & S.ImageStyle & S.StampStyle = {};
const { isFinite } = Number;

/** Names the first wrong number among the arguments of a call. */
function refuse(call: S.Call, given: Record<string, unknown>): never {
  const signature = `${call.name}(${call.parameters}, style)`;
  for (const [name, value] of Object.entries(given)) {
    (/^[xy]/.test(name) ? check.finite : check.notNegative)(signature, name, value);
  }
  throw mistake(signature, "its numbers are too large.");
}

/** What a pen draws on once its draw function has returned. It is always full. */
class Closed extends L.DisplayList {
  protected override grow(): never {
    throw mistake(
      "pen",
      "this pen was kept after its draw function returned. Put the value in a model, and draw " +
        "it in a view of that model.",
    );
  }
}

/**
 * The pen that writes a display list.
 *
 * Each method stores its numbers itself and is short, so that the compiler puts it inside the
 * user's loop. A number that crossed a real call would be boxed, and become garbage.
 */
class Recorder implements Pen {
  #list: L.DisplayList;
  #group: Placement | undefined;

  constructor(list: L.DisplayList) {
    this.#list = list;
  }

  circle(x: number, y: number, radius: number, style?: string | S.Style): void {
    if (!(isFinite(x) && isFinite(y) && isFinite(radius) && radius >= 0)) {
      refuse(CIRCLE, { x, y, radius });
    }
    this.#add(x, y, radius, radius);
    this.#finish(CIRCLE, L.ELLIPSE, 0, 0, style);
  }

  glow(x: number, y: number, radius: number, style?: string | S.Style): void {
    if (!(isFinite(x) && isFinite(y) && isFinite(radius) && radius >= 0)) {
      refuse(GLOW, { x, y, radius });
    }
    this.#add(x, y, radius, radius);
    this.#finish(GLOW, L.GLOW, 0, 0, style);
  }

  ellipse(x: number, y: number, rx: number, ry: number, style?: string | S.Style): void {
    if (!(isFinite(x) && isFinite(y) && isFinite(rx) && isFinite(ry) && rx >= 0 && ry >= 0)) {
      refuse(ELLIPSE, { x, y, rx, ry });
    }
    this.#add(x, y, rx, ry);
    this.#finish(ELLIPSE, L.ELLIPSE, 0, 0, style);
  }

  rect(x: number, y: number, width: number, height: number, style?: string | S.Style): void {
    const sized = isFinite(width) && isFinite(height) && width >= 0 && height >= 0;
    if (!(isFinite(x) && isFinite(y) && sized)) refuse(RECT, { x, y, width, height });
    this.#add(x, y, width / 2, height / 2);
    this.#finish(RECT, L.RECT, 0, 0, style);
  }

  line(x1: number, y1: number, x2: number, y2: number, style?: string | S.Style): void {
    if (!(isFinite(x1) && isFinite(y1) && isFinite(x2) && isFinite(y2))) {
      refuse(LINE, { x1, y1, x2, y2 });
    }
    const start = this.#list.addPoints(L.PATH_HEADER + 4), { points } = this.#list;
    points[start] = 4;
    points[start + L.PATH_HEADER] = x1;
    points[start + L.PATH_HEADER + 1] = y1;
    points[start + L.PATH_HEADER + 2] = x2;
    points[start + L.PATH_HEADER + 3] = y2;
    this.#path(LINE, OPEN, start, style);
  }

  polyline(points: readonly Point[], style?: string | S.Style): void {
    this.#path(POLYLINE, OPEN, addPoints(POLYLINE.name, this.#list, points), style);
  }

  polygon(points: readonly Point[], style?: string | S.Style): void {
    this.#path(POLYGON, CLOSED, addPoints(POLYGON.name, this.#list, points), style);
  }

  path(data: string, style?: string | S.Style): void {
    const { commands, points } = parseOutline(data);
    this.#path(PATH, commands, addPoints(PATH.name, this.#list, points), style);
  }

  text(text: string | number, x: number, y: number, style?: string | S.TextStyle): void {
    if (!(isFinite(x) && isFinite(y))) refuse(TEXT, { x, y });
    if (typeof text !== "string" && typeof text !== "number") {
      throw check.wrong(TEXT.name, "the text", "a string or a number", text);
    }
    const { size = "16px", font = "sans-serif", align = "center", baseline = "middle" } =
      typeof style === "object" && style || NO_STYLE;
    const face = Font.of(font, align, baseline);
    this.#add(x, y, S.lengthOf(TEXT.name, "size", size), 0);
    const ref = this.#list.addRef(String(text));
    this.#list.addRef(face);
    this.#finish(TEXT, typeof size === "string" ? L.TEXT | L.PIXEL_SIZE : L.TEXT, ref, 0, style);
  }

  image(image: Image, x: number, y: number, style: S.ImageStyle = NO_STYLE): void {
    const own = checkImage(IMAGE.name, "the first argument", image);
    if (typeof style !== "object" || !style) {
      throw check.wrong(IMAGE.name, "the style", "an object such as { width: 32 }", style);
    }
    const width = style.width ?? own.width * (style.height ?? own.height) / own.height;
    const height = style.height ?? own.height * width / own.width;
    if (!(isFinite(x) && isFinite(y) && isFinite(width + height) && width >= 0 && height >= 0)) {
      refuse(IMAGE, { x, y, width: style.width ?? 0, height });
    }
    this.#add(x, y, width / 2, height / 2);
    const head = style.smooth === false ? L.IMAGE | L.PIXELATED : L.IMAGE;
    this.#finish(IMAGE, head, this.#list.addRef(own), 0, style);
  }

  stamp(shape: Shape, x: number, y: number, style?: string | S.StampStyle): void {
    if (!(shape instanceof RecordedShape)) {
      throw check.wrong(STAMP.name, "the first argument", "the result of shape(draw)", shape);
    }
    const scale = (style as S.StampStyle | undefined)?.scale ?? 1;
    if (!(isFinite(x) && isFinite(y) && isFinite(scale) && scale >= 0)) {
      refuse(STAMP, { x, y, scale });
    }
    this.#add(x, y, scale, 0);
    this.#finish(STAMP, L.STAMP, this.#list.addRef(shape), 0, style);
  }

  group(placement: Group, draw: (pen: Pen) => void): void {
    const call = "pen.group";
    check.checkOptions(call, placement, ["x", "y", "angle", "scale", "opacity"]);
    check.checkFunction(call, "draw", draw);
    const { x = 0, y = 0, angle = 0, scale = 1, opacity = 1 } = placement;
    const outer = this.#group, base = outer ?? UNMOVED, inner = new Placement();
    check.finite(call, "x", x);
    check.finite(call, "y", y);
    inner.x = base.x + base.scale * (x * base.cos - y * base.sin);
    inner.y = base.y + base.scale * (x * base.sin + y * base.cos);
    inner.turn((base.angle + check.finite(call, "angle", angle)) % (2 * Math.PI));
    inner.scale = base.scale * check.notNegative(call, "scale", scale);
    inner.opacity = base.opacity * S.opacityOf(call, opacity);
    this.#group = inner;
    try {
      draw(this);
    } finally {
      this.#group = outer;
    }
  }

  close(): void {
    this.#list = CLOSED_LIST;
  }

  #add(x: number, y: number, a: number, b: number): void {
    const list = this.#list, at = list.add(), { numbers } = list;
    numbers[at + L.X] = x;
    numbers[at + L.Y] = y;
    numbers[at + L.A] = a;
    numbers[at + L.B] = b;
  }

  #path(call: S.Call, commands: string, start: number, style?: string | S.Style): void {
    if (this.#list.points[start] === 0) return;
    addPath(this.#list, start);
    const head = commands === OPEN ? L.PATH | L.STROKED : L.PATH;
    this.#finish(call, head, this.#list.addRef(commands), start, style);
  }

  /** Fills in the rest of the last record. */
  #finish(call: S.Call, head: number, ref: number, points: number, style?: string | S.Style): void {
    const list = this.#list, { words } = list, word = 2 * L.STRIDE * (list.length - 1);
    words[word + L.HEAD] = head;
    words[word + L.REF] = ref;
    words[word + L.POINTS] = points;
    words[word + L.ANGLE] = words[word + L.LINE_WIDTH] = 0;
    if (typeof style === "string" && !(head & L.STROKED) && this.#group === undefined) {
      words[word + L.COLOUR] = parseColour(call.name, style);
    } else this.#applyStyle(call, style);
  }

  #applyStyle(call: S.Call, given: string | S.Style = NO_STYLE): void {
    const list = this.#list, { name } = call, first = list.length - 1;
    const plain = typeof given === "string", style = plain ? NO_STYLE : given;
    if (style !== NO_STYLE) S.checkStyle(call, style);
    const { fill, stroke, lineWidth, opacity, angle, blend } = style;
    let word = 2 * L.STRIDE * first, head = list.words[word + L.HEAD];
    if (blend !== undefined) head |= S.blendOf(name, blend) << L.BLEND_SHIFT;
    if (angle !== undefined) {
      if (!isFinite(angle)) check.finite(name, "angle", angle);
      list.floats[word + L.ANGLE] = Math.abs(angle) > 7 ? angle % (2 * Math.PI) : angle + 0;
    }
    const alpha = opacity === undefined ? 255 : S.opacityOf(name, opacity) * 255 + 0.5 | 0;
    const outlined = stroke !== undefined || (head & L.STROKED) !== 0;
    if (fill !== undefined || !outlined) {
      this.#colour(name, word, head, plain ? given : fill, alpha);
      if (outlined) word = 2 * L.STRIDE * list.addCopy(list, first);
    }
    if (outlined) {
      head |= typeof lineWidth === "number" ? L.STROKED : L.STROKED | L.PIXEL_LINE;
      this.#colour(name, word, head, plain ? given : stroke, alpha);
      list.floats[word + L.LINE_WIDTH] = S.lengthOf(name, "lineWidth", lineWidth ?? 1);
    }
    if (this.#group) { for (let i = first; i < list.length; i++) this.#group.apply(list, i); }
  }

  #colour(call: string, word: number, head: number, css: string | undefined, alpha: number): void {
    const colour = css === undefined ? BLACK : parseColour(call, css), { words } = this.#list;
    words[word + L.HEAD] = css === undefined ? head | L.INKED : head;
    words[word + L.COLOUR] = alpha === 255 ? colour : fade(colour, alpha / 255);
  }
}

const UNMOVED = new Placement();
const CLOSED_LIST = new Closed();

/** Adds to `list` all that `draw` draws. */
export function record<T>(
  list: L.DisplayList,
  draw: (pen: Pen, value: T) => void,
  value: T,
): void {
  const pen = new Recorder(list);
  try {
    check.checkSynchronous("pen", "a draw function", draw(pen, value));
  } finally {
    pen.close();
  }
}
