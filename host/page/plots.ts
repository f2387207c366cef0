import { uPlot } from "../../deps/uplot.ts";
import type { Engine } from "../../instance.ts";
import type { Scalar } from "../../model/params.ts";
import { el, section, setText } from "./dom.ts";
import { Series } from "./series.ts";

const HEIGHT = 96;

/** Milliseconds between two drawings of the plots. */
const PERIOD = 100;

function short(value: Scalar | undefined, digits: number): string {
  if (typeof value !== "number") return String(value ?? "–");
  const size = Math.abs(value);
  if (size >= 1e6 || size > 0 && size < 1e-3) return value.toExponential(digits - 2);
  return String(size >= 1000 ? Math.round(value) : +value.toPrecision(digits));
}

const themed = (name: string) => (): string =>
  getComputedStyle(document.body).getPropertyValue(name);

/** One measure: its name, its latest value, and its past as a line. */
class Plot {
  readonly element: HTMLElement;
  series = new Series();
  readonly #latest = el("span");
  readonly #holder: HTMLElement;
  #chart: InstanceType<typeof uPlot> | undefined;

  constructor(name: string) {
    this.#holder = el("div", { role: "img", ariaLabel: `${name} over time` });
    this.element = el(
      "figure",
      {},
      el("figcaption", {}, el("span", {}, name), this.#latest),
      this.#holder,
    );
  }

  show(latest: Scalar | undefined): void {
    setText(this.#latest, short(latest, 4));
    if (typeof latest === "string") return;
    const size = { width: this.element.clientWidth, height: HEIGHT };
    const axis = {
      stroke: themed("--faint"),
      font: "11px system-ui, sans-serif",
      ticks: { show: false },
      gap: 3,
    };
    const chart = this.#chart ??= new uPlot(
      {
        ...size,
        padding: [6, 10, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false, range: (_, __, max) => [0, Math.max(1, max ?? 0)] } },
        series: [{}, { stroke: themed("--accent"), width: 1.5, points: { show: false } }],
        axes: [
          {
            ...axis,
            size: 20,
            grid: { show: false },
            values: (_, all) => all.map((t) => `${t} s`),
          },
          {
            ...axis,
            size: 44,
            space: 24,
            grid: { stroke: themed("--line"), width: 1 },
            values: (_, all) => all.map((value) => short(value, 3)),
          },
        ],
      },
      undefined,
      this.#holder,
    );
    if (chart.width !== size.width) chart.setSize(size);
    chart.setData([this.series.times, this.series.values]);
  }

  remove(): void {
    this.#chart?.destroy();
    this.element.remove();
  }
}

/** A live plot for each measure. */
export class Plots {
  readonly element: HTMLElement = section("Measures");
  readonly #plots = new Map<string, Plot>();
  #stale = true;
  #drawnAt = -Infinity;

  constructor() {
    const redraw = (): void => void (this.#stale = true);
    addEventListener("resize", redraw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /** Begins the plots afresh, for an instance at tick 0. */
  attach({ series: { latest }, clock, afterTick }: Engine): void {
    const plots = this.#plots;
    for (const [name, plot] of plots) if (!latest.has(name)) plot.remove(), plots.delete(name);
    for (const name of latest.keys()) {
      if (!plots.has(name)) this.element.append(plots.set(name, new Plot(name)).get(name)!.element);
      plots.get(name)!.series = new Series();
    }
    const take = (): void => {
      for (const [name, value] of latest) {
        plots.get(name)!.series.add(clock.count / clock.rate, Number(value));
      }
      this.#stale = true;
    };
    take();
    afterTick.add(take);
    this.element.hidden = latest.size === 0;
  }

  update(now: number, { series: { latest } }: Engine): void {
    if (!this.#stale || now - this.#drawnAt < PERIOD) return;
    this.#stale = false;
    this.#drawnAt = now;
    for (const [name, plot] of this.#plots) plot.show(latest.get(name));
  }
}
