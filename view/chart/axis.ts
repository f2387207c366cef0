import { nice, ticks, tickStep } from "../../deps/d3_array.ts";
import { format } from "../../deps/d3_format.ts";
import { lerp } from "../../math/geometry.ts";
import { scientific, tickFormat } from "../draw/ticks.ts";
import type { Scale } from "./graph.ts";

/** Turns values into places along one side of a chart, and says where its labels go. */
export interface Axis {
  /** Not finite for a value that has no place, as 0 has none on a logarithmic axis. */
  place(value: number): number;
  ticks: { value: number; label: string }[];
  /** The values that get a small mark and no label. */
  minor?: number[];
}

/** A low and a high end. */
export type Extent = [number, number];

/** Values that agree to this share of their size are drawn as one constant. */
const FLAT = 1e-6;

/** Numbers that agree to this share of their size differ only by rounding. */
const ROUNDING = 1e-10;

/** The lowest and the highest value in some lists, of those that have a place on an axis. */
export function extentOf(lists: readonly (readonly number[] | undefined)[], log = false): Extent {
  let low = Infinity, high = -Infinity;
  for (const list of lists) {
    for (const value of list ?? []) {
      if (!Number.isFinite(value) || log && value <= 0) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low <= high ? [low, high] : log ? [1, 10] : [0, 1];
}

/** Widens an extent by a tenth of its values, if its ends agree to `share` of their size. */
export function widened([low, high]: Extent, share = ROUNDING): Extent {
  if (high - low > share * Math.abs(high) && high - low > 1e-300) return [low, high];
  if (Math.abs(high) < 1e-299) return [0, 1];
  return [low - Math.abs(low) / 10, high + Math.abs(high) / 10];
}

/** The multiples of powers of ten, through every decade that an extent touches. */
function multiplesOfPowers([low, high]: Extent, multiples: number[]): number[] {
  const values = [];
  for (let power = Math.floor(Math.log10(low)); power <= Math.ceil(Math.log10(high)); power++) {
    values.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  }
  return values.filter((value) => value > 0 && value < Infinity);
}

/** The round numbers around an extent. The slack keeps 36.98 from counting as just under 36.98. */
function roundEnds([low, high]: Extent, count: number, log = false): Extent {
  if (log) {
    const round = multiplesOfPowers([low, high], [1, 2, 5]);
    return [round.findLast((end) => end <= low) ?? low, round.find((end) => end >= high) ?? high];
  }
  const slack = 1e-6 * (high - low);
  return nice(low + slack, high - slack, count);
}

/** An extent with the ends that a scale fixes. */
export function fixedBy({ min, max }: Partial<Scale>, [low, high]: Extent): Extent {
  return [min ?? Math.min(low, max ?? low), max ?? Math.max(high, min ?? high)];
}

/** The ends of an axis of values: round numbers around them, wide enough to draw a constant flat. */
export function endsAround(values: Extent, scale: Scale, count: number): Extent {
  const round = roundEnds(widened(fixedBy(scale, values), FLAT), count, scale.log);
  return fixedBy(scale, extentOf([round, values], scale.log));
}

/** An axis of numbers with about `count` ticks, whose labels have the digits that tell them apart. */
function numberAxis(extent: Extent, range: Extent, count: number): Axis {
  const [low, high] = widened(extent);
  // A short axis may hold only one round number at the spacing that was asked for.
  while (ticks(low, high, count).length < 2 && count < 10) count++;
  const labelOf = tickFormat(Math.max(-low, high), tickStep(low, high, count));
  return {
    place: (value) => range[0] + (value - low) / (high - low) * (range[1] - range[0]),
    ticks: ticks(low, high, count).map((value) => ({ value, label: labelOf(value) })),
  };
}

/** A logarithmic axis. Its ticks are powers of ten, with 2 and 5 times those if there is room. */
function logAxis(extent: Extent, range: Extent, count: number): Axis {
  const [low, high] = extent[0] < extent[1] ? extent : [extent[0] / 2, extent[1] * 2];
  const start = Math.log10(low), decades = Math.log10(high) - start;
  const place = (value: number): number =>
    range[0] + (Math.log10(value) - start) / decades * (range[1] - range[0]);
  const within = (...multiples: number[]): number[] =>
    multiplesOfPowers([low, high], multiples).filter((value) => value >= low && value <= high);
  const powers = within(1), round = within(1, 2, 5);
  if (round.length < 3) return { ...numberAxis([low, high], range, count), place };
  const stride = Math.max(1, Math.floor((powers.length - 1) / count));
  const values = powers.length < 2 || round.length <= count + 1
    ? round
    : powers.filter((_, n) => n % stride === 0);
  const labelOf = values[0] < 1e-3 || values.at(-1)! > 1e4 ? scientific : format(",");
  return {
    place,
    ticks: values.map((value) => ({ value, label: labelOf(value) })),
    minor: decades <= 6 ? within(1, 2, 3, 4, 5, 6, 7, 8, 9) : decades <= 30 ? powers : [],
  };
}

/** An axis with a place for each name, and labels for at most `count` of them. */
function nameAxis(names: readonly string[], range: Extent, count: number): Axis {
  const stride = Math.ceil(names.length / count);
  return {
    place: (value) => lerp(range[0], range[1], (value + 0.5) / names.length),
    ticks: names.map((label, value) => ({ value, label })).filter((_, n) => n % stride === 0),
  };
}

/** The axis of a scale, which puts the ends of `extent` at those of `range`. */
export function axisOf(scale: Scale, extent: Extent, range: Extent, count: number): Axis {
  if (scale.categories) return nameAxis(scale.categories, range, count);
  return (scale.log ? logAxis : numberAxis)(fixedBy(scale, extent), range, count);
}
