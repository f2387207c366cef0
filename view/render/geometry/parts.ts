// Splitting projected stamps, tile maps and grids of hexagons into the primitives they are made of.

import type { Point } from "../../../math/geometry.ts";
import type { StoredShape } from "../../draw/stored_shape.ts";
import { BLEND_SHIFT, INKED } from "../../list/head.ts";
import { STAMP, TILES } from "../../list/kinds.ts";
import { Primitive } from "../../list/primitive.ts";
import { around, type Edges, Projection, Transform } from "../../list/transform.ts";
import { eachHexagon, eachTile, type Visit } from "./cells.ts";
import { isBlock } from "./fitting.ts";

/** Splits primitives into their parts. A visitor may split a part in turn, for nested stamps. */
export class Parts {
  readonly #part = new Primitive();
  readonly #projection = new Projection();
  #inner: Parts | undefined;
  #busy = false;

  /** `ratio` is pixels of the picture for each pixel of the simulation's screen. */
  constructor(private readonly ratio: number) {}

  /** Calls `visit` with each part, back to front. It may leave out those that are not in `sight`. */
  each(p: Primitive, sight: Edges, visit: Visit): void {
    if (p.kind !== STAMP) return (p.kind === TILES ? eachTile : eachHexagon)(p, sight, visit);
    if (this.#busy) return (this.#inner ??= new Parts(this.ratio)).each(p, sight, visit);
    this.#busy = true;
    try {
      this.#ofStamp(p, visit);
    } finally {
      this.#busy = false;
    }
  }

  #ofStamp(stamp: Primitive, visit: Visit): void {
    const { list } = stamp.content as StoredShape, part = this.#part;
    const projection = this.#projection.frame(stamp), { gradient } = stamp.paint.fields;
    projection.scale = stamp.a;
    projection.flip = -1;
    projection.ink = stamp.colour;
    projection.opacity = (stamp.colour >>> 24) / 255;
    projection.ratio = this.ratio;
    for (let i = 0; i < list.length; i++) {
      projection.project(list.read(i, part));
      if (part.blend === 0) part.head |= stamp.blend << BLEND_SHIFT;
      if (gradient && list.head(i) & INKED) handDownGradient(stamp, part);
      visit(part);
    }
  }
}

/** Gives a part its stamp's gradient, lying where it does on the stamp. */
function handDownGradient(stamp: Primitive, part: Primitive): void {
  const gradient = stamp.paint.fields.gradient!, { radial, x1, y1, x2, y2 } = gradient;
  const outer = new Transform().frame(stamp), inner = new Transform().frame(part);
  const inPart = (point: Point): Point => inner.source(outer.move(point).x, point.y);
  const from = inPart({ x: x1, y: y1 });
  const to = radial ? { x: x2 * stamp.unit / part.unit, y: 0 } : inPart({ x: x2, y: y2 });
  part.paint = part.paint.with("gradient", gradient.movedTo(from.x, from.y, to.x, to.y));
}

/** How the upright rectangles and tiles of a shape lie. */
interface Blocks {
  /**
   * Whether copies of the shape may lie edge to edge: all its parts are within the box of its
   * blocks. Its parts must then be snapped to pixels wherever it is drawn, so it cannot be a
   * sprite.
   */
  tile: boolean;
  /** Whether its blocks may touch each other or those of a copy. If not, they are not snapped. */
  meet: boolean;
}

const known = new WeakMap<StoredShape, Blocks>();

export function blocksOf(shape: StoredShape): Blocks {
  if (known.has(shape)) return known.get(shape)!;
  const { list } = shape;
  const parts = Array.from({ length: list.length }, (_, i) => list.read(i, new Primitive()));
  const blocks = parts.filter(isBlock);
  const { left, top, right, bottom } = around(
    blocks.flatMap(({ x, y, a, b }) => [{ x: x - a, y: y - b }, { x: x + a, y: y + b }]),
  );
  const tile = parts.every(({ x, y }) => x > left && x < right && y > top && y < bottom);
  known.set(shape, { tile, meet: tile || blocks.length > 1 });
  return known.get(shape)!;
}
