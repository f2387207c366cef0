import type { Changing } from "../collection.ts";
import type { Box, Point } from "../../math/geometry.ts";
import type { Numbers } from "../change/values.ts";
import type { GridAgents, GridAgentsOptions } from "./grid_population.ts";
import type { Neighbourhood } from "./lattice.ts";

/** The options of `sim.grid`. */
export interface GridOptions {
  /** Whether each edge joins the far one, or with `"x"` or `"y"` only along that axis. */
  wrap?: boolean | "x" | "y";
  /** Which cells are a cell's neighbours. The default is 8. With 6, the cells are hexagons. */
  neighbours?: Neighbourhood;
  /** Whether a cell holds at most one agent, of all populations. The default is false. */
  oneEach?: boolean;
  /** The class of typed array that holds the cells. The default is `Float64Array`. */
  type?: new (length: number) => Numbers;
}

/** The options of `grid.distances` and `grid.path`. */
export interface WayOptions {
  /** Which values cannot be walked on. The default is all but 0, or none if there is a `cost`. */
  solid?: (value: number) => boolean;
  /** What a step from a cell costs: 0 or more, or `Infinity` for a solid cell. The default is 1. */
  cost?: (value: number, x: number, y: number) => number;
}

/** Cells of numbers, all 0 at first. In the world, square cell `x`, `y` is a unit square around that point. */
export interface Grid extends Changing<Grid> {
  /** How many cells there are along x. */
  readonly columns: number;
  /** How many cells there are along y. */
  readonly rows: number;
  /** The box that it covers in the world, as for `camera.fit`. */
  readonly bounds: Box;
  /** The cells themselves. Cell `x`, `y` is at `y * columns + x`. */
  readonly cells: Numbers;
  /** A cell's value. Off a grid that does not wrap, it is 0. */
  get(x: number, y: number): number;
  /** Changes a cell's value. */
  set(x: number, y: number, value: number): void;
  /** The cell that a point of the world lies in, if it is on the grid. */
  cellAt(point: Point): Point | undefined;
  /** The middle of a cell in the world. For a square, that is the cell's own x and y. */
  centreOf(cell: Point): Point;
  /** The value of the cell that a point of the world lies in. Off the grid, it is 0. */
  at(point: Point): number;
  /** Adds to the cell that a point of the world lies in. */
  add(point: Point, amount: number): void;
  /** How much the values rise for each unit of x and of y, at a point of the world. */
  slope(point: Point): Point;
  /** Sets every cell to a number, or in place to what a function makes of it. */
  fill(value: number | ((value: number, x: number, y: number) => number)): void;
  /** Changes all cells at once. `rule` gets the sum of the neighbours, and sees only old values. */
  step(rule: (value: number, sum: number, x: number, y: number) => number): void;
  /** Has each cell give a share of its value, from 0 to 1, evenly to its neighbours. None is lost. */
  diffuse(share: number): void;
  /** The sum of all cells. */
  total(): number;
  /** Calls `visit` with each neighbour of a cell, and returns how many there were. */
  near(
    cell: Point,
    visit?: (value: number, x: number, y: number) => void,
    neighbours?: Neighbourhood,
  ): number;
  /**
   * A new grid of each cell's least cost to the nearest goal, and `Infinity` where there is no way.
   * A diagonal step costs √2 times as much, and cuts no corner of a solid cell.
   */
  distances(goals: Point | Iterable<Point>, options?: WayOptions): Grid;
  /** The cells of a cheapest way, both ends included, if there is one. It steps as `distances` does. */
  path(from: Point, to: Point, options?: WayOptions): Point[] | undefined;
  /**
   * The neighbour to which the values fall most steeply, if any is lower. On a grid from
   * `distances`, that is the next cell of a cheapest way.
   */
  downhill(cell: Point): Point | undefined;
  /** Whether a cell is on the grid, and has no agent of any population on it. */
  isEmpty(cell: Point): boolean;
  /** A random cell that has no agent on it, of any population, if there is one. */
  emptyCell(): Point | undefined;
  /** Makes a population that lives on this grid, with `count` agents from `make`. */
  agents<T extends object>(
    count: number,
    make?: (index: number) => T,
    options?: GridAgentsOptions,
  ): GridAgents<T>;
}
