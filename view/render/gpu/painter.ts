import { clamp } from "../../../math/geometry.ts";
import type { Graphics } from "../../graphics.ts";
import type { Stage } from "../../views/stage.ts";
import type { LiveView } from "../../views/view.ts";
import { FilmLayer } from "../film/film_cache.ts";
import type { Layer } from "../plan/view_cache.ts";
import { Painter } from "../painter.ts";
import type { GpuRenderer } from "../renderer.ts";
import { fewAreas, GpuCompositor } from "./compositor.ts";
import type { Device, Sheet } from "./device.ts";
import { GpuLayer } from "./gpu_cache.ts";
import { SpriteStore } from "./sprite_atlas.ts";
import { weigh } from "./split.ts";

interface Sharing {
  split: number;
  toBake: GpuLayer[];
}

/** Sharing the layers out anew repaints everything, so a better way must be so for this many frames. */
const PATIENCE = 4;

/**
 * Shares a stage's layers between the CPU and the GPU. The CPU paints those at the back, up to the
 * last that does not suit the GPU, and the GPU draws the rest over them. If the GPU fails, the CPU
 * takes all the layers within the same frame.
 */
export class GpuPainter extends Painter implements GpuRenderer {
  onGpu = false;
  failure: string | undefined;
  readonly #store: SpriteStore;
  readonly #compositor: GpuCompositor;
  /** The layers that `frame` shows, and the copy of that on the GPU. */
  #behind: Layer[] = [];
  #backSheet: Sheet | undefined;
  #inFront: Layer[] = [];
  /** For how many frames another way to share the layers would have been quicker. */
  #doubts = PATIENCE;

  /** With `eager`, the GPU draws all that it can, even where the CPU would be quicker. */
  constructor(
    graphics: Graphics,
    stage: Stage,
    scale: number,
    private readonly device: Device,
    private readonly eager: boolean,
  ) {
    super(graphics, stage, scale);
    this.#store = new SpriteStore(device, this.sprites.pool);
    this.#compositor = new GpuCompositor(device, this.#store, this.tools);
    this.#attempt(() => device.resize(this.frame.width, this.frame.height));
  }

  protected override planLayer(view: LiveView): GpuLayer {
    return new GpuLayer(view, this.#compositor);
  }

  protected override plan(afresh: boolean): void {
    if (afresh) this.#store.clear();
    super.plan(afresh);
  }

  protected override repaint(all: Layer[]): void {
    const { damage, onGpu: wasOnGpu } = this, old = this.#behind;
    // A loss may be noticed late, so the last frame cannot be trusted to have arrived.
    if (wasOnGpu && !this.#attempt(() => {})) damage.fill();
    if (damage.count === 0) return;
    this.#prepare(all, this.#share(all));
    const behind = this.#behind, same = old.length === behind.length;
    this.onGpu = behind.length < all.length;
    // Layers that come and go on the CPU alone have marked their own damage.
    const reshared = this.onGpu !== wasOnGpu ||
      this.onGpu && !(same && old.every((layer, n) => layer === behind[n]));
    if (reshared) damage.fill();
    const changed = reshared || !this.onGpu || behind.some(({ calm }) => calm === 0);
    if (changed) super.repaint(behind);
    if (this.onGpu && !this.#attempt(() => this.#draw(changed))) this.repaint(all);
  }

  /** Says whether the GPU did what `work` asked. If not, it is never used again. */
  #attempt(work: () => void): boolean {
    try {
      work();
      this.device.check();
    } catch (error) {
      this.failure = (error as Error).message;
    }
    return this.failure === undefined;
  }

  /** Shares the layers out: how many the CPU is to paint, and which of the rest are baked views. */
  #share(all: Layer[]): Sharing {
    if (this.failure !== undefined || !this.opaque) return { split: all.length, toBake: [] };
    const { least, best, toBake } = weigh(all, this.damage);
    if (this.eager) return { split: least, toBake };
    const present = clamp(this.onGpu ? this.#behind.length : all.length, least, all.length);
    this.#doubts = best === present ? 0 : this.#doubts + 1;
    return { split: this.#doubts > PATIENCE ? best : present, toBake };
  }

  /** Gives each layer what it is to be painted from: a baked view, or a plan that is up to date. */
  #prepare(all: Layer[], { split, toBake }: Sharing): void {
    const { damage } = this;
    for (const layer of this.#inFront) {
      if (layer instanceof GpuLayer && layer.baked && !all.includes(layer)) layer.baked.free();
    }
    all.forEach((layer, n) => {
      if (!(layer instanceof GpuLayer)) return;
      if (n < split || !toBake.includes(layer)) layer.needPlan(damage);
      else if (!layer.baked) layer.bake(damage);
    });
    this.#behind = all.slice(0, split);
    this.#inFront = all.slice(split);
  }

  #draw(backChanged: boolean): void {
    const { damage, device } = this, compositor = this.#compositor;
    const back = this.#backSheet ??= device.newSheet();
    for (const area of backChanged ? fewAreas(damage) : []) device.upload(back, this.frame, area);
    for (const layer of this.#inFront) if (layer instanceof GpuLayer) layer.baked?.prepare();
    device.begin();
    compositor.lay(back, damage.box);
    for (const layer of this.#inFront as (FilmLayer | GpuLayer)[]) {
      if (layer instanceof FilmLayer) compositor.layFilm(layer, damage);
      else if (layer.baked) layer.baked.lay(damage.box);
      else compositor.paint(layer.plan, layer.survey!.patches, damage);
    }
    compositor.finish();
  }
}
