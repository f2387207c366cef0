import {
  checkBoolean,
  checkFunction,
  checkOptions,
  finite,
  probability,
  whole,
  wrong,
} from "../../errors/checks.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { Collection } from "../collection.ts";
import { type Box, checkPoint, type Point } from "../../math/geometry.ts";
import type { SeededRandom } from "../../math/random.ts";
import { currentReading, forbidInReader, noteRead } from "../../scheduler/reads.ts";
import { Snapshot } from "../change/snapshot.ts";
import type { Numbers } from "../change/values.ts";
import type { World } from "../world.ts";
import { centreOf, indexAt, slopeAt } from "./cell_geometry.ts";
import type { Grid, GridOptions, WayOptions } from "./grid.ts";
import { type GridAgents, type GridAgentsOptions, GridPopulation } from "./grid_population.ts";
import { Lattice, type Neighbourhood } from "./lattice.ts";
import { checkStored, NextCells } from "./next_cells.ts";
import { Vacancies } from "./vacancies.ts";
import { downhill, Terrain } from "./ways.ts";

const always = (value: number) => (): number => value;

/** What `sim.grid` does. */
export function makeGrid(
  world: World,
  random: SeededRandom,
  columns: number,
  rows: number,
  options: GridOptions = {},
): Grid {
  const call = "sim.grid(columns, rows, options)";
  if (whole(call, "columns", columns, 1) * whole(call, "rows", rows, 1) > LIMITS.cells) {
    throw mistake(
      call,
      `${columns}×${rows} is more than the ${count(LIMITS.cells)} cells that a grid can have.`,
    );
  }
  checkOptions(call, options, ["wrap", "neighbours", "oneEach", "type"]);
  const { wrap = false, neighbours = 8, oneEach = false, type = Float64Array } = options;
  checkBoolean(call, "oneEach", oneEach);
  if (!("BYTES_PER_ELEMENT" in Object(type))) {
    throw wrong(call, "type", "a class such as Uint8Array", type);
  }
  const lattice = new Lattice(columns, rows, wrap, neighbours);
  return new NumberGrid(world, random, lattice, new type(columns * rows), { oneEach });
}

/** The object behind `sim.grid`. */
export class NumberGrid extends Collection<Grid> implements Grid {
  readonly columns: number;
  readonly rows: number;
  readonly bounds: Box;
  readonly #lattice: Lattice;
  readonly #cells: Numbers;
  readonly #vacancies: Vacancies;
  /** Once the program holds `cells`, it can write to them directly. This snapshot detects that. */
  #snapshot: Snapshot | undefined;
  /** Whether any of the program's code has had `cells`, a reader included. */
  #cellsGivenOut = false;
  #comparedAt = -1;
  #next: NextCells | undefined;

  constructor(
    world: World,
    random: SeededRandom,
    lattice: Lattice,
    cells: Numbers,
    { oneEach = false, derived = false },
  ) {
    super(world, random, derived);
    this.columns = lattice.columns;
    this.rows = lattice.rows;
    this.bounds = lattice.bounds;
    this.#lattice = lattice;
    this.#cells = cells;
    this.#vacancies = new Vacancies(cells.length, oneEach);
  }

  get cells(): Numbers {
    if (!this.#cellsGivenOut) {
      this.#cellsGivenOut = true;
      this.world.writeWatch.include(this);
    }
    if (currentReading() === undefined) this.#snapshot ??= new Snapshot(this.#cells);
    return this.readCells();
  }

  /** The cells, for the toolkit's own code that only reads them, and so need not be watched. */
  readCells(): Numbers {
    noteRead(this);
    return this.#cells;
  }

  get lattice(): Lattice {
    return this.#lattice;
  }

  /** Whether its cells are hexagons. */
  get hexagons(): boolean {
    return this.#lattice.hexagons;
  }

  get kind(): "grid" {
    return "grid";
  }

  contents(): unknown {
    return this.#cells;
  }

  exposed(): Numbers | undefined {
    return this.#cellsGivenOut ? this.#cells : undefined;
  }

  get(x: number, y: number): number {
    noteRead(this);
    const index = this.#lattice.find("grid.get", x, y);
    return index < 0 ? 0 : this.#cells[index];
  }

  set(x: number, y: number, value: number): void {
    this.#set("grid.set", this.#lattice.index("grid.set", x, y), value);
  }

  cellAt(point: Point): Point | undefined {
    const index = this.#indexAt("grid.cellAt", point);
    return index < 0 ? undefined : this.#lattice.cell(index);
  }

  centreOf(cell: Point): Point {
    const lattice = this.#lattice, index = lattice.index("grid.centreOf", cell?.x, cell?.y);
    return centreOf(lattice, lattice.xOf(index), lattice.yOf(index));
  }

  at(point: Point): number {
    noteRead(this);
    const index = this.#indexAt("grid.at", point);
    return index < 0 ? 0 : this.#cells[index];
  }

  add(point: Point, amount: number): void {
    const call = "grid.add", index = this.#indexAt(call, point);
    if (index < 0) {
      throw mistake(
        call,
        `(${point.x}, ${point.y}) is off the grid. Keep to its bounds, or give it wrap.`,
      );
    }
    this.#set(call, index, this.#cells[index] + finite(call, "amount", amount));
  }

  slope(point: Point): Point {
    noteRead(this);
    const index = this.#indexAt("grid.slope", point);
    return index < 0 ? { x: 0, y: 0 } : slopeAt(this.#lattice, this.#cells, index);
  }

  fill(value: number | ((value: number, x: number, y: number) => number)): void {
    if (typeof value !== "function") return this.fill(always(value));
    const cells = this.#cells, lattice = this.#lattice, { columns, rows } = this;
    this.write("grid.fill");
    for (let y = 0, at = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++, at++) {
        const old = cells[at], next = value(old, x, y);
        cells[at] = next;
        if (cells[at] !== next) checkStored("grid.fill", lattice, cells, at, next, old);
      }
    }
  }

  step(rule: (value: number, sum: number, x: number, y: number) => number): void {
    const call = "grid.step";
    checkFunction(call, "its argument", rule);
    const next = this.beginStep(call), { cells, after, sums } = next;
    const { columns, rows } = this;
    for (let y = 0, at = 0; y < rows; y++) {
      next.sumRow(y);
      for (let x = 0; x < columns; x++, at++) {
        const value = rule(cells[at], sums[x], x, y);
        after[at] = value;
        if (after[at] !== value) checkStored(call, this.#lattice, after, at, value, 0);
      }
    }
    this.endStep(call);
  }

  /** Returns the buffers for the new values of a step, which `endStep` commits. */
  beginStep(call: string): NextCells {
    forbidInReader(call);
    return this.#next ??= new NextCells(this.#lattice, this.#cells);
  }

  endStep(call: string): void {
    if (!this.#next!.differs) return;
    this.write(call);
    // Copying back, and not swapping, keeps `cells` the same array for whoever holds it.
    this.#cells.set(this.#next!.after);
  }

  diffuse(share: number): void {
    probability("grid.diffuse", "share", share);
    if (!(this.#cells instanceof Float64Array || this.#cells instanceof Float32Array)) {
      throw mistake(
        "grid.diffuse",
        "a grid of whole numbers would lose what is rounded off. Leave out its type.",
      );
    }
    const lattice = this.#lattice, { defaultStencil } = lattice;
    const part = share / (defaultStencil.dx.length || 1);
    // At an edge, the parts for which there is no neighbour stay where they are.
    this.step((value, sum, x, y) =>
      value + part * (sum - value * lattice.offsetsAt(x, y, defaultStencil).length)
    );
  }

  total(): number {
    noteRead(this);
    const cells = this.#cells;
    let sum = 0;
    for (let at = 0; at < cells.length; at++) sum += cells[at];
    return sum;
  }

  near(
    cell: Point,
    visit?: (value: number, x: number, y: number) => void,
    neighbours?: Neighbourhood,
  ): number {
    noteRead(this);
    const lattice = this.#lattice, centre = lattice.index("grid.near", cell?.x, cell?.y);
    const offsets = lattice.offsetsFrom(centre, lattice.stencil(neighbours));
    for (let n = 0; visit && n < offsets.length; n++) {
      const at = centre + offsets[n];
      visit(this.#cells[at], lattice.xOf(at), lattice.yOf(at));
    }
    return offsets.length;
  }

  distances(goals: Point | Iterable<Point>, options?: WayOptions): Grid {
    noteRead(this);
    const costs = new Terrain("grid.distances", this.#lattice, this.#cells, options).distances(
      goals,
    );
    return new NumberGrid(this.world, this.generator, this.#lattice, costs, { derived: true });
  }

  path(from: Point, to: Point, options?: WayOptions): Point[] | undefined {
    noteRead(this);
    return new Terrain("grid.path", this.#lattice, this.#cells, options).path(from, to);
  }

  downhill(cell: Point): Point | undefined {
    noteRead(this);
    const lattice = this.#lattice;
    const next = downhill(lattice, this.#cells, lattice.index("grid.downhill", cell?.x, cell?.y));
    return next < 0 ? undefined : lattice.cell(next);
  }

  isEmpty(cell: Point): boolean {
    const index = this.#lattice.find("grid.isEmpty", cell?.x, cell?.y);
    return index >= 0 && this.#vacancies.isEmpty(index);
  }

  emptyCell(): Point | undefined {
    const index = this.askedByRun()
      ? this.#vacancies.pick(this.generator)
      : this.#vacancies.peek(this.generator.aside);
    return index < 0 ? undefined : this.#lattice.cell(index);
  }

  agents<T extends object>(
    count: number,
    make?: (index: number) => T,
    options?: GridAgentsOptions,
  ): GridAgents<T> {
    const { world, generator } = this;
    return new GridPopulation<T>(world, generator, this.#lattice, this.#vacancies, options)
      .fill("grid.agents", count, make!);
  }

  protected changedInPlace(): boolean {
    const { activity } = this.clock.scheduler;
    if (this.#snapshot === undefined || this.#comparedAt === activity) return false;
    this.#comparedAt = activity;
    return this.#snapshot.update(this.#cells);
  }

  #set(call: string, index: number, value: number): void {
    const cells = this.#cells, old = cells[index];
    if (old !== value) this.write(call);
    cells[index] = value;
    if (cells[index] !== value) checkStored(call, this.#lattice, cells, index, value, old);
  }

  #indexAt(call: string, point: Point): number {
    // An agent's x and y are accessors, so each is read once.
    const x = point?.x, y = point?.y;
    if (!Number.isFinite(x) || !Number.isFinite(y)) checkPoint(call, "point", point);
    return indexAt(this.#lattice, x, y);
  }
}
