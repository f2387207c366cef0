import { checkFunction, oneOf, whole, wrong } from "../../errors/checks.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { type Box, checkPoint, type Point } from "../../math/geometry.ts";
import { LinkSet } from "../networks/link_set.ts";
import type { Network, NetworkOptions } from "../networks/network.ts";
import type { SeededRandom } from "../../math/random.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { World } from "../world.ts";
import { AgentFields } from "../change/snapshot.ts";
import { atLeast } from "../change/values.ts";
import { TickingCollection } from "../collection.ts";
import { shortest } from "../../math/edges.ts";
import type { Agent } from "./agent.ts";
import { readOnlyCopy } from "./read_only_list.ts";
import { AgentBinding, type PlaceStore } from "./agent_binding.ts";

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
  /** Takes every agent out. */
  clear(): void;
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

/** The distance after which the space repeats along each axis: Infinity where it does not wrap. */
interface Period {
  readonly width: number;
  readonly height: number;
}

const { slotIn } = AgentBinding;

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
    "this object is already an agent, of this run or an earlier one. Rows of data that were " +
      "read outside setup serve every run, so copy each one, as in { ...row }. To move an agent " +
      "to another population, remove it first.",
  );

/** Refuses an object with accessors for x or y, which the population's accessors would override. */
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

/** The membership of a population. A subclass stores the places. `Location` is its form of a place. */
export abstract class BasePopulation<T extends object, Self, Location>
  extends TickingCollection<Self>
  implements Population<T>, PlaceStore {
  readonly #period: Period;
  readonly #networks: { unlinkAll(slot: number): void }[] = [];
  /** The agent in each slot. Slot 0 is never used. */
  readonly agents: (Agent<T> | undefined)[] = [undefined];
  /** Queries can nest, so their results share a stack. This is where the results in use end. */
  protected resultsEnd = 0;
  /** The slots in the order that their agents were added. It still includes `#removedSlots`. */
  #order: Int32Array = new Int32Array(0);
  /** Slots of removed agents. None is reused while a step or a query under way may refer to it. */
  readonly #removedSlots: number[] = [];
  readonly #freeSlots: number[] = [];
  #listed: Agent<T>[] | undefined;
  #all: readonly Agent<T>[] | undefined;
  #size = 0;
  #stepsUnderWay = 0;
  /** The slot whose turn began last. Most calls are about that agent, and need not look into it. */
  #acting = 0;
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
  protected abstract locate(wanted: Point | undefined): Location;
  protected abstract insert(slot: number, location: Location): void;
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
    return this.#sharedList();
  }

  [Symbol.iterator](): Iterator<Agent<T>> {
    noteRead(this);
    return this.contents()[Symbol.iterator]();
  }

  contents(): readonly Agent<T>[] {
    return this.#listed ??= this.#list();
  }

  exposed(): AgentFields {
    return new AgentFields(this.#sharedList(), (object) => slotIn(this, object) !== 0);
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
    const placed = "x" in object || "y" in object, returning = placed && AgentBinding.is(object);
    if (placed && !returning) checkNoAccessors(object);
    if (returning && AgentBinding.isInPopulation(object)) throw alreadyIn();
    if (this.#size === LIMITS.agents) throw tooMany();
    const wanted = place ?? (agent.x === undefined && agent.y === undefined ? undefined : agent);
    if (wanted !== undefined) checkPoint(call, place ? "place" : "agent", wanted);
    const location = this.locate(wanted);
    if (!returning && !AgentBinding.adopt(object, this.world.run.births++)) {
      throw notAnAgent(object);
    }
    if (this.#removedSlots.length > this.#size) this.#recycleSlots();
    const slot = this.#freeSlots.pop() ?? this.agents.length;
    AgentBinding.enter(object, this, slot);
    this.agents[slot] = agent;
    if (slot >= this.#order.length) this.reserve(slot);
    this.#order[this.#size + this.#removedSlots.length] = slot;
    this.#listed = this.#all = undefined;
    this.#size++;
    this.insert(slot, location);
    return agent;
  }

  remove(agent: Agent<T>): boolean {
    this.write("agents.remove");
    const slot = this.slotOf(agent);
    if (slot === 0) return false;
    for (const network of this.#networks) network.unlinkAll(slot);
    AgentBinding.leave(agent, this.xOf(slot), this.yOf(slot));
    this.extract(slot);
    this.agents[slot] = undefined;
    this.#removedSlots.push(slot);
    this.#listed = this.#all = undefined;
    this.#size--;
    return true;
  }

  clear(): void {
    this.write("agents.clear");
    for (const agent of this.contents()) this.remove(agent);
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
    if (this.#removedSlots.length > this.#size && this.askedByRun()) this.#recycleSlots();
    const random = this.randomForQuery(), length = this.#size + this.#removedSlots.length;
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
    this.#recycleSlots();
    const slots = this.#order, length = this.#size + this.#removedSlots.length;
    const { generator: random, agents } = this;
    // A nested step needs an array of its own. The loop copies the slots, and shuffles them if
    // asked (inside-out Fisher-Yates).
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
        const agent = agents[this.#acting = turns[i]];
        if (agent !== undefined) act(agent);
      }
    } finally {
      this.#stepsUnderWay--;
    }
  }

  /** Makes room for every slot up to `last`, and returns the new capacity. */
  protected reserve(last: number): number {
    return (this.#order = atLeast(this.#order, last + 1)).length;
  }

  /** A hook before the turn at `from`. Returns the turn before which to call it next. */
  protected prepareTurns(_turns: Int32Array, _from: number, length: number): number {
    return length;
  }

  /** The slot of an agent, or 0 if it is not in this population. */
  slotOf(agent: unknown): number {
    if (typeof agent !== "object" || agent === null) return 0;
    return agent === this.agents[this.#acting] ? this.#acting : slotIn(this, agent);
  }

  #sharedList(): readonly Agent<T>[] {
    return this.#all ??= readOnlyCopy(this.contents());
  }

  #list(): Agent<T>[] {
    const all: Agent<T>[] = [], order = this.#order;
    for (let n = 0; all.length < this.#size; n++) {
      const agent = this.agents[order[n]];
      if (agent !== undefined) all.push(agent);
    }
    return all;
  }

  #recycleSlots(): void {
    if (this.#removedSlots.length === 0 || this.#stepsUnderWay > 0 || this.resultsEnd > 0) return;
    const order = this.#order, { agents } = this, length = this.#size + this.#removedSlots.length;
    for (let n = 0, kept = 0; n < length; n++) {
      // No branch here, since the processor could not predict it.
      order[kept] = order[n];
      kept += Number(agents[order[n]] !== undefined);
    }
    while (this.#removedSlots.length > 0) this.#freeSlots.push(this.#removedSlots.pop()!);
  }
}
