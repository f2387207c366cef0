// From the text of a CSV file, as people really save it, to a header and rows of cells.

import { parseCsv } from "../../deps/papaparse.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, show } from "../../errors/mistake.ts";

/** What may stand between the cells of a row. */
export const SEPARATORS = [",", ";", "\t", "|"];

/** How much of a file is looked at to find its separator and its header. */
const FIRST_ROWS = 50, FIRST_CHARACTERS = 1 << 18;

/** Makes the error for a problem in a row. Rows count from 1, as in a spreadsheet. */
export type Refuse = (row: number, problem: string) => Error;

/** A row of a file, with its cells trimmed. */
export interface Row {
  number: number;
  cells: string[];
}

export interface Sheet {
  separator: string;
  /** Its first cell may be blank, since R and pandas give no name to their column of row names. */
  header: Row;
  /** The rows under the header that are not blank. Each has as many cells as the header. */
  rows: Row[];
}

export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

function rowsOf(table: string[][]): Row[] {
  return table.map((cells, n) => ({ number: n + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => !isBlank(cells));
}

/** Whether a row has more than a title has: anything after its first cell. */
const isSplit = ({ cells }: Row): boolean => !isBlank(cells.slice(1));

const hasOnlyNumbers = ({ cells }: Row): boolean =>
  cells.every((cell) => /^[-+]?\.?\d[-+\d.,e]*$/i.test(cell));

/** The first row that is not a title. If most rows are not split, the file has just one column. */
function headerAmong(rows: Row[]): Row {
  const at = rows.findIndex(isSplit), split = rows.filter(isSplit).length;
  const isTable = split >= 2 && split > (rows.length - at) / 2 && !hasOnlyNumbers(rows[at]);
  return isTable ? rows[at] : rows[0];
}

/**
 * The separator is the one that gives the most rows as wide as their header. Expected names come
 * before that: a row with the most of them is the header, wherever it is.
 */
function layoutOf(text: string, isExpected: (name: string) => boolean) {
  const start = text.slice(0, FIRST_CHARACTERS);
  const expectedIn = ({ cells }: Row): number => cells.filter(isExpected).length;
  return SEPARATORS.flatMap((delimiter) => {
    const rows = rowsOf(parseCsv(start, { delimiter, newline: "\n", preview: FIRST_ROWS }).data);
    if (rows.length === 0) return [];
    const header = rows.reduce((a, b) => expectedIn(b) > expectedIn(a) ? b : a, headerAmong(rows));
    const width = header.cells.length;
    const alike = rows.filter(({ cells }) => cells.length === width).length;
    // Any separator that the file lacks gives one column, so that counts least.
    const fitting = width === 1 ? alike - rows.length : alike;
    return { separator: delimiter, at: header.number, expected: expectedIn(header), fitting };
  }).sort((a, b) => b.expected - a.expected || b.fitting - a.fitting).at(0);
}

function checkHeader(header: Row, refuse: Refuse): void {
  const { number, cells } = header;
  if (hasOnlyNumbers(header)) throw refuse(number, "it has only numbers. Put names above it.");
  const names = new Set<string>();
  for (const name of cells) {
    if (names.has(name)) throw refuse(number, `two columns have the name ${show(name)}.`);
    if (name !== "") names.add(name);
  }
}

/** Refuses a row whose cells may have slipped into the wrong columns. */
function checkRow({ number, cells }: Row, names: string[], refuse: Refuse): void {
  const stray = cells.find((cell, n) => n > 0 && cell !== "" && !names[n]);
  if (stray) throw refuse(number, `${show(stray)} is in a column that the header does not name.`);
}

/** Splits a file into cells. `isExpected` tells the names that its header is likely to have. */
export function sheetOf(
  file: string,
  refuse: Refuse,
  isExpected: (name: string) => boolean = () => false,
): Sheet {
  const checkSize = (size: number, what: string): void => {
    if (size <= LIMITS.table) return;
    throw refuse(
      1,
      `the table has ${count(size)} ${what}, and the limit is ${count(LIMITS.table)}.`,
    );
  };
  checkSize(file.length, "characters");
  const text = file.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const { separator = ",", at = 1 } = layoutOf(text, isExpected) ?? {};
  const { data, errors } = parseCsv(text, { delimiter: separator, newline: "\n" });
  const rowWith = (pattern: RegExp): number =>
    data.findIndex((cells) => cells.some((cell) => pattern.test(cell))) + 1;
  const undecoded = rowWith(/[\0\ufffd]/), spaced = rowWith(/^ +"/);
  if (undecoded) throw refuse(undecoded, 'it is not text in UTF-8. Save the file as "CSV UTF-8".');
  if (errors.length > 0) {
    throw refuse(
      errors[0].row + 1,
      'a cell begins with a quote and does not end with one. Close it, and write "" for a quote ' +
        "inside it.",
    );
  }
  if (spaced) throw refuse(spaced, "a space stands before a cell's opening quote. Remove it.");
  const [header = { number: at, cells: [""] }, ...rows] = rowsOf(data)
    .filter(({ number }) => number >= at);
  checkHeader(header, refuse);
  checkSize(rows.length * header.cells.length, "cells");
  for (const row of rows) {
    checkRow(row, header.cells, refuse);
    row.cells = header.cells.map((_, n) => row.cells[n] ?? "");
  }
  return { separator, header, rows };
}
