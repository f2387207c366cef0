import assert from "node:assert/strict";
import { rx, simulation, start } from "../../mod.ts";
import { assertSameFrame, begin, collect } from "../support/pictures.ts";

Deno.test("a model is a BehaviorSubject that emits only a different value", () => {
  using instance = begin((sim) => ({ a$: sim.model({ n: [1] }) }));
  const { a$ } = instance.state, seen = collect(a$), equal = { n: [1] };
  a$.next(equal);
  assert.equal(collect(a$)[0], equal);
  a$.next({ n: [2] });
  assert.ok(a$ instanceof rx.BehaviorSubject);
  assert.deepEqual(seen, [{ n: [1] }, { n: [2] }]);
});

Deno.test("a change in place emits, whoever made it", () => {
  using instance = begin((sim) => {
    const a$ = sim.model({ deep: { n: 0 } }, () => {});
    sim.model(0, (_, { count }) => void (count === 2 && a$.value.deep.n++));
    return { a$, seen: collect(a$.select((a) => a.deep.n)) };
  });
  instance.step(3);
  instance.state.a$.value.deep.n = 9;
  instance.step();
  assert.deepEqual(instance.state.seen, [0, 1, 9]);
});

Deno.test("a write from inside a subscriber reaches later subscribers in order", () => {
  using instance = begin((sim) => {
    const a$ = sim.model(0);
    a$.subscribe((a) => a === 1 && a$.next(2));
    return { a$, seen: collect(a$) };
  });
  instance.state.a$.next(1);
  assert.deepEqual(instance.state.seen, [0, 1, 2]);
});

Deno.test("select gives copies, so pairwise sees the past", () => {
  using instance = begin((sim) => {
    const a$ = sim.model({ at: { x: 0 }, other: 0 }, (a, { count }) => {
      a.other++;
      if (count % 2 === 0) a.at.x++;
    });
    return { pairs: collect(a$.select((a) => a.at).pipe(rx.pairwise())) };
  });
  instance.step(4);
  assert.deepEqual(instance.state.pairs, [[{ x: 0 }, { x: 1 }], [{ x: 1 }, { x: 2 }]]);
});

Deno.test("reset goes back to the start, or calls the function again", () => {
  class Walker {
    path = new Map([["x", [0]]]);
    walk() {
      this.path.get("x").push(1);
    }
  }
  let made = 0;
  using instance = begin((sim) => ({
    a$: sim.model(new Walker(), (a) => a.walk()),
    b$: sim.model(() => ++made),
  }));
  for (const round of [2, 3]) {
    instance.step(3);
    instance.state.a$.reset();
    instance.state.b$.reset();
    assert.deepEqual([instance.state.a$.value, instance.state.b$.value], [new Walker(), round]);
  }
});

Deno.test("version stands in for fields that cannot be seen", () => {
  class Counter {
    #n = 0;
    add = () => void this.#n++;
    read = () => this.#n;
  }
  using instance = begin((sim) => {
    const add = (counter, { count }) => count % 2 ? undefined : counter.add();
    return { seen: collect(sim.model(new Counter(), add, { version: (c) => c.read() })) };
  });
  instance.step(6);
  assert.equal(instance.state.seen.length, 4);
});

Deno.test("an update that returns another kind of value is told the mend", () => {
  using instance = begin((sim) => void sim.model({ x: 0 }, (s) => s.x += 1));
  assert.throws(() => instance.step(), /update returned 1, but the state is an object.*braces/);
});

Deno.test("state made outside setup is refused once another run has changed it", () => {
  const ball = { x: 0 }, palette = ["red"];
  const shared = simulation({}, (sim) => sim.model({ ball }, (s) => void s.ball.x++));
  using first = start(shared), second = start(shared);
  first.step();
  assert.throws(() => second.step(), /made outside setup.*Make it inside setup/);
  assert.throws(() => start(shared), /made outside setup/);

  const constant = simulation({}, (sim) => sim.model({ palette, n: 0 }, (s) => void s.n++));
  using a = start(constant), b = start(constant);
  for (const instance of [a, b, a, b]) instance.step();
  assert.equal(b.state.value.n, 2);
});

Deno.test("parameters take given values, change as input, and refuse the wrong ones", () => {
  const setup = (sim) => ({
    n: sim.param("n", 5, { min: 1, max: 9, step: 1 }),
    on: sim.param("on", false),
    mode: sim.param("mode", "a", { options: ["a", "b"] }),
  });
  using instance = begin(setup, {}, { params: { n: 7, on: "true" } });
  const seen = collect(instance.state.mode);
  instance.input.set("mode", "b");
  assert.deepEqual([instance.state.n.value, instance.state.on.value, seen], [7, true, ["a"]]);
  instance.step();
  assert.deepEqual(seen, ["a", "b"]);
  assert.throws(
    () => instance.input.set("n", 2.5),
    /"n" must be a whole number from 1 to 9, not 2.5/,
  );
  assert.throws(() => begin(setup, {}, { params: { mod: "a" } }), /"mod". Did you mean "mode"/);
});

Deno.test("measures hold their latest values", () => {
  using instance = begin((sim) => {
    sim.measure("time", sim.time$);
    sim.measure("never", rx.NEVER);
  });
  instance.step(30);
  assert.deepEqual(instance.measures, { time: 0.5 });
});

Deno.test("once the canvas has loaded, a frame is of the tick at which it was asked for", async () => {
  const moving = (sim) => sim.view(sim.time$, (pen, time) => pen.circle(600 * time, 0, 9, "red"));
  using still = begin(moving), hurried = begin(moving);
  const expected = await still.frame(), asked = hurried.frame();
  hurried.step(10);
  assertSameFrame(await asked, expected);
});

Deno.test("reset works on a state whose functions are bound to it", () => {
  class Ball {
    at = { x: 0 };
    move = () => void this.at.x++;
  }
  const literal = () => {
    const at = { x: 0 };
    return { at, move: () => void at.x++ };
  };
  for (const make of [() => new Ball(), literal]) {
    using instance = begin((sim) => ({ ball$: sim.model(make(), (ball) => ball.move()) }));
    instance.step(5);
    instance.state.ball$.reset();
    instance.step(2);
    assert.equal(instance.state.ball$.value.at.x, 2);
  }
});

Deno.test("shared state is refused at any size, and a program may change it between runs", () => {
  const many = Array.from({ length: 3000 }, () => ({ x: 0 }));
  const moving = simulation({}, (sim) => sim.model([...many], (all) => void all.at(-1).x++));
  {
    using first = start(moving);
    first.step();
  }
  assert.throws(() => start(moving), /made outside setup/);

  const settings = { step: 1 };
  const walk = simulation(
    {},
    (sim) => sim.model({ settings, x: 0 }, (it) => void (it.x += it.settings.step)),
  );
  for (settings.step of [1, 2]) {
    using instance = start(walk);
    instance.step();
    assert.equal(instance.state.value.x, settings.step);
  }
});
