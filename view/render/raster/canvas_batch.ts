import { type Context, packedIn } from "../../graphics.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { Primitive } from "../../list/primitive.ts";
import { Brush, type BrushKit } from "../canvas/brush.ts";
import { type Area, Damage } from "../damage.ts";
import { Surface } from "../surface.ts";
import { premultiplied, straight } from "../pixel.ts";

/** The fixed cost of copying a rectangle to the canvas and back, in pixels copied. */
const AREA_COST = 12_000;

/** skia-canvas records every call until it is reset, so it is reset after about this many bytes. */
const MOST_STORED = 2 << 20;

/**
 * A queue of shapes for the canvas to draw in one batch.
 *
 * Skia's anti-aliasing changes with the clip, so the canvas is never clipped to the damage. The
 * pixels under the shapes are copied to a canvas as large as the frame, the shapes are drawn whole,
 * and only the damaged cells are read back.
 */
export class CanvasBatch {
  /** The damaged cells that the queued shapes may touch. */
  readonly cells: Damage;
  /** The opaque colour that fills the damaged cells, until anything is painted on them. */
  solidColour: number | undefined;
  readonly #lists: DisplayList[] = [];
  readonly #shapes: number[] = [];
  #count = 0;
  #brush: Brush | undefined;
  #copied = new Uint8ClampedArray(0);
  #stored = 0;

  readonly #p = new Primitive();

  constructor(private readonly kit: BrushKit, width: number, height: number) {
    this.cells = new Damage(width, height);
  }

  /** How many shapes are queued. */
  get count(): number {
    return this.#count;
  }

  add(list: DisplayList, shape: number): void {
    this.#lists[this.#count] = list;
    this.#shapes[this.#count++] = shape;
  }

  /** Draws the queued shapes on `target`, and empties the queue. */
  flush(target: Surface): void {
    if (this.#count === 0) return;
    const { cells } = this, { box } = cells, areas = cells.areas();
    const brush = this.#readyBrush(), { context } = brush;
    const asOne = box.width * box.height <= cells.pixels + (areas.length - 1) * AREA_COST;
    const copiedAreas = asOne ? [box] : areas;
    if (this.solidColour === undefined) this.#put(context, target, copiedAreas);
    else for (const area of areas) brush.cover(area, this.solidColour);
    for (let n = 0; n < this.#count; n++) brush.draw(this.#lists[n].read(this.#shapes[n], this.#p));
    this.#stored += 500 * (this.#count + areas.length);
    for (const copied of copiedAreas) {
      const { x, y, width, height } = copied;
      const drawn = new Surface(
        width,
        height,
        context.getImageData(x, y, width, height).data as Uint8ClampedArray,
      );
      if (!target.opaque) drawn.change(premultiplied);
      for (const area of asOne ? areas : [copied]) {
        target.copy(drawn, { ...area, x: area.x - x, y: area.y - y }, x, y);
      }
    }
    this.#count = 0;
    this.solidColour = undefined;
    cells.clear();
  }

  /**
   * Draws `p` on clear pixels and returns the packed colours of an area. The queue must be empty.
   */
  alone(p: Primitive, { x, y, width, height }: Area): Int32Array {
    const { context, draw } = this.#readyBrush();
    context.clearRect(x, y, width, height);
    draw(p);
    this.#stored += 1000;
    return packedIn(context.getImageData(x, y, width, height));
  }

  #readyBrush(): Brush {
    const { kit } = this, { width, height } = this.cells;
    const brush = this.#brush ??= new Brush(
      kit,
      kit.graphics.context(width, height),
      width,
      height,
    );
    if (this.#stored > MOST_STORED) {
      brush.context.reset();
      brush.begin(width, height);
      this.#stored = 0;
    }
    return brush;
  }

  #put(context: Context, surface: Surface, areas: readonly Area[]): void {
    for (const area of areas) {
      const { x, y, width, height } = area;
      context.putImageData(this.kit.graphics.pixels(this.#cut(surface, area), width, height), x, y);
      this.#stored += 4 * width * height;
    }
  }

  /** The bytes of an area of `surface`, not premultiplied. They are valid until the next call. */
  #cut(surface: Surface, area: Area): Uint8ClampedArray {
    const { x, y, width, height } = area, size = 4 * width * height;
    if (this.#copied.length < size) this.#copied = new Uint8ClampedArray(size);
    const cut = new Surface(width, height, this.#copied.subarray(0, size));
    cut.copy(surface, area, -x, -y);
    if (!surface.opaque) cut.change(straight);
    return cut.bytes;
  }
}
