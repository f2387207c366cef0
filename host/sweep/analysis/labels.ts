// The words on the charts of a sweep's figure.

import type { Scalar } from "../../../input/params.ts";
import { amount, withUnit } from "../../../measure/units.ts";
import type { Scale } from "../../../view/chart/graph.ts";
import { type LinePlot, linePlotOf, valueAxisOf } from "../../../view/chart/options.ts";
import type { Study } from "../plan/study.ts";
import { meaningOf } from "./summary.ts";

/** Measures that share a chart, with its words. */
export interface Group {
  plot: LinePlot;
  /** The indexes of the measures, and what the legend calls each. */
  measures: number[];
  names: string[];
  title: string;
  /** The axis of the measures' values. */
  scale: Scale;
}

export const joined = (parts: (string | false | undefined)[], by = ", "): string =>
  parts.filter(Boolean).join(by);

function unitOf({ method }: Study, param: string): string | undefined {
  return method.declarations.params.find(({ name }) => name === param)?.range.unit;
}

/** Values of parameters in words: "speed = 3 m/s, lit = true". */
export function settingIn(study: Study, values: [string, Scalar][]): string {
  return joined(values.map(([name, value]) => `${name} = ${amount(value, unitOf(study, name))}`));
}

/** The axis of a parameter that takes these values. */
export function scaleOf(study: Study, name: string, levels: Scalar[]): Scale {
  const label = withUnit(name, unitOf(study, name));
  return typeof levels[0] === "number"
    ? { label, log: study.design.isGeometric(name) }
    : { label, categories: levels.map(String) };
}

/** `series` says that the chart shows each tick's value, and not what a run reports. */
export function groupOf(
  { columns, method: { declarations } }: Study,
  plot: LinePlot,
  series: boolean,
): Group {
  const measures = plot.y.map((name) => columns.measures.indexOf(name));
  const declared = measures.map((n) => declarations.measures[n]);
  const meanings = declared.map((each) => series ? "" : meaningOf(each, declarations.timeUnit));
  const meaning = new Set(meanings).size === 1 ? meanings[0] : undefined;
  const axis = valueAxisOf(plot, declared.map(({ unit }) => unit)), single = measures.length === 1;
  const label = single ? plot.yLabel ?? withUnit(plot.y[0], axis.unit) : axis.label;
  const title = single && plot.title === plot.y[0] ? "" : plot.title;
  // A sum over the ticks is not on the scale of the values that it adds up.
  const summed = !series && declared.some(({ summary }) => summary === "sum");
  return {
    plot,
    measures,
    names: axis.names.map((name, n) => single ? "" : joined([name, !meaning && meanings[n]])),
    title: title && joined([title, meaning]),
    scale: { ...summed ? {} : plot.yScale, label: joined([label, !title && meaning]) },
  };
}

/** The program's own plots over time, and then each measure that is in none of them. */
export function plotsOf(
  { columns: { measures }, method: { declarations: { plots } } }: Study,
): LinePlot[] {
  const rest = measures.filter((name) => !plots.some(({ y }) => y.includes(name)));
  return [...plots, ...rest.map((name) => linePlotOf(name, { y: name }))];
}
