// A sweep's figure: its charts, from the results, and the words around them.

import { count, UsageError } from "../../../errors/mistake.ts";
import { loadGraphics } from "../../../platform/graphics.ts";
import type { Study } from "../plan/study.ts";
import type { Results } from "../results/reports.ts";
import { joined, settingIn } from "./labels.ts";
import {
  MOST_SETTINGS,
  type Panel,
  reportPanels,
  seriesPanels,
  type Tallies,
  tryPanels,
} from "./panels.ts";
import { writeSheet } from "./sheet.ts";
import { Tally } from "./statistics.ts";
import { tallyOf } from "./summary.ts";

/** A finished sweep. A fit adds its measure, its best combination, and a series of that one. */
type Drawn = Results & { fit?: { measure: number; best: number; series: Results } };

/** The most charts in a figure, and about the most points on the line of a series. */
const MOST_CHARTS = 80, MOST_POINTS = 500;

/** Refuses, before any run, a figure that could not be made. */
export async function checkFigure(study: Study): Promise<void> {
  if (!study.search) checkPanels(study);
  await loadGraphics();
}

function checkPanels(study: Study): void {
  const { combinations } = study.design;
  if (study.method.every !== undefined && combinations > MOST_SETTINGS) {
    throw new UsageError(
      `A figure of series can show ${MOST_SETTINGS} combinations, not ${count(combinations)}.`,
    );
  }
  const charts =
    (study.method.every === undefined ? reportPanels : seriesPanels)(study, () => []).length;
  if (charts > MOST_CHARTS) {
    throw new UsageError(
      `That figure would have ${count(charts)} charts, and the limit is ${MOST_CHARTS}.`,
    );
  }
}

/**
 * Each measure over time, read from the file. A run that has stopped counts with its last values,
 * since a mean of only the runs that last longest would mislead.
 */
function seriesOf({ study, file, reports }: Results): Tallies {
  const { design, columns, method, program } = study;
  const longest = reports.all().reduce((most, { ticks }) => Math.max(most, ticks), 0);
  const stride = method.every! * Math.max(1, Math.ceil(longest / method.every! / MOST_POINTS));
  const ticks = Array.from(
    { length: Math.ceil(longest / stride) + 1 },
    (_, n) => Math.min(n * stride, longest),
  );
  const all = Array.from(
    { length: design.combinations },
    () =>
      columns.measures.map(() =>
        ticks.map((tick) => ({ time: tick / program.rate, tally: new Tally() }))
      ),
  );
  for (const cells of file.rows().drop(1)) {
    const run = Number(cells[0]), tick = Number(cells[columns.body]), report = reports.get(run)!;
    if (report.ended === "error" || tick % stride !== 0 && tick < report.ticks) continue;
    const from = Math.ceil(tick / stride), to = tick === report.ticks ? ticks.length : from + 1;
    all[design.combinationOf(run)].forEach((points, measure) => {
      // The body begins with the tick and the time.
      const column = columns.body + 2 + measure;
      const value = columns.valueAt(column, cells[column]);
      for (let n = from; n < to; n++) points[n].tally.add(value);
    });
  }
  return (combination, measure) => all[combination][measure];
}

/** What the runs of each combination report. */
function reportsOf({ study, reports }: Results): Tallies {
  return (combination, measure) => {
    const some = reports.of(study.design.runsOf(combination));
    return some.length > 0 ? [{ tally: tallyOf(some, measure) }] : [];
  };
}

/** A fit shows its best runs in the plots that have data, or else in all, and then its tries. */
function panelsOf(results: Drawn): Panel[] {
  const { study, fit } = results;
  if (fit) {
    const { series } = fit, { plots } = series.study.method.declarations;
    const observed = plots.filter(({ data }) => data.x.length > 0);
    return [
      ...seriesPanels(series.study, seriesOf(series), observed.length > 0 ? observed : plots),
      ...tryPanels(study, reportsOf(results), fit.measure, fit.best),
    ];
  }
  return study.method.every === undefined
    ? reportPanels(study, reportsOf(results))
    : seriesPanels(study, seriesOf(results));
}

function hasNumbers(panel: Panel): boolean {
  const lists = "cells" in panel ? [panel.values] : panel.traces.map(({ y }) => y);
  return lists.some((list) => list.some(Number.isFinite));
}

/** What the marks stand for, and the values that no axis shows. */
function subtitleOf({ study, reports, fit }: Drawn, panels: Panel[]): string {
  const { design, design: { repeats } } = study, fixed = Object.entries(design.fixed);
  const best = fit && design.valuesOf(fit.best)
    .map((value, n): [string, number] => [design.names[n], +Number(value).toPrecision(4)]);
  const whole = reports.size === design.runs && reports.failures === 0;
  const intervals = panels.some((panel) => "traces" in panel && panel.traces[0].low);
  const means = `Means of ${whole ? "" : "up to "}${count(repeats)} runs`;
  return joined([
    best && `Best of ${count(design.combinations)} tries: ${settingIn(study, best)}.`,
    repeats > 1 && `${means}${intervals ? ", with 95% confidence intervals" : ""}.`,
    fixed.length > 0 && `With ${settingIn(study, fixed)}.`,
    panels.length === 0 && "No measure has a number to draw.",
  ], " ");
}

/** Says which runs are missing or unfinished. It is empty if all went as planned. */
function footerOf({ study: { design, length }, reports }: Results): string {
  const cut = length.byDefault ? reports.all().filter(({ ended }) => ended === "length").length : 0;
  const share = (runs: number, of = reports.size): string => `${count(runs)} of ${count(of)} runs`;
  return joined([
    reports.failures > 0 && `${share(reports.failures)} failed, and are left out.`,
    cut > 0 && `${share(cut)} were cut off at the default length of ${count(length.ticks)} ticks.`,
    reports.size < design.runs && `This is one shard, with ${share(reports.size, design.runs)}.`,
  ], " ");
}

/** Writes the figure of a finished sweep to each of the paths. */
export function writeFigures(results: Drawn, paths: string[]): Promise<void> {
  const panels = panelsOf(results).filter(hasNumbers), { title } = results.study.program;
  const sheet = { title, subtitle: subtitleOf(results, panels), panels, footer: footerOf(results) };
  return writeSheet(sheet, paths);
}
