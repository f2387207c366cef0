import { checkBoolean, checkOptions } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { checkPoint, type Point } from "../../math/geometry.ts";
import type { SeededRandom } from "../../math/random.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { World } from "../world.ts";
import { atLeast } from "../change/values.ts";
import { CellCounts } from "./cell_counts.ts";
import { boundsOf } from "./cell_geometry.ts";
import { Chains } from "../agents/chains.ts";
import type { Changing } from "../collection.ts";
import { type Lattice, type Neighbourhood, stepAcross, type Steps } from "./lattice.ts";
import {
  type Agent,
  BasePopulation,
  checkNearBounds,
  type Population,
} from "../agents/population.ts";
import type { Vacancies } from "./vacancies.ts";

/** The options of `grid.agents`. */
export interface GridAgentsOptions {
  /** An agent that is given no place begins on a cell with no agent on it, not on just any. */
  apart?: boolean;
}

/** A population on a grid. An agent's `x` and `y` are its cell. Several may share one, unless the grid has `oneEach`. */
export interface GridAgents<T> extends Population<T>, Changing<GridAgents<T>> {
  /** The agents on a cell, the latest to arrive first. */
  at(cell: Point): Agent<T>[];
  /** One of the agents on a cell, picked at random, if there are any. */
  pickAt(cell: Point): Agent<T> | undefined;
  /** Calls `visit` with each agent on the cells around one, and returns how many there were. */
  near(cell: Point, visit?: (other: Agent<T>) => void, neighbours?: Neighbourhood): number;
  /** How many agents on the cells around one pass `test`. It stops counting at `enough`. */
  count(cell: Point, test: (other: Agent<T>) => boolean, enough?: number): number;
  /** Moves an agent to a cell. */
  move(agent: Agent<T>, cell: Point): void;
  /** Moves an agent to a random one of the cells around it. With `oneEach`, to an empty one if there is any. */
  wander(agent: Agent<T>): void;
}

const notAMember = (call: string): Error =>
  mistake(call, "the first argument is not one of these agents.");

const taken = (call: string, { x, y }: Point): Error =>
  mistake(
    call,
    `cell (${x}, ${y}) is taken, and this grid has oneEach. Ask grid.isEmpty(cell) first, and use move to change both x and y.`,
  );

const full = (cells: number): Error =>
  mistake("agents.add", `all ${cells} cells are taken. Use a larger grid, or fewer agents.`);

/** The object behind `grid.agents`. */
export class GridPopulation<T extends object> extends BasePopulation<T, GridAgents<T>, number>
  implements GridAgents<T> {
  declare private readonly lattice: Lattice;
  declare private readonly chains: Chains;
  declare private readonly vacancies: Vacancies;
  declare private readonly cellCounts: CellCounts;
  readonly #apart: boolean;
  /** The x and y of each slot. */
  #places: Int32Array = new Int32Array(16);
  #found: Int32Array = new Int32Array(16);

  constructor(
    world: World,
    random: SeededRandom,
    lattice: Lattice,
    vacancies: Vacancies,
    options: GridAgentsOptions = {},
  ) {
    checkOptions("grid.agents", options, ["apart"]);
    super(world, random, {
      width: lattice.wrapsX ? lattice.columns : Infinity,
      height: lattice.wrapsY ? lattice.rows : Infinity,
    });
    this.lattice = lattice;
    this.#apart = checkBoolean("grid.agents", "apart", options.apart ?? false) || vacancies.oneEach;
    this.chains = new Chains(lattice.columns * lattice.rows);
    this.cellCounts = new CellCounts(lattice);
    this.vacancies = vacancies;
    vacancies.include(this, this.cellCounts.counts);
  }

  xOf(slot: number): number {
    noteRead(this);
    return this.#places[slot << 1];
  }

  yOf(slot: number): number {
    noteRead(this);
    return this.#places[slot << 1 | 1];
  }

  setX(slot: number, x: number): void {
    this.#shift("agent.x", slot, x, this.yOf(slot));
  }

  setY(slot: number, y: number): void {
    this.#shift("agent.y", slot, this.xOf(slot), y);
  }

  move(agent: Agent<T>, to: Point): void {
    checkPoint("agents.move", "the cell", to);
    this.#shift("agents.move", this.#member("agents.move", agent), to.x, to.y);
  }

  wander(agent: Agent<T>): void {
    this.write("agents.wander");
    const slot = this.#member("agents.wander", agent), { lattice } = this;
    const fromX = this.#places[slot << 1], fromY = this.#places[slot << 1 | 1];
    if (this.vacancies.oneEach) return this.#wanderToEmpty(slot);
    if (!lattice.hasNeighbours) return;
    // A step that would leave the grid is drawn again.
    for (const { usual } = lattice;;) {
      const n = this.generator.below(usual.dy.length);
      const x = fromX + stepAcross(usual, n, fromY), y = fromY + usual.dy[n];
      if (lattice.holds(x, y)) return this.#relink(slot, x, y);
      const cell = lattice.find("agents.wander", x, y);
      if (cell >= 0) return this.#relink(slot, lattice.xOf(cell), lattice.yOf(cell));
    }
  }

  at(cell: Point): Agent<T>[] {
    const here: Agent<T>[] = [], { first, next } = this.chains;
    const index = this.#find("agents.at", cell);
    for (let slot = index < 0 ? 0 : first[index]; slot !== 0; slot = next[slot]) {
      here.push(this.agents[slot]!);
    }
    return here;
  }

  pickAt(cell: Point): Agent<T> | undefined {
    const index = this.#find("agents.pickAt", cell);
    const count = index < 0 ? 0 : this.cellCounts.counts[index];
    if (count === 0) return undefined;
    const { first, next } = this.chains;
    let slot = first[index];
    for (let skip = count > 1 ? this.randomForQuery().below(count) : 0; skip > 0; skip--) {
      slot = next[slot];
    }
    return this.agents[slot];
  }

  near(cell: Point, visit?: (other: Agent<T>) => void, neighbours?: Neighbourhood): number {
    const centre = this.#centre("agents.near", cell);
    return visit === undefined && neighbours === undefined
      ? this.cellCounts.around(centre)
      : this.#visit(centre, visit, neighbours);
  }

  #visit(centre: number, visit?: (other: Agent<T>) => void, neighbours?: Neighbourhood): number {
    const steps = this.lattice.steps(neighbours);
    if (visit === undefined) return this.cellCounts.count(centre, steps);
    const start = this.top, end = this.#gather(centre, steps);
    const { agents } = this, found = this.#found;
    this.top = end;
    try {
      for (let n = start; n < end; n++) {
        const other = agents[found[n]];
        if (other !== undefined) visit(other);
      }
    } finally {
      this.top = start;
    }
    return end - start;
  }

  count(cell: Point, test: (other: Agent<T>) => boolean, enough: number = 2 ** 30): number {
    const centre = this.#centre("agents.count", cell);
    const start = this.top, end = this.#gather(centre, this.lattice.usual);
    const { agents } = this, found = this.#found;
    let count = 0;
    this.top = end;
    try {
      for (let n = start; n < end && count < enough; n++) {
        const other = agents[found[n]];
        if (other !== undefined && test(other)) count++;
      }
    } finally {
      this.top = start;
    }
    return count;
  }

  protected site(wanted: Point | undefined): number {
    if (wanted !== undefined) {
      const { lattice } = this, cell = lattice.index("agents.add", wanted.x, wanted.y);
      const bounds = boundsOf(lattice.columns, lattice.rows, false);
      checkNearBounds(wanted, bounds, "An agent's x and y are its column and row.");
      return this.#checkFree("agents.add", cell);
    }
    const cells = this.cellCounts.counts.length;
    const cell = this.#apart ? this.vacancies.pick(this.generator) : this.generator.below(cells);
    if (cell < 0) throw full(cells);
    return cell;
  }

  protected override reserve(last: number): number {
    const room = super.reserve(last);
    this.#places = atLeast(this.#places, 2 * room);
    this.chains.reserve(room - 1);
    return room;
  }

  protected insert(slot: number, cell: number): void {
    this.#link(slot, this.lattice.xOf(cell), this.lattice.yOf(cell));
  }

  protected extract(slot: number): void {
    const chains = this.chains, cell = chains.cellOf[slot];
    chains.unlink(slot);
    this.cellCounts.note(cell, -1);
    this.vacancies.leave(cell);
  }

  #link(slot: number, x: number, y: number): void {
    const cell = Math.imul(y, this.lattice.columns) + x | 0;
    this.#places[slot << 1] = x;
    this.#places[slot << 1 | 1] = y;
    this.chains.link(slot, cell);
    this.cellCounts.note(cell, 1);
    this.vacancies.enter(cell);
  }

  #relink(slot: number, x: number, y: number): void {
    this.extract(slot);
    this.#link(slot, x, y);
  }

  #shift(call: string, slot: number, x: number, y: number): void {
    this.write(call);
    const { lattice } = this, cell = lattice.index(call, x, y);
    if (cell === this.chains.cellOf[slot]) return;
    this.#checkFree(call, cell);
    this.#relink(slot, lattice.xOf(cell), lattice.yOf(cell));
  }

  /** Returns a cell, if an agent may go there. */
  #checkFree(call: string, cell: number): number {
    if (this.vacancies.oneEach && !this.vacancies.isEmpty(cell)) {
      throw taken(call, this.lattice.cell(cell));
    }
    return cell;
  }

  #wanderToEmpty(slot: number): void {
    const { lattice, vacancies } = this, cell = this.chains.cellOf[slot];
    const jumps = lattice.jumpsFrom(cell, lattice.usual), start = this.top;
    const found = this.#found = atLeast(this.#found, start + jumps.length);
    let end = start;
    for (let n = 0; n < jumps.length; n++) {
      if (vacancies.isEmpty(cell + jumps[n])) found[end++] = cell + jumps[n];
    }
    if (end === start) return;
    this.extract(slot);
    this.insert(slot, found[start + this.generator.below(end - start)]);
  }

  #member(call: string, agent: Agent<T>): number {
    const slot = this.slotOf(agent);
    if (slot === 0) throw notAMember(call);
    return slot;
  }

  #find(call: string, at: Point): number {
    noteRead(this);
    return this.lattice.find(call, at?.x, at?.y);
  }

  #centre(call: string, at: Point): number {
    noteRead(this);
    const self = this.slotOf(at);
    return self !== 0 ? this.chains.cellOf[self] : this.lattice.index(call, at?.x, at?.y);
  }

  /** Stacks the slots of the agents around a cell in `#found`, and returns where they end. */
  #gather(cell: number, steps: Steps): number {
    const jumps = this.lattice.jumpsFrom(cell, steps);
    let end = this.top;
    const { first, next } = this.chains;
    const found = this.#found = atLeast(this.#found, end + this.size + 1);
    for (let n = 0; n < jumps.length; n++) {
      // The slot is written down even if it is 0, and the sign of -slot then counts it or not. The
      // processor cannot guess which cells are empty, so an `if` makes Schelling's model a third slower.
      let slot = first[cell + jumps[n] | 0];
      found[end] = slot;
      end = end + (0 - slot >>> 31) | 0;
      while ((slot = next[slot]) !== 0) found[end++] = slot;
    }
    return end;
  }
}
