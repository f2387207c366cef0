import { checkBoolean, checkOptions, wrong } from "../../errors/checks.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import type { Agent } from "../agents/agent.ts";
import { TickingCollection } from "../collection.ts";
import type { Box } from "../../math/geometry.ts";
import type { SeededRandom } from "../../math/random.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { World } from "../world.ts";
import { CostedLinks } from "./cheapest_paths.ts";
import { linkAtRandom, linkScaleFree, linkSmallWorld } from "./generators.ts";
import { layOut } from "./layout.ts";
import { LinkTable, type Slots } from "./link_table.ts";
import { ListedLink, Neighbours } from "./neighbours.ts";
import type { Link, Network, NetworkOptions } from "./network.ts";
import { componentsOf, shortestPath } from "./paths.ts";

/** What a network needs of its population. */
interface Nodes<T> extends Slots<T> {
  /** The space that the agents live in. A population on a grid has none. */
  readonly bounds?: Box;
  readonly all: readonly Agent<T>[];
}

/** The object behind `population.links`. */
export class LinkSet<T, Data> extends TickingCollection<Network<T, Data>>
  implements Network<T, Data> {
  readonly directed: boolean;
  readonly #nodes: Nodes<T>;
  readonly #links: ListedLink<T, Data>[] = [];
  /** The list that `exposed` fills, twice a frame. */
  readonly #allData: unknown[] = [];
  /** By slot: the links that lead from an agent, and to it. Undirected, they are one array. */
  readonly #out: (Neighbours<T, Data> | undefined)[] = [];
  readonly #in: (Neighbours<T, Data> | undefined)[];
  /** The same for visits and searches by cost. They stay empty until the first. */
  readonly #outTable: LinkTable<T, Data>;
  readonly #inTable: LinkTable<T, Data>;

  constructor(world: World, random: SeededRandom, nodes: Nodes<T>, options: NetworkOptions = {}) {
    checkOptions("agents.links", options, ["directed"]);
    super(world, random);
    this.directed = checkBoolean("agents.links", "directed", options.directed ?? false);
    this.#nodes = nodes;
    this.#in = this.directed ? [] : this.#out;
    this.#outTable = new LinkTable(this.#out, nodes);
    this.#inTable = this.directed ? new LinkTable(this.#in, nodes) : this.#outTable;
  }

  get kind(): "network" {
    return "network";
  }

  get size(): number {
    noteRead(this);
    return this.#links.length;
  }

  [Symbol.iterator](): Iterator<Link<T, Data>> {
    noteRead(this);
    return this.#links.slice().values();
  }

  /** Each end is given as its slot: the agents' own state is in the population's contents. */
  contents(): unknown {
    const nodes = this.#nodes;
    return this.#links.map(({ from, to, data }) => [nodes.slotOf(from), nodes.slotOf(to), data]);
  }

  /** Only the data of a link is the program's to assign to. */
  exposed(): unknown[] {
    const links = this.#links, all = this.#allData;
    if (all.length > links.length) all.length = links.length;
    for (let n = 0; n < links.length; n++) all[n] = links[n].data;
    return all.some((data) => data !== undefined) ? all : [];
  }

  add(a: Agent<T>, b: Agent<T>, data?: Data): Link<T, Data> {
    const call = "links.add";
    this.write(call);
    const from = this.#checkedSlot(call, "first", a), to = this.#checkedSlot(call, "second", b);
    if (from === to) throw mistake(call, "an agent cannot be linked to itself.");
    const old = this.#find(from, to, a, b);
    if (old && data !== undefined) old.data = data;
    if (old) return old;
    this.checkRoom(call, 1);
    const link = new ListedLink(a, b, data as Data);
    link.at = this.#links.push(link) - 1;
    listAt(this.#out, from).add(link, b);
    listAt(this.#in, to).add(link, a);
    this.#outTable.noteChange(from);
    this.#inTable.noteChange(to);
    return link;
  }

  remove(a: Agent<T>, b: Agent<T>): boolean {
    this.write("links.remove");
    const link = this.#get("links.remove", a, b);
    if (link) this.#unlist(link);
    return link !== undefined;
  }

  has(a: Agent<T>, b: Agent<T>): boolean {
    return this.#get("links.has", a, b) !== undefined;
  }

  get(a: Agent<T>, b: Agent<T>): Link<T, Data> | undefined {
    return this.#get("links.get", a, b);
  }

  degree(a: Agent<T>): number {
    return this.#out[this.#slot("links.degree", a)]?.others.length ?? 0;
  }

  near(a: Agent<T>, visit?: (other: Agent<T>, link: Link<T, Data>) => void): number {
    return this.#outTable.visit(this.#slot("links.near", a), visit);
  }

  incoming(a: Agent<T>, visit?: (other: Agent<T>, link: Link<T, Data>) => void): number {
    return this.#inTable.visit(this.#slot("links.incoming", a), visit);
  }

  pick(a: Agent<T>): Agent<T> | undefined {
    const others = this.#out[this.#slot("links.pick", a)]?.others;
    if (others === undefined || others.length === 0) return undefined;
    return others[this.randomForQuery().below(others.length)];
  }

  path(a: Agent<T>, b: Agent<T>, cost?: (link: Link<T, Data>) => number): Agent<T>[] | undefined {
    const call = "links.path", from = this.#slot(call, a), to = this.#slot(call, b);
    if (from === 0 || to === 0) return undefined;
    if (cost === undefined) return shortestPath(this, a, b);
    return this.#costed(call, cost).path(from, to)?.map((slot) => this.#nodes.agents[slot]!);
  }

  distances(a: Agent<T>, cost: (link: Link<T, Data>) => number = () => 1): Map<Agent<T>, number> {
    const call = "links.distances", from = this.#slot(call, a), { agents } = this.#nodes;
    const found = new Map<Agent<T>, number>(), links = this.#costed(call, cost);
    if (from !== 0) links.distances(from, (slot, least) => found.set(agents[slot]!, least));
    return found;
  }

  components(): Agent<T>[][] {
    return componentsOf(this, this.#nodes);
  }

  random(p: number): this {
    this.write("links.random");
    linkAtRandom(this, this.#nodes.all, this.generator, p);
    return this;
  }

  smallWorld(k: number, p: number): this {
    this.write("links.smallWorld");
    linkSmallWorld(this, this.#nodes.all, this.generator, k, p);
    return this;
  }

  scaleFree(m: number): this {
    this.write("links.scaleFree");
    linkScaleFree(this, this.#nodes.all, this.generator, m);
    return this;
  }

  layout(): this {
    const { all, bounds } = this.#nodes;
    if (!bounds) {
      throw mistake("links.layout", "agents on a grid keep to their cells. Use sim.agents.");
    }
    this.write("links.layout");
    layOut(all, this.#links, bounds);
    return this;
  }

  /** Throws if `more` further links would pass the limit. */
  checkRoom(call: string, more: number): void {
    const total = this.#links.length + more;
    if (total <= LIMITS.links) return;
    const [wanted, most] = [Math.round(total), LIMITS.links].map(count);
    throw mistake(call, `that makes about ${wanted} links, and a network can have ${most}.`);
  }

  /** Call this just before the agent in a slot leaves its population. */
  unlinkAll(slot: number): void {
    for (const lists of [this.#out, this.#in]) {
      const list = lists[slot];
      while (list && list.links.length > 0) this.#unlist(list.links.at(-1)!);
    }
  }

  #costed(call: string, cost: (link: Link<T, Data>) => number): CostedLinks<T, Data> {
    return new CostedLinks(call, this.#nodes.agents.length, this.#outTable, this.#inTable, cost);
  }

  /** The slot of an agent, or 0 for one that has been removed, which has no links. */
  #slot(call: string, agent: Agent<T>): number {
    noteRead(this);
    if (typeof agent !== "object" || agent === null) {
      throw wrong(call, "each end", "an agent", agent);
    }
    return this.#nodes.slotOf(agent);
  }

  #checkedSlot(call: string, which: string, agent: Agent<T>): number {
    const slot = this.#slot(call, agent);
    if (slot === 0) {
      throw mistake(call, `the ${which} argument is not in this network's population.`);
    }
    return slot;
  }

  #get(call: string, a: Agent<T>, b: Agent<T>): ListedLink<T, Data> | undefined {
    return this.#find(this.#slot(call, a), this.#slot(call, b), a, b);
  }

  /** Scans the shorter of the two lists, so that a look-up at a hub stays cheap. */
  #find(from: number, to: number, a: Agent<T>, b: Agent<T>): ListedLink<T, Data> | undefined {
    const outward = this.#out[from], inward = this.#in[to];
    if (!outward || !inward) return undefined;
    const list = outward.others.length <= inward.others.length ? outward : inward;
    const at = list.others.indexOf(list === outward ? b : a);
    return at < 0 ? undefined : list.links[at];
  }

  #unlist(link: ListedLink<T, Data>): void {
    const from = this.#nodes.slotOf(link.from), to = this.#nodes.slotOf(link.to);
    const last = this.#links.pop()!;
    this.revision++;
    this.#out[from]!.removeAt(link.atFrom);
    this.#in[to]!.removeAt(link.atTo);
    this.#outTable.noteChange(from);
    this.#inTable.noteChange(to);
    if (last !== link) {
      last.at = link.at;
      this.#links[link.at] = last;
    }
    link.at = -1;
  }
}

function listAt<T, Data>(
  lists: (Neighbours<T, Data> | undefined)[],
  slot: number,
): Neighbours<T, Data> {
  // V8 stores a sparse array as a slow dictionary, so gaps are filled.
  while (lists.length <= slot) lists.push(undefined);
  return lists[slot] ??= new Neighbours();
}
