import { Flatbush } from "../../deps/flatbush.ts";
import { shortest } from "../../math/edges.ts";
import type { Box } from "../../math/geometry.ts";
import type { CellIndex } from "./cell_index.ts";

/** How many entries an ordinary search for the nearest looks at, and what filing one in a tree costs. */
const USUAL_WORK = 100, FILING_WORK = 30;

/** The nearest point: its slot, or 0 if there is none, and the square of its distance. */
export interface Nearest {
  slot: number;
  squared: number;
}

/**
 * Finds the nearest point when the cell index is bad at it: when all the points are far away, a
 * circle that reaches one takes in most. A tree is built once such searches have cost as much as
 * building it, and serves until a point moves or is added.
 */
export class DistantSearch {
  readonly #index: CellIndex;
  readonly #ring: Box | undefined;
  #tree: { bush: Flatbush; slots: number[] } | undefined;
  #moves = -1;
  #wasted = 0;
  #searching = false;

  /** With `ring`, space wraps at the edges of that box. */
  constructor(index: CellIndex, ring: Box | undefined) {
    this.#index = index;
    this.#ring = ring;
  }

  /** Notes how many entries a search of the cell index had to look at. */
  noteWork(entries: number): void {
    this.#wasted += Math.max(0, entries - USUAL_WORK);
  }

  /** Whether there is a tree of the `size` points. It builds one if that is worth it by now. */
  ready(size: number): boolean {
    const { moves } = this.#index;
    if (moves !== this.#moves) {
      this.#moves = moves;
      this.#wasted = 0;
      this.#tree = undefined;
    }
    if (this.#searching || size === 0) return false;
    if (this.#wasted > FILING_WORK * size) this.#build(size);
    return this.#tree !== undefined;
  }

  /** Once `ready`: the nearest within `radius` that passes `test`, or nothing if two are as near. */
  find(x: number, y: number, radius: number, test: (slot: number) => boolean): Nearest | undefined {
    const ring = this.#ring, { slotAt, entryOf } = this.#index;
    const { bush, slots } = this.#tree!, best = { slot: 0, squared: Infinity };
    const passes = (n: number): boolean => {
      if (slotAt[entryOf[slots[n]]] === slots[n]) return test(slots[n]);
      // It has been removed, and a new tree would not have it.
      this.#wasted++;
      return false;
    };
    let tied = false;
    this.#searching = true;
    try {
      for (const [fromX, fromY] of ring ? this.#images(x, y, bush) : [[x, y]]) {
        // The margin covers rounding, for a point that is exactly at the radius or as near as the best.
        const limit = Math.min(radius, Math.sqrt(best.squared)) * (1 + 1e-9);
        if (gapTo(bush, fromX, fromY) > limit) continue;
        for (const n of bush.neighbors(fromX, fromY, 2, limit, passes)) {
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

  /** A point, and its copies beyond the nearer edges. Those nearer to the tree come first. */
  #images(x: number, y: number, bush: Flatbush): [number, number][] {
    const ring = this.#ring!;
    const pair = (at: number, middle: number, size: number, target: number): number[] => {
      const copy = at - (at < middle ? -1 : 1) * size;
      return shortest(target - at, size) === target - at ? [at, copy] : [copy, at];
    };
    const [x1, x2] = pair(x, ring.x, ring.width, (bush.minX + bush.maxX) / 2);
    const [y1, y2] = pair(y, ring.y, ring.height, (bush.minY + bush.maxY) / 2);
    return [[x1, y1], [x2, y1], [x1, y2], [x2, y2]];
  }

  #build(size: number): void {
    const { places, slotAt, entries } = this.#index;
    const bush = new Flatbush(size, 4), slots = [];
    for (let entry = 1; entry < entries; entry++) {
      if (slotAt[entry] === 0) continue;
      slots.push(slotAt[entry]);
      bush.add(places[2 * entry], places[2 * entry + 1]);
    }
    bush.finish();
    this.#tree = { bush, slots };
    this.#wasted = 0;
  }
}

function gapTo({ minX, minY, maxX, maxY }: Flatbush, x: number, y: number): number {
  return Math.max(minX - x, x - maxX, minY - y, y - maxY);
}
