import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { record, replay, simulation, start } from "../../../mod.ts";
import { assertNear, begin } from "../../support/pictures.ts";

function town(size, options, seed = 0) {
  return begin((sim) => {
    const people = sim.agents(size, (id) => ({ id }));
    return { people, links: people.links(options) };
  }, { seed });
}

const ids = (agents) => agents.map(({ id }) => id).sort((a, b) => a - b);
const neighbours = (links, agent, verb = "near") => {
  const found = [];
  assert.equal(links[verb](agent, (other) => found.push(other)), found.length);
  return found;
};

/** The fewest links from each to each, by Floyd and Warshall. */
function distances(all, linked) {
  const d = all.map((a) => all.map((b) => a === b ? 0 : linked(a, b) ? 1 : Infinity));
  for (const k in all) {
    for (const i in all) for (const j in all) d[i][j] = Math.min(d[i][j], d[i][k] + d[k][j]);
  }
  return d;
}

Deno.test("after any edits, every query agrees with a plain table of links", async () => {
  const edit = fc.tuple(fc.nat(9), fc.nat(11), fc.nat(11));
  await fc.assert(
    fc.property(fc.boolean(), fc.array(edit, { maxLength: 60, size: "max" }), (directed, edits) => {
      using run = town(12, { directed });
      const { people, links } = run.state, table = new Map();
      const key = (a, b) => String(directed ? [a.id, b.id] : ids([a, b]));
      for (const [n, [kind, i, j]] of edits.entries()) {
        const a = people.all[i], b = people.all[j];
        if (kind === 0) {
          for (const other of people) table.delete(key(a, other)), table.delete(key(other, a));
          people.remove(a);
          people.step(() => {});
          people.add({ id: 12 + n });
          assert.equal(links.degree(a), 0);
        } else if (kind <= 2) assert.equal(links.remove(a, b), table.delete(key(a, b)));
        else if (a !== b) links.add(a, b, n), table.set(key(a, b), n);
      }
      const { all } = people, linked = (a, b) => table.has(key(a, b));
      assert.deepEqual(
        new Map([...links].map(({ from, to, data }) => [key(from, to), data])),
        table,
      );
      assert.equal(links.size, table.size);
      const far = distances(all, linked),
        joined = distances(all, (a, b) => linked(a, b) || linked(b, a));
      const components = links.components();
      assert.equal(components.flat().length, all.length);
      assert.ok(components.every(({ length }, n) => n === 0 || length <= components[n - 1].length));
      all.forEach((a, i) => {
        assert.deepEqual(ids(neighbours(links, a)), ids(all.filter((b) => linked(a, b))));
        assert.deepEqual(
          ids(neighbours(links, a, "incoming")),
          ids(all.filter((b) => linked(b, a))),
        );
        links.near(a, (b, { data }) => assert.equal(data, table.get(key(a, b))));
        assert.ok(links.degree(a) === 0 ? !links.pick(a) : linked(a, links.pick(a)));
        const component = components.find((each) => each.includes(a));
        assert.deepEqual(ids(component), ids(all.filter((_, j) => joined[i][j] < Infinity)));
        all.forEach((b, j) => {
          assert.deepEqual([links.has(a, b), links.get(a, b)?.data], [
            linked(a, b),
            table.get(key(a, b)),
          ]);
          const path = links.path(a, b);
          assert.equal(path ? path.length - 1 : Infinity, far[i][j]);
          if (path) assert.ok(path[0] === a && path.at(-1) === b);
          path?.slice(1).forEach((to, n) => assert.ok(linked(path[n], to)));
        });
      });
    }),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("links may be made and broken while they are visited", () => {
  using run = town(8);
  const { people, links } = run.state, [hub, ...rest] = people.all, met = [];
  for (const other of rest.slice(0, 5)) links.add(hub, other);
  links.near(hub, (other) => {
    met.push(other.id);
    links.near(hub, () => {});
    links.remove(hub, other);
    if (other.id === 2) people.remove(rest[3]), links.add(hub, rest[6]);
  });
  assert.deepEqual([met, ids(neighbours(links, hub))], [[1, 2, 3, 5], [7]]);
});

Deno.test("a visit goes on undisturbed however much is rewired and visited inside it", () => {
  using run = town(8);
  const { people, links } = run.state, [first, hub, ...rest] = people.all, met = [];
  for (const other of rest) links.add(hub, other);
  links.near(hub, (other) => {
    met.push(other.id);
    for (let n = 0; n < 60; n++) {
      const end = rest[n % 6];
      if (!links.remove(first, end)) links.add(first, end);
      assert.deepEqual(
        ids(neighbours(links, first)),
        ids(rest.filter((one) => links.has(first, one))),
      );
    }
  });
  assert.deepEqual(met, [2, 3, 4, 5, 6, 7]);
});

Deno.test("a random network has each pair with the chance that was asked for", () => {
  for (const directed of [false, true]) {
    const counts = new Map();
    for (let seed = 0; seed < 1000; seed++) {
      using run = town(4, { directed }, seed);
      for (const { from, to } of run.state.links.random(0.3)) {
        counts.set(`${from.id} ${to.id}`, (counts.get(`${from.id} ${to.id}`) ?? 0) + 1);
      }
    }
    assert.equal(counts.size, directed ? 12 : 6);
    for (const count of counts.values()) assertNear(count, 300, 55);
    assert.equal(town(9, { directed }).state.links.random(1).size, directed ? 72 : 36);
  }
  assertNear(town(100_000).state.links.random(1e-5).size, 50_000, 900);
});

// Barrat and Weigt (2000): the clustering is about 3(k - 2) / (4(k - 1)) × (1 - p)³.
Deno.test("a small world keeps its clustering as published, while its paths grow short", () => {
  for (const [p, longest] of [[0, 200], [0.1, 12], [0.5, 8]]) {
    using run = town(3000);
    const { people: { all }, links } = run.state;
    links.smallWorld(8, p);
    let pairs = 0, closed = 0;
    for (const a of all) {
      links.near(a, (b) => links.near(a, (c) => b !== c && ++pairs && links.has(b, c) && closed++));
    }
    assertNear(closed / pairs, 18 / 28 * (1 - p) ** 3, 0.015);
    assert.equal(links.size, 12_000);
    assert.ok(links.path(all[0], all[750]).length < longest);
  }
});

// Dorogovtsev, Mendes and Samukhin (2000): a share 2m(m + 1) / (k(k + 1)(k + 2)) has degree k.
Deno.test("a scale-free network has the published share of each degree", () => {
  using run = town(30_000);
  const { people: { all }, links } = run.state;
  assert.equal(links.scaleFree(2).size, 2 * (30_000 - 2));
  for (const k of [2, 3, 4, 8]) {
    const share = all.filter((one) => links.degree(one) === k).length / all.length;
    assertNear(share, 12 / (k * (k + 1) * (k + 2)), 0.008);
  }
});

Deno.test("a layout puts linked agents close together, inside their bounds", () => {
  using run = town(80);
  const { people, links } = run.state, apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const meanLength = () =>
    [...links].reduce((sum, { from, to }) => sum + apart(from, to), 0) / links.size;
  links.smallWorld(4, 0.03);
  const before = meanLength();
  links.layout();
  assert.ok(meanLength() < before / 4, `${meanLength()} against ${before}`);
  assertNear(Math.max(...people.all.map(({ x }) => Math.abs(x))), 360, 1e-6);
  assert.deepEqual({ ...town(1).state.links.layout().components()[0][0] }, { id: 0, x: 0, y: 0 });
});

Deno.test("a network is measured as it changes, and a replay checks its links", () => {
  const growing = (data) =>
    simulation({ rate: 2 }, (sim) => {
      const people = sim.agents(50, () => ({})), links = people.links();
      sim.ticks$.subscribe(({ count }) => links.add(people.all[0], people.all[count], data));
      sim.measure("links", links.select(({ size }) => size));
      return { people, links };
    });
  using run = start(growing(1));
  const recording = record(run);
  for (let tick = 0; tick < 6; tick++) run.step(), run.state.links.pick(run.state.people.all[0]);
  assert.equal(run.measures.links, 6);
  replay(growing(1), recording.text()).step(6);
  assert.throws(() => replay(growing(2), recording.text()).step(6), /diverged.*network/);
});

Deno.test("what a network cannot do is explained", () => {
  using run = town(10_000);
  const { people, links, grid } = run.state, [a] = people;
  assert.throws(() => links.add(a, a), /cannot be linked to itself/);
  assert.throws(() => links.add(a, { x: 0, y: 0 }), /second argument is not in this network's/);
  assert.throws(() => links.degree(3), /must be an agent, not 3/);
  assert.throws(
    () => links.random(0.5),
    /about 24,997,500 links, and a network can have 5,000,000/,
  );
  assert.throws(() => links.smallWorld(3, 0.1), /k must be even/);
  assert.throws(() => grid(3, 3).agents(0).links().layout(), /keep to their cells/);
});

Deno.test("linking a pair again keeps the link's data, unless new data is given", () => {
  using run = town(2);
  const { people: [a, b], links } = run.state;
  links.add(a, b, 5);
  assert.deepEqual([links.add(b, a).data, links.add(a, b, 0).data, links.size], [5, 0, 1]);
});
