// Which charts a sweep's figure has, and what goes on each.

import type { Scalar } from "../../../input/params.ts";
import { colourOf, type Graph, MOST_COLOURS, TIME, type Trace } from "../../../view/chart/graph.ts";
import type { Design } from "../plan/design.ts";
import type { Tally } from "./statistics.ts";
import type { Study } from "../plan/study.ts";
import { meaningOf } from "./summary.ts";

/** The most combinations of the parameters off the x axis that each get a line or a chart. */
export const MOST_SETTINGS = 12;

/** Gives the values of a measure in a combination: one tally, or in a series one for each time. */
export type Tallies = (combination: number, measure: number) => { time?: number; tally: Tally }[];

/** Measures that share a chart, by their indexes. */
interface Group {
  title: string;
  measures: number[];
  colours: string[];
}

/** Combinations that differ only in the parameter on the x axis. */
interface Setting {
  label: string;
  combinations: number[];
}

/** The program's own plots over time, and then each measure that is in none of them. */
function groupsOf({ columns: { measures }, method }: Study): Group[] {
  const { plots } = method.declarations;
  const rest = measures.filter((name) => !plots.some(({ y }) => y.includes(name)));
  return [...plots, ...rest.map((name) => ({ title: name, y: [name], colours: [colourOf(0)] }))]
    .map(({ title, y, colours }) => ({
      title,
      measures: y.map((name) => measures.indexOf(name)),
      colours,
    }));
}

/** Groups the combinations by the values of all parameters but the one at index `across`. */
function settingsOf(design: Design, across: number): Setting[] {
  const all = Array.from({ length: design.combinations }, (_, n) => n);
  const labelOf = (combination: number): string =>
    design.valuesOf(combination).flatMap((value, n) =>
      n === across ? [] : `${design.names[n]} = ${value}`
    )
      .join(", ");
  return [...Map.groupBy(all, labelOf)].map(([label, combinations]) => ({ label, combinations }));
}

/** The different values of each parameter, in order of appearance. */
function levelsOf({ factors }: Design): Scalar[][] {
  return factors.flatMap(({ names, rows }) =>
    names.map((_, n) => [...new Set(rows.map((row) => row[n]))])
  );
}

/** Moves traces a little apart along x, so that none hides another. */
function sideBySide(traces: Trace[]): Trace[] {
  const gap = Math.min(0.12, 0.6 / traces.length), middle = (traces.length - 1) / 2;
  return traces.map((trace, n) => ({ ...trace, x: trace.x.map((x) => x + gap * (n - middle)) }));
}

/**
 * Makes the graphs that have the parameter at index `across` on the x axis. With -1 that axis has
 * the time in a series, and otherwise the one category "all runs".
 */
class Panels {
  readonly #categories: Scalar[] | undefined;
  readonly #series: boolean;

  constructor(
    private readonly study: Study,
    private readonly tallies: Tallies,
    private readonly across: number,
    levels: Scalar[] = ["all runs"],
  ) {
    this.#series = study.method.every !== undefined;
    this.#categories = this.#series || typeof levels[0] === "number" ? undefined : levels;
  }

  /** Each setting gets a chart, or for a single measure a line, if there are colours enough. */
  of(group: Group, settings: Setting[], joined: boolean): Graph[] {
    const { measures } = this.study.method.declarations;
    const meanings = group.measures.map((n) => this.#series ? "" : meaningOf(measures[n]));
    const shared = new Set(meanings).size === 1;
    const title = [group.title, shared && meanings[0]].filter(Boolean).join(", ");
    if (group.measures.length === 1 && settings.length > 1 && settings.length <= MOST_COLOURS) {
      const traces = settings.map((setting, n) =>
        this.#trace(setting.label, colourOf(n), group.measures[0], setting, joined)
      );
      return [this.#graph(title, traces)];
    }
    const graphs = settings.map((setting) =>
      this.#graph(
        setting.label ? `${title}: ${setting.label}` : title,
        group.measures.map((measure, n) => {
          const { name } = measures[measure], own = shared ? name : `${name}, ${meanings[n]}`;
          const needed = group.measures.length > 1 || name !== group.title;
          return this.#trace(needed ? own : "", group.colours[n], measure, setting, joined);
        }),
      )
    );
    const sameScaleAs = graphs.flatMap(({ traces }) => traces);
    return graphs.map((graph) => ({ ...graph, sameScaleAs }));
  }

  #graph(title: string, traces: Trace[]): Graph {
    const across = this.#series ? TIME : this.study.design.names[this.across] ?? "";
    return {
      title,
      across,
      categories: this.#categories?.map(String),
      traces: this.#categories ? sideBySide(traces) : traces,
    };
  }

  #trace(name: string, colour: string, measure: number, setting: Setting, joined: boolean): Trace {
    const points = setting.combinations.flatMap((combination) => {
      const value = this.study.design.valuesOf(combination)[this.across] ?? "all runs";
      const place = this.#categories?.indexOf(value) ?? value as number;
      return this.tallies(combination, measure).map(({ time, tally }) => ({
        x: time ?? place,
        tally,
      }));
    }).sort((a, b) => a.x - b.x);
    const intervals = points.map(({ tally }) => tally.interval);
    return {
      name,
      colour,
      kind: this.#series ? "line" : joined && !this.#categories ? "joined" : "dots",
      x: points.map(({ x }) => x),
      y: points.map(({ tally }) => tally.mean),
      low: intervals.map(([low]) => low),
      high: intervals.map(([, high]) => high),
    };
  }
}

/**
 * Chooses the x axis. A series has the time. Any other sweep has the parameter with the most
 * values, if the other parameters have few combinations. Failing that, each parameter gets its own
 * charts, with a dot for each combination.
 */
export function graphsOf(study: Study, tallies: Tallies): Graph[] {
  const { design } = study, groups = groupsOf(study), levels = levelsOf(design);
  // A number that varies at all makes a better axis than any text or boolean.
  const weights = levels.map((values) => typeof values[0] === "number" ? values.length : 1.5);
  const across = study.method.every === undefined ? weights.indexOf(Math.max(...weights)) : -1;
  const settings = settingsOf(design, across);
  const fewSettings =
    settings.length <= Math.min(MOST_SETTINGS, Math.ceil(design.combinations / 2));
  if (across < 0 || fewSettings) {
    const panels = new Panels(study, tallies, across, levels[across]);
    return groups.flatMap((group) => panels.of(group, settings, true));
  }
  const all = [{ label: "", combinations: settings.flatMap(({ combinations }) => combinations) }];
  return groups.flatMap((group) =>
    levels.flatMap((values, n) =>
      values.length > 1 ? new Panels(study, tallies, n, values).of(group, all, false) : []
    )
  );
}
