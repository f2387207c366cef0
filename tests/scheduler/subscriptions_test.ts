import assert from "node:assert/strict";
import { rx, save, simulation, start } from "../../mod.ts";
import { begin, collect } from "../support/pictures.ts";
import { folder } from "../support/system.ts";

Deno.test("a run's subscriptions end with it, also to a subject from outside", () => {
  const feed$ = new rx.Subject();
  let finished = 0;
  const run = begin(() => {
    rx.interval(100).pipe(rx.finalize(() => finished++)).subscribe();
    return { seen: collect(feed$) };
  });
  feed$.next(1);
  run.dispose();
  feed$.next(2);
  assert.deepEqual([run.state.seen, feed$.observed, finished], [[1], false, 1]);
});

Deno.test("live data that a run delays is on simulated time", () => {
  const feed$ = new rx.Subject();
  using run = begin(() => ({ seen: collect(feed$.pipe(rx.delay(1000))) }));
  feed$.next(1);
  run.step(60);
  assert.deepEqual(run.state.seen, [1]);
});

Deno.test("a host's own debounceTime lives on after the run that fed it", async () => {
  const log$ = new rx.Subject(), quiet = rx.firstValueFrom(log$.pipe(rx.debounceTime(1)));
  begin(() => log$.next("from the run")).dispose();
  log$.next("later");
  assert.equal(await quiet, "later");
});

const wait = (sim, seconds) => new Promise((done) => sim.after(seconds, done));

const FROM_A_PROMISE = {
  async "sim.after"(sim) {
    for (;;) await wait(sim, 1);
  },
  async "subscribe"(sim) {
    for (;;) await rx.lastValueFrom(sim.tween(0, 1, 1));
  },
  async "model.next"(sim) {
    const laps$ = sim.model(0);
    await wait(sim, 2);
    laps$.next(1);
  },
  async "agent.x"(sim) {
    const [one] = sim.agents(1, () => ({}));
    await null;
    one.x++;
  },
  async "sim.random"(sim) {
    await null;
    sim.random.float();
  },
  async "subject.next"() {
    const feed$ = new rx.Subject();
    feed$.subscribe();
    await null;
    feed$.next(1);
  },
};

Deno.test("in a run with no display, a call from a promise is an error at its line", async () => {
  using dir = folder();
  for (const [call, program] of Object.entries(FROM_A_PROMISE)) {
    const awaiting = simulation({ width: 8, height: 8, rate: 4, seconds: 2 }, (sim) => {
      sim.measure("time", sim.time$);
      program(sim);
    });
    for (const file of ["a.csv", "a.gif"]) {
      await assert.rejects(save(awaiting, dir.file(file)), ({ message, stack }) => {
        assert.match(message, new RegExp(`^${call}: called from a promise.*sim\\.script`));
        assert.match(stack.split("\n")[1], /subscriptions_test\.ts/);
        return true;
      });
    }
  }
  assert.deepEqual(dir.list(), []);
});

Deno.test("a test may write between steps, from a promise too", async () => {
  using run = start(simulation({}, (sim) => sim.model(0, (n) => n + 1)));
  await null;
  run.state.next(5);
  run.step();
  assert.equal(run.state.value, 6);
});
