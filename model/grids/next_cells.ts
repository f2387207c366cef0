import { mistake, show } from "../../errors/mistake.ts";
import type { Numbers } from "../change/values.ts";
import { type Lattice, stepAcross } from "./lattice.ts";

/** Refuses a value that was not stored as it was given, and puts the old one back. A float may be rounded. */
export function checkStored(
  call: string,
  lattice: Lattice,
  cells: Numbers,
  at: number,
  value: unknown,
  old: number,
): void {
  if (cells instanceof Float32Array && Number.isFinite(value) && Number.isFinite(cells[at])) return;
  cells[at] = old;
  const mend = typeof value === "number" && !Number.isNaN(value)
    ? `, which does not fit in a ${cells.constructor.name}. Use another type, or round and clamp it.`
    : ". It must be a number.";
  const { x, y } = lattice.cell(at);
  throw mistake(call, `the new value of cell (${x}, ${y}) is ${show(value)}${mend}`);
}

/** The buffers of a grid's step: the sums of neighbours for one row, and the new values. */
export class NextCells {
  readonly cells: Numbers;
  readonly after: Numbers;
  /** The sum of the neighbours of each cell in the present row. */
  readonly sums: Float64Array;
  readonly #lattice: Lattice;

  constructor(lattice: Lattice, cells: Numbers) {
    this.#lattice = lattice;
    this.cells = cells;
    this.after = cells.slice();
    this.sums = new Float64Array(lattice.columns);
  }

  put(call: string, at: number, value: number): void {
    const { after } = this;
    after[at] = value;
    if (after[at] !== value) checkStored(call, this.#lattice, after, at, value, 0);
  }

  /** Whether any new value differs from the old one. */
  get differs(): boolean {
    const { cells, after } = this;
    for (let at = 0; at < cells.length; at++) if (cells[at] !== after[at]) return true;
    return false;
  }

  /** Fills `sums` for row `y`. */
  sumRow(y: number): void {
    const { sums, cells } = this, { columns, rows, wrapsX, wrapsY, defaultStencil } = this.#lattice;
    const { dy, reach } = defaultStencil;
    if (reach === 1 && columns > 2 && y > 0 && y < rows - 1 && !defaultStencil.staggered) {
      return dy.length === 8 ? this.#sumEight(y) : this.#sumFour(y);
    }
    sums.fill(0);
    for (let n = 0; n < dy.length; n++) {
      if (!wrapsY && (y + dy[n] < 0 || y + dy[n] >= rows)) continue;
      const dx = stepAcross(defaultStencil, n, y), from = (y + dy[n] + rows) % rows * columns + dx;
      const left = Math.max(0, -dx), right = Math.min(columns, columns - dx);
      for (let x = left; x < right; x++) sums[x] += cells[from + x];
      if (!wrapsX) continue;
      for (let x = 0; x < left; x++) sums[x] += cells[from + x + columns];
      for (let x = right; x < columns; x++) sums[x] += cells[from + x - columns];
    }
  }

  #sumFour(y: number): void {
    const { sums, cells } = this, { columns, wrapsX } = this.#lattice;
    const first = y * columns, last = first + columns - 1;
    const beyond = wrapsX ? cells[first] : 0;
    let left = wrapsX ? cells[last] : 0, middle = cells[first];
    for (let at = first; at <= last; at++) {
      const right = at < last ? cells[at + 1] : beyond;
      sums[at - first] = cells[at - columns] + left + right + cells[at + columns];
      left = middle;
      middle = right;
    }
  }

  /** Recordings depend on the bits of these sums, so their order must not change. */
  #sumEight(y: number): void {
    const { sums, cells } = this, { columns, wrapsX } = this.#lattice;
    const first = y * columns, last = first + columns - 1;
    // Each column of three cells is added up once, and serves the cells on both sides of it.
    let left = wrapsX ? cells[last - columns] + cells[last + columns] + cells[last] : 0;
    let ends = cells[first - columns] + cells[first + columns], middle = ends + cells[first];
    const beyond = wrapsX ? middle : 0;
    for (let at = first + 1; at <= last; at++) {
      const rightEnds = cells[at - columns] + cells[at + columns], right = rightEnds + cells[at];
      sums[at - 1 - first] = ends + (left + right);
      left = middle;
      middle = right;
      ends = rightEnds;
    }
    sums[columns - 1] = ends + (left + beyond);
  }
}
