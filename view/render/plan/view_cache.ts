import type { DisplayList } from "../../list/display_list.ts";
import type { Projection } from "../../list/transform.ts";
import { Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import type { Damage } from "../damage.ts";
import { Culler } from "./culler.ts";
import { markDifferences } from "./diff.ts";
import { Plan } from "./plan.ts";
import type { Planner } from "./planner.ts";

/** What a renderer keeps of one view from frame to frame. */
export interface ViewCache {
  /** The entries to paint wherever a frame is damaged. It is empty for a view that is on a film. */
  readonly plan: Plan;
  /** For how many updates in a row its picture has not changed. */
  readonly unchangedFrames: number;
  /** Catches up with its view, and marks what has changed. With `rebuild`, no old plan is valid. */
  update(projection: Projection, rebuild: boolean, damage: Damage): void;
  /** Marks every cell that it paints on. */
  mark(damage: Damage): void;
}

/** Adds a whole list to a plan, as one drawing of a pile. */
export function planList(planner: Planner, plan: Plan, list: DisplayList, onto: Projection): void {
  planner.begin(plan, list, onto);
  planner.add(0, list.length);
  planner.finish(true);
}

/** Keeps a plan of all that is in sight of a view, and compares each new plan with the last. */
export class PlanCache implements ViewCache {
  plan: Plan = new Plan();
  unchangedFrames = 0;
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

  update(projection: Projection, rebuild: boolean, damage: Damage): void {
    const { picture } = this.view,
      old = this.plan,
      moved = rebuild || projection !== this.#projection;
    this.unchangedFrames = moved || picture.revision !== this.#revision
      ? 0
      : this.unchangedFrames + 1;
    if (this.unchangedFrames > 0) return;
    const kept = picture instanceof Pile && picture.most === Infinity ? picture : undefined;
    if (kept && !moved && picture.layout === this.#layout) {
      const { length } = old;
      this.#culler.planEach(old, projection, this.#planned);
      old.mark(damage, length);
    } else {
      const next = this.#spare;
      next.clear();
      if (kept?.flattened) planList(this.planner, next, kept.flattened.images.list, projection);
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
