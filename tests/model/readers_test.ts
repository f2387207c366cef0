import assert from "node:assert/strict";
import { record, replay, rx, shape, simulation, start } from "../../mod.ts";
import { begin, collect } from "../support/pictures.ts";

Deno.test("a select follows another population, and one that is kept inside a model", () => {
  using run = begin((sim) => {
    const sheep = sim.agents(2, () => ({})), wolves = sim.agents(2, () => ({}));
    const farm$ = sim.model({ wolves });
    sim.ticks$.subscribe(() => wolves.add({}));
    sim.measure("share", sheep.select(() => sheep.size / (sheep.size + wolves.size)));
    sim.measure("wolves", farm$.select((farm) => farm.wolves.size));
  });
  run.step(4);
  assert.deepEqual(run.measures, { share: 0.25, wolves: 6 });
});

Deno.test("a select follows a plain variable, a parameter and the camera, within the tick", () => {
  using run = begin((sim) => {
    let bonus = 0;
    const score$ = sim.model(1), factor = sim.param("factor", 1);
    const at$ = sim.model({ x: 0, y: 0 }, (at) => void at.x++);
    sim.camera.follow(at$);
    sim.ticks$.subscribe(({ count }) => {
      score$.next(count);
      bonus = 100 * count;
    });
    sim.measure("score", score$.select((score) => factor.value * score + bonus));
    sim.measure("camera", sim.model(0).select(() => sim.camera.value.x));
  });
  run.input.set("factor", 2);
  run.step(3);
  assert.deepEqual(run.measures, { score: 306, camera: 3 });
});

Deno.test("a timer that makes a kept agent ill is counted in that tick", () => {
  using run = begin((sim) => {
    const people = sim.agents(3, () => ({ ill: false })), [first] = people;
    const ill = () => people.all.filter((one) => one.ill).length;
    rx.timer(50).subscribe(() => first.ill = true);
    sim.measure("select", people.select(ill));
    sim.measure("pipe", people.pipe(rx.map(ill)));
    sim.measure("function", ill);
  });
  run.step(2);
  assert.deepEqual(run.measures, { select: 0, pipe: 0, function: 0 });
  run.step();
  assert.deepEqual(run.measures, { select: 1, pipe: 1, function: 1 });
});

Deno.test("a population that a subscriber refills is measured as it ends the tick", () => {
  using run = begin((sim) => {
    const food = sim.agents(1, () => ({})), size$ = food.pipe(rx.map(({ size }) => size));
    sim.measure("select", food.select(({ size }) => size));
    sim.measure("pipe", size$);
    sim.measure("emissions", size$.pipe(rx.scan((n) => n + 1, 0)));
    sim.ticks$.subscribe(() => food.step((crumb) => food.remove(crumb)));
    food.subscribe(() => food.size === 0 && food.add({}) && food.add({}));
  });
  run.step(3);
  assert.deepEqual(run.measures, { select: 2, pipe: 2, emissions: 5 });
});

Deno.test("cells that were handed out are compared, and reading them is no change", () => {
  using run = begin((sim) => {
    const grid = sim.grid(4, 4), { cells } = grid;
    sim.ticks$.subscribe(({ count }) => cells[0] + (count % 2 === 0 && ++cells[count]));
    sim.measure("total", grid.pipe(rx.map(() => grid.total())));
    return { seen: collect(grid) };
  });
  run.step(6);
  assert.deepEqual([run.measures.total, run.state.seen.length], [3, 4]);
});

Deno.test("a function measure is sampled at the end of setup and of every tick", () => {
  using run = begin((sim) => {
    let n = 0;
    sim.measure("n", () => n);
    sim.measure("seed", () => sim.seed);
    sim.ticks$.subscribe(() => n += 2);
    n = 1;
  }, { seed: 9 });
  assert.deepEqual(run.measures, { n: 1, seed: 9 });
  run.step(2);
  assert.equal(run.measures.n, 5);
});

Deno.test("a select that differs on every call emits once a tick, and never without end", () => {
  let calls = 0;
  using run = begin((sim) => {
    const a$ = sim.model(0, (a) => a + 1), still$ = sim.model(0);
    const dot = () => shape((pen) => pen.circle(0, 0, 1));
    return {
      seen: [a$.select(dot), still$.select(dot), still$.select(() => calls++)].map(collect),
    };
  });
  const before = run.state.seen.map(({ length }) => length);
  run.step(5);
  assert.deepEqual(run.state.seen.map(({ length }, i) => length - before[i]), [5, 5, 5]);
});

Deno.test("an error in a select goes down its stream", () => {
  using run = begin((sim) => {
    const part$ = sim.model(0, (n) => n + 1).select((n) => n < 2 ? n : n.no.such);
    return { seen: collect(part$.pipe(rx.catchError(() => rx.of("caught")))) };
  });
  run.step(4);
  assert.deepEqual(run.state.seen, [0, 1, "caught"]);
});

Deno.test("a select or a measure may not write", () => {
  assert.throws(
    () => begin((sim) => sim.measure("n", () => sim.camera.moveBy(1, 0))),
    /model\.next: not allowed inside a measure/,
  );
  assert.throws(
    () =>
      begin((sim) => {
        const all = sim.agents(1, () => ({}));
        sim.measure("x", all.select(() => all.all[0].x++));
      }),
    /agent\.x: not allowed inside a select function/,
  );
});

const outbreak = (look) =>
  simulation({ rate: 10 }, (sim) => {
    const people = sim.agents(400, (n) => ({ ill: n < 3 })), town = sim.grid(4, 4);
    const pets = town.agents(12, () => ({ fed: 0 }));
    sim.ticks$.subscribe(({ count }) => {
      people.step((one) => {
        one.x += sim.random.normal(0, 3);
        if (one.ill) people.near(one, 30, (other) => other.ill ||= sim.random.chance(0.1));
      });
      pets.step((pet) => count > 5 ? pets.move(pet, town.emptyCell() ?? pet) : pets.wander(pet));
    });
    const query = () => {
      for (const one of people) people.near(one, 150), people.nearest(one);
      for (const pet of pets) pets.pickAt(pet), town.emptyCell();
      return town.cells.length;
    };
    look(sim, people, () => query() + sim.random.float() + Math.random());
    return { people, pets, query };
  });

Deno.test("readers and looks from outside leave the run as it would have been", async () => {
  const outcome = async (look, between = () => {}) => {
    using run = start(outbreak(look));
    for (let tick = 0; tick < 30; tick++) run.step(), await between(run);
    return [run.state.people, run.state.pets].map(({ all }) => all.map((one) => ({ ...one })));
  };
  const alone = await outcome(() => {});
  assert.deepEqual(await outcome((sim, _, read) => sim.measure("m", read)), alone);
  assert.deepEqual(await outcome((sim, all, read) => sim.measure("m", all.select(read))), alone);
  assert.deepEqual(await outcome((sim, _, read) => sim.view(read), (run) => run.frame()), alone);
  assert.deepEqual(await outcome(() => {}, (run) => run.state.query()), alone);
});

Deno.test("a recording of a run that was looked at between steps replays", () => {
  const counting = simulation({ rate: 2 }, (sim) => {
    const all = sim.agents(3, () => ({})), grid = sim.grid(2, 2), heard$ = sim.model(0);
    rx.merge(all, grid).subscribe(() => heard$.next(heard$.value + 1));
    return { all, grid };
  });
  using run = start(counting);
  const recording = record(run);
  for (let tick = 0; tick < 6; tick++) run.step(), run.state.all.all, run.state.grid.cells;
  using again = replay(counting, recording.text());
  again.step(again.length);
  assert.equal(again.stats.ticks, 6);
});

Deno.test("a reader's random numbers go by the seed, the reader and its source's emissions", async () => {
  const drawn = async (seed, frames) => {
    const seen = [[], [], []];
    using run = begin((sim) => {
      sim.view(() => void seen[0].push(Math.random()));
      sim.view(() => void seen[1].push(sim.random.float()));
      sim.view(sim.time$, () => void seen[2].push(sim.random.float()));
    }, { seed });
    for (let tick = 1; tick <= 4; tick++) run.step(), frames.includes(tick) && await run.frame();
    return seen.map((numbers) => [...new Set(numbers)]);
  };
  const often = await drawn(1, [1, 2, 3, 4]), once = await drawn(1, [4]);
  assert.deepEqual(often.map(({ length }) => length), [1, 1, 4]);
  assert.deepEqual(once, often.map((numbers) => numbers.slice(-1)));
  assert.equal(new Set([often, await drawn(2, [1, 2, 3, 4])].flat(2)).size, 12);
});

Deno.test("what a subscriber of a select changes is seen by an earlier select in the same tick", () => {
  using run = begin((sim) => {
    let plain = 0, copied = 0;
    sim.ticks$.subscribe(({ count }) => plain = count);
    sim.measure("double", sim.model(0).select(() => 2 * copied));
    sim.model(0).select(() => plain).subscribe((n) => copied = n);
  });
  run.step(3);
  assert.equal(run.measures.double, 6);
});
