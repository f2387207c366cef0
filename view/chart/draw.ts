import type { Box, Point } from "../../math/geometry.ts";
import type { Pen } from "../draw/pen.ts";
import type { Graph, Trace } from "./graph.ts";
import { type Layout, layOut } from "./layout.ts";

/** The part of a pen that charts use. */
export type ChartPen = Pick<Pen, "circle" | "polyline" | "polygon" | "rect" | "text">;

/** How a graph is drawn. */
export interface GraphStyle {
  /** Whether the pen's y points up, as it does in world space. */
  up?: boolean;
  /** The colour of text and axes. The default is the pen's: black or white, whichever shows. */
  ink?: string;
  /** Leaves out the title, for a page that has it in a caption. */
  untitled?: boolean;
}

/** The ranges of indexes, as `[from, to)`, over which every list has finite values. */
function finiteRanges(length: number, lists: (readonly number[])[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (let from = 0, n = 0; n <= length; n++) {
    if (n < length && lists.every((list) => Number.isFinite(list[n]))) continue;
    if (n > from) ranges.push([from, n]);
    from = n + 1;
  }
  return ranges;
}

/** Draws one graph. `#at` turns the layout's places into the pen's. */
class GraphDrawing {
  readonly layout: Layout;

  constructor(
    private readonly pen: ChartPen,
    private readonly graph: Graph,
    private readonly box: Box,
    private readonly style: GraphStyle,
  ) {
    this.layout = layOut(graph, box.width, box.height, style.untitled);
  }

  frame(): void {
    const { size, left, right, bottom, x, y, legend } = this.layout, { ink } = this.style;
    const rule = (x1: number, y1: number, x2: number, y2: number, opacity: number): void => {
      const style = { stroke: ink, lineWidth: size / 13, opacity };
      this.pen.polyline([this.#at(x1, y1), this.#at(x2, y2)], style);
    };
    const title = this.style.untitled ? "" : this.graph.title;
    this.#text(title, 0, 0.7 * size, "left", 1, "bold sans-serif");
    for (const entry of legend) {
      const dot = this.#at(entry.x + 0.4 * size, entry.y);
      this.pen.circle(dot.x, dot.y, 0.36 * size, { fill: entry.trace.colour });
      this.#text(entry.trace.name, entry.x + 1.1 * size, entry.y, "left", 0.85);
    }
    for (const { value, label } of y.ticks) {
      rule(left, y.place(value), right, y.place(value), 0.12);
      this.#text(label, left - 0.5 * size, y.place(value), "right", 0.7);
    }
    rule(left, bottom, right, bottom, 0.45);
    for (const { value, label } of x.ticks) {
      rule(x.place(value), bottom, x.place(value), bottom + 0.3 * size, 0.45);
      this.#text(label, x.place(value), bottom + 1.05 * size, "center", 0.7);
    }
    this.#text(this.graph.across, (left + right) / 2, bottom + 2.3 * size, "center", 0.85);
  }

  trace(trace: Trace): void {
    if (trace.kind === "bars") return this.#bars(trace);
    const { pen, layout: { size } } = this, { kind, colour, x, y } = trace;
    this.#intervals(trace);
    for (const [from, to] of finiteRanges(x.length, [x, y])) {
      const points = this.#points(x, y, from, to);
      if (kind !== "dots" && points.length > 1) {
        pen.polyline(points, { stroke: colour, lineWidth: size / 8 });
      }
      if (kind === "line" && points.length > 1) continue;
      const radius = size / (kind === "line" || x.length > 100 ? 7 : 4);
      for (const point of points) pen.circle(point.x, point.y, radius, { fill: colour });
    }
  }

  #intervals({ kind, colour, x, low, high }: Trace): void {
    if (!low || !high) return;
    const { pen, layout: { size } } = this, cap = size / 4;
    const style = { stroke: colour, lineWidth: size / 11, opacity: x.length > 100 ? 0.35 : 1 };
    for (const [from, to] of finiteRanges(x.length, [x, low, high])) {
      const lows = this.#points(x, low, from, to), highs = this.#points(x, high, from, to);
      if (kind === "line") {
        pen.polygon([...lows, ...highs.reverse()], { fill: colour, opacity: 0.2 });
        continue;
      }
      lows.forEach((end, n) => {
        pen.polyline([end, highs[n]], style);
        for (const { x, y } of [end, highs[n]]) {
          pen.polyline([{ x: x - cap, y }, { x: x + cap, y }], style);
        }
      });
    }
  }

  #bars({ colour, x: edges, y: counts }: Trace): void {
    const { size, x, y } = this.layout;
    counts.forEach((count, n) => {
      if (count === 0) return;
      const left = x.place(edges[n]), width = x.place(edges[n + 1]) - left;
      const height = y.place(0) - y.place(count), gap = Math.min(size / 13, width / 4);
      const middle = this.#at(left + width / 2, y.place(count) + height / 2);
      this.pen.rect(middle.x, middle.y, width - gap, height, { fill: colour });
    });
  }

  #points(xs: readonly number[], ys: readonly number[], from: number, to: number): Point[] {
    const { x, y } = this.layout, points: Point[] = [];
    for (let n = from; n < to; n++) points.push(this.#at(x.place(xs[n]), y.place(ys[n])));
    return points;
  }

  #text(
    text: string,
    x: number,
    y: number,
    align: "left" | "center" | "right",
    opacity: number,
    font = "sans-serif",
  ): void {
    if (text === "") return;
    const at = this.#at(x, y), { size } = this.layout, oneLine = text.replace(/\s+/g, " ");
    this.pen.text(oneLine, at.x, at.y, { fill: this.style.ink, size, align, opacity, font });
  }

  #at(x: number, y: number): Point {
    const { box } = this, down = y - box.height / 2;
    return { x: box.x - box.width / 2 + x, y: this.style.up ? box.y - down : box.y + down };
  }
}

/** Draws a graph with its title, legend and axes inside a box, and says where the parts went. */
export function drawGraph(pen: ChartPen, graph: Graph, box: Box, style: GraphStyle = {}): Layout {
  const drawing = new GraphDrawing(pen, graph, box, style);
  drawing.frame();
  for (const trace of graph.traces) drawing.trace(trace);
  return drawing.layout;
}
