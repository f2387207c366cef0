import { unknown, wrong } from "../../errors/checks.ts";
import { mistake, Origin, show } from "../../errors/mistake.ts";
import { type Box, checkBox } from "../../math/geometry.ts";
import type { Measures } from "../../measure/measures.ts";
import { timeLabel, withUnit } from "../../measure/units.ts";
import { Reader } from "../../model/reader.ts";
import { forbidInReader, noteRead, type Source } from "../../scheduler/reads.ts";
import type { World } from "../../model/world.ts";
import { type Chart, Plottable } from "../draw/plot.ts";
import { type ChartPen, drawGraph, type GraphStyle } from "./draw.ts";
import { colourOf, type Graph } from "./graph.ts";
import { histogramOf } from "./histogram.ts";
import type { Layout } from "./layout.ts";
import {
  checkPlot,
  dataTraces,
  type LinePlot,
  linePlotOf,
  logAxesOf,
  type PlotOptions,
  valueAxisOf,
} from "./options.ts";
import { PhasePath, Series } from "./series.ts";

const CALL = "sim.plot";

/** The object behind `sim.plot`. */
export abstract class LiveChart extends Plottable<ChartPen> implements Chart, Source {
  /** The unit of its x axis, if that shows the time. */
  timeUnit: string | undefined;
  #clearings = 0;

  constructor(readonly title: string, protected readonly world: World) {
    super();
  }

  get revision(): number {
    return this.world.clock.count + this.#clearings;
  }

  clear(): void {
    forbidInReader("chart.clear");
    this.#clearings++;
  }

  /** The data that the chart shows at this tick. */
  abstract graph(): Graph;

  plot(pen: ChartPen, box: Box, style: GraphStyle): void {
    checkBox("pen.plot", "box", box);
    noteRead(this);
    if (box.width > 0 && box.height > 0) this.drawOn(pen, box, style);
  }

  /** Draws the chart, and returns its data and its layout. */
  drawOn(pen: ChartPen, box: Box, style: GraphStyle): { graph: Graph; layout: Layout } {
    const graph = this.graph();
    return { graph, layout: drawGraph(pen, graph, box, style) };
  }
}

/** Measures against the time, or against another measure. */
export class LineChart extends LiveChart {
  #lines: (Series | PhasePath)[] = [];

  constructor(
    readonly options: LinePlot,
    world: World,
    private readonly measures: Measures,
    timeUnit: string,
  ) {
    super(options.title, world);
    if (options.x === undefined) this.timeUnit = timeUnit;
    this.clear();
  }

  override clear(): void {
    super.clear();
    const { x, y } = this.options;
    this.#lines = y.map(() => x === undefined ? new Series() : new PhasePath());
  }

  sample(): void {
    const { clock } = this.world, { x, y } = this.options;
    if (clock.halted) return;
    const across = x === undefined ? clock.count / clock.rate : this.#numberOf(x);
    this.#lines.forEach((line, n) => line.add(across, this.#numberOf(y[n])));
  }

  graph(): Graph {
    const { options, options: { x, y, colours }, measures: { units } } = this;
    const { label, names, unit } = valueAxisOf(options, y.map((name) => units.get(name)));
    const lines = this.#lines.map((line, n) => (
      { name: names[n], unit, colour: colours[n], kind: "line", x: line.x, y: line.y } as const
    ));
    const across = x === undefined ? timeLabel(this.timeUnit!) : withUnit(x, units.get(x));
    return {
      title: this.title,
      x: { ...options.xScale, label: options.xLabel ?? across },
      y: { ...options.yScale, label },
      traces: [...lines, ...dataTraces(options, unit)],
    };
  }

  #numberOf(name: string): number {
    const value = this.measures.latest.get(name);
    return typeof value === "string" ? NaN : Number(value);
  }
}

class Histogram extends LiveChart {
  readonly #reader: Reader;
  readonly #origin = new Origin();

  constructor(title: string, world: World, private readonly options: PlotOptions) {
    super(title, world);
    this.#reader = new Reader(world, "a histogram's function");
  }

  graph(): Graph {
    const { histogram, bins = 20, colours = [], min, max, xLabel = "", yLabel = "" } = this.options;
    const values = this.#reader.callWatched(this.world.clock.count, this.#origin, CALL, () => {
      const given = histogram!(), all = Symbol.iterator in Object(given) ? [...given] : undefined;
      const odd = all ? all.findIndex((value) => typeof value !== "number") : 0;
      if (odd < 0) return all!;
      this.#origin.blame(() => {
        throw wrong(CALL, "what histogram returns", "a list of numbers", all ? all[odd] : given);
      });
    });
    const log = logAxesOf(this.options),
      bars = histogramOf(values!, bins, { min, max, log: log.x });
    // The outer bins reach past `min` and `max`, which fix the axis only while it has no bins.
    const ends = bars.x.length > 0 ? {} : { min, max };
    return {
      title: this.title,
      x: { label: xLabel, log: log.x, ...ends },
      y: { label: yLabel, log: log.y },
      traces: [{ name: "", colour: colours[0] ?? colourOf(0), kind: "bars", ...bars }],
    };
  }
}

/** The charts of one run. */
export class Charts {
  readonly all: LiveChart[] = [];
  readonly #lineCharts = new Set<LineChart>();
  /** Checks that wait for the end of `setup`, since a measure may be declared after its chart. */
  readonly #checks: (() => void)[] = [];

  /** With `drawn` false, no chart will be shown, so no history is kept. */
  constructor(
    private readonly world: World,
    private readonly measures: Measures,
    private readonly drawn: boolean,
    private readonly timeUnit: string,
  ) {}

  /** The chart of a scene goes with it, and only `pen.plot` shows it. */
  declare(world: World, title: string, options: PlotOptions): Chart {
    const { clock } = world;
    if (clock.count > 0) {
      throw mistake(CALL, `declare ${show(title)} in setup, not during the run.`);
    }
    checkPlot(title, options);
    const origin = new Origin();
    const chart = options.histogram
      ? new Histogram(title, world, options)
      : new LineChart(linePlotOf(title, options), world, this.measures, this.timeUnit);
    if (!clock.parent) this.all.push(chart);
    if (chart instanceof LineChart) {
      this.#lineCharts.add(chart);
      if (clock.parent) clock.own({ unsubscribe: () => this.#lineCharts.delete(chart) });
      this.#checks.push(() => origin.blame(() => this.#checkNames(chart.options)));
    }
    return chart;
  }

  /** Adds this tick to every line. */
  endTick(): void {
    while (this.#checks.length > 0) this.#checks.shift()!();
    if (this.drawn) { for (const chart of this.#lineCharts) chart.sample(); }
  }

  /** The charts of measures against the time. */
  overTime(): LinePlot[] {
    return this.all.filter((chart) => chart instanceof LineChart).map(({ options }) => options)
      .filter(({ x }) => x === undefined);
  }

  /** Makes a chart for each measure that no chart shows against the time. The run must be at tick 0. */
  chartTheRest(colour: string): LineChart[] {
    const shown = this.overTime().flatMap(({ y }) => y);
    return [...this.measures.latest.keys()].filter((name) => !shown.includes(name)).map((name) => {
      const options = linePlotOf(name, { y: name, colours: [colour] });
      const chart = new LineChart(options, this.world, this.measures, this.timeUnit);
      chart.sample();
      this.#lineCharts.add(chart);
      return chart;
    });
  }

  #checkNames({ x, y }: LinePlot): void {
    const known = [...this.measures.latest.keys()];
    for (const name of x === undefined ? y : [x, ...y]) {
      if (!known.includes(name)) throw mistake(CALL, unknown("measure", name, known));
    }
  }
}
