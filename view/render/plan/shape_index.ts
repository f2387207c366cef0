import { Flatbush } from "../../../deps/flatbush.ts";
import { atLeast } from "../../../model/change/values.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { CLIPS, CROWD } from "../../list/head.ts";
import { END_CLIP } from "../../list/kinds.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Projection } from "../../list/transform.ts";
import type { Measurer } from "../geometry/measurer.ts";

/** Finds which primitives of a large, still list may be on the screen. */
export class ShapeIndex {
  /** It indexes the primitives from `first` up to this one. */
  readonly end: number;
  /** The indexes that `search` found, in order. */
  found: Int32Array = new Int32Array(1024);
  readonly #tree: Flatbush;
  /** The furthest that any primitive reaches in pixels, on top of its box. */
  readonly #pixels: number = 0;
  /** Crowds, and the starts and ends of clips, which every search finds. */
  readonly #always = new Set<number>();
  #count = 0;

  constructor(list: DisplayList, private readonly first: number, measurer: Measurer) {
    this.end = list.length;
    this.#tree = new Flatbush(list.length - first, 16, Float32Array);
    for (let i = first, p = new Primitive(); i < list.length; i++) {
      const { x, y, pixels } = measurer.measure(list.read(i, p));
      this.#tree.add(p.x - x, p.y - y, p.x + x, p.y + y);
      this.#pixels = Math.max(this.#pixels, pixels);
      if (p.head & (CLIPS | CROWD) || p.kind === END_CLIP) this.#always.add(i - first);
    }
    this.#tree.finish();
  }

  /** Fills `found`, and returns how many; or -1 when so much is in sight that a scan is quicker. */
  search(projection: Projection, width: number, height: number): number {
    const tree = this.#tree, margin = this.#pixels * projection.ratio + 4, { fround } = Math;
    const { left, top, right, bottom } = projection.sourceOf(
      { left: -margin, top: -margin, right: width + margin, bottom: height + margin },
    );
    const shareX = Math.min(tree.maxX, right) - Math.max(tree.minX, left);
    const shareY = Math.min(tree.maxY, bottom) - Math.max(tree.minY, top);
    const whole = (tree.maxX - tree.minX) * (tree.maxY - tree.minY);
    if (shareX > 0 && shareX * shareY > whole / 4) return -1;
    this.#count = 0;
    // The tree rounds its boxes to 32 bits. Rounding the query the same way loses none of them.
    tree.search(fround(left), fround(top), fround(right), fround(bottom), this.#collect);
    for (const index of this.#always) this.#add(index);
    this.found.subarray(0, this.#count).sort();
    return this.#count;
  }

  readonly #collect = (index: number): boolean => {
    if (this.#always.size === 0 || !this.#always.has(index)) this.#add(index);
    return false;
  };

  #add(index: number): void {
    if (this.#count === this.found.length) this.found = atLeast(this.found, this.#count + 1);
    this.found[this.#count++] = this.first + index;
  }
}
