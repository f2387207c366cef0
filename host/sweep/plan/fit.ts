// A fit is a sweep whose design grows by a round of tries whenever all its runs have finished.

import type { Value } from "../../csv/cells.ts";
import { Design } from "./design.ts";
import type { Study } from "./study.ts";

/** Gives what the measures of a finished run report. A run that failed has no values. */
type ReportOf = (run: number) => { values: Value[] } | undefined;

/**
 * The mean of the fitted measure in a try. It is Infinity unless every run gave a number, since a
 * mean of only the runs that succeed could be the least for that very reason.
 */
export function scoreOf({ design, columns, search }: Study, reportOf: ReportOf, n: number): number {
  const measure = columns.measures.indexOf(search!.measure);
  const total = design.runsOf(n).reduce((sum, run) => {
    const value = reportOf(run)!.values[measure];
    return sum + (typeof value === "string" ? NaN : Number(value));
  }, 0);
  return Number.isFinite(total) ? total / design.repeats : Infinity;
}

/** Adds the runs of a fit's next round to a study whose runs have finished, if there is one. */
export function addRound(study: Study, reportOf: ReportOf): boolean {
  const { search, design, runs } = study;
  if (!search?.advance((n) => scoreOf(study, reportOf, n))) return false;
  while (runs.length < design.runs) runs.push(runs.length + 1);
  return true;
}

/** A copy of a study that has not begun, with all the rounds that some stored runs lead to. */
export function replayed(study: Study, reportOf: ReportOf): Study {
  if (!study.search) return study;
  const search = study.search.restarted(), { names, fixed, repeats, seed } = study.design;
  const design = new Design([{ names, rows: search.tries }], fixed, repeats, seed);
  const copy = { ...study, search, design, runs: [...study.runs] };
  while (copy.runs.every(reportOf) && addRound(copy, reportOf));
  return copy;
}
