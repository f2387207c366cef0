import { csvFormatValue } from "../../deps/d3_dsv.ts";
import type { Scalar } from "../../input/params.ts";

/** What a cell holds. Undefined is a blank. */
export type Value = Scalar | undefined;

const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/** A value as a cell. A spreadsheet would run text that begins like a formula, so that gets a `'`. */
export function cell(value: Value): string {
  return typeof value === "string" && FORMULA.test(value) ? `'${value}` : String(value ?? "");
}

/** The text that `cell` was given. */
export function textIn(cell: string): string {
  return cell[0] === "'" && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** Values with commas between them. */
export function joined(values: readonly Value[]): string {
  let text = "";
  for (let n = 0; n < values.length; n++) {
    const value = values[n];
    if (n > 0) text += ",";
    text += typeof value === "string" ? csvFormatValue(cell(value)) : value ?? "";
  }
  return text;
}

/** One row, with its line break. */
export function lineOf(values: readonly Value[]): string {
  return `${joined(values)}\n`;
}

/** Names for columns. One that is `reserved`, or already taken, gets a number. */
export function uniqueNames(names: readonly string[], reserved: readonly string[]): string[] {
  const taken = new Set(reserved);
  return names.map((name) => {
    let free = name;
    for (let n = 2; taken.has(free) || free !== name && names.includes(free); n++) {
      free = `${name}_${n}`;
    }
    taken.add(free);
    return free;
  });
}
