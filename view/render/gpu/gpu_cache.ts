import { StoredShape } from "../../draw/stored_shape.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { KIND, PIXEL_LINE, PIXEL_SIZE } from "../../list/head.ts";
import { END_CLIP } from "../../list/kinds.ts";
import type { Projection } from "../../list/transform.ts";
import type { Drawings } from "../../views/drawings.ts";
import { Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import { Culler } from "../plan/culler.ts";
import { PlanCache } from "../plan/view_cache.ts";
import { Plan } from "../plan/plan.ts";
import type { Damage } from "../damage.ts";
import type { GpuCompositor } from "./compositor.ts";
import type { Texture } from "./device.ts";
import { BakedView } from "./baked_view.ts";
import { assess, type Assessment, blendOf } from "./assessment.ts";

/** A view with under `LARGE` entries is quick to plan. A listed entry counts as `LISTED` of them. */
const LARGE = 2000, LISTED = 20;

/** CPU spans that cost less than this, in pixels blended, are quick to paint in every frame. */
const COSTLY_SPANS = 500_000;

/** A view or a camera counts as still after so many frames. */
const STILL = 8;

/** A camera that zooms or turns by more than this in a frame would need a new bake too often. */
const FASTEST = 0.03;

/** What decides whether a drawing can be baked, and whether a baked one can be zoomed. */
interface Traits {
  /** The blend of all its primitives, if that is `normal` or `lighter`. */
  blend: number | undefined;
  /** Whether any size is in pixels, so that zooming does more than enlarge it. */
  inPixels: boolean;
}

/**
 * The cache of a view that the GPU can draw. While the view is large and unchanged, it is baked
 * into textures and its plan is not updated. When the camera stops, it is baked again to be exact.
 */
export class GpuCache extends PlanCache {
  baked: BakedView | undefined;
  /** Whether a baked view could show it, and would save work, as of the last update. */
  suitsBaking = false;
  readonly #view: LiveView;
  readonly #compositor: GpuCompositor;
  #projection!: Projection;
  #revision = -1;
  /** For how many updates its drawing has not changed, and the camera has not zoomed or turned. */
  #unchanged = 0;
  #steady = 0;
  #traits: Traits | undefined;
  #assessment: [Assessment | undefined] | undefined;

  constructor(view: LiveView, compositor: GpuCompositor) {
    super(view, compositor.tools.planner);
    this.#view = view;
    this.#compositor = compositor;
  }

  /** The assessment of its plan, which is cached until the plan changes. */
  get assessment(): Assessment | undefined {
    const { width, height } = this.#compositor.tools.planner;
    return (this.#assessment ??= [assess(this.plan, width * height)])[0];
  }

  override update(projection: Projection, rebuild: boolean, damage: Damage): void {
    const last = this.#projection ?? projection, moved = projection !== last;
    const { revision } = this.#view.picture;
    this.#unchanged = rebuild || revision !== this.#revision ? 0 : this.#unchanged + 1;
    this.#steady = isParallel(projection, last) ? this.#steady + 1 : 0;
    if (this.#unchanged === 0) this.#traits = undefined;
    this.#projection = projection;
    this.#revision = revision;
    const { baked } = this;
    this.suitsBaking = this.#isCostlyAndStill(moved) && (!moved || this.#canFollow(last));
    if (!baked || !this.suitsBaking) return this.#replan(rebuild, damage);

    this.unchangedFrames = moved ? 0 : this.unchangedFrames + 1;
    if (moved) {
      const blurred = this.#steady >= STILL && !isParallel(projection, baked.anchor);
      if (blurred || !baked.aim(projection)) this.bake(damage);
      damage.fill();
    } else if (this.unchangedFrames === STILL && !baked.exact) {
      this.bake(damage);
      damage.fill();
    }
  }

  /** Bakes the view from where the camera is now. */
  bake(damage: Damage): void {
    const moving = this.unchangedFrames === 0;
    this.baked?.free();
    this.baked = new BakedView(this.#compositor, this.#projection, moving, this.#paintTexture);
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

  #replan(rebuild: boolean, damage: Damage): void {
    const { baked } = this;
    baked?.free();
    if (baked) damage.fill();
    this.baked = undefined;
    super.update(this.#projection, rebuild || baked !== undefined, damage);
    if (this.unchangedFrames === 0) this.#assessment = undefined;
  }

  #isCostlyAndStill(moved: boolean): boolean {
    const { plan } = this, { picture, still } = this.#view;
    if (this.#unchanged < (still ? 1 : STILL) || isKept(picture)) return false;
    // A few costly CPU spans are worth baking too, but only while the camera is still.
    const large = plan.length + LISTED * plan.listed >= LARGE;
    if (!large && (moved || (this.assessment?.saving ?? -Infinity) > -COSTLY_SPANS)) return false;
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

  readonly #paintTexture = (projection: Projection): Texture | undefined => {
    const compositor = this.#compositor, { device, tools: { planner, everywhere } } = compositor;
    const plan = new Plan();
    new Culler(this.#view, planner).planAll(plan, projection);
    if (plan.length === 0) return undefined;
    const texture = device.newTexture();
    const whole = { from: 0, to: plan.length, adds: this.#traits!.blend === 1 };
    device.begin(texture);
    compositor.paint(plan, assess(plan, 0)?.cpuSpans ?? [whole], everywhere);
    compositor.finish();
    return texture;
  };
}

/** A kept view is never baked: it is planned drawing by drawing, perhaps over flattened images. */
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
