// The function `sweep`: from its options to a request, and from the results to rows.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { checkBoolean, checkOptions, checkText, whole, wrong } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import { isScalar } from "../../input/params.ts";
import { LAST_SEED } from "../../math/seeds.ts";
import { checkLength } from "../../simulation.ts";
import { fitNotes } from "./analysis/fit_summary.ts";
import { lengthNote } from "./analysis/summary.ts";
import type { SweepOptions, SweepRow } from "./options.ts";
import { scoreOf } from "./plan/fit.ts";
import type { Request } from "./plan/request.ts";
import { geometricRange, type Range } from "./plan/values.ts";
import type { Results } from "./results/reports.ts";
import { runSweep } from "./sweep.ts";

const CALL = "sweep";

const OPTIONS =
  "params sample fit repeats seed ticks seconds every table out resume shard workers simulation"
    .split(" ");

type Values = Pick<Request, "factors" | "ranges" | "fixed">;

function valuesOfRows(rows: readonly Record<string, never>[]): Values {
  if (rows.length === 0) {
    throw mistake(CALL, "params is an empty list, so there is nothing to run.");
  }
  const names = Object.keys(Object(rows[0]));
  const cells = rows.map((row, n) => {
    const same = typeof row === "object" && row !== null &&
      Object.keys(row).length === names.length && names.every((name) => isScalar(row[name]));
    if (same) return names.map((name) => row[name]);
    throw wrong(
      CALL,
      `params[${n}]`,
      "an object with a value for each parameter of the first",
      row,
    );
  });
  return { factors: [{ names, rows: cells }], ranges: [], fixed: {} };
}

function valuesOf(params: NonNullable<SweepOptions["params"]>): Values {
  if (Array.isArray(params)) return valuesOfRows(params);
  if (typeof params !== "object" || params === null) {
    throw wrong(CALL, "params", "lists by name, or a list of rows", params);
  }
  const values: Values = { factors: [], ranges: [], fixed: {} };
  for (const [name, given] of Object.entries(params)) {
    const { from, to, factor } = Object(given) as Range & { factor?: number };
    const list: unknown[] = Symbol.iterator in Object(given) ? [...given] : [];
    if (isScalar(given)) values.fixed[name] = given;
    else if (list.length > 0 && list.every(isScalar)) {
      values.factors.push({ names: [name], rows: list.map((value) => [value]) });
    } else if (Number.isFinite(from) && Number.isFinite(to)) {
      checkOptions(CALL, given, ["from", "to", "factor"]);
      if (factor === undefined) values.ranges.push([name, { from, to }]);
      else values.factors.push(geometricRange(name, { from, to }, factor));
    } else {
      const wanted = "a value, a list of one or more values, or a range { from, to }";
      throw wrong(CALL, `parameter ${show(name)}`, wanted, given);
    }
  }
  return values;
}

function requestOf(module: string | URL, options: SweepOptions): Request {
  if (typeof module !== "string" && !(module instanceof URL)) {
    const wanted =
      'the URL of a module, as in import.meta.resolve("./model.ts"), for workers to load';
    throw wrong(CALL, "the first argument", wanted, module);
  }
  checkOptions(CALL, options, OPTIONS);
  checkLength(CALL, options);
  const { params = {}, seed, shard, out = [], table, fit, simulation: name } = options;
  for (const key of ["sample", "repeats", "every", "workers"] as const) {
    whole(CALL, key, options[key] ?? 1, 1, key === "workers" ? 1024 : Infinity);
  }
  whole(CALL, "seed", seed ?? 0, 0, LAST_SEED);
  if (shard !== undefined) {
    whole(CALL, "shard[0]", shard[0], 1, whole(CALL, "shard[1]", shard[1], 1));
  }
  const files = [out].flat(), values = valuesOf(params);
  const names = [["table", table ?? ""], ["fit", fit ?? ""]];
  for (const [key, text] of [...names, ...files.map((file) => ["out", file])]) {
    checkText(CALL, key, text);
  }
  checkBoolean(CALL, "resume", options.resume ?? false);
  if (values.ranges.length > 0 !== ((options.sample ?? fit) !== undefined)) {
    throw mistake(CALL, "a range { from, to } and the option sample or fit go together.");
  }
  const isUrl = /^[a-z]{2,}:/.test(`${module}`);
  const target = { module: isUrl ? `${module}` : pathToFileURL(resolve(`${module}`)).href, name };
  return { ...options, ...values, target, simulation: undefined, out: files };
}

/** Puts the rows of a fit's best try first, and so on to its worst. */
function bestFirst(rows: SweepRow[], { study, reports }: Results): SweepRow[] {
  const scores = study.search!.tries.map((_, n) => scoreOf(study, reports.get, n));
  const score = ({ run }: SweepRow): number => scores[study.design.combinationOf(run)];
  // Infinity minus Infinity is NaN.
  return rows.sort((a, b) => score(a) - score(b) || 0);
}

function rowsFrom(results: Results): SweepRow[] {
  const { file, study, study: { columns, search }, reports } = results;
  for (const note of [...search ? fitNotes(study, reports) : [], lengthNote(study, reports)]) {
    if (note) console.error("%s", note);
  }
  const names = columns.header.slice(0, -1);
  const rows = file.rows().drop(1).map((cells) => {
    const row: SweepRow = {};
    names.forEach((name, n) => row[name] = columns.valueAt(n, cells[n]));
    return row;
  }).toArray();
  return search ? bestFirst(rows, results) : rows;
}

export function sweepFromCode(module: string | URL, options: SweepOptions): Promise<SweepRow[]> {
  return runSweep(requestOf(module, options), rowsFrom);
}
