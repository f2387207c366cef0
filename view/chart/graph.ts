// What a chart shows, as plain data. The page, the pen and a sweep's figure all draw this.

/** One set of values in a graph. A value that has no place on its axis leaves a gap. */
export interface Trace {
  name: string;
  /** The default is the colour of the text. */
  colour?: string;
  /** `"joined"` is dots with a line through them. Bar n reaches from `x[n]` to `x[n + 1]`. */
  kind: "line" | "dots" | "joined" | "bars";
  /** Picks the dashes of a line or the shape of dots, which tell traces apart in grey. */
  pattern?: number;
  /** The unit of `y`. */
  unit?: string;
  x: readonly number[];
  y: readonly number[];
  /** The ends of an interval around each y: a band around a line, or error bars on dots. */
  low?: readonly number[];
  high?: readonly number[];
}

/** What one axis of a graph shows. An end that is not given follows the values. */
export interface Scale {
  label: string;
  log?: boolean;
  min?: number;
  max?: number;
  /** Names for 0, 1, 2 and so on, if the axis does not show numbers. */
  categories?: readonly string[];
}

/** A chart at one moment. */
export interface Graph {
  title: string;
  x: Scale;
  y: Scale;
  traces: readonly Trace[];
  /** The traces that its y axis must have room for, so that charts side by side can be compared. */
  sameScaleAs?: readonly Trace[];
}

/** Each colour shows on white and on black. The first three suit colour-blind readers too. */
const PALETTE = [
  "#3b82d6",
  "#e8703a",
  "#2aa198",
  "#a56bd6",
  "#d94f8a",
  "#b8960c",
  "#6aa02c",
  "#8a8f98",
];

/** How many traces can each have a colour of their own. */
export const MOST_COLOURS = PALETTE.length;

/** The colour of the nth trace. */
export function colourOf(n: number): string {
  return PALETTE[n % PALETTE.length];
}
