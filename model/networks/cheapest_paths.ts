import { checkFunction } from "../../errors/checks.ts";
import { checkCost, Search } from "../cheapest.ts";
import type { ListedLink, Neighbours } from "./neighbours.ts";
import type { Link } from "./network.ts";

/** By slot: the links that a search may follow from each agent. */
type Lists<T, Data> = readonly (Neighbours<T, Data> | undefined)[];

/**
 * A search for a path takes up to this many agents at a time, which in a large network is twice as
 * quick. If one of them turns out to have a cheaper way by another, it is just taken again.
 */
const BATCH = 32;

/** A network's links with their costs, as one call of `path` or `distances` sees them. */
export class CostedLinks<T, Data> {
  /** For a search from both ends: the cheapest whole way so far, and the slot where its halves meet. */
  #best = Infinity;
  #meeting = -1;
  // For each agent of the present batch.
  readonly #taken: number[] = [];
  readonly #ownLinks: ListedLink<T, Data>[][] = [];
  // For each of their links.
  readonly #links: ListedLink<T, Data>[] = [];
  readonly #froms: number[] = [];
  readonly #tos: number[] = [];
  readonly #costs: number[] = [];

  constructor(
    private readonly call: string,
    private readonly slots: number,
    private readonly cost: (link: Link<T, Data>) => number,
  ) {
    checkFunction(call, "cost", cost);
  }

  /** Calls `visit` for each slot that can be reached, the nearest first. */
  distances(from: number, out: Lists<T, Data>, visit: (slot: number, cost: number) => void): void {
    Search.borrow(this.slots, (search) => {
      search.reach(from, 0, -1);
      while (search.waiting > 0) {
        if (this.#advance(search, out, 1) > 0) visit(this.#taken[0], search.costs[this.#taken[0]]);
      }
    });
  }

  /** The slots along a cheapest path. Searching from both ends visits far fewer than from one. */
  path(from: number, to: number, out: Lists<T, Data>, into: Lists<T, Data>): number[] | undefined {
    if (from === to) return [from];
    return Search.borrow(this.slots, (forward) =>
      Search.borrow(this.slots, (backward) => {
        forward.reach(from, 0, -1);
        backward.reach(to, 0, -1);
        while (forward.least + backward.least < this.#best) {
          const ahead = forward.waiting <= backward.waiting;
          const search = ahead ? forward : backward,
            most = Math.min(BATCH, 1 + (search.waiting >> 3));
          this.#advance(search, ahead ? out : into, most, ahead ? backward : forward);
        }
        const meeting = this.#meeting;
        if (meeting < 0) return undefined;
        return [...forward.wayBack(meeting).reverse(), ...backward.wayBack(meeting).slice(1)];
      }));
  }

  /** Follows the links of up to `most` of the cheapest slots, and says how many slots it took. */
  #advance(search: Search, lists: Lists<T, Data>, most: number, opposite?: Search): number {
    let taken = 0;
    for (let slot; taken < most && (slot = search.next()) >= 0;) this.#taken[taken++] = slot;
    const count = this.#gather(lists, taken), { costs } = search;
    for (let n = 0; n < count; n++) {
      const from = this.#froms[n], to = this.#tos[n], total = costs[from] + this.#costs[n];
      if (!(total < costs[to])) continue;
      search.reach(to, total, from);
      if (opposite === undefined || total + opposite.costs[to] >= this.#best) continue;
      this.#best = total + opposite.costs[to];
      this.#meeting = to;
    }
    return taken;
  }

  /**
   * Notes the ends and the cost of each link of the slots taken, and returns the number of links.
   * Each loop follows one more pointer than the last, so that its cache misses overlap.
   */
  #gather(lists: Lists<T, Data>, taken: number): number {
    const { call, cost } = this, slots = this.#taken, ownLinks = this.#ownLinks;
    const links = this.#links, froms = this.#froms, tos = this.#tos, costs = this.#costs;
    let count = 0;
    for (let n = 0; n < taken; n++) count += (ownLinks[n] = lists[slots[n]]?.links ?? []).length;
    for (let n = 0, at = 0; n < taken; n++) {
      const own = ownLinks[n];
      for (let k = 0; k < own.length; k++, at++) {
        links[at] = own[k];
        froms[at] = slots[n];
      }
    }
    for (let n = 0; n < count; n++) tos[n] = links[n].fromSlot + links[n].toSlot - froms[n];
    for (let n = 0; n < count; n++) costs[n] = checkCost(call, cost(links[n]));
    return count;
  }
}
