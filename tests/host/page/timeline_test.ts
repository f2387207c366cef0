// The parts of the page that need no DOM, in this process.

import assert from "node:assert/strict";
import { branchOf, newBranch } from "../../../host/page/history/branch.ts";
import { linkTo, readAddress } from "../../../host/page/history/links.ts";
import { historyOf, Timeline } from "../../../host/page/history/timeline.ts";
import { Fingers } from "../../../host/page/input/fingers.ts";
import { LiveInput } from "../../../host/page/input/live_input.ts";
import { Picked } from "../../../host/page/inspector/picked.ts";
import { fieldStep, scaleOf } from "../../../host/page/panel/slider_scale.ts";
import * as toolkit from "../../../host/web/toolkit.ts";
import { simulation } from "../../../mod.ts";

const walker = simulation({}, (sim) => {
  const pace = sim.param("pace", 1), best$ = sim.saved("best", 0);
  const x$ = sim.model(0, (x) => sim.keys.held("KeyD") ? x + pace.value : x);
  sim.keys.down$.subscribe(() => best$.next(best$.value + 1));
  return x$;
});

/** A paused timeline at tick 0. */
function open(simulation = walker, branch = newBranch({ params: {} })) {
  const program = { toolkit, simulation, defaults: { params: {} }, store: new Map() };
  return new Timeline(program, historyOf({ branch, tick: 0, paused: true }), Infinity, assert.fail);
}

function step(timeline, ticks) {
  for (let n = 0; n < ticks; n++) timeline.step();
}

function seek(timeline, tick) {
  timeline.seek(tick);
  while (timeline.target !== undefined) timeline.advance(0);
}

/** A timeline at tick 10, where D has been down since tick 1. */
function walked() {
  const timeline = open();
  timeline.addInput(["keyDown", "KeyD"]);
  step(timeline, 10);
  return timeline;
}

Deno.test("a key that was down at the end of a recording, or at a branch, is released", () => {
  const loaded = open(walker, branchOf(walked().recorded()));
  step(loaded, 15);
  assert.equal(loaded.run.state.value, 10);

  const branched = walked();
  seek(branched, 4);
  branched.addInput(["set", "pace", 5]);
  step(branched, 3);
  assert.equal(branched.run.state.value, 4);
});

Deno.test("a branch keeps a change of a parameter that was made at its tick, and no later one", () => {
  const timeline = open();
  for (const pace of [2, 3]) {
    step(timeline, 5);
    timeline.addInput(["set", "pace", pace]);
  }
  step(timeline, 5);
  seek(timeline, 5);
  timeline.addInput(["keyDown", "KeyD"]);
  step(timeline, 10);
  assert.equal(timeline.run.state.value, 20);
});

Deno.test("a link that a page of release 0.2.0 copied opens at the same state", async () => {
  const dial = simulation({}, (sim) => {
    const speed = sim.param("speed", 1, { min: 0, max: 10, step: 1 });
    return sim.model(0, (x) => x + speed.value + (sim.keys.held("KeyD") ? 1000 : 0));
  });
  const hash =
    "#seed=0&tick=35&input=H4sIAAAAAAAAA6tWyknNSy_JULIyNtVRKk4sS01Rsqqu1VEqyi8vVrKKjjY0" +
    "BAqnligByYJUoKSOcaxOtJGBjlJ2aqVLfnkeUMIbyFICihqCBUML4EKxtQBEEKJvXwAAAA";
  const timeline = open(dial);
  timeline.open(await readAddress(hash, timeline.program, true, assert.fail));
  seek(timeline, timeline.position);
  assert.deepEqual([timeline.run.tick, timeline.run.state.value], [35, 1085]);
});

Deno.test("the last 100 restarts can be undone", () => {
  const timeline = open();
  for (let seed = 1; seed <= 105; seed++) timeline.restart({ seed });
  for (let n = 0; n < 105; n++) timeline.undo();
  assert.equal(timeline.run.seed, 5);
});

Deno.test("after a rewind a key starts a new branch, and a modifier does not", () => {
  const timeline = walked(), input = new LiveInput(timeline);
  seek(timeline, 5);
  input.keyDown("AltLeft");
  assert.equal(timeline.branch.length, 10);
  input.keyDown("KeyA");
  assert.equal(timeline.branch.length, 5);
});

Deno.test("a quick tap presses and releases, and a touch that is cancelled does nothing", () => {
  const inputOf = (cancelled) => {
    const calls = [];
    const fingers = new Fingers(new Proxy({}, { get: (_, name) => () => calls.push(name) }));
    fingers.down(1, { x: 5, y: 5 });
    fingers.up(1, cancelled);
    return calls;
  };
  assert.deepEqual(inputOf(false), ["pointerMove", "pointerDown", "pointerUp"]);
  assert.deepEqual(inputOf(true), []);
});

/** A timeline with a picker. Each fifth tick, and each key, adds a wolf at x = 100 × the tick. */
function pack() {
  const timeline = open(simulation({}, (sim) => {
    const wolves = sim.agents(1, () => ({ x: 0, y: 0, name: "first" }), { edges: "open" });
    const bear = (name) => wolves.add({ x: 100 * Math.round(60 * sim.now), y: 0, name });
    sim.ticks$.subscribe(({ count }) => count % 5 === 0 && bear(`of tick ${count}`));
    sim.keys.down$.subscribe(bear);
  }));
  const picked = new Picked(timeline);
  (timeline.onRun = (run) => picked.attach(run))(timeline.run);
  step(timeline, 12);
  return { timeline, picked, found: () => [picked.find(), picked.agent?.name] };
}

Deno.test("a picked agent is found again after a rewind, and in no branch that has another past", () => {
  const { timeline, picked, found } = pack();
  assert.ok(picked.pickNear({ x: 1000, y: 0 }, 10));
  seek(timeline, 11);
  assert.deepEqual(found(), ["alive", "of tick 10"]);
  seek(timeline, 7);
  assert.deepEqual(found(), ["unborn", undefined]);
  timeline.addInput(["keyDown", "KeyW"]);
  step(timeline, 5);
  assert.deepEqual(found(), ["in another branch", undefined]);
  timeline.undo();
  seek(timeline, 10);
  assert.deepEqual(found(), ["alive", "of tick 10"]);

  timeline.addInput(["keyDown", "KeyW"]);
  step(timeline, 2);
  seek(timeline, 11);
  assert.deepEqual(found(), ["alive", "of tick 10"]);
  timeline.restart({ seed: 9 });
  assert.deepEqual(found(), ["in another branch", undefined]);
});

Deno.test("an agent goes with its scene, and comes back on a rewind", () => {
  const timeline = open(simulation({}, (sim) =>
    void sim.script(function* () {
      for (const name of ["one", "two"]) {
        yield sim.scene((sim) => {
          sim.agents(1, () => ({ x: 0, y: 0, name }));
          sim.after(0.1, () => sim.stop());
        });
      }
    })));
  const picked = new Picked(timeline);
  (timeline.onRun = (run) => picked.attach(run))(timeline.run);
  picked.pickNear({ x: 0, y: 0 }, 1);
  step(timeline, 8);
  assert.equal(picked.find(), "removed");
  seek(timeline, 2);
  assert.deepEqual([picked.find(), picked.agent.name], ["alive", "one"]);
});

Deno.test("a link holds the pointer's moves only if the program has read them", async () => {
  using restore = new DisposableStack();
  const real = Object.getOwnPropertyDescriptor(globalThis, "location");
  restore.defer(() => Object.defineProperty(globalThis, "location", real));
  Object.defineProperty(globalThis, "location", {
    value: new URL("file:///a"),
    configurable: true,
  });
  const movesIn = async (setup) => {
    const timeline = open(simulation({}, (sim) => void setup(sim)));
    timeline.addInput(["pointerMove", 3, 4]);
    step(timeline, 10);
    seek(timeline, 2);
    const { hash } = new URL(await linkTo({ branch: timeline.branch, tick: 2, paused: true }));
    return (await readAddress(hash, timeline.program, true, assert.fail)).branch.inputs.length;
  };
  assert.equal(await movesIn(() => {}), 0);
  assert.equal(await movesIn((sim) => sim.pointer.move$.subscribe()), 1);
  assert.equal(await movesIn((sim) => sim.after(0.1, () => sim.pointer.world)), 1);
});

Deno.test("a field's arrows go by its step, or else by its default's last digit", () => {
  const stepOf = ([fallback, range = {}]) => fieldStep({ fallback, range });
  const params = [[20, { step: 10 }], [1, { step: 0.25 }], [9.81], [100], [1 / 3], [1e-7]];
  assert.deepEqual(params.map(stepOf), [10, 0.25, 0.01, 1, 0.001, 1e-7]);
  assert.equal(stepOf([1, { min: 0, max: 2 }]), 0.01);
});

Deno.test("a logarithmic slider shows each of its values at that value's own place", () => {
  const { max, valueAt, placeOf } = scaleOf({ range: { min: 1, max: 1e5, step: 1 }, whole: true });
  const places = Array.from({ length: max + 1 }, (_, place) => place);
  assert.deepEqual(places.map(valueAt).map(placeOf), places);
  assert.deepEqual([valueAt(0), valueAt(max)], [1, 1e5]);
});
