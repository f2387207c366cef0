import { csvFormatRow } from "../deps/d3_dsv.ts";
import type { Engine } from "../instance.ts";
import type { Scalar } from "../model/params.ts";

/** A value as a cell. A spreadsheet would run text that begins like a formula, so that gets a `'`. */
export function cell(value: Scalar | undefined): string {
  return typeof value === "string" && /^\s*[=+\-@]|^[\t\r]/.test(value)
    ? `'${value}`
    : String(value ?? "");
}

/** One row of cells, with its line break. */
export function lineOf(cells: string[]): string {
  return `${csvFormatRow(cells)}\n`;
}

/** Names for columns. One that is already taken gets a number. */
export function uniqueNames(names: string[]): string[] {
  const unique = new Set<string>();
  for (const name of names) {
    let free = name;
    for (let n = 2; unique.has(free); n++) free = `${name}_${n}`;
    unique.add(free);
  }
  return [...unique];
}

/** Writes an instance's measures as CSV: a header, a row now, and a row after each tick. */
export function tabulate(
  { series: { latest }, clock, afterTick }: Engine,
  write: (line: string) => void,
): void {
  const row = (): void =>
    write(lineOf([clock.count, clock.count / clock.rate, ...latest.values()].map(cell)));
  write(lineOf(uniqueNames(["tick", "time", ...latest.keys()]).map(cell)));
  row();
  afterTick.add(row);
}
