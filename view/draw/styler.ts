import { finite } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { DisplayList } from "../list/display_list.ts";
import * as heads from "../list/head.ts";
import * as kinds from "../list/kinds.ts";
import { BLACK, fade, WHITE } from "../list/packed_colour.ts";
import { Primitive } from "../list/primitive.ts";
import type { Transform } from "../list/transform.ts";
import * as colours from "./colour.ts";
import * as gradients from "./gradient.ts";
import * as S from "./style.ts";

const { BLEND_SHIFT, INKED, PIXEL_LINE, STROKED } = heads, { GLOW, IMAGE, TEXT } = kinds;

const { parseColour } = colours,
  { PlacedGradient } = gradients,
  { checkStyle, opacityOf, PAINT_KEYS } = S;

/** What the pen's methods are given as a style. */
export type GivenStyle = S.Colour | S.Style | undefined;

const NO_STYLE: S.AnyStyle = {};

/** An angle as a list stores it. A large one is reduced first, since it has only 32 bits. */
export const angleOf = (angle: number): number =>
  Math.fround(Math.abs(angle) > 7 ? angle % (2 * Math.PI) : angle);

/** An opacity, checked, as a number from 0 to 255. */
export const alphaOf = (call: string, opacity: number): number =>
  opacityOf(call, opacity) * 255 + 0.5 | 0;

/** A list that throws on any `add`, so that the pen need not check whether it has been closed. */
class ClosedList extends DisplayList {
  protected override grow(): never {
    throw mistake(
      "pen",
      "this pen was kept after its draw function returned. Put the value in a model, and draw " +
        "it in a view of that model.",
    );
  }
}

const CLOSED_LIST = new ClosedList(), filling = new Primitive();

/** Gives primitives their style and their group's transform, and adds them to a list. */
export class Styler {
  list: DisplayList;
  group: Transform | undefined = undefined;

  constructor(list: DisplayList) {
    this.list = list;
  }

  close(): void {
    this.list = CLOSED_LIST;
  }

  /**
   * Adds `p` as a fill, a stroke or both. With `STROKED` in its head, a style that is only a colour
   * strokes it. If `shows` is false, as for a size below 0, the style is checked and nothing is
   * added.
   */
  add(call: S.Call, p: Primitive, style: GivenStyle, shows: boolean): void {
    if (typeof style === "string" && shows && !(p.head & STROKED) && this.group === undefined) {
      p.colour = parseColour(call.name, style);
      this.list.add(p);
    } else this.#addStyled(call, p, style, shows);
  }

  /** Adds a primitive that has its colour already. */
  place(p: Primitive): void {
    if (this.group?.scale === 0) return;
    this.group?.apply(p);
    this.list.add(p);
  }

  #addStyled(call: S.Call, p: Primitive, given: GivenStyle = NO_STYLE, shows: boolean): void {
    const { name } = call, bare = typeof given === "string" || given instanceof PlacedGradient;
    const style = bare ? NO_STYLE : given as S.AnyStyle;
    const painted = style !== NO_STYLE && (checkStyle(call, style) & PAINT_KEYS) !== 0;
    const { fill, stroke, lineWidth, opacity, angle, blend } = style;
    if (blend !== undefined) p.head |= S.blendOf(name, blend) << BLEND_SHIFT;
    if (angle !== undefined) {
      if (!Number.isFinite(angle)) finite(name, "angle", angle);
      p.angle = angleOf(angle);
    }
    const alpha = opacity === undefined ? 255 : alphaOf(name, opacity);
    const outlined = stroke !== undefined ? stroke !== "none" : fill === "none" ||
      (p.head & STROKED) !== 0 && fill === undefined;
    const filled = fill !== undefined ? fill !== "none" : !outlined && !(p.head & STROKED);
    p.head &= ~STROKED;
    const inside = filled && outlined ? filling.copy(p) : p;
    // In front, a text's stroke would hide its thin letters.
    const fillsLast = outlined && p.kind === TEXT;
    if (filled) {
      if (painted) inside.paint = S.paintOf(name, style, inside.paint, false);
      const colour = p.kind === IMAGE ? style.tint ?? "#fff" : bare ? given : fill;
      setColour(name, inside, colour as S.Colour, alpha);
      if (shows && !fillsLast) this.place(inside);
    }
    if (outlined && call.strokes) {
      p.head |= typeof lineWidth === "number" ? STROKED : STROKED | PIXEL_LINE;
      p.lineWidth = lineWidth === undefined
        ? 1
        : Math.fround(S.lengthOf(name, "lineWidth", lineWidth));
      if (painted) p.paint = S.paintOf(name, style, p.paint, true);
      setColour(name, p, bare ? given as S.Colour : stroke, alpha);
      if (shows && p.lineWidth > 0) this.place(p);
    }
    if (filled && shows && fillsLast) this.place(inside);
  }
}

function setColour(call: string, p: Primitive, colour: S.Colour | undefined, alpha: number): void {
  if (colour === undefined) {
    p.head |= INKED;
    p.colour = BLACK;
  } else if (typeof colour === "object" && colour instanceof PlacedGradient) {
    setGradient(call, p, colour);
  } else p.colour = parseColour(call, colour as string);
  if (alpha < 255) p.colour = fade(p.colour, alpha / 255);
}

function setGradient(call: string, p: Primitive, gradient: gradients.PlacedGradient): void {
  if (p.kind === GLOW || p.kind === IMAGE) {
    throw mistake(call, "this takes one colour. For a gradient, fill a circle or a rectangle.");
  }
  const { radial, x1, y1, x2, y2 } = gradient, { x, y } = p;
  const moved = gradient.movedTo(x1 - x, y1 - y, radial ? x2 : x2 - x, radial ? 0 : y2 - y);
  p.paint = p.paint.with("gradient", moved);
  p.colour = WHITE;
}
