import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { bouncing } from "../../../examples/bounce.ts";
import { runOf, startRun } from "../../../instance.ts";
import { record, replay, rx, save, simulation, start, tone } from "../../../mod.ts";
import { notesIn, soundOf } from "../../support/audio.ts";
import { assertNear, assertSameFrame, begin, collect, rgb } from "../../support/pictures.ts";
import { folder, testWith } from "../../support/system.ts";

const SMALL = { width: 20, height: 20 };

/** A scene that makes one of everything, and counts what each does. */
const busy = (outer$) => (sim) => {
  const counts = { timer: 0, event: 0, script: 0, key: 0, outer: 0 }, dot = { x: 0 };
  const model$ = sim.model(0, (n) => n + 1), herd = sim.agents(2, () => ({}));
  rx.interval(100).subscribe(() => counts.timer++);
  sim.after(1, () => counts.event++);
  sim.keys.down$.subscribe(() => counts.key++);
  outer$.subscribe(() => counts.outer++);
  sim.animate(dot, { x: 100 }, 10);
  sim.script(function* () {
    for (;;) yield 0.1, counts.script++;
  });
  sim.view(model$.select((n) => n), (pen) => pen.rect(0, 0, 9, 9, "red"));
  herd.links(), sim.grid(2, 2), sim.turtle().hide().forward(0);
  const inner = sim.scene((sim) => sim.model(0, (n) => n + 1));
  return () => ({
    ...counts,
    now: sim.now,
    model: model$.value,
    inner: inner.state.value,
    x: +dot.x.toFixed(6),
  });
};

Deno.test("a paused scene is drawn, but stands still and hears no input, and then goes on", async () => {
  using run = begin((sim) => ({ scene: sim.scene(busy(rx.NEVER)) }), { ...SMALL, rate: 10 });
  const { scene } = run.state, press = () => (run.input.keyDown("KeyA"), run.input.keyUp("KeyA"));
  const after = (ticks, event, key) => (
    {
      timer: ticks,
      event,
      script: ticks,
      key,
      outer: 0,
      now: ticks / 10,
      model: ticks,
      inner: ticks,
      x: ticks,
    }
  );
  run.step(6);
  scene.pause();
  press();
  run.step(50);
  assert.deepEqual([scene.paused, scene.state()], [true, after(6, 0, 0)]);
  assert.deepEqual(rgb(await run.frame(), 10, 10), [255, 0, 0]);
  scene.resume();
  press();
  run.step(3);
  assert.deepEqual(scene.state(), after(9, 0, 1));
  run.step();
  assert.deepEqual(scene.state(), after(10, 1, 1));
});

Deno.test("when a scene ends, all that it made goes, however many have come and gone", async () => {
  using run = begin((sim) => ({ outer$: sim.model(0, (n) => n + 1) }), SMALL);
  const { world, stage, clock } = runOf(run), { outer$, scene } = run.state;
  const sizes = () =>
    [world.members, world.selections, stage.views, clock.scheduler.queue]
      .map(({ size }) => size).concat(outer$.observed, runOf(run).input.keyboard.observed);
  const empty = sizes();
  for (let n = 0; n < 300; n++) {
    const one = scene(busy(outer$));
    run.step(2);
    if (n % 2) one.pause();
    one.stop();
    const last = one.state();
    run.step();
    assert.deepEqual([sizes(), one.state(), one.done], [empty, last, true]);
  }
  assert.deepEqual(rgb(await run.frame(), 10, 10), [255, 255, 255]);
});

Deno.test("ended scenes, scripts and cancelled timers are not held by the run", async () => {
  const { setFlagsFromString } = await import("node:v8"),
    { runInNewContext } = await import("node:vm");
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc"), made = [];
  const tracked = () => made[made.push(new WeakRef({})) - 1].deref();
  using run = begin((sim) => {
    const desk = sim.resource(0);
    sim.ticks$.subscribe(() => {
      const scene = sim.scene((sim) => ((it) => sim.after(999, () => it))(tracked()));
      const script = sim.script(function* (it = tracked()) {
        yield [999, desk.take(), sim.keys.down$, () => !it];
      });
      ((it) => rx.timer(999_000).subscribe(() => it).unsubscribe())(tracked());
      scene.stop(), script.stop();
    });
  });
  run.step(2000);
  await new Promise((resolve) => setTimeout(resolve));
  collectGarbage();
  assert.ok(made.filter((each) => each.deref()).length < 300);
});

Deno.test("a simulation's setup is a scene, with the frames that it has alone", async () => {
  using alone = start(bouncing);
  using inside = start(
    simulation(bouncing.options, (sim) => sim.after(0.5, () => sim.scene(bouncing.setup))),
  );
  alone.step(100);
  inside.step(130);
  assertSameFrame(await inside.frame(), await alone.frame());
});

Deno.test("a scene's stop gives its result, after the code that called it has finished", () => {
  using run = begin((sim) => {
    const best$ = sim.model(0), seen = [];
    sim.script(function* () {
      seen.push(yield* sim.scene((sim) => sim.after(0.11, () => (sim.stop("won"), best$.next(9)))));
      seen.push(best$.value, sim.now, yield* sim.scene((sim) => sim.stop("at once")));
    });
    return { seen };
  });
  run.step(60);
  assert.deepEqual([run.state.seen, run.stopped], [["won", 9, 0.11, "at once"], false]);
});

Deno.test("what a scene makes with the outer sim, or shares with it, outlasts the scene", () => {
  using run = begin((outer) => {
    const beat$ = rx.interval(500).pipe(rx.share());
    const scene = outer.scene(() => (beat$.subscribe(), outer.model(0, (n) => n + 1)));
    const beats = collect(beat$);
    scene.stop();
    return { n$: scene.state, beats };
  });
  run.step(60);
  assert.deepEqual([run.state.n$.value, run.state.beats], [60, [0, 1]]);
});

Deno.test("a scene gets a saved value however late it asks, each time, and it replays", () => {
  const level = (sim) => ((best$) => best$.next(best$.value + 1))(sim.saved("best", 0));
  const game = simulation({}, (sim) => rx.interval(500).subscribe(() => sim.scene(level)));
  using run = startRun(game, { saved: [["best", "40"]] });
  run.step(60);
  assert.deepEqual([[...run.saved.first], [...run.saved.changes]], [[["best", "40"]], [[
    "best",
    "42",
  ]]]);
  using fresh = start(game);
  const recording = record(fresh);
  fresh.step(60);
  using again = replay(game, recording.text());
  again.step(again.length);
});

Deno.test("a scene that declares a measure, or is a generator, is told what to do", () => {
  const scene = (setup) => () => begin((sim) => void sim.scene(setup));
  assert.throws(
    scene((sim) => sim.measure("n", () => 1)),
    /sim\.measure: a scene cannot declare one/,
  );
  assert.throws(scene(function* () {}), /plain function.*call sim\.script/);
});

Deno.test("a higher layer stays in front of views that are made later", async () => {
  using run = begin(
    (sim) => void sim.view((pen) => pen.rect(0, 0, 4, 4, "red"), { layer: 1 }),
    SMALL,
  );
  await run.frame();
  run.state.view((pen) => pen.rect(0, 0, 8, 8, "lime"));
  run.state.view((pen) => pen.rect(0, 0, 12, 12, "blue"), { layer: -1 });
  run.state.view((pen) => pen.rect(-3, 0, 2, 8, "black"));
  const frame = await run.frame();
  assert.deepEqual([10, 13, 15, 7].map((x) => rgb(frame, x, 10)), [[255, 0, 0], [0, 255, 0], [
    0,
    0,
    255,
  ], [0, 0, 0]]);
});

Deno.test("a paused scene's drawings do not fade", async () => {
  using run = begin((sim) => ({
    scene: sim.scene((sim) => sim.view(rx.of(1), (pen) => pen.rect(0, 0, 9, 9), { fade: 0.2 })),
  }), SMALL);
  run.step(6);
  const before = await run.frame();
  run.state.scene.pause();
  run.step(60);
  assertSameFrame(await run.frame(), before);
});

testWith(["ffmpeg"], "a scene's sound is held by a pause, and its loop ends with it", async () => {
  using dir = folder();
  const glide = tone({ hz: 400, to: 800, seconds: 1.5 }), hum = tone({ hz: 300, seconds: 0.1 });
  const program = simulation({ seconds: 4 }, (sim) => {
    sim.script(function* () {
      const first = sim.scene((sim) => sim.play(glide));
      yield 0.5;
      first.pause();
      yield 0.5;
      first.resume();
      yield 0.25;
      first.state.pause();
      yield 0.25;
      first.state.resume();
      yield sim.animate(first.state, { volume: 0 }, 0.25);
      yield 0.75;
      const second = sim.scene((sim) => sim.play(hum, { loop: true }));
      yield 0.5;
      second.stop();
    });
  });
  await save(program, dir.file("a.wav"));
  const notes = notesIn(await soundOf(dir.file("a.wav")));
  assertNear(notes.map(({ time }) => time), [0, 1, 1.5, 2.5], 0.01);
  assertNear(notes.map(({ seconds }) => seconds), [0.5, 0.25, 0.25, 0.5], 0.03);
  assert.ok(notes[0].hz < notes[1].hz && notes[1].hz < notes[2].hz);
});

// A random program is a list of steps. Times are whole hundredths of a second.
const { steps } = fc.letrec((tie) => ({
  steps: fc.array(tie("step"), { maxLength: 4 }),
  step: fc.oneof(
    { maxDepth: 3 },
    fc.record({ wait: fc.nat(70) }),
    fc.record({ animate: fc.nat(70) }),
    fc.record({ both: fc.tuple(tie("steps"), tie("steps")) }),
    fc.record({ scene: tie("steps"), pauseAt: fc.nat(80), pauseFor: fc.nat(90) }),
    fc.record({ cut: tie("steps"), after: fc.nat(80) }),
  ),
}));

function* perform(sim, steps, path, note) {
  for (const [n, step] of steps.entries()) {
    const name = `${path}.${n}`;
    if ("wait" in step) yield step.wait / 100;
    else if ("animate" in step) yield sim.animate({ x: 0 }, { x: 1 }, step.animate / 100);
    else if (step.both) yield step.both.map((each, i) => perform(sim, each, `${name}/${i}`, note));
    else if (step.cut) {
      const script = sim.script(perform(sim, step.cut, name, note));
      sim.after((step.after + offBeat(name)) / 100, () => script.stop());
      yield script;
    } else {
      const scene = sim.scene((sim) =>
        sim.script(function* () {
          yield* perform(sim, step.scene, name, note);
          sim.stop();
        })
      );
      const pauseAt = step.pauseAt + offBeat(name);
      sim.after(pauseAt / 100, () => scene.pause());
      sim.after((pauseAt + step.pauseFor) / 100, () => scene.resume());
      yield scene;
    }
    note(name, sim.now);
  }
}

/** A fraction that differs from step to step, so that no pause or cut ties with anything else. */
const offBeat = (name) =>
  [...name].reduce((sum, char) => (sum * 7.3 + Math.sqrt(char.charCodeAt(0))) % 1, 0);

/** The reference: the time at which each step ends, from the start of `steps` and on its own clock. */
function timesOf(steps, path, clockAtStart) {
  let time = 0;
  const ends = [];
  for (const [n, step] of steps.entries()) {
    const name = `${path}.${n}`, clock = clockAtStart + time;
    let parts = [], length = step.wait ?? step.animate;
    if (step.both) {
      const both = step.both.map((each, i) => timesOf(each, `${name}/${i}`, clock));
      parts = both.flatMap(({ ends }) => ends);
      length = Math.max(...both.map(({ time }) => time));
    } else if (step.cut) {
      const inner = timesOf(step.cut, name, clock), cut = step.after + offBeat(name);
      parts = inner.ends.filter(({ at }) => at < cut);
      length = Math.min(inner.time, cut);
    } else if (step.scene) {
      const inner = timesOf(step.scene, name, 0);
      const delayed = (at) => at > step.pauseAt + offBeat(name) ? at + step.pauseFor : at;
      parts = inner.ends.map((end) => ({ ...end, at: delayed(end.at) }));
      length = delayed(inner.time);
    }
    ends.push(...parts.map((end) => ({ ...end, at: time + end.at })));
    time += length;
    ends.push({ name, at: time, clock: clockAtStart + time });
  }
  return { time, ends };
}

Deno.test("random nests of scripts and scenes keep the times of a simple reference, at three rates", async () => {
  await fc.assert(
    fc.property(steps, (steps) => {
      const { time, ends } = timesOf(steps, "", 0);
      for (const rate of [1, 7, 60]) {
        const noted = new Map();
        using run = begin((root) => {
          root.script(
            perform(root, steps, "", (name, now) => noted.set(name, [100 * root.now, 100 * now])),
          );
        }, { rate });
        run.step(Math.ceil(time / 100 * rate) + 1);
        assert.equal(noted.size, ends.length);
        for (const { name, at, clock } of ends) assertNear(noted.get(name), [at, clock], 1e-6);
      }
    }),
    { seed: 22, numRuns: 200 },
  );
});
