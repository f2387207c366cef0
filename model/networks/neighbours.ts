import type { Agent } from "../agents/agent.ts";
import type { Link } from "./network.ts";

/** A link with its indexes in the lists that hold it, so that removing it takes constant time. */
export class ListedLink<T, Data> implements Link<T, Data> {
  /** Its index among all links, or -1 once it is removed. */
  at = -1;
  /** Its indexes in the `Neighbours` of `from` and of `to`. */
  atFrom = -1;
  atTo = -1;

  constructor(readonly from: Agent<T>, readonly to: Agent<T>, public data: Data) {}
}

/** The links of one agent, and the agent at the far end of each. */
export class Neighbours<T, Data> {
  others: Agent<T>[] = [];
  links: ListedLink<T, Data>[] = [];
  /** Whether `visit` is iterating over the present arrays. A change then copies them first. */
  #iterating = false;

  add(link: ListedLink<T, Data>, other: Agent<T>): void {
    this.#copyOnWrite();
    this.others.push(other);
    this.#place(link, other, this.links.push(link) - 1);
  }

  /** Fills the gap with the last link. */
  removeAt(at: number): void {
    this.#copyOnWrite();
    const other = this.others.pop()!, link = this.links.pop()!;
    if (at === this.links.length) return;
    this.others[at] = other;
    this.links[at] = link;
    this.#place(link, other, at);
  }

  /** Links that are removed or added during the visit are skipped. */
  visit(visit: (other: Agent<T>, link: Link<T, Data>) => void): number {
    const { others, links } = this, outer = this.#iterating;
    this.#iterating = true;
    for (let n = 0; n < others.length; n++) {
      if (others === this.others || links[n].at >= 0) visit(others[n], links[n]);
    }
    // If `visit` throws, the flag stays set, which costs one needless copy.
    this.#iterating = outer && others === this.others;
    return others.length;
  }

  #place(link: ListedLink<T, Data>, other: Agent<T>, at: number): void {
    if (link.to === other) link.atFrom = at;
    else link.atTo = at;
  }

  #copyOnWrite(): void {
    if (!this.#iterating) return;
    this.others = this.others.slice();
    this.links = this.links.slice();
    this.#iterating = false;
  }
}
