import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { SpatialHash } from "../../../model/agents/spatial_hash.ts";
import { shortest } from "../../../math/edges.ts";
import { LARGE_POPULATION } from "../../../model/agents/prefetch.ts";
import { groupBySector } from "../../../model/agents/sectors.ts";
import { SeededRandom } from "../../../math/random.ts";
import { flocking } from "../../../examples/flocking.ts";
import { start } from "../../../mod.ts";
import { begin } from "../../support/pictures.ts";

Deno.test("grouped into sectors, every turn comes once, and those within reach keep their order", async () => {
  const layouts = fc.record({
    seed: fc.nat(),
    bounds: fc.constantFrom(
      { x: 0, y: 0, width: 60, height: 60 },
      { x: 3, y: -5, width: 46, height: 52 },
      { x: -7.3, y: 400, width: 900, height: 4 },
      { x: 1e6, y: 0.1, width: 12, height: 300 },
    ),
    reach: fc.constantFrom(0, 1, 2, 3, 5, 1000),
    // Above 1, points lie beyond the bounds, as with open edges.
    spread: fc.constantFrom(0.5, 1, 1, 3),
  });
  let rearranged = 0;
  await fc.assert(
    fc.property(layouts, ({ seed, bounds, reach, spread }) => {
      const { x, y, width, height } = bounds, random = new SeededRandom(seed);
      // Whole steps put many pairs exactly at the reach, and some points on the edges.
      const along = (size) => Math.round(spread * size * random.float(-0.5, 0.5));
      const points = Array.from(
        { length: 700 },
        () => ({ x: x + along(width), y: y + along(height) }),
      );
      const index = new SpatialHash(bounds), turns = Int32Array.from(points, (_, n) => n + 1);
      points.forEach((point, n) => index.add(n + 1, point));
      groupBySector(turns, index, bounds, reach);
      assert.ok(turns.toSorted().every((slot, n) => slot === n + 1));
      rearranged += turns.some((slot, n) => slot !== n + 1);
      for (let later = 0; later < turns.length; later++) {
        for (let sooner = 0; sooner < later; sooner++) {
          if (turns[sooner] < turns[later]) continue;
          const a = points[turns[sooner] - 1], b = points[turns[later] - 1];
          const dx = shortest(a.x - b.x, width), dy = shortest(a.y - b.y, height);
          assert.ok(dx * dx + dy * dy > reach * reach);
        }
      }
    }),
    { seed: 21, numRuns: 80 },
  );
  assert.ok(rearranged > 40);
});

/** Runs a rule that any two neighbours' change of order would show in. `told` is added to each. */
function gossip(edges, order, told, options) {
  const acted = [];
  using run = begin((sim) => {
    const bounds = { x: 0, y: 0, width: 700, height: 500 };
    const all = sim.agents(LARGE_POPULATION + 205, (id) => ({ id, word: id }), { bounds, edges });
    sim.ticks$.subscribe(() =>
      all.step(
        (agent) => {
          let heard = 0;
          all.near(agent, 5, (other) => heard += other.word += told);
          agent.word = (31 * agent.word + heard) % 1009;
          agent.x += Math.cos(agent.word);
          agent.y += Math.sin(agent.word);
          if (agent.word < 10) all.remove(agent);
          acted.push(agent.id);
        },
        order,
        options,
      )
    );
    return { all };
  });
  run.step(4);
  return { acted, agents: JSON.stringify(run.state.all.all) };
}

Deno.test("a step with a true reach ends just as one without, though the turns come differently", () => {
  // Those who change their neighbours affect each other from twice as far.
  for (
    const [reach, ...rule] of [[6, "wrap", "random", 0], [6, "open", "added", 0], [
      11,
      "bounce",
      "random",
      1,
    ]]
  ) {
    const plain = gossip(...rule), grouped = gossip(...rule, { reach });
    assert.notDeepEqual(grouped.acted.slice(0, 9), plain.acted.slice(0, 9));
    assert.ok(grouped.agents === plain.agents, rule.join());
  }
});

Deno.test("the order of sectors stays, as recordings of steps that draw random numbers need", () => {
  const { acted } = gossip("wrap", "random", 0, { reach: 6 });
  assert.deepEqual([0, 1, 100, 5000, 10_000].map((n) => acted[n]), [1008, 1585, 1337, 7317, 1546]);
});

Deno.test("a query beyond the step's reach is refused, in a population of any size", () => {
  using run = begin((sim) => ({ all: sim.agents(2, () => ({}), { edges: "open" }) }));
  const { all } = run.state, within = (reach, act) => () => all.step(act, "random", { reach });
  assert.throws(within(4, (one) => all.near(one, 5)), /near: a radius of 5 is beyond.* which is 4/);
  assert.throws(within(4, (one) => all.nearest(one)), /nearest: a radius of Infinity is beyond/);
  assert.throws(within(-1, () => {}), /reach must be 0 or more, not -1/);
  assert.throws(() => all.step(() => {}, "random", 4), /options must be an object \{ reach \}/);
  within(4, (one) => all.step(() => all.near(one, 5)) ?? all.nearest(one, 4))();
  assert.equal(all.near(all.all[0], 1e4), 1);
});

Deno.test("a reach that leaves out the agents' moves is refused, also across an edge", () => {
  const step = (reach) => {
    using run = begin();
    const all = run.state.agents(2, (n) => ({ x: 399 - n, y: 0 }));
    all.step((one) => all.near(one, 5) + (one.x += 2), "added", { reach });
  };
  assert.doesNotThrow(() => step(7));
  using flock = start(flocking);
  assert.doesNotThrow(() => flock.step(50));
  assert.throws(
    () => step(6),
    /looked as far as 5 and moved by 2, which together is beyond the reach of 6/,
  );
});
