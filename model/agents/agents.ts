import type { Changing } from "../collection.ts";
import type { Box, Point } from "../../math/geometry.ts";
import type { Agent, Order, Population } from "./population.ts";

/** The options of `sim.agents`. */
export interface AgentsOptions {
  /** The space that they live in, and begin anywhere in. The default is `sim.bounds`. */
  bounds?: Box;
  /**
   * What an edge does to an agent that crosses it. `"wrap"` (the default) brings it in on the far
   * side. `"bounce"` reflects it, and its `vx` or `vy` if it has one. `"open"` lets it go.
   */
  edges?: "wrap" | "bounce" | "open";
}

/** The options of a step in continuous space. */
export interface StepOptions {
  /**
   * Says that agents which begin the step further apart than this have no effect on each other in
   * it, not even through a neighbour that both change. A large population may then take those in
   * any order, which is quicker.
   */
  reach?: number;
}

/** A population in continuous space. */
export interface Agents<T> extends Population<T>, Changing<Agents<T>> {
  /** The space that they live in. */
  readonly bounds: Box;
  /** Has each agent act once, as in any population. Those within `reach` always keep to the order. */
  step(act: (agent: Agent<T>) => void, order?: Order, options?: StepOptions): void;
  /**
   * Calls `visit` with each other agent within `radius` of a point or an agent, and the offset to
   * it, and returns how many there were. One that is exactly at the radius counts.
   */
  near(
    at: Point,
    radius: number,
    visit?: (other: Agent<T>, dx: number, dy: number) => void,
  ): number;
  /** The nearest other agent that passes `test`, if there is one within `radius`. */
  nearest(at: Point, radius?: number, test?: (other: Agent<T>) => boolean): Agent<T> | undefined;
}
