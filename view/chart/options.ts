// The options of `sim.plot`: their checks, and what they mean for a graph.

import {
  checkFunction,
  checkOptions,
  checkText,
  finite,
  positive,
  whole,
  wrong,
} from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { withUnit } from "../../measure/units.ts";
import { parseColour } from "../draw/colour.ts";
import { colourOf, type Scale, type Trace } from "./graph.ts";

/** The options of `sim.plot`. Give `y`, perhaps with `x`, or else `histogram`. */
export interface PlotOptions {
  /** The names of measures, each of which gets a line. */
  y?: string | readonly string[];
  /** The name of the measure that they are drawn against. The default is the time. */
  x?: string;
  /** Gives the numbers to count, as they are now. */
  histogram?: () => Iterable<number>;
  /** About how many bars a histogram has. The default is 20. */
  bins?: number;
  /** A CSS colour for each line, or one for the bars. */
  colours?: readonly string[];
  /** The lowest value shown: of the y axis, or of the numbers that a histogram counts. */
  min?: number;
  /** The highest value shown. */
  max?: number;
  /** Which axes are logarithmic. True means `"y"`. */
  log?: boolean | "x" | "y" | "both";
  /** In place of the time or the name of `x`, with its unit. */
  xLabel?: string;
  /** In place of the unit of the measures. */
  yLabel?: string;
  /** Observed points, drawn as dots. One with a blank `x` or `y` is left out. */
  data?: readonly { x?: number | null; y?: number | null }[];
}

/** The options of a chart of measures, with the defaults filled in. A sweep sends them as JSON. */
export interface LinePlot {
  title: string;
  x?: string;
  y: string[];
  colours: string[];
  xLabel?: string;
  yLabel?: string;
  xScale: Partial<Scale>;
  yScale: Partial<Scale>;
  data: { x: number[]; y: number[] };
}

const CALL = "sim.plot";

const OPTIONS = [
  "y",
  "x",
  "histogram",
  "bins",
  "colours",
  "min",
  "max",
  "log",
  "xLabel",
  "yLabel",
  "data",
];

const isBlank = (value: unknown): boolean => (value ?? "") === "";

export function logAxesOf({ log }: PlotOptions): { x: boolean; y: boolean } {
  return { x: log === "x" || log === "both", y: log === true || log === "y" || log === "both" };
}

function checkAxes(options: PlotOptions): void {
  const { min, max, log = false, xLabel = "", yLabel = "" } = options;
  if (![true, false, "x", "y", "both"].includes(log)) {
    throw wrong(CALL, "log", 'true, false, "x", "y" or "both"', log);
  }
  for (const [name, end] of Object.entries({ min, max })) {
    if (end === undefined) continue;
    finite(CALL, name, end);
    if (logAxesOf(options)[options.histogram ? "x" : "y"]) {
      positive(CALL, `${name} of a logarithmic axis`, end);
    }
  }
  if (min! >= max!) throw wrong(CALL, "max", `above min, which is ${min}`, max);
  checkText(CALL, "xLabel", xLabel);
  checkText(CALL, "yLabel", yLabel);
}

function checkData(data: unknown): void {
  if (!Array.isArray(data)) throw wrong(CALL, "data", "a list of points { x, y }", data);
  data.forEach((point, n) => {
    if (!("x" in Object(point) && "y" in point)) {
      throw wrong(CALL, `data[${n}]`, "a point { x, y }", point);
    }
    for (const key of ["x", "y"]) {
      if (typeof point[key] === "number" || isBlank(point[key])) continue;
      throw wrong(CALL, `data[${n}].${key}`, "a number", point[key]);
    }
  });
  if (data.length > 0 && data.every(({ x, y }) => x === undefined || y === undefined)) {
    throw mistake(CALL, "no point of data has both x and y. Check the names of the columns.");
  }
}

export function checkPlot(title: string, options: PlotOptions): void {
  checkText(CALL, "the title", title);
  checkOptions(CALL, options, OPTIONS);
  const { x, histogram, bins, colours = [], data } = options, y = [options.y ?? []].flat();
  if (!Array.isArray(colours)) throw wrong(CALL, "colours", "a list of colours", colours);
  for (const colour of colours) parseColour(CALL, colour);
  checkAxes(options);
  if (histogram !== undefined && y.length === 0 && (x ?? data) === undefined) {
    checkFunction(CALL, "histogram", histogram);
    whole(CALL, "bins", bins ?? 1, 1, 1000);
    return;
  }
  if (y.length === 0 || (histogram ?? bins) !== undefined) {
    throw mistake(
      CALL,
      "give { y: [names] } or { x, y }, perhaps with data; or { histogram: () => numbers }.",
    );
  }
  for (const name of [...y, x ?? ""]) {
    if (typeof name !== "string") throw wrong(CALL, "x and y", "names from sim.measure", name);
  }
  checkData(data ?? []);
}

/** Fills in the defaults of options that have been checked. */
export function linePlotOf(title: string, options: PlotOptions): LinePlot {
  const { x, colours = [], min, max, xLabel, yLabel, data = [] } = options;
  const y = [options.y!].flat(), log = logAxesOf(options);
  const points = data.filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y));
  return {
    title,
    x,
    y,
    colours: y.map((_, n) => colours[n] ?? colourOf(n)),
    xLabel,
    yLabel,
    xScale: { log: log.x },
    yScale: { log: log.y, min, max },
    data: { x: points.map(({ x }) => x!), y: points.map(({ y }) => y!) },
  };
}

/** Puts the unit of a plot's measures on its y axis, or if they differ, beside each name. */
export function valueAxisOf(
  { y, yLabel }: LinePlot,
  units: (string | undefined)[],
): { label: string; names: string[]; unit: string | undefined } {
  const shared = new Set(units).size === 1, unit = shared ? units[0] : undefined;
  const names = shared ? y : y.map((name, n) => withUnit(name, units[n]));
  return { label: yLabel ?? unit ?? "", names, unit };
}

/** The observed points of a plot, if it has any. */
export function dataTraces({ data }: LinePlot, unit?: string): Trace[] {
  return data.x.length > 0 ? [{ name: "observed", kind: "dots", unit, ...data }] : [];
}
