import type { Projection } from "../../list/transform.ts";
import type { Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import { CELL_SHIFT, type Damage } from "../damage.ts";
import * as pixelMaths from "../pixel.ts";
import { Culler } from "../plan/culler.ts";
import { Plan } from "../plan/plan.ts";
import type { ViewCache } from "../plan/view_cache.ts";
import type { Surface } from "../surface.ts";
import { LARGEST_PLAN, NO_PLAN, type PaintTools } from "./film_cache.ts";

const { overPremultiplied } = pixelMaths, SIDE = 1 << CELL_SHIFT;

const packing = new Int32Array(2 * SIDE * SIDE), plan = new Plan();

/**
 * The cache of a kept view whose shapes all cover what is behind them, on a film that stores only
 * its painted pixels. A program can afford hundreds of these, as one with many turtles needs.
 */
export class PackedCache implements ViewCache {
  readonly plan: Plan = NO_PLAN;
  readonly adds = false;
  unchangedFrames = 0;
  /** The cells that have been painted on. */
  readonly #cells: number[] = [];
  /** By cell: the index and the colour of each pixel that is not clear. */
  readonly #pixels = new Map<number, Int32Array>();
  readonly #pile: Pile;
  readonly #culler: Culler;
  #projection: Projection | undefined;
  #erasures = -1;
  /** The number of the first drawing that is not on the film. */
  #painted = 0;

  /** All packed caches paint on one clear `surface`, and note where in one empty set of `cells`. */
  constructor(
    view: LiveView,
    private readonly tools: PaintTools,
    private readonly shared: { surface: Surface; cells: Damage },
  ) {
    this.#pile = view.picture as Pile;
    this.#culler = new Culler(view, tools.planner);
  }

  /** How many shapes a vector renderer would have to draw in its place. */
  get shapes(): number {
    return this.#pile.list.length;
  }

  update(projection: Projection, _rebuild: boolean, damage: Damage): void {
    const pile = this.#pile, { cells } = this.shared;
    const rebuild = projection !== this.#projection || pile.erasures !== this.#erasures;
    this.unchangedFrames = rebuild || this.#painted < pile.end ? 0 : this.unchangedFrames + 1;
    if (this.unchangedFrames > 0) return;
    if (rebuild) {
      this.mark(damage);
      this.#pixels.clear();
      this.#cells.length = 0;
      this.#painted = pile.held;
    }
    plan.clear();
    this.#culler.planEach(plan, projection, this.#painted, () => {
      // The slivers of one plan are joined, so boxes must not share a plan with later drawings.
      if (plan.boxes > 0 || plan.length >= LARGEST_PLAN) this.#paint();
    });
    this.#paint();
    cells.each((cell, x, y) => this.#pack(cell, x, y));
    damage.add(cells);
    cells.clear();
    this.#projection = projection;
    this.#erasures = pile.erasures;
    this.#painted = pile.end;
  }

  mark(damage: Damage): void {
    for (const cell of this.#cells) {
      const x = cell % damage.columns * SIDE, y = Math.floor(cell / damage.columns) * SIDE;
      damage.mark(x, y, x + 1, y + 1);
    }
  }

  paintOn(frame: Surface, damage: Damage): void {
    this.blendOnto(frame, damage);
  }

  blendOnto({ pixels: frame }: Surface, { cells }: Damage): void {
    for (const cell of this.#cells) {
      if (cells[cell] === 0) continue;
      const packed = this.#pixels.get(cell)!;
      for (let k = 0; k < packed.length; k += 2) {
        frame[packed[k]] = overPremultiplied(frame[packed[k]], packed[k + 1]);
      }
    }
  }

  /** Unpacks the cells under the plan onto the shared surface, paints the plan, and clears it. */
  #paint(): void {
    const { surface, cells } = this.shared, { compositor, everywhere } = this.tools;
    const unpacked = cells.count, { pixels } = surface;
    plan.mark(cells);
    cells.each((cell) => {
      const packed = this.#pixels.get(cell);
      for (let k = 0; packed && k < packed.length; k += 2) pixels[packed[k]] = packed[k + 1];
    }, unpacked);
    compositor.paint(surface, everywhere, plan);
    compositor.finish(surface);
    plan.clear();
  }

  /** Stores a cell of the shared surface, and leaves it clear. */
  #pack(cell: number, x: number, y: number): void {
    const { pixels, width, height } = this.shared.surface, wide = Math.min(SIDE, width - x);
    let length = 0;
    for (let row = y; row < Math.min(height, y + SIDE); row++) {
      for (let at = row * width + x, end = at + wide; at < end; at++) {
        if (pixels[at] === 0) continue;
        packing[length++] = at;
        packing[length++] = pixels[at];
        pixels[at] = 0;
      }
    }
    if (length === 0 && !this.#pixels.has(cell)) return;
    if (!this.#pixels.has(cell)) this.#cells.push(cell);
    this.#pixels.set(cell, packing.slice(0, length));
  }
}
