import { CLIPS } from "../../list/head.ts";
import { WHITE } from "../../list/packed_colour.ts";
import type { Primitive } from "../../list/primitive.ts";
import { type Area, Damage } from "../damage.ts";
import { isBlock, snap } from "../geometry/fitting.ts";
import type { Measurer } from "../geometry/measurer.ts";
import { Surface } from "../surface.ts";
import { over, weightOf } from "../pixel.ts";
import type { CanvasBatch } from "./canvas_batch.ts";

/** A clip that has begun and not yet ended. */
interface Level {
  /** The damaged cells that the clip touches. The shapes inside it are painted only on these. */
  readonly damage: Damage;
  /** The pixels of those cells before the clip began. */
  readonly saved: Surface;
  /**
   * The region that shows: a rectangle of whole pixels, or an alpha mask over the box of `damage`.
   */
  opening: Area | Int32Array;
}

/**
 * Clips by painting the shapes as usual, and then restoring the pixels outside the region. So
 * clipped shapes can still be sprites, and no edge depends on the canvas's own clip.
 */
export class Clips {
  readonly #levels: Level[] = [];
  #depth = 0;

  constructor(private readonly batch: CanvasBatch, private readonly measurer: Measurer) {}

  /** Begins to clip to `p`, which it changes. Returns the cells to paint on until the clip ends. */
  begin(p: Primitive, target: Surface, outer: Damage): Damage {
    const { width, height } = target;
    const level = this.#levels[this.#depth++] ??= {
      damage: new Damage(width, height),
      saved: new Surface(width, height),
      opening: new Int32Array(0),
    };
    const { damage, saved } = level, block = isBlock(p) && Math.min(p.a, p.b) >= 0.5;
    if (block) snap(p);
    const { x, y } = this.measurer.measure(p),
      within = (edge: number, size: number): number =>
        Math.round(Math.max(0, Math.min(size, edge)));
    const margin = block ? 0 : 2;
    const left = within(p.x - x - margin, width), right = within(p.x + x + margin, width);
    const top = within(p.y - y - margin, height), bottom = within(p.y + y + margin, height);
    damage.clear();
    damage.mark(left, top, right, bottom, outer);
    if (damage.count === 0) return damage;
    for (const area of damage.areas()) saved.copy(target, area);
    p.head &= ~CLIPS;
    p.colour = WHITE;
    level.opening = block
      ? { x: left, y: top, width: right - left, height: bottom - top }
      : this.batch.alone(p, damage.box);
    return damage;
  }

  /** Ends the innermost clip. Returns the cells of the enclosing clip, if there is one. */
  end({ pixels, width: stride }: Surface): Damage | undefined {
    const { damage, saved: { pixels: before }, opening } = this.#levels[--this.#depth];
    const { box } = damage;
    for (const { x, y, width, height } of damage.areas()) {
      for (let row = y; row < y + height; row++) {
        const start = row * stride;
        if (opening instanceof Int32Array) {
          const shift = (row - box.y) * box.width - box.x - start;
          for (let at = start + x; at < start + x + width; at++) {
            const alpha = opening[at + shift] >>> 24;
            if (alpha === 0) pixels[at] = before[at];
            else if (alpha < 255) pixels[at] = over(before[at], pixels[at], weightOf(alpha));
          }
          continue;
        }
        const open = row >= opening.y && row < opening.y + opening.height;
        const from = open ? Math.min(opening.x, x + width) : x + width;
        for (let at = start + x; at < start + from; at++) pixels[at] = before[at];
        const to = open ? Math.max(opening.x + opening.width, x) : x + width;
        for (let at = start + to; at < start + x + width; at++) pixels[at] = before[at];
      }
    }
    return this.#levels[this.#depth - 1]?.damage;
  }
}
