// What `pen.scatter` takes, and the checks of it.

import { finite, wrong } from "../../errors/checks.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { tooMany } from "../list/display_list.ts";
import type { Length } from "../list/paint.ts";
import { parseColour } from "./colour.ts";
import { PlacedGradient } from "./gradient.ts";
import { type Bitmap, type Image, LoadedImage } from "./image.ts";
import { type Shape, StoredShape } from "./stored_shape.ts";
import * as S from "./style.ts";

/** What a scatter repeats: a disc of a radius, discs of a list of radii, an image or a shape. */
export type Mark = Length | ArrayLike<number> | Image | Bitmap | Shape;

/** How the marks of a scatter look: as for one mark, but a list gives each its own value. */
export interface ScatterStyle
  extends Omit<S.Style & S.ImageStyle, "fill" | "opacity" | "angle" | "frame"> {
  /** The colour of a disc, or of the parts of a shape that have none. It is an image's tint. */
  fill?: S.Colour | readonly S.Colour[];
  /** From 0 (unseen) to 1. */
  opacity?: number | ArrayLike<number>;
  /** Radians about its centre, from +x towards +y. */
  angle?: number | ArrayLike<number>;
  /** Multiplies its size. The default is 1. */
  scale?: number | ArrayLike<number>;
  /** Which frame of a sprite sheet. */
  frame?: number | ArrayLike<number>;
}

/** The values that a scatter was given as lists. */
interface Lists {
  fill?: readonly S.Colour[];
  radius?: ArrayLike<number>;
  opacity?: ArrayLike<number>;
  angle?: ArrayLike<number>;
  scale?: ArrayLike<number>;
  frame?: ArrayLike<number>;
}

/** The arguments of a scatter, checked. */
export interface Scatter {
  readonly length: number;
  readonly xs: ArrayLike<number>;
  readonly ys: ArrayLike<number>;
  readonly mark: Mark;
  /** The pen's method that draws one mark, and the style for it, without the lists and the scale. */
  readonly method: keyof typeof STYLES;
  readonly style: S.AnyStyle;
  /** The scale of every mark, unless that is a list. */
  readonly scale: number;
  readonly lists: Lists;
  /** `lists.fill` as packed colours, unless it has a gradient or `"none"`. */
  readonly fills: Int32Array | undefined;
}

export const CALL = "pen.scatter";

const callFor = ({ keys }: S.Call): S.Call =>
  new S.Call("scatter", "xs, ys, mark", [...new Set(["fill", "scale", ...keys])]);

const STYLES = {
  circle: callFor(S.CALLS.circle),
  image: callFor(S.CALLS.image),
  stamp: callFor(S.CALLS.stamp),
};

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value) && "length" in value;

export function checkScatter(
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  mark: Mark,
  given: S.Colour | readonly S.Colour[] | ScatterStyle = {},
): Scatter {
  const length = checkNumbers("xs", xs, xs?.length).length, method = methodFor(mark);
  if (length > LIMITS.shapes) throw tooMany(LIMITS.shapes, "shapes");
  checkNumbers("ys", ys, length);
  const bare = typeof given === "string" || given instanceof PlacedGradient || isList(given);
  if (!bare) S.checkStyle(STYLES[method], given);
  const { fill, ...rest } = (bare ? { fill: given } : given) as ScatterStyle, lists: Lists = {};
  if (isList(mark)) lists.radius = checkNumbers("radius", mark, length);
  else if (method === "circle") S.lengthOf(CALL, "the radius", mark as Length);
  for (const key of ["opacity", "angle", "scale", "frame"] as const) {
    const value = rest[key];
    if (isList(value)) {
      lists[key] = checkNumbers(key, value, length);
      delete rest[key];
    } else if (value !== undefined) finite(CALL, key, value);
  }
  const { scale = 1, ...style } = rest as S.AnyStyle;
  if (isList(fill)) lists.fill = checkLength("fill", fill as S.Colour[], length);
  else if (fill !== undefined) {
    if (typeof fill === "string") parseColour(CALL, fill);
    Object.assign(style, method === "image" ? { tint: fill } : { fill });
  }
  const fills = lists.fill && packedColours(lists.fill);
  return { length, xs, ys, mark, method, style, scale, lists, fills };
}

function methodFor(mark: Mark): Scatter["method"] {
  if (typeof mark === "number" || typeof mark === "string" || isList(mark)) return "circle";
  if (mark instanceof StoredShape) return "stamp";
  if (mark instanceof LoadedImage || (mark as Bitmap)?.data) return "image";
  throw wrong(CALL, "the mark", "a radius, a list of radii, an image or a shape", mark);
}

function checkLength<List extends ArrayLike<unknown>>(
  name: string,
  list: List,
  length: number,
): List {
  if (list.length === length) return list;
  throw mistake(
    CALL,
    `the length of ${name} is ${count(list.length)}, and that of xs is ${count(length)}. ` +
      "A list needs one value for each mark.",
  );
}

function checkNumbers(name: string, list: unknown, length: number): ArrayLike<number> {
  if (!isList(list)) throw wrong(CALL, name, "a list or a typed array of numbers", list);
  const k = firstNotFinite(checkLength(name, list, length));
  if (k >= 0) finite(CALL, `${name}[${k}]`, list[k]);
  return list as ArrayLike<number>;
}

function firstNotFinite(list: ArrayLike<unknown>): number {
  for (let k = 0, { length } = list; k < length; k++) {
    const value = list[k];
    // Only a finite number gives 0 when taken from itself. This is far quicker than `isFinite`.
    if (typeof value !== "number" || value - value !== 0) return k;
  }
  return -1;
}

/** Each list of fills as it last was, and packed. Comparing a string is far quicker than parsing it. */
const known = new WeakMap<object, { fills: unknown[]; packed: Int32Array }>();

function packedColours(list: readonly S.Colour[]): Int32Array | undefined {
  const { length } = list;
  if (known.get(list)?.packed.length !== length) {
    known.set(list, { fills: new Array(length).fill(known), packed: new Int32Array(length) });
  }
  const { fills, packed } = known.get(list)!;
  let plain = true;
  for (let k = 0; k < length; k++) {
    const fill = list[k];
    if (fill === fills[k]) continue;
    if (fill === "none" || fill instanceof PlacedGradient) plain = false;
    else if (typeof fill === "string") {
      packed[k] = parseColour(CALL, fill);
      fills[k] = fill;
    } else throw wrong(CALL, `fill[${k}]`, "a colour", fill);
  }
  return plain ? packed : undefined;
}
