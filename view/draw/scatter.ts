// `pen.scatter`. `drawEach` is what it means, and `addCrowd` is the quick way to the same picture.

import { DisplayList } from "../list/display_list.ts";
import { PIXEL_SIZE } from "../list/head.ts";
import { ELLIPSE, IMAGE } from "../list/kinds.ts";
import { fade } from "../list/packed_colour.ts";
import type { Length } from "../list/paint.ts";
import { Primitive } from "../list/primitive.ts";
import type { Transform } from "../list/transform.ts";
import { type Column, type Crowd, setCrowd } from "./crowd.ts";
import { type Image, wrapFrame } from "./image.ts";
import type { Pen } from "./pen.ts";
import { CALL, type Scatter } from "./scatter_arguments.ts";
import type { Shape } from "./stored_shape.ts";
import type { AnyStyle } from "./style.ts";
import { alphaOf, angleOf, type Styler } from "./styler.ts";

/** Fewer marks than this are quicker one by one. */
const FEWEST_IN_CROWD = 16;

const sample = new DisplayList(), member = new Primitive();

/** Draws a scatter. With `separately`, each mark becomes a primitive of its own. */
export function drawScatter(pen: Pen, styler: Styler, given: Scatter, separately: boolean): void {
  const { list, group } = styler;
  sample.clear();
  styler.list = sample;
  styler.group = undefined;
  try {
    drawSample(pen, given);
  } finally {
    styler.list = list;
    styler.group = group;
  }
  if (sample.length === 0 || group?.scale === 0) return;
  const p = sample.read(0, new Primitive());
  // A stroke is a second primitive, and a gradient or a stretch can give each mark its own paint.
  const alike = sample.length === 1 && !p.stroked && !p.paint.fields.gradient && !group?.stretch;
  const crowded = alike && !separately && given.length >= FEWEST_IN_CROWD;
  if (!crowded || !addCrowd(styler, given, p)) drawEach(pen, given, p);
}

/** Draws the mark once, at the origin and a scale of 1, with a stand-in for each list. */
function drawSample(pen: Pen, { method, mark, style, lists }: Scatter): void {
  const own = { ...style };
  if (lists.fill) own[method === "image" ? "tint" : "fill"] = "#000";
  if (lists.frame) own.frame = 0;
  if (method === "circle") pen.circle(0, 0, lists.radius ? 1 : mark as Length, own);
  else if (method === "image") pen.image(mark as Image, 0, 0, own);
  else pen.stamp(mark as Shape, 0, 0, own);
}

/** Calls the pen for each mark. `p` is the sample. */
function drawEach(pen: Pen, given: Scatter, p: Primitive): void {
  const { method, mark, xs, ys, lists } = given, own: AnyStyle = { ...given.style };
  for (let k = 0; k < given.length; k++) {
    const scale = lists.scale?.[k] ?? given.scale;
    if (lists.fill) own[method === "image" ? "tint" : "fill"] = lists.fill[k] as string;
    if (lists.opacity) own.opacity = lists.opacity[k];
    if (lists.angle) own.angle = lists.angle[k];
    if (lists.frame) own.frame = lists.frame[k];
    if (method === "circle") {
      const radius = (lists.radius?.[k] ?? p.a) * scale;
      pen.circle(xs[k], ys[k], p.head & PIXEL_SIZE ? `${radius}px` : radius, own);
    } else if (method === "image") {
      own.width = 2 * p.a * scale;
      own.height = 2 * p.b * scale;
      pen.image(mark as Image, xs[k], ys[k], own);
    } else {
      own.scale = scale;
      pen.stamp(mark as Shape, xs[k], ys[k], own);
    }
  }
}

/**
 * Adds the sample `p` as a crowd. It adds nothing and returns false if some mark needs more than a
 * row of numbers: one with no plain colour, or one that is left out for a size below 0.
 */
function addCrowd({ list, group }: Styler, given: Scatter, p: Primitive): boolean {
  const { length, lists, fills } = given;
  if (lists.fill && !fills) return false;
  const sized = lists.radius ?? lists.scale, columns: Column[] = ["x", "y"];
  if (sized) columns.push("a");
  if (sized && (p.kind === ELLIPSE || p.kind === IMAGE)) columns.push("b");
  if (lists.angle) columns.push("angle");
  if (fills || lists.opacity) columns.push("colour");
  if (lists.frame) columns.push("frame");
  const whole = new Primitive().copy(p);
  if (!sized) {
    if (given.scale < 0) return false;
    whole.a *= given.scale;
    whole.b *= given.scale;
  }
  const crowd = setCrowd(whole, length, columns);
  if (sized && !setSizes(crowd, given)) return false;
  crowd.x.set(given.xs);
  crowd.y.set(given.ys);
  if (lists.frame) setFrames(crowd.frame, lists.frame, given.mark as Image);
  if (lists.angle) setAngles(crowd.angle, lists.angle);
  if (fills) crowd.colour.set(fills);
  else crowd.colour.fill(p.colour);
  if (lists.opacity || fills && given.style.opacity !== undefined) fadeColours(crowd.colour, given);
  if (group) {
    placeMarks(crowd, group);
    group.apply(whole);
  }
  list.add(whole);
  return true;
}

/** Returns false if a size is below 0. */
function setSizes({ a, b, common, length }: Crowd, { lists, scale }: Scatter): boolean {
  const { radius: radii, scale: scales } = lists;
  for (let k = 0; k < length; k++) {
    const factor = (radii ? radii[k] : 1) * (scales ? scales[k] : scale);
    if (factor < 0) return false;
    a[k] = common.a * factor;
    if (b.length > 0) b[k] = common.b * factor;
  }
  return true;
}

function setAngles(column: Float64Array, angles: ArrayLike<number>): void {
  for (let k = 0; k < column.length; k++) column[k] = angleOf(angles[k]);
}

function setFrames(column: Float64Array, frames: ArrayLike<number>, sheet: Image): void {
  for (let k = 0; k < column.length; k++) column[k] = wrapFrame(frames[k], sheet);
}

function fadeColours(colours: Float64Array, { lists, style }: Scatter): void {
  const opacities = lists.opacity;
  for (let k = 0; k < colours.length; k++) {
    colours[k] = fade(colours[k], alphaOf(CALL, opacities ? opacities[k] : style.opacity!) / 255);
  }
}

/** Moves, turns, scales and fades each mark as its group does. */
function placeMarks(crowd: Crowd, group: Transform): void {
  const { x, y, a, b, angle, colour } = crowd;
  for (let k = 0; k < crowd.length; k++) {
    group.apply(crowd.read(k, member));
    x[k] = member.x;
    y[k] = member.y;
    if (a.length > 0) a[k] = member.a;
    if (b.length > 0) b[k] = member.b;
    if (angle.length > 0) angle[k] = member.angle;
    if (colour.length > 0) colour[k] = member.colour;
  }
}
