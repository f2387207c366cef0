import { type Axis, extentOf, nameAxis, numberAxis } from "./axis.ts";
import type { Graph, Trace } from "./graph.ts";

/** The largest size of a chart's text. */
const TEXT = 13;

/** Where the parts of a graph go, from the top left of its box and with y down. */
export interface Layout {
  /** The size of its text, to which every other length is proportional. */
  size: number;
  /** The edges of the area with the data. */
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: Axis;
  y: Axis;
  legend: { trace: Trace; x: number; y: number }[];
}

/** About how wide a text is. A pen cannot measure text, and the font differs between machines. */
export function widthOf(text: string, size: number): number {
  return 0.58 * size * text.length;
}

/** Places a legend's entries in rows from `top`. A lone trace named as the title gets none. */
function legendOf({ title, traces }: Graph, width: number, top: number, size: number) {
  const named = traces.filter(({ name }) => name !== "" && (name !== title || traces.length > 1));
  let x = 0, y = top + 0.7 * size;
  return named.map((trace) => {
    const length = 2.2 * size + widthOf(trace.name, size);
    if (x > 0 && x + length - size > width) [x, y] = [0, y + 1.4 * size];
    x += length;
    return { trace, x: x - length, y };
  });
}

export function layOut(graph: Graph, width: number, height: number, untitled = false): Layout {
  const { traces, categories } = graph, size = Math.min(TEXT, width / 25, height / 10);
  const underTitle = untitled || graph.title === "" ? 0 : 1.6 * size;
  const legend = legendOf(graph, width, underTitle, size);
  const bottom = height - (graph.across === "" ? 1.6 : 2.9) * size;
  const top = Math.min(
    bottom - size,
    (legend.length > 0 ? legend.at(-1)!.y + 0.7 * size : underTitle) + 0.8 * size,
  );

  const bars = traces.some(({ kind }) => kind === "bars");
  const all = graph.sameScaleAs ?? traces;
  const values = extentOf([bars ? [0] : [], ...all.map(({ y }) => y)]);
  // The axis is rounded out around the values only, so an interval just under 0 adds no whole tick.
  const reach = extentOf([values, ...all.flatMap(({ low, high }) => [low, high])]);
  const rows = Math.max(2, Math.min(6, Math.round((bottom - top) / (3 * size))));
  const y = numberAxis(reach, [bottom, top], rows, values);
  if (bars) y.ticks = y.ticks.filter(({ value }) => Number.isInteger(value));
  const widest = (labels: readonly string[]): number =>
    Math.max(0, ...labels.map((label) => widthOf(label, size)));
  const labelsOf = (axis: Axis): string[] => axis.ticks.map(({ label }) => label);
  // Room for three digits keeps a live chart from shifting as its values grow.
  const left = Math.min(width / 2, widest([...labelsOf(y), "000"]) + 0.6 * size);

  const span = extentOf(traces.map(({ x }) => x)), room = width - left;
  const label = widest(categories ?? labelsOf(numberAxis(span, [0, 1], 5)));
  const right = width - (categories ? 0 : Math.min(room / 4, label / 2));
  const inset = traces.some(({ kind }) => kind === "dots" || kind === "joined") ? size : 0;
  const columns = Math.max(2, Math.min(8, Math.floor(room / (1.5 * label + 2 * size))));
  const x = categories
    ? nameAxis(categories, [left, right], Math.max(1, Math.floor(room / (label + size / 2))))
    : numberAxis(span, [left + inset, right - inset], columns);
  return { size, left, right, top, bottom, x, y, legend };
}
