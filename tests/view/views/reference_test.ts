// Random programs of pipes and views, against a reference that copies every state as it is emitted,
// uses RxJS's own operators, and draws every view for every frame.

import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import * as plain from "../../../deps/rxjs.ts";
import { startRun } from "../../../instance.ts";
import { rx, simulation } from "../../../mod.ts";
import { atClockSpeed } from "../../support/clock.ts";
import { assertSameFrame } from "../../support/pictures.ts";

/** Each changes a state in place, on some ticks. */
const UPDATES = [
  (state) => void state.hero.x++,
  (state, { count }) => void (count % 3 === 0 && state.hero.x++),
  (state, { count }) => void (count % 2 === 0 && state.trail.push({ x: count })),
  (state, { count }) => void (state.cells[count % 3] = count),
];

/** Each takes the operators to use, and a stream of another model. */
const OPERATORS = [
  (rx) => rx.map((value) => value.hero ?? value),
  (rx) => rx.map((value) => ({ wrapped: value })),
  (rx) => rx.filter((value) => sum(value) % 3 !== 0),
  (rx) => rx.take(4),
  (rx) => rx.skip(2),
  (rx) => rx.delay(250),
  (rx) => rx.pairwise(),
  (rx) => rx.bufferCount(3),
  (rx) => rx.throttleTime(300, undefined, { trailing: true }),
  (rx) => rx.debounceTime(150),
  (rx) => rx.auditTime(200),
  (rx) => rx.skipLast(1),
  (rx) => rx.scan((all, value) => [...all.slice(-2), value], []),
  (rx) => rx.distinctUntilChanged((a, b) => sum(a) === sum(b)),
  (rx) => rx.share(),
  (rx) => rx.shareReplay(1),
  (rx, other$) => rx.zipWith(other$),
  (rx, other$) => rx.mergeWith(other$),
];

function sum(value) {
  if (typeof value === "number") return value;
  return Object.values(value).reduce((total, item, i) => total + (i + 1) * sum(item), 0);
}

function program(pipes, reference) {
  const operators = reference ? plain : rx;
  return simulation({ width: 64, height: 24, rate: 10 }, (sim) => {
    const heard = [], screen = { space: "screen" };
    let flash = 0;
    rx.interval(400).subscribe((n) => flash = n);
    pipes.forEach(({ updates, steps }, row) => {
      const [state$, other$] = updates.map((update) => {
        const model = sim.model(
          { hero: { x: 0 }, trail: [], cells: new Uint8Array(3) },
          UPDATES[update],
        );
        return reference ? model.pipe(plain.map((state) => structuredClone(state))) : model;
      });
      const values$ = steps.reduce((so$, n) => so$.pipe(OPERATORS[n](operators, other$)), state$);
      const tone$ = sim.model(0, (_, { count }) => count >> 3);
      const dot = (pen, n, line) => pen.rect(n % 64 + 0.5, 8 * row + line + 0.5, 1, 1);
      const draw = (pen, value) => dot(pen, sum(value) + tone$.value, 0);
      values$.subscribe((value) => heard.push([row, sim.now, JSON.stringify(value)]));
      if (reference) {
        let latest;
        values$.subscribe((value) => latest = value);
        sim.view(sim.time$, (pen) => latest && draw(pen, latest), screen);
      } else sim.view(values$, draw, screen);
      sim.view(values$, (pen, value) => dot(pen, sum(value), 2), { ...screen, trail: 3 });
      sim.view(...reference ? [sim.time$] : [], (pen) => dot(pen, flash, 4), screen);
    });
    return heard;
  });
}

const pipe = fc.record({
  updates: fc.tuple(fc.nat(UPDATES.length - 1), fc.nat(UPDATES.length - 1)),
  steps: fc.array(fc.nat(OPERATORS.length - 1), { maxLength: 4 }),
});

Deno.test("random pipes and views give what the reference does, at any speed of the clock", async () => {
  const pipes = fc.array(pipe, { minLength: 1, maxLength: 3 });
  const frames = fc.array(fc.boolean(), { minLength: 24, maxLength: 24 });
  await fc.assert(
    fc.asyncProperty(pipes, frames, async (pipes, frames) => {
      using reference = startRun(program(pipes, true));
      const expected = [];
      for (const _ of frames) reference.step(), expected.push(await reference.frame());
      for (const speed of [1, 1000, 0.001]) {
        await atClockSpeed(speed, async () => {
          using run = startRun(program(pipes, false), { onHint() {} });
          for (const [i, shown] of frames.entries()) {
            run.step();
            if (shown) assertSameFrame(await run.frame(), expected[i]);
          }
          assert.deepEqual(run.state, reference.state);
        });
      }
    }),
    { seed: 20, numRuns: 80 },
  );
});
