// Numbers as spreadsheets, R and pandas write them, with a decimal point or a decimal comma.

import type { Sheet } from "./sheet.ts";

/** A decimal mark. The other of the two may stand between thousands. */
type Mark = "." | ",";

const NUMERALS: Record<Mark, RegExp> = {
  ".": /^[-+]?(\d+(\.\d*)?|\.\d+|[1-9]\d{0,2}([,\s'’]\d{3})+(\.\d*)?)(e[-+]?\d+)?$/i,
  ",": /^[-+]?(\d+(,\d*)?|,\d+|[1-9]\d{0,2}([.\s'’]\d{3})+(,\d*)?)(e[-+]?\d+)?$/i,
};

/** A number such as 1,234, whose comma or point could mark either a fraction or thousands. */
const AMBIGUOUS = /^[-+\u2212]?[1-9]\d{0,2}([,.])\d{3}$/;

function readWith(mark: Mark, cell: string): number | undefined {
  const text = cell.replace("\u2212", "-");
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (!NUMERALS[mark].test(text)) return undefined;
  return Number(text.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."));
}

/** The number in a cell. If the cell has two meanings, this is either of them. */
const read = (cell: string): number | undefined => readWith(".", cell) ?? readWith(",", cell);

export function isNumeral(cell: string): boolean {
  return read(cell) !== undefined;
}

/** Whether a cell is blank, or has what some program writes for a missing number. */
export function isMissing(cell: string): boolean {
  return /^(|NA|#?N\/A|NaN|null)$/i.test(cell);
}

/** Reads the numbers of one file. */
export class Numerals {
  /** The marks that the file's other numbers use for a fraction, and between thousands. */
  readonly #decimal = new Set<string>();
  readonly #thousands = new Set<string>();

  /** `columns` are the indexes of the sheet's columns of numbers. */
  constructor({ separator, rows }: Sheet, columns: number[]) {
    for (const { cells } of rows) for (const column of columns) this.#learnFrom(cells[column]);
    if (separator === "," && !this.#decimal.has(",")) this.#decimal.add(".");
  }

  /** The number in a cell, if any. One with two meanings throws what `refuse` makes of it. */
  read(cell: string, refuse: (problem: string) => Error): number | undefined {
    const mark = cell.match(AMBIGUOUS)?.[1] as Mark | undefined;
    if (mark === undefined) return read(cell);
    const whole = cell.replace(mark, "");
    if (this.#decimal.has(mark) === this.#thousands.has(mark)) {
      throw refuse(
        `is ${cell}, which has two meanings. Write ${whole}, or ${cell}0 for a fraction.`,
      );
    }
    return readWith(mark, this.#decimal.has(mark) ? cell : whole);
  }

  #learnFrom(cell: string): void {
    if (!/[.,]/.test(cell) || AMBIGUOUS.test(cell) || !isNumeral(cell)) return;
    const [decimal, thousands] = readWith(".", cell) === undefined ? [",", "."] : [".", ","];
    if (cell.includes(decimal)) this.#decimal.add(decimal);
    if (cell.includes(thousands)) this.#thousands.add(thousands);
  }
}
