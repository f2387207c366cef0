import type { Box, Point } from "../../math/geometry.ts";
import type { Pen } from "../draw/pen.ts";
import { clipEdge, clipLine, shows, stretches } from "./clip.ts";
import type { Graph, Trace } from "./graph.ts";
import { type Layout, layOut, type LayoutOptions, SAMPLE, TICK_GAP } from "./layout.ts";
import { BOLD, LINE, linesOf, widestOf, widthOf } from "./text.ts";

/** The part of a pen that charts use. */
export type ChartPen = Pick<Pen, "circle" | "polyline" | "polygon" | "rect" | "text">;

/** How a graph is drawn. */
export interface GraphStyle extends LayoutOptions {
  /** Whether the pen's y points up, as it does in world space. */
  up?: boolean;
  /** The colour of text and axes. The default is the pen's: black or white, whichever shows. */
  ink?: string;
}

/** The dashes of each pattern of line, in line widths. */
const DASHES = [
  undefined,
  [4, 2],
  [1, 1.5],
  [5, 1.5, 1, 1.5],
  [2.5, 3.5],
  [9, 2],
  [3, 1, 1, 1, 1, 1],
  [1, 4],
];

/** The corners of a dot of each pattern, around its centre. Filled and hollow dots take turns. */
const SHAPES = [
  undefined,
  [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  [[0, -1.35], [1.2, 0.8], [-1.2, 0.8]],
  [[0, -1.35], [1.15, 0], [0, 1.35], [-1.15, 0]],
];

export const HOLLOW_CIRCLE = 4, FILLED_DIAMOND = 7;

const isPlaced = ({ x, y }: Point): boolean => Number.isFinite(x) && Number.isFinite(y);

/** Draws one graph. Its methods take the layout's places, which `#at` turns into the pen's. */
export class GraphDrawing {
  readonly layout: Layout;

  constructor(
    private readonly pen: ChartPen,
    private readonly graph: Graph,
    private readonly box: Box,
    private readonly style: GraphStyle,
  ) {
    this.layout = layOut(graph, box.width, box.height, style);
  }

  /** Draws all but the traces. */
  frame(): void {
    const { size, left, right, xLabel, yLabel } = this.layout;
    const { width, height } = this.box, line = LINE * size, x = (left + right) / 2;
    this.#heading();
    this.#axes();
    xLabel.forEach((text, n) =>
      this.text(text, x, height - (xLabel.length - n - 0.5) * line, 2 * Math.min(x, width - x))
    );
    this.sideLabel(yLabel, 0);
  }

  #heading(): void {
    const { size, legend, title } = this.layout, { width } = this.box, line = LINE * size;
    title.forEach((text, n) =>
      this.text(text, 0, (n + 0.5) * line, width, { align: "left", bold: true })
    );
    for (const { trace, x, y } of legend) {
      const start = x + SAMPLE * size, end = start - 0.4 * size;
      if (trace.kind !== "dots") this.#line(trace, [{ x, y }, { x: end, y }]);
      if (trace.kind !== "line") this.#dot(trace, { x: (x + end) / 2, y }, size / 4);
      this.text(trace.name, start, y, width - start, { align: "left" });
    }
  }

  /** Writes lines upright beside the data, from `x` on. */
  sideLabel(lines: string[], x: number): void {
    const { size, top, bottom } = this.layout, room = bottom - top + size;
    lines.forEach((text, n) =>
      this.text(text, x + (n + 0.5) * LINE * size, (top + bottom) / 2, room, { upright: true })
    );
  }

  #axes(): void {
    const { size, left, right, top, bottom, x, y, xTickRoom, yTickRoom } = this.layout;
    const { upright, nameLines } = this.layout;
    const gap = TICK_GAP * size, major = 0.35 * size, minor = 0.2 * size;
    for (const { value, label } of y.ticks) {
      const at = y.place(value);
      this.rule(left, at, right, at, 0.1);
      this.rule(left - major, at, left, at);
      this.text(label, left - gap, at, yTickRoom, { align: "right" });
    }
    for (const at of y.minor?.map(y.place) ?? []) this.rule(left - minor, at, left, at);
    // Labels that are too long all shrink alike.
    const labels = x.ticks.map(({ label }) => linesOf(label, size, xTickRoom, nameLines));
    const scale = Math.min(1, xTickRoom / widestOf(labels.flat(), size));
    x.ticks.forEach(({ value }, tick) => {
      const at = x.place(value);
      this.rule(at, bottom, at, bottom + major);
      labels[tick].forEach((text, n) => {
        const room = scale * widthOf(text, size);
        if (upright) this.text(text, at, bottom + gap, room, { align: "right", upright });
        else this.text(text, at, bottom + gap + (0.5 + n * LINE) * size, room);
      });
    });
    for (const at of x.minor?.map(x.place) ?? []) this.rule(at, bottom, at, bottom + minor);
    this.rule(left, top, left, bottom);
    this.rule(left, bottom, right, bottom);
  }

  trace(trace: Trace): void {
    if (trace.kind === "bars") return this.#bars(trace);
    const { layout, layout: { size } } = this, { kind, x, y } = trace;
    const radius = size / (kind === "line" || x.length > 100 ? 7 : 4);
    this.#intervals(trace);
    for (const points of stretches(this.#points(x, y), isPlaced)) {
      if (kind !== "dots") { for (const part of clipLine(points, layout)) this.#line(trace, part); }
      if (kind === "line" && points.length > 1) continue;
      for (const point of points) if (shows(layout, point.y)) this.#dot(trace, point, radius);
    }
  }

  /** Draws a thin line in the colour of the text. */
  rule(x1: number, y1: number, x2: number, y2: number, opacity = 0.6): void {
    const style = { stroke: this.style.ink, lineWidth: this.layout.size / 13, opacity };
    this.pen.polyline([this.#at({ x: x1, y: y1 }), this.#at({ x: x2, y: y2 })], style);
  }

  /** Fills the rectangle between two corners. */
  fill(x1: number, y1: number, x2: number, y2: number, colour: string | undefined): void {
    const { x, y } = this.#at({ x: (x1 + x2) / 2, y: (y1 + y2) / 2 });
    this.pen.rect(x, y, Math.abs(x2 - x1), Math.abs(y2 - y1), { fill: colour });
  }

  /** Writes one line, in smaller letters if it would be longer than `room`. */
  text(
    text: string,
    x: number,
    y: number,
    room: number,
    look: { align?: "left" | "right"; bold?: boolean; upright?: boolean } = {},
  ): void {
    const { align, bold, upright } = look, { ink, up } = this.style, at = this.#at({ x, y });
    const oneLine = text.replace(/\s+/g, " "), length = widthOf(oneLine, bold ? BOLD : 1);
    if (text === "" || room <= 0) return;
    this.pen.text(oneLine, at.x, at.y, {
      fill: ink,
      size: Math.min(this.layout.size, room / length),
      align,
      font: bold ? "bold sans-serif" : undefined,
      angle: upright ? (up ? 1 : -1) * Math.PI / 2 : undefined,
    });
  }

  #line({ kind, colour = this.style.ink, pattern = 0 }: Trace, points: readonly Point[]): void {
    const lineWidth = this.layout.size / 8;
    const dashes = kind === "line" ? DASHES[pattern % DASHES.length] : undefined;
    const style = { stroke: colour, lineWidth, dash: dashes?.map((length) => length * lineWidth) };
    if (points.length > 1) this.pen.polyline(points.map(this.#at), style);
  }

  #dot({ colour = this.style.ink, pattern = 0 }: Trace, centre: Point, radius: number): void {
    const corners = SHAPES[pattern % SHAPES.length], { x, y } = this.#at(centre);
    const hollow = (pattern + Math.floor(pattern / SHAPES.length)) % 2 === 1;
    const style = hollow ? { stroke: colour, lineWidth: radius / 2.5 } : { fill: colour };
    if (!corners) return this.pen.circle(x, y, radius, style);
    const points = corners.map(([dx, dy]) => ({
      x: centre.x + dx * radius,
      y: centre.y + dy * radius,
    }));
    this.pen.polygon(points.map(this.#at), style);
  }

  #intervals({ kind, colour, x, low, high }: Trace): void {
    if (!low || !high) return;
    const { pen, layout, layout: { size, top, bottom } } = this, cap = size / 4;
    const highs = this.#points(x, high);
    // An interval that reaches 0 leaves a logarithmic axis at its bottom.
    const pairs = this.#points(x, low).map((
      end,
      n,
    ) => [low[n] <= 0 && !isPlaced(end) ? { x: end.x, y: bottom + size } : end, highs[n]]);
    const style = { stroke: colour, lineWidth: size / 11, opacity: x.length > 100 ? 0.35 : 1 };
    for (const stretch of stretches(pairs, (pair) => pair.every(isPlaced))) {
      if (kind === "line") {
        const [under, over] = [0, 1].map((n) => clipEdge(stretch.map((pair) => pair[n]), layout));
        pen.polygon([...under, ...over.reverse()].map(this.#at), { fill: colour, opacity: 0.2 });
        continue;
      }
      for (const pair of stretch) {
        const caps = pair.filter(({ y }) => y >= top && y <= bottom)
          .map(({ x, y }) => [{ x: x - cap, y }, { x: x + cap, y }]);
        for (const part of [...clipLine(pair, layout), ...caps]) {
          pen.polyline(part.map(this.#at), style);
        }
      }
    }
  }

  #bars({ colour, x: edges, y: counts }: Trace): void {
    const { size, bottom, x, y } = this.layout;
    counts.forEach((count, n) => {
      const left = x.place(edges[n]), right = x.place(edges[n + 1]);
      const gap = Math.min(size / 26, (right - left) / 8);
      if (count > 0) this.fill(left + gap, y.place(count), right - gap, bottom, colour);
    });
  }

  #points(xs: readonly number[], ys: readonly number[]): Point[] {
    const { x, y } = this.layout;
    return xs.map((across, n) => ({ x: x.place(across), y: y.place(ys[n]) }));
  }

  readonly #at = ({ x, y }: Point): Point => {
    const { box } = this, down = y - box.height / 2;
    return { x: box.x - box.width / 2 + x, y: this.style.up ? box.y - down : box.y + down };
  };
}

/** Draws a graph with its title, legend and axes inside a box, and says where the parts went. */
export function drawGraph(pen: ChartPen, graph: Graph, box: Box, style: GraphStyle = {}): Layout {
  const drawing = new GraphDrawing(pen, graph, box, style);
  drawing.frame();
  for (const trace of graph.traces) drawing.trace(trace);
  return drawing.layout;
}
