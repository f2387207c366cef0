import { nice, ticks } from "../../deps/d3_array.ts";
import { type Extent, extentOf, fixedBy, widened } from "./axis.ts";
import type { Scale } from "./graph.ts";

/** Round numbers at even steps, from at most the lowest value to at least the highest. */
function edgesAround([low, high]: Extent, count: number): number[] {
  const edges = ticks(...nice(low, high, count), count);
  const covers = edges.length > 1 && edges[0] <= low && edges.at(-1)! >= high;
  return covers ? edges : [low, high];
}

/**
 * Counts values in about `count` bins of one round width, and gives their edges and counts. Few
 * whole numbers get a bin each. Values that have no place on the scale are left out.
 */
export function histogramOf(
  values: readonly number[],
  count: number,
  scale: Partial<Scale> = {},
): { x: number[]; y: number[] } {
  const { min, max, log } = scale;
  if (log) {
    const ends = { min: min && Math.log10(min), max: max && Math.log10(max) };
    const { x, y } = histogramOf(values.map(Math.log10), count, ends);
    return { x: x.map((power) => Math.pow(10, power)), y };
  }
  const shown = values.filter((value) =>
    Number.isFinite(value) && value >= (min ?? value) && value <= (max ?? value)
  );
  if (shown.length === 0) return { x: [], y: [] };
  const [low, high] = fixedBy(scale, extentOf([shown]));
  const x = high - low < 2 * count && [low, high, ...shown].every(Number.isInteger)
    ? Array.from({ length: high - low + 2 }, (_, n) => low + n - 0.5)
    : edgesAround(widened([low, high]), count);
  const y = x.slice(1).map(() => 0), width = (x[y.length] - x[0]) / y.length;
  // 0.3 / 0.1 is just under 3, and 0.3 belongs in the bin that begins there.
  const binOf = (value: number): number => Math.floor((value - x[0]) / width + 1e-9);
  for (const value of shown) y[Math.max(0, Math.min(y.length - 1, binOf(value)))]++;
  return { x, y };
}
