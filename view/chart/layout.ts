import { type Axis, axisOf, endsAround, type Extent, extentOf } from "./axis.ts";
import type { Edges } from "../list/transform.ts";
import type { Graph, Trace } from "./graph.ts";
import { BOLD, labelLines, LINE, linesOf, widestOf, widthOf } from "./text.ts";

/** The largest size of a chart's text. */
export const TEXT = 13;

/** In text sizes: the room for a trace's sample in the legend, and between an axis and its labels. */
export const SAMPLE = 2.2, TICK_GAP = 0.6;

/** Where the parts of a graph go, from the top left of its box and with y down. */
export interface Layout extends Edges {
  /** The size of its text, to which every other length is proportional. */
  size: number;
  x: Axis;
  y: Axis;
  legend: { trace: Trace; x: number; y: number }[];
  /** The lines of the title, and of the label of each axis. */
  title: string[];
  xLabel: string[];
  yLabel: string[];
  /** The most room that a tick's label has, on each axis. */
  xTickRoom: number;
  yTickRoom: number;
  /** Whether the names on the x axis are turned upright, since they do not fit side by side. */
  upright: boolean;
  /** The most lines that one of those names may take. */
  nameLines: number;
}

/** What a layout leaves out or leaves free. */
export interface LayoutOptions {
  /** Leaves out the title, for a page that has it in a caption. */
  untitled?: boolean;
  /** Pixels to leave free at the right of the data. */
  aside?: number;
}

const labelsOf = ({ ticks }: Axis): string[] => ticks.map(({ label }) => label);

/** Places a legend's entries in rows from `top`. A lone trace named as the title gets none. */
function legendOf({ title, traces }: Graph, width: number, top: number, size: number) {
  const named = traces.filter(({ name }) => name !== "" && (name !== title || traces.length > 1));
  let x = 0, y = top + LINE * size / 2;
  return named.map((trace) => {
    const length = SAMPLE * size + widthOf(trace.name, size);
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE * size];
    const entry = { trace, x, y };
    x += length + size;
    return entry;
  });
}

/** Names stand side by side, on up to three lines, if each word about fits. Else they stand upright. */
function namesIn(names: readonly string[], width: number, mostHeight: number, size: number) {
  const room = width / names.length - size / 4,
    all = names.map((name) => linesOf(name, size, room, 3));
  const upright = 0.8 * widestOf(all.flat(), size) > room;
  const lines = all.reduce((most, { length }) => Math.max(most, length), 1);
  const tickHeight = upright
    ? Math.min(widestOf(names, size), mostHeight)
    : size + (lines - 1) * LINE * size;
  return { upright, tickHeight, nameLines: upright ? 1 : lines };
}

function yAxisOf(graph: Graph, range: Extent, size: number): Axis {
  const { y: scale, y: { log, categories }, traces, sameScaleAs: all = traces } = graph;
  const height = range[0] - range[1], bars = traces.some(({ kind }) => kind === "bars");
  const count = categories
    ? Math.max(1, Math.floor(height / (LINE * size)))
    : Math.max(2, Math.min(6, Math.round(height / (3 * size))));
  // Bars begin at 0, or on a logarithmic axis just under a count of 1.
  const values = extentOf([bars ? [log ? 0.5 : 0] : [], ...all.map(({ y }) => y)], log);
  // The axis is rounded out around the values only, so an interval just under 0 adds no whole tick.
  const ends = endsAround(values, scale, count);
  const reach = extentOf([ends, ...all.flatMap(({ low, high }) => [log ? [] : low, high])], log);
  // An interval that ended on the edge would look cut off.
  const margin = log ? 0 : 0.03 * (reach[1] - reach[0]);
  if (reach[0] < ends[0]) reach[0] -= margin;
  if (reach[1] > ends[1]) reach[1] += margin;
  const axis = axisOf(scale, reach, range, count);
  if (bars) axis.ticks = axis.ticks.filter(({ value }) => Number.isInteger(value));
  return axis;
}

/** The x axis with the most ticks whose labels stay apart, and short of `width`. */
function xAxisOf({ x: scale, traces }: Graph, [left, end]: Extent, width: number, size: number) {
  const span = extentOf(traces.map(({ x }) => x), scale.log);
  const inset = traces.some(({ kind }) => kind === "dots" || kind === "joined") ? 0.7 * size : 0;
  for (let count = Math.max(2, Math.min(8, Math.floor((end - left) / (4 * size))));; count--) {
    const label = widestOf(labelsOf(axisOf(scale, span, [0, 1], count)), size);
    const overhang = Math.min(label / 2, (end - left) / 4), right = Math.min(end, width - overhang);
    const x = axisOf(scale, span, [Math.max(left + inset, overhang), right - inset], count);
    const places = x.ticks.map(({ value }) => x.place(value));
    const room = Math.min(...places.slice(1).map((at, n) => at - places[n])) - 0.7 * size;
    if (label <= room || count === 1) {
      return { x, right, xTickRoom: Math.min(2 * overhang, Math.max(room, size)) };
    }
  }
}

export function layOut(
  graph: Graph,
  width: number,
  height: number,
  options: LayoutOptions = {},
): Layout {
  const size = Math.min(TEXT, width / 25, height / 10), line = LINE * size;
  const end = width - (options.aside ?? 0), names = graph.x.categories ?? [];
  const title = options.untitled ? [] : linesOf(graph.title, BOLD * size, width, 3);
  const legend = legendOf(graph, width, title.length * line + 0.2 * size, size);
  const underLegend = legend.length > 0 ? legend.at(-1)!.y + line / 2 : title.length * line;

  // The y axis is not made yet. It takes about a quarter of the width.
  const xLabel = labelLines(graph.x.label, size, 0.75 * end);
  const { upright, tickHeight, nameLines } = namesIn(names, 0.75 * end, height / 3, size);
  const bottom = height - xLabel.length * line - tickHeight - (TICK_GAP + 0.3) * size;
  const top = Math.min(bottom - size, underLegend + 0.8 * size);

  const y = yAxisOf(graph, [bottom, top], size);
  const yLabel = labelLines(graph.y.label, size, bottom - top);
  // Room for three digits keeps a live chart from shifting as its values grow.
  const yTickRoom = Math.min(width / 3, widestOf([...labelsOf(y), "000"], size));
  const left = yLabel.length * line + yTickRoom + (TICK_GAP + (yLabel.length > 0 ? 0.3 : 0)) * size;

  const common = {
    size,
    left,
    top,
    bottom,
    y,
    legend,
    title,
    xLabel,
    yLabel,
    yTickRoom,
    upright,
    nameLines,
  };
  if (names.length === 0) return { ...common, ...xAxisOf(graph, [left, end], width, size) };
  const count = upright ? Math.max(1, Math.floor((end - left) / line)) : names.length;
  const xTickRoom = upright ? tickHeight : (end - left) / names.length - size / 4;
  return { ...common, x: axisOf(graph.x, [0, 1], [left, end], count), right: end, xTickRoom };
}
