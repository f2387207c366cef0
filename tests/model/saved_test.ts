import assert from "node:assert/strict";
import { instanceOf, runOf, startRun } from "../../instance.ts";
import { record, replay, simulation, start } from "../../mod.ts";

const keeping = (initial) => simulation({}, (sim) => sim.saved("best", initial));
/** A run whose store holds `text`. */
const resumed = (program, text) =>
  instanceOf(startRun(program, { saved: new Map([["best", text]]) }));

Deno.test("a saved model begins from the store, and that value is in the recording", () => {
  const counting = simulation({}, (sim) => {
    const best$ = sim.saved("best", 0);
    sim.ticks$.subscribe(() => best$.next(best$.value + 1));
    return best$;
  });
  using run = resumed(counting, "40");
  const recording = record(run);
  run.step(2);
  using again = replay(counting, recording.text());
  assert.equal(again.state.value, 40);
  again.step(again.length);
  assert.equal(again.state.value, 42);
  again.state.reset();
  assert.equal(again.state.value, 0);
  assert.throws(() => replay(counting, recording.text().replace('"40"', '"4{"')), /saved is/);
});

Deno.test("values come back as they were, also Infinity and changes in place", () => {
  const program = keeping({ time: Infinity, names: ['"A"\n'], last: null });
  using run = start(program);
  assert.equal(runOf(run).saved.changes.size, 0);
  run.state.value.names.push("B");
  run.step();
  using next = resumed(program, runOf(run).saved.changes.get("best"));
  assert.deepEqual(next.state.value, { time: Infinity, names: ['"A"\n', "B"], last: null });
});

Deno.test("a program that has changed gets its new fields, and no value of another kind", () => {
  using grown = resumed(keeping({ score: 0, level: 1, name: "" }), '{"score":7,"name":3,"old":1}');
  assert.deepEqual(grown.state.value, { score: 7, level: 1, name: "", old: 1 });
  using other = resumed(keeping([0]), '{"score":7}');
  assert.deepEqual(other.state.value, [0]);
});

Deno.test("what could not come back is refused, by its name", () => {
  assert.throws(() => start(keeping({ seen: new Set() })), /best\.seen must be a number, text/);
  const loop = {};
  loop.self = loop;
  assert.throws(() => start(keeping(loop)), /contains itself/);
  using run = start(keeping(0));
  assert.throws(() => run.state.next(NaN), /best must be .* not NaN/);
  const twice = simulation({}, (sim) => [sim.saved("a", 0), sim.saved("a", 0)]);
  assert.throws(() => start(twice), /already one named "a"/);
  using late = start(simulation({}, (sim) => sim.after(0, () => sim.saved("a", 0))));
  assert.throws(() => late.step(), /in setup, not during the run/);
  const inScene = simulation({}, (sim) => sim.scene((sim) => sim.saved("lap:1", 0)));
  assert.throws(() => start(inScene), /"lap:1" has a colon.*simulation's own setup/);
});
