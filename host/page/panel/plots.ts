import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";
import type { Scalar } from "../../../input/params.ts";
import type { LiveChart } from "../../../view/chart/chart.ts";
import { type Graph, TIME, type Trace } from "../../../view/chart/graph.ts";
import type { Layout } from "../../../view/chart/layout.ts";
import { el, section, setText, svgElement } from "../dom/dom.ts";
import { SvgPen } from "./svg_pen.ts";

/** The heights in pixels of the chart of a single measure, and of one from `sim.plot`. */
const SINGLE_HEIGHT = 116, PLOT_HEIGHT = 190;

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
    if (Number.isFinite(value) && distance < least) [best, least] = [n, distance];
  });
  return best;
}

/** Marks the values under the pointer, and returns them in words. */
function markNearest(pen: SvgPen, graph: Graph, layout: Layout, pointer: Point): string {
  const series = graph.across === TIME;
  const lines = graph.traces.flatMap((trace) => {
    const n = nearest(trace, layout, pointer, series), { name, colour, kind, x, y } = trace;
    if (n < 0) return [];
    const left = layout.x.place(middleOf(trace, n)), top = layout.y.place(y[n]);
    pen.circle(left, top, 4.5, {});
    pen.circle(left, top, 3, { fill: colour });
    if (kind === "bars") return `${formatValue(x[n])} to ${formatValue(x[n + 1])}: ${y[n]}`;
    const where = series ? `${+x[n].toFixed(3)} s` : `${graph.across} ${formatValue(x[n])}`;
    return `${name} ${formatValue(y[n])} at ${where}`;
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
    moved: () => void,
  ) {
    const caption = el("figcaption", {}, el("span", {}, chart.title), this.#latest);
    this.element = el("figure", {}, caption, this.#svg, this.#readout);
    this.#svg.setAttribute("aria-label", single ? `${chart.title} over time` : chart.title);
    const follow = (event: PointerEvent): void => {
      const { left, top } = this.#svg.getBoundingClientRect(), gone = event.type === "pointerleave";
      this.#pointer = gone ? undefined : { x: event.clientX - left, y: event.clientY - top };
      moved();
    };
    this.#svg.onpointermove = this.#svg.onpointerdown = this.#svg.onpointerleave = follow;
  }

  show({ series: { latest } }: Run, width: number): void {
    const { chart, single } = this, value = single ? latest.get(chart.title) : undefined;
    if (single) setText(this.#latest, formatValue(value));
    const height = typeof value === "string" ? 0 : single ? SINGLE_HEIGHT : PLOT_HEIGHT;
    this.#svg.style.height = `${height}px`;
    if (height === 0) return this.#svg.replaceChildren();
    const pen = new SvgPen(), box = { x: width / 2, y: height / 2, width, height };
    const { graph, layout } = chart.drawOn(pen, box, { untitled: true });
    if (!single && graph.across === TIME) {
      setText(this.#latest, graph.traces.map(({ y }) => formatValue(y.at(-1), 4)).join(" · "));
    }
    const words = this.#pointer ? markNearest(pen, graph, layout, this.#pointer) : "";
    this.#svg.replaceChildren(...pen.elements);
    setText(this.#readout, words);
    this.#readout.hidden = words === "";
    const side = (this.#pointer?.x ?? 0) > width / 2 ? `left: ${layout.left}px` : "right: 0";
    this.#readout.style.cssText = `bottom: ${height - layout.top}px; ${side}`;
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
