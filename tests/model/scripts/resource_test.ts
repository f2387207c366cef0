import assert from "node:assert/strict";
import { begin } from "../../support/pictures.ts";

/** A desk with one server. `visit(name, seconds, options)` starts a visitor, whose fate is logged. */
function atDesk(arrange, seconds = 20) {
  const log = [];
  using run = begin((sim) => {
    const desk = sim.resource(1);
    const visit = (name, seconds, options) =>
      sim.script(function* () {
        const served = yield desk.take(options);
        log.push(`${name} ${served ? "in" : "left"} at ${sim.now}`);
        if (!served) return;
        yield seconds;
        desk.release();
      });
    arrange(sim, visit, desk, log);
    return { desk };
  }, { rate: 1 });
  run.step(seconds);
  return [...log, `${run.state.desk.busy} busy, ${run.state.desk.waiting} waiting`];
}

Deno.test("lower priorities go first, then earlier arrivals, and patience runs out", () => {
  const log = atDesk((_, visit, desk, log) => {
    visit("a", 1.5);
    visit("b", 1, { priority: 2 });
    visit("c", 1, { priority: 1, patience: 9 });
    visit("d", 1, { priority: 1 });
    visit("e", 1, { priority: 0, patience: 1.25 });
    visit("f", 1, { patience: 0 });
    log.push(desk.busy, desk.waiting);
  });
  assert.deepEqual(log, [
    "a in at 0",
    "f left at 0",
    1,
    4,
    "e left at 1.25",
    "c in at 1.5",
    "d in at 2.5",
    "b in at 3.5",
    "0 busy, 0 waiting",
  ]);
});

Deno.test("a stopped script leaves the queue and frees what it holds, once", () => {
  const log = atDesk((sim, visit, desk) => {
    const tidy = sim.script(function* () {
      yield desk.take();
      try {
        yield 9;
      } finally {
        desk.release();
      }
    });
    const [b, c] = [visit("b", 9), visit("c", 9), visit("d", 99), visit("e", 1)];
    sim.after(1, () => tidy.stop());
    sim.after(2, () => c.stop());
    sim.after(3, () => b.stop());
  });
  assert.deepEqual(log, ["b in at 1", "d in at 3", "1 busy, 1 waiting"]);
});

Deno.test("a server that a script kept when it ended can be released by anyone, and no other can", () => {
  const log = atDesk((sim, visit, desk) => {
    sim.script(function* () {
      yield desk.take();
    });
    visit("b", 1);
    sim.after(2, () => desk.release());
  });
  assert.deepEqual(log, ["b in at 2", "0 busy, 0 waiting"]);
  assert.throws(() =>
    atDesk((sim, visit, desk) => {
      visit("a", 5);
      sim.script(function* () {
        yield desk.take({ patience: 1 });
        desk.release();
      });
    }), /holds no server to release/);
});

Deno.test("a long queue that is served in no time does not overflow the stack", () => {
  using run = begin((sim) => {
    const desk = sim.resource(1), served = sim.tally("served", { summary: "count" });
    function* visit(seconds) {
      yield desk.take();
      if (seconds) yield seconds;
      served.add(1);
      desk.release();
    }
    for (let n = 0; n < 50_000; n++) sim.script(visit(n === 0 ? 0.5 : 0));
  });
  run.step(30);
  assert.equal(run.measures.served, 50_000);
});
