import type { Agent } from "../agents/agent.ts";
import { atLeast } from "../change/values.ts";
import type { ListedLink, Neighbours } from "./neighbours.ts";
import type { Link } from "./network.ts";

/** The agents of a population by slot, and the slot of an agent: 0 if it is not among them. */
export interface Slots<T> {
  readonly agents: readonly (Agent<T> | undefined)[];
  slotOf(agent: unknown): number;
}

/**
 * A copy of a network's lists of neighbours in flat arrays, which are read over twice as quickly.
 * A list that has changed is copied to the end again, so that a change stays cheap, and entries are
 * never written over, so that a visit under way is not disturbed.
 */
export class LinkTable<T, Data> {
  /** The entries of a slot run from `spans[2 * slot]` to just before `spans[2 * slot + 1]`. */
  spans: Int32Array = new Int32Array(0);
  /** For each entry: the slot at the far end, and the link. */
  others: Int32Array = new Int32Array(0);
  links: ListedLink<T, Data>[] = [];
  /** The slots to copy again. Until the table is first used it is undefined. */
  #changed: Set<number> | undefined;
  #changes = 0;
  /** How many entries belong to no slot any more. */
  #unused = 0;

  constructor(
    private readonly lists: readonly (Neighbours<T, Data> | undefined)[],
    private readonly nodes: Slots<T>,
  ) {}

  noteChange(slot: number): void {
    this.#changed?.add(slot);
    this.#changes++;
  }

  /** Brings the whole copy up to date, for a population with this many slots. */
  update(slots: number): this {
    const changed = this.#changedSlots();
    this.spans = atLeast(this.spans, 2 * slots);
    for (const slot of changed) this.#copy(slot);
    changed.clear();
    return this;
  }

  /** Visits the links of a slot, and counts them. Those removed or added meanwhile are skipped. */
  visit(slot: number, visit?: (other: Agent<T>, link: Link<T, Data>) => void): number {
    if (visit === undefined || slot >= this.lists.length) {
      return this.lists[slot]?.links.length ?? 0;
    }
    if (this.#changed?.size !== 0 && this.#changedSlots().delete(slot)) this.#copy(slot);
    const { others, links, nodes: { agents } } = this, changes = this.#changes;
    const start = this.spans[2 * slot], end = this.spans[2 * slot + 1];
    for (let n = start; n < end; n++) {
      if (changes === this.#changes || links[n].at >= 0) visit(agents[others[n]]!, links[n]);
    }
    return end - start;
  }

  /** The slots to copy again, after starting afresh if over half of the table is unused. */
  #changedSlots(): Set<number> {
    const { length } = this.lists;
    this.spans = atLeast(this.spans, 2 * length);
    if (this.#changed && 2 * this.#unused <= this.links.length + length) return this.#changed;
    this.spans.fill(0);
    this.others = new Int32Array(0);
    this.links = [];
    this.#unused = 0;
    for (let slot = 0; slot < length; slot++) this.#copy(slot);
    return this.#changed = new Set();
  }

  #copy(slot: number): void {
    const list = this.lists[slot], { spans, links } = this;
    if (list === undefined) return;
    this.#unused += spans[2 * slot + 1] - spans[2 * slot];
    this.others = atLeast(this.others, links.length + list.links.length);
    spans[2 * slot] = links.length;
    list.links.forEach((link, n) =>
      this.others[links.push(link) - 1] = this.nodes.slotOf(list.others[n])
    );
    spans[2 * slot + 1] = links.length;
  }
}
