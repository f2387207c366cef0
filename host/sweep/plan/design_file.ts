import { dsvFormat } from "../../../deps/d3_dsv.ts";
import { likeliest, unknown } from "../../../errors/checks.ts";
import { show, UsageError } from "../../../errors/mistake.ts";
import { ParamError, type Params, type ParamSubject, type Scalar } from "../../../input/params.ts";
import { textIn } from "../../csv/cells.ts";
import { failing } from "../../files.ts";
import type { Factor } from "./design.ts";
import { isBlank, parseCell, SEPARATORS } from "./spreadsheet.ts";

const normalize = (text: string): string =>
  text.normalize().trim().toLowerCase().replace(/[\s_]+/g, " ");

/** The known name that equals `text`, or else the only one that differs just in case and spaces. */
function matchOf(text: string, known: readonly string[]): string | undefined {
  if (known.includes(text.trim())) return text.trim();
  const alike = known.filter((name) => normalize(name) === normalize(text));
  return alike.length === 1 ? alike[0] : undefined;
}

/** A number such as 1,234, whose comma or point could mark either a fraction or thousands. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}[,.]\d{3}$/;

function hasDecimalComma(cell: string): boolean {
  return cell.includes(",") && parseCell(cell) !== undefined && !AMBIGUOUS.test(cell.trim());
}

/** `decimal` is the file's decimal separator: a point or a comma. */
function valueFor(param: ParamSubject, cell: string, decimal: string): Scalar {
  const { name, fallback, range: { options } } = param, text = cell.trim();
  const refuse = (problem: string) => new ParamError(name, `${show(name)} ${problem}`);
  if (text === "") throw refuse("has no value.");
  if (typeof fallback === "string") {
    return param.parse(options && matchOf(text, options as string[]) || textIn(text));
  }
  if (AMBIGUOUS.test(text) && !text.includes(decimal)) {
    const ways = `${text.replace(/[,.]/, "")} or ${text.replace(/[,.]/, decimal)}`;
    throw refuse(`is ${text}, which has two meanings. Write ${ways}.`);
  }
  const value = parseCell(text);
  if (typeof fallback === "boolean" && (value === 0 || value === 1)) return value === 1;
  return param.parse(value ?? text);
}

function accepts(param: ParamSubject, cell: string, decimal: string): boolean {
  try {
    valueFor(param, cell, decimal);
    return true;
  } catch {
    return false;
  }
}

/** The combinations in a CSV file, whose header names parameters. */
export function readDesign(path: string, params: Params): Factor {
  const bytes = failing(`read ${path}`, () => Deno.readFileSync(path));
  const text = new TextDecoder().decode(bytes), known = [...params.all.keys()];
  if (/[\0\ufffd]/.test(text)) {
    throw new UsageError(`${path} is not text in UTF-8. Save it as "CSV UTF-8".`);
  }
  // Of the first 20 rows, split by each separator, the header is the one with the most parameters.
  const namesIn = (cells: string[]) => cells.filter((cell) => matchOf(cell, known)).length;
  const { separator, at } = SEPARATORS.flatMap((separator) =>
    dsvFormat(separator).parseRows(text.slice(0, 1 << 16)).slice(0, 20)
      .map((cells, at) => ({ separator, at, score: namesIn(cells) - +isBlank(cells) }))
  ).reduce((best, each) => each.score > best.score ? each : best, {
    separator: ",",
    at: 0,
    score: -1,
  });
  const table = dsvFormat(separator).parseRows(text), header = table[at] ?? [];
  const refuse = (row: number, problem: string) =>
    new UsageError(`${path}, row ${row + 1}: ${problem}`);

  const body = table.slice(at + 1).filter((cells) => !isBlank(cells));
  const decimal = body.some((cells) => cells.some(hasDecimalComma)) ? "," : ".";
  const columns = header.map((cell) => params.all.get(matchOf(cell, known) ?? ""));
  const unset = [...params.all.values()].filter((param) => !columns.includes(param));
  header.forEach((cell, n) => {
    if (columns[n] || cell.trim() === "") return;
    // A column of notes is ignored, unless it could be a parameter under a wrong name.
    const takesAll = (param: ParamSubject): boolean =>
      body.every((cells) => accepts(param, cells[n] ?? "", decimal));
    if (likeliest(cell.trim(), known) || unset.some(takesAll) || !columns.some(Boolean)) {
      throw refuse(at, `the header has an ${unknown("parameter", cell.trim(), known)}`);
    }
    console.error("%s", `${path}: the column ${show(cell)} is no parameter, and is passed over.`);
  });
  const rows = table.flatMap((cells, row) => {
    if (row <= at || isBlank(cells)) return [];
    const stray = cells.find((cell, n) => cell.trim() !== "" && !header[n]?.trim());
    if (stray) throw refuse(row, `${show(stray)} is in a column that the header does not name.`);
    try {
      return [columns.flatMap((param, n) => param ? valueFor(param, cells[n] ?? "", decimal) : [])];
    } catch (error) {
      throw error instanceof ParamError ? refuse(row, error.message) : error;
    }
  });
  if (rows.length === 0) {
    throw new UsageError(`${path} needs a header of parameters, and a row for each combination.`);
  }
  return { names: columns.flatMap((param) => param?.name ?? []), rows };
}
