import type { Agent } from "../agents/agent.ts";
import type { Changing } from "../collection.ts";

/** The options of `population.links`. */
export interface NetworkOptions {
  /** Whether a link leads one way only. The default is false. */
  directed?: boolean;
}

/** A tie between two agents. */
export interface Link<T, Data = unknown> {
  /** The agent that was named first. */
  readonly from: Agent<T>;
  /** The agent that was named second. */
  readonly to: Agent<T>;
  /** Whatever the program keeps with it, such as a weight. */
  data: Data;
}

/** Links among the agents of one population. An agent that is removed takes its links along. */
export interface Network<T, Data = unknown>
  extends Iterable<Link<T, Data>>, Changing<Network<T, Data>> {
  /** Whether a link leads one way only. Then an agent's neighbours are those that it leads to. */
  readonly directed: boolean;
  /** How many links there are. */
  readonly size: number;
  /** Links two agents. If they are linked already, `data` replaces what their link had. */
  add(a: Agent<T>, b: Agent<T>, data?: Data): Link<T, Data>;
  /** Unlinks two agents, and says whether they were linked. */
  remove(a: Agent<T>, b: Agent<T>): boolean;
  /** Whether two agents are linked. */
  has(a: Agent<T>, b: Agent<T>): boolean;
  /** The link between two agents, if there is one. */
  get(a: Agent<T>, b: Agent<T>): Link<T, Data> | undefined;
  /** How many neighbours an agent has. */
  degree(a: Agent<T>): number;
  /** Calls `visit` with each neighbour and the link to it, and returns how many there were. */
  near(a: Agent<T>, visit?: (other: Agent<T>, link: Link<T, Data>) => void): number;
  /** As `near`, for the agents whose links lead to `a`. */
  incoming(a: Agent<T>, visit?: (other: Agent<T>, link: Link<T, Data>) => void): number;
  /** A random neighbour, if there are any. */
  pick(a: Agent<T>): Agent<T> | undefined;
  /**
   * The agents along a cheapest path, both ends included, if there is one. A link costs 1, or what
   * `cost` says: 0 or more, or `Infinity` to close it.
   */
  path(a: Agent<T>, b: Agent<T>, cost?: (link: Link<T, Data>) => number): Agent<T>[] | undefined;
  /** The least cost from `a` to each agent that it can reach, the nearest first. */
  distances(a: Agent<T>, cost?: (link: Link<T, Data>) => number): Map<Agent<T>, number>;
  /** The groups of agents that links join, whichever way those lead. The largest comes first. */
  components(): Agent<T>[][];
  /** Links each pair with probability `p` (Erdős and Rényi). */
  random(p: number): this;
  /** Links each agent to its `k` nearest in a ring, and rewires each link with probability `p`. */
  smallWorld(k: number, p: number): this;
  /** Links each agent to `m` earlier agents, picked in proportion to degree (Barabási and Albert). */
  scaleFree(m: number): this;
  /** Moves the agents so that linked ones lie close together, and all fill their bounds. */
  layout(): this;
}
