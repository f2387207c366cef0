import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "../../deps/d3_force.ts";
import type { Box, Point } from "../../math/geometry.ts";

/** The share of the bounds that the agents fill, which leaves room for drawing them. */
const FILLED = 0.9;

/** Iterations of the layout: d3-force's default of 300, and fewer for a large network. */
const roundsFor = (agents: number): number => Math.round(Math.min(300, Math.max(30, 1e5 / agents)));

/** Places agents as if their links were springs and they pushed each other away. */
export function layOut(
  agents: readonly Point[],
  links: readonly { from: Point; to: Point }[],
  bounds: Box,
): void {
  // With NaN for a place, d3-force starts the nodes on a spiral, so the result depends on the links alone.
  const nodes = new Map(agents.map((agent) => [agent, { x: NaN, y: NaN }]));
  const places = [...nodes.values()], rounds = roundsFor(agents.length);
  const springs = links.map(({ from, to }) => ({
    source: nodes.get(from)!,
    target: nodes.get(to)!,
  }));
  forceSimulation(places).stop().alphaDecay(1 - Math.pow(0.001, 1 / rounds))
    .force("links", forceLink(springs))
    .force("apart", forceManyBody().theta(1.2))
    // A weak pull to the middle keeps disconnected components from drifting off.
    .force("x", forceX().strength(0.02))
    .force("y", forceY().strength(0.02))
    .tick(rounds);
  for (const [axis, size] of [["x", bounds.width], ["y", bounds.height]] as const) {
    const low = places.reduce((least, place) => Math.min(least, place[axis]), Infinity);
    const high = places.reduce((most, place) => Math.max(most, place[axis]), -Infinity);
    const scale = high > low ? FILLED * size / (high - low) : 0;
    for (const [agent, place] of nodes) {
      agent[axis] = bounds[axis] + (place[axis] - (low + high) / 2) * scale;
    }
  }
}
