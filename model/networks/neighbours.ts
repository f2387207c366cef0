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
  readonly others: Agent<T>[] = [];
  readonly links: ListedLink<T, Data>[] = [];

  add(link: ListedLink<T, Data>, other: Agent<T>): void {
    this.others.push(other);
    this.#place(link, other, this.links.push(link) - 1);
  }

  /** Fills the gap with the last link. */
  removeAt(at: number): void {
    const other = this.others.pop()!, link = this.links.pop()!;
    if (at === this.links.length) return;
    this.others[at] = other;
    this.links[at] = link;
    this.#place(link, other, at);
  }

  #place(link: ListedLink<T, Data>, other: Agent<T>, at: number): void {
    if (link.to === other) link.atFrom = at;
    else link.atTo = at;
  }
}
