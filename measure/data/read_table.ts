import { wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import { isMissing, isNumeral, Numerals } from "./numerals.ts";
import { isBlank, type Refuse, sheetOf } from "./sheet.ts";

const refuse: Refuse = (row, problem) => mistake("readTable", `row ${row}: ${problem}`);

/** Whether digits would be lost in a number: a leading zero, or more than a number can hold. */
function isCode(cell: string): boolean {
  return /^0\d/.test(cell) || /^\d+$/.test(cell) && !Number.isSafeInteger(Number(cell));
}

function kindOf(cells: string[]): "number" | "boolean" | "text" {
  const given = cells.filter((cell) => !isMissing(cell));
  const numerals = given.filter(isNumeral);
  if (numerals.length >= given.length / 2) return numerals.some(isCode) ? "text" : "number";
  return given.every((cell) => /^(true|false)$/i.test(cell)) ? "boolean" : "text";
}

/**
 * Reads the text of a CSV file, and gives an object for each row under its header. Numbers and
 * booleans are converted, a column of codes such as 01234 stays text, and a blank is undefined.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { readTable } from "../../mod.ts";
 *
 * const towns = readTable('town,code,people\n"Newcastle, Upper",01234,950');
 * assert.deepEqual(towns, [{ town: "Newcastle, Upper", code: "01234", people: 950 }]);
 * ```
 */
export function readTable<
  // deno-lint-ignore no-explicit-any
  Row = Record<string, any>,
>(text: string): Row[] {
  if (typeof text !== "string") throw wrong("readTable", "the table", "the text of a file", text);
  if (/^[^\n\r]*\.(csv|tsv|txt)$/i.test(text)) {
    throw mistake(
      "readTable",
      "it takes a file's text, not its name. Get the text with " +
        `import text from ${show(text)} with { type: "text" }.`,
    );
  }
  const sheet = sheetOf(text, refuse), { header, rows } = sheet;
  if (isBlank(header.cells)) throw mistake("readTable", "the text is empty.");
  const columns = header.cells.flatMap((name, at) => {
    const cells = rows.map(({ cells }) => cells[at]);
    return name === "" && !cells.some(Boolean) ? [] : { name, at, kind: kindOf(cells) };
  });
  const numeric = columns.filter(({ kind }) => kind === "number").map(({ at }) => at);
  const numerals = new Numerals(sheet, numeric);
  return rows.map(({ number, cells }) =>
    Object.fromEntries(columns.map(({ name, at, kind }) => {
      const cell = cells[at];
      if (kind === "text") return [name, cell || undefined];
      if (isMissing(cell)) return [name, undefined];
      if (kind === "boolean") return [name, cell.toLowerCase() === "true"];
      const value = numerals.read(cell, (problem) => refuse(number, `${show(name)} ${problem}`));
      return [name, value ?? cell];
    })) as Row
  );
}
