// Cheapest ways on grids and networks. Every side's answers are checked against Glowworm's.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { createGraph, ngraphPath } from "../deps/ngraph.ts";
import { type Agent, type Network, type Numbers, type Sim, simulation, start } from "../mod.ts";
import { heading, local, pythonWith, race, ratio, remote, type Side, verdict } from "./race.ts";

/** Dijkstra's search over 8 neighbours, with a binary heap. A cell that is not 0 is a wall. */
function plainDistances(cells: Numbers, side: number, goal: number): Float64Array {
  const best = new Float64Array(cells.length).fill(Infinity);
  const costs = new Float64Array(cells.length), heap = new Int32Array(cells.length);
  let size = 1;
  heap[0] = goal;
  best[goal] = 0;
  while (size > 0) {
    const cell = heap[0], cost = costs[0], last = costs[--size];
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && costs[child + 1] < costs[child]) child++;
      if (costs[child] >= last) break;
      costs[at] = costs[child];
      heap[at] = heap[child];
    }
    costs[at] = last;
    heap[at] = heap[size];
    if (cost > best[cell]) continue;
    const x = cell % side, y = cell / side | 0;
    for (let dy = y > 0 ? -1 : 0; dy <= (y < side - 1 ? 1 : 0); dy++) {
      for (let dx = x > 0 ? -1 : 0; dx <= (x < side - 1 ? 1 : 0); dx++) {
        const other = cell + dy * side + dx, total = cost + (dx && dy ? Math.SQRT2 : 1);
        if (total >= best[other] || cells[other]) continue;
        if (cells[cell + dx] || cells[cell + dy * side]) continue;
        best[other] = total;
        for (at = size++; at > 0 && costs[at - 1 >> 1] > total; at = at - 1 >> 1) {
          costs[at] = costs[at - 1 >> 1];
          heap[at] = heap[at - 1 >> 1];
        }
        costs[at] = total;
        heap[at] = other;
      }
    }
  }
  return best;
}

async function onGrid(side: number, walls: number): Promise<void> {
  const goal = { x: side >> 2, y: side >> 1 };
  using instance = start(simulation({}, (sim) => {
    const map = sim.grid(side, side, { type: Uint8Array });
    const isByGoal = (x: number, y: number) => Math.hypot(x - goal.x, y - goal.y) < 5;
    map.fill((_, x, y) => Number(sim.random.chance(walls) && !isByGoal(x, y)));
    return map;
  }));
  const map = instance.state;
  const ourJob = () => map.distances(goal);
  const plainJob = () => plainDistances(map.cells, side, goal.y * side + goal.x);
  const found = ourJob().cells;
  assert.deepEqual(found, plainJob());
  assert.ok(found.filter(Number.isFinite).length > found.length / 2);
  const { ours, plain } = await race({ ours: local(ourJob), plain: local(plainJob) });
  heading(`Distances on ${side}×${side}, with ${100 * walls}% walls`, ours);
  const aims = { floor: 1.3, goal: 1, most: true };
  verdict(`Over a plain Dijkstra, ${+plain.toPrecision(3)} ms`, ours / plain, "×", aims);
}

type Town = { id: number };
type Linking = (roads: Network<Town, number>, towns: readonly Agent<Town>[], sim: Sim) => unknown;

/** A square of streets, a tenth of which are missing. */
function streets(
  roads: Network<Town, number>,
  towns: readonly Agent<Town>[],
  sim: Sim,
): void {
  const side = Math.round(Math.sqrt(towns.length));
  towns.forEach((town, n) => {
    for (const other of [(n + 1) % side ? towns[n + 1] : undefined, towns[n + side]]) {
      if (other && sim.random.chance(0.9)) roads.add(town, other);
    }
  });
}

async function onNetwork(name: string, size: number, count: number, link: Linking): Promise<void> {
  using instance = start(simulation({}, (sim) => {
    const towns = sim.agents(size, (id) => ({ id })), roads = towns.links<number>();
    link(roads, towns.all, sim);
    for (const road of roads) road.data = sim.random.float(1, 10);
    const [joined] = roads.components(), pick = () => sim.random.pick(joined);
    return { roads, trips: Array.from({ length: count }, () => [pick(), pick()]) };
  }));
  const { roads, trips } = instance.state, ids = trips.map(([a, b]) => [a.id, b.id]);
  const links = [...roads].map(({ from, to, data }) => [from.id, to.id, data]);
  const ourJob = () => trips.map(([a, b]) => roads.path(a, b, (road) => road.data)!);
  // With random costs, no two paths cost the same.
  const expected = ourJob().map((path) => path.map(({ id }) => id));

  const graph = createGraph<unknown, number>();
  for (const [from, to, cost] of links) graph.addLink(from, to, cost);
  const finder = ngraphPath.nba(graph, { distance: (_from, _to, { data }) => data });
  const ngraphJob = () => ids.map(([a, b]) => finder.find(a, b));
  assert.deepEqual(ngraphJob().map((path) => path.map(({ id }) => id).reverse()), expected);

  const python = pythonWith("networkx");
  await using peer = python
    ? remote(python, [fileURLToPath(new URL("peers/networkx_paths.py", import.meta.url))])
    : undefined;
  await peer?.ask(links);
  const networkx: Side | undefined = peer && {
    async time() {
      const answer = await peer.ask<{ milliseconds: number; paths: number[][] }>(ids);
      assert.deepEqual(answer.paths, expected);
      return [answer.milliseconds];
    },
  };
  const times = await race({ ours: local(ourJob), ngraph: local(ngraphJob), networkx }, 3);
  heading(`${count} cheapest paths in ${name} of ${size.toLocaleString("en")}`, times.ours);
  ratio("ngraph.path", times.ngraph, times.ours, { floor: 2, goal: 4 });
  ratio("networkx", times.networkx, times.ours, { floor: 15, goal: 30 });
}

export const jobs = {
  async "ways-grid"() {
    await onGrid(1000, 0.25);
    await onGrid(300, 0.05);
  },
  "ways-streets": () => onNetwork("a street map", 100_000, 8, streets),
  "ways-small-world": () =>
    onNetwork("a small world", 100_000, 100, (roads) => roads.smallWorld(6, 0.1)),
  "ways-scale-free": () =>
    onNetwork("a scale-free network", 100_000, 100, (roads) => roads.scaleFree(3)),
};
