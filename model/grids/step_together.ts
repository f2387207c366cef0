import { checkFunction, wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import type { Grid } from "./grid.ts";
import type { NextCells } from "./next_cells.ts";
import { NumberGrid } from "./number_grid.ts";

/** A number for each of some grids. */
export type ForEach<Grids extends readonly Grid[]> = { -readonly [N in keyof Grids]: number };

/** Gets a cell's value in each grid, then the sum of its neighbours in each, then its x and y. */
export type JointRule<Grids extends readonly Grid[]> = (
  ...cell: [...ForEach<Grids>, ...ForEach<Grids>, x: number, y: number]
) => ForEach<Grids>;

type Rule = (...cell: number[]) => number[];

const CALL = "sim.step(grids, rule)";

function checkGrids(grids: readonly unknown[]): asserts grids is NumberGrid[] {
  if (!Array.isArray(grids) || grids.length === 0) {
    throw wrong(CALL, "grids", "a list of grids", grids);
  }
  grids.forEach((grid, n) => {
    if (!(grid instanceof NumberGrid)) throw wrong(CALL, `grids[${n}]`, "a grid", grid);
    if (grids.indexOf(grid) < n) throw mistake(CALL, `grids[${n}] is in the list twice.`);
    const { columns, rows } = grids[0];
    if (grid.columns !== columns || grid.rows !== rows) {
      throw mistake(
        CALL,
        `the grids must be of one size, not ${columns}×${rows} and ${grid.columns}×${grid.rows}.`,
      );
    }
  });
}

/** Changes all cells of several grids at once. The rule sees only old values. */
export function stepTogether(grids: readonly unknown[], rule: unknown): void {
  checkGrids(grids);
  checkFunction(CALL, "rule", rule);
  const steps = grids.map((grid) => grid.beginStep(CALL));
  const stepRow = UNROLLED[grids.length] ?? rowOfAny;
  for (let y = 0; y < grids[0].rows; y++) {
    for (const step of steps) step.sumRow(y);
    stepRow(steps, y, rule as Rule);
  }
  for (const grid of grids) grid.endStep(CALL);
}

type Caller = (rule: Rule, cell: Float64Array) => number[];

const callBySpread: Caller = (rule, cell) => rule(...cell);

/**
 * By the number of grids, up to the nine of a lattice Boltzmann model. V8 inlines a rule whose
 * arguments are written out. For a spread it allocates each number.
 */
// deno-fmt-ignore
const CALLERS: Record<number, Caller> = {
  5: (rule, c) => rule(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11]),
  6: (rule, c) => rule(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11],
    c[12], c[13]),
  7: (rule, c) => rule(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11],
    c[12], c[13], c[14], c[15]),
  8: (rule, c) => rule(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11],
    c[12], c[13], c[14], c[15], c[16], c[17]),
  9: (rule, c) => rule(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11],
    c[12], c[13], c[14], c[15], c[16], c[17], c[18], c[19]),
};

function rowOfAny(steps: NextCells[], y: number, rule: Rule): void {
  const { length } = steps, columns = steps[0].sums.length, cell = new Float64Array(2 * length + 2);
  const call = CALLERS[length] ?? callBySpread;
  for (let x = 0, at = y * columns; x < columns; x++, at++) {
    for (let n = 0; n < length; n++) {
      const { cells, sums } = steps[n];
      cell[n] = cells[at];
      cell[length + n] = sums[x];
    }
    cell[2 * length] = x;
    cell[2 * length + 1] = y;
    const next = call(rule, cell);
    if (next?.length !== length) throw wrongResult(next, length);
    for (let n = 0; n < length; n++) steps[n].put(CALL, at, next[n]);
  }
}

/**
 * Unrolled versions of `rowOfAny`, by the number of grids. With the results written out too, V8 never
 * allocates the list that the rule returns.
 */
const UNROLLED: Record<number, typeof rowOfAny> = { 2: rowOfTwo, 3: rowOfThree, 4: rowOfFour };

function rowOfTwo([a, b]: NextCells[], y: number, rule: Rule): void {
  const { cells: cellsA, sums: sumsA } = a,
    { cells: cellsB, sums: sumsB } = b,
    columns = sumsA.length;
  for (let x = 0, at = y * columns; x < columns; x++, at++) {
    const next = rule(cellsA[at], cellsB[at], sumsA[x], sumsB[x], x, y);
    if (next?.length !== 2) throw wrongResult(next, 2);
    const nextA = next[0], nextB = next[1];
    a.put(CALL, at, nextA);
    b.put(CALL, at, nextB);
  }
}

function rowOfThree([a, b, c]: NextCells[], y: number, rule: Rule): void {
  const columns = a.sums.length;
  for (let x = 0, at = y * columns; x < columns; x++, at++) {
    const next = rule(a.cells[at], b.cells[at], c.cells[at], a.sums[x], b.sums[x], c.sums[x], x, y);
    if (next?.length !== 3) throw wrongResult(next, 3);
    const nextA = next[0], nextB = next[1], nextC = next[2];
    a.put(CALL, at, nextA);
    b.put(CALL, at, nextB);
    c.put(CALL, at, nextC);
  }
}

function rowOfFour([a, b, c, d]: NextCells[], y: number, rule: Rule): void {
  const columns = a.sums.length;
  for (let x = 0, at = y * columns; x < columns; x++, at++) {
    const next = rule(
      a.cells[at],
      b.cells[at],
      c.cells[at],
      d.cells[at],
      a.sums[x],
      b.sums[x],
      c.sums[x],
      d.sums[x],
      x,
      y,
    );
    if (next?.length !== 4) throw wrongResult(next, 4);
    const nextA = next[0], nextB = next[1], nextC = next[2], nextD = next[3];
    a.put(CALL, at, nextA);
    b.put(CALL, at, nextB);
    c.put(CALL, at, nextC);
    d.put(CALL, at, nextD);
  }
}

function wrongResult(result: unknown, length: number): Error {
  const given = Array.isArray(result) ? `a list of ${result.length}` : show(result);
  return mistake(
    CALL,
    `rule must return a list of ${length} numbers, one for each grid, not ${given}.`,
  );
}
