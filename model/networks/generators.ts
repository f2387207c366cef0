// The classic random networks. Each generator takes time in proportion to its agents and links.

import { probability, whole, wrong } from "../../errors/checks.ts";
import type { Agent } from "../agents/agent.ts";
import type { SeededRandom } from "../../math/random.ts";
import type { Network } from "./network.ts";

type Growing<T, Data> = Network<T, Data> & { checkRoom(call: string, more: number): void };

/** Erdős and Rényi's network. It samples the gap to the next linked pair, so other pairs cost nothing. */
export function linkAtRandom<T, Data>(
  network: Growing<T, Data>,
  agents: readonly Agent<T>[],
  random: SeededRandom,
  p: number,
): void {
  const call = "links.random", { directed } = network, n = agents.length;
  network.checkRoom(call, probability(call, "p", p) * n * (n - 1) / (directed ? 1 : 2));
  if (p === 0) return;
  const gap = (): number => Math.floor(Math.log1p(-random.float()) / Math.log1p(-p));
  let j = gap();
  for (let i = 0; i < n; i++) {
    const partners = directed ? n - 1 : i;
    for (; j < partners; j += 1 + gap()) network.add(agents[i], agents[j < i ? j : j + 1]);
    j -= partners;
  }
}

/** Watts and Strogatz's network. */
export function linkSmallWorld<T, Data>(
  network: Growing<T, Data>,
  agents: readonly Agent<T>[],
  random: SeededRandom,
  k: number,
  p: number,
): void {
  const call = "links.smallWorld", n = agents.length;
  if (whole(call, "k", k, 0, Math.max(0, n - 1)) % 2 !== 0) {
    throw wrong(call, "k", "even, as half of the neighbours are on each side", k);
  }
  probability(call, "p", p);
  network.checkRoom(call, n * k / 2);
  const eachLink = (act: (a: Agent<T>, b: Agent<T>) => void): void => {
    for (let step = 1; step <= k / 2; step++) {
      agents.forEach((a, i) => act(a, agents[(i + step) % n]));
    }
  };
  eachLink((a, b) => network.add(a, b));
  eachLink((a, b) => {
    if (!random.chance(p) || network.degree(a) === n - 1) return;
    let other = a;
    while (other === a || network.has(a, other)) other = agents[random.below(n)];
    network.remove(a, b);
    network.add(a, other);
  });
}

/** Barabási and Albert's network. It grows from a star of the first `m + 1` agents. */
export function linkScaleFree<T, Data>(
  network: Growing<T, Data>,
  agents: readonly Agent<T>[],
  random: SeededRandom,
  m: number,
): void {
  const call = "links.scaleFree", n = agents.length;
  whole(call, "m, which is under the number of agents,", m, 1, Math.max(1, n - 1));
  network.checkRoom(call, m * (n - m));
  // Holds each agent once for each of its links, so a uniform pick is in proportion to degree.
  const ends: Agent<T>[] = [];
  for (let i = m; i < n; i++) {
    const partners = new Set(i === m ? agents.slice(0, m) : []);
    while (partners.size < m) partners.add(ends[random.below(ends.length)]);
    for (const partner of partners) {
      network.add(agents[i], partner);
      ends.push(agents[i], partner);
    }
  }
}
