// A measure against two parameters, as coloured cells beside a colour bar.

import { interpolateViridis } from "../../../deps/d3_scale_chromatic.ts";
import { type Box, clamp, lerp } from "../../../math/geometry.ts";
import { axisOf, endsAround, type Extent, extentOf } from "../../../view/chart/axis.ts";
import { type ChartPen, GraphDrawing } from "../../../view/chart/draw.ts";
import type { Scale } from "../../../view/chart/graph.ts";
import { TEXT, TICK_GAP } from "../../../view/chart/layout.ts";
import { labelLines, LINE, widthOf } from "../../../view/chart/text.ts";

/** The value at a place. On an axis of categories, the place is an index. */
export interface Cell {
  x: number;
  y: number;
  value: number;
}

export interface HeatMap {
  title: string;
  x: Scale;
  y: Scale;
  /** What the colour bar shows. */
  colour: Scale;
  /** A cell whose value has no place on the colour bar stays blank. */
  cells: Cell[];
  /** The values that the colour bar must have room for, so that maps can be compared. */
  values: number[];
}

/** The ticks that a colour bar has, about, and the strips that it is drawn with. */
const TICKS = 5, STRIPS = 128;

/** The ends of the cell around each place. Cells meet halfway between their places. */
function spansOf(places: number[], { log }: Scale): Map<number, Extent> {
  const sorted = [...new Set(places)].sort((a, b) => a - b);
  const between = (a: number, b: number, share: number): number =>
    log ? a * Math.pow(b / a, share) : a + (b - a) * share;
  const edge = (at: number, neighbour: number | undefined, opposite: number | undefined): number =>
    neighbour === undefined ? between(at, opposite ?? at + 1, -0.5) : between(at, neighbour, 0.5);
  return new Map(
    sorted.map((
      at,
      n,
    ) => [at, [edge(at, sorted[n - 1], sorted[n + 1]), edge(at, sorted[n + 1], sorted[n - 1])]]),
  );
}

function covering(scale: Scale, spans: Map<number, Extent>): Scale {
  const [min, max] = extentOf([...spans.values()]);
  return { ...scale, min, max };
}

/** Viridis grows lighter at an even pace, so it reads the same in grey and to colour-blind eyes. */
export function drawHeatMap(pen: ChartPen, map: HeatMap, box: Box, ink: string): void {
  const { title, colour, cells } = map, size = TEXT, line = LINE * size;
  const ends = endsAround(extentOf([map.values], colour.log), colour, TICKS);
  const shares = axisOf(colour, ends, [0, 1], TICKS);
  const tickRoom = Math.max(...shares.ticks.map(({ label }) => widthOf(label, size)));
  const label = labelLines(colour.label, size, 0.7 * box.height);
  const aside = (2.1 + TICK_GAP) * size + tickRoom + label.length * line;

  const columns = spansOf(cells.map(({ x }) => x), map.x),
    rows = spansOf(cells.map(({ y }) => y), map.y);
  const graph = { title, x: covering(map.x, columns), y: covering(map.y, rows), traces: [] };
  const drawing = new GraphDrawing(pen, graph, box, { ink, aside });
  const { right, top, bottom, x, y } = drawing.layout;
  drawing.frame();
  for (const cell of cells) {
    const share = shares.place(cell.value);
    if (!Number.isFinite(share)) continue;
    const [x1, x2] = columns.get(cell.x)!.map(x.place), [y1, y2] = rows.get(cell.y)!.map(y.place);
    drawing.fill(x1, y1, x2, y2, interpolateViridis(clamp(share, 0, 1)));
  }

  const barLeft = right + 0.8 * size, barRight = barLeft + size;
  const heightOf = (share: number): number => lerp(bottom, top, share);
  for (let n = 0; n < STRIPS; n++) {
    const fill = interpolateViridis((n + 0.5) / STRIPS);
    drawing.fill(barLeft, heightOf(n / STRIPS), barRight, heightOf((n + 1) / STRIPS), fill);
  }
  for (const { value, label } of shares.ticks) {
    const at = heightOf(shares.place(value));
    drawing.rule(barRight, at, barRight + 0.35 * size, at);
    drawing.text(label, barRight + TICK_GAP * size, at, tickRoom, { align: "left" });
  }
  drawing.sideLabel(label, box.width - label.length * line);
}
