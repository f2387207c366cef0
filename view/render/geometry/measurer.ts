import type { StoredShape } from "../../draw/stored_shape.ts";
import type { Graphics } from "../../graphics.ts";
import { PIXEL_LINE, PIXEL_SIZE } from "../../list/head.ts";
import { type ContentMeasurer, KINDS, type Reach } from "../../list/kinds.ts";
import { HEAD_WIDTHS } from "../../list/outlines.ts";
import { Primitive } from "../../list/primitive.ts";
import { Typesetter } from "./typesetter.ts";

/** Finds how far a primitive reaches from its centre. It may overestimate. */
export class Measurer implements Reach, ContentMeasurer {
  x = 0;
  y = 0;
  pixels = 0;
  readonly typesetter: Typesetter;
  readonly #shapes = new WeakMap<StoredShape, Reach>();

  constructor(graphics: Graphics) {
    this.typesetter = new Typesetter(graphics);
  }

  /** Sets `x`, `y` and `pixels` to the reach of `p`. */
  measure(p: Primitive): this {
    const { head, angle, stretch } = p, kind = KINDS[p.kind];
    this.x = Math.abs(p.a);
    this.y = Math.abs(p.b);
    this.pixels = 0;
    kind.reach?.(p, this, this);
    if (head & PIXEL_SIZE) {
      this.pixels += Math.hypot(this.x, this.y);
      this.x = this.y = 0;
    }
    const width = kind.traceTip ? HEAD_WIDTHS * p.lineWidth : p.lineWidth;
    if (head & PIXEL_LINE) this.pixels += 0.75 * width;
    else {
      this.x += width / 2;
      this.y += width / 2;
    }
    if (stretch) {
      const { xx, xy, yx, yy } = stretch;
      this.#spread(xx, xy, yx, yy);
      this.pixels *= Math.max(Math.abs(xx) + Math.abs(xy), Math.abs(yx) + Math.abs(yy));
      if (p.paint.fields.evenLine && !(head & PIXEL_LINE)) {
        this.x += 0.75 * width;
        this.y += 0.75 * width;
      }
    }
    if (angle !== 0) {
      const cos = Math.cos(angle), sin = Math.sin(angle);
      this.#spread(cos, sin, sin, cos);
    }
    return this;
  }

  ofText(p: Primitive): Reach {
    return this.typesetter.reachOf(p);
  }

  ofShape(stamp: Primitive): Reach {
    const shape = stamp.content as StoredShape, { list } = shape, known = this.#shapes.get(shape);
    if (known) return known;
    const reach = { x: 0, y: 0, pixels: 0 }, part = new Primitive();
    for (let i = 0; i < list.length; i++) {
      this.measure(list.read(i, part));
      reach.x = Math.max(reach.x, Math.abs(part.x) + this.x);
      reach.y = Math.max(reach.y, Math.abs(part.y) + this.y);
      reach.pixels = Math.max(reach.pixels, this.pixels);
    }
    this.#shapes.set(shape, reach);
    return reach;
  }

  #spread(xx: number, xy: number, yx: number, yy: number): void {
    const { x, y } = this;
    this.x = x * Math.abs(xx) + y * Math.abs(xy);
    this.y = x * Math.abs(yx) + y * Math.abs(yy);
  }
}
