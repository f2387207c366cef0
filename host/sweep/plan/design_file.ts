import { likeliest, unknown } from "../../../errors/checks.ts";
import { show, UsageError } from "../../../errors/mistake.ts";
import { ParamError, type Params, type ParamSubject, type Scalar } from "../../../input/params.ts";
import { Numerals } from "../../../measure/data/numerals.ts";
import { type Refuse, sheetOf } from "../../../measure/data/sheet.ts";
import { textIn } from "../../csv/cells.ts";
import { failing } from "../../files.ts";
import type { Factor } from "./design.ts";

const normalize = (text: string): string =>
  text.normalize().trim().toLowerCase().replace(/[\s_]+/g, " ");

/** The known name that equals `text`, or else the only one that differs just in case and spaces. */
function matchOf(text: string, known: readonly string[]): string | undefined {
  if (known.includes(text.trim())) return text.trim();
  const alike = known.filter((name) => normalize(name) === normalize(text));
  return alike.length === 1 ? alike[0] : undefined;
}

/** A cell as a value of a parameter. The parameter gives the kind, so text such as 1.50 is kept. */
function valueFor(param: ParamSubject, cell: string, numerals: Numerals): Scalar {
  const { name, fallback, range: { options } } = param;
  const refuse = (problem: string) => new ParamError(name, `${show(name)} ${problem}`);
  if (cell === "") throw refuse("has no value.");
  if (typeof fallback === "string") {
    return param.parse(options && matchOf(cell, options as string[]) || textIn(cell));
  }
  const number = numerals.read(cell, refuse);
  if (typeof fallback === "number") return param.parse(number ?? cell);
  if (number === 0 || number === 1) return number === 1;
  return param.parse(matchOf(cell, ["true", "false"]) ?? cell);
}

function accepts(param: ParamSubject, cell: string, numerals: Numerals): boolean {
  try {
    valueFor(param, cell, numerals);
    return true;
  } catch {
    return false;
  }
}

/** The combinations in a CSV file, whose header names parameters. */
export function readDesign(path: string, params: Params): Factor {
  const text = failing(`read ${path}`, () => Deno.readTextFileSync(path));
  const known = [...params.all.keys()];
  const refuse: Refuse = (row, problem) => new UsageError(`${path}, row ${row}: ${problem}`);
  const sheet = sheetOf(text, refuse, (name) => matchOf(name, known) !== undefined);
  const { header, rows } = sheet;
  const columns = header.cells.map((name) => params.all.get(matchOf(name, known) ?? ""));
  const numeric = columns.flatMap((param, n) => typeof param?.fallback === "number" ? n : []);
  const numerals = new Numerals(sheet, numeric);

  const unset = [...params.all.values()].filter((param) => !columns.includes(param));
  header.cells.forEach((name, n) => {
    if (columns[n] || name === "") return;
    // A column of notes is ignored, unless it could be a parameter under a wrong name.
    const takesAll = (param: ParamSubject): boolean =>
      rows.every(({ cells }) => accepts(param, cells[n], numerals));
    if (likeliest(name, known) || unset.some(takesAll) || !columns.some(Boolean)) {
      throw refuse(header.number, `the header has an ${unknown("parameter", name, known)}`);
    }
    console.error("%s", `${path}: the column ${show(name)} is no parameter, and is passed over.`);
  });
  if (rows.length === 0) {
    throw new UsageError(`${path} needs a header of parameters, and a row for each combination.`);
  }
  return {
    names: columns.flatMap((param) => param?.name ?? []),
    rows: rows.map(({ number, cells }) => {
      try {
        return columns.flatMap((param, n) => param ? valueFor(param, cells[n], numerals) : []);
      } catch (error) {
        throw error instanceof ParamError ? refuse(number, error.message) : error;
      }
    }),
  };
}
