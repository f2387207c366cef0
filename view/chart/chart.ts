import { checkFunction, checkOptions, unknown, whole, wrong } from "../../errors/checks.ts";
import { mistake, Origin, show } from "../../errors/mistake.ts";
import { type Box, checkBox } from "../../math/geometry.ts";
import type { Measures } from "../../measure/measures.ts";
import { Reader } from "../../model/reader.ts";
import { forbidInReader, noteRead, type Source } from "../../scheduler/reads.ts";
import type { World } from "../../model/world.ts";
import { parseColour } from "../draw/colour.ts";
import { type Chart, Plottable } from "../draw/plot.ts";
import { histogramOf } from "./axis.ts";
import { type ChartPen, drawGraph, type GraphStyle } from "./draw.ts";
import { colourOf, type Graph, TIME } from "./graph.ts";
import type { Layout } from "./layout.ts";
import { PhasePath, Series } from "./series.ts";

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
}

const CALL = "sim.plot";

/** The object behind `sim.plot`. */
export abstract class LiveChart extends Plottable<ChartPen> implements Chart, Source {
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
    title: string,
    world: World,
    readonly x: string | undefined,
    readonly y: string[],
    readonly colours: string[],
  ) {
    super(title, world);
    this.clear();
  }

  override clear(): void {
    super.clear();
    this.#lines = this.y.map(() => this.x === undefined ? new Series() : new PhasePath());
  }

  sample({ latest }: Measures): void {
    const { clock } = this.world,
      numberOf = (name: string): number => {
        const value = latest.get(name);
        return typeof value === "string" ? NaN : Number(value);
      };
    if (clock.halted) return;
    const x = this.x === undefined ? clock.count / clock.rate : numberOf(this.x);
    this.#lines.forEach((line, n) => line.add(x, numberOf(this.y[n])));
  }

  graph(): Graph {
    const traces = this.#lines.map(({ x, y }, n) => (
      { name: this.y[n], colour: this.colours[n], kind: "line", x, y } as const
    ));
    return { title: this.title, across: this.x ?? TIME, traces };
  }
}

class Histogram extends LiveChart {
  readonly #reader: Reader;
  readonly #origin = new Origin();

  constructor(
    title: string,
    world: World,
    private readonly numbers: () => Iterable<number>,
    private readonly bins: number,
    private readonly colour: string,
  ) {
    super(title, world);
    this.#reader = new Reader(world, "a histogram's function");
  }

  graph(): Graph {
    const values = this.#reader.callWatched(this.world.clock.count, this.#origin, CALL, () => {
      const given = this.numbers(), all = Symbol.iterator in Object(given) ? [...given] : undefined;
      const odd = all ? all.findIndex((value) => typeof value !== "number") : 0;
      if (odd < 0) return all!;
      this.#origin.blame(() => {
        throw wrong(CALL, "what histogram returns", "a list of numbers", all ? all[odd] : given);
      });
    });
    const bars = histogramOf(values!, this.bins);
    return {
      title: this.title,
      across: "",
      traces: [{ name: "", colour: this.colour, kind: "bars", ...bars }],
    };
  }
}

function makeChart(world: World, title: string, options: PlotOptions): LiveChart {
  if (typeof title !== "string") throw wrong(CALL, "the title", "text", title);
  checkOptions(CALL, options, ["y", "x", "histogram", "bins", "colours"]);
  const { x, histogram, bins, colours = [] } = options, y = [options.y ?? []].flat();
  if (!Array.isArray(colours)) throw wrong(CALL, "colours", "a list of colours", colours);
  for (const colour of colours) parseColour(CALL, colour);
  if (histogram !== undefined && y.length === 0 && x === undefined) {
    checkFunction(CALL, "histogram", histogram);
    const bars = whole(CALL, "bins", bins ?? 20, 1, 1000);
    return new Histogram(title, world, histogram, bars, colours[0] ?? colourOf(0));
  }
  if (y.length === 0 || (histogram ?? bins) !== undefined) {
    throw mistake(CALL, "give { y: [names] }, { x, y } or { histogram: () => numbers }.");
  }
  for (const name of [...y, x ?? ""]) {
    if (typeof name !== "string") throw wrong(CALL, "x and y", "names from sim.measure", name);
  }
  return new LineChart(title, world, x, y, y.map((_, n) => colours[n] ?? colourOf(n)));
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
  ) {}

  /** The chart of a scene goes with it, and only `pen.plot` shows it. */
  declare(world: World, title: string, options: PlotOptions): Chart {
    const { clock } = world;
    if (clock.count > 0) {
      throw mistake(CALL, `declare ${show(title)} in setup, not during the run.`);
    }
    const chart = makeChart(world, title, options), origin = new Origin();
    if (!clock.parent) this.all.push(chart);
    if (chart instanceof LineChart) {
      this.#lineCharts.add(chart);
      clock.own({ unsubscribe: () => clock.parent && this.#lineCharts.delete(chart) });
      this.#checks.push(() => origin.blame(() => this.#checkNames(chart)));
    }
    return chart;
  }

  /** Adds this tick to every line. */
  endTick(): void {
    while (this.#checks.length > 0) this.#checks.shift()!();
    if (this.drawn) { for (const chart of this.#lineCharts) chart.sample(this.measures); }
  }

  /** The charts of measures against the time. */
  overTime(): { title: string; y: string[]; colours: string[] }[] {
    return this.all.filter((chart) => chart instanceof LineChart).filter(({ x }) => x === undefined)
      .map(({ title, y, colours }) => ({ title, y, colours }));
  }

  /** Makes a chart for each measure that no chart shows against the time. The run must be at tick 0. */
  chartTheRest(colour: string): LineChart[] {
    const shown = this.overTime().flatMap(({ y }) => y);
    return [...this.measures.latest.keys()].filter((name) => !shown.includes(name)).map((name) => {
      const chart = new LineChart(name, this.world, undefined, [name], [colour]);
      chart.sample(this.measures);
      this.#lineCharts.add(chart);
      return chart;
    });
  }

  #checkNames({ x, y }: LineChart): void {
    const known = [...this.measures.latest.keys()];
    for (const name of x === undefined ? y : [x, ...y]) {
      if (!known.includes(name)) throw mistake(CALL, unknown("measure", name, known));
    }
  }
}
