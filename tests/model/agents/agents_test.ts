import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { runOf } from "../../../instance.ts";
import { record, replay, simulation, start } from "../../../mod.ts";
import { LARGE_POPULATION } from "../../../model/agents/prefetch.ts";
import { SeededRandom } from "../../../math/random.ts";
import { assertNear, begin, collect } from "../../support/pictures.ts";

const bounds = { x: 50, y: 50, width: 100, height: 100 };

function crowd(places, options = { bounds }) {
  return begin((sim) => ({
    all: sim.agents(places.length, (id) => ({ id, ...places[id] }), options),
  }));
}

function seenFrom(all, at, radius) {
  const seen = [];
  assert.equal(all.near(at, radius, (other, dx, dy) => seen.push([other.id, dx, dy])), seen.length);
  return seen.sort((a, b) => a[0] - b[0]);
}

Deno.test("offsets go the short way round", () => {
  using run = crowd([]);
  assert.deepEqual(run.state.all.offset({ x: 51, y: 51 }, { x: 49, y: 49 }), { x: -2, y: -2 });
  assert.deepEqual(run.state.all.offset({ x: 99, y: 50 }, { x: 1, y: 50 }), { x: 2, y: 0 });
});

Deno.test("half-way round, near and offset agree", () => {
  using run = crowd([{ x: 1, y: 60 }, { x: 51, y: 10 }]);
  const { all } = run.state, [a, b] = all;
  assert.deepEqual([all.offset(a, b), all.offset(b, a)], [{ x: 50, y: -50 }, { x: -50, y: 50 }]);
  assert.deepEqual([seenFrom(all, a, 99), seenFrom(all, b, 99)], [[[1, 50, -50]], [[0, -50, 50]]]);
});

Deno.test("a radius as large as the world finds each other agent once", () => {
  using run = crowd([{ x: 1, y: 1 }, { x: 51, y: 51 }, { x: 99, y: 20 }]);
  assert.deepEqual(seenFrom(run.state.all, run.state.all.all[0], 100), [[1, 50, 50], [2, -2, 19]]);
});

Deno.test("edges wrap to inside the space, bounce with the velocity, or let go", () => {
  const moved = (edges, x) => {
    using run = crowd([{ x: 1, y: 1, vx: 3 }], { bounds, edges });
    const [agent] = run.state.all;
    agent.x = x;
    return [agent.x, agent.vx];
  };
  assert.deepEqual([-1e-17, 100, -230].map((x) => moved("wrap", x)), [[0, 3], [0, 3], [70, 3]]);
  assert.deepEqual([104, -4, 204, 100].map((x) => moved("bounce", x)), [[96, -3], [4, -3], [4, 3], [
    100,
    3,
  ]]);
  assert.deepEqual(moved("open", 1e9), [1e9, 3]);
  assert.throws(() => moved("wrap", NaN), /x must be a finite number, not NaN/);
  assert.throws(() => moved("wrap", "5"), /x must be a finite number, not "5"/);
});

Deno.test("an agent is the very object that was added, and stays an ordinary one", () => {
  class Fish {
    #secret = 7;
    tell = () => this.#secret;
  }
  using run = crowd([]);
  const { all } = run.state, plain = { id: 1 }, fish = new Fish();
  assert.deepEqual([all.add(plain, { x: 5, y: 6 }) === plain, all.add(fish).tell()], [true, 7]);
  assert.deepEqual([{ ...plain }, JSON.stringify(plain)], [
    { id: 1, x: 5, y: 6 },
    '{"id":1,"x":5,"y":6}',
  ]);
  assert.equal(all.add({ ...plain }).x, 5);
  assert.throws(() => all.add(plain), /already an agent/);
  assert.throws(() => all.add(Object.freeze({})), /an object that is not frozen/);
  assert.deepEqual([all.remove(plain), all.remove(plain), plain.x++, all.add(plain).x], [
    true,
    false,
    5,
    6,
  ]);
});

Deno.test("near and nearest agree with brute force, through moves, removals and any radius", async () => {
  const coordinate = fc.integer({ min: -600, max: 600 }).map((n) => n / 4),
    point = fc.record({ x: coordinate, y: coordinate });
  const edit = fc.record({
    who: fc.nat(),
    to: fc.option(point),
    at: point,
    radius: fc.constantFrom(0, 1, 5, 12.5, 30, 50, 400, Infinity),
  });
  const spaces = fc.record({
    edges: fc.constantFrom("wrap", "bounce", "open"),
    bounds: fc.constantFrom(bounds, { x: -3, y: 7, width: 250, height: 8 }),
  });
  await fc.assert(
    fc.property(
      fc.array(point, { minLength: 30, maxLength: 80, size: "max" }),
      fc.array(edit, { maxLength: 25 }),
      spaces,
      (places, edits, space) => {
        using run = crowd(places.map(() => ({})), space);
        const { all, ticks$ } = run.state;
        all.all.forEach((agent, n) => Object.assign(agent, places[n]));
        // Queries made by the run itself have the index cut anew.
        ticks$.subscribe(() =>
          runOf(run).clock.enter(() =>
            all.step((agent) => all.near(agent, edits[run.stats.ticks - 1].radius))
          )
        );
        for (const { who, to, at, radius } of edits) {
          run.step();
          const agent = all.all[who % all.size];
          if (to) Object.assign(agent, to);
          else all.remove(agent);
          for (const from of [agent, at]) {
            const others = all.all.filter((other) => other !== from);
            const distance = (other) => Math.hypot(...Object.values(all.offset(from, other)));
            const within = others.filter((other) => distance(other) <= radius),
              seen = seenFrom(all, from, radius);
            assert.deepEqual(seen.map(([id]) => id), within.map(({ id }) => id));
            assertNear(seen.map(([, dx, dy]) => Math.hypot(dx, dy)), within.map(distance));
            const odd = ({ id }) => id % 2 === 1, found = all.nearest(from, radius, odd);
            assert.equal(
              found ? distance(found) : Infinity,
              Math.min(...within.filter(odd).map(distance)),
            );
            assert.equal(distance(all.nearest(from)), Math.min(...others.map(distance)));
          }
        }
      },
    ),
    { seed: 11, numRuns: 150 },
  );
});

/** Checks what one agent sees against a look at all the others. */
function assertSees(all, agent, radius) {
  const within = all.all.filter((other) => other !== agent)
    .map((other) => [other.id, ...Object.values(all.offset(agent, other))])
    .filter(([, dx, dy]) => Math.hypot(dx, dy) <= radius);
  assertNear(seenFrom(all, agent, radius).flat(), within.flat());
}

Deno.test("in the middle of a step, near sees agents that crept, leapt, came or went", async () => {
  const runs = fc.record({
    seed: fc.nat(),
    edges: fc.constantFrom("wrap", "bounce", "open"),
    radius: fc.constantFrom(2, 9, 20),
    pace: fc.constantFrom(0.3, 2, 12),
  });
  await fc.assert(
    fc.property(runs, ({ seed, edges, radius, pace }) => {
      using run = begin((sim) => {
        let id = 0;
        const { random } = sim, all = sim.agents(60, () => ({ id: id++ }), { bounds, edges });
        sim.ticks$.subscribe(() =>
          all.step((agent) => {
            const most = random.chance(0.05) ? 300 : pace;
            agent.x += random.float(-most, most);
            agent.y += random.float(-most, most);
            if (random.chance(0.05)) all.remove(random.pick(all.all)), all.add({ id: id++ });
            assertSees(all, agent, radius);
          }, "random")
        );
      }, { seed });
      run.step(8);
    }),
    { seed: 16, numRuns: 60 },
  );
});

Deno.test("a population so large that its turns are read ahead steps each agent once", () => {
  const count = LARGE_POPULATION + 5;
  using run = begin((sim) => {
    const all = sim.agents(count, (id) => ({ id, turns: 0 }));
    sim.ticks$.subscribe(() =>
      all.step((agent) => {
        agent.turns++;
        agent.x += agent.id % 50 ? 1 : 100;
        all.near(agent, 5, (other) => other.id % 100 === 0 && all.remove(other));
      }, "random")
    );
    return { all };
  });
  run.step(3);
  const { all } = run.state;
  assert.ok(all.size < count && all.all.every(({ turns }) => turns === 3));
  for (const agent of all.all.slice(0, 5)) assertSees(all, agent, 12);
});

Deno.test("a visit gets the offset that was found, though the agent has since been moved", () => {
  using run = crowd([{ x: 10, y: 10 }, { x: 12, y: 10 }, { x: 10, y: 13 }]);
  const { all } = run.state, [first, ...others] = all, seen = [];
  all.near(first, 5, (_, dx, dy) => {
    seen.push([dx, dy]);
    for (const other of others) other.x += 30;
  });
  assert.deepEqual(seen.sort(), [[0, 3], [2, 0]]);
});

Deno.test("a view that reads only the place of one agent follows it", async () => {
  for (const make of [(sim) => sim.agents(0), (sim) => sim.grid(9, 9).agents(0)]) {
    const drawn = [];
    using run = begin((sim) => {
      const hero = make(sim).add({}, { x: 1, y: 1 });
      sim.ticks$.subscribe(({ count }) => count === 2 && hero.x++);
      sim.view(() => void drawn.push(hero.x));
    });
    for (let tick = 0; tick < 4; tick++) await run.frame(), run.step();
    assert.deepEqual(drawn, [1, 1, 2, 2]);
  }
});

Deno.test("whoever is added or removed during a step, nobody is skipped or stepped twice", async () => {
  await fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom("added", "random"),
      (seed, order) => {
        using run = crowd(Array(20).fill({}));
        const { all } = run.state, dice = new SeededRandom(seed), roll = () => dice.int(0, 30);
        for (let round = 0; round < 3; round++) {
          const before = all.all, owed = new Set(before), acted = [];
          all.step((agent) => {
            assert.ok(owed.delete(agent));
            acted.push(agent);
            const victim = all.all[roll()];
            if (all.remove(victim)) owed.delete(victim);
            if (roll() > 10) all.add(victim ?? {});
          }, order);
          assert.deepEqual([owed.size, new Set(all).size], [0, all.size]);
          if (order === "added") {
            assert.ok(
              acted.every((a, n) => n === 0 || before.indexOf(a) > before.indexOf(acted[n - 1])),
            );
          }
        }
      },
    ),
    { seed: 12 },
  );
});

Deno.test("a query may run inside another, and an agent removed meanwhile is not visited", () => {
  using run = crowd([0, 1, 2, 3].map((x) => ({ x, y: 0 })));
  const { all } = run.state, counts = [];
  all.near({ x: 0, y: 0 }, 9, (agent) => counts.push([agent.id, all.near(agent, 1, () => {})]));
  assert.deepEqual(counts.sort(), [[0, 1], [1, 2], [2, 2], [3, 1]]);
  let visits = 0;
  all.near({ x: 0, y: 0 }, 9, () => {
    visits++;
    for (const agent of all) all.remove(agent), all.add({});
  });
  assert.equal(visits, 1);
});

Deno.test("an error that is thrown from a callback and caught leaves no leak behind", () => {
  const fail = () => assert.fail("on purpose"), here = { x: 1, y: 1 };
  const inSpace = (sim) => sim.agents(0), onGrid = (sim) => sim.grid(3, 3).agents(0);
  for (
    const [make, use] of [
      [inSpace, (all) => all.step(fail)],
      [inSpace, (all) => all.near(here, 9, fail)],
      [inSpace, (all) => all.nearest(here, 9, fail)],
      [onGrid, (all) => all.near(here, fail)],
      [onGrid, (all) => all.count(here, fail)],
    ]
  ) {
    using run = begin((sim) => ({ all: make(sim) }));
    const { all } = run.state;
    all.add({}, { x: 0, y: 0 });
    assert.throws(() => use(all), /on purpose/);
    for (let n = 0; n < 100; n++) all.remove(all.add({}));
    assert.ok(all.agents.length < 9, `${use} left ${all.agents.length} slots`);
  }
});

const restless = simulation({}, (sim) => {
  const all = sim.agents(100, () => ({ seen: 0 }));
  sim.ticks$.subscribe(() =>
    all.step((a) => all.near(a, 90, (b, dx) => a.x += dx / (9 + b.seen++ % 5)), "random")
  );
  sim.view(all, () => all.all.forEach((a) => all.near(a, 3) + all.near(a, 500)));
  return all;
});

Deno.test("the order of results owes nothing to drawing or to outside queries, and replays check it", async () => {
  using watched = start(restless), alone = start(restless);
  const recording = record(watched);
  for (let tick = 0; tick < 5; tick++) {
    for (const agent of watched.state) watched.state.near(agent, 1);
    await watched.frame();
    watched.step();
  }
  alone.step(5);
  assert.deepEqual(watched.state.all, alone.state.all);
  using again = replay(restless, recording.text());
  again.step(4);
  again.state.all[3].seen++;
  assert.throws(() => again.step(), /diverged by tick 5/);
});

Deno.test("a population emits once in every tick, and paints only when its picture changes", async () => {
  using run = crowd([{}, {}]);
  const { all, ticks$ } = run.state,
    seen = collect(all),
    sizes = collect(all.select(({ size }) => size));
  run.state.view(all, (pen) => all.all.forEach(({ x, y }) => pen.circle(x, y, 1)));
  ticks$.subscribe(({ count }) => count === 2 && all.step((agent) => all.add({}) && agent.x++));
  for (let tick = 0; tick < 4; tick++) run.step(), await run.frame();
  assert.deepEqual([seen.length, sizes, run.stats.paints], [5, [2, 4], 2]);
});

Deno.test("the list of all agents cannot be reordered, which from a view would alter the run", async () => {
  using run = crowd([{ x: 9, y: 0 }, { x: 1, y: 0 }]);
  const { all, view } = run.state;
  view(() => all.all.sort((a, b) => a.x - b.x));
  await assert.rejects(run.frame(), /agents.all.sort: .*toSorted/);
  assert.deepEqual([...all].map(({ id }) => id), [0, 1]);
});
