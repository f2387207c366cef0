// What a fit prints at its end.

import { count, show } from "../../../errors/mistake.ts";
import { commandLine, setFlags } from "../../cli/shell.ts";
import { scoreOf } from "../plan/fit.ts";
import type { Study } from "../plan/study.ts";
import type { Reports } from "../results/reports.ts";
import { notesOf, tableOf, tablesOf } from "./summary.ts";

/** A value within this share of its range from an end is at the edge. A whole number must be at it. */
const EDGE = 0.01;

function edgeNotes({ design, search, method }: Study): string[] {
  return search!.axes.flatMap(({ low, high, whole, width }, n) => {
    const name = design.names[n], best = search!.tries[search!.best][n];
    const end = [low, high].find((end) => Math.abs(best - end) <= (whole ? 0 : EDGE * width));
    if (end === undefined) return [];
    const { min, max } = method.declarations.params.find((param) => param.name === name)!.range;
    const advice = end === min || end === max
      ? "which is also the parameter's own limit."
      : `so a better one may lie ${end === low ? "below" : "above"} ${end}. Widen the range.`;
    return `The best value of ${show(name)} is at the edge of its range, ${advice}`;
  });
}

/** The reasons to doubt a fit's answer. */
export function fitNotes(study: Study, reports: Reports): string[] {
  const { tries, settled, measure } = study.search!;
  const unscored = tries.filter((_, n) => scoreOf(study, reports.get, n) === Infinity).length;
  return [
    ...edgeNotes(study),
    !settled && `The search used all its ${count(tries.length)} tries before it had settled.`,
    unscored > 0 &&
    `${count(unscored)} of ${count(tries.length)} tries count as the worst, since a run failed ` +
      `or gave no finite number for ${show(measure)}.`,
  ].filter((note) => note !== false);
}

export function fitSummary(study: Study, reports: Reports): string {
  const { design, design: { names } } = study;
  const { tries, best, axes, spans, settled, measure } = study.search!;
  const rows = axes.map(({ low, high }, n) => [
    names[n],
    `${tries[best][n]}`,
    `${low} to ${high}`,
    settled ? "" : spans[n]?.join(" to ") ?? "",
  ]);
  const line = { labels: [], reports: reports.of(design.runsOf(best)), pooled: false };
  const sets = setFlags(design.job(design.runsOf(best)[0]).params);
  return [
    `Of ${count(tries.length)} tries, this one has the least mean of ${show(measure)}:\n` +
    tableOf(["parameter", "best", "range", "still searching"], rows),
    ...tablesOf(study, [], [line]),
    [`To run it: ${commandLine(sets)}`, ...fitNotes(study, reports), ...notesOf(study, reports)]
      .join("\n"),
  ].join("\n\n");
}
