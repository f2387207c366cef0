import assert from "node:assert/strict";
import { assertNear, assertSameFrame, begin, rgb } from "../../support/pictures.ts";

const SMALL = { width: 64, height: 32 }, SCREEN = { space: "screen" };

Deno.test("a fading drawing is half as strong after each half-life, and leaves no trace", async () => {
  // The dots keep the same part of the picture in use, so that it is faded again on every tick.
  for (const [fade, busy] of [[0.1, false], [0.1, true], [5, true]]) {
    using instance = begin((sim) => {
      sim.view((pen) => pen.rect(0, 0, 99, 99, "#0000c8"));
      sim.view(sim.time$, (pen, time) => {
        if (time === 0) pen.rect(4, 4, 8, 8, "#c80000");
        if (busy) pen.rect(12, 12, 2, 2);
      }, { fade, ...SCREEN });
    }, SMALL);
    for (const red of [200, 100, 50, 25]) {
      assertNear(rgb(await instance.frame(), 4, 4), [red, 0, 200 - red], 3);
      instance.step(Math.round(60 * fade));
    }
    instance.step(Math.round(60 * fade * 7));
    assert.deepEqual(rgb(await instance.frame(), 4, 4), [0, 0, 200]);
  }
});

Deno.test("fading light adds to what is behind it, and nothing is painted once it has gone", async () => {
  using instance = begin((sim) => {
    sim.view(sim.model(0), (pen) => pen.circle(0, 0, 9, { fill: "#402000", blend: "lighter" }), {
      fade: 0.1,
    });
  }, { ...SMALL, background: "#808080" });
  instance.step(6);
  assertNear(rgb(await instance.frame(), 32, 16), [160, 144, 128], 1);
  instance.step(60);
  await instance.frame();
  const { paints } = instance.stats;
  instance.step(10);
  await instance.frame();
  assert.equal(instance.stats.paints, paints);
});

/** A kept view that gains a dot on each tick, with 4 MB of a clear image to make it grow quickly. */
function growing(options = { keep: true }) {
  return begin((sim) => {
    sim.view((pen) => pen.rect(0, 0, 999, 999, "yellow"));
    const view = sim.view(sim.ticks$, (pen, { count }) => {
      pen.image({ width: 1000, height: 1000, data: new Uint8Array(4e6) }, 0, 0, { width: 0 });
      pen.rect(count - 30.5, 0, 1, 8, `rgb(${count} 0 0 / 50%)`);
      if (count === 1) pen.rect(100, 0, 40, 40, "blue");
    }, options);
    return { view };
  }, SMALL);
}

const heldBy = ({ state: { view: { picture } } }) => picture.end - picture.held;

Deno.test("a large kept view merges its old drawings, with or without frames, and looks the same", async () => {
  using watched = growing(), unwatched = growing(), whole = growing({ trail: 99 });
  for (let tick = 0; tick < 40; tick++) watched.step(), await watched.frame();
  unwatched.step(40), whole.step(40);
  assert.ok(heldBy(watched) <= 16 && heldBy(unwatched) <= 16);
  assert.equal(watched.state.view.drawings, 40);
  assertSameFrame(await watched.frame(), await unwatched.frame());
  for (
    const change of [() => {}, ({ view }) => view.clear(-3), ({ camera }) => camera.moveBy(7, 0)]
  ) {
    for (const { state } of [watched, whole]) change(state);
    assertNear([...(await watched.frame()).data], [...(await whole.frame()).data], 1);
  }
  watched.state.camera.moveTo({ x: 100, y: 0 });
  assert.deepEqual(rgb(await watched.frame(), 32, 16), [0, 0, 255]);
});

Deno.test("merged drawings are erased together or not at all", async () => {
  using instance = growing();
  instance.step(30);
  instance.state.view.clear();
  assert.deepEqual([rgb(await instance.frame(), 3, 16), instance.state.view.drawings], [[
    255,
    255,
    0,
  ], 0]);
  instance.step(30);
  assert.throws(() => instance.state.view.clear(1), /have been merged into an image/);
});

Deno.test("a large fading view fades as a small one does, also after the camera has moved", async () => {
  using instance = growing({ fade: 0.1 });
  instance.step(50);
  assert.ok(heldBy(instance) <= 16);
  for (const dx of [0, 1]) {
    instance.state.camera.moveBy(dx, 0);
    const frame = await instance.frame(), greenOf = (tick) => rgb(frame, tick + 1 - dx, 16)[1];
    assertNear([50, 44, 38, 26, 2].map(greenOf), [127, 191, 223, 247, 255], 3);
  }
});

Deno.test("a fading view that the camera moves holds only what can be seen, with or without frames", async () => {
  const comet = () =>
    begin((sim) => {
      // It comes back to where it was in every other tick, and rests from tick 100 on.
      sim.ticks$.subscribe(({ count }) =>
        sim.camera.moveTo({ x: count < 100 ? count % 2 : 0, y: 0 })
      );
      const draw = (pen, time) => pen.circle(20 * Math.sin(9 * time), 0, 6, "#c00000c0");
      return { view: sim.view(sim.time$, draw, { fade: 0.1 }) };
    }, SMALL);
  using watched = comet();
  for (let tick = 2; tick <= 130; tick += 2) {
    using unwatched = comet();
    watched.step(2);
    unwatched.step(tick);
    assertSameFrame(await watched.frame(), await unwatched.frame());
    if (tick <= 100) assert.ok(heldBy(watched) <= 10 * 6 + 1);
  }
});
