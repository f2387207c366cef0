import type { Projection } from "../../list/transform.ts";
import type { Drawings } from "../../views/drawings.ts";
import { Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import { ShapeIndex } from "./shape_index.ts";
import type { Plan } from "./plan.ts";
import type { Planner } from "./planner.ts";

/** A list with fewer primitives than this is quicker to scan than to index. */
const LARGE = 2048;

/** Building an index costs about as much as this many scans of the list. */
const SCANS_PER_INDEX = 4;

/** An index works at any scale, so it is kept when a resized window gets a new painter. */
const indexes = new WeakMap<Drawings, { index: ShapeIndex; layout: number }>();

/**
 * Passes a view's primitives to the planner, skipping those that an index shows are out of sight.
 */
export class Culler {
  #layout = -1;
  #scans = 0;
  /** The index in use, how many primitives it found, and how many of those have been planned. */
  #index: ShapeIndex | undefined;
  #found = 0;
  #next = 0;

  constructor(private readonly view: LiveView, private readonly planner: Planner) {}

  /** Plans all that the view shows, as one drawing. */
  planAll(plan: Plan, projection: Projection): void {
    const { list, first } = this.view.picture;
    this.#search(projection);
    this.planner.begin(plan, list, projection);
    this.#add(first, list.length);
    this.planner.finish(false);
  }

  /**
   * Plans a pile's drawings one at a time, from number `from` on, and calls `planned` after each.
   * So the plan is the same whether the drawings came in one frame or in many.
   */
  planEach(
    plan: Plan,
    projection: Projection,
    from: number,
    planned?: (drawing: number) => void,
  ): void {
    const { planner } = this, pile = this.view.picture as Pile;
    if (from === pile.held) this.#search(projection);
    else this.#index = undefined;
    for (let drawing = from; drawing < pile.end; drawing++) {
      const start = pile.startOf(drawing), end = pile.startOf(drawing + 1), index = this.#index;
      if (
        index && end <= index.end && !(this.#next < this.#found && index.found[this.#next] < end)
      ) continue;
      planner.begin(plan, pile.list, projection);
      this.#add(start, end);
      planner.finish(true);
      planned?.(drawing);
    }
  }

  #search(projection: Projection): void {
    const { picture, still, inWorld } = this.view, { list, first, layout } = picture;
    const { measurer, width, height } = this.planner, known = indexes.get(picture);
    if (layout !== this.#layout) this.#scans = 0;
    this.#layout = layout;
    let index = known?.layout === layout ? known.index : undefined;
    const large = list.length - (index?.end ?? first) >= Math.max(LARGE, list.length / 8);
    // A fading view loses its oldest drawings too often for an index to pay.
    const fades = picture instanceof Pile && picture.fades;
    if (inWorld && large && !fades && (still || ++this.#scans > SCANS_PER_INDEX)) {
      index = new ShapeIndex(list, first, measurer);
      indexes.set(picture, { index, layout });
      this.#scans = 0;
    }
    this.#found = index?.search(projection, width, height) ?? -1;
    this.#index = this.#found < 0 ? undefined : index;
    this.#next = 0;
  }

  /** Plans the primitives from `from` up to `to`. Successive calls must go forwards in the list. */
  #add(from: number, to: number): void {
    const index = this.#index, first = this.#next;
    if (!index) return this.planner.add(from, to);
    while (this.#next < this.#found && index.found[this.#next] < to) this.#next++;
    this.planner.add(first, this.#next, index.found);
    this.planner.add(Math.max(from, index.end), to);
  }
}
