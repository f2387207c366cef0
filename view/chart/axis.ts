import { nice, ticks, tickStep } from "../../deps/d3_array.ts";
import { format, precisionFixed } from "../../deps/d3_format.ts";
import { lerp } from "../../math/geometry.ts";

/** Turns values into places along one side of a chart, and says where its labels go. */
export interface Axis {
  place(value: number): number;
  ticks: { value: number; label: string }[];
}

/** The lowest and the highest finite value in some lists. With none, 0 and 1. */
export function extentOf(lists: readonly (readonly number[] | undefined)[]): [number, number] {
  let low = Infinity, high = -Infinity;
  for (const list of lists) {
    for (const value of list ?? []) {
      if (!Number.isFinite(value)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low > high ? [0, 1] : [low, high];
}

/** Widens an extent whose ends are equal, or differ only by rounding. */
function widened([low, high]: [number, number]): [number, number] {
  if (high - low > 1e-10 * Math.abs(high) && high - low > 1e-300) return [low, high];
  if (Math.abs(high) < 1e-299) return [0, 1];
  return [low - Math.abs(low) / 10, high + Math.abs(high) / 10];
}

/** The round numbers around an extent. The slack keeps 36.98 from counting as just under 36.98. */
function roundEnds(extent: [number, number], count: number): number[] {
  const [low, high] = widened(extent), slack = 1e-6 * (high - low);
  return nice(low + slack, high - slack, count);
}

/**
 * An axis of numbers with about `count` ticks, whose labels have the digits that tell them apart.
 * It reaches at least to the ticks around `rounded`.
 */
export function numberAxis(
  extent: [number, number],
  range: [number, number],
  count: number,
  rounded?: [number, number],
): Axis {
  const [low, high] = widened(extentOf([extent, rounded && roundEnds(rounded, count)]));
  // A short axis may hold only one round number at the spacing that was asked for.
  if (ticks(low, high, count).length < 2) count *= 3;
  const size = Math.max(-low, high), places = precisionFixed(tickStep(low, high, count));
  const labelOf = format(size >= 1e7 || size < 1e-3 ? ".12~e" : `,.${places}f`);
  return {
    place: (value) => lerp(range[0], range[1], (value - low) / (high - low)),
    ticks: ticks(low, high, count).map((value) => ({ value, label: value ? labelOf(value) : "0" })),
  };
}

/** An axis with a place for each name, and labels for at most `count` of them. */
export function nameAxis(names: readonly string[], range: [number, number], count: number): Axis {
  const stride = Math.ceil(names.length / count);
  return {
    place: (value) => lerp(range[0], range[1], (value + 0.5) / names.length),
    ticks: names.map((label, value) => ({ value, label })).filter((_, n) => n % stride === 0),
  };
}

/** Round numbers at even steps, from at most the lowest value to at least the highest. */
function edgesAround([low, high]: [number, number], count: number): number[] {
  const edges = ticks(...nice(low, high, count), count);
  const covers = edges.length > 1 && edges[0] <= low && edges.at(-1)! >= high;
  return covers ? edges : [low, high];
}

/** Counts values in about `count` bins of one round width. Few whole numbers get a bin each. */
export function histogramOf(
  values: readonly number[],
  count: number,
): { x: number[]; y: number[] } {
  const finite = values.filter(Number.isFinite);
  if (finite.length === 0) return { x: [], y: [] };
  const [low, high] = extentOf([finite]);
  const x = finite.every(Number.isInteger) && high - low < 2 * count
    ? Array.from({ length: high - low + 2 }, (_, n) => low + n - 0.5)
    : edgesAround(widened([low, high]), count);
  const y = x.slice(1).map(() => 0), width = (x[y.length] - x[0]) / y.length;
  // 0.3 / 0.1 is just under 3, and 0.3 belongs in the bin that begins there.
  const binOf = (value: number): number => Math.floor((value - x[0]) / width + 1e-9);
  for (const value of finite) y[Math.max(0, Math.min(y.length - 1, binOf(value)))]++;
  return { x, y };
}
