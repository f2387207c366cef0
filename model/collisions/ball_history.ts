// `collide` sees two balls and nothing else. To stack them, it must also know their walls and the
// direction of gravity. `bounce` can tell both, and records them here for each ball.

import type { Point } from "../../math/geometry.ts";
import type { Ball, BounceOptions, Hit } from "./ball.ts";

/** A ball counts as resting for this many moves after it last touched its support. */
const RESTING_MOVES = 3;

/** What is known of a ball from its latest move. */
export class BallHistory {
  walls: BounceOptions | undefined;
  /** How far `collide` pushed it before its first move, when its walls were not yet known. */
  readonly earlyPush: Point = { x: 0, y: 0 };
  dt = 0;
  /** The velocity that the program gave it between its last two moves, as by gravity. */
  readonly load: Point = { x: 0, y: 0 };
  /** The velocity that collisions last gave it. Any difference from this is the program's doing. */
  readonly #lastVelocity: Point;
  #restingMoves = 0;

  constructor({ vx, vy }: Ball) {
    this.#lastVelocity = { x: vx, y: vy };
  }

  /** Whether a wall bears its load, directly or through other balls. */
  get resting(): boolean {
    return this.#restingMoves > 0;
  }

  rest(): void {
    this.#restingMoves = RESTING_MOVES;
  }

  /** Notes a move that began with the velocity `vx`, `vy`. */
  moved(ball: Ball, vx: number, vy: number, hits: readonly Hit[]): void {
    const { load } = this, last = this.#lastVelocity;
    load.x = vx - last.x;
    load.y = vy - last.y;
    last.x = ball.vx;
    last.y = ball.vy;
    if (this.#restingMoves > 0) this.#restingMoves--;
    for (const { normal } of hits) if (normal.x * load.x + normal.y * load.y < 0) this.rest();
  }

  /** Notes a change of velocity that came from another ball. */
  struck(dvx: number, dvy: number): void {
    this.#lastVelocity.x += dvx;
    this.#lastVelocity.y += dvy;
  }
}

const histories = new WeakMap<Ball, BallHistory>();

export function historyOf(ball: Ball): BallHistory {
  let history = histories.get(ball);
  if (!history) histories.set(ball, history = new BallHistory(ball));
  return history;
}
