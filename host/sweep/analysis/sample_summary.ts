// What a sample prints at its end: how much each measure depends on each parameter.

import { count } from "../../../errors/mistake.ts";
import type { Study } from "../plan/study.ts";
import type { Reports } from "../results/reports.ts";
import { fewestPoints, partialRankCorrelations } from "./correlation.ts";
import { type Line, MOST_LINES, notesOf, tableOf, tablesOf, tallyOf } from "./summary.ts";

/** The points of the sample, as run with one combination of the lists. */
interface Setting extends Line {
  combinations: number[];
}

/** The sample is the design's last factor, so its points are consecutive combinations. */
function settingsOf({ design }: Study, reports: Reports): Setting[] {
  const { names, rows } = design.factors.at(-1)!;
  const length = Math.min(design.combinations / rows.length, MOST_LINES);
  return Array.from({ length }, (_, n) => {
    const combinations = rows.map((_, point) => n * rows.length + point);
    return {
      labels: design.valuesOf(combinations[0]).slice(0, -names.length).map(String),
      reports: reports.of(combinations.flatMap((each) => design.runsOf(each))),
      pooled: true,
      combinations,
    };
  });
}

/** A row for each parameter. Repeats are averaged first, since they are not separate points. */
function rowsOf(
  { design }: Study,
  reports: Reports,
  measure: number,
  setting: Setting,
): string[][] {
  const { names, rows } = design.factors.at(-1)!;
  const means = setting.combinations.map((n) =>
    tallyOf(reports.of(design.runsOf(n)), measure).mean
  );
  const points = rows.filter((_, n) => Number.isFinite(means[n]));
  const inputs = names.map((_, n) => points.map((values) => values[n] as number));
  const format = (value: number): string => value.toFixed(2).replace("-0.00", "0.00").padStart(5);
  return partialRankCorrelations(inputs, means.filter(Number.isFinite))
    .flatMap(({ value, interval }, n) => {
      if (Number.isNaN(value)) return [];
      const cells = [
        names[n],
        `${points.length}`,
        format(value),
        interval.map(format).join(" to "),
      ];
      return [[...setting.labels, ...cells]];
    });
}

export function sampleSummary(study: Study, reports: Reports): string {
  const { design } = study, { names, rows } = design.factors.at(-1)!;
  const lists = design.names.slice(0, -names.length), settings = settingsOf(study, reports);
  const [runs, ...measures] = tablesOf(study, lists, settings);
  const header = [...lists, "parameter", "points", "partial rank correlation", "95% interval"];
  const tables = measures.map((table, measure) => {
    const found = settings.flatMap((setting) => rowsOf(study, reports, measure, setting));
    return found.length > 0 ? `${table}\n${tableOf(header, found)}` : table;
  });
  const all = design.combinations / rows.length, fewest = fewestPoints(names.length);
  const notes = [
    all > settings.length &&
    `${count(all - settings.length)} of ${count(all)} combinations of the lists are left out ` +
      "above. A .csv file has every one.",
    rows.length < fewest && `Correlations need a sample of ${fewest} or more.`,
    ...notesOf(study, reports),
  ].filter(Boolean).join("\n");
  return [runs, ...tables, notes].filter(Boolean).join("\n\n");
}
