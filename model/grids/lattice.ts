import { checkBoolean, checkOptions, wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import type { Box, Point } from "../../math/geometry.ts";
import { boundsOf } from "./cell_geometry.ts";

/**
 * The cells around one, itself left out: the 4 that share a side, the 8 that share a corner too, or
 * those within a radius. That is a square, or with `round` a disc. Hexagons have 6, and their radius
 * counts steps.
 */
export type Neighbourhood = 4 | 6 | 8 | { radius: number; round?: boolean };

/** A neighbourhood on one grid: the steps to its cells, each of which comes once. */
export interface Steps {
  readonly dx: Int32Array;
  readonly dy: Int32Array;
  /** Among hexagons, a step from an odd row to an even one goes one further right than `dx` says. */
  readonly staggered: boolean;
  /** The same as differences of index, for each way that a cell can lie near the edges. */
  readonly jumps: (Int32Array | undefined)[];
  /** For each column and row: which of those ways it lies, as parts of an index into `jumps`. */
  readonly columnWays: Int32Array;
  readonly rowWays: Int32Array;
  readonly reach: number;
}

/** How far along x the `n`th step goes from row `y`. */
export function stepAcross({ dx, dy, staggered }: Steps, n: number, y: number): number {
  return staggered ? dx[n] + (y & dy[n] & 1) : dx[n];
}

/** A neighbourhood with more cells than this has too many ways of lying to keep them all. */
const MOST_KEPT = 1000;

/** The shape of a grid. A cell's index is `y * columns + x`. */
export class Lattice {
  declare readonly columns: number;
  declare readonly rows: number;
  declare readonly wrapsX: boolean;
  declare readonly wrapsY: boolean;
  declare readonly hexagons: boolean;
  declare readonly bounds: Box;
  declare readonly usual: Steps;
  declare readonly hasNeighbours: boolean;
  declare private readonly perColumn: number;
  readonly #steps = new Map<number, Steps>();

  constructor(columns: number, rows: number, wrap: unknown, neighbours: Neighbourhood) {
    if (typeof wrap !== "boolean" && wrap !== "x" && wrap !== "y") {
      throw wrong("sim.grid", "wrap", 'true, false, "x" or "y"', wrap);
    }
    this.columns = columns;
    this.rows = rows;
    this.wrapsX = wrap === true || wrap === "x";
    this.wrapsY = wrap === true || wrap === "y";
    this.hexagons = neighbours === 6;
    if (this.hexagons && this.wrapsY && rows % 2 !== 0) {
      throw wrong("sim.grid", "rows", "even, for hexagons to wrap along y", rows);
    }
    this.bounds = Object.freeze(boundsOf(columns, rows, this.hexagons));
    this.perColumn = 1 / columns;
    this.usual = this.steps(neighbours);
    this.hasNeighbours = this.jumpsFrom(0, this.usual).length > 0;
  }

  /** Whether two whole numbers are a cell's own x and y, with no wrapping. */
  holds(x: number, y: number): boolean {
    return (x | y) >= 0 && x < this.columns && y < this.rows;
  }

  /** The index of a cell, or -1 if it is off a grid that does not wrap. */
  find(call: string, x: number, y: number): number {
    return (x | 0) === x && (y | 0) === y && this.holds(x, y)
      ? Math.imul(y, this.columns) + x | 0
      : this.#findOutside(call, x, y);
  }

  /** The index of a cell that must exist. */
  index(call: string, x: number, y: number): number {
    const index = this.find(call, x, y);
    if (index < 0) throw this.#offGrid(call, x, y);
    return index;
  }

  xOf(index: number): number {
    return index - Math.imul(this.yOf(index), this.columns) | 0;
  }

  yOf(index: number): number {
    // This is exact on any grid within the limits, and quicker than a division.
    return (index + 0.5) * this.perColumn | 0;
  }

  cell(index: number): Point {
    return { x: this.xOf(index), y: this.yOf(index) };
  }

  /** The differences of index from a cell to each of its neighbours. */
  jumpsFrom(cell: number, steps: Steps): Int32Array {
    return this.jumpsAt(this.xOf(cell), this.yOf(cell), steps);
  }

  jumpsAt(x: number, y: number, steps: Steps): Int32Array {
    return steps.jumps[steps.columnWays[x] + steps.rowWays[y]] ?? this.#makeJumps(x, y, steps);
  }

  steps(neighbours?: Neighbourhood): Steps {
    return neighbours === undefined ? this.usual : this.#stepsFor(neighbours);
  }

  #findOutside(call: string, x: number, y: number): number {
    const { columns, rows } = this;
    if (!Number.isInteger(x) || !Number.isInteger(y)) {
      const given = `${show(x)} and ${show(y)}`;
      throw mistake(
        call,
        `a cell's x and y are whole numbers, not ${given}. For a point, use grid.cellAt.`,
      );
    }
    if (!this.wrapsX && (x < 0 || x >= columns) || !this.wrapsY && (y < 0 || y >= rows)) return -1;
    return (y % rows + rows) % rows * columns + (x % columns + columns) % columns | 0;
  }

  #offGrid(call: string, x: number, y: number): Error {
    const last = `(${this.columns - 1}, ${this.rows - 1})`;
    return mistake(call, `(${x}, ${y}) is off the grid, which runs from (0, 0) to ${last}.`);
  }

  #stepsFor(neighbours: Neighbourhood): Steps {
    const { hexagons } = this;
    if (hexagons ? neighbours !== 6 : neighbours !== 4 && neighbours !== 8) {
      if (typeof neighbours !== "object" || !(neighbours?.radius >= 0)) {
        const wanted = hexagons
          ? "6 or { radius } among hexagons"
          : "4, 8 or { radius }, or in sim.grid 6";
        throw wrong("grid", "neighbours", wanted, neighbours);
      }
      checkOptions("grid", neighbours, hexagons ? ["radius"] : ["radius", "round"]);
      checkBoolean("grid", "round", neighbours.round ?? false);
    }
    const round = typeof neighbours === "object" ? !!neighbours.round : neighbours === 4;
    const radius = typeof neighbours === "number" ? 1 : neighbours.radius;
    // Radii that take in the same cells have the same key.
    const key = round ? -Math.floor(radius * radius) : Math.floor(radius);
    let steps = this.#steps.get(key);
    if (!steps) this.#steps.set(key, steps = this.#makeSteps(radius, round));
    return steps;
  }

  #makeSteps(radius: number, round: boolean): Steps {
    const { columns, rows, hexagons } = this, most = Math.floor(radius);
    // On a small grid that wraps, going further than half-way round would meet a cell again.
    const range = (size: number, wraps: boolean): number[] =>
      (wraps ? [size >> 1, size - 1 >> 1] : [size - 1, size - 1]).map((end) => Math.min(end, most));
    const [left, right] = range(columns, this.wrapsX), [down, up] = range(rows, this.wrapsY);
    const dx: number[] = [], dy: number[] = [];
    for (let y = -down; y <= up; y++) {
      const [first, last] = hexagons ? this.#hexagonRow(most, y) : [-left, right];
      for (let x = first; x <= last; x++) {
        if (x === 0 && y === 0 || round && x * x + y * y > radius * radius) continue;
        dx.push(x);
        dy.push(y);
      }
    }
    // All that are far enough from both ends lie in way 0. Hexagons have each way for odd rows too.
    const ways = (size: number, reach: number): Int32Array =>
      new Int32Array(size).map((_, n) =>
        n < reach ? 1 + n : n >= size - reach ? reach + size - n : 0
      );
    const across = hexagons ? Math.min(most, columns) : left, parities = hexagons ? 2 : 1;
    const stride = 2 * across + 1, count = stride * (2 * down + 1) * parities;
    return {
      dx: Int32Array.from(dx),
      dy: Int32Array.from(dy),
      staggered: hexagons,
      jumps: new Array(dx.length > MOST_KEPT ? parities : count).fill(undefined),
      columnWays: ways(columns, across).map((way) => way * parities),
      rowWays: ways(rows, down).map((way, y) => way * stride * parities + y % parities),
      reach: Math.max(left, down),
    };
  }

  /** The first and the last step along x to the hexagons that are `dy` rows from an even one. */
  #hexagonRow(radius: number, dy: number): number[] {
    const { columns } = this;
    const first = (Math.abs(dy) >> 1) - radius, last = first + 2 * radius - Math.abs(dy);
    if (!this.wrapsX) return [Math.max(first, -columns), Math.min(last, columns)];
    return last - first < columns ? [first, last] : [-(columns >> 1), columns - 1 >> 1];
  }

  #makeJumps(x: number, y: number, steps: Steps): Int32Array {
    const { dy } = steps, found: number[] = [], way = steps.columnWays[x] + steps.rowWays[y];
    for (let n = 0; n < dy.length; n++) {
      const other = this.find("grid", x + stepAcross(steps, n, y), y + dy[n]);
      if (other >= 0) found.push(other - y * this.columns - x);
    }
    const jumps = new Int32Array(found);
    if (way < steps.jumps.length) steps.jumps[way] = jumps;
    return jumps;
  }
}
