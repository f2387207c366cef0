import { clamp } from "../../../math/geometry.ts";
import type { Graphics } from "../../graphics.ts";
import type { Stage } from "../../views/stage.ts";
import type { LiveView } from "../../views/view.ts";
import type { PlanCache } from "../plan/view_cache.ts";
import { type Cache, Painter } from "../painter.ts";
import type { GpuRenderer } from "../renderer.ts";
import { fewAreas, GpuCompositor } from "./compositor.ts";
import type { Device, Texture } from "./device.ts";
import { GpuCache } from "./gpu_cache.ts";
import { SpriteAtlas } from "./sprite_atlas.ts";
import { chooseSplit } from "./split.ts";

interface Split {
  split: number;
  toBake: GpuCache[];
}

/** Changing the split repaints everything, so it waits until that has been better for this long. */
const FRAMES_BEFORE_SWITCH = 4;

/**
 * Splits a stage's views between the CPU and the GPU. The CPU paints the views at the back, up to
 * the last that does not suit the GPU, and the GPU draws the rest over them. If the GPU fails, the
 * CPU paints all the views within the same frame.
 */
export class GpuPainter extends Painter implements GpuRenderer {
  onGpu = false;
  failure: string | undefined;
  readonly #compositor: GpuCompositor;
  /** The views that the CPU paints on `frame`, and the copy of `frame` on the GPU. */
  #behind: Cache[] = [];
  #backTexture: Texture | undefined;
  #inFront: Cache[] = [];
  /** For how many frames in a row another split would have been quicker. */
  #framesWithBetterSplit = FRAMES_BEFORE_SWITCH;

  /** With `eager`, the GPU draws all that it can, even where the CPU would be quicker. */
  constructor(
    graphics: Graphics,
    stage: Stage,
    scale: number,
    private readonly device: Device,
    private readonly eager: boolean,
  ) {
    super(graphics, stage, scale);
    const atlas = new SpriteAtlas(device, this.sprites.pool);
    this.#compositor = new GpuCompositor(device, atlas, this.tools);
    this.#attempt(() => device.resize(this.frame.width, this.frame.height));
  }

  protected override newPlanCache(view: LiveView): GpuCache {
    return new GpuCache(view, this.#compositor);
  }

  protected override repaint(all: Cache[]): void {
    const { damage, onGpu: wasOnGpu } = this, old = this.#behind;
    // The browser may report a lost GPU late, so the last frame may never have been shown.
    if (wasOnGpu && !this.#attempt(() => {})) damage.fill();
    if (damage.count === 0) return;
    this.#prepare(all, this.#split(all));
    const behind = this.#behind, same = old.length === behind.length;
    this.onGpu = behind.length < all.length;
    // While the CPU paints everything, views that come and go have marked their own damage.
    const splitChanged = this.onGpu !== wasOnGpu ||
      this.onGpu && !(same && old.every((cache, n) => cache === behind[n]));
    if (splitChanged) damage.fill();
    const changed = splitChanged || !this.onGpu ||
      behind.some(({ unchangedFrames }) => unchangedFrames === 0);
    if (changed) super.repaint(behind);
    if (this.onGpu && !this.#attempt(() => this.#draw(changed))) this.repaint(all);
  }

  /**
   * Runs `work`, and returns whether the GPU still works. After a failure it is never used again.
   */
  #attempt(work: () => void): boolean {
    try {
      work();
      this.device.check();
    } catch (error) {
      this.failure = (error as Error).message;
    }
    return this.failure === undefined;
  }

  /** Decides how many views the CPU paints, and which of the rest are baked. */
  #split(all: Cache[]): Split {
    if (this.failure !== undefined || !this.opaque) return { split: all.length, toBake: [] };
    const { least, best, toBake } = chooseSplit(all, this.damage);
    if (this.eager) return { split: least, toBake };
    const present = clamp(this.onGpu ? this.#behind.length : all.length, least, all.length);
    this.#framesWithBetterSplit = best === present ? 0 : this.#framesWithBetterSplit + 1;
    return { split: this.#framesWithBetterSplit > FRAMES_BEFORE_SWITCH ? best : present, toBake };
  }

  /** Gives each view what it will be drawn from: baked textures, or an up-to-date plan. */
  #prepare(all: Cache[], { split, toBake }: Split): void {
    const { damage } = this;
    for (const cache of this.#inFront) {
      if (cache instanceof GpuCache && cache.baked && !all.includes(cache)) cache.baked.free();
    }
    all.forEach((cache, n) => {
      if (!(cache instanceof GpuCache)) return;
      if (n < split || !toBake.includes(cache)) cache.needPlan(damage);
      else if (!cache.baked) cache.bake(damage);
    });
    this.#behind = all.slice(0, split);
    this.#inFront = all.slice(split);
  }

  #draw(backChanged: boolean): void {
    const { damage, device } = this, compositor = this.#compositor;
    const back = this.#backTexture ??= device.newTexture();
    for (const area of backChanged ? fewAreas(damage) : []) device.upload(back, this.frame, area);
    for (const cache of this.#inFront) if (cache instanceof GpuCache) cache.baked?.prepare();
    device.beginFrame(damage.areas());
    compositor.drawTexture(back, damage.box);
    for (const cache of this.#inFront as (Exclude<Cache, PlanCache> | GpuCache)[]) {
      if (!(cache instanceof GpuCache)) compositor.drawFilm(cache, damage);
      else if (cache.baked) cache.baked.draw(damage.box);
      else compositor.paint(cache.plan, cache.assessment!.cpuSpans, damage);
    }
    compositor.finish();
  }
}
