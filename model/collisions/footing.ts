// `collide` sees two balls and nothing else. To stack them, it must also know what their walls are
// and which way is down. `bounce` sees both, and leaves a note of them here.

import type { Point } from "../../math/geometry.ts";
import type { Ball, BounceOptions, Hit } from "./bounce.ts";

/** For so many moves after it last touched its support, a ball counts as resting on it. */
const MEMORY = 3;

/** What is known of a ball from its latest move. */
export class Footing {
  walls: BounceOptions | undefined;
  /** How far it was pushed before its first move, when its walls were not yet known. */
  readonly early: Point = { x: 0, y: 0 };
  dt = 0;
  /** The velocity that the program gave it between its last two moves, as by gravity. */
  readonly load: Point = { x: 0, y: 0 };
  /** Its velocity, if the program has left that alone. */
  readonly #left: Point;
  #resting = 0;

  constructor({ vx, vy }: Ball) {
    this.#left = { x: vx, y: vy };
  }

  /** Whether a wall bears its load, directly or through other balls. */
  get resting(): boolean {
    return this.#resting > 0;
  }

  rest(): void {
    this.#resting = MEMORY;
  }

  /** Notes a move that began with the velocity `vx`, `vy`. */
  moved(ball: Ball, vx: number, vy: number, hits: readonly Hit[]): void {
    const { load } = this, left = this.#left;
    load.x = vx - left.x;
    load.y = vy - left.y;
    left.x = ball.vx;
    left.y = ball.vy;
    if (this.#resting > 0) this.#resting--;
    for (const { normal } of hits) if (normal.x * load.x + normal.y * load.y < 0) this.rest();
  }

  /** Notes a change of velocity that came from another ball. */
  struck(dvx: number, dvy: number): void {
    this.#left.x += dvx;
    this.#left.y += dvy;
  }
}

const footings = new WeakMap<Ball, Footing>();

export function footingOf(ball: Ball): Footing {
  let footing = footings.get(ball);
  if (!footing) footings.set(ball, footing = new Footing(ball));
  return footing;
}
