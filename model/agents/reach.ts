import { notNegative } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { shortest } from "../../math/edges.ts";

/** The reach that a step was given, and the check that its agents keep to it. */
export class Reach {
  /** The longest move in this step so far, along either axis. */
  longestMove = 0;
  #widestRadius = -Infinity;

  constructor(readonly distance: number) {
    notNegative("agents.step", "reach", distance);
  }

  noteQuery(call: string, radius: number): void {
    if (radius <= this.#widestRadius) return;
    this.#widestRadius = radius;
    if (radius <= this.distance) return;
    throw mistake(
      call,
      `a radius of ${radius} is beyond the reach of this step, which is ${this.distance}. ` +
        "Give the step a longer reach, or none.",
    );
  }

  /** `period` is the distance after which the space repeats. */
  noteMove(change: number, period: number): void {
    this.longestMove = Math.max(this.longestMove, Math.abs(shortest(change, period)));
  }

  /** The reach must cover radius plus move: an agent can move into the radius of a later query. */
  check(): void {
    // The margin covers rounding.
    if (this.#widestRadius + this.longestMove <= this.distance * (1 + 1e-6)) return;
    const moved = Number(this.longestMove.toPrecision(3));
    throw mistake(
      "agents.step",
      `agents looked as far as ${this.#widestRadius} and moved by ${moved}, which together ` +
        `is beyond the reach of ${this.distance}. Give the step a longer reach, or none.`,
    );
  }
}
