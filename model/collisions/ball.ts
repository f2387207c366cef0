// The types that `bounce`, `collide` and `slide` share.

import { finite, notNegative } from "../../errors/checks.ts";
import { type Box, checkPoint, type Circle, type Point } from "../../math/geometry.ts";
import type { Grid } from "../grids/grid.ts";

/** A circle that moves. */
export interface Ball extends Circle {
  /** Units a second along x. */
  vx: number;
  /** Units a second along y. */
  vy: number;
  /** Counts in `collide` alone. The default is 1. */
  mass?: number;
}

/** A box or circle that does not give way. With `vx` or `vy`, it moves on from its x and y. */
export type Obstacle = (Box | Circle) & { vx?: number; vy?: number };

/** The options of `bounce`. */
export interface BounceOptions {
  /** The box that the ball stays in. */
  inside?: Box;
  /** What it bounces off: a grid, or a list of boxes, circles and grids. */
  against?: Grid | readonly (Grid | Obstacle)[];
  /** Which values of a grid's cells are solid. The default is all but 0. */
  solid?: (value: number) => boolean;
  /** The share of its speed that a hit gives back, from 0 to 1 (the default). */
  restitution?: number;
}

/** One hit of `bounce` or `slide`. */
export interface Hit {
  /** What was hit. For a wall, it is the `inside` box, and for a grid the box of the cell. */
  thing: Obstacle;
  /** The way that the surface faces, with length 1. */
  normal: Point;
  /** Seconds into `dt`. */
  time: number;
  /** How fast the two met. */
  speed: number;
}

export function checkBall(call: string, name: string, ball: Ball): void {
  checkPoint(call, name, ball);
  finite(call, `${name}.vx`, ball.vx);
  finite(call, `${name}.vy`, ball.vy);
  notNegative(call, `${name}.radius`, ball.radius);
}
