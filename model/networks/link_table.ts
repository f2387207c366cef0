import { atLeast } from "../change/values.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Link } from "./network.ts";

/**
 * A copy of a network's lists of neighbours in flat arrays, which a search reads over twice as
 * quickly. A list that has changed is copied to the end again, so that a change stays cheap.
 */
export class LinkTable<T, Data> {
  /** The entries of a slot run from `spans[2 * slot]` to just before `spans[2 * slot + 1]`. */
  spans: Int32Array = new Int32Array(0);
  /** For each entry: the slot at the far end, and the link. */
  others: Int32Array = new Int32Array(0);
  readonly links: Link<T, Data>[] = [];
  /** The slots to copy again. Until the first search it is undefined. */
  #changed: Set<number> | undefined;
  /** How many entries belong to no slot any more. */
  #unused = 0;

  constructor(
    private readonly lists: readonly (Neighbours<T, Data> | undefined)[],
    private readonly slotOf: (agent: unknown) => number,
  ) {}

  noteChange(slot: number): void {
    this.#changed?.add(slot);
  }

  /** Brings the copy up to date, for a population with this many slots. */
  update(slots: number): this {
    this.spans = atLeast(this.spans, 2 * slots);
    if (this.#changed === undefined || 2 * this.#unused > this.links.length + slots) {
      this.spans.fill(0);
      this.links.length = this.#unused = 0;
      this.#changed = new Set();
      for (let slot = 0; slot < this.lists.length; slot++) this.#copy(slot);
    }
    for (const slot of this.#changed) this.#copy(slot);
    this.#changed.clear();
    return this;
  }

  #copy(slot: number): void {
    const list = this.lists[slot], { spans, links } = this;
    if (list === undefined) return;
    this.#unused += spans[2 * slot + 1] - spans[2 * slot];
    this.others = atLeast(this.others, links.length + list.links.length);
    spans[2 * slot] = links.length;
    list.links.forEach((link, n) =>
      this.others[links.push(link) - 1] = this.slotOf(list.others[n])
    );
    spans[2 * slot + 1] = links.length;
  }
}
