import type { StoredShape } from "../../draw/stored_shape.ts";
import { packedIn } from "../../graphics.ts";
import { BLACK, meanOf } from "../../list/packed_colour.ts";
import { PLAIN } from "../../list/paint.ts";
import type { Primitive } from "../../list/primitive.ts";
import { Brush, type BrushKit } from "../canvas/brush.ts";
import type { Measurer } from "../geometry/measurer.ts";

/** A stamp that is smaller than a pixel. It is painted as one pixel, of which it covers `share`. */
export class Dot {
  /** If `colour` is undefined, the dot takes the colour that the stamp was given. */
  constructor(readonly colour: number | undefined, readonly share: number) {}
}

/** A shape is drawn on a square of this many pixels a side, to find its mean colour. */
const SIDE = 64;

/** Finds the dots for tiny stamps, and caches each shape's mean colour. */
export class StampDots {
  #brush: Brush | undefined;
  readonly #means = new WeakMap<StoredShape, { ink: number; mean: number }>();

  constructor(private readonly kit: BrushKit, private readonly measurer: Measurer) {}

  /** The dot for a projected stamp, which it may change. */
  dotOf(stamp: Primitive): Dot | undefined {
    const shape = stamp.content as StoredShape, { x, y } = this.measurer.ofShape(stamp);
    const side = 2 * Math.max(x, y), ink = shape.colourless ? BLACK : stamp.colour | BLACK;
    if (stamp.paint !== PLAIN || shape.blends || side === 0) return undefined;
    const area = side * stamp.a * side * stamp.a;
    if (this.#means.get(shape)?.ink !== ink) {
      stamp.reset(stamp.kind, SIDE / 2, SIDE / 2, SIDE / side, 0);
      stamp.content = shape;
      stamp.colour = ink;
      this.#means.set(shape, { ink, mean: this.#draw(stamp) });
    }
    const { mean } = this.#means.get(shape)!;
    return new Dot(shape.colourless ? undefined : mean & 0xffffff, area * (mean >>> 24) / 255);
  }

  #draw(stamp: Primitive): number {
    const kit = { ...this.kit, exact: true };
    const brush = this.#brush ??= new Brush(kit, kit.graphics.context(SIDE, SIDE), SIDE, SIDE);
    brush.context.canvas.width = SIDE;
    brush.begin(SIDE, SIDE);
    brush.draw(stamp);
    return meanOf(packedIn(brush.context.getImageData(0, 0, SIDE, SIDE)));
  }
}
