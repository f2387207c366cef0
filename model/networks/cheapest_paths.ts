import { checkFunction } from "../../errors/checks.ts";
import { checkCost, Search } from "../cheapest.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Link } from "./network.ts";

/** By slot: the links that a search may follow from each agent. */
type Lists<T, Data> = readonly (Neighbours<T, Data> | undefined)[];

/** A network's links with their costs, as one call of `path` or `distances` sees them. */
export class CostedLinks<T, Data> {
  /** For a search from both ends: the cheapest whole way so far, and the slot where its halves meet. */
  #best = Infinity;
  #meeting = -1;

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
      for (let slot; (slot = search.next()) >= 0;) {
        visit(slot, search.costs[slot]);
        this.#follow(out[slot], slot, search);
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
          const search = ahead ? forward : backward, slot = search.next();
          if (slot < 0) break;
          this.#follow((ahead ? out : into)[slot], slot, search, ahead ? backward : forward);
        }
        const meeting = this.#meeting;
        if (meeting < 0) return undefined;
        return [...forward.wayBack(meeting).reverse(), ...backward.wayBack(meeting).slice(1)];
      }));
  }

  #follow(list: Lists<T, Data>[number], slot: number, search: Search, opposite?: Search): void {
    if (list === undefined) return;
    const { call, cost } = this, { links } = list, { costs } = search, soFar = costs[slot];
    for (let n = 0; n < links.length; n++) {
      const link = links[n], other = link.fromSlot === slot ? link.toSlot : link.fromSlot;
      const total = soFar + checkCost(call, cost(link));
      if (!(total < costs[other])) continue;
      search.reach(other, total, slot);
      if (opposite === undefined || total + opposite.costs[other] >= this.#best) continue;
      this.#best = total + opposite.costs[other];
      this.#meeting = other;
    }
  }
}
