import assert from "node:assert/strict";
import { Player } from "../../../host/live/player.ts";
import { Speaker } from "../../../host/live/speaker.ts";
import { Store } from "../../../host/live/store.ts";
import { startRun } from "../../../instance.ts";
import { simulation, tone } from "../../../mod.ts";

Deno.test("a frame in which several ticks are due stops at the last tick", () => {
  using run = startRun(simulation({}, () => {}));
  const player = new Player(run, 7);
  for (let now = 0; !player.ended; now += 50) player.advance(now);
  assert.equal(run.tick, 7);
});

Deno.test("when a run ends its loops are silenced, and its other sounds ring out", () => {
  using run = startRun(simulation({}, (sim) => {
    for (const loop of [false, true]) sim.play(tone({ seconds: 1 }), { loop });
  }));
  const sources = [], speaker = new Speaker(), player = new Player(run, 1);
  const nothing = () => {};
  speaker.output = {
    currentTime: 0,
    createBuffer: () => ({ copyToChannel: nothing }),
    createGain: () => ({ connect: nothing, gain: { setTargetAtTime: nothing } }),
    createBufferSource() {
      const source = { playbackRate: {}, connect: nothing, start: () => sources.push(source) };
      return Object.assign(source, { stop: () => sources.splice(sources.indexOf(source), 1) });
    },
  };
  speaker.follow(player);
  assert.equal(sources.length, 2);
  run.step();
  speaker.follow(player);
  assert.deepEqual(sources.map(({ loop }) => loop), [false]);
});

Deno.test("a value that storage refuses is reported once, and outlives a restart", () => {
  using restore = new DisposableStack();
  const real = Object.getOwnPropertyDescriptor(globalThis, "localStorage");
  restore.defer(() => Object.defineProperty(globalThis, "localStorage", real));
  const full = { getItem: () => null, setItem: () => assert.fail("It is full.") };
  Object.defineProperty(globalThis, "localStorage", { value: full, configurable: true });

  const notices = [], store = new Store("Game", "", (notice) => notices.push(notice));
  const game = simulation({}, (sim) => sim.saved("best", 0));
  using first = startRun(game, { saved: store });
  for (const best of [3, 4]) {
    first.state.next(best);
    first.step();
    store.keep(first);
  }
  using second = startRun(game, { saved: store });
  assert.deepEqual([second.state.value, notices], [4, ["best cannot be saved: It is full."]]);
});
