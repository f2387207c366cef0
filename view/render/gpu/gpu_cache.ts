import { StoredShape } from "../../draw/stored_shape.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { KIND, PIXEL_LINE, PIXEL_SIZE } from "../../list/head.ts";
import { END_CLIP } from "../../list/kinds.ts";
import type { Projection } from "../../list/transform.ts";
import type { Drawings } from "../../views/drawings.ts";
import { Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import { Culler } from "../plan/culler.ts";
import { PlanLayer } from "../plan/view_cache.ts";
import { Plan } from "../plan/plan.ts";
import type { Damage } from "../damage.ts";
import type { GpuCompositor } from "./compositor.ts";
import type { Sheet } from "./device.ts";
import { BakedView } from "./baked_view.ts";
import { blendOf, type Survey, survey } from "./assessment.ts";

/** A view with fewer shapes in sight is quick to plan. One that the canvas draws counts as 20. */
const LARGE = 2000, DRAWN = 20;

/** Patches that cost less than this, as a survey counts, are quick to paint in each frame. */
const LARGE_PATCHES = 500_000;

/** A view or a camera counts as still after so many frames. */
const STILL = 8;

/** In one frame, a camera that zooms or turns by more than this would soon outrun a baked view. */
const FASTEST = 0.03;

/** What a drawing allows. */
interface Traits {
  /** The blend of all its primitives, if that is `normal` or `lighter`. */
  blend: number | undefined;
  /** Whether any size is in pixels, so that zooming does more than enlarge it. */
  inPixels: boolean;
}

/**
 * A layer that the GPU can draw. While its view is large and still, it is a baked view on the GPU, and
 * its plan is left as it was. When the camera comes to rest, it is painted exactly once more.
 */
export class GpuLayer extends PlanLayer {
  baked: BakedView | undefined;
  /** Whether a baked view could show it, and would save work, as of the last update. */
  suitsBaking = false;
  readonly #view: LiveView;
  readonly #compositor: GpuCompositor;
  #projection!: Projection;
  #revision = -1;
  /** For how many updates its drawing has been the same; and the camera's zoom and angle. */
  #unchanged = 0;
  #steady = 0;
  #traits: Traits | undefined;
  #survey: [Survey | undefined] | undefined;

  constructor(view: LiveView, compositor: GpuCompositor) {
    super(view, compositor.tools.planner);
    this.#view = view;
    this.#compositor = compositor;
  }

  /** That of its plan. */
  get survey(): Survey | undefined {
    const { width, height } = this.#compositor.tools.planner;
    return (this.#survey ??= [survey(this.plan, width * height)])[0];
  }

  override update(projection: Projection, afresh: boolean, damage: Damage): void {
    const last = this.#projection ?? projection, moved = projection !== last;
    const { revision } = this.#view.picture;
    this.#unchanged = afresh || revision !== this.#revision ? 0 : this.#unchanged + 1;
    this.#steady = isParallel(projection, last) ? this.#steady + 1 : 0;
    if (this.#unchanged === 0) this.#traits = undefined;
    this.#projection = projection;
    this.#revision = revision;
    const { baked } = this;
    this.suitsBaking = this.#isCostlyAndStill(moved) && (!moved || this.#canFollow(last));
    if (!baked || !this.suitsBaking) return this.#replan(afresh, damage);

    this.calm = moved ? 0 : this.calm + 1;
    if (moved) {
      const blurred = this.#steady >= STILL && !isParallel(projection, baked.anchor);
      if (blurred || !baked.aim(projection)) this.bake(damage);
      damage.fill();
    } else if (this.calm === STILL && !baked.exact) {
      this.bake(damage);
      damage.fill();
    }
  }

  /** Makes it a baked view that is painted from where the camera is now. */
  bake(damage: Damage): void {
    const moving = this.calm === 0;
    this.baked?.free();
    this.baked = new BakedView(this.#compositor, this.#projection, moving, this.#paintSheet);
    if (moving) damage.fill();
  }

  override mark(damage: Damage): void {
    if (this.baked) damage.fill();
    else super.mark(damage);
  }

  /** Gives up its baked view, if it has one, and brings its plan up to date. */
  needPlan(damage: Damage): void {
    if (this.baked) this.#replan(true, damage);
  }

  #replan(afresh: boolean, damage: Damage): void {
    const { baked } = this;
    baked?.free();
    if (baked) damage.fill();
    this.baked = undefined;
    super.update(this.#projection, afresh || baked !== undefined, damage);
    if (this.calm === 0) this.#survey = undefined;
  }

  #isCostlyAndStill(moved: boolean): boolean {
    const { plan } = this, { picture, still } = this.#view;
    if (this.#unchanged < (still ? 1 : STILL) || isKept(picture)) return false;
    // A few large patches are worth keeping too, but not worth showing out of place.
    const large = plan.length + DRAWN * plan.drawn >= LARGE;
    if (!large && (moved || (this.survey?.worth ?? -Infinity) > -LARGE_PATCHES)) return false;
    return (this.#traits ??= traitsOf(picture.list, picture.first)).blend !== undefined;
  }

  /** Whether a baked view can keep up with the camera's last move. */
  #canFollow(last: Projection): boolean {
    const now = this.#projection, { width, height } = this.#compositor.tools.planner;
    const { x, y } = last.move(now.source(width / 2, height / 2));
    return Math.abs(x / width - 0.5) < 0.25 && Math.abs(y / height - 0.5) < 0.25 &&
      Math.abs(now.angle - last.angle) < FASTEST &&
      Math.abs(now.scale / last.scale - 1) <= (this.#traits!.inPixels ? 0 : FASTEST);
  }

  readonly #paintSheet = (projection: Projection): Sheet | undefined => {
    const compositor = this.#compositor, { device, tools: { planner, everywhere } } = compositor;
    const plan = new Plan();
    new Culler(this.#view, planner).planAll(plan, projection);
    if (plan.length === 0) return undefined;
    const sheet = device.newSheet();
    const whole = { from: 0, to: plan.length, adds: this.#traits!.blend === 1 };
    device.begin(sheet);
    compositor.paint(plan, survey(plan, 0)?.patches ?? [whole], everywhere);
    compositor.finish();
    return sheet;
  };
}

/** What a view keeps is planned drawing by drawing, and may lie on images of older ones. */
function isKept(picture: Drawings): boolean {
  return picture instanceof Pile && picture.most === Infinity;
}

/** Whether two projections differ by no more than a shift. */
function isParallel(a: Projection, b: Projection): boolean {
  return a.scale === b.scale && a.angle === b.angle;
}

function traitsOf(list: DisplayList, first: number): Traits {
  let least = Infinity, most = 0, inPixels = false;
  for (let i = first, last; i < list.length; i++) {
    const head = list.head(i), content = list.content(i);
    if ((head & KIND) === END_CLIP) continue;
    const blend = blendOf(list, i);
    least = Math.min(least, blend);
    most = Math.max(most, blend);
    inPixels ||= (head & (PIXEL_LINE | PIXEL_SIZE)) !== 0 ||
      content !== last && content instanceof StoredShape && traitsOf(content.list, 0).inPixels;
    last = content;
  }
  return { blend: least === most && most <= 1 ? most : undefined, inPixels };
}
