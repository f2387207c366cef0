import { textIn, uniqueNames, type Value } from "../csv/cells.ts";
import type { Method } from "./messages.ts";

/** The last columns of every row. */
const LAST_COLUMNS = ["ticks", "ended", "error", "sweep"];

/** The value that a cell was written from, unless that was text which looks like another value. */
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
  /** Where the body and the tail begin. */
  readonly body: number;
  readonly tail: number;
  /** The measures that a run reports. */
  readonly measures: string[];
  /** The column, in a run's last row, of what each of them reports. */
  readonly reports: number[];
  /** The indexes of the measures whose reports are in the tail. */
  readonly inTail: number[];
  /** The name that the program gave to each column of the body and the tail. */
  readonly #sources: (string | undefined)[];
  /** The columns that hold text. */
  readonly #texts = new Set<number>();

  constructor({ every, table, declarations }: Omit<Method, "mark">) {
    const { params, fields } = declarations, measures = table ? [] : declarations.measures;
    const series = !table && every !== undefined;
    this.measures = measures.map(({ name }) => name);
    this.inTail = measures.flatMap(({ summary }, n) => series && summary === "last" ? [] : n);
    const own = table ? ["tick", "time", "id"] : series ? ["tick", "time"] : [];
    const sampled = table ? fields : series ? this.measures : [];
    const reported = this.inTail.map((n) => measures[n])
      .map(({ name, summary }) => series ? `${name}_${summary}` : name);
    const names = uniqueNames(
      [...params.map(({ name }) => name), ...sampled, ...reported],
      ["run", "seed", ...own, ...LAST_COLUMNS],
    );
    const head = ["run", ...names.splice(0, params.length), "seed"];
    this.header = [...head, ...own, ...names, ...LAST_COLUMNS];
    this.body = head.length;
    this.tail = this.body + own.length + sampled.length;
    this.reports = measures.map((_, n) =>
      this.inTail.includes(n) ? this.tail + this.inTail.indexOf(n) : this.body + own.length + n
    );
    this.#sources = [...head, ...own].map((): string | undefined => undefined)
      .concat(sampled, series ? [] : this.measures);
    params.forEach(({ fallback }, n) => typeof fallback === "string" && this.#texts.add(n + 1));
    for (const name of ["ended", "error", "sweep"]) this.#texts.add(this.header.indexOf(name));
    this.noteTexts(declarations.texts);
  }

  /** Notes measures or fields that hold text, which must stay text whatever it looks like. */
  noteTexts(names: string[]): void {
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
