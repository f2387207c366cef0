import assert from "node:assert/strict";
import { startRun } from "../../../instance.ts";
import { fc } from "../../../deps/fast_check.ts";
import { record, rx, save, shape, simulation, start } from "../../../mod.ts";
import { atClockSpeed } from "../../support/clock.ts";
import { assertSameFrame, begin, collect, inkBox } from "../../support/pictures.ts";
import { folder } from "../../support/system.ts";

const SMALL = { width: 100, height: 10 }, SCREEN = { space: "screen" };
const bar = (pen, x) => pen.rect(x + 0.5, 5, 1, 10);

class Hidden {
  #x = 0;
  get x() {
    return this.#x;
  }
  move() {
    this.#x++;
  }
}

// Each shows a bar at x = 90 after 90 ticks, but for those that say otherwise.
const PROGRAMS = {
  "a plain variable"(sim) {
    let x = 0;
    sim.ticks$.subscribe(({ count }) => count % 45 === 0 && (x = count));
    sim.view((pen) => bar(pen, x), SCREEN);
  },
  "a field of a kept agent"(sim) {
    const hero = sim.agents(0).add({ hp: 0 });
    sim.ticks$.subscribe(() => hero.hp++);
    sim.view((pen) => bar(pen, hero.hp), SCREEN);
  },
  "the object that a model was given"(sim) {
    const ball = { x: 0 };
    sim.model(ball, () => void ball.x++);
    sim.view((pen) => bar(pen, ball.x), SCREEN);
  },
  "cells that were kept"(sim) {
    const grid = sim.grid(2, 2), { cells } = grid;
    sim.ticks$.subscribe(() => cells[1]++);
    sim.view(grid, (pen) => bar(pen, grid.total()), SCREEN);
  },
  "private fields that a subscriber changes"(sim) {
    const thing$ = sim.model(new Hidden());
    sim.ticks$.subscribe(() => thing$.value.move());
    sim.view((pen) => bar(pen, thing$.value.x), SCREEN);
  },
  "a throttled model"(sim) {
    const ball$ = sim.model({ x: 0 }, (ball) => void ball.x++);
    sim.view(ball$.pipe(rx.throttleTime(1000)), (pen, { x }) => bar(pen, x), SCREEN);
    return 60;
  },
  "a filtered model"(sim) {
    const ball$ = sim.model({ x: 0 }, (ball) => void ball.x++);
    sim.view(ball$.pipe(rx.filter(({ x }) => x <= 50)), (pen, { x }) => bar(pen, x), SCREEN);
    return 50;
  },
  "a trail of a plain variable"(sim) {
    let x = 0;
    sim.ticks$.subscribe(({ count }) => count % 45 === 0 && (x = count));
    sim.view((pen) => bar(pen, x), { trail: 2, ...SCREEN });
    return 45;
  },
};

for (const [name, setup] of Object.entries(PROGRAMS)) {
  Deno.test(`a view of ${name} is right, however many frames were taken`, async () => {
    for (const every of [1, 7, 90]) {
      using run = start(simulation(SMALL, setup));
      await run.frame();
      for (let tick = 1; tick <= 90; tick++) run.step(), tick % every === 0 && await run.frame();
      assert.equal(inkBox(await run.frame()).left, run.state ?? 90);
    }
  });
}

Deno.test("a view with no source that draws the same again costs no draw and no paint", async () => {
  using run = begin((sim) => {
    sim.view((pen) => {
      const star = shape((pen) => pen.circle(0, 0, 1));
      for (let i = 0; i < 20; i++) pen.stamp(star, 100 * Math.random(), 5);
    }, SCREEN);
  }, SMALL);
  for (let tick = 0; tick < 9; tick++) run.step(), await run.frame();
  assert.deepEqual([run.stats.draws, run.stats.paints], [1, 1]);
});

Deno.test("a view with no source shows every frame of a flash, however much else it draws", async () => {
  using run = begin((sim) => {
    let red = false;
    sim.after(0.5, () => red = true);
    sim.after(1, () => red = false);
    sim.view((pen) => {
      for (let i = 0; i < 10_000; i++) pen.circle(100 * Math.random(), 9, 0.5);
      pen.rect(0, 0, 4, 4, red ? "red" : "blue");
    }, SCREEN);
  }, SMALL);
  let redFrames = 0;
  for (let tick = 0; tick < 70; tick++) {
    run.step();
    if ((await run.frame()).data[0] === 255) redFrames++;
  }
  assert.deepEqual([redFrames, run.stats.draws], [30, 3]);
});

Deno.test("each kind of view is called exactly as often as its rule says", async () => {
  const calls = { source: 0, none: 0, still: 0, stillReading: 0 };
  using run = begin((sim) => {
    const second$ = sim.model(0, (_, { time }) => Math.floor(time));
    sim.view(second$, (pen) => pen.text(++calls.source, 0, 0));
    sim.view((pen) => pen.text(++calls.none, 0, 0));
    sim.view((pen) => pen.text(++calls.still, 0, 0), { still: true });
    sim.view((pen) => pen.text(second$.value + ++calls.stillReading, 0, 0), { still: true });
  }, { ...SMALL, rate: 4 });
  for (let tick = 0; tick < 43; tick++) run.step(), await run.frame(), await run.frame();
  assert.deepEqual(calls, { source: 11, none: 43, still: 1, stillReading: 11 });
  assert.throws(
    () => run.state.view(rx.of(1), () => {}, { still: true }),
    /still is for a view with no source/,
  );
});

Deno.test("hints name a stale view and a wasteful one, once each, and change no frame", async () => {
  const program = simulation({ ...SMALL, rate: 4 }, (sim) => {
    let x = 0;
    sim.after(0.5, () => x = 50);
    const ball$ = sim.model({ x: 0 }, (ball) => void ball.x++);
    for (let n = 0; n < 3; n++) sim.view(sim.model(0), (pen) => bar(pen, x), SCREEN);
    sim.view((pen) => bar(pen, 9), SCREEN);
    sim.view((pen) => bar(pen, x + 20), { ...SCREEN, still: true });
    sim.view(ball$.pipe(rx.take(3)), (pen, { x }) => bar(pen, x), SCREEN);
  });
  for (const headless of [false, true]) {
    const hints = [];
    using run = startRun(program, { headless, onHint: (hint) => hints.push(hint) }),
      plain = start(program);
    await atClockSpeed(1e9, async () => {
      for (let tick = 0; tick < 20; tick++) {
        assertSameFrame(await run.frame(), await plain.frame());
        run.step(), plain.step();
      }
      assert.equal(hints.length, headless ? 0 : 2);
      await run.frame();
      run.stage.hints.atEnd();
    });
    const kinds = hints.map(({ message }) => message.match(/something else|still: true/)[0]);
    assert.deepEqual(kinds.sort(), ["something else", "still: true"]);
    for (const { stack } of hints) assert.match(stack.split("\n")[1], /kinds_test\.ts/);
  }
});

Deno.test("a draw that writes in place is caught on that very frame, at any size", async () => {
  const writes = [
    (sim) => ((ball) => (sim.model(ball), () => ball.x++))({ x: 0 }),
    (sim) =>
      ((list$) => () => list$.value.sort((a, b) => a - b))(
        sim.model([...Array(300_000).keys(), 0]),
      ),
    (sim) => ((all) => () => all.all.at(-1).hp--)(sim.agents(5000, () => ({ hp: 9 }))),
    (sim) => ((all) => () => all.all[0] = all.all[1])(sim.agents(2, () => ({}))),
    (sim) => ((all) => () => all.all[0].pet.x++)(sim.agents(2, () => ({ pet: { x: 0 } }))),
    (sim) => ((grid) => () => grid.cells[249_999]++)(sim.grid(500, 500)),
    (sim) => ((grid) => () => grid.get(0, 0) + grid.cells[0]++)(sim.grid(2, 2)),
    (sim) => ((links) => () => [...links][1].data = 0)(sim.agents(3, () => ({})).links().random(1)),
  ];
  for (const make of writes) {
    using run = begin((sim) => {
      const write = make(sim);
      sim.view(sim.ticks$, (_, { count }) => void (count === 3 && write()));
    }, SMALL);
    for (let tick = 1; tick < 3; tick++) run.step(), await run.frame();
    run.step();
    await assert.rejects(
      run.frame(),
      /a draw function changed a (model|population|grid|network) in place/,
    );
  }
});

Deno.test("the state is looked at twice for a frame, however many views there are", async () => {
  let looks = 0;
  using run = begin((sim) => {
    const big$ = sim.model({
      get x() {
        return void looks++;
      },
    });
    sim.view(rx.combineLatest([big$.pipe(rx.map((it) => it)), sim.time$]), () => {});
    for (let n = 0; n < 500; n++) sim.view(sim.model(0, (x) => x + 1), (pen, x) => bar(pen, x));
  }, SMALL);
  await run.frame();
  run.step();
  looks = 0;
  await run.frame();
  assert.equal(looks, 2);
});

Deno.test("a table's or a histogram's function that sorts a list in place is refused", async () => {
  using dir = folder();
  const sorting = (use) =>
    simulation(SMALL, (sim) => {
      const people = sim.agents(2, () => ({ visits: [] }));
      sim.ticks$.subscribe(({ count }) => people.step((one) => one.visits.push(count % 9)));
      use(sim, people);
    });
  const table = sorting((sim, people) =>
    sim.table("people", people, ({ visits }) => ({ least: visits.sort()[0] }))
  );
  await assert.rejects(
    save(table, dir.file("a.csv"), { table: "people", every: 7 }),
    /sim\.table: a table's function changed a population in place/,
  );
  using run = startRun(
    sorting((sim, people) => sim.plot("Visits", { histogram: () => people.all[0].visits.sort() })),
  );
  run.step(12);
  assert.throws(() => run.charts.all[0].graph(), /a histogram's function changed a population/);
  assert.deepEqual(dir.list(), []);
});

// Ways to hold a number: each gives a source that tells of it (if any), a write and a read.
const HOLDERS = [
  () => ((n) => [undefined, (to) => n = to, () => n])(0),
  (sim) => ((n$) => [n$, (to) => n$.next(to), () => n$.value])(sim.model(0)),
  (sim) => ((it) => [sim.model(it), (to) => it.deep.n = to, () => it.deep.n])({ deep: { n: 0 } }),
  (sim) => {
    const all = sim.agents(30, () => ({ n: 0 })), [one] = all;
    const write = (to) =>
      all.near(one, 300, (other) => one.n = to + (other.x = sim.random.int(0, 3)));
    return [all, write, () => one.n + all.near(one, 20)];
  },
  (sim) => {
    const grid = sim.grid(3, 3), { cells } = grid;
    return [grid, (to) => cells[4] = to, () => cells[4]];
  },
  (sim) => {
    const it = new Hidden();
    return [sim.model(it), () => it.move(), () => it.x];
  },
];
const WRITERS = [
  (sim, write) => sim.ticks$.subscribe(({ count }) => write(count)),
  (sim, write) => sim.model(0, (_, { count }) => void (count % 3 === 0 && write(count))),
  (_, write) => rx.interval(450).subscribe(write),
  (sim, write) => sim.time$.pipe(rx.delay(200)).subscribe(() => write(sim.random.int(0, 40))),
];
const OPERATORS = [
  () => rx.identity,
  () => rx.throttleTime(500),
  () => rx.delay(200),
  () => rx.pipe(rx.pairwise(), rx.map(([before]) => before)),
  () => rx.take(3),
];

function generated(parts) {
  return simulation({ ...SMALL, rate: 10 }, (sim) => {
    const looks = parts.map(([holder, writer, operator], i) => {
      const [source = sim.model(0), write, read] = HOLDERS[holder](sim);
      WRITERS[writer](sim, write);
      const copy$ = sim.model({ n: 0 }), number$ = source.select(read);
      number$.subscribe((n) => copy$.value.n = n);
      const held$ = copy$.pipe(OPERATORS[operator]());
      const dot = (pen, n) => pen.rect(n % 100, 2 * i + 1, 1 + Math.random(), 2);
      sim.view((pen) => dot(pen, read()), SCREEN);
      sim.view(held$, (pen, { n }) => dot(pen, n + 50), SCREEN);
      sim.view(held$, (pen, { n }) => dot(pen, n + 25), { trail: 2, ...SCREEN });
      sim.measure(`select ${i}`, number$);
      sim.measure(`function ${i}`, read);
      sim.measure(`random ${i}`, source.select(() => sim.random.float()));
      return { source, read };
    });
    return looks;
  });
}

Deno.test("frames, measures and checksums do not depend on how often a run is looked at", async () => {
  const part = fc.tuple(...[HOLDERS, WRITERS, OPERATORS].map(({ length }) => fc.nat(length - 1)));
  const programs = fc.array(part, { minLength: 1, maxLength: 4 });
  const looks = fc.array(fc.nat(3), { minLength: 25, maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(programs, looks, async (parts, looks) => {
      using alone = start(generated(parts)), watched = start(generated(parts));
      const recordings = [record(alone), record(watched)];
      for (const look of looks) {
        if (look === 1) await watched.frame();
        for (const { source, read } of watched.state) {
          if (look === 2) read(), source.all, source.cells, source.value;
          if (look === 3) collect(source), collect(source.select(read));
        }
        alone.step(), watched.step();
        assert.deepEqual(watched.measures, alone.measures);
        watched.state.forEach(({ read }, i) => {
          const { measures } = watched;
          assert.deepEqual([measures[`select ${i}`], measures[`function ${i}`]], [read(), read()]);
        });
      }
      assertSameFrame(await watched.frame(), await alone.frame());
      assert.equal(recordings[1].text(), recordings[0].text());
    }),
    { seed: 1, numRuns: 120 },
  );
});

Deno.test("a view with no source that draws less than before loses the rest", async () => {
  using run = begin((sim) => {
    sim.view((pen) => [10, 20].slice(0, sim.now > 0 ? 1 : 2).forEach((x) => bar(pen, x)), SCREEN);
  }, SMALL);
  await run.frame();
  run.step();
  assert.equal(inkBox(await run.frame()).right, 11);
});
