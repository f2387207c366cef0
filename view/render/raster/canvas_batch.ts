import { type Context, packedIn } from "../../graphics.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { Primitive } from "../../list/primitive.ts";
import { Brush, type BrushKit } from "../canvas/brush.ts";
import { type Area, Damage } from "../damage.ts";
import { Surface } from "../surface.ts";
import { premultiplied, straight } from "../pixel.ts";

/** Carrying one more area to the canvas and back costs as much as this many more pixels. */
const AREA_COST = 12_000;

/** skia-canvas keeps all that was ever drawn. It is reset after about this many bytes of that. */
const MOST_STORED = 2 << 20;

/**
 * Shapes that wait for the canvas to draw them.
 *
 * Skia's anti-aliasing depends on the clip. So there is none: the pixels under the shapes are put on
 * a canvas as large as the frame, the shapes are drawn whole, and only damaged cells are read back.
 */
export class CanvasBatch {
  /** The damaged cells that the waiting shapes may touch. */
  readonly cells: Damage;
  /** The opaque colour of the damaged cells, while they are known to have nothing on them. */
  bare: number | undefined;
  readonly #lists: DisplayList[] = [];
  readonly #shapes: number[] = [];
  #count = 0;
  #brush: Brush | undefined;
  #carried = new Uint8ClampedArray(0);
  #stored = 0;

  readonly #p = new Primitive();

  constructor(private readonly kit: BrushKit, width: number, height: number) {
    this.cells = new Damage(width, height);
  }

  /** How many shapes are waiting. */
  get count(): number {
    return this.#count;
  }

  add(list: DisplayList, shape: number): void {
    this.#lists[this.#count] = list;
    this.#shapes[this.#count++] = shape;
  }

  /** Draws the waiting shapes on `target`. */
  flush(target: Surface): void {
    if (this.#count === 0) return;
    const { cells } = this, { box } = cells, areas = cells.areas();
    const brush = this.#readyBrush(), { context } = brush;
    const asOne = box.width * box.height <= cells.pixels + (areas.length - 1) * AREA_COST;
    const carriedAreas = asOne ? [box] : areas;
    if (this.bare === undefined) this.#put(context, target, carriedAreas);
    else for (const area of areas) brush.cover(area, this.bare);
    for (let n = 0; n < this.#count; n++) brush.draw(this.#lists[n].read(this.#shapes[n], this.#p));
    this.#stored += 500 * (this.#count + areas.length);
    for (const carried of carriedAreas) {
      const { x, y, width, height } = carried;
      const drawn = new Surface(
        width,
        height,
        context.getImageData(x, y, width, height).data as Uint8ClampedArray,
      );
      if (!target.opaque) drawn.change(premultiplied);
      for (const area of asOne ? areas : [carried]) {
        target.copy(drawn, { ...area, x: area.x - x, y: area.y - y }, x, y);
      }
    }
    this.#count = 0;
    this.bare = undefined;
    cells.clear();
  }

  /** The packed colours in an area of a clear picture that has only `p` on it. None may be waiting. */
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

  /** The bytes of an area of `surface`, which hold until the next call. */
  #cut(surface: Surface, area: Area): Uint8ClampedArray {
    const { x, y, width, height } = area, size = 4 * width * height;
    if (width === surface.width && surface.opaque) {
      return surface.bytes.subarray(4 * y * width, 4 * y * width + size);
    }
    if (this.#carried.length < size) this.#carried = new Uint8ClampedArray(size);
    const cut = new Surface(width, height, this.#carried.subarray(0, size));
    cut.copy(surface, area, -x, -y);
    if (!surface.opaque) cut.change(straight);
    return cut.bytes;
  }
}
