import { checkFunction, oneOf, whole, wrong } from "../../errors/checks.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { type Box, checkPoint, type Point } from "../../math/geometry.ts";
import { LinkSet } from "../networks/link_set.ts";
import type { Network, NetworkOptions } from "../networks/network.ts";
import type { SeededRandom } from "../../math/random.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { World } from "../world.ts";
import { atLeast } from "../change/values.ts";
import { TickingCollection } from "../collection.ts";
import { shortest } from "../../math/edges.ts";
import { AgentLink, type Home } from "./agent_link.ts";

/** One of a population: the program's own object, with `x` and `y`. Assign to them to move it. */
export type Agent<T> = T & Point;

/** The order of a step: that in which the agents were added, or a fresh random one. */
export type Order = "added" | "random";

/** What populations in continuous space and on a grid have in common. */
export interface Population<T> extends Iterable<Agent<T>> {
  /** How many agents there are. */
  readonly size: number;
  /** The agents at this moment, in the order they were added. */
  readonly all: readonly Agent<T>[];
  /** Makes an object an agent: at `place`, or else at its own x and y, or else anywhere. */
  add(agent: T | (T & Partial<Point>), place?: Point): Agent<T>;
  /** Takes an agent out, and says whether it was in. */
  remove(agent: Agent<T>): boolean;
  /** Whether an agent is in. */
  has(agent: Agent<T>): boolean;
  /**
   * Has each agent act once, in the order they were added or in a fresh random one. An agent that
   * is removed meanwhile does not act, and one that is added waits for the next step.
   */
  step(act: (agent: Agent<T>) => void, order?: Order): void;
  /** A random agent, if there are any. */
  pick(): Agent<T> | undefined;
  /** Makes a network among these agents, with no links yet. */
  links<Data = unknown>(options?: NetworkOptions): Network<T, Data>;
  /** The shortest way from one point to another, across the edge if it wraps. */
  offset(from: Point, to: Point): Point;
}

/** How far it is round the space along each axis. That is infinite where it does not wrap. */
interface Period {
  readonly width: number;
  readonly height: number;
}

const { slotIn } = AgentLink;

const notAnAgent = (given: unknown): Error =>
  wrong(
    "agents.add",
    "an agent",
    "an object that is not frozen, as from () => ({ energy: 1 })",
    given,
  );

const alreadyIn = (): Error =>
  mistake(
    "agents.add",
    "this object is already an agent. Make a new one for each, or remove it first.",
  );

/** The population's own `x` and `y` would hide the object's, and cut it off from them. */
function checkNoAccessors(object: object): void {
  for (let at = object; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const axis of ["x", "y"]) {
      const { get, set } = Object.getOwnPropertyDescriptor(at, axis) ?? {};
      if (!get && !set) continue;
      throw mistake(
        "agents.add",
        `this object has a getter or setter of its own for ${axis}, but a population keeps its ` +
          "agents' places itself. Make x and y plain fields, and work out the rest from them.",
      );
    }
  }
}

/** Refuses a new agent's place that wrapping or bouncing would carry by more than a whole world. */
export function checkNearBounds({ x, y }: Point, bounds: Box, remedy: string): void {
  const { width, height } = bounds;
  if (Math.abs(x - bounds.x) <= 1.5 * width && Math.abs(y - bounds.y) <= 1.5 * height) return;
  throw mistake(
    "agents.add",
    `(${x}, ${y}) is more than a whole world outside the bounds, which are ${width}×${height} ` +
      `around (${bounds.x}, ${bounds.y}). ${remedy}`,
  );
}

const tooMany = (): Error =>
  mistake(
    "agents.add",
    `a population can have ${count(LIMITS.agents)} agents. Look for one that breeds without end.`,
  );

/** The membership of a population. A subclass keeps track of where its agents are, as `Site`s. */
export abstract class BasePopulation<T extends object, Self, Site> extends TickingCollection<Self>
  implements Population<T>, Home {
  readonly #period: Period;
  readonly #networks: { unlinkAll(slot: number): void }[] = [];
  /** The agent in each slot. Slot 0 is never used. */
  protected readonly agents: (Agent<T> | undefined)[] = [undefined];
  /** The results of queries that are being visited are stacked up to here. */
  protected top = 0;
  /** The slots in the order that their agents were added. Those in `#vacated` are still among them. */
  #order: Int32Array = new Int32Array(0);
  /** A slot is not used again while a step or a query may still take it to mean its last agent. */
  readonly #vacated: number[] = [];
  readonly #free: number[] = [];
  #listed: Agent<T>[] | undefined;
  #all: readonly Agent<T>[] | undefined;
  #size = 0;
  #stepsUnderWay = 0;
  #turns: Int32Array = new Int32Array(0);

  constructor(world: World, random: SeededRandom, period: Period) {
    super(world, random);
    this.#period = period;
  }

  abstract xOf(slot: number): number;
  abstract yOf(slot: number): number;
  abstract setX(slot: number, x: number): void;
  abstract setY(slot: number, y: number): void;
  /** Finds where a new agent goes, or throws. Nothing has changed yet. */
  protected abstract site(wanted: Point | undefined): Site;
  protected abstract insert(slot: number, site: Site): void;
  protected abstract extract(slot: number): void;

  get kind(): "population" {
    return "population";
  }

  get size(): number {
    noteRead(this);
    return this.#size;
  }

  get all(): readonly Agent<T>[] {
    noteRead(this);
    // Every reader gets this same list, so none may sort it.
    return this.#all ??= Object.freeze([...this.contents()]);
  }

  [Symbol.iterator](): Iterator<Agent<T>> {
    noteRead(this);
    return this.contents()[Symbol.iterator]();
  }

  contents(): readonly Agent<T>[] {
    return this.#listed ??= this.#list();
  }

  /** Adds the agents that a population begins with. */
  fill(call: string, size: number, make: (index: number) => T): this {
    whole(call, "the number of agents", size, 0, LIMITS.agents);
    if (size > 0 || make !== undefined) checkFunction(call, "the second argument", make);
    this.reserve(size);
    for (let i = 0; i < size; i++) this.add(make(i));
    return this;
  }

  add(object: T, place?: Point): Agent<T> {
    const call = "agents.add", agent = object as Agent<T>;
    this.write(call);
    if (typeof object !== "object" || object === null) throw notAnAgent(object);
    const placed = "x" in object || "y" in object, returning = placed && AgentLink.is(object);
    if (placed && !returning) checkNoAccessors(object);
    if (returning && AgentLink.isInPopulation(object)) throw alreadyIn();
    if (this.#size === LIMITS.agents) throw tooMany();
    const wanted = place ?? (agent.x === undefined && agent.y === undefined ? undefined : agent);
    if (wanted !== undefined) checkPoint(call, place ? "place" : "agent", wanted);
    const site = this.site(wanted);
    if (!returning && !AgentLink.adopt(object)) throw notAnAgent(object);
    if (this.#vacated.length > this.#size) this.#freeVacated();
    const slot = this.#free.pop() ?? this.agents.length;
    AgentLink.enter(object, this, slot);
    this.agents[slot] = agent;
    if (slot >= this.#order.length) this.reserve(slot);
    this.#order[this.#size + this.#vacated.length] = slot;
    this.#listed = this.#all = undefined;
    this.#size++;
    this.insert(slot, site);
    return agent;
  }

  remove(agent: Agent<T>): boolean {
    this.write("agents.remove");
    const slot = this.slotOf(agent);
    if (slot === 0) return false;
    for (const network of this.#networks) network.unlinkAll(slot);
    AgentLink.leave(agent, this.xOf(slot), this.yOf(slot));
    this.extract(slot);
    this.agents[slot] = undefined;
    this.#vacated.push(slot);
    this.#listed = this.#all = undefined;
    this.#size--;
    return true;
  }

  has(agent: Agent<T>): boolean {
    noteRead(this);
    return this.slotOf(agent) !== 0;
  }

  offset(from: Point, to: Point): Point {
    checkPoint("agents.offset", "from", from);
    checkPoint("agents.offset", "to", to);
    const { width, height } = this.#period;
    return { x: shortest(to.x - from.x, width), y: shortest(to.y - from.y, height) };
  }

  pick(): Agent<T> | undefined {
    noteRead(this);
    if (this.#size === 0) return undefined;
    if (this.#vacated.length > this.#size && this.askedByRun()) this.#freeVacated();
    const random = this.randomForQuery(), length = this.#size + this.#vacated.length;
    for (;;) {
      const agent = this.agents[this.#order[random.below(length)]];
      if (agent !== undefined) return agent;
    }
  }

  links<Data = unknown>(options?: NetworkOptions): Network<T, Data> {
    const network = new LinkSet<T, Data>(this.world, this.generator, this, options);
    this.#networks.push(network);
    return network;
  }

  step(act: (agent: Agent<T>) => void, order: Order = "added"): void {
    const call = "agents.step";
    this.write(call);
    checkFunction(call, "the first argument", act);
    const shuffled = order === "random";
    if (!shuffled) oneOf(call, "order", order, ["added", "random"]);
    this.#freeVacated();
    const slots = this.#order, length = this.#size + this.#vacated.length;
    const { generator: random, agents } = this;
    // A step inside another cannot share the outer one's turns.
    const turns = this.#stepsUnderWay++ > 0
      ? new Int32Array(length)
      : this.#turns = atLeast(this.#turns, length);
    for (let i = 0; i < length; i++) {
      const j = shuffled ? random.below(i + 1) : i;
      turns[i] = turns[j];
      turns[j] = slots[i];
    }
    try {
      for (let i = 0, prepared = 0; i < length; i++) {
        if (i === prepared) prepared = this.prepareTurns(turns, i, length);
        const agent = agents[turns[i]];
        if (agent !== undefined) act(agent);
      }
    } finally {
      this.#stepsUnderWay--;
    }
  }

  /** Makes room for every slot up to `last`, and returns how many there is now room for. */
  protected reserve(last: number): number {
    return (this.#order = atLeast(this.#order, last + 1)).length;
  }

  /** Prepares for the turns that begin at `from`, and says which turn is the first not prepared for. */
  protected prepareTurns(_turns: Int32Array, _from: number, length: number): number {
    return length;
  }

  /** The slot of one of these agents, or else 0. */
  slotOf(agent: unknown): number {
    return typeof agent === "object" && agent !== null ? slotIn(this, agent) : 0;
  }

  #list(): Agent<T>[] {
    const all: Agent<T>[] = [], order = this.#order;
    for (let n = 0; all.length < this.#size; n++) {
      const agent = this.agents[order[n]];
      if (agent !== undefined) all.push(agent);
    }
    return all;
  }

  #freeVacated(): void {
    if (this.#vacated.length === 0 || this.#stepsUnderWay > 0 || this.top > 0) return;
    const order = this.#order, { agents } = this, length = this.#size + this.#vacated.length;
    for (let n = 0, kept = 0; n < length; n++) {
      if (agents[order[n]] !== undefined) order[kept++] = order[n];
    }
    while (this.#vacated.length > 0) this.#free.push(this.#vacated.pop()!);
  }
}
