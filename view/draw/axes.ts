// `pen.axes`. Its numbers and marks have sizes in pixels, so it looks the same at any zoom.

import { tickStep } from "../../deps/d3_array.ts";
import { checkBoolean, checkOptions, positive, wrong } from "../../errors/checks.ts";
import { type Box, checkBox, clamp, type Point } from "../../math/geometry.ts";
import type { Screen } from "./sight.ts";
import type { LineStyle, TextStyle } from "./style.ts";
import { tickFormat } from "./ticks.ts";

/** The options of `pen.axes`. */
export interface AxesOptions {
  /** The name at the end of the x axis, such as `"x (m)"`. */
  x?: string;
  /** The name at the end of the y axis. */
  y?: string;
  /** From one number to the next. The default is a round step that suits the zoom. */
  step?: number | { x?: number; y?: number };
  /** Whether a faint line crosses the box at each number. The default is false. */
  lines?: boolean;
  /** The default is black or white, whichever shows. */
  colour?: string;
}

/** The part of a pen that axes use. */
interface AxesPen {
  polyline(points: readonly Point[], style: LineStyle): void;
  text(text: string, x: number, y: number, style: TextStyle): void;
}

const CALL = "pen.axes";

/** In pixels: the size of the text, half the length of a mark, and the gap from an axis to text. */
const TEXT = 13, MARK = 3, GAP = 7;

/** In pixels: about how wide a digit is. */
const DIGIT = 0.6 * TEXT;

/** In pixels: about how far apart the numbers are by default, and the least that they may be. */
const SPACING = 70, LEAST_SPACING = 1.3 * TEXT;

/** One axis: its ends, the part of it that is in sight, and the value where the other crosses it. */
class Extent {
  readonly from: number;
  readonly to: number;
  readonly crossing: number;

  constructor(middle: number, size: number, readonly seenFrom: number, readonly seenTo: number) {
    this.from = Math.max(middle - size / 2, seenFrom);
    this.to = Math.min(middle + size / 2, seenTo);
    this.crossing = clamp(0, middle - size / 2, middle + size / 2);
  }

  /** The ticks whose numbers are wholly in sight. A step that would crowd them is made larger. */
  ticks(pixel: number, given: number | undefined, level: boolean): [number, string][] {
    const { from, to } = this, size = Math.max(-from, to);
    if (from === to) return [];
    let step = given ?? tickStep(0, Math.min(SPACING * pixel, (to - from) / 2), 1);
    const widest = level
      ? DIGIT * (tickFormat(size, step)(-step * Math.ceil(size / step)).length + 1)
      : 0;
    const crowding = Math.max(LEAST_SPACING, widest) * pixel / step;
    if (crowding > 1 && given !== undefined) return this.ticks(pixel, undefined, level);
    if (crowding > 1) step *= tickStep(0, 1.6 * crowding, 1);
    // The slack keeps a tick that lies on an end, but for rounding.
    const first = Math.ceil(from / step - 1e-9), last = Math.floor(to / step + 1e-9);
    if (!Number.isSafeInteger(first) || !Number.isSafeInteger(last)) return [];
    const labelOf = tickFormat(size, step);
    return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step)
      .map((value): [number, string] => [value, labelOf(value)])
      .filter(([value, label]) => {
        const half = (level ? DIGIT * label.length : TEXT) * pixel / 2;
        return value - half >= this.seenFrom && value + half <= this.seenTo;
      });
  }
}

function stepsOf(step: AxesOptions["step"]): Partial<Point> {
  const steps = typeof step === "object" ? step : { x: step, y: step };
  checkOptions(`${CALL}'s step`, steps, ["x", "y"]);
  for (const each of Object.values(steps)) if (each !== undefined) positive(CALL, "step", each);
  return steps;
}

export function drawAxes(pen: AxesPen, box: Box, options: AxesOptions, screen: Screen): void {
  checkBox(CALL, "box", box);
  checkOptions(CALL, options, ["x", "y", "step", "lines", "colour"]);
  const { x: xName = "", y: yName = "", lines = false, colour } = options;
  for (const name of [xName, yName]) {
    if (typeof name !== "string") throw wrong(CALL, "x and y", 'names, such as "x (m)"', name);
  }
  checkBoolean(CALL, "lines", lines);
  const steps = stepsOf(options.step), { edges, pixel, up } = screen;
  const x = new Extent(box.x, box.width, edges.left, edges.right);
  const y = new Extent(box.y, box.height, edges.top, edges.bottom);
  if (x.from > x.to || y.from > y.to) return;

  const line = (x1: number, y1: number, x2: number, y2: number, opacity = 0.7): void =>
    pen.polyline([{ x: x1, y: y1 }, { x: x2, y: y2 }], { stroke: colour, opacity, cap: "flat" });
  /** Writes beside a point, on the side that the signs `right` and `above` give along x and y. */
  const write = (text: string, at: Point, right: number, above: number): void =>
    pen.text(text, at.x + right * GAP * pixel.x, at.y + above * GAP * pixel.y, {
      fill: colour,
      size: `${TEXT}px`,
      align: right === 0 ? "center" : right > 0 ? "left" : "right",
      baseline: above === 0 ? "middle" : above === up ? "bottom" : "top",
    });
  // Where the axes cross inside the box, a number in its usual place would lie on the other axis.
  const runsLeft = x.from < x.crossing, runsDown = y.from < y.crossing;

  line(x.from, y.crossing, x.to, y.crossing);
  line(x.crossing, y.from, x.crossing, y.to);
  for (const [at, label] of x.ticks(pixel.x, steps.x, true)) {
    if (lines) line(at, y.from, at, y.to, 0.12);
    line(at, y.crossing - MARK * pixel.y, at, y.crossing + MARK * pixel.y);
    write(label, { x: at, y: y.crossing }, at === x.crossing && runsDown ? -1 : 0, -1);
  }
  for (const [at, label] of y.ticks(pixel.y, steps.y, false)) {
    if (lines) line(x.from, at, x.to, at, 0.12);
    line(x.crossing - MARK * pixel.x, at, x.crossing + MARK * pixel.x, at);
    const onAxis = at === y.crossing && runsLeft, isWritten = at === 0 && x.crossing === 0;
    if (!(onAxis && isWritten)) write(label, { x: x.crossing, y: at }, -1, onAxis ? 1 : 0);
  }
  if (xName) write(xName, { x: x.to, y: y.crossing }, -1, 1);
  if (yName) write(yName, { x: x.crossing, y: y.to }, 1, -1);
}
