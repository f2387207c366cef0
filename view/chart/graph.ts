// What a chart shows, as plain data. The page, the pen and a sweep's figure all draw this.

/** One set of values in a graph. A value that is not finite leaves a gap. */
export interface Trace {
  name: string;
  colour: string;
  /** `"joined"` is dots with a line through them. Bar n reaches from `x[n]` to `x[n + 1]`. */
  kind: "line" | "dots" | "joined" | "bars";
  x: readonly number[];
  y: readonly number[];
  /** The ends of an interval around each y: a band around a line, or error bars on dots. */
  low?: readonly number[];
  high?: readonly number[];
}

/** A chart at one moment. */
export interface Graph {
  title: string;
  /** The label of the x axis. */
  across: string;
  /** Names for x = 0, 1, 2 and so on, if x is not a number. */
  categories?: readonly string[];
  traces: readonly Trace[];
  /** The traces that its y axis must have room for, so that charts side by side can be compared. */
  sameScaleAs?: readonly Trace[];
}

/** The label of the x axis in a chart against the time. */
export const TIME = "time (s)";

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
