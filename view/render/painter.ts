import type { Graphics } from "../graphics.ts";
import type { DisplayList } from "../list/display_list.ts";
import { Pile } from "../views/pile.ts";
import type { Output, Stage } from "../views/stage.ts";
import type { LiveView } from "../views/view.ts";
import { Backdrop } from "./canvas/backdrop.ts";
import { Damage } from "./damage.ts";
import { Measurer } from "./geometry/measurer.ts";
import { pictureSize, type PixelRenderer } from "./renderer.ts";
import { Surface } from "./surface.ts";
import { premultiplied, straight } from "./pixel.ts";
import { CanvasBatch } from "./raster/canvas_batch.ts";
import { MANY_VIEWS } from "./plan/sprite_choice.ts";
import { Compositor } from "./raster/compositor.ts";
import { FilmLayer, type FilmTools, ONLY_NORMAL } from "./film/film_cache.ts";
import { flatten } from "./film/flattening.ts";
import { type Layer, PlanLayer } from "./plan/view_cache.ts";
import { Layers } from "./plan/view_caches.ts";
import { Planner } from "./plan/planner.ts";
import { Sprites } from "./sprites/sprite_cache.ts";

/** A film is as large as a frame, so further `keep` views get one only when they grow large. */
const MOST_FILMS = 8;

/** Layers at the back are kept as a picture after so many still frames, if they have so many shapes. */
const CALM = 4, COSTLY = 100;

/** Keeps the pixels of a stage up to date, and repaints only what has changed. */
export class Painter implements PixelRenderer, Output {
  readonly frame: Surface;
  readonly damage: Damage;
  readonly sprites: Sprites;
  protected readonly tools: FilmTools;
  /** What is painted on. If the background is opaque, that is the frame itself. */
  readonly #surface: Surface;
  readonly #background: number | Surface;
  readonly #layers: Layers<Layer>;
  /** The picture of the layers at the back that have been still, for what moves to be painted over. */
  #scenery: { layers: Layer[]; surface: Surface } | undefined;
  #spare: Surface | undefined;
  #films = 0;
  #painted = false;

  /** With `"opaque"`, a background that can be seen through has white behind it. */
  constructor(
    private readonly graphics: Graphics,
    private readonly stage: Stage,
    readonly scale: number,
    opaque?: "opaque",
  ) {
    const [width, height] = pictureSize(stage.screen, scale), measurer = new Measurer(graphics);
    const kit = { graphics, typesetter: measurer.typesetter, ratio: scale, exact: false };
    const backdrop = new Backdrop(kit, stage.screen, !!opaque);
    this.damage = new Damage(width, height);
    this.sprites = new Sprites(kit, measurer, width);
    this.#background = backdrop.colour ?? surfaceOf(backdrop.render(width, height), width, height);
    this.#surface = new Surface(width, height);
    this.#surface.opaque = typeof this.#background === "number" || this.#background.opaque;
    this.frame = this.#surface.opaque ? this.#surface : new Surface(width, height);
    this.tools = {
      planner: new Planner(width, height, kit, measurer, this.sprites),
      compositor: new Compositor(
        new CanvasBatch(kit, width, height),
        this.sprites.pool,
        measurer,
        graphics,
      ),
      everywhere: new Damage(width, height),
      tick: () => stage.world.clock.count,
    };
    this.tools.everywhere.fill();
    this.#layers = new Layers(stage, scale, backdrop.ink, this.#chooseLayer);
    stage.showOn(this);
  }

  get shapes(): number {
    const shapesOf = (layer: Layer): number =>
      layer instanceof FilmLayer ? layer.shapes : layer.plan.length;
    return this.#layers.all.reduce((sum, layer) => sum + shapesOf(layer), 0);
  }

  /** Whether nothing shows through the background. */
  protected get opaque(): boolean {
    return this.#surface.opaque;
  }

  paint(): boolean {
    const { damage, frame, stage } = this, { planner } = this.tools, surface = this.#surface;
    stage.showOn(this);
    stage.refresh();
    const afresh = this.sprites.trim() || !this.#painted;
    damage.clear();
    this.#painted = false;
    this.plan(afresh);
    const crowded = this.#layers.all.filter(({ plan }) => plan.needsCanvas).length > MANY_VIEWS;
    if (crowded !== planner.crowded) {
      planner.crowded = crowded;
      this.plan(true);
    }
    this.repaint(this.#layers.all);
    for (const area of frame === surface ? [] : damage.areas()) {
      frame.copy(surface, area);
      frame.change(straight, area);
    }
    this.#painted = true;
    return stage.countPaint(damage.pixels);
  }

  flatten(view: LiveView): DisplayList {
    this.sprites.trim();
    // The next frame is made afresh, since it may have lost its sprites or a layer.
    this.#painted = false;
    const projection = this.#layers.projection(view.inWorld);
    const layer = this.#layers.layerOf(view, this.tools.everywhere) as FilmLayer;
    layer.catchUp(projection);
    return flatten(view, layer, this.tools.planner, projection);
  }

  close(): void {
    this.graphics.endThreads?.();
  }

  /** Brings the layers up to date. With `afresh`, no earlier plan or sprite holds. */
  protected plan(afresh: boolean): void {
    this.#films = 0;
    this.#layers.update(this.damage, afresh);
  }

  /** A kept view is on a film if that looks the same, or if it must be. */
  readonly #chooseLayer = (view: LiveView, present: Layer | undefined): Layer => {
    const { picture } = view, background = this.#background;
    if (picture instanceof Pile && picture.most === Infinity) {
      const [backmost] = this.stage.views, bare = view === backmost && !picture.fades;
      const base = bare && typeof background === "number" ? background : undefined;
      const same = base !== undefined || picture.blends <= ONLY_NORMAL && picture.blends >= 0;
      if (picture.fades || picture.large || same && this.#films++ < MOST_FILMS) {
        const fits = present instanceof FilmLayer && present.base === base;
        return fits ? present : new FilmLayer(view, this.tools, base);
      }
    }
    return present instanceof PlanLayer ? present : this.planLayer(view);
  };

  protected planLayer(view: LiveView): PlanLayer {
    return new PlanLayer(view, this.tools.planner);
  }

  /** Paints the damage: from the picture of the still layers at the back, if there is one. */
  protected repaint(all: Layer[]): void {
    const { damage } = this, old = this.#scenery;
    if (old && !old.layers.every((layer, n) => layer === all[n] && layer.calm > 0)) {
      this.#scenery = undefined;
    }
    let still = this.#scenery?.layers.length ?? 0, cost = 0;
    for (; still < all.length - 1 && all[still].calm >= CALM; still++) {
      const { length, drawn, rasters } = all[still].plan;
      cost += length + COSTLY * (drawn + rasters);
    }
    if (cost >= COSTLY && damage.count > 0) {
      const surface = this.#spare ??= new Surface(damage.width, damage.height);
      surface.opaque = this.#surface.opaque;
      this.#scenery = { layers: all.slice(0, still), surface };
      this.#paintOver(this.#background, this.#scenery.layers, surface, this.tools.everywhere);
    }
    const { surface = this.#background, layers = [] } = this.#scenery ?? {};
    this.#paintOver(surface, all.slice(layers.length), this.#surface, damage);
  }

  #paintOver(base: Surface | number, layers: Layer[], target: Surface, damage: Damage): void {
    const { compositor } = this.tools;
    for (const area of damage.areas()) {
      if (typeof base === "number") target.fill(area, base);
      else target.copy(base, area);
    }
    const bare = typeof base === "number" ? base : undefined;
    compositor.beginOn(bare);
    for (const layer of layers) {
      if (layer instanceof FilmLayer) {
        compositor.finish(target);
        layer.layOn(target, damage, layer === layers[0] ? bare : undefined);
      } else compositor.paint(target, damage, layer.plan);
    }
    compositor.finish(target);
  }
}

function surfaceOf(colours: Int32Array, width: number, height: number): Surface {
  const surface = new Surface(width, height);
  surface.pixels.set(colours);
  surface.opaque = colours.every((colour) => colour >>> 24 === 255);
  if (!surface.opaque) surface.change(premultiplied);
  return surface;
}
