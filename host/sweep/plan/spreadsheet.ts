// The cells of CSV as spreadsheets and editors save it.

/** What may stand between the cells of a row. */
export const SEPARATORS = [",", ";", "\t", "|"];

export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

/** A cell's number or boolean, as a spreadsheet may spell it: `TRUE` or `1,5E-07`. */
export function parseCell(cell: string): number | boolean | undefined {
  const text = cell.trim().replace("\u2212", "-").replace(",", ".");
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined;
}
