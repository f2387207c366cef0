import type { StoredShape } from "../../draw/stored_shape.ts";
import { packedIn } from "../../graphics.ts";
import { BLACK, meanOf } from "../../list/packed_colour.ts";
import { PLAIN } from "../../list/paint.ts";
import type { Primitive } from "../../list/primitive.ts";
import { Brush, type BrushKit } from "../canvas/brush.ts";
import type { Measurer } from "../geometry/measurer.ts";

/** A stamp that is too small to see. It is one pixel, of which it covers `share`. */
export class Dot {
  /** With no `colour` of its own, it has that of its primitive. */
  constructor(readonly colour: number | undefined, readonly share: number) {}
}

/** Shapes are drawn on a square with this side, to learn their colour from afar. */
const SIDE = 64;

/** Knows how shapes look from far away. */
export class MeanInks {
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
