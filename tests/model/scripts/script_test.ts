import assert from "node:assert/strict";
import { rx } from "../../../mod.ts";
import { begin } from "../../support/pictures.ts";

/** What a script notes, each with its time, in so many seconds at a rate of 4. */
function logOf(body, seconds = 5) {
  const log = [];
  using run = begin((sim) => {
    const note = (...what) => void log.push([+sim.now.toFixed(9), ...what].join(" "));
    sim.script(() => body(sim, note));
  }, { rate: 4 });
  run.step(4 * seconds);
  return [...log];
}

Deno.test("a script runs at once, and waits exact seconds, for all of a list, and for another script", () => {
  const log = logOf(function* (sim, note) {
    function* nap(seconds) {
      yield seconds;
      return seconds;
    }
    note("start");
    yield 0.1;
    note(yield [0.2, nap(0.5), [sim.script(nap(0.3))], []]);
    note(yield* sim.script(nap(0.01)));
    const over = sim.script(nap(0));
    yield 1;
    note(over.done, yield over);
  });
  assert.deepEqual(log, ["0 start", "0.6 ,0.5,0.3,", "0.61 0.01", "1.61 true 0"]);
});

Deno.test("a script waits for a stream's next value: a model's next change, or a race's first", () => {
  const log = logOf(function* (sim, note) {
    const n$ = sim.model(0), box$ = sim.model({ n: 0 });
    sim.after(0.3, () => n$.next(7));
    sim.after(2.1, () => box$.value.n++);
    note(yield n$);
    note(yield rx.race(n$, rx.timer(1000).pipe(rx.map(() => "too late"))));
    note(yield box$.select(({ n }) => n));
    note(yield rx.of("already"), yield rx.EMPTY);
    const slow = sim.script(function* () {
      yield 9;
    });
    yield rx.race(slow, rx.timer(500));
    note("stopped", slow.done);
    try {
      yield [9, rx.throwError(() => new Error("caught"))];
    } catch ({ message }) {
      note(message);
    }
  });
  assert.deepEqual(log, [
    "0.3 7",
    "1.3 too late",
    "2.25 1",
    "2.25 already ",
    "2.75 stopped true",
    "2.75 caught",
  ]);
});

Deno.test("a script misses none of several values in a row", () => {
  const log = logOf(function* (sim, note) {
    const hit$ = new rx.Subject();
    sim.script(function* () {
      yield 1;
      for (const n of [1, 2, 3]) hit$.next(n);
    });
    for (;;) note(yield hit$);
  });
  assert.deepEqual(log, ["1 1", "1 2", "1 3"]);
});

Deno.test("a condition is checked once at the end of each tick, and what follows it is measured then", () => {
  using run = begin((sim) => {
    const shots$ = sim.model({ n: 0 }), x$ = sim.model(0, (x) => x + 1);
    sim.script(function* () {
      for (;;) {
        yield () => x$.value >= 3;
        shots$.value.n++;
      }
    });
    sim.measure("shots", shots$.pipe(rx.map(({ n }) => n)));
  });
  assert.deepEqual([1, 2, 3, 4].map(() => (run.step(), run.measures.shots)), [0, 0, 1, 2]);
});

Deno.test("stop runs finally blocks, stops what is waited for, and lets a waiter go on", () => {
  const log = logOf(function* (sim, note) {
    function* guarded(name, wait) {
      try {
        yield wait;
        note(name, "went on");
      } finally {
        note(name, "cleaned up");
      }
    }
    const dot = { x: 0 };
    const outer = sim.script(
      guarded("outer", [guarded("inner", 3), sim.animate(dot, { x: 30 }, 3)]),
    );
    sim.after(1.1, () => outer.stop());
    note("result", yield outer);
    const self = sim.script(function* () {
      yield 1;
      self.stop();
      yield* guarded("self", 1);
    });
    yield 3;
    note(+dot.x.toFixed(6));
  });
  assert.deepEqual(log, [
    "1.1 inner cleaned up",
    "1.1 outer cleaned up",
    "1.1 result ",
    "2.1 self cleaned up",
    "4.1 11",
  ]);
});

Deno.test("the end of the run drops its scripts, and none goes on", () => {
  const log = [];
  begin((sim) => {
    const watch = function* () {
      try {
        yield sim.ticks$;
        log.push("went on");
      } finally {
        log.push("finally");
      }
    };
    sim.script(watch);
    sim.scene((sim) => sim.script(watch));
  }).dispose();
  assert.deepEqual(log, []);
});

// deno-fmt-ignore
const SLIPS = [
  [function* () { yield 1; null.x; }, /Cannot read/],
  [function* () { yield 1; yield Promise.resolve(); }, /yields a promise.*yield 0\.5/],
  [function* () { yield async () => await true; }, /a promise or an async function/],
  [function* () { yield () => Promise.resolve(false); }, /a promise or an async function/],
  [function* () { yield; }, /yields undefined, which cannot be waited for.*sim\.ticks\$/],
  [function* () { yield [1, "2"]; }, /yields "2", which cannot be waited for/],
  [function* () { yield NaN; }, /yields NaN, but seconds must be 0 or more/],
  [async function () { await 1; }, /cannot be async.*function\* in place of async function/],
  [async function* () { yield await 1; }, /cannot be async/],
  [() => {}, /a generator function, with a star/],
  [function* () { for (;;) yield 0; }, /yielded 1,000,000 times with no time passing/],
];

Deno.test("a slip in a script says what to write, at the user's line", () => {
  for (const [body, message] of SLIPS) {
    assert.throws(() => begin((sim) => void sim.script(body)).step(99), (error) => {
      assert.match(error.message, message);
      assert.match(error.stack.split("\n")[1], /script_test\.ts/);
      return true;
    });
  }
});
