import type { Graphics } from "../graphics.ts";
import { type Images, ONLY_LIGHTER, Pile } from "../views/pile.ts";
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
import { FilmCache, type PaintTools } from "./film/film_cache.ts";
import { greysFor } from "./film/lookup.ts";
import { LookupCache } from "./film/lookup_cache.ts";
import { PackedCache } from "./film/packed_cache.ts";
import { flatten } from "./film/flattening.ts";
import { PlanCache } from "./plan/view_cache.ts";
import { ViewCaches } from "./plan/view_caches.ts";
import { Planner } from "./plan/planner.ts";
import { SpriteCache } from "./sprites/sprite_cache.ts";

/**
 * A film is as large as a frame, so further `keep` views get one only when they grow large. Until
 * then they get a packed one, once they have more than `FEW_SHAPES`.
 */
const MOST_FILMS = 8, FEW_SHAPES = 8;

export type Cache = PlanCache | FilmCache | PackedCache;

/**
 * The views at the back are cached as one picture once they have not changed for `STILL_FRAMES`, if
 * they cost as much to paint as `COSTLY` sprites.
 */
const STILL_FRAMES = 4, COSTLY = 100;

/** Keeps the pixels of a stage up to date, and repaints only what has changed. */
export class Painter implements PixelRenderer, Output {
  readonly frame: Surface;
  readonly damage: Damage;
  readonly sprites: SpriteCache;
  protected readonly tools: PaintTools;
  /** The premultiplied pixels that are painted on. With an opaque background, this is `frame`. */
  readonly #surface: Surface;
  readonly #background: number | Surface;
  readonly #caches: ViewCaches<Cache>;
  /** The unchanged views at the back, as one picture for the changing views to be painted over. */
  #stillViews: { caches: Cache[]; surface: Surface } | undefined;
  #spare: Surface | undefined;
  #packing: { surface: Surface; cells: Damage } | undefined;
  #films = 0;
  #painted = false;

  /** With `"opaque"`, a translucent background has white behind it. */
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
    this.sprites = new SpriteCache(kit, measurer, width);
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
        kit,
      ),
      everywhere: new Damage(width, height),
    };
    this.tools.everywhere.fill();
    this.#caches = new ViewCaches(stage, scale, backdrop.ink, this.#chooseCache);
    stage.showOn(this);
  }

  get shapes(): number {
    const shapesOf = (cache: Cache): number =>
      cache instanceof PlanCache ? cache.plan.length : cache.shapes;
    return this.#caches.all.reduce((sum, cache) => sum + shapesOf(cache), 0);
  }

  /** Whether nothing shows through the background. */
  protected get opaque(): boolean {
    return this.#surface.opaque;
  }

  paint(): boolean {
    const { damage, frame, stage } = this, { planner } = this.tools, surface = this.#surface;
    stage.showOn(this);
    stage.refresh();
    const rebuild = this.sprites.trim() || !this.#painted;
    damage.clear();
    this.#painted = false;
    this.#plan(rebuild);
    const many = this.#caches.all.filter(({ plan }) => plan.needsCanvas).length > MANY_VIEWS;
    if (many !== planner.batchesSmallViews) {
      planner.batchesSmallViews = many;
      this.#plan(true);
    }
    this.repaint(this.#caches.all);
    for (const area of frame === surface ? [] : damage.areas()) {
      frame.copy(surface, area);
      frame.change(straight, area);
    }
    this.#painted = true;
    return stage.countPaint(damage.pixels);
  }

  flatten(view: LiveView): Images {
    this.sprites.trim();
    // This may empty the sprite cache or replace a view's cache, so the next frame is rebuilt.
    this.#painted = false;
    const projection = this.#caches.projection(view.inWorld);
    const cache = this.#caches.cacheOf(view, this.tools.everywhere) as FilmCache;
    cache.catchUp(projection);
    return flatten(view, cache, this.tools.planner, projection);
  }

  /** The packed colours of the background and all the views up to this one, without a frame. */
  pictureUpTo(view: LiveView): Int32Array {
    const { everywhere } = this.tools, picture = new Surface(everywhere.width, everywhere.height);
    picture.opaque = this.opaque;
    this.#painted = false;
    this.sprites.trim();
    this.#plan(true);
    const { all } = this.#caches, last = all.indexOf(this.#caches.cacheOf(view, everywhere));
    this.#paintOver(this.#background, all.slice(0, last + 1), picture, everywhere);
    picture.change(straight);
    return picture.pixels;
  }

  close(): void {
    this.graphics.endThreads?.();
  }

  /** Brings the caches up to date. With `rebuild`, no old plan or sprite is valid. */
  #plan(rebuild: boolean): void {
    this.#films = 0;
    this.#caches.update(this.damage, rebuild);
  }

  readonly #chooseCache = (view: LiveView, present: Cache | undefined): Cache => {
    const { picture } = view, kept = picture instanceof Pile && picture.most === Infinity;
    const film = kept ? this.#chooseFilm(view, picture, present) : undefined;
    return film ?? (present instanceof PlanCache ? present : this.newPlanCache(view));
  };

  /** A fading or large view goes on a film. So does any kept view that looks the same on one. */
  #chooseFilm(view: LiveView, pile: Pile, present: Cache | undefined): Cache | undefined {
    // The film of the backmost view starts as the background, so that any blend works on it. A
    // large view does without if it can, since its drawings are flattened with their film's colour.
    const [backmost] = this.stage.views, background = this.#background;
    const atBack = view === backmost && !pile.fades && !(pile.large && pile.separable);
    const base = atBack && typeof background === "number" ? background : undefined;
    if (!pile.fades && !pile.large) {
      const covers = pile.separable && pile.blends !== ONLY_LIGHTER;
      if (base === undefined && !covers) return undefined;
      if (this.#films++ >= MOST_FILMS) {
        if (pile.list.length <= FEW_SHAPES) return undefined;
        return present instanceof PackedCache ? present : this.#newPackedCache(view);
      }
    }
    const greys = pile.fades || pile.separable || base !== undefined ? 0 : greysFor(pile.blends);
    const presentGreys = present instanceof LookupCache ? present.overGreys.length : 0;
    if (present instanceof FilmCache && present.base === base && presentGreys === greys) {
      return present;
    }
    return greys > 0
      ? new LookupCache(view, this.tools, greys)
      : new FilmCache(view, this.tools, base);
  }

  #newPackedCache(view: LiveView): PackedCache {
    const { width, height } = this.damage;
    this.#packing ??= { surface: new Surface(width, height), cells: new Damage(width, height) };
    return new PackedCache(view, this.tools, this.#packing);
  }

  protected newPlanCache(view: LiveView): PlanCache {
    return new PlanCache(view, this.tools.planner);
  }

  /** Paints the damaged cells, starting from the picture of the unchanged views if there is one. */
  protected repaint(all: Cache[]): void {
    const { damage } = this, old = this.#stillViews;
    if (old && !old.caches.every((cache, n) => cache === all[n] && cache.unchangedFrames > 0)) {
      this.#stillViews = undefined;
    }
    let still = this.#stillViews?.caches.length ?? 0, cost = 0;
    for (; still < all.length - 1 && all[still].unchangedFrames >= STILL_FRAMES; still++) {
      const { length, drawn, rasters } = all[still].plan;
      cost += length + COSTLY * (drawn + rasters);
    }
    if (cost >= COSTLY && damage.count > 0) {
      const surface = this.#spare ??= new Surface(damage.width, damage.height);
      surface.opaque = this.#surface.opaque;
      this.#stillViews = { caches: all.slice(0, still), surface };
      this.#paintOver(this.#background, this.#stillViews.caches, surface, this.tools.everywhere);
    }
    const { surface = this.#background, caches = [] } = this.#stillViews ?? {};
    this.#paintOver(surface, all.slice(caches.length), this.#surface, damage);
  }

  #paintOver(base: Surface | number, caches: Cache[], target: Surface, damage: Damage): void {
    const { compositor } = this.tools;
    for (const area of damage.areas()) {
      if (typeof base === "number") target.fill(area, base);
      else target.copy(base, area);
    }
    const solidColour = typeof base === "number" ? base : undefined;
    compositor.beginOn(solidColour);
    for (const cache of caches) {
      if (cache instanceof PlanCache) compositor.paint(target, damage, cache.plan);
      else {
        compositor.finish(target);
        cache.paintOn(target, damage, cache === caches[0] ? solidColour : undefined);
      }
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
