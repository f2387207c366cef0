import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";
import type { Scalar } from "../../../input/params.ts";
import { amount, duration } from "../../../measure/units.ts";
import type { LiveChart } from "../../../view/chart/chart.ts";
import { shows } from "../../../view/chart/clip.ts";
import type { Graph, Trace } from "../../../view/chart/graph.ts";
import type { Layout } from "../../../view/chart/layout.ts";
import { el, section, setText, svgElement } from "../dom/dom.ts";
import { SvgPen } from "./svg_pen.ts";

/** The heights in pixels of the chart of a single measure, and of one from `sim.plot`. */
const SINGLE_HEIGHT = 116, PLOT_HEIGHT = 190;

/** The radius in pixels of the mark on a point that is read out. */
const MARK = 4.5;

/** The least time between two drawings of the plots. */
const PERIOD_MS = 100;

function formatValue(value: Scalar | undefined, digits = 6): string {
  if (typeof value !== "number") return String(value ?? "–");
  return String(Number.isInteger(value) ? value : +value.toPrecision(digits));
}

/** The x of a trace's point. That of a bar is between its two edges. */
const middleOf = ({ kind, x }: Trace, n: number): number =>
  kind === "bars" ? (x[n] + x[n + 1]) / 2 : x[n];

/** The index of the point of a trace that is nearest to the pointer; in a series, by x alone. */
function nearest(trace: Trace, layout: Layout, pointer: Point, series: boolean): number {
  let best = -1, least = Infinity;
  trace.y.forEach((value, n) => {
    const across = layout.x.place(middleOf(trace, n)) - pointer.x;
    const distance = Math.hypot(across, series ? 0 : layout.y.place(value) - pointer.y);
    if (shows(layout, layout.y.place(value)) && distance < least) [best, least] = [n, distance];
  });
  return best;
}

/** Marks the values under the pointer, and returns them in words. A series has a `timeUnit`. */
function markNearest(
  pen: SvgPen,
  graph: Graph,
  layout: Layout,
  pointer: Point,
  timeUnit?: string,
): string {
  const lines = graph.traces.flatMap((trace) => {
    const n = nearest(trace, layout, pointer, timeUnit !== undefined),
      { name, colour, kind, unit, x, y } = trace;
    if (n < 0) return [];
    const left = layout.x.place(middleOf(trace, n)), top = layout.y.place(y[n]);
    pen.circle(left, top, MARK, {});
    pen.circle(left, top, 3, { fill: colour });
    if (kind === "bars") return `${formatValue(x[n])} to ${formatValue(x[n + 1])}: ${y[n]}`;
    const where = timeUnit !== undefined
      ? duration(+x[n].toFixed(3), timeUnit)
      : `${graph.x.label} ${formatValue(x[n])}`;
    return `${name} ${amount(formatValue(y[n]), unit)} at ${where}`;
  });
  return lines.join("\n");
}

/** A chart with its title and latest values. A `single` one is a measure's default chart. */
class Plot {
  readonly element: HTMLElement;
  readonly #latest = el("span");
  readonly #svg = svgElement("svg", { role: "img" });
  readonly #readout = el("output", { hidden: true });
  #pointer: Point | undefined;

  constructor(
    private readonly chart: LiveChart,
    private readonly single: boolean,
    private readonly moved: () => void,
  ) {
    const caption = el("figcaption", {}, el("span", {}, chart.title), this.#latest);
    this.element = el("figure", {}, caption, this.#svg, this.#readout);
    this.#svg.setAttribute("aria-label", single ? `${chart.title} over time` : chart.title);
    this.#svg.onpointermove = this.#svg.onpointerdown = ({ clientX, clientY }) => {
      const { left, top } = this.#svg.getBoundingClientRect();
      this.#pointer = { x: clientX - left, y: clientY - top };
      moved();
    };
    // A finger leaves as it lifts, so its readout stays until the next press or a scroll.
    this.#svg.onpointerleave = ({ pointerType }) => pointerType !== "touch" && this.hideReadout();
    this.#svg.onpointercancel = () => this.hideReadout();
  }

  hideReadout(): void {
    if (this.#pointer) this.moved();
    this.#pointer = undefined;
  }

  show({ series: { latest, units } }: Run, width: number): void {
    const { chart, single } = this, value = single ? latest.get(chart.title) : undefined;
    if (single) setText(this.#latest, amount(formatValue(value), units.get(chart.title)));
    const height = typeof value === "string" ? 0 : single ? SINGLE_HEIGHT : PLOT_HEIGHT;
    this.#svg.style.height = `${height}px`;
    if (height === 0) return this.#svg.replaceChildren();
    const pen = new SvgPen(), box = { x: width / 2, y: height / 2, width, height };
    const { graph, layout } = chart.drawOn(pen, box, { untitled: true });
    const { timeUnit } = chart;
    if (timeUnit !== undefined && !single) {
      const lines = graph.traces.filter(({ kind }) => kind === "line");
      const values = lines.map(({ y }) => formatValue(y.at(-1), 4)).join(" · ");
      setText(this.#latest, amount(values, lines[0].unit));
    }
    const words = this.#pointer ? markNearest(pen, graph, layout, this.#pointer, timeUnit) : "";
    this.#svg.replaceChildren(...pen.elements);
    setText(this.#readout, words);
    this.#readout.hidden = words === "";
    // It stands above the data, where it covers no point and no finger covers it.
    this.#readout.style.bottom = `${height - layout.top + MARK + 2}px`;
  }
}

/** The charts of a run: those of `sim.plot`, and one for each other measure. */
export class Plots {
  readonly #list = el("div");
  readonly element: HTMLElement = section("Measures", this.#list);
  #plots: Plot[] = [];
  #stale = true;
  #drawnAt = -Infinity;

  constructor() {
    addEventListener("resize", this.#redrawSoon);
    const hideReadouts = (): void => this.#plots.forEach((plot) => plot.hideReadout());
    addEventListener("pointerdown", hideReadouts, { capture: true });
  }

  /** Makes new plots, for a run at tick 0. */
  attach(run: Run): void {
    const { charts } = run, rest = charts.chartTheRest("var(--accent)");
    this.#plots = [
      ...charts.all.map((chart) => new Plot(chart, false, this.#redrawSoon)),
      ...rest.map((chart) => new Plot(chart, true, this.#redrawSoon)),
    ];
    this.#list.replaceChildren(...this.#plots.map(({ element }) => element));
    this.element.hidden = this.#plots.length === 0;
    run.afterTick.add(() => this.#stale = true);
    this.#redrawSoon();
  }

  update(now: number, run: Run): void {
    // A run that has failed can no longer be asked for a histogram.
    if (!this.#stale || now - this.#drawnAt < PERIOD_MS || run.failure) return;
    this.#stale = false;
    this.#drawnAt = now;
    const width = this.#list.clientWidth;
    if (width === 0) return;
    for (const plot of this.#plots) plot.show(run, width);
  }

  readonly #redrawSoon = (): void => {
    this.#stale = true;
    this.#drawnAt = -Infinity;
  };
}
