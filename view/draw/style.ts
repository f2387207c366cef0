import { finite, oneOf, unknown, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { BLENDS } from "../list/head.ts";
import type { Length, Paint } from "../list/paint.ts";
import { mirror } from "../list/stretch.ts";
import type { Align, Baseline, Font } from "./font.ts";
import type { Gradient } from "./gradient.ts";

/** How a shape's colour mixes with what is behind it. `"lighter"` adds them, like light. */
export type Blend =
  | "normal"
  | "lighter"
  | "multiply"
  | "screen"
  | "overlay"
  | "darken"
  | "lighten"
  | "difference";

/** A CSS colour, `"none"`, or the result of `gradient`. */
export type Colour = string | Gradient;

/** What any drawing can be given. */
export interface Effects {
  /** From 0 (unseen) to 1. */
  opacity?: number;
  /** Radians about its centre, from +x towards +y. */
  angle?: number;
  /** How it mixes with what is behind it. */
  blend?: Blend;
}

/** How a line looks. With no `stroke`, it is black or white, whichever shows. */
export interface LineStyle extends Effects {
  /** The colour of its line or outline. */
  stroke?: Colour;
  /** The width of its line or outline. The default is `"1px"`. */
  lineWidth?: Length;
  /** The lengths of a dash, a gap, a dash and so on. A dash of 0 is a dot. */
  dash?: readonly Length[];
  /** How a line ends. The default is `"round"`, but `"flat"` for dashes that are not dots. */
  cap?: "round" | "flat";
}

/** How a shape looks. With neither `fill` nor `stroke`, it is black or white, whichever shows. */
export interface Style extends LineStyle {
  /** The colour of its inside. */
  fill?: Colour;
}

/** How a rectangle looks. */
export interface RectStyle extends Style {
  /** The radius of its corners. */
  corner?: Length;
}

/** How an arrow looks. */
export interface ArrowStyle extends LineStyle {
  /** The length of its head. The default is `"10px"`, or four line widths if that is more. */
  head?: Length;
}

/** How a text looks. */
export interface TextStyle extends Style {
  /** The default is `"16px"`. */
  size?: Length;
  /** From `loadFont`; or a name, perhaps after `bold` or `italic`. The default is `"sans-serif"`. */
  font?: string | Font;
  /** Which part of it is at x. The default is `"center"`. */
  align?: Align;
  /** Which part of it is at y. The default is `"middle"`. */
  baseline?: Baseline;
  /** Lines wrap at this width, which is in the same units as `size`. */
  width?: Length;
}

/** What a picture can be given. */
export interface Flips {
  /** Swaps its left and right. */
  flipX?: boolean;
  /** Swaps its top and bottom. */
  flipY?: boolean;
}

/** How an image looks. Given only one of `width` and `height`, it keeps its shape. */
export interface ImageStyle extends Effects, Flips {
  /** The default is its own width. */
  width?: number;
  /** The default is its own height. */
  height?: number;
  /** False keeps its pixels square, for pixel art. */
  smooth?: boolean;
  /** Which frame of a sprite sheet. A fraction is dropped, and after the last comes the first. */
  frame?: number;
  /** A CSS colour that its own are multiplied by. */
  tint?: string;
}

/** How a stamp looks. */
export interface StampStyle extends Effects, Flips {
  /** The colour of the parts that were drawn with none. */
  fill?: Colour;
  /** The default is 1. */
  scale?: number;
}

/** Every style key. */
export type AnyStyle = RectStyle & ArrowStyle & Omit<TextStyle, "width"> & ImageStyle & StampStyle;

/** The bits of the keys that `paintOf` reads. */
export const PAINT_KEYS = 64 | 128 | 256 | 512;

/**
 * The bit for a style key. Keys that are always allowed together share a bit. A switch is quicker
 * than a Map here, since it compares a few pointers and computes no hash.
 */
function bitOf(key: string): number {
  // deno-fmt-ignore
  switch (key) {
    case "fill": return 1;
    case "opacity": case "angle": case "blend": return 2;
    case "stroke": case "lineWidth": return 4;
    case "scale": return 8;
    case "height": case "smooth": case "frame": case "tint": return 16;
    case "size": case "font": case "align": case "baseline": return 32;
    case "dash": case "cap": return 64;
    case "corner": return 128;
    case "head": return 256;
    case "flipX": case "flipY": return 512;
    case "width": return 1024;
    default: return 0;
  }
}

/** Returns `paint` with the style's corner, arrow head, flips, dash and cap. */
export function paintOf(call: string, style: AnyStyle, paint: Paint, stroked: boolean): Paint {
  const { dash, cap, corner, head, flipX = false, flipY = false } = style;
  if (corner !== undefined && lengthOf(call, "corner", corner) > 0) {
    paint = paint.with("corner", corner);
  }
  if (head !== undefined) paint = paint.with("head", lengthOf(call, "head", head) > 0 ? head : 0);
  paint = paint.with("stretch", mirror(flagOf(call, "flipX", flipX), flagOf(call, "flipY", flipY)));
  if (!stroked) return paint;
  let flat = false;
  if (dash !== undefined) {
    const sizes = Array.isArray(dash) && dash.map((length) => lengthOf(call, "each dash", length));
    if (!sizes || sizes.some((size) => size < 0)) {
      throw wrong(call, "dash", 'a list of lengths, 0 or more, such as [6, 4] or ["2px"]', dash);
    }
    if (sizes.some((size) => size > 0)) {
      paint = paint.with("dash", { key: dash.join(), lengths: [...dash] });
      flat = sizes.every((size, n) => size > 0 || n % 2 === 1);
    }
  }
  if (cap !== undefined) flat = oneOf(call, "cap", cap, ["round", "flat"]) === "flat";
  return flat ? paint.with("flat", true) : paint;
}

/** What is needed to check the arguments of one of the pen's methods. */
export class Call {
  readonly name: string;
  /** One bit for each style key that it takes. */
  readonly takes: number;
  readonly strokes: boolean;

  constructor(method: string, readonly parameters: string, readonly keys: string[]) {
    this.name = `pen.${method}`;
    this.takes = keys.reduce((bits, key) => bits | bitOf(key), 0);
    this.strokes = keys.includes("stroke");
  }

  /** Throws an error that names the first of these arguments that is not a finite number. */
  refuse(given: Record<string, unknown>): never {
    const signature = `${this.name}(${this.parameters}, style)`;
    for (const [name, value] of Object.entries(given)) finite(signature, name, value);
    throw mistake(signature, "its numbers are too large.");
  }
}

const OTHER_NAMES: Record<string, string[]> = {
  color: ["fill", "stroke", "tint"],
  colour: ["fill", "stroke", "tint"],
  fill: ["stroke", "tint"],
  fillStyle: ["fill"],
  strokeStyle: ["stroke"],
  alpha: ["opacity"],
  rotation: ["angle"],
  rotate: ["angle"],
  width: ["lineWidth"],
  strokeWidth: ["lineWidth"],
  strokeWeight: ["lineWidth"],
  fontSize: ["size"],
  lineDash: ["dash"],
  lineCap: ["cap"],
  radius: ["corner"],
};

/** Refuses a style that is no object, or has a key that `call` does not take. Returns its bits. */
export function checkStyle(call: Call, style: object): number {
  if (typeof style !== "object" || style === null) {
    const wanted = `a colour or an object, as in ${call.name}(${call.parameters}, style)`;
    throw wrong(call.name, "the style", wanted, style);
  }
  let bits = 0;
  for (const key in style) {
    const bit = bitOf(key) & call.takes;
    if (bit === 0) refuseKey(call, key);
    bits |= bit;
  }
  return bits;
}

function refuseKey({ name, keys }: Call, key: string): never {
  const other = Object.hasOwn(OTHER_NAMES, key) &&
    OTHER_NAMES[key].find((name) => keys.includes(name));
  throw mistake(
    name,
    other ? `unknown style "${key}". Did you mean "${other}"?` : unknown("style", key, keys),
  );
}

/** The number in a `Length`. It may be below 0. */
export function lengthOf(call: string, name: string, length: Length): number {
  if (typeof length !== "string") return finite(call, name, length);
  const pixels = length.endsWith("px") ? Number(length.slice(0, -2) || NaN) : NaN;
  if (Number.isFinite(pixels)) return pixels;
  throw wrong(call, name, 'a number, or pixels such as "2px"', length);
}

/** Returns `value` if it is true or false. */
export function flagOf(call: string, name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrong(call, name, "true or false", value);
  return value;
}

/** An opacity, checked and clamped to between 0 and 1. */
export function opacityOf(call: string, opacity: number): number {
  return Math.min(1, Math.max(0, finite(call, "opacity", opacity)));
}

/** The index of a blend in `BLENDS`. */
export function blendOf(call: string, blend: Blend): number {
  return BLENDS.indexOf(oneOf(call, "blend", blend, BLENDS));
}

const EFFECTS = ["opacity", "angle", "blend"], FLIPS = ["flipX", "flipY"];
const STROKE = ["stroke", "lineWidth", "dash", "cap", ...EFFECTS], AREA = ["fill", ...STROKE];

/** The pen's methods that take a style. */
export const CALLS = {
  circle: new Call("circle", "x, y, radius", AREA),
  glow: new Call("glow", "x, y, radius", ["fill", ...EFFECTS]),
  ellipse: new Call("ellipse", "x, y, rx, ry", AREA),
  arc: new Call("arc", "x, y, radius, from, to", AREA),
  rect: new Call("rect", "x, y, width, height", [...AREA, "corner"]),
  line: new Call("line", "x1, y1, x2, y2", STROKE),
  arrow: new Call("arrow", "from, to", [...STROKE, "head"]),
  links: new Call("links", "network", STROKE),
  contours: new Call("contours", "grid, levels", STROKE),
  polyline: new Call("polyline", "points", STROKE),
  curve: new Call("curve", "points", AREA),
  polygon: new Call("polygon", "points", AREA),
  path: new Call("path", "data", AREA),
  text: new Call("text", "text, x, y", [...AREA, "size", "font", "align", "baseline", "width"]),
  image: new Call(
    "image",
    "image, x, y",
    ["width", "height", "smooth", "frame", "tint", ...FLIPS, ...EFFECTS],
  ),
  grid: new Call("grid", "grid", ["opacity"]),
  stamp: new Call("stamp", "shape, x, y", ["fill", "scale", ...FLIPS, ...EFFECTS]),
};
