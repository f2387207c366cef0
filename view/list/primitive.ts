import type { Content } from "./content.ts";
import * as heads from "./head.ts";
import { type Length, type Paint, PLAIN } from "./paint.ts";
import type { Stretch } from "./stretch.ts";

const { BLEND_SHIFT, FLIPPED, KIND, STROKED } = heads, plain = PLAIN;

const NO_POINTS = new Float64Array(0);

/**
 * One fill or one stroke, unpacked from a display list. A shape that is both filled and stroked is
 * two primitives. One object is reused for many primitives, to make no garbage.
 */
export class Primitive {
  /** Its kind, flags and blend: see head.ts. */
  head = 0;
  // Its centre, and two sizes whose meaning is given in its row of `KINDS`.
  x = 0;
  y = 0;
  a = 0;
  b = 0;
  angle = 0;
  colour = 0;
  lineWidth = 0;
  content: Content | string | undefined = undefined;
  paint: Paint = PLAIN;
  /** The factor by which its paint's lengths have been scaled since the pen drew it. */
  unit = 1;
  // Its own numbers, such as a path's coordinates, are `count` entries of `points` from `start`.
  points: Float64Array = NO_POINTS;
  start = 0;
  count = 0;
  // How far a path's points lie from its centre.
  spanX = 0;
  spanY = 0;

  get kind(): number {
    return this.head & KIND;
  }

  /** An index into `BLENDS`. */
  get blend(): number {
    return this.head >> BLEND_SHIFT;
  }

  get stroked(): boolean {
    return (this.head & STROKED) !== 0;
  }

  /** -1 if the y axis has been flipped since the pen drew it, and otherwise 1. */
  get flip(): number {
    return this.head & FLIPPED ? -1 : 1;
  }

  /** Its paint's stretch, in the space that it is in now. */
  get stretch(): Stretch | undefined {
    const { stretch } = this.paint.fields;
    return this.head & FLIPPED ? stretch?.flipped : stretch;
  }

  set stretch(stretch: Stretch | undefined) {
    this.paint = this.paint.with("stretch", this.head & FLIPPED ? stretch?.flipped : stretch);
  }

  /** A length of its paint, on a picture with `ratio` pixels for each of the screen's. */
  pixels(length: Length, ratio: number): number {
    return typeof length === "number" ? length * this.unit : parseFloat(length) * ratio;
  }

  /** Makes it a copy of `p`. The two share their array of points. */
  copy(p: Primitive): this {
    this.reset(p.head, p.x, p.y, p.a, p.b);
    this.angle = p.angle;
    this.colour = p.colour;
    this.lineWidth = p.lineWidth;
    this.content = p.content;
    this.paint = p.paint;
    this.unit = p.unit;
    this.points = p.points;
    this.start = p.start;
    this.count = p.count;
    this.spanX = p.spanX;
    this.spanY = p.spanY;
    return this;
  }

  /** Makes it an unturned primitive with the plain paint and no content. */
  reset(head: number, x: number, y: number, a: number, b: number): void {
    this.head = head;
    this.x = x;
    this.y = y;
    this.a = a;
    this.b = b;
    this.angle = this.lineWidth = this.count = 0;
    // Reading an object's field is far quicker than writing one.
    if (this.content !== undefined) this.content = undefined;
    if (this.paint !== plain) this.paint = plain;
    this.unit = 1;
  }
}
