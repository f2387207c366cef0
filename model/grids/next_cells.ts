import { mistake, show } from "../../errors/mistake.ts";
import type { Numbers } from "../change/values.ts";
import { type Lattice, stepAcross } from "./lattice.ts";

/** The quick test that a number was stored exactly. If it fails, call `checkStored`. */
export function isStored(stored: number, given: number): boolean {
  return stored === given;
}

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
  /** For `#sumEight`: the sum of three rows in each column, padded by a column at either end. */
  readonly #columnSums: Float64Array;

  constructor(lattice: Lattice, cells: Numbers) {
    this.#lattice = lattice;
    this.cells = cells;
    this.after = cells.slice();
    this.sums = new Float64Array(lattice.columns);
    this.#columnSums = new Float64Array(lattice.columns + 2);
  }

  put(call: string, at: number, value: number): void {
    const { after } = this;
    after[at] = value;
    if (!isStored(after[at], value)) checkStored(call, this.#lattice, after, at, value, 0);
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

  #sumEight(y: number): void {
    const { sums, cells } = this,
      columnSums = this.#columnSums,
      { columns, wrapsX } = this.#lattice;
    for (let x = 0, at = y * columns; x < columns; x++, at++) {
      const sum = cells[at - columns] + cells[at + columns];
      sums[x] = sum;
      columnSums[x + 1] = sum + cells[at];
    }
    if (wrapsX) {
      columnSums[0] = columnSums[columns];
      columnSums[columns + 1] = columnSums[1];
    }
    for (let x = 0; x < columns; x++) sums[x] += columnSums[x] + columnSums[x + 2];
  }
}
