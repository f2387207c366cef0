import assert from "node:assert/strict";
import { SeededRandom } from "../../math/random.ts";
import { Pacer } from "../../scheduler/pacer.ts";

const sum = (list) => list.reduce((a, b) => a + b, 0);
const times = (count, gap, from = 0) => Array.from({ length: count + 1 }, (_, i) => from + i * gap);
const ticksFor = (pacer, all) => sum(all.map((now) => pacer.ticksDue(now)));

/** Ways in which the time of a frame is read wrongly, in milliseconds. */
function clocks(seed) {
  const random = new SeededRandom(seed);
  return {
    exact: (now) => now,
    "rounded to 0.1 ms": (now) => Math.round(10 * now) / 10,
    "cut to 1 ms": Math.floor,
    jittery: (now) => Math.round(10 * (now + random.float(-1.5, 1.5))) / 10,
    late: (now) => now + 3 * random.float() * random.float(),
  };
}

/** Calls `check` with the ticks of each frame of two minutes, for each clock and several phases. */
function onScreen(hz, check, speed = 1) {
  for (const from of [0, 1234.55, 77.31, 9e6 + 0.04]) {
    for (const [name, read] of Object.entries(clocks(Math.floor(from)))) {
      const pacer = Object.assign(new Pacer(60), { speed }), share = 60 * speed / hz;
      const ticks = times(120 * hz, 1000 / hz, from).map((now) => pacer.ticksDue(read(now)));
      const about = `${hz} Hz, ${name}, from ${from}`;
      let drift = share;
      for (const n of ticks) assert.ok(Math.abs(drift += n - share) < 1.2, `${about} drifts`);
      // In its first frames it is still finding the beat.
      check(ticks.slice(10), about);
    }
  }
}

Deno.test("a screen that fits the rate gets the same ticks on every frame", () => {
  for (const [hz, speed, share] of [[60, 1, 1], [30, 1, 2], [60, 2, 2], [120, 2, 1]]) {
    onScreen(hz, (ticks, about) => assert.deepEqual([...new Set(ticks)], [share], about), speed);
  }
});

Deno.test("a faster screen gets a tick on every second or fourth frame", () => {
  for (const [hz, speed, beat] of [[120, 1, /^0?(10)+1?$/], [60, 0.25, /^0{0,3}(1000)+(10*)?$/]]) {
    onScreen(hz, (ticks, about) => assert.ok(beat.test(ticks.join("")), about), speed);
  }
});

Deno.test("at 59.94 Hz one frame in a thousand gets a second tick, and none goes without", () => {
  onScreen(59.94, (ticks, about) => {
    assert.deepEqual([...new Set(ticks)].sort(), [1, 2], about);
    assert.ok(!/21{0,700}2/.test(ticks.join("")), about);
  });
});

Deno.test("on any other screen, a frame gets its share rounded down or up", () => {
  for (const hz of [24, 29.97, 50, 60.05, 75, 90, 119.88, 144, 165]) {
    const fair = (n) => n === Math.floor(60 / hz) || n === Math.ceil(60 / hz);
    onScreen(hz, (ticks, about) => assert.ok(ticks.every(fair), about));
  }
});

Deno.test("a dropped frame is made up at once", () => {
  const pacer = new Pacer(60), all = times(40, 1000 / 60).filter((_, i) => i !== 30);
  assert.equal(all.map((now) => pacer.ticksDue(now)).join("").slice(27), "1112111111111");
});

Deno.test("timers that are 1.5 ms late lose no ticks", () => {
  const late = times(550, 1000 / 60 + 1.5);
  assert.equal(ticksFor(new Pacer(60), [...late, 10_005]), 600);
});

Deno.test("ten seconds are 600 ticks at any frame rate", () => {
  for (const fps of [30, 60, 75, 144, 240]) {
    assert.equal(ticksFor(new Pacer(60), times(10 * fps, 1000 / fps, 1234.5)), 600);
  }
});

Deno.test("a stall gives 3 ticks, and then the run goes on at its pace", () => {
  const pacer = new Pacer(60);
  assert.equal(ticksFor(pacer, [0, 10_000]), 3);
  assert.equal(ticksFor(pacer, times(60, 1000 / 60, 10_000)), 60);
});

Deno.test("a rate under 20 still keeps real time", () => {
  assert.equal(ticksFor(new Pacer(2), times(20, 500)), 20);
});
