import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { rx, simulation, start } from "../../mod.ts";
import { assertNear } from "../support/pictures.ts";

function reports(setup, ticks, rate = 10) {
  using instance = start(simulation({ rate }, setup));
  instance.step(ticks);
  return instance.measures;
}

Deno.test("a mean counts ticks, not changes", () => {
  const measures = reports((sim) => {
    const lit$ = sim.model(0, (n) => n + 1).select((n) => n % 10 === 5);
    sim.measure("stream", lit$, { summary: "mean" });
    sim.measure("function", () => 0.1, { summary: "mean" });
  }, 600);
  assert.deepEqual(measures, { stream: 0.1, function: 0.1 });
});

Deno.test("a summary covers the ticks after its time, and only an extreme can be at tick 0", () => {
  const setup = (after) => (sim) => {
    const left$ = sim.model(10, (left) => left - 1);
    for (const summary of ["last", "mean", "min", "max", "sum"]) {
      sim.measure(summary, left$, { summary, after });
    }
  };
  assert.deepEqual(reports(setup(undefined), 4), { last: 6, mean: 7.5, min: 6, max: 10, sum: 30 });
  assert.deepEqual(reports(setup(0.3), 5), { last: 5, mean: 5.5, min: 5, max: 6, sum: 11 });
  assert.deepEqual(reports(setup(0.3), 3), { last: 7 });
});

Deno.test("a summary skips the ticks before a first value, and keeps NaN and Infinity", () => {
  const measures = reports((sim) => {
    sim.measure("late", rx.timer(300).pipe(rx.map(() => 4)), { summary: "mean" });
    sim.measure("broken", () => sim.time$.value === 0.2 ? NaN : 1, { summary: "max" });
    sim.measure("endless", () => sim.time$.value === 0.2 ? Infinity : 1, { summary: "sum" });
  }, 6);
  assert.deepEqual(measures, { late: 4, broken: NaN, endless: Infinity });
});

Deno.test("a wrong summary, table or length is explained", () => {
  const rowsOf = (row) => () => {
    using instance = start(
      simulation({}, (sim) => sim.table("t", sim.agents(2, (n) => ({ n })), row)),
    );
    runOf(instance).tables.find("t").eachRow(() => {});
  };
  const measuring = (value, options) => () =>
    reports((sim) => sim.measure("m", () => value, options), 1);
  const slips = [
    [measuring(1, { summary: "maen" }), /unknown summary "maen". (Did you mean "mean"|Use one of)/],
    [measuring(1, { after: 5 }), /after goes with a summary/],
    [measuring("red", { summary: "mean" }), /"m" is the text "red", which has no mean/],
    [() => reports((sim) => sim.table("t", [], () => ({}))), /must be a population/],
    [rowsOf(({ n }) => n), /a row of "t" must be an object/],
    [rowsOf(({ n }) => ({ [`n${n}`]: n })), /has "n1", which the first row lacks/],
    [rowsOf((agent) => ({ agent })), /needs a number, boolean or text as "agent"/],
    [rowsOf((agent) => ({ x: agent.x++ })), /not allowed inside a table's function/],
    [() => simulation({ seconds: 1, ticks: 1 }, () => {}), /not both/],
    [() => simulation({ ticks: 1.5 }, () => {}), /ticks must be a whole number/],
  ];
  for (const [slip, message] of slips) assert.throws(slip, message);
});

/** A lamp that events light for `lit` seconds in every two, from `offset` on, and each way to measure it. */
const lamp = (offset, lit, options) => (sim) => {
  const lit$ = sim.model(0), room$ = sim.model({ lit: 0 }), moths = sim.agents(0);
  const flash = () => {
    const moth = moths.add({});
    lit$.next(room$.value.lit = 1);
    sim.after(lit, () => (lit$.next(room$.value.lit = 0), moths.remove(moth)));
    sim.after(2, flash);
  };
  sim.after(offset, flash);
  sim.measure("model", lit$, options);
  sim.measure("function", () => lit$.value, options);
  sim.measure("in place", room$.select(({ lit }) => lit), options);
  sim.measure("population", moths.select(({ size }) => size), options);
};

Deno.test("a summary weighs changes between ticks by their time, at any rate", () => {
  for (const rate of [1, 7, 30]) {
    for (const offset of [0, 1, 0.37]) {
      const expect = (options, value) => {
        const measures = Object.values(reports(lamp(offset, 0.25, options), 10 * rate, rate));
        assertNear(measures, [value, value, value, value], 1e-9);
      };
      expect({ summary: "mean" }, 0.125);
      expect({ summary: "sum" }, 1.25 * rate);
      expect({ summary: "max" }, 1);
      expect({ summary: "min" }, 0);
      expect({ summary: "mean", after: offset + 2.1 }, 0.9 / (7.9 - offset));
    }
  }
});

Deno.test("timers that leave a measure alone leave its summary that of the ticks", () => {
  using run = start(simulation({ rate: 10 }, (sim) => {
    rx.interval(30).subscribe();
    const level$ = sim.model(0, (level) => level + 1);
    sim.keys.down$.subscribe(() => level$.next(100));
    sim.after(0.3, () => (level$.next(-50), level$.next(0)));
    sim.measure("mean", level$, { summary: "mean" });
    sim.measure("min", () => level$.value, { summary: "min" });
  }));
  run.step();
  run.input.keyDown("Space");
  run.step(3);
  assert.deepEqual(run.measures, { mean: (1 + 101 + 1 + 2) / 4, min: 0 });
});

Deno.test("a summary ends at the event that stops the run", () => {
  const measures = reports(
    (sim) => {
      lamp(0.25, 0.25, { summary: "mean" })(sim);
      sim.after(2.5, () => sim.stop());
    },
    9,
    1,
  );
  assertNear(measures.model, 0.2);
});

Deno.test("an event during the warm-up leaves a summary that of the ticks", () => {
  const measures = reports((sim) => {
    const level$ = sim.model(0, (level) => level + 1);
    sim.after(0.05, () => level$.next(10));
    sim.measure("mean", level$, { summary: "mean", after: 0.2 });
  }, 4);
  assert.equal(measures.mean, 13.5);
});

Deno.test("an agent keeps its id in a table while others come and go", () => {
  using instance = start(simulation({}, (sim) => {
    const herd = sim.agents(2, (n) => ({ n }));
    sim.table("herd", herd, ({ n }) => ({ n }));
    return herd;
  }));
  const ids = () => {
    const found = [];
    runOf(instance).tables.find("herd").eachRow((id) => found.push(id));
    return found;
  };
  assert.deepEqual(ids(), [1, 2]);
  instance.state.remove(instance.state.all[0]);
  instance.state.add({ n: 2 });
  assert.deepEqual(ids(), [2, 3]);
});
