import type { Projection } from "../../list/transform.ts";
import type { Stage } from "../../views/stage.ts";
import type { LiveView } from "../../views/view.ts";
import type { Damage } from "../damage.ts";
import type { Layer } from "./view_cache.ts";

/** Keeps a layer for each view of a stage. */
export class Layers<L extends Layer> {
  /** Back to front, as of the last `update`. */
  readonly all: L[] = [];
  readonly #byView = new Map<LiveView, L>();
  readonly #screen: Projection;
  #world: Projection;

  /** `choose` returns the layer for a view, which may be the one that it has. */
  constructor(
    private readonly stage: Stage,
    private readonly ratio: number,
    private readonly ink: number,
    private readonly choose: (view: LiveView, present: L | undefined) => L,
  ) {
    this.#screen = this.#aimed(false);
    this.#world = this.#aimed(true);
  }

  /** Plans each layer, and marks what has changed. With `afresh`, every plan is made anew. */
  update(damage: Damage, afresh: boolean): void {
    const { all } = this, { views } = this.stage;
    if (afresh) damage.fill();
    for (const [view, layer] of this.#byView) {
      if (views.has(view)) continue;
      layer.mark(damage);
      this.#byView.delete(view);
    }
    const world = this.projection(true);
    all.length = 0;
    for (const view of views) {
      const layer = this.layerOf(view, damage);
      layer.update(view.inWorld ? world : this.#screen, afresh, damage);
      all.push(layer);
    }
  }

  /** A view's layer. If that is no longer the same, what the last one showed is marked. */
  layerOf(view: LiveView, damage: Damage): L {
    const present = this.#byView.get(view), layer = this.choose(view, present);
    if (layer !== present) {
      present?.mark(damage);
      this.#byView.set(view, layer);
    }
    return layer;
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
