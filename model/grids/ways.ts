// Cheapest ways on a grid. The search goes backwards, from the goals.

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
    // A step to a neighbour that is further off could jump a wall.
    const { hexagons, defaultStencil } = lattice;
    this.#stencil = lattice.stencil(hexagons ? 6 : defaultStencil.reach > 1 ? 8 : undefined);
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
        if (cell === start) return search.wayBack(cell).map((index) => lattice.cell(index));
        this.#reachNeighbours(search, cell);
      }
    });
  }

  #addGoal(search: Search, goal: Point): void {
    const cell = this.lattice.index(this.call, goal?.x, goal?.y);
    if (search.costs[cell] > 0 && this.#isOpen(cell)) search.reach(cell, 0, -1);
  }

  /** Reaches the cells from which one step enters `cell`. */
  #reachNeighbours(search: Search, cell: number): void {
    const { costs } = search, { straight, diagonal } = this.#stepsFrom(cell);
    const entering = this.#costOf(cell);
    const byStraight = costs[cell] + entering, byDiagonal = costs[cell] + Math.SQRT2 * entering;
    for (let n = 0; n < straight.length; n++) {
      const other = cell + straight[n];
      if (byStraight < costs[other] && this.#isOpen(other)) search.reach(other, byStraight, cell);
    }
    for (let n = 0; n < diagonal.length; n++) {
      const { across, up } = diagonal[n], other = cell + across + up;
      if (
        byDiagonal < costs[other] && this.#isOpen(other) &&
        this.#isOpen(cell + across) && this.#isOpen(cell + up)
      ) search.reach(other, byDiagonal, cell);
    }
  }

  #isOpen(cell: number): boolean {
    const solid = this.#solid;
    return !solid?.(this.cells[cell]) && this.#costOf(cell) < Infinity;
  }

  #costOf(cell: number): number {
    const cost = this.#cost, { lattice } = this;
    if (cost === undefined) return 1;
    return checkCost(this.call, cost(this.cells[cell], lattice.xOf(cell), lattice.yOf(cell)));
  }

  #stepsFrom(cell: number): Steps {
    const { lattice } = this, { columnCases, rowCases } = this.#stencil;
    const edgeCase = columnCases[lattice.xOf(cell)] + rowCases[lattice.yOf(cell)];
    return this.#steps[edgeCase] ??= this.#makeSteps(cell);
  }

  #makeSteps(cell: number): Steps {
    const { lattice } = this, straight = [], diagonal = [];
    for (const offset of lattice.offsetsFrom(cell, this.#stencil)) {
      const across = lattice.xOf(cell + offset) - lattice.xOf(cell), up = offset - across;
      if (lattice.hexagons || across === 0 || up === 0) straight.push(offset);
      else diagonal.push({ across, up });
    }
    return { straight, diagonal };
  }
}
