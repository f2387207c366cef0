import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { rx, simulation, start } from "../../mod.ts";

Deno.test("events happen in order at their exact times, whatever the rate", () => {
  for (const rate of [1, 7, 60]) {
    const log = [];
    using run = start(simulation({ rate }, (sim) => {
      const note = (what) => () => void log.push([what, +sim.now.toFixed(9)]);
      sim.after(0.75, note("late"));
      sim.after(0.25, () => {
        sim.after(0, note("at once"));
        sim.after(0.001, note("soon"));
        sim.after(0.5, note("late, but set later"));
        dropped.unsubscribe();
      });
      const dropped = sim.after(0.3, note("dropped"));
      sim.after(Infinity, note("never"));
      rx.timer(500).subscribe(note("timer"));
      sim.ticks$.subscribe(({ time }) => assert.equal(sim.now, time));
    }));
    run.step(2 * rate);
    assert.deepEqual(log, [["at once", 0.25], ["soon", 0.251], ["timer", 0.5], ["late", 0.75], [
      "late, but set later",
      0.75,
    ]]);
    assert.equal(runOf(run).clock.scheduler.queue.size, 0);
  }
});

Deno.test("a wrong wait, and an event that never lets time pass, are explained", () => {
  const step = (setup) => () => start(simulation({}, setup)).step();
  assert.throws(step((sim) => sim.after(-1, () => {})), /seconds must be 0 or more, not -1/);
  assert.throws(step((sim) => sim.after(() => {}, 1)), /seconds must be 0 or more, not a function/);
  const endless = (sim) => sim.after(0, () => endless(sim));
  assert.throws(step(endless), /events have happened with no time passing/);
});

Deno.test("stop in an event is the end of time: later events do not happen, at any rate", () => {
  for (const rate of [1, 7, 60]) {
    let fired = 0, together = false;
    using run = start(simulation({ rate }, (sim) => {
      for (let n = 1; n <= 9; n++) sim.after(n / 10, () => ++fired === 3 && sim.stop());
      sim.after(0.3, () => together = true);
      sim.measure("now", () => sim.now);
    }));
    run.step(rate);
    assert.deepEqual([fired, together, run.measures.now], [3, true, 0.3]);
  }
});
