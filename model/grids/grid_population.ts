import { checkBoolean, checkOptions } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { type Box, checkPoint, type Point } from "../../math/geometry.ts";
import type { SeededRandom } from "../../math/random.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { World } from "../world.ts";
import { atLeast } from "../change/values.ts";
import { centreOf, indexAt } from "./cell_geometry.ts";
import { CellCounts } from "./cell_counts.ts";
import type { Agent } from "../agents/agent.ts";
import { CellLists } from "../agents/cell_lists.ts";
import type { Changing } from "../collection.ts";
import { boundsOf, type Lattice, type Neighbourhood, type Stencil, stepAcross } from "./lattice.ts";
import { BasePopulation, checkNearBounds, type Population } from "../agents/population.ts";
import type { Vacancies } from "./vacancies.ts";

/** The options of `grid.agents`. */
export interface GridAgentsOptions {
  /** An agent that is given no place begins on a random empty cell, not on any random cell. */
  apart?: boolean;
}

/** A population on a grid. An agent's `x` and `y` are its cell. Several may share one, unless the grid has `oneEach`. */
export interface GridAgents<T> extends Population<T>, Changing<GridAgents<T>> {
  /** The agents on a cell, the latest to arrive first. */
  at(cell: Point): Agent<T>[];
  /** One of the agents on a cell, picked at random, if there are any. */
  pickAt(cell: Point): Agent<T> | undefined;
  /** Calls `visit` with each agent on the neighbouring cells, and returns how many there were. */
  near(cell: Point, visit?: (other: Agent<T>) => void, neighbours?: Neighbourhood): number;
  /** How many agents on the neighbouring cells pass `test`. It stops counting at `enough`. */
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
  declare private readonly lists: CellLists;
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
    this.lists = new CellLists(lattice.columns * lattice.rows);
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
    this.#moveTo("agent.x", slot, x, this.yOf(slot));
  }

  setY(slot: number, y: number): void {
    this.#moveTo("agent.y", slot, this.xOf(slot), y);
  }

  move(agent: Agent<T>, to: Point): void {
    checkPoint("agents.move", "the cell", to);
    this.#moveTo("agents.move", this.#checkedSlot("agents.move", agent), to.x, to.y);
  }

  /** For `sim.drag`: the box of an agent's cell in the world. */
  boxOf({ x, y }: Point): Box {
    return { ...centreOf(this.lattice, x, y), width: 1, height: 1 };
  }

  /** For `sim.drag`: moves an agent to the cell that a point of the world lies in, if it may go there. */
  moveOnto(agent: Agent<T>, { x, y }: Point): void {
    const { lattice, vacancies } = this, cell = indexAt(lattice, x, y);
    if (cell < 0 || vacancies.oneEach && !vacancies.isEmpty(cell)) return;
    this.move(agent, lattice.cell(cell));
  }

  wander(agent: Agent<T>): void {
    this.write("agents.wander");
    const slot = this.#checkedSlot("agents.wander", agent), { lattice } = this;
    const fromX = this.#places[slot << 1], fromY = this.#places[slot << 1 | 1];
    if (this.vacancies.oneEach) return this.#wanderToEmpty(slot);
    if (!lattice.hasNeighbours) return;
    // Pick again if the step would leave the grid.
    for (const { defaultStencil } = lattice;;) {
      const n = this.generator.below(defaultStencil.dy.length);
      const x = fromX + stepAcross(defaultStencil, n, fromY), y = fromY + defaultStencil.dy[n];
      if (lattice.holds(x, y)) return this.#relink(slot, x, y);
      const cell = lattice.find("agents.wander", x, y);
      if (cell >= 0) return this.#relink(slot, lattice.xOf(cell), lattice.yOf(cell));
    }
  }

  at(cell: Point): Agent<T>[] {
    const here: Agent<T>[] = [], { first, next } = this.lists;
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
    const { first, next } = this.lists;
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
    const stencil = this.lattice.stencil(neighbours);
    if (visit === undefined) return this.cellCounts.count(centre, stencil);
    const start = this.resultsEnd, end = this.#gather(centre, stencil);
    const { agents } = this, found = this.#found;
    this.resultsEnd = end;
    try {
      for (let n = start; n < end; n++) {
        const other = agents[found[n]];
        if (other !== undefined) visit(other);
      }
    } finally {
      this.resultsEnd = start;
    }
    return end - start;
  }

  count(cell: Point, test: (other: Agent<T>) => boolean, enough: number = 2 ** 30): number {
    const centre = this.#centre("agents.count", cell);
    const start = this.resultsEnd, end = this.#gather(centre, this.lattice.defaultStencil);
    const { agents } = this, found = this.#found;
    let count = 0;
    this.resultsEnd = end;
    try {
      for (let n = start; n < end && count < enough; n++) {
        const other = agents[found[n]];
        if (other !== undefined && test(other)) count++;
      }
    } finally {
      this.resultsEnd = start;
    }
    return count;
  }

  protected locate(wanted: Point | undefined): number {
    if (wanted !== undefined) {
      const { lattice } = this, { x, y } = wanted, cell = lattice.index("agents.add", x, y);
      if (!lattice.holds(x, y)) {
        const bounds = boundsOf(lattice.columns, lattice.rows, false);
        checkNearBounds(wanted, bounds, "An agent's x and y are its column and row.");
      }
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
    this.lists.reserve(room - 1);
    return room;
  }

  protected insert(slot: number, cell: number): void {
    this.#link(slot, this.lattice.xOf(cell), this.lattice.yOf(cell));
  }

  protected extract(slot: number): void {
    const lists = this.lists, cell = lists.cellOf[slot];
    lists.unlink(slot);
    this.cellCounts.note(cell, -1);
    this.vacancies.leave(cell);
  }

  #link(slot: number, x: number, y: number): void {
    const cell = Math.imul(y, this.lattice.columns) + x | 0;
    this.#places[slot << 1] = x;
    this.#places[slot << 1 | 1] = y;
    this.lists.link(slot, cell);
    this.cellCounts.note(cell, 1);
    this.vacancies.enter(cell);
  }

  #relink(slot: number, x: number, y: number): void {
    this.extract(slot);
    this.#link(slot, x, y);
  }

  #moveTo(call: string, slot: number, x: number, y: number): void {
    this.write(call);
    const { lattice } = this, cell = lattice.index(call, x, y);
    if (cell === this.lists.cellOf[slot]) return;
    this.#checkFree(call, cell);
    this.#relink(slot, lattice.xOf(cell), lattice.yOf(cell));
  }

  /** Returns `cell`, or throws if the grid has `oneEach` and the cell is taken. */
  #checkFree(call: string, cell: number): number {
    if (this.vacancies.oneEach && !this.vacancies.isEmpty(cell)) {
      throw taken(call, this.lattice.cell(cell));
    }
    return cell;
  }

  #wanderToEmpty(slot: number): void {
    const { lattice, vacancies } = this, cell = this.lists.cellOf[slot];
    const offsets = lattice.offsetsFrom(cell, lattice.defaultStencil), start = this.resultsEnd;
    const found = this.#found = atLeast(this.#found, start + offsets.length);
    let end = start;
    for (let n = 0; n < offsets.length; n++) {
      if (vacancies.isEmpty(cell + offsets[n])) found[end++] = cell + offsets[n];
    }
    if (end === start) return;
    this.extract(slot);
    this.insert(slot, found[start + this.generator.below(end - start)]);
  }

  #checkedSlot(call: string, agent: Agent<T>): number {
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
    return self !== 0 ? this.lists.cellOf[self] : this.lattice.index(call, at?.x, at?.y);
  }

  /** Pushes the slots of the agents around a cell onto `#found`, and returns where they end. */
  #gather(cell: number, stencil: Stencil): number {
    const offsets = this.lattice.offsetsFrom(cell, stencil);
    let end = this.resultsEnd;
    const { first, next } = this.lists, { oneEach } = this.vacancies;
    const found = this.#found = atLeast(this.#found, end + this.size + 1);
    for (let n = 0; n < offsets.length; n++) {
      // Branchless: the slot is written even if it is 0, and `end` advances by the sign bit of -slot.
      // The processor mispredicts an `if` here, which makes Schelling's model a third slower.
      let slot = first[cell + offsets[n] | 0];
      found[end] = slot;
      end = end + (0 - slot >>> 31) | 0;
      if (oneEach) continue;
      while ((slot = next[slot]) !== 0) found[end++] = slot;
    }
    return end;
  }
}
