import type { Agent } from "../agents/agent.ts";
import type { Network } from "./network.ts";

/** One direction of a search: the predecessor of each agent reached, and the agents reached last. */
interface Half<T> {
  readonly cameFrom: Map<Agent<T>, Agent<T> | undefined>;
  frontier: Agent<T>[];
}

function wayBack<T>({ cameFrom }: Half<T>, agent: Agent<T> | undefined): Agent<T>[] {
  const way = [];
  for (let at = agent; at; at = cameFrom.get(at)) way.push(at);
  return way;
}

/**
 * Bidirectional breadth-first search, which visits far fewer agents than a search from one end.
 * Stored recordings depend on which of several equally short paths it gives.
 */
export function shortestPath<T, Data>(
  network: Network<T, Data>,
  from: Agent<T>,
  to: Agent<T>,
): Agent<T>[] | undefined {
  const [forward, backward] = [from, to].map((end): Half<T> => (
    { cameFrom: new Map([[end, undefined]]), frontier: [end] }
  ));
  let meeting = from === to ? from : undefined;
  while (!meeting) {
    const ahead = forward.frontier.length <= backward.frontier.length;
    const [half, opposite] = ahead ? [forward, backward] : [backward, forward];
    const { frontier, cameFrom } = half;
    if (frontier.length === 0) return undefined;
    half.frontier = [];
    for (const agent of frontier) {
      network[ahead ? "near" : "incoming"](agent, (other) => {
        if (cameFrom.has(other)) return;
        cameFrom.set(other, agent);
        half.frontier.push(other);
        if (opposite.cameFrom.has(other)) meeting ??= other;
      });
    }
  }
  return [...wayBack(forward, meeting).reverse(), ...wayBack(backward, meeting).slice(1)];
}

export function componentsOf<T, Data>(
  network: Network<T, Data>,
  nodes: { readonly all: readonly Agent<T>[]; slotOf(agent: unknown): number },
): Agent<T>[][] {
  const { all } = nodes, components: Agent<T>[][] = [];
  const seen = new Uint8Array(
    all.reduce((last, agent) => Math.max(last, nodes.slotOf(agent)), 0) + 1,
  );
  let component: Agent<T>[] = [];
  const reach = (agent: Agent<T>): void => {
    const slot = nodes.slotOf(agent);
    if (!seen[slot]) component.push(agent);
    seen[slot] = 1;
  };
  for (const first of all) {
    reach(first);
    if (component.length === 0) continue;
    // An array's iterator also visits what is added meanwhile.
    for (const agent of component) {
      network.near(agent, reach);
      if (network.directed) network.incoming(agent, reach);
    }
    components.push(component);
    component = [];
  }
  return components.sort((a, b) => b.length - a.length);
}
