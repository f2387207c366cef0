import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { begin } from "../../support/pictures.ts";

const cost = (link) => link.data;

Deno.test("paths and distances are the cheapest that brute force finds, directed or not", async () => {
  using run = begin();
  const link = fc.tuple(fc.nat(11), fc.nat(11), fc.constantFrom(0, 0.5, 1, 1, 2, 3, 8, Infinity));
  const agrees = (directed, given, leaving) => {
    const towns = run.state.agents(12, (id) => ({ id })), roads = towns.links({ directed });
    for (const [a, b, data] of given) if (a !== b) roads.add(towns.all[a], towns.all[b], data);
    const gone = towns.all[leaving];
    towns.remove(gone);
    assert.equal(roads.distances(gone, cost).size, 0);
    const { all } = towns, step = (a, b) => roads.get(a, b)?.data ?? Infinity;
    // Floyd and Warshall.
    const least = all.map((a) => all.map((b) => a === b ? 0 : step(a, b)));
    least.forEach((via, k) =>
      least.forEach((row) => row.forEach((old, j) => row[j] = Math.min(old, row[k] + via[j])))
    );
    all.forEach((a, i) => {
      const found = roads.distances(a, cost), hops = roads.distances(a);
      assert.deepEqual([...found.values()], least[i].filter(Number.isFinite).sort((a, b) => a - b));
      all.forEach((b, j) => {
        assert.equal(found.get(b) ?? Infinity, least[i][j]);
        assert.equal(hops.get(b), roads.path(a, b)?.slice(1).length);
        const way = roads.path(a, b, cost);
        if (least[i][j] === Infinity) return assert.equal(way, undefined);
        assert.ok(way[0] === a && way.at(-1) === b && new Set(way).size === way.length);
        assert.equal(way.slice(1).reduce((sum, to, n) => sum + step(way[n], to), 0), least[i][j]);
      });
    });
  };
  const links = fc.array(link, { maxLength: 50, size: "max" });
  await fc.assert(fc.property(fc.boolean(), links, fc.nat(11), agrees), { seed: 1, numRuns: 200 });
});

Deno.test("a cost that is negative or no number is refused", () => {
  using run = begin();
  const towns = run.state.agents(3, () => ({})), [a, b, c] = towns.all;
  const roads = towns.links({ directed: true });
  roads.add(a, b, 4);
  roads.add(a, c, 2);
  roads.add(c, b, -5);
  assert.throws(() => roads.distances(a, cost), /links\.distances: each cost .* not -5/);
  assert.throws(() => roads.path(a, b, cost), /links\.path: each cost .* not -5/);
  assert.throws(() => roads.path(a, b, (link) => link.weight), /not undefined/);
  assert.throws(() => roads.path(a, b, "weight"), /cost must be a function/);
  const tracks = towns.links();
  for (const [from, to, data] of [[a, b, 1], [a, c, 1], [b, c, -1]]) tracks.add(from, to, data);
  assert.throws(() => tracks.distances(a, cost), /not -1/);
});

Deno.test("with no cost, a path is the one that recordings of 0.2.0 hold", () => {
  using run = begin((sim) => {
    const people = sim.agents(60, (id) => ({ id }));
    return { all: people.all, links: people.links().smallWorld(6, 0.1) };
  }, { seed: 3 });
  const { all, links } = run.state;
  const ways = [13, 30, 41, 52].map((n) =>
    links.path(all[0], all[n]).map(({ id }) => id).join(" ")
  );
  assert.deepEqual(ways, ["0 1 4 7 10 13", "0 38 35 32 30", "0 38 41", "0 57 55 52"]);
});

Deno.test("in a large network too, a path costs what distances says, and has no agent twice", () => {
  using run = begin();
  const { random } = run.state, towns = run.state.agents(1500, () => ({}));
  for (const directed of [false, true]) {
    const roads = towns.links({ directed }).random(0.004);
    for (const road of roads) road.data = random.pick([0, 1, 1, 2, 5, 9, 20, 40]);
    for (const a of towns.all.slice(0, 10)) {
      const least = roads.distances(a, cost);
      for (const b of towns.all.slice(10, 40)) {
        const way = roads.path(a, b, cost);
        const total = way?.slice(1).reduce((sum, to, n) => sum + roads.get(way[n], to).data, 0);
        assert.deepEqual([total, new Set(way).size], [least.get(b), way?.length ?? 0]);
      }
    }
  }
});

Deno.test("a search sees every change to the links and the agents since the last", () => {
  using run = begin();
  const { random } = run.state;
  for (const directed of [false, true]) {
    const towns = run.state.agents(12, () => ({})), roads = towns.links({ directed });
    for (let edit = 0; edit < 600; edit++) {
      const a = random.pick(towns.all), b = random.pick(towns.all.filter((town) => town !== a));
      if (edit % 20 === 19) towns.remove(a);
      else if (edit % 15 === 14) towns.add({});
      else if (!roads.remove(a, b)) roads.add(a, b);
      run.step();
      const [from] = towns.all, hops = roads.distances(from);
      for (const to of towns.all) {
        // With no cost, a path comes from the network's own lists.
        const length = roads.path(from, to)?.length;
        assert.equal(roads.path(from, to, () => 1)?.length, length);
        assert.equal(hops.get(to), length && length - 1);
      }
    }
  }
});
