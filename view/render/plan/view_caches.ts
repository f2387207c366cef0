import type { Projection } from "../../list/transform.ts";
import type { Stage } from "../../views/stage.ts";
import type { LiveView } from "../../views/view.ts";
import type { Damage } from "../damage.ts";
import type { ViewCache } from "./view_cache.ts";

/** Keeps a cache for each view of a stage. */
export class ViewCaches<L extends ViewCache> {
  /** Back to front, as of the last `update`. */
  readonly all: L[] = [];
  readonly #byView = new Map<LiveView, L>();
  readonly #screen: Projection;
  #world: Projection;

  /** `choose` returns the cache for a view: the `present` one, or a new one to replace it. */
  constructor(
    private readonly stage: Stage,
    private readonly ratio: number,
    private readonly ink: number,
    private readonly choose: (view: LiveView, present: L | undefined) => L,
  ) {
    this.#screen = this.#aimed(false);
    this.#world = this.#aimed(true);
  }

  /** Updates each cache, and marks what has changed. With `rebuild`, every plan is made anew. */
  update(damage: Damage, rebuild: boolean): void {
    const { all } = this, { views } = this.stage;
    if (rebuild) damage.fill();
    for (const [view, cache] of this.#byView) {
      if (views.has(view)) continue;
      cache.mark(damage);
      this.#byView.delete(view);
    }
    const world = this.projection(true);
    all.length = 0;
    for (const view of views) {
      const cache = this.cacheOf(view, damage);
      cache.update(view.inWorld ? world : this.#screen, rebuild, damage);
      all.push(cache);
    }
  }

  /** A view's cache. If it is replaced, the cells that the old one painted on are marked. */
  cacheOf(view: LiveView, damage: Damage): L {
    const present = this.#byView.get(view), cache = this.choose(view, present);
    if (cache !== present) {
      present?.mark(damage);
      this.#byView.set(view, cache);
    }
    return cache;
  }

  /** The projection of a space as it is now. It is the same object until the camera moves. */
  projection(inWorld: boolean): Projection {
    if (!inWorld) return this.#screen;
    const now = this.#aimed(true);
    return now.equals(this.#world) ? this.#world : this.#world = now;
  }

  #aimed(inWorld: boolean): Projection {
    const projection = this.stage.projection(inWorld, this.ratio);
    projection.ink = this.ink;
    return projection;
  }
}
