import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { rx } from "../../mod.ts";
import { begin, collect } from "../support/pictures.ts";

class Vec {
  #x;
  constructor(x) {
    this.#x = x;
  }
  get x() {
    return this.#x;
  }
  grow() {
    this.#x++;
  }
}

class Queue {
  items = [];
  next() {
    return this.items.shift();
  }
  [Symbol.iterator]() {
    return this.items.values();
  }
}

const hidden = new WeakMap();
class Old {
  get n() {
    return hidden.get(this) ?? 0;
  }
}

function* upward() {
  for (let n = 0;; n++) yield n;
}

function counter() {
  let n = 0;
  return { add: () => void n++, read: () => n };
}

Deno.test("a state that cannot be looked into emits after each update", () => {
  const cases = [
    [() => new Temporal.PlainDate(2027, 1, 1), (date) => date.add({ days: 1 }), (d) => d.day - 1],
    [() => new Vec(0), (vec) => new Vec(vec.x + 1), (vec) => vec.x],
    [() => ({ at: new Vec(0) }), ({ at }) => at.grow(), ({ at }) => at.x],
    [() => new Queue(), (queue) => void queue.items.push(1), (queue) => [...queue].length],
    [() => [new Old()], ([old]) => void hidden.set(old, old.n + 1), ([old]) => old.n],
    [
      () => new URL("a:b"),
      (url) => void url.searchParams.append("a", ""),
      (u) => u.searchParams.size,
    ],
    [counter, (it) => it.add(), (it) => it.read()],
  ];
  for (const [make, update, read] of cases) {
    const heard = [];
    using run = begin((sim) => void sim.model(make, update).subscribe((s) => heard.push(read(s))));
    run.step(3);
    assert.deepEqual(heard, [0, 1, 2, 3], String(make));
  }
});

Deno.test("such a state is quiet with no update, and select hands it over whole", () => {
  using run = begin((sim) => {
    const at$ = sim.model({ at: new Vec(4), ease: (t) => t });
    return { at$, seen: collect(at$), parts: collect(at$.select(({ at }) => at)) };
  });
  run.step(3);
  const { at$, seen, parts } = run.state;
  assert.deepEqual([seen.length, parts.map(({ x }) => x)], [1, [4]]);
  at$.next(at$.value);
  assert.equal(seen.length, 2);
});

Deno.test("reset restarts a generator that a function makes, and says so of one that none does", () => {
  using run = begin((sim) => ({
    made$: sim.model(upward, (numbers) => void numbers.next()),
    given$: sim.model({ numbers: upward() }),
    date$: sim.model(new Temporal.PlainDate(2027, 1, 1), (date) => date.add({ days: 1 })),
  }));
  const { made$, given$, date$ } = run.state;
  run.step(3);
  made$.reset();
  date$.reset();
  assert.deepEqual([made$.value.next().value, date$.value.day], [0, 1]);
  assert.throws(() => given$.reset(), /a generator.*Give sim\.model a function that makes it/);
});

Deno.test("an error in a state is compared and copied with its message", () => {
  using run = begin();
  const fault$ = run.state.model({ error: new RangeError("low") });
  const held = collect(fault$.pipe(rx.scan((_, state) => state, null)));
  const selected = collect(fault$.select((state) => state));
  fault$.value.error.message = "high";
  run.step();
  for (const seen of [held, selected]) {
    assert.deepEqual(seen.map(({ error }) => `${error}`), ["RangeError: low", "RangeError: high"]);
  }
});

Deno.test("a class that only mentions a #private field in a string can be looked into", () => {
  class Label {
    text = "this.#x";
  }
  using run = begin((sim) => ({ seen: collect(sim.model(new Label(), () => {})) }));
  run.step(3);
  assert.equal(run.state.seen.length, 1);
});

function crowd(sim, lastChange) {
  const watch = { walks: 0 };
  const voters = Array.from({ length: 3000 }, () => ({ vote: 0 }));
  Object.defineProperty(voters.at(-1), "seen", { enumerable: true, get: () => void watch.walks++ });
  const voters$ = sim.model(() => voters, (_, { count }) => {
    if (count <= lastChange) voters[count].vote++;
  });
  sim.measure("votes", voters$.select((all) => all.reduce((sum, { vote }) => sum + vote, 0)));
  return { voters$, watch };
}

Deno.test("a large state that keeps changing is seldom walked, and comes to rest when it stops", async () => {
  using run = begin((sim) => {
    const made = crowd(sim, 1000);
    sim.view(made.voters$, () => {});
    return made;
  });
  run.step(1000);
  assert.ok(run.state.watch.walks < 40, `${run.state.watch.walks} walks`);
  assert.equal(run.measures.votes, 1000);
  run.step(250);
  await run.frame();
  run.step();
  await run.frame();
  assert.equal(run.stats.draws, 1);
});

Deno.test("a view is right when a large state goes back to how it was last compared", async () => {
  let shown;
  using run = begin((sim) => {
    const cells$ = sim.model(new Array(5000).fill(0), (cells) => void (cells[0] = 1 - cells[0]));
    sim.view(cells$, (_, cells) => shown = cells[0]);
  }, { width: 1, height: 1 });
  for (let tick = 1; tick <= 40; tick++) {
    run.step();
    await run.frame();
    assert.equal(shown, tick % 2);
  }
});

Deno.test("a subscriber of a large state still hears only of real changes", () => {
  using run = begin((sim) => ({ seen: collect(crowd(sim, 50).voters$) }));
  run.step(100);
  assert.equal(run.state.seen.length, 51);
});

Deno.test("a completed model says its last word, and is then neither updated nor held", () => {
  let updates = 0;
  using run = begin((sim) => {
    const bullets = [];
    sim.ticks$.subscribe(() => {
      const bullet$ = sim.model({ x: 0 }, (bullet) => {
        updates++;
        if (++bullet.x === 2) bullet$.complete();
      });
      const echo$ = sim.model(0, (n) => n + 1);
      echo$.subscribe((n) => n === 2 && echo$.complete());
      bullets.push([bullet$, collect(bullet$.select(({ x }) => x)), collect(echo$)]);
    });
    return { bullets };
  });
  run.step(100);
  const [bullet$, places, echoes] = run.state.bullets[0];
  bullet$.next({ x: 9 });
  assert.deepEqual([bullet$.value, places, echoes], [{ x: 2 }, [0, 1, 2], [0, 1, 2]]);
  assert.deepEqual([updates, runOf(run).world.members.size, runOf(run).world.selections.size], [
    197,
    5,
    2,
  ]);
});

Deno.test("an update that assigns to its parameter and returns nothing is told so", () => {
  // deno-fmt-ignore
  const lost = [
    (y) => { y += 1; }, (y, { dt }) => { const g = 9; y = y + g * dt; }, function (y) { y++; },
    (y) => { if (y > 5) y = 0; }, (y) => { if (y > 5) { y = 0; } else { y += Math.sin(y) / 2; } },
    (y) => { assert.ok("return"); ++y; }, (y) => { y = Math.min(y + 1, 9); },
  ];
  // deno-fmt-ignore
  const meant = [
    (y) => { y += 1; if (y > 5) return y; }, () => {}, (y) => { assert.ok(y >= 0 && y <= 0); },
    (y) => { if (y) { for (let y = 0; y < 2; y++) assert.ok(y < 2); } }, (y) => { const o = { y }; o.y++; },
    (y) => { [y].forEach((y) => { y++; }); }, (y) => { assert.ok(y + 1, "; y = "); },
    (y) => { y += 1; assert.ok(y); }, (y) => { /; y = 1/.test(y + 1); }, (y) => { assert.ok(`${y}; y = `); },
    (y) => { const o = {}; o.y = y; }, (y) => { assert.ok(y += 1); },
  ];
  const step = (update) => begin((sim) => void sim.model(0, update)).step();
  for (const update of lost) assert.throws(() => step(update), /assigns to its parameter y/);
  for (const update of meant) assert.doesNotThrow(() => step(update), String(update));
});
