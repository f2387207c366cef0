import { END_CLIP, GRID } from "../../list/kinds.ts";
import { Primitive } from "../../list/primitive.ts";
import type { BrushKit } from "../canvas/brush.ts";
import type { Damage } from "../damage.ts";
import type { Measurer } from "../geometry/measurer.ts";
import type { Surface } from "../surface.ts";
import { isWorthSharing } from "./band.ts";
import type { CanvasBatch } from "./canvas_batch.ts";
import { Clips } from "./clips.ts";
import { paintDirectly } from "./direct.ts";
import * as entryLayout from "../plan/entry_layout.ts";
import type { Plan } from "../plan/plan.ts";
import { GridPainter } from "./grid.ts";
import { Slivers } from "./slivers.ts";
import { Tracer } from "./tracer.ts";
import type { SpritePool } from "../sprites/sprite_pool.ts";

const { BOTTOM, ENTRY, HOW, LEFT, RIGHT, TOP } = entryLayout;
const { CANVAS, CLIP, DETAIL_SHIFT, METHOD, RASTER } = entryLayout;

/** The canvas is given at most this many shapes at once, since it holds them all in memory. */
const LARGEST_BATCH = 50_000;

/** Paints the entries of plans, in order, on the damaged cells of a surface and nowhere else. */
export class Compositor {
  readonly #grids = new GridPainter();
  readonly #slivers = new Slivers();
  readonly #clips: Clips;
  readonly #tracer: Tracer;
  readonly #p = new Primitive();

  constructor(
    private readonly batch: CanvasBatch,
    private readonly pool: SpritePool,
    measurer: Measurer,
    private readonly kit: BrushKit,
  ) {
    this.#clips = new Clips(batch, measurer);
    this.#tracer = new Tracer(kit.ratio);
  }

  /**
   * Declares that the damaged cells are all one opaque colour, so need no copying to the canvas.
   */
  beginOn(colour: number | undefined): void {
    this.batch.solidColour = colour;
  }

  /**
   * Paints a plan. Call `finish` after the last plan. Pass `earlier` to join this plan's slivers to
   * those of plans that were painted on `target` before.
   */
  paint(target: Surface, damage: Damage, plan: Plan, earlier?: Slivers): void {
    // Threads keep no slivers from plan to plan, and only boxes make slivers.
    const shareable = earlier === undefined || plan.boxes === 0;
    if (damage.count === 0 || shareable && this.#share(target, damage, plan)) return;
    const slivers = earlier ?? this.#slivers;
    this.#slivers.reset();
    for (let n = 0, open = damage;; n++) {
      n = this.#paintUpToClip(target, open, plan, n, slivers);
      if (n === plan.length) return;
      this.finish(target);
      const p = plan.shapes.read(plan.detail(n), this.#p);
      open = p.kind === END_CLIP
        ? this.#clips.end(target) ?? damage
        : this.#clips.begin(p, target, open);
    }
  }

  /** Has the canvas draw the shapes that are queued for it. */
  finish(target: Surface): void {
    this.batch.flush(target);
    this.batch.solidColour = undefined;
  }

  /** Paints a heavy plan on several threads. Returns false if it has painted nothing. */
  #share(target: Surface, damage: Damage, plan: Plan): boolean {
    const { kit: { graphics }, pool } = this;
    if (!graphics.blendOnThreads || !isWorthSharing(plan, damage)) return false;
    this.finish(target);
    return graphics.blendOnThreads({
      width: target.width,
      height: target.height,
      pixels: target.pixels,
      cells: damage.cells,
      entries: plan.entries.subarray(0, plan.length * ENTRY),
      sprites: pool.data.subarray(0, pool.used),
      spritesId: pool.id,
    });
  }

  /**
   * Paints the entries from `from` up to the next clip or the end, and returns where it stopped.
   */
  #paintUpToClip(
    target: Surface,
    damage: Damage,
    plan: Plan,
    from: number,
    slivers: Slivers,
  ): number {
    const { batch } = this, { entries, length } = plan, { pixels } = target, { full } = damage;
    const painting = { pixels, entries, sprites: this.pool.data };
    for (let n = from; n < length; n++) {
      const at = n * ENTRY, method = entries[at + HOW] & METHOD;
      if (method === CLIP) return n;
      const left = entries[at + LEFT], top = entries[at + TOP];
      const right = entries[at + RIGHT], bottom = entries[at + BOTTOM];
      if (!full && !damage.touches(left, top, right, bottom)) continue;
      const detail = entries[at + HOW] >> DETAIL_SHIFT;
      if (method === CANVAS) {
        batch.add(plan.shapes, detail);
        batch.cells.mark(left, top, right, bottom, damage);
        // Marking is slow for long shapes, and saves little once half of the cells are marked.
        if (full && 2 * batch.cells.count > damage.count) batch.cells.fill();
        if (batch.count === LARGEST_BATCH) batch.flush(target);
        continue;
      }
      // An entry that overlaps no queued shape can be painted before them, with no flush.
      if (batch.count > 0 && batch.cells.touches(left, top, right, bottom)) batch.flush(target);
      batch.solidColour = undefined;
      if (method === RASTER) {
        const p = plan.shapes.read(detail, this.#p);
        if (p.kind === GRID) this.#grids.paint(pixels, damage, p);
        else this.#tracer.paint(pixels, damage, p);
      } else n = paintDirectly(painting, n, batch.count > 0 ? n + 1 : length, damage, slivers) - 1;
    }
    return length;
  }
}
