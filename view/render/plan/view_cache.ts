import type { DisplayList } from "../../list/display_list.ts";
import type { Projection } from "../../list/transform.ts";
import { Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import type { Damage } from "../damage.ts";
import { Culler } from "./culler.ts";
import { markDifferences } from "./diff.ts";
import { Plan } from "./plan.ts";
import type { Planner } from "./planner.ts";

/** What a renderer remembers of one view. */
export interface Layer {
  /** Its entries that are painted afresh wherever a frame is damaged. */
  readonly plan: Plan;
  /** For how many updates it has stayed as it is. */
  readonly calm: number;
  /** Catches up with its view, and marks what has changed. `afresh` voids every earlier plan. */
  update(projection: Projection, afresh: boolean, damage: Damage): void;
  /** Marks all that it shows. */
  mark(damage: Damage): void;
}

/** Adds a few images to a plan. */
export function planImages(
  planner: Planner,
  plan: Plan,
  images: DisplayList,
  projection: Projection,
): void {
  planner.begin(plan, images, projection);
  planner.add(0, images.length);
  planner.finish(true);
}

/** A layer that keeps a plan of all that is in sight, and compares each with the last. */
export class PlanLayer implements Layer {
  plan: Plan = new Plan();
  calm = 0;
  readonly #culler: Culler;
  #spare = new Plan();
  #projection: Projection | undefined;
  #revision = -1;
  #layout = -1;
  /** For a kept view: the number of the first drawing that is not in the plan. */
  #planned = 0;

  constructor(private readonly view: LiveView, private readonly planner: Planner) {
    this.#culler = new Culler(view, planner);
  }

  update(projection: Projection, afresh: boolean, damage: Damage): void {
    const { picture } = this.view,
      old = this.plan,
      moved = afresh || projection !== this.#projection;
    this.calm = moved || picture.revision !== this.#revision ? 0 : this.calm + 1;
    if (this.calm > 0) return;
    const kept = picture instanceof Pile && picture.most === Infinity ? picture : undefined;
    if (kept && !moved && picture.layout === this.#layout) {
      const { length } = old;
      this.#culler.planEach(old, projection, this.#planned);
      old.mark(damage, length);
    } else {
      const next = this.#spare;
      next.clear();
      if (kept?.flattened) planImages(this.planner, next, kept.flattened.images, projection);
      if (kept) this.#culler.planEach(next, projection, kept.held);
      else this.#culler.planAll(next, projection);
      if (!damage.full) markDifferences(old, next, damage);
      this.plan = next;
      this.#spare = old;
    }
    this.#projection = projection;
    this.#revision = picture.revision;
    this.#layout = picture.layout;
    this.#planned = kept?.end ?? 0;
  }

  mark(damage: Damage): void {
    this.plan.mark(damage);
  }
}
