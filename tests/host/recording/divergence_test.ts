import assert from "node:assert/strict";
import { Matter } from "../../../deps/matter.ts";
import { record, replay, simulation, start } from "../../../mod.ts";
import { commandTest, folder, runProgram } from "../../support/system.ts";

/** Records `setup(sim, false)`, and replays that with `setup(sim, true)`. */
function replayChanged(setup, ticks = 130) {
  using first = start(simulation({}, (sim) => setup(sim, false)));
  const recording = record(first);
  first.step(ticks);
  using again = replay(simulation({}, (sim) => setup(sim, true)), recording.text());
  again.step(ticks);
  return [first.state, again.state, recording.text()];
}

commandTest("a divergence names the first model that differs, and its line", async () => {
  using dir = folder();
  const program = (speed) =>
    dir.program(`sim.model(0, (n) => n + 1);
      const at$ = sim.model({ x: 0, y: 0 }, ({ x }, { count }) => ({ x: count > 70 ? ${speed} : x, y: 0 }));
      sim.model(0, () => at$.value.x);
      sim.camera.follow(at$);`);
  await runProgram(program(1), ["--headless", "--record", dir.file("a.jsonl")]);
  const { err } = await runProgram(program(2), ["--headless", "--replay", dir.file("a.jsonl")]);
  assert.match(
    err,
    /^The replay diverged by tick 120 .*first to differ is the model made at \S*program\.ts:4\. .*2 other models.*\*\*.*\n$/,
  );
});

Deno.test("it says which kind of thing differs", () => {
  const cases = [
    [
      (sim, changed) => sim.agents(3, () => ({ changed })),
      /the population made at \S*divergence_test\.ts:\d+\./,
    ],
    [(sim, changed) => sim.grid(2, 2).set(0, 0, +changed), /the grid made at \S*divergence_test/],
    [(sim, changed) => sim.camera.zoomAt({ x: 0, y: 0 }, 2 + changed), /differ is the camera\./],
    [(sim, changed) => changed && sim.random.float(), /differs in its random numbers\./],
    [(sim, changed) => changed || sim.model(0), /differs in its number of models\./],
  ];
  for (const [setup, message] of cases) assert.throws(() => replayChanged(setup), message);
});

Deno.test("a thousand models keep a recording small, and are all checked", () => {
  const many = (odd) => (sim, changed) => {
    for (let i = 0; i < 1000; i++) sim.model(changed && i === odd);
  };
  assert.ok(replayChanged(many(-1), 1)[2].length < 2000);
  assert.throws(() => replayChanged(many(900), 1), /made at \S+, or one made after it/);
});

Deno.test("a matter-js model replays when it has a version, and is checked by it", () => {
  const { Bodies, Composite, Engine } = Matter;
  const places = (engine) => engine.world.bodies.map(({ position, angle }) => [position, angle]);
  const pile = (options, gravity = 1) => (sim, changed) => {
    const engine = Engine.create({ gravity: { y: changed ? gravity : 1 } });
    Composite.add(engine.world, Bodies.rectangle(0, 200, 800, 20, { isStatic: true }));
    for (let i = 0; i < 12; i++) {
      Composite.add(engine.world, Bodies.polygon(60 * Math.random(), -45 * i, 3 + i % 4, 20));
    }
    sim.model(() => engine, (_, { dt }) => void Engine.update(engine, 1000 * dt), options);
    return engine;
  };
  const [first, again] = replayChanged(pile({ version: places }));
  assert.deepEqual(places(again), places(first));
  assert.ok(first.pairs.list.length > 0);
  assert.throws(
    () => replayChanged(pile({ version: places }, 1.01)),
    /by tick 60 .*the model made at/,
  );
  assert.throws(() => replayChanged(pile({})), /physics engine in a model with no version/);
});
