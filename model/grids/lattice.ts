import { checkBoolean, checkOptions, wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import type { Box, Point } from "../../math/geometry.ts";

/**
 * A cell's neighbours: the 4 that share a side, the 8 that share a corner too, or
 * those within a radius. That is a square, or with `round` a disc. Hexagons have 6, and their radius
 * counts steps.
 */
export type Neighbourhood = 4 | 6 | 8 | { radius: number; round?: boolean };

/** A neighbourhood on one grid: the `dx` and `dy` to each neighbour. No cell is in it twice. */
export interface Stencil {
  readonly dx: Int32Array;
  readonly dy: Int32Array;
  /** Among hexagons, a step from an odd row to an even one goes one further right than `dx` says. */
  readonly staggered: boolean;
  /** A cache of the differences of index to the neighbours, for each case of nearness to the edges. */
  readonly offsets: (Int32Array | undefined)[];
  /** A cell's case, its index into `offsets`, is `columnCases[x] + rowCases[y]`. */
  readonly columnCases: Int32Array;
  readonly rowCases: Int32Array;
  /** The longest step along either axis. */
  readonly reach: number;
}

/** How far along x the `n`th step goes from row `y`. */
export function stepAcross({ dx, dy, staggered }: Stencil, n: number, y: number): number {
  return staggered ? dx[n] + (y & dy[n] & 1) : dx[n];
}

/** Past this many neighbours, only the offsets of interior cells are cached, to bound memory. */
const MAX_CACHED_NEIGHBOURS = 1000;

/** From the middle of one row of hexagons to that of the next. */
export const ROW_HEIGHT = Math.sqrt(3) / 2;

/** The box that a grid covers in the world. */
export function boundsOf(columns: number, rows: number, hexagons: boolean): Box {
  if (!hexagons) return { x: (columns - 1) / 2, y: (rows - 1) / 2, width: columns, height: rows };
  const width = rows > 1 ? columns + 0.5 : columns;
  return {
    x: (width - 1) / 2,
    y: (rows - 1) * ROW_HEIGHT / 2,
    width,
    height: (rows + 1 / 3) * ROW_HEIGHT,
  };
}

/** The shape of a grid. A cell's index is `y * columns + x`. */
export class Lattice {
  declare readonly columns: number;
  declare readonly rows: number;
  declare readonly wrapsX: boolean;
  declare readonly wrapsY: boolean;
  declare readonly hexagons: boolean;
  declare readonly bounds: Box;
  declare readonly defaultStencil: Stencil;
  declare readonly hasNeighbours: boolean;
  readonly #stencils = new Map<number, Stencil>();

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
    this.defaultStencil = this.stencil(neighbours);
    this.hasNeighbours = this.offsetsFrom(0, this.defaultStencil).length > 0;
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
    return index / this.columns | 0;
  }

  cell(index: number): Point {
    return { x: this.xOf(index), y: this.yOf(index) };
  }

  /** The differences of index from a cell to each of its neighbours. */
  offsetsFrom(cell: number, stencil: Stencil): Int32Array {
    return this.offsetsAt(this.xOf(cell), this.yOf(cell), stencil);
  }

  offsetsAt(x: number, y: number, stencil: Stencil): Int32Array {
    return stencil.offsets[stencil.columnCases[x] + stencil.rowCases[y]] ??
      this.#makeOffsets(x, y, stencil);
  }

  stencil(neighbours?: Neighbourhood): Stencil {
    return neighbours === undefined ? this.defaultStencil : this.#stencilFor(neighbours);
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

  #stencilFor(neighbours: Neighbourhood): Stencil {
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
    // Radii that cover the same cells share a key.
    const key = round ? -Math.floor(radius * radius) : Math.floor(radius);
    let stencil = this.#stencils.get(key);
    if (!stencil) this.#stencils.set(key, stencil = this.#makeStencil(radius, round));
    return stencil;
  }

  #makeStencil(radius: number, round: boolean): Stencil {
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
    // Interior columns and rows are case 0. Hexagons double the cases, for odd and even rows.
    const edgeCases = (size: number, reach: number): Int32Array =>
      new Int32Array(size).map((_, n) =>
        n < reach ? 1 + n : n >= size - reach ? reach + size - n : 0
      );
    const across = hexagons ? Math.min(most, columns) : left, parities = hexagons ? 2 : 1;
    const stride = 2 * across + 1, count = stride * (2 * down + 1) * parities;
    return {
      dx: Int32Array.from(dx),
      dy: Int32Array.from(dy),
      staggered: hexagons,
      offsets: new Array(dx.length > MAX_CACHED_NEIGHBOURS ? parities : count).fill(undefined),
      columnCases: edgeCases(columns, across).map((edgeCase) => edgeCase * parities),
      rowCases: edgeCases(rows, down).map((edgeCase, y) =>
        edgeCase * stride * parities + y % parities
      ),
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

  #makeOffsets(x: number, y: number, stencil: Stencil): Int32Array {
    const { dy } = stencil,
      found: number[] = [],
      edgeCase = stencil.columnCases[x] + stencil.rowCases[y];
    for (let n = 0; n < dy.length; n++) {
      const other = this.find("grid", x + stepAcross(stencil, n, y), y + dy[n]);
      if (other >= 0) found.push(other - y * this.columns - x);
    }
    const offsets = new Int32Array(found);
    if (edgeCase < stencil.offsets.length) stencil.offsets[edgeCase] = offsets;
    return offsets;
  }
}
