import type { Changing } from "../collection.ts";
import type { Box, Point } from "../../math/geometry.ts";
import type { Agent } from "./agent.ts";
import type { Order, Population } from "./population.ts";

/** The options of `sim.agents`. */
export interface AgentsOptions {
  /** The space that the agents live in. An agent with no place begins anywhere in it. The default is `sim.bounds`. */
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
   * A promise that agents which begin the step further apart than this distance do not affect each
   * other during the step, not even through a neighbour that both change. A large population may
   * then reorder the turns of such agents, which is quicker.
   */
  reach?: number;
}

/** A population in continuous space. */
export interface Agents<T> extends Population<T>, Changing<Agents<T>> {
  /** The space that the agents live in. */
  readonly bounds: Box;
  /** Has each agent act once. Agents within `reach` of each other always act in the given order. */
  step(act: (agent: Agent<T>) => void, order?: Order, options?: StepOptions): void;
  /**
   * Calls `visit` with each other agent within `radius` of a point or an agent, and the offset to
   * it, and returns how many there were. An agent exactly at the radius counts.
   */
  near(
    at: Point,
    radius: number,
    visit?: (other: Agent<T>, dx: number, dy: number) => void,
  ): number;
  /** The nearest other agent that passes `test`, if there is one within `radius`. */
  nearest(at: Point, radius?: number, test?: (other: Agent<T>) => boolean): Agent<T> | undefined;
}
