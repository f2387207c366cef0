import { Flatbush } from "../../deps/flatbush.ts";
import { shortest } from "../../math/edges.ts";
import type { Box } from "../../math/geometry.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/** Costs, in entries examined: of a typical search of the hash, and of adding a point to the tree. */
const TYPICAL_WORK = 100, INSERT_WORK = 30;

/** The nearest point: its slot, or 0 if there is none, and the square of its distance. */
export interface Nearest {
  slot: number;
  squared: number;
}

/**
 * Finds the nearest point with an R-tree. The spatial hash is slow at that when all points are far
 * away, since a circle that reaches one point then holds most of them. The tree is built once the
 * hash's excess work equals the cost of building it, and is kept until a point moves or is added.
 */
export class TreeSearch {
  readonly #index: SpatialHash;
  readonly #torus: Box | undefined;
  #tree: { tree: Flatbush; slots: number[] } | undefined;
  #moves = -1;
  #excessWork = 0;
  #searching = false;

  /** With `torus`, space wraps at the edges of that box. */
  constructor(index: SpatialHash, torus: Box | undefined) {
    this.#index = index;
    this.#torus = torus;
  }

  /** Notes how many entries a search of the spatial hash had to look at. */
  noteWork(entries: number): void {
    this.#excessWork += Math.max(0, entries - TYPICAL_WORK);
  }

  /** Whether `find` may be called. Builds the tree of the `size` points if that now pays. */
  ready(size: number): boolean {
    const { moves } = this.#index;
    if (moves !== this.#moves) {
      this.#moves = moves;
      this.#excessWork = 0;
      this.#tree = undefined;
    }
    if (this.#searching || size === 0) return false;
    if (this.#excessWork > INSERT_WORK * size) this.#build(size);
    return this.#tree !== undefined;
  }

  /** The nearest point within `radius` that passes `test`. On a tie, undefined: the hash decides. */
  find(x: number, y: number, radius: number, test: (slot: number) => boolean): Nearest | undefined {
    const torus = this.#torus, { slotAt, entryOf } = this.#index;
    const { tree, slots } = this.#tree!, best = { slot: 0, squared: Infinity };
    const passes = (n: number): boolean => {
      if (slotAt[entryOf[slots[n]]] === slots[n]) return test(slots[n]);
      // The point has been removed. Skipping it is work that a new tree would save.
      this.#excessWork++;
      return false;
    };
    let tied = false;
    this.#searching = true;
    try {
      for (const [fromX, fromY] of torus ? this.#images(x, y, tree) : [[x, y]]) {
        // The margin covers rounding, for a point that is exactly at the radius or as near as the best.
        const limit = Math.min(radius, Math.sqrt(best.squared)) * (1 + 1e-9);
        if (gapTo(tree, fromX, fromY) > limit) continue;
        for (const n of tree.neighbors(fromX, fromY, 2, limit, passes)) {
          const squared = this.#squaredTo(slots[n], fromX, fromY);
          if (squared > Math.min(best.squared, radius * radius)) continue;
          tied = squared === best.squared;
          best.slot = slots[n];
          best.squared = squared;
        }
      }
    } finally {
      this.#searching = false;
    }
    return tied ? undefined : best;
  }

  #squaredTo(slot: number, x: number, y: number): number {
    const { places, entryOf } = this.#index, at = 2 * entryOf[slot];
    const dx = places[at] - x, dy = places[at + 1] - y;
    return dx * dx + dy * dy;
  }

  /** A point and its periodic images across the nearer edges, with those nearest the tree first. */
  #images(x: number, y: number, tree: Flatbush): [number, number][] {
    const torus = this.#torus!;
    const pair = (at: number, middle: number, size: number, target: number): number[] => {
      const copy = at - (at < middle ? -1 : 1) * size;
      return shortest(target - at, size) === target - at ? [at, copy] : [copy, at];
    };
    const [x1, x2] = pair(x, torus.x, torus.width, (tree.minX + tree.maxX) / 2);
    const [y1, y2] = pair(y, torus.y, torus.height, (tree.minY + tree.maxY) / 2);
    return [[x1, y1], [x2, y1], [x1, y2], [x2, y2]];
  }

  #build(size: number): void {
    const { places, slotAt, entries } = this.#index;
    const tree = new Flatbush(size, 4), slots = [];
    for (let entry = 1; entry < entries; entry++) {
      if (slotAt[entry] === 0) continue;
      slots.push(slotAt[entry]);
      tree.add(places[2 * entry], places[2 * entry + 1]);
    }
    tree.finish();
    this.#tree = { tree, slots };
    this.#excessWork = 0;
  }
}

function gapTo({ minX, minY, maxX, maxY }: Flatbush, x: number, y: number): number {
  return Math.max(minX - x, x - maxX, minY - y, y - maxY);
}
