// Which charts a sweep's figure has, and what goes on each.

import type { Scalar } from "../../../input/params.ts";
import { timeLabel } from "../../../measure/units.ts";
import {
  colourOf,
  type Graph,
  MOST_COLOURS,
  type Scale,
  type Trace,
} from "../../../view/chart/graph.ts";
import { FILLED_DIAMOND, HOLLOW_CIRCLE } from "../../../view/chart/draw.ts";
import { dataTraces, type LinePlot, linePlotOf } from "../../../view/chart/options.ts";
import type { Design } from "../plan/design.ts";
import type { Study } from "../plan/study.ts";
import type { HeatMap } from "./heat_map.ts";
import { type Group, groupOf, joined, plotsOf, scaleOf, settingIn } from "./labels.ts";
import type { Tally } from "./statistics.ts";

/** The most combinations of the parameters off the axes that each get a line or a chart. */
export const MOST_SETTINGS = 12;

/** Two parameters with at least so many values each make a heat map. */
const MANY_VALUES = 6;

export type Panel = Graph | HeatMap;

/** Gives the values of a measure in a combination: one tally, or in a series one for each time. */
export type Tallies = (combination: number, measure: number) => { time?: number; tally: Tally }[];

/** Combinations that differ only in the parameters on the axes. */
interface Setting {
  label: string;
  combinations: number[];
}

/** A swept parameter, with its different values in order of appearance. */
interface Swept {
  index: number;
  levels: Scalar[];
  scale: Scale;
  /** Where a combination lies on its axis. */
  place(combination: number): number;
}

const combinationsOf = (design: Design): number[] =>
  Array.from({ length: design.combinations }, (_, n) => n);

function sweptOf(study: Study): Swept[] {
  const { design } = study;
  return design.factors.flatMap(({ names, rows }) =>
    names.map((name, column) => {
      const index = design.names.indexOf(name),
        levels = [...new Set(rows.map((row) => row[column]))];
      const place = (combination: number): number => {
        const value = design.valuesOf(combination)[index];
        return typeof value === "number" ? value : levels.indexOf(value);
      };
      return { index, levels, scale: scaleOf(study, name, levels), place };
    })
  );
}

/** Groups the combinations by the values of all parameters but those on the axes. */
function settingsOf(study: Study, axes: Swept[]): Setting[] {
  const { design } = study;
  const labelOf = (combination: number): string => {
    const values = design.valuesOf(combination).map((
      value,
      n,
    ): [string, Scalar] => [design.names[n], value]);
    return settingIn(study, values.filter((_, n) => !axes.some(({ index }) => index === n)));
  };
  return [...Map.groupBy(combinationsOf(design), labelOf)]
    .map(([label, combinations]) => ({ label, combinations }));
}

/** Moves traces a little apart along x, so that none hides another. */
function sideBySide(traces: Trace[]): Trace[] {
  const gap = Math.min(0.12, 0.6 / traces.length), middle = (traces.length - 1) / 2;
  return traces.map((trace, n) => ({ ...trace, x: trace.x.map((x) => x + gap * (n - middle)) }));
}

/** The x axis of a sweep that only repeats one run. */
const ALL_RUNS = { scale: { label: "", categories: ["all runs"] }, place: () => 0 };

/** Makes graphs of one kind of trace. Lines are against the time, and dots against `across`. */
class Graphs {
  constructor(
    private readonly study: Study,
    private readonly tallies: Tallies,
    private readonly kind: "line" | "joined" | "dots",
    private readonly across: Pick<Swept, "scale" | "place"> = ALL_RUNS,
  ) {}

  /** Each setting gets a chart, or for a single measure a line, if there are colours enough. */
  of(plot: LinePlot, settings: Setting[]): Graph[] {
    const group = groupOf(this.study, plot, this.kind === "line"), { measures, names } = group;
    if (measures.length === 1 && settings.length > 1 && settings.length <= MOST_COLOURS) {
      const traces = settings.map(({ label, combinations }, n) => (
        { ...this.trace(measures[0], combinations), name: label, colour: colourOf(n), pattern: n }
      ));
      return [this.#graph(group, "", traces)];
    }
    const graphs = settings.map(({ label, combinations }) => {
      const traces = measures.map((measure, n) => (
        {
          ...this.trace(measure, combinations),
          name: names[n],
          colour: plot.colours[n],
          pattern: n,
        }
      ));
      return this.#graph(group, label, traces);
    });
    const sameScaleAs = graphs.flatMap(({ traces }) => traces);
    return graphs.map((graph) => ({ ...graph, sameScaleAs }));
  }

  trace(measure: number, combinations: number[]): Omit<Trace, "name"> {
    const { kind, across } = this;
    const points = combinations.flatMap((combination) =>
      this.tallies(combination, measure)
        .map(({ time, tally }) => ({ x: time ?? across.place(combination), tally }))
    ).sort((a, b) => a.x - b.x);
    const intervals = points.map(({ tally }) => tally.interval);
    return {
      kind: kind === "joined" && across.scale.categories ? "dots" : kind,
      x: points.map(({ x }) => x),
      y: points.map(({ tally }) => tally.mean),
      low: intervals.map(([low]) => low),
      high: intervals.map(([, high]) => high),
    };
  }

  #graph({ plot, scale: y, ...group }: Group, setting: string, traces: Trace[]): Graph {
    const title = joined([group.title, setting], ": "), { scale: x } = this.across;
    if (this.kind !== "line") {
      return { title, x, y, traces: x.categories ? sideBySide(traces) : traces };
    }
    const label = plot.xLabel ?? timeLabel(this.study.method.declarations.timeUnit);
    const data = dataTraces(plot);
    // Beside the observed points, a lone line needs a name too.
    const lines = traces.map((line) => ({ ...line, name: line.name || (data[0] ? "model" : "") }));
    return { title, x: { ...plot.xScale, label }, y, traces: [...lines, ...data] };
  }
}

/** A heat map of each measure of a plot for each setting. Those of one measure share a scale. */
function heatMapsOf(
  study: Study,
  tallies: Tallies,
  plot: LinePlot,
  [x, y]: Swept[],
  settings: Setting[],
): HeatMap[] {
  return plot.y.flatMap((name) => {
    const alone = plot.y.length === 1
      ? plot
      : { ...plot, title: name, y: [name], yLabel: undefined };
    const { title, scale: colour, measures: [measure] } = groupOf(study, alone, false);
    const maps = settings.map(({ label, combinations }) => ({
      title: joined([title, label], ": "),
      cells: combinations.map((n) => (
        { x: x.place(n), y: y.place(n), value: tallies(n, measure)[0]?.tally.mean ?? NaN }
      )),
    }));
    const values = maps.flatMap(({ cells }) => cells.map(({ value }) => value));
    return maps.map((map) => ({ ...map, x: x.scale, y: y.scale, colour, values }));
  });
}

/** Whether each setting has every pair of many values of two parameters, once. */
function makesGrids([x, y]: Swept[], settings: Setting[]): boolean {
  if (!y || y.levels.length < MANY_VALUES || settings.length > MOST_SETTINGS) return false;
  const pairs = x.levels.length * y.levels.length;
  return settings.every(({ combinations }) =>
    combinations.length === pairs &&
    new Set(combinations.map((n) => `${x.place(n)} ${y.place(n)}`)).size === pairs
  );
}

/** The charts of measures against the time. */
export function seriesPanels(study: Study, tallies: Tallies, plots = plotsOf(study)): Graph[] {
  const graphs = new Graphs(study, tallies, "line"), settings = settingsOf(study, []);
  return plots.flatMap((plot) => graphs.of(plot, settings));
}

/**
 * The charts of what runs report. Two parameters with many values make heat maps. Otherwise the x
 * axis has the parameter with the most values, if the others have few combinations. Failing that,
 * each parameter gets its own charts, with a dot for each combination.
 */
export function reportPanels(study: Study, tallies: Tallies): Panel[] {
  const { design } = study, plots = plotsOf(study), swept = sweptOf(study);
  const axes = swept.toSorted((a, b) => b.levels.length - a.levels.length).slice(0, 2);
  const others = settingsOf(study, axes);
  if (makesGrids(axes, others)) {
    axes.sort((a, b) => a.index - b.index);
    return plots.flatMap((plot) => heatMapsOf(study, tallies, plot, axes, others));
  }
  // A number that varies at all makes a better axis than any text or boolean.
  const weights = swept.map(({ scale, levels }) => scale.categories ? 1.5 : levels.length);
  const across = swept.at(weights.indexOf(Math.max(...weights)));
  const settings = settingsOf(study, across ? [across] : []);
  if (settings.length <= Math.min(MOST_SETTINGS, Math.ceil(design.combinations / 2))) {
    const graphs = new Graphs(study, tallies, "joined", across);
    return plots.flatMap((plot) => graphs.of(plot, settings));
  }
  const all = [{ label: "", combinations: combinationsOf(design) }];
  const varied = swept.filter(({ levels }) => levels.length > 1);
  return plots.flatMap((plot) =>
    varied.flatMap((param) => new Graphs(study, tallies, "dots", param).of(plot, all))
  );
}

/** The tries of a fit against each parameter, with the best one marked. */
export function tryPanels(study: Study, tallies: Tallies, measure: number, best: number): Graph[] {
  const name = study.columns.measures[measure];
  const { scale } = groupOf(study, linePlotOf(name, { y: name }), false);
  return sweptOf(study).map((param) => {
    const graphs = new Graphs(study, tallies, "dots", param);
    const dotsOf = (combinations: number[]) => {
      const { kind, x, y } = graphs.trace(measure, combinations);
      return { kind, x, y };
    };
    const tries = {
      ...dotsOf(combinationsOf(study.design)),
      name: "tries",
      colour: colourOf(0),
      pattern: HOLLOW_CIRCLE,
    };
    // The good tries differ by far less than the bad ones, and only a logarithmic axis shows both.
    const log = !tries.y.some((value) => value <= 0);
    const traces = [tries, { ...dotsOf([best]), name: "best", pattern: FILLED_DIAMOND }];
    return { title: "", x: param.scale, y: { ...scale, log }, traces };
  });
}
