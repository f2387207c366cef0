import type { Graphics } from "../../graphics.ts";
import { Raster } from "../../list/content.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { IMAGE } from "../../list/kinds.ts";
import { WHITE } from "../../list/packed_colour.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Projection } from "../../list/transform.ts";
import { type Images, Pile } from "../../views/pile.ts";
import type { Output, Stage } from "../../views/stage.ts";
import type { LiveView } from "../../views/view.ts";
import { Backdrop } from "../canvas/backdrop.ts";
import { Brush, type BrushKit, type Canvas2D } from "../canvas/brush.ts";
import { PlanCache, planList, type ViewCache } from "../plan/view_cache.ts";
import { ViewCaches } from "../plan/view_caches.ts";
import { Painter } from "../painter.ts";
import { Plan } from "../plan/plan.ts";
import { Planner } from "../plan/planner.ts";
import { Damage } from "../damage.ts";
import { Measurer } from "../geometry/measurer.ts";
import { pictureSize, type VectorRenderer } from "../renderer.ts";

/** A fading view, as images. A vector file cannot fade a whole drawing. */
class FadingCache implements ViewCache {
  readonly plan: Plan = new Plan();
  readonly unchangedFrames = 0;

  constructor(private readonly planner: Planner, private readonly images: () => DisplayList) {}

  update(projection: Projection, _rebuild: boolean, damage: Damage): void {
    this.mark(damage);
    this.plan.clear();
    planList(this.planner, this.plan, this.images(), projection);
    this.mark(damage);
  }

  mark(damage: Damage): void {
    this.plan.mark(damage);
  }
}

/** Draws a whole stage with Canvas 2D calls, for a vector file or a screen of unknown density. */
export class VectorPainter implements VectorRenderer<Canvas2D>, Output {
  readonly damage: Damage;
  readonly #kit: BrushKit;
  readonly #backdrop: Backdrop;
  readonly #caches: ViewCaches<ViewCache>;
  #pixels: Painter | undefined;
  #planned = false;
  /**
   * No image can blend as flattened drawings of several blend modes do. So the last view that has
   * such drawings, and all that is behind it, are one image.
   */
  #back: { views: number; image: Raster } | undefined;

  constructor(
    graphics: Graphics,
    private readonly stage: Stage,
    readonly scale: number,
    medium: "screen" | "file",
  ) {
    const [width, height] = pictureSize(stage.screen, scale), measurer = new Measurer(graphics);
    const kit = {
      graphics,
      typesetter: measurer.typesetter,
      ratio: scale,
      exact: medium === "file",
    };
    const planner = new Planner(width, height, this.#kit = kit, measurer, undefined);
    this.damage = new Damage(width, height);
    this.#backdrop = new Backdrop(kit, stage.screen);
    this.#caches = new ViewCaches(
      stage,
      scale,
      this.#backdrop.ink,
      (view, present) =>
        present ??
          (view.picture instanceof Pile && view.picture.fades
            ? new FadingCache(planner, () => this.flatten(view).list)
            : new PlanCache(view, planner)),
    );
    stage.showOn(this);
  }

  get shapes(): number {
    const shapesOf = (cache: ViewCache): number =>
      cache instanceof FadingCache ? Infinity : cache.plan.length;
    return this.#back
      ? Infinity
      : this.#caches.all.reduce((sum, cache) => sum + shapesOf(cache), 0);
  }

  paint(): boolean {
    const { damage, stage } = this;
    stage.showOn(this);
    stage.refresh();
    damage.clear();
    this.#caches.update(damage, !this.#planned);
    this.#planned = true;
    const views = [...stage.views];
    const last = views.findLastIndex(({ picture }) =>
      picture instanceof Pile && picture.flattened?.images.overGreys.length
    );
    this.#back = last < 0 ? undefined : {
      views: last + 1,
      image: new Raster(damage.width, damage.height, this.#pixelPainter().pictureUpTo(views[last])),
    };
    return damage.count > 0;
  }

  draw(target: Canvas2D): void {
    const { width, height } = this.damage, p = new Primitive();
    const brush = new Brush(this.#kit, target, width, height);
    if (this.#back) {
      p.reset(IMAGE, width / 2, height / 2, width / 2, height / 2);
      p.colour = WHITE;
      p.content = this.#back.image;
      brush.draw(p);
    } else this.#backdrop.draw(brush, width, height);
    for (const { plan: { shapes } } of this.#caches.all.slice(this.#back?.views)) {
      for (let i = 0; i < shapes.length; i++) brush.draw(shapes.read(i, p));
    }
  }

  flatten(view: LiveView): Images {
    return this.#pixelPainter().flatten(view);
  }

  close(): void {
    this.#kit.graphics.endThreads?.();
  }

  #pixelPainter(): Painter {
    this.#pixels ??= new Painter(this.#kit.graphics, this.stage, this.scale);
    // A new painter makes itself the stage's output.
    this.stage.showOn(this);
    return this.#pixels;
  }
}
