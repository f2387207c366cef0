import type { Box } from "../../math/geometry.ts";

/** A chart from `sim.plot`. The page shows it, and `pen.plot` draws it. */
export interface Chart {
  /** What stands over it. */
  readonly title: string;
  /** Forgets its lines so far, as for a Reset. */
  clear(): void;
}

/** The base of charts, which draw themselves with a pen like any user's code. */
export abstract class Plottable<Pen> {
  /** `up` says that y points up. `ink` is the colour of text and axes. */
  abstract plot(pen: Pen, box: Box, style: { up: boolean; ink?: string }): void;
}
