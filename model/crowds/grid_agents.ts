import { checkOptions } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { checkPoint, type Point } from "../geometry.ts";
import type { SeededRandom } from "../random.ts";
import { forbidWhileDrawing } from "../reads.ts";
import type { World } from "../world.ts";
import { atLeast } from "../values.ts";
import { Chains } from "./chains.ts";
import type { Changing } from "./collection.ts";
import { shortest } from "./edges.ts";
import type { Lattice, Neighbourhood } from "./lattice.ts";
import { type Agent, Members, type Population } from "./population.ts";

/** The options of `grid.agents`. */
export interface GridAgentsOptions {
  /** An agent that is given no place begins on an empty cell, not on just any. */
  apart?: boolean;
}

/** A population on a grid. An agent's `x` and `y` are its cell. Several may share one. */
export interface GridAgents<T> extends Population<T>, Changing<GridAgents<T>> {
  /** The agents on a cell, the latest to arrive first. */
  at(cell: Point): Agent<T>[];
  /** One of the agents on a cell, picked at random, if there are any. */
  pickAt(cell: Point): Agent<T> | undefined;
  /** Calls `visit` with each agent on the cells around one, and returns how many there were. */
  near(cell: Point, visit?: (other: Agent<T>) => void, neighbours?: Neighbourhood): number;
  /** How many agents on the cells around one pass `test`. It stops counting at `enough`. */
  count(cell: Point, test: (other: Agent<T>) => boolean, enough?: number): number;
  /** A random cell that has none of these agents on it, if there is one. */
  emptyCell(): Point | undefined;
  /** Moves an agent to a cell. */
  move(agent: Agent<T>, cell: Point): void;
  /** Moves an agent to a random one of the cells around it. */
  wander(agent: Agent<T>): void;
}

/** The cells that have nobody on them, as a set that can be picked from. */
class Vacancies {
  size = 0;
  readonly cells: Int32Array;
  readonly #places: Int32Array;

  constructor(first: Int32Array) {
    this.cells = new Int32Array(first.length);
    this.#places = new Int32Array(first.length);
    for (let cell = 0; cell < first.length; cell++) if (first[cell] === 0) this.add(cell);
  }

  add(cell: number): void {
    this.cells[this.#places[cell] = this.size++] = cell;
  }

  delete(cell: number): void {
    const last = this.cells[--this.size];
    this.cells[this.#places[last] = this.#places[cell]] = last;
  }
}

/** The object behind `grid.agents`. */
export class Residents<T extends object> extends Members<T, GridAgents<T>>
  implements GridAgents<T> {
  readonly #lattice: Lattice;
  readonly #apart: boolean;
  readonly #chains: Chains;
  /** Kept from the first time that an empty cell is asked for. */
  #vacancies: Vacancies | undefined;
  /** How many agents are not the only one on their cell, counting all but one of each. */
  #stacked = 0;
  #found: Int32Array = new Int32Array(32);

  constructor(
    world: World,
    random: SeededRandom,
    lattice: Lattice,
    options: GridAgentsOptions = {},
  ) {
    checkOptions("grid.agents", options, ["apart"]);
    super(world, random);
    this.#lattice = lattice;
    this.#apart = !!options.apart;
    this.#chains = new Chains(lattice.columns * lattice.rows);
  }

  setX(slot: number, x: number): void {
    this.#shift("agent.x", slot, x, this.places[2 * slot + 1]);
  }

  setY(slot: number, y: number): void {
    this.#shift("agent.y", slot, this.places[2 * slot], y);
  }

  move(agent: Agent<T>, to: Point): void {
    if (typeof to !== "object") checkPoint("agents.move", "the cell", to);
    this.#shift("agents.move", this.#member("agents.move", agent), to.x, to.y);
  }

  wander(agent: Agent<T>): void {
    this.write("agents.wander");
    const slot = this.#member("agents.wander", agent), { places } = this, lattice = this.#lattice;
    const jumps = lattice.jumpsFrom(places[2 * slot] | 0, places[2 * slot + 1] | 0, lattice.usual);
    if (jumps.length > 0) {
      this.#settle(slot, this.#chains.cellOf[slot] + jumps[this.random.below(jumps.length)]);
    }
  }

  offset(from: Point, to: Point): Point {
    const x = to.x - from.x, y = to.y - from.y, { columns, rows, wraps } = this.#lattice;
    return wraps ? { x: shortest(x, columns), y: shortest(y, rows) } : { x, y };
  }

  at(cell: Point): Agent<T>[] {
    const here: Agent<T>[] = [], { next } = this.#chains;
    for (let slot = this.#first("agents.at", cell); slot !== 0; slot = next[slot]) {
      here.push(this.agents[slot]!);
    }
    return here;
  }

  pickAt(cell: Point): Agent<T> | undefined {
    forbidWhileDrawing("agents.pickAt");
    const { next } = this.#chains;
    let slot = this.#first("agents.pickAt", cell), count = 0;
    for (let each = slot; each !== 0; each = next[each]) count++;
    for (let skip = count > 1 ? this.random.below(count) : 0; skip > 0; skip--) slot = next[slot];
    return this.agents[slot];
  }

  near(cell: Point, visit?: (other: Agent<T>) => void, neighbours?: Neighbourhood): number {
    const start = this.top, end = this.#gather(cell, neighbours);
    if (visit === undefined) return end - start;
    const { agents } = this, found = this.#found;
    this.top = end;
    for (let n = start; n < end; n++) {
      const other = agents[found[n]];
      if (other !== undefined) visit(other);
    }
    this.top = start;
    return end - start;
  }

  count(cell: Point, test: (other: Agent<T>) => boolean, enough: number = 2 ** 30): number {
    const start = this.top,
      end = this.#gather(cell, undefined),
      { agents } = this,
      found = this.#found;
    let count = 0;
    this.top = end;
    for (let n = start; n < end && count < enough; n++) {
      const other = agents[found[n]];
      if (other !== undefined) count += +!!test(other);
    }
    this.top = start;
    return count;
  }

  emptyCell(): Point | undefined {
    forbidWhileDrawing("agents.emptyCell");
    const { size, cells } = this.#vacancies ??= new Vacancies(this.#chains.first),
      { columns } = this.#lattice;
    if (size === 0) return undefined;
    const cell = cells[this.random.below(size)];
    return { x: cell % columns, y: cell / columns | 0 };
  }

  protected site(wanted: Point | undefined): Point {
    const { columns, rows } = this.#lattice;
    if (wanted || !this.#apart) {
      const cell = wanted
        ? this.#lattice.index("agents.add", wanted.x, wanted.y)
        : this.random.below(columns * rows);
      return { x: cell % columns, y: cell / columns | 0 };
    }
    const empty = this.emptyCell();
    if (empty) return empty;
    throw mistake(
      "agents.add",
      `all ${columns * rows} cells are taken. Use a larger grid, or fewer agents.`,
    );
  }

  protected insert(slot: number): void {
    this.#chains.reserve(slot);
    this.#link(slot, this.places[2 * slot + 1] * this.#lattice.columns + this.places[2 * slot] | 0);
  }

  protected extract(slot: number): void {
    const chains = this.#chains, cell = chains.cellOf[slot];
    chains.unlink(slot);
    if (chains.first[cell] !== 0) this.#stacked--;
    else this.#vacancies?.add(cell);
  }

  #link(slot: number, cell: number): void {
    if (this.#chains.first[cell] !== 0) this.#stacked++;
    else this.#vacancies?.delete(cell);
    this.#chains.link(slot, cell);
  }

  #shift(call: string, slot: number, x: number, y: number): void {
    this.write(call);
    this.#settle(slot, this.#lattice.index(call, x, y));
  }

  #settle(slot: number, cell: number): void {
    const { columns } = this.#lattice, y = cell / columns | 0;
    this.places[2 * slot] = cell - y * columns;
    this.places[2 * slot + 1] = y;
    if (cell !== this.#chains.cellOf[slot]) this.extract(slot), this.#link(slot, cell);
  }

  #member(call: string, agent: Agent<T>): number {
    const slot = this.slotOf(agent);
    if (slot === 0) throw mistake(call, "the first argument is not one of these agents.");
    return slot;
  }

  #first(call: string, at: Point): number {
    this.lend();
    const cell = this.#lattice.find(call, at?.x, at?.y);
    return cell < 0 ? 0 : this.#chains.first[cell];
  }

  #gather(at: Point, neighbours: Neighbourhood | undefined): number {
    this.lend();
    const lattice = this.#lattice,
      steps = neighbours === undefined ? lattice.usual : lattice.steps(neighbours);
    const { first, next, cellOf } = this.#chains,
      { places } = this,
      self = this.slotOf(at),
      { columns } = lattice;
    const cell = self !== 0 ? cellOf[self] : lattice.index("agents.near", at?.x, at?.y);
    const y = self !== 0 ? places[2 * self + 1] | 0 : cell / columns | 0;
    const jumps = lattice.jumpsFrom(cell - y * columns, y, steps), { length } = jumps;
    let end = this.top;
    if (this.#found.length <= end + length + this.#stacked) {
      this.#found = atLeast(this.#found, end + length + this.#stacked + 1);
    }
    const found = this.#found;
    if (this.#stacked > 0) {
      for (let n = 0; n < length; n++) {
        for (let slot = first[cell + jumps[n]]; slot !== 0; slot = next[slot]) found[end++] = slot;
      }
      return end;
    }
    // Each is written down, and only counted if somebody is there. A branch would be a coin toss.
    for (let n = 0; n < length; n++) {
      const slot = found[end] = first[cell + jumps[n] | 0];
      end = end + (0 - slot >>> 31) | 0;
    }
    return end;
  }
}
