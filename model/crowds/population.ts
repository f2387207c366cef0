import { checkFunction, oneOf, whole, wrong } from "../../errors/checks.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { checkPoint, type Point } from "../geometry.ts";
import type { SeededRandom } from "../random.ts";
import { noteRead } from "../reads.ts";
import type { World } from "../world.ts";
import { Collection } from "./collection.ts";
import { type Home, Resident } from "./resident.ts";

/** One of a population: the program's own object, with `x` and `y`. Assign to them to move it. */
export type Agent<T> = T & Point;

/** What populations in continuous space and on a grid have in common. */
export interface Population<T> extends Iterable<Agent<T>> {
  /** How many agents there are. */
  readonly size: number;
  /** The agents at this moment, in the order they were added. */
  readonly all: readonly Agent<T>[];
  /** Makes an object an agent: at `place`, or else at its own x and y, or else anywhere. */
  add(agent: T, place?: Point): Agent<T>;
  /** Takes an agent out, and says whether it was in. */
  remove(agent: Agent<T>): boolean;
  /** Whether an agent is in. */
  has(agent: Agent<T>): boolean;
  /**
   * Has each agent act once, in the order they were added or in a fresh random one. An agent that
   * is removed meanwhile does not act, and one that is added waits for the next step.
   */
  step(act: (agent: Agent<T>) => void, order?: "added" | "random"): void;
  /** The shortest way from one point to another, across the edge if it wraps. */
  offset(from: Point, to: Point): Point;
}

const { slotIn } = Resident;

/** The membership of a population. A subclass keeps track of where its agents are. */
export abstract class Members<T extends object, Self> extends Collection<Self>
  implements Population<T>, Home {
  /** The agent in each slot. */
  protected readonly agents: (Agent<T> | undefined)[] = [undefined];
  /** The results of queries that are being visited are stacked up to here. */
  protected top = 0;
  readonly #free: number[] = [];
  #size = 0;
  /** In the order of adding. It may hold removed agents, and once lent out it never changes. */
  #list: Agent<T>[] = [];
  #lent = false;
  #spareOrder: Int32Array | undefined;

  constructor(world: World, protected readonly random: SeededRandom) {
    super(world);
  }

  abstract setX(agent: Point, slot: number, x: number): number;
  abstract setY(agent: Point, slot: number, y: number): number;
  abstract offset(from: Point, to: Point): Point;
  /** Finds where a new agent goes, or throws. Nothing has changed yet. */
  protected abstract site(wanted: Point | undefined): Point;
  protected abstract insert(agent: Agent<T>, slot: number, site: Point): void;
  protected abstract extract(slot: number): void;

  get size(): number {
    noteRead(this);
    return this.#size;
  }

  get all(): readonly Agent<T>[] {
    this.lend();
    return this.current();
  }

  [Symbol.iterator](): Iterator<Agent<T>> {
    return this.all[Symbol.iterator]();
  }

  contents(): unknown {
    return this.current();
  }

  /** Adds the agents that a population begins with. */
  fill(call: string, size: number, make: (index: number) => T): this {
    whole(call, "the number of agents", size, 0, LIMITS.agents);
    if (size > 0 || make !== undefined) checkFunction(call, "the second argument", make);
    for (let i = 0; i < size; i++) this.add(make(i));
    return this;
  }

  add(object: T, place?: Point): Agent<T> {
    const call = "agents.add", agent = object as Agent<T>;
    this.write(call);
    if (typeof object !== "object" || object === null || !Object.isExtensible(object)) {
      throw wrong(call, "an agent", "an object, as from () => ({ energy: 1 })", object);
    }
    if (Resident.isHoused(object)) {
      throw mistake(
        call,
        "this object is already an agent. Make a new one for each, or remove it first.",
      );
    }
    if (this.#size === LIMITS.agents) {
      throw mistake(
        call,
        `a population can have ${
          count(LIMITS.agents)
        } agents. Look for one that breeds without end.`,
      );
    }
    const wanted = place ?? (agent.x === undefined && agent.y === undefined ? undefined : agent);
    if (wanted !== undefined) checkPoint(call, place ? "place" : "agent", wanted);
    const site = this.site(wanted);
    // One that comes back may still be in the list from before.
    if (Resident.is(object)) this.current();
    if (this.#lent) this.#list = this.#list.slice(), this.#lent = false;
    // While a query is being visited, its slots must not come to mean other agents.
    const slot = this.top === 0 && this.#free.length > 0 ? this.#free.pop()! : this.agents.length;
    Resident.enter(object, this, slot);
    this.#list.push(this.agents[slot] = agent);
    this.#size++;
    this.insert(agent, slot, site);
    return agent;
  }

  remove(agent: Agent<T>): boolean {
    this.write("agents.remove");
    if (!this.has(agent)) return false;
    const slot = slotIn(this, agent);
    this.extract(slot);
    Resident.leave(agent);
    this.agents[slot] = undefined;
    this.#free.push(slot);
    this.#size--;
    return true;
  }

  has(agent: Agent<T>): boolean {
    noteRead(this);
    return typeof agent === "object" && agent !== null && slotIn(this, agent) >= 0;
  }

  step(act: (agent: Agent<T>) => void, order: "added" | "random" = "added"): void {
    const call = "agents.step";
    this.write(call);
    checkFunction(call, "the first argument", act);
    const shuffled = oneOf(call, "order", order, ["added", "random"]) === "random";
    const list = this.current(), { length } = list, { random } = this;
    // A step inside a step finds no spare, and makes its own.
    const turns = (this.#spareOrder?.length ?? -1) >= length
      ? this.#spareOrder!
      : new Int32Array(2 * length);
    this.#spareOrder = undefined;
    for (let i = 0; i < length; i++) {
      const j = shuffled ? random.below(i + 1) : i;
      turns[i] = turns[j];
      turns[j] = i;
    }
    for (let i = 0; i < length; i++) {
      const agent = list[turns[i]];
      if (slotIn(this, agent) >= 0) act(agent);
    }
    this.#spareOrder = turns;
  }

  /** The agents in the order of adding, as a list that will not change. */
  protected current(): readonly Agent<T>[] {
    if (this.#list.length > this.#size) {
      this.#list = this.#list.filter((agent) => slotIn(this, agent) >= 0);
    }
    this.#lent = true;
    return this.#list;
  }
}
