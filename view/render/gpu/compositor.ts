import * as entryLayout from "../plan/entry_layout.ts";
import type { FilmCache, PaintTools } from "../film/film_cache.ts";
import type { PackedCache } from "../film/packed_cache.ts";
import { Plan } from "../plan/plan.ts";
import { type Area, Damage } from "../damage.ts";
import { Surface } from "../surface.ts";
import { type Device, IN_PLACE, type Placing, type Texture } from "./device.ts";
import { Quads } from "./quads.ts";
import type { SpriteAtlas } from "./sprite_atlas.ts";
import type { CpuSpan } from "./assessment.ts";

const { BOTTOM, CLIP, ENTRY, LEFT, RIGHT, TOP } = entryLayout;

/** Past this many areas, one copy of the box around them is quicker. */
const MOST_AREAS = 16;

/** Rectangles that cover all the marked cells, and are few enough to upload one by one. */
export function fewAreas(cells: Damage): readonly Area[] {
  return cells.areas().length > MOST_AREAS ? [cells.box] : cells.areas();
}

/** Has the GPU draw plans, films and textures, in order. Only damaged cells are sure to be right. */
export class GpuCompositor {
  readonly #quads: Quads;
  readonly #cells: Damage;
  readonly #inked: Damage;
  /** The surface that the CPU paints spans and films on, and the texture that it is uploaded to. */
  #surface: Surface | undefined;
  #texture: Texture | undefined;

  constructor(readonly device: Device, atlas: SpriteAtlas, readonly tools: PaintTools) {
    const { width, height } = tools.planner;
    this.#quads = new Quads(device, atlas);
    this.#cells = new Damage(width, height);
    this.#inked = new Damage(width, height);
  }

  /** Draws a plan. Call `finish` after the last. */
  paint(plan: Plan, cpuSpans: readonly CpuSpan[], damage: Damage): void {
    let done = 0;
    for (const span of cpuSpans) {
      this.#quads.add(plan, done, span.from, damage);
      this.#paintSpan(plan, span, damage);
      done = span.to;
    }
    this.#quads.add(plan, done, plan.length, damage);
  }

  drawFilm(film: FilmCache | PackedCache, damage: Damage): void {
    const cells = this.#cells, inked = this.#inked;
    cells.clear();
    inked.clear();
    film.mark(inked);
    inked.each((_, x, y) => cells.mark(x, y, x + 1, y + 1, damage));
    this.#throughCpu(film.adds, (surface) => film.blendOnto(surface, cells));
  }

  drawTexture(texture: Texture, area: Area, adds = false, placing: Placing = IN_PLACE): void {
    this.finish();
    this.device.drawTexture(texture, area, adds, placing);
  }

  finish(): void {
    this.#quads.flush();
  }

  #paintSpan(plan: Plan, { from, to, adds }: CpuSpan, damage: Damage): void {
    const cells = this.#cells, { compositor } = this.tools;
    const part = Object.assign(new Plan(), plan, { length: to - from });
    const own = part.entries = plan.entries.subarray(from * ENTRY, to * ENTRY);
    cells.clear();
    for (let n = 0, at = 0; n < part.length && cells.count < damage.count; n++, at += ENTRY) {
      if (part.method(n) === CLIP) continue;
      cells.mark(own[at + LEFT], own[at + TOP], own[at + RIGHT], own[at + BOTTOM], damage);
    }
    this.#throughCpu(adds, (surface) => {
      compositor.paint(surface, cells, part);
      compositor.finish(surface);
    });
  }

  /**
   * Has `paint` fill the marked cells of a clear surface, and draws those cells on the GPU's frame.
   */
  #throughCpu(adds: boolean, paint: (surface: Surface) => void): void {
    const { device } = this, cells = this.#cells;
    if (cells.count === 0) return;
    const surface = this.#surface ??= new Surface(cells.width, cells.height);
    const texture = this.#texture ??= device.newTexture();
    for (const area of fewAreas(cells)) surface.fill(area, 0);
    paint(surface);
    for (const area of fewAreas(cells)) device.upload(texture, surface, area);
    for (const area of fewAreas(cells)) this.drawTexture(texture, area, adds);
  }
}
