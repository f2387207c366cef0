// Cheapest ways on a grid. The search goes backwards, from the goals. A step costs what the cell that
// it leaves does: so a dear cell is itself high in `distances`, and going downhill avoids it.

import { checkFunction, checkOptions } from "../../errors/checks.ts";
import type { Point } from "../../math/geometry.ts";
import type { Numbers } from "../change/values.ts";
import { checkCost, Search } from "../cheapest.ts";
import type { WayOptions } from "./grid.ts";
import type { Lattice, Stencil } from "./lattice.ts";

/** Which values are solid, where the program does not say. */
export const isNotZero = (value: number): boolean => value !== 0;

/** The steps from a cell, as differences of index. */
interface Steps {
  readonly straight: readonly number[];
  /** A diagonal step goes `across + up`, and passes between the cells at `across` and at `up`. */
  readonly diagonal: readonly { across: number; up: number }[];
}

/** The grid's own neighbours, unless those are further off, so that a step could jump a wall. */
function stencilOf(lattice: Lattice): Stencil {
  return lattice.stencil(lattice.hexagons ? 6 : lattice.defaultStencil.reach > 1 ? 8 : undefined);
}

function stepsFrom(lattice: Lattice, cell: number): Steps {
  const straight = [], diagonal = [];
  for (const offset of lattice.offsetsFrom(cell, stencilOf(lattice))) {
    const across = lattice.xOf(cell + offset) - lattice.xOf(cell), up = offset - across;
    if (lattice.hexagons || across === 0 || up === 0) straight.push(offset);
    else diagonal.push({ across, up });
  }
  return { straight, diagonal };
}

/** A grid's cells as one call of `distances` or `path` sees them. */
export class Terrain {
  readonly #solid: WayOptions["solid"];
  readonly #cost: WayOptions["cost"];
  readonly #stencil: Stencil;
  /** By a cell's case in the stencil. */
  readonly #steps: Steps[] = [];

  constructor(
    private readonly call: string,
    private readonly lattice: Lattice,
    private readonly cells: Numbers,
    options: WayOptions = {},
  ) {
    checkOptions(call, options, ["solid", "cost"]);
    const { cost, solid = cost ? undefined : isNotZero } = options;
    if (solid !== undefined) checkFunction(call, "solid", solid);
    if (cost !== undefined) checkFunction(call, "cost", cost);
    this.#solid = solid;
    this.#cost = cost;
    this.#stencil = stencilOf(lattice);
  }

  /** Each cell's least cost to the nearest goal. */
  distances(goals: Point | Iterable<Point>): Float64Array {
    const search = new Search(this.cells.length);
    const list = Symbol.iterator in Object(goals) ? goals as Iterable<Point> : [goals as Point];
    for (const goal of list) this.#addGoal(search, goal);
    for (let cell; (cell = search.next()) >= 0;) this.#reachNeighbours(search, cell);
    return search.costs;
  }

  path(from: Point, to: Point): Point[] | undefined {
    const { lattice } = this, start = lattice.index(this.call, from?.x, from?.y);
    return Search.borrow(this.cells.length, (search) => {
      this.#addGoal(search, to);
      if (!this.#isOpen(start)) return undefined;
      for (let cell; (cell = search.next()) >= 0;) {
        if (cell === start) return this.#wayFrom(search, cell);
        this.#reachNeighbours(search, cell);
      }
    });
  }

  /** Of equally cheap ways, it takes the one that `downhill` does, so that the two agree. */
  #wayFrom(search: Search, start: number): Point[] {
    const { lattice } = this, way = [];
    for (let cell = start; cell >= 0;) {
      way.push(lattice.cell(cell));
      const lower = downhill(lattice, search.costs, cell);
      // Where steps cost 0, no neighbour is lower.
      cell = lower >= 0 ? lower : search.previousOf(cell);
    }
    return way;
  }

  #addGoal(search: Search, goal: Point): void {
    const cell = this.lattice.index(this.call, goal?.x, goal?.y);
    if (search.costs[cell] > 0 && this.#isOpen(cell)) search.reach(cell, 0, -1);
  }

  /** Reaches the cells from which one step enters `cell`. */
  #reachNeighbours(search: Search, cell: number): void {
    const { costs } = search, { straight, diagonal } = this.#stepsFrom(cell), here = costs[cell];
    // A neighbour that even the cheapest step could not improve is not asked for its cost.
    const cheapest = this.#cost === undefined ? 1 : 0;
    for (let n = 0; n < straight.length; n++) {
      const other = cell + straight[n];
      if (here + cheapest >= costs[other]) continue;
      const total = here + this.#costOf(other);
      if (total < costs[other]) search.reach(other, total, cell);
    }
    for (let n = 0; n < diagonal.length; n++) {
      const { across, up } = diagonal[n], other = cell + across + up;
      if (here + Math.SQRT2 * cheapest >= costs[other]) continue;
      const total = here + Math.SQRT2 * this.#costOf(other);
      if (total < costs[other] && this.#isOpen(cell + across) && this.#isOpen(cell + up)) {
        search.reach(other, total, cell);
      }
    }
  }

  #isOpen(cell: number): boolean {
    return this.#costOf(cell) < Infinity;
  }

  #costOf(cell: number): number {
    const solid = this.#solid, cost = this.#cost, { lattice } = this, value = this.cells[cell];
    if (solid?.(value)) return Infinity;
    if (cost === undefined) return 1;
    return checkCost(this.call, cost(value, lattice.xOf(cell), lattice.yOf(cell)));
  }

  #stepsFrom(cell: number): Steps {
    const { lattice } = this, { columnCases, rowCases } = this.#stencil;
    const edgeCase = columnCases[lattice.xOf(cell)] + rowCases[lattice.yOf(cell)];
    return this.#steps[edgeCase] ??= stepsFrom(lattice, cell);
  }
}

/** The neighbour to which the values fall most steeply, or -1. It cuts no infinite cell's corner. */
export function downhill(lattice: Lattice, cells: Numbers, cell: number): number {
  const { straight, diagonal } = stepsFrom(lattice, cell);
  let best = -1, steepest = 0;
  const consider = (other: number, length: number): void => {
    const fall = (cells[cell] - cells[other]) / length;
    if (fall > steepest) [best, steepest] = [other, fall];
  };
  for (const offset of straight) consider(cell + offset, 1);
  for (const { across, up } of diagonal) {
    const isClear = cells[cell + across] < Infinity && cells[cell + up] < Infinity;
    if (isClear) consider(cell + across + up, Math.SQRT2);
  }
  return best;
}
