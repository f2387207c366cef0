// Reading the file that an earlier sweep left, which a spreadsheet may have saved since.

import { UsageError } from "../../../errors/mistake.ts";
import { isBlank, SEPARATORS } from "../../../measure/data/sheet.ts";
import { cell, lineOf, textIn, type Value } from "../../csv/cells.ts";
import { firstLine } from "../../files.ts";
import type { Ending } from "../../length.ts";
import { type Columns, valueIn } from "../plan/columns.ts";
import type { Study } from "../plan/study.ts";
import type { ResultsFile } from "./file.ts";
import type { Report } from "./reports.ts";
import { Checksum, parseStamp, type Stamp, stampOf } from "./stamp.ts";

/** A run whose rows in the file match their checksum. */
export interface StoredRun {
  run: number;
  /** The value of each parameter, in the order of their columns. */
  params: Value[];
  report: Report;
  checksum: string;
  /** Its rows, as indexes of the rows under the header. `to` is exclusive. */
  from: number;
  to: number;
}

/** What a file holds, as compared with a study. */
export interface Stored {
  separator: string;
  /** Whether there is no row under the header. */
  empty: boolean;
  /** Whether any row has other settings. The rest of the file is then not read. */
  otherSettings: boolean;
  otherColumns: boolean;
  /** "unknown" means that the rows are from release 0.2.0. */
  code: "same" | "other" | "unknown";
  /** The runs that can be reused, by run number, in the order of the file. */
  runs: Map<number, StoredRun>;
  /** How many runs or stray rows were edited or damaged. An end that was cut off does not count. */
  damaged: number;
}

const normalize = (name: string): string => name.trim().toLowerCase();

/** The separator of a sweep's file. Any other file is refused. */
function separatorOf({ path, name }: ResultsFile, { header }: Columns): string {
  const refuse = (why: string) =>
    new UsageError(`${name} ${why}. It was left as it is: choose another file, or move it.`);
  const line = normalize(firstLine(path)).replaceAll('"', "");
  // The file is empty, or has this sweep's header or the start of it.
  if (normalize(lineOf(header)).replaceAll('"', "").startsWith(line)) return ",";
  for (const separator of SEPARATORS) {
    const names = line.split(separator).map(normalize);
    if (!["run", "error", "sweep"].every((name) => names.includes(name))) continue;
    if (names.includes("ended")) return separator;
    throw refuse(
      "is from a sweep of Glowworm 0.1.0, whose seeds gave other runs, so its rows cannot be reused",
    );
  }
  throw refuse("does not begin with the header of a sweep, in UTF-8");
}

/** A cell's number or boolean, as a spreadsheet may spell it: `TRUE` or `1,5E-07`. */
function parseCell(cell: string): number | boolean | undefined {
  const text = cell.trim().replace("\u2212", "-").replace(",", ".");
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

/** A row's values without its stamp, however a spreadsheet has spelt its numbers and booleans. */
function valuesOf(cells: string[], columns: Columns): Value[] {
  return cells.slice(0, columns.header.length - 1).map((cell, n) => {
    if (columns.isText(n) || cell[0] === "'") return textIn(cell);
    const value = valueIn(cell);
    return typeof value === "string" ? parseCell(cell) ?? value : value;
  });
}

/** Consecutive rows with the same run number. */
class RunRows {
  readonly #checksum = new Checksum();
  #last: Value[] = [];
  #to = 0;
  /** Whether all the rows have the same head and tail, which the checksum covers only once. */
  #consistent = true;

  constructor(
    private readonly columns: Columns,
    readonly first: Value[],
    private readonly stamp: Stamp,
    private readonly from: number,
  ) {}

  add(values: Value[], index: number): void {
    const { body, tail } = this.columns;
    this.#consistent &&= values.every((value, n) =>
      n >= body && n < tail || Object.is(value, this.first[n])
    );
    this.#checksum.add(values, body, tail);
    this.#last = values;
    this.#to = index + 1;
  }

  /** Returns the run, if its rows are whole and unedited. Call it once, after the last row. */
  verify(): StoredRun | undefined {
    const { first, columns, from, stamp: { checksum } } = this;
    this.#checksum.add(first, 0, columns.body);
    this.#checksum.add(first, columns.tail);
    if (!this.#consistent || this.#checksum.text !== checksum) return undefined;
    const [ticks, ended] = first.slice(-3) as [number, Ending];
    // A run that failed reports nothing, though its rows have what was sampled until then.
    const values = ended === "error" ? [] : columns.reports.map((column) => this.#last[column]);
    const report = { ticks, ended, values };
    const params = first.slice(1, columns.body - 1);
    return { run: first[0] as number, params, report, checksum, from, to: this.#to };
  }
}

/** Finds out what a file holds, and changes nothing. */
export function readStored(file: ResultsFile, study: Study): Stored {
  const { columns, method: { origin }, search } = study;
  const { header } = columns, separator = separatorOf(file, columns), rows = file.rows(separator);
  const names: string[] = rows.next().value ?? [];
  const sameColumns = header.every((name, n) =>
    normalize(names[n] ?? "") === normalize(cell(name))
  );
  const stored: Stored = {
    separator,
    empty: true,
    otherSettings: false,
    otherColumns: false,
    code: "same",
    runs: new Map(),
    damaged: 0,
  };
  let current: RunRows | undefined, index = -1;
  /** The previous row, if it was not a whole row of a sweep. */
  let stray: string[] | undefined;
  const endRun = (mayBeCut: boolean): void => {
    const found = current?.verify();
    if (current && !found && !mayBeCut) stored.damaged++;
    // A run that failed is tried again, since the cause may have been the machine's. Not so in
    // a fit, whose later tries depend on the failure.
    if (found && (search || found.report.ended !== "error")) {
      stored.runs.delete(found.run);
      stored.runs.set(found.run, found);
    }
  };
  for (const cells of rows) {
    index++;
    stored.empty = false;
    stored.otherColumns = !sameColumns || !isBlank(names.slice(header.length));
    const stamp = parseStamp(cells.findLast((cell) => cell.trim() !== ""));
    if (stamp && stamp.settings !== origin.settings) return { ...stored, otherSettings: true };
    if (stamp && stamp.code !== origin.code && stored.code !== "other") {
      stored.code = stamp.code ? "other" : "unknown";
    }
    if (stray) stored.damaged++;
    const whole = stamp && cells.findLastIndex((cell) => cell.trim()) === header.length - 1;
    if (whole) {
      const values = valuesOf(cells, columns);
      if (!current || stray || current.first[0] !== values[0]) {
        endRun(false);
        current = new RunRows(columns, values, stamp, index);
      }
      current.add(values, index);
    }
    stray = whole ? undefined : cells;
  }
  // A kill can cut the file anywhere, and so leave part of a row, or some of the rows of a run.
  const wasCut = stray && /^\d+$/.test(stray[0]) && stray.length <= header.length;
  if (stray && !wasCut) stored.damaged++;
  endRun(columns.tail > columns.body);
  return stored;
}

/** Rows that are written at once. */
const BATCH = 1000;

/**
 * Replaces the file by one with the study's header and the stored runs, in the form that a sweep
 * writes. `beforeReplacing` is the last chance to keep the old file.
 */
export function rewrite(
  file: ResultsFile,
  { columns, method: { origin } }: Study,
  { separator, runs }: Stored,
  beforeReplacing: () => void,
): void {
  const rows = file.rows(separator).drop(1);
  file.replace(() => {
    const parts = [{ run: 0, text: lineOf(columns.header) }];
    let index = 0;
    for (const { run, checksum, from, to } of runs.values()) {
      for (; index < to; index++) {
        const cells = rows.next().value!;
        if (index < from) continue;
        parts.push({ run, text: lineOf([...valuesOf(cells, columns), stampOf(origin, checksum)]) });
        if (parts.length >= BATCH) file.write(parts.splice(0));
      }
    }
    file.write(parts);
    beforeReplacing();
  });
}
