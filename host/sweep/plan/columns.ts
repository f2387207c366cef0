import { textIn, uniqueNames, type Value } from "../../csv/cells.ts";
import type { Sampling } from "../../csv/sampler.ts";
import type { Declarations } from "./program.ts";

/** The last columns of every row. */
const LAST_COLUMNS = ["ticks", "ended", "error", "sweep"];

/** Reads a cell that a sweep wrote. Text that looks like a number or a boolean is read as one. */
export function valueIn(cell: string): Value {
  if (cell === "") return undefined;
  if (cell === "true" || cell === "false") return cell === "true";
  const number = Number(cell);
  return String(number) === cell ? number : textIn(cell);
}

/**
 * The columns of a sweep's file. A row has a head (the run, its parameters and its seed), a body
 * (a sample, in a series or a table) and a tail (what the run reports, and how it ended).
 */
export class Columns {
  readonly header: string[];
  /** The indexes of the first columns of the body and of the tail. */
  readonly body: number;
  readonly tail: number;
  /** The names of the measures. A sweep of a table has none. */
  readonly measures: string[];
  /** For each measure, the column of a run's last row that has what the measure reports. */
  readonly reports: number[];
  /** The indexes of the measures that have a column in the tail. */
  readonly inTail: number[];
  /** For each column, the measure or field whose values it holds, if any. */
  readonly #sources: (string | undefined)[];
  /** The columns that hold text. */
  readonly #texts = new Set<number>();

  constructor({ every, table, declarations }: Sampling & { declarations: Declarations }) {
    const { params, fields } = declarations, measures = table ? [] : declarations.measures;
    const series = !table && every !== undefined;
    this.measures = measures.map(({ name }) => name);
    this.inTail = measures.flatMap(({ summary }, n) => series && summary === "last" ? [] : n);
    const builtIn = table ? ["tick", "time", "id"] : series ? ["tick", "time"] : [];
    const sampled = table ? fields : series ? this.measures : [];
    const reported = this.inTail.map((n) => measures[n])
      .map(({ name, summary }) => series ? `${name}_${summary}` : name);
    const names = uniqueNames(
      [...params.map(({ name }) => name), ...sampled, ...reported],
      ["run", "seed", ...builtIn, ...LAST_COLUMNS],
    );
    const head = ["run", ...names.splice(0, params.length), "seed"];
    this.header = [...head, ...builtIn, ...names, ...LAST_COLUMNS];
    this.body = head.length;
    this.tail = this.body + builtIn.length + sampled.length;
    this.reports = measures.map((_, n) =>
      this.inTail.includes(n) ? this.tail + this.inTail.indexOf(n) : this.body + builtIn.length + n
    );
    this.#sources = [...head, ...builtIn].map((): string | undefined => undefined)
      .concat(sampled, series ? [] : this.measures);
    params.forEach(({ fallback }, n) => typeof fallback === "string" && this.#texts.add(n + 1));
    for (const name of ["ended", "error", "sweep"]) this.#texts.add(this.header.indexOf(name));
    this.markAsText(declarations.texts);
  }

  /** Marks measures or fields as text, so that a value such as `007` is not read as a number. */
  markAsText(names: string[]): void {
    for (const name of names) this.#texts.add(this.#sources.indexOf(name));
  }

  isText(column: number): boolean {
    return this.#texts.has(column);
  }

  /** The value in a cell that a sweep wrote. */
  valueAt(column: number, cell: string): Value {
    return cell !== "" && this.isText(column) ? textIn(cell) : valueIn(cell);
  }
}
