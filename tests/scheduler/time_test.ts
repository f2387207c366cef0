import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { rx } from "../../mod.ts";
import { Pacer } from "../../scheduler/pacer.ts";
import { begin, collect } from "../support/pictures.ts";

const times = (count, gap, from = 0) => Array.from({ length: count + 1 }, (_, i) => from + i * gap);

/** The ticks at which a stream emits. */
function emittedAt(make, ticks) {
  const at = [];
  using instance = begin((sim) => {
    make(sim).subscribe(() => at.push(instance.stats.ticks));
  });
  instance.step(ticks);
  return at;
}

Deno.test("ticks count from 1, and time is count / rate", () => {
  using instance = begin((sim) => ({ seen: collect(sim.ticks$), times: collect(sim.time$) }));
  instance.step(600);
  assert.deepEqual(instance.state.seen[0], { count: 1, time: 1 / 60, dt: 1 / 60 });
  assert.equal(instance.state.seen[599].time, 10);
  assert.deepEqual(instance.state.times.slice(0, 2), [0, 1 / 60]);
});

Deno.test("after 30 s hidden, every tick has the same dt and a body stays behind its wall", () => {
  const pacer = new Pacer(60);
  using instance = begin((sim) => ({
    seen: collect(sim.ticks$),
    x$: sim.model(90, (x, { dt }) => x >= 99 ? x : x + 60 * dt),
  }));
  for (const now of [0, 17, ...times(20, 17, 30_000)]) instance.step(pacer.ticksDue(now));
  assert.deepEqual([...new Set(instance.state.seen.map(({ dt }) => dt))], [1 / 60]);
  assert.equal(instance.state.x$.value, 99);
});

Deno.test("RxJS timers fire on the first tick at or after their time", () => {
  assert.deepEqual(emittedAt(() => rx.interval(500), 100), [30, 60, 90]);
  assert.deepEqual(emittedAt(() => rx.timer(20), 9), [2]);
  assert.deepEqual(emittedAt(() => rx.interval(5), 2), [1, 1, 1, 2, 2, 2]);
});

Deno.test("delay(500) is exactly 30 ticks from any tick", () => {
  const at = emittedAt((sim) => sim.ticks$.pipe(rx.delay(500)), 2030);
  assert.deepEqual(at, Array.from({ length: 2000 }, (_, i) => i + 31));
});

Deno.test("debounceTime waits for quiet", () => {
  const quiet = (sim) =>
    sim.ticks$.pipe(rx.take(77), rx.concatWith(rx.NEVER), rx.debounceTime(100));
  assert.deepEqual(emittedAt(quiet, 200), [83]);
});

Deno.test("a timer of no length fires once a tick", () => {
  assert.deepEqual(emittedAt(() => rx.interval(0), 3), [1, 2, 3]);
  assert.deepEqual(emittedAt(() => rx.timer(0).pipe(rx.repeat()), 3), [1, 2, 3]);
});

Deno.test("the asap and animation frame schedulers work inside ticks", () => {
  for (const scheduler of [rx.asapScheduler, rx.animationFrameScheduler]) {
    assert.deepEqual(emittedAt(() => rx.interval(0, scheduler), 3), [1, 2, 3]);
    assert.deepEqual(emittedAt(() => rx.timer(50, scheduler), 9), [3]);
    assert.deepEqual(emittedAt((sim) => sim.ticks$.pipe(rx.observeOn(scheduler)), 3), [2, 3]);
  }
});

Deno.test("asapScheduler serves a run and the outside side by side", async () => {
  const outside = rx.firstValueFrom(rx.scheduled([1], rx.asapScheduler));
  using instance = begin(() => ({ seen: collect(rx.scheduled([2], rx.asapScheduler)) }));
  assert.deepEqual([await outside, instance.state.seen], [1, []]);
  instance.step();
  assert.deepEqual(instance.state.seen, [2]);
});

Deno.test("animation frames are ticks, with simulated times", () => {
  using instance = begin(() => ({
    seen: collect(rx.timer(500).pipe(rx.switchMap(() => rx.animationFrames()), rx.take(31))),
  }));
  instance.step(90);
  const { seen } = instance.state;
  assert.deepEqual([seen.length, seen[30]], [31, { timestamp: 1000, elapsed: 500 }]);
});

Deno.test("a timer that is set by input counts from that tick", () => {
  using instance = begin((sim) => ({ late: collect(sim.keys.down$.pipe(rx.delay(50))) }));
  instance.input.keyDown("Space");
  instance.step(3);
  assert.deepEqual(instance.state.late, []);
  instance.step();
  assert.deepEqual(instance.state.late, ["Space"]);
});

Deno.test("a write from outside runs its subscribers on simulated time", () => {
  using instance = begin((sim) => {
    const a$ = sim.model(0);
    return { a$, late: collect(a$.pipe(rx.skip(1), rx.delay(1000))) };
  });
  instance.state.a$.next(7);
  instance.step(60);
  assert.deepEqual(instance.state.late, [7]);
});

Deno.test("a subscriber from outside stays on real time", async () => {
  using instance = begin((sim) => ({ a$: sim.model(0, (n) => n + 1) }));
  const late = rx.firstValueFrom(instance.state.a$.pipe(rx.skip(1), rx.delay(1), rx.timestamp()));
  instance.step();
  assert.equal(runOf(instance).clock.scheduler.queue.size, 0);
  assert.ok((await late).timestamp > 1e12);
});

Deno.test("stepping from a real RxJS timer fires simulated timers inside the step", async () => {
  using instance = begin(() => ({ seen: collect(rx.interval(100)) }));
  const stepped = rx.timer(1).pipe(rx.map(() => (instance.step(12), [...instance.state.seen])));
  assert.deepEqual(await rx.firstValueFrom(stepped), [0, 1]);
});

Deno.test("one tick is input, timers, models, settling, the camera, then kept views", () => {
  const order = [], note = (name) => () => void order.push(name);
  using instance = begin((sim) => {
    const point$ = sim.model({ x: 0, y: 0 });
    sim.view(sim.ticks$, note("keep"), { keep: true });
    sim.camera.follow(point$);
    sim.camera.pipe(rx.skip(1)).subscribe(note("camera"));
    point$.pipe(rx.skip(1)).subscribe(note("settled"));
    sim.model(0, note("first"));
    sim.ticks$.subscribe(() => order.push("second") && point$.value.x++);
    sim.model(0, note("third"));
    rx.timer(1).subscribe(note("timer"));
    sim.keys.down$.subscribe(note("input"));
  });
  instance.input.keyDown("KeyA");
  instance.step();
  assert.equal(order.join(" "), "input timer first second third settled camera keep");
});

Deno.test("stop ends the run after its tick", () => {
  using instance = begin((sim) => {
    sim.ticks$.subscribe(({ count }) => count === 3 && sim.stop());
    return { n$: sim.model(0, (n) => n + 1) };
  });
  instance.step(10);
  instance.step(10);
  assert.deepEqual([instance.stopped, instance.state.n$.value], [true, 3]);
});

Deno.test("disposal completes streams, and leaves no timer", () => {
  let finished = 0;
  const instance = begin((sim) => {
    sim.ticks$.pipe(rx.finalize(() => finished++), rx.map((tick) => tick)).subscribe();
    sim.view(rx.interval(10).pipe(rx.finalize(() => finished++)), () => {});
    sim.keys.down$.pipe(rx.first()).subscribe();
    rx.interval(10).subscribe();
  });
  instance.step(5);
  instance.dispose();
  assert.deepEqual([finished, runOf(instance).clock.scheduler.queue.size, instance.stopped], [
    2,
    0,
    true,
  ]);
});
