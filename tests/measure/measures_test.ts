import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { rx, simulation, start } from "../../mod.ts";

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
