import type { Point } from "../../math/geometry.ts";
import * as heads from "./head.ts";
import * as kinds from "./kinds.ts";
import { fade } from "./packed_colour.ts";
import { PLAIN } from "./paint.ts";
import { Primitive } from "./primitive.ts";
import { EVEN, mirror, type Stretch } from "./stretch.ts";

const { FLIPPED, INKED, KIND, PIXEL_LINE, PIXEL_SIZE } = heads, { KINDS } = kinds;

const centre = new Primitive();

/** An upright box, by its edges. */
export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * A map from one space to another, as made by a group, a stamp or the camera. In order, it
 * subtracts `fromX` and `fromY`, scales, flips, stretches, turns, and adds `x` and `y`.
 */
export class Transform {
  /** Subtracting this point first keeps precision far from the origin. */
  fromX = 0;
  fromY = 0;
  scale = 1;
  /** -1 takes y up to y down. */
  flip = 1;
  stretch: Stretch | undefined = undefined;
  x = 0;
  y = 0;
  opacity = 1;
  #angle = 0;
  #cos = 1;
  #sin = 0;

  get angle(): number {
    return this.#angle;
  }

  set angle(angle: number) {
    this.#angle = angle;
    this.#cos = angle === 0 ? 1 : Math.cos(angle);
    this.#sin = angle === 0 ? 0 : Math.sin(angle);
  }

  /** The cosine and sine of its angle. */
  get turn(): [number, number] {
    return [this.#cos, this.#sin];
  }

  /** Changes a point in place to where it lands. */
  move<P extends Point>(point: P): P {
    centre.x = point.x;
    centre.y = point.y;
    this.moveCentre(centre);
    point.x = centre.x;
    point.y = centre.y;
    return point;
  }

  /**
   * Like `move`, for a primitive's centre. It takes one class only, or V8 would box each number.
   */
  moveCentre(p: Primitive): void {
    const { scale, stretch } = this;
    let x = (p.x - this.fromX) * scale, y = (p.y - this.fromY) * scale * this.flip;
    if (stretch !== undefined) {
      const stretchedX = stretch.xx * x + stretch.xy * y;
      y = stretch.yx * x + stretch.yy * y;
      x = stretchedX;
    }
    p.x = this.x + (x * this.#cos - y * this.#sin);
    p.y = this.y + (x * this.#sin + y * this.#cos);
  }

  /** The point that lands on `x`, `y`. */
  source(x: number, y: number): Point {
    const dx = x - this.x, dy = y - this.y, { xx, xy, yx, yy } = this.stretch?.inverse ?? EVEN;
    const u = dx * this.#cos + dy * this.#sin, v = dy * this.#cos - dx * this.#sin;
    return {
      x: this.fromX + (xx * u + xy * v) / this.scale,
      y: this.fromY + (yx * u + yy * v) / this.scale * this.flip,
    };
  }

  /** The bounding box of the points that land in a box. Its `top` is its least y. */
  sourceOf({ left, top, right, bottom }: Edges): Edges {
    return around([left, right].flatMap((x) => [this.source(x, top), this.source(x, bottom)]));
  }

  /** Changes a primitive in place. Sizes in pixels stay as they are. */
  apply(p: Primitive): void {
    const { scale, flip } = this, { head } = p;
    this.moveCentre(p);
    if (!(head & PIXEL_SIZE)) {
      p.a *= scale;
      p.b *= scale;
    }
    if (!(head & PIXEL_LINE)) p.lineWidth = Math.fround(p.lineWidth * scale);
    if (flip < 0) p.head = head ^ FLIPPED;
    p.unit *= scale;
    p.angle *= flip;
    if (isRound(p)) p.angle = 0;
    if (this.stretch !== undefined) stretchInPlace(p, this.stretch);
    p.angle = isRound(p) ? 0 : Math.fround(p.angle + this.#angle);
    if (this.opacity < 1) p.colour = fade(p.colour, this.opacity);
  }

  /** Makes it the map from the coordinates of a primitive's paint to the space that it is in. */
  frame(p: Primitive): this {
    this.x = p.x;
    this.y = p.y;
    this.scale = p.unit;
    this.flip = p.flip;
    this.stretch = p.stretch;
    this.angle = p.angle;
    return this;
  }
}

/** The transform that puts a drawing on a picture, where all sizes are the picture's pixels. */
export class Projection extends Transform {
  /** Pixels of the picture for each pixel of the simulation's screen. */
  ratio = 1;
  /** The colour of shapes that were given none. */
  ink = 0;

  /** Changes a primitive in place to pixels, and gives it its colour. */
  project(p: Primitive): Primitive {
    this.apply(p);
    const { head } = p, { ratio } = this;
    if (head & PIXEL_SIZE) {
      p.a *= ratio;
      p.b *= ratio;
    }
    if (head & PIXEL_LINE) p.lineWidth = Math.fround(p.lineWidth * ratio);
    if (head & INKED) p.colour |= this.ink & 0xffffff;
    p.head = head & ~(PIXEL_SIZE | PIXEL_LINE | INKED);
    return p;
  }

  /** Whether it puts everything just where another does. */
  equals(other: Projection): boolean {
    return this.fromX === other.fromX && this.fromY === other.fromY && this.scale === other.scale &&
      this.x === other.x && this.y === other.y && this.angle === other.angle &&
      this.ratio === other.ratio;
  }
}

/** The box around some points. */
export function around(points: readonly Point[]): Edges {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x), box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y), box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** Whether it looks the same at any angle. */
export function isRound(p: Primitive): boolean {
  return p.a === p.b && KINDS[p.head & KIND].symmetry === "round" && p.paint === PLAIN;
}

/** Applies a stretch by changing a primitive's sizes where possible, so it stays quick to paint. */
function stretchInPlace(p: Primitive, outer: Stretch): void {
  const { sizes, symmetry } = KINDS[p.kind], { gradient, corner, dash } = p.paint.fields;
  const whole = (p.head & PIXEL_SIZE ? outer.rigid : outer).after(p.angle, p.stretch);
  const { xx, xy, yx, yy } = whole, evenLine = (p.head & PIXEL_LINE) !== 0;
  const mirrors = whole.straight && Math.abs(xx) === 1;
  const free = !gradient && (mirrors || !corner && (evenLine || !p.stroked));
  p.angle = 0;
  if (free && sizes === "vector") {
    const { a } = p, b = p.b * p.flip;
    p.a = xx * a + xy * b;
    p.b = (yx * a + yy * b) * p.flip;
    p.stretch = undefined;
  } else if (free && whole.straight && (sizes === "axes" || mirrors)) {
    p.a *= Math.abs(xx);
    p.b *= Math.abs(yy);
    p.stretch = symmetry && !dash ? undefined : mirror(xx < 0, yy < 0);
  } else {
    p.stretch = whole;
    if (evenLine) p.paint = p.paint.with("evenLine", true);
  }
}
