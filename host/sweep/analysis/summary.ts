// What a sweep prints at its end.

import { count } from "../../../errors/mistake.ts";
import { duration, withUnit } from "../../../measure/units.ts";
import { cutByDefault, type Ending } from "../../length.ts";
import type { Report, Reports } from "../results/reports.ts";
import { Tally } from "./statistics.ts";
import type { Study } from "../plan/study.ts";

/** How many combinations get a line, and how many different texts of a measure are listed. */
export const MOST_LINES = 40;
const MOST_TEXTS = 5;

const ENDINGS: Ending[] = ["stop", "length", "error"];

/** Writes numbers with four digits, or with as many more as it takes to show a spread. */
function formatFor(size: number, spread: number): (value: number) => string {
  const more = spread > 0 ? Math.ceil(Math.log10(Math.abs(size) / spread)) + 1 : 0;
  const whole = Math.ceil(Math.log10(Math.abs(size) + 1));
  const digits = Math.min(12, Math.max(4, more, whole) || 4);
  return (value) => Number.isNaN(value) ? "" : String(+value.toPrecision(digits));
}

/** Lays out rows under a header. A column with nothing in it is left out. */
export function tableOf(header: string[], rows: string[][]): string {
  const all = [header, ...rows].map((cells) => cells.map((cell) => cell.replace(/\p{Cc}/gu, " ")));
  const used = header.map((_, n) => n).filter((n) => rows.some((cells) => cells[n] !== ""));
  const widths = header.map((_, n) => Math.max(...all.map((cells) => cells[n].length)));
  return all.map((cells) => used.map((n) => cells[n].padEnd(widths[n])).join("  ").trimEnd())
    .join("\n");
}

/** How many ticks the runs took and how they ended, in words. */
function lengthsOf(reports: Report[]): { ticks: string; ended: string } {
  const whole = reports.filter(({ ended }) => ended !== "error").map(({ ticks }) => ticks);
  const least = whole.reduce((a, b) => Math.min(a, b), Infinity);
  const most = whole.reduce((a, b) => Math.max(a, b), 0);
  const ended = ENDINGS.flatMap((ending) => {
    const runs = reports.filter(({ ended }) => ended === ending).length;
    return runs > 0 ? `${ending} ${runs}` : [];
  });
  const ticks = whole.length === 0 ? "" : least === most ? `${most}` : `${least} to ${most}`;
  return { ticks, ended: ended.join(", ") };
}

/** Tallies a measure over some runs. A run that failed has no value, so it does not count. */
export function tallyOf(reports: Report[], measure: number): Tally {
  const tally = new Tally();
  for (const { values } of reports) tally.add(values[measure]);
  return tally;
}

/** `pooled` runs are of different combinations, so they are not one sample and get no interval. */
function cellsOf(tally: Tally, pooled: boolean): string[] {
  const { mean, sd, interval: [low, high] } = tally, format = formatFor(mean, high - mean || sd);
  const others = [...tally.others ?? []].sort(([, a], [, b]) => b - a);
  const counts = others.slice(0, MOST_TEXTS).map(([text, n]) => `${text.slice(0, 30)} ${n}`);
  if (others.length > MOST_TEXTS) counts.push(`and ${count(others.length - MOST_TEXTS)} more`);
  return [
    String(tally.n || others.reduce((sum, [, n]) => sum + n, 0)),
    format(mean),
    formatFor(sd, 0)(sd),
    pooled || Number.isNaN(low) ? "" : `${format(low)} to ${format(high)}`,
    counts.join(", "),
  ];
}

/** What a measure reports, in words. */
export function meaningOf(
  { summary, after, events }: { summary: string; after: number; events?: string },
  timeUnit: string,
): string {
  const warmUp = duration(after, timeUnit);
  if (events) {
    const statistic = Number.isNaN(+events) ? events : `${events} quantile`;
    return `${statistic} of ${after > 0 ? `the values after ${warmUp}` : "all values"}`;
  }
  return summary === "last"
    ? "at the end"
    : `${summary} over ${summary === "sum" ? "the ticks" : "time"}${
      after > 0 ? ` after ${warmUp}` : ""
    }`;
}

/** A warning, if the default length ended any run. */
export function lengthNote({ length }: Study, reports: Reports): string | undefined {
  const cut = reports.all().filter(({ ended }) => ended === "length").length;
  if (!length.byDefault || cut === 0) return undefined;
  return cutByDefault(`${count(cut)} of ${count(reports.size)} runs`);
}

/** The notes that end every kind of summary. */
export function notesOf(study: Study, reports: Reports): string[] {
  const failed = reports.failures, cut = lengthNote(study, reports);
  return [
    ...failed > 0 ? [`Runs that failed are left out of the measures: ${count(failed)}.`] : [],
    ...cut ? [cut] : [],
  ];
}

/** Some runs, and the values of the parameters that they share. */
export interface Line {
  labels: string[];
  reports: Report[];
  /** Whether the runs are of different combinations. */
  pooled: boolean;
}

/** A table of how long the runs were, and one for each measure. `names` head the labels. */
export function tablesOf({ method, columns }: Study, names: string[], lines: Line[]): string[] {
  const lengths = lines.map(({ labels, reports }) => {
    const { ticks, ended } = lengthsOf(reports);
    return [...labels, String(reports.length), ticks, ended];
  });
  const measures = columns.measures.map((name, n) => {
    const rows = lines.map(({ labels, reports, pooled }) =>
      labels.concat(cellsOf(tallyOf(reports, n), pooled))
    );
    const table = tableOf([...names, "n", "mean", "sd", "95% interval", "counts"], rows);
    const { measures: { [n]: measure }, timeUnit } = method.declarations;
    return `${withUnit(name, measure.unit)}, ${meaningOf(measure, timeUnit)}:\n${table}`;
  });
  return [tableOf([...names, "runs", "ticks", "ended"], lengths), ...measures];
}

/** The tables of a sweep of lists, with a line for each combination. */
export function summary(study: Study, reports: Reports): string {
  const { design, design: { names } } = study, lines: Line[] = [];
  let combinations = 0;
  for (let n = 0; n < design.combinations; n++) {
    const some = reports.of(design.runsOf(n));
    if (some.length === 0 || ++combinations > MOST_LINES) continue;
    lines.push({ labels: design.valuesOf(n).map(String), reports: some, pooled: false });
  }
  const all = reports.all();
  if (combinations > 1) lines.push({ labels: names.map(() => "all"), reports: all, pooled: true });
  const notes = [
    combinations > MOST_LINES &&
    `${count(combinations - MOST_LINES)} of ${count(combinations)} combinations are left out ` +
      'above, except in "all". A .csv file has every one.',
    ...notesOf(study, reports),
  ].filter(Boolean).join("\n");
  const tables = all.length > 0 ? tablesOf(study, names, lines) : ["This shard has no runs."];
  return [...tables, notes].filter(Boolean).join("\n\n");
}
