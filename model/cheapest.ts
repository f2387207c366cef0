// Dijkstra's search, for grids and networks. A node is a cell's index or an agent's slot.

import { wrong } from "../errors/checks.ts";
import { atLeast } from "./change/values.ts";

/** Returns what a `cost` function gave, if a search can use it. `Infinity` closes the way. */
export function checkCost(call: string, cost: number): number {
  if (typeof cost === "number" && cost >= 0) return cost;
  throw wrong(call, "each cost", "a number, 0 or more", cost);
}

/** Searches that have ended. With their arrays used again, a short search is cheap in a large graph. */
const spare: Search[] = [];

/** Hands out nodes in order of their least cost. The caller says where each leads, with `reach`. */
export class Search {
  /** By node: the least cost found so far, which is final for a node that costs `least` or less. */
  readonly costs: Float64Array;
  readonly #previous: Int32Array;
  /** The nodes whose cost is finite. */
  readonly #reached: Int32Array;
  #reachedCount = 0;
  // A binary heap. A node that is reached again more cheaply leaves its old entry, which is skipped.
  #heapCosts = new Float64Array(64);
  #heapNodes = new Int32Array(64);
  #heapSize = 0;

  constructor(nodes: number) {
    this.costs = new Float64Array(nodes).fill(Infinity);
    this.#previous = new Int32Array(nodes);
    this.#reached = new Int32Array(nodes);
  }

  /** Calls `use` with an empty search of at least this many nodes, which it must not keep. */
  static borrow<T>(nodes: number, use: (search: Search) => T): T {
    let search = spare.pop();
    if (!search || search.costs.length < nodes) {
      search = new Search(Math.max(nodes, Math.ceil(1.5 * (search?.costs.length ?? 0))));
    }
    const result = use(search);
    search.#clear();
    spare.push(search);
    return result;
  }

  /** How many entries wait. */
  get waiting(): number {
    return this.#heapSize;
  }

  /** No node that `next` has yet to give costs less than this. */
  get least(): number {
    return this.#heapSize === 0 ? Infinity : this.#heapCosts[0];
  }

  /** Notes a way to `node` from `previous`, or from -1 at a start. It must beat `costs[node]`. */
  reach(node: number, cost: number, previous: number): void {
    if (this.costs[node] === Infinity) this.#reached[this.#reachedCount++] = node;
    this.costs[node] = cost;
    this.#previous[node] = previous;
    if (this.#heapSize === this.#heapNodes.length) this.#growHeap();
    const costs = this.#heapCosts, nodes = this.#heapNodes;
    let at = this.#heapSize++;
    for (let parent; at > 0 && costs[parent = at - 1 >> 1] > cost; at = parent) {
      costs[at] = costs[parent];
      nodes[at] = nodes[parent];
    }
    costs[at] = cost;
    nodes[at] = node;
  }

  /** The cheapest node that it has not given since it was last reached, or -1 if there is none. */
  next(): number {
    const costs = this.#heapCosts, nodes = this.#heapNodes;
    while (this.#heapSize > 0) {
      const node = nodes[0], isCurrent = costs[0] === this.costs[node];
      const size = --this.#heapSize, last = costs[size];
      let at = 0;
      for (let child = 1; child < size; at = child, child = 2 * at + 1) {
        // No branch here, since the processor could not predict it.
        child += Number(costs[child + 1] < costs[child]);
        if (costs[child] >= last) break;
        costs[at] = costs[child];
        nodes[at] = nodes[child];
      }
      costs[at] = last;
      nodes[at] = nodes[size];
      if (isCurrent) return node;
    }
    return -1;
  }

  /** The node from which a reached node was reached, or -1 for a start. */
  previousOf(node: number): number {
    return this.#previous[node];
  }

  /** The nodes from a reached node back to a start, both included. */
  wayBack(node: number): number[] {
    const way = [];
    for (let at = node; at >= 0; at = this.#previous[at]) way.push(at);
    return way;
  }

  #growHeap(): void {
    this.#heapCosts = atLeast(this.#heapCosts, this.#heapSize + 1);
    this.#heapNodes = atLeast(this.#heapNodes, this.#heapSize + 1);
  }

  #clear(): void {
    for (let n = 0; n < this.#reachedCount; n++) this.costs[this.#reached[n]] = Infinity;
    this.#reachedCount = this.#heapSize = 0;
  }
}
