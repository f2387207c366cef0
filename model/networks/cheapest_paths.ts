import { checkFunction } from "../../errors/checks.ts";
import { checkCost, Search } from "../cheapest.ts";
import type { LinkTable } from "./link_table.ts";
import type { Link } from "./network.ts";

/**
 * A search for a path takes up to this many agents at a time, so that the cache misses for their
 * links overlap. If one of them turns out to have a cheaper way by another, it is just taken again.
 */
const BATCH = 32;

/** A network's links with their costs, as one call of `path` or `distances` sees them. */
export class CostedLinks<T, Data> {
  /** For a search from both ends: the cheapest whole way so far, and the slot where its halves meet. */
  #best = Infinity;
  #meeting = -1;
  /** The slots of the present batch. */
  readonly #taken: number[] = [];
  // For each of their links: the slot that it is followed from, its entry in the table, and its cost.
  readonly #froms: number[] = [];
  readonly #entries: number[] = [];
  readonly #costs: number[] = [];

  /** `out` has the links that lead from each slot, and `into` those that lead to it. */
  constructor(
    private readonly call: string,
    private readonly slots: number,
    private readonly out: LinkTable<T, Data>,
    private readonly into: LinkTable<T, Data>,
    private readonly cost: (link: Link<T, Data>) => number,
  ) {
    checkFunction(call, "cost", cost);
  }

  /** Calls `visit` for each slot that can be reached, the nearest first. */
  distances(from: number, visit: (slot: number, cost: number) => void): void {
    const out = this.out.update(this.slots), taken = this.#taken;
    Search.borrow(this.slots, (search) => {
      search.reach(from, 0, -1);
      while (this.#advance(search, out, 1) > 0) visit(taken[0], search.costs[taken[0]]);
    });
  }

  /** The slots along a cheapest path. Searching from both ends visits far fewer than from one. */
  path(from: number, to: number): number[] | undefined {
    if (from === to) return [from];
    const { slots } = this, out = this.out.update(slots), into = this.into.update(slots);
    return Search.borrow(slots, (forward) =>
      Search.borrow(slots, (backward) => {
        forward.reach(from, 0, -1);
        backward.reach(to, 0, -1);
        while (forward.least + backward.least < this.#best) {
          const most = Math.min(BATCH, 1 + (Math.min(forward.waiting, backward.waiting) >> 3));
          if (forward.waiting <= backward.waiting) this.#advance(forward, out, most, backward);
          else this.#advance(backward, into, most, forward);
        }
        const meeting = this.#meeting;
        if (meeting < 0) return undefined;
        return [...forward.wayBack(meeting).reverse(), ...backward.wayBack(meeting).slice(1)];
      }));
  }

  /** Follows the links of up to `most` of the cheapest slots, and says how many slots it took. */
  #advance(search: Search, table: LinkTable<T, Data>, most: number, opposite?: Search): number {
    let taken = 0;
    for (let slot; taken < most && (slot = search.next()) >= 0;) this.#taken[taken++] = slot;
    const count = this.#gather(search, table, taken), { costs } = search, { others } = table;
    for (let n = 0; n < count; n++) {
      const from = this.#froms[n], to = others[this.#entries[n]];
      const total = costs[from] + this.#costs[n];
      if (total >= costs[to]) continue;
      search.reach(to, total, from);
      if (opposite === undefined || total + opposite.costs[to] >= this.#best) continue;
      this.#best = total + opposite.costs[to];
      this.#meeting = to;
    }
    return taken;
  }

  /** Notes the links to follow from the slots taken, with their costs, and returns their number. */
  #gather({ costs }: Search, { spans, others, links }: LinkTable<T, Data>, taken: number): number {
    const { call, cost } = this, froms = this.#froms, entries = this.#entries;
    let count = 0;
    for (let n = 0; n < taken; n++) {
      // A link to a cheaper slot leads nowhere new. Undirected, its cost is checked from that end.
      const slot = this.#taken[n], least = this.out === this.into ? costs[slot] : 0;
      for (let entry = spans[2 * slot], end = spans[2 * slot + 1]; entry < end; entry++) {
        froms[count] = slot;
        entries[count] = entry;
        // No branch here, since the processor could not predict it.
        count += Number(costs[others[entry]] >= least);
      }
    }
    for (let n = 0; n < count; n++) this.#costs[n] = checkCost(call, cost(links[entries[n]]));
    return count;
  }
}
