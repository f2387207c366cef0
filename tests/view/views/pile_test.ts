import assert from "node:assert/strict";
import { runOf } from "../../../instance.ts";
import { shape } from "../../../mod.ts";
import { loadGraphics } from "../../../platform/graphics.ts";
import { BLENDS } from "../../../view/list/head.ts";
import { vectorRenderer } from "../../../view/render/renderers.ts";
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

/** Draws nothing, but makes a pile 4 MB larger: it is flattened in tick 8, and frees that in 16. */
const addBallast = (pen) =>
  pen.image({ width: 1000, height: 1000, data: new Uint8Array(4e6) }, 0, 0, { width: 0 });

/** A kept view that gains a dot on each tick, and grows quickly. */
function growing(options = { keep: true }) {
  return begin((sim) => {
    sim.view((pen) => pen.rect(0, 0, 999, 999, "yellow"));
    const view = sim.view(sim.ticks$, (pen, { count }) => {
      addBallast(pen);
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

/**
 * A view that draws `marks[n]` in tick n, between a view of a colour that can be changed and a green
 * dot. Only if it is `large` is it ever flattened.
 */
function blending(marks, large, options = { keep: true }, background = "#204060") {
  return begin((sim) => {
    const colour$ = sim.model("gold");
    const under = sim.view(colour$, (pen, colour) => pen.rect(0, 8, 999, 16, colour));
    const view = sim.view(sim.ticks$, (pen, { count }) => {
      if (large) addBallast(pen);
      marks[count]?.(pen);
    }, options);
    sim.view(sim.model(0), (pen) => pen.rect(0, 0, 2, 2, "green"));
    return { colour$, under, view };
  }, { ...SMALL, background });
}

const bar = (x, blend, fill = "#3c96e1") => (pen) => pen.rect(x, 0, 20, 24, { fill, blend });
const bytesOf = async (instance) => [...(await instance.frame()).data];

async function vectorBytesOf(instance) {
  const graphics = await loadGraphics(), context = graphics.context(SMALL.width, SMALL.height);
  const renderer = vectorRenderer(graphics, runOf(instance).stage, 1, "file");
  renderer.paint();
  renderer.draw(context);
  return [...context.getImageData(0, 0, SMALL.width, SMALL.height).data];
}

function assertAlike(actual, expected, tolerance, what) {
  const most = Math.max(...actual.map((byte, at) => Math.abs(byte - expected[at])));
  assert.ok(most <= tolerance, `${what} is off by ${most}`);
}

Deno.test("a kept view blends with what is behind it in the same way however large it grows", async () => {
  const stamp = shape((pen) => bar(0, "multiply")(pen));
  const cases = {
    ...Object.fromEntries(BLENDS.map((blend) => [blend, { 1: bar(0, blend) }])),
    "a stamp": { 1: (pen) => pen.stamp(stamp, 0, 0) },
    "linear blends": { 1: bar(-8, "screen"), 2: bar(0, "normal", "#f008"), 12: bar(8, "multiply") },
    "a late blend that is not linear": { 1: bar(-5, "multiply"), 18: bar(5, "difference") },
    "light that is covered late": { 1: bar(-5, "lighter"), 18: bar(5, "normal", "#f008") },
  };
  const changes = {
    "a new colour behind": ({ colour$ }) => colour$.next("#b0306a"),
    "a move of the camera": ({ camera }) => camera.moveBy(7, 0),
    "nothing behind": ({ under }) => under.remove(),
  };
  for (const [name, marks] of Object.entries(cases)) {
    using large = blending(marks, true), small = blending(marks, false);
    for (const ticks of [2, 8, 10, 6]) {
      large.step(ticks), small.step(ticks);
      assertAlike(await bytesOf(large), await bytesOf(small), 2, name);
    }
    assert.ok(heldBy(large) <= 16);
    assertAlike(await vectorBytesOf(large), await bytesOf(small), 2, `${name} as vectors`);
    for (const [what, change] of Object.entries(changes)) {
      change(large.state), change(small.state);
      assertAlike(await bytesOf(large), await bytesOf(small), 2, `${name} after ${what}`);
    }
  }
});

Deno.test("a large kept view blends out of sight too, on a clear background, with or without frames", async () => {
  const marks = { 1: bar(0, "multiply"), 2: bar(60, "multiply") };
  const [watched, unwatched, small] = [true, true, false].map((large) =>
    blending(marks, large, { keep: true }, "transparent")
  );
  for (let tick = 0; tick < 26; tick++) watched.step(), await watched.frame();
  unwatched.step(26), small.step(26);
  assertSameFrame(await watched.frame(), await unwatched.frame());
  assertAlike(await bytesOf(watched), await bytesOf(small), 2, "in sight");
  for (const { state } of [watched, small]) state.camera.moveTo({ x: 60, y: 0 });
  assertNear(rgb(await watched.frame(), 32, 10), rgb(await small.frame(), 32, 10), 2);
  for (const instance of [watched, unwatched, small]) instance.dispose();
});

Deno.test("the shapes of a fading view blend with each other alike, at any time and size", async () => {
  // With this half-life of six ticks, the second epoch begins in tick 162.
  const shown = async (blend, first, large) => {
    const marks = { [first]: bar(-5, "normal", "orange"), [first + 2]: bar(5, blend) };
    using instance = blending(marks, large, { fade: 0.1 });
    instance.step(first + 1);
    await instance.frame();
    instance.step();
    return await bytesOf(instance);
  };
  for (const blend of BLENDS) {
    const early = await shown(blend, 1, false);
    assertAlike(await shown(blend, 161, false), early, 2, `${blend} across epochs`);
    assertAlike(await shown(blend, 15, true), early, 2, `${blend} when large`);
  }
});

Deno.test("a large fading view frees what has faded, as soon as the camera moves", () => {
  using instance = blending({ 1: bar(0, "multiply") }, true, { fade: 0.005 });
  instance.step(22);
  assert.ok(instance.state.view.picture.flattened);
  instance.state.camera.moveBy(1, 0);
  instance.step();
  assert.deepEqual([instance.state.view.picture.flattened, heldBy(instance)], [undefined, 3]);
});

Deno.test("a translucent shape that is partly in sight is flattened only once", async () => {
  const marks = { 1: (pen) => pen.rect(30, 0, 100, 24, "#ff000080") };
  using large = blending(marks, true), small = blending(marks, false);
  for (const instance of [large, small]) instance.step(18), instance.state.camera.moveBy(1, 0);
  assertNear(rgb(await large.frame(), 32, 10), rgb(await small.frame(), 32, 10), 1);
});

Deno.test("a slowly fading view's light is repainted when it stops being added", async () => {
  const marks = { 1: bar(-20, "lighter"), 3: (pen) => pen.rect(25, 0, 2, 2) };
  using watched = blending(marks, false, { fade: 99 }),
    fresh = blending(marks, false, { fade: 99 });
  for (let tick = 0; tick < 3; tick++) watched.step(), await watched.frame();
  fresh.step(3);
  assertSameFrame(await watched.frame(), await fresh.frame());
});

Deno.test("a view that is put behind a large backmost view still shows", async () => {
  for (const [blend, expected] of [["normal", [128, 0, 127]], ["multiply", [255, 127, 127]]]) {
    using instance = begin((sim) => {
      const view = sim.view(sim.ticks$, (pen, { count }) => {
        addBallast(pen);
        if (count === 1) pen.rect(0, 0, 20, 20, { fill: "#ff000080", blend });
      }, { keep: true });
      return { kept: view };
    }, SMALL);
    instance.step(20);
    assert.ok(instance.state.kept.picture.flattened);
    instance.state.view((pen) => pen.rect(0, 0, 99, 99, "blue"), { layer: -1 });
    const frame = await instance.frame();
    assert.deepEqual(rgb(frame, 2, 2), [0, 0, 255]);
    assertNear(rgb(frame, 32, 16), expected, 1);
  }
});

Deno.test("a fading view looks nearly the same after its camera has moved away and back", async () => {
  const comet = (shakes) =>
    begin((sim) => {
      sim.ticks$.subscribe(({ count }) => sim.camera.moveTo({ x: shakes * count % 2, y: 0 }));
      const draw = (pen, time) => pen.circle(28 * Math.sin(time), 9 * Math.cos(5 * time), 4, "red");
      sim.view(sim.time$, draw, { fade: 0.3 });
    }, SMALL);
  using moved = comet(1), still = comet(0);
  // The second epoch begins in tick 486.
  for (const ticks of [100, 400]) {
    moved.step(ticks), still.step(ticks);
    assertAlike(await bytesOf(moved), await bytesOf(still), 8, `after ${ticks} more ticks`);
  }
});

Deno.test("twenty kept views look as one that draws it all, whatever frames came before", async () => {
  const mark = (pen, n, tick) => {
    const x = (7 * n + 3 * tick) % 60 - 30, y = (5 * n + tick) % 28 - 14;
    pen.line(x, y, x + 9, y + 4, { stroke: `hsl(${18 * n} 90% 50% / 70%)`, lineWidth: 2 });
    if (tick % 9 === 0) pen.rect(x, y, 4, 4, "navy");
  };
  const many = () =>
    begin((sim) => ({
      views: Array.from({ length: 20 }, (_, n) =>
        sim.view(sim.ticks$, (pen, { count }) => mark(pen, n, count), { keep: true })),
    }), SMALL);
  using watched = many(), unwatched = many();
  for (let tick = 0; tick < 30; tick++) watched.step(), await watched.frame();
  unwatched.step(30);
  assertSameFrame(await watched.frame(), await unwatched.frame());
  let views = 20;
  using one = begin((sim) => {
    sim.view((pen) => {
      for (let n = 0; n < views; n++) for (let tick = 1; tick <= 30; tick++) mark(pen, n, tick);
    });
  }, SMALL);
  assertAlike(await bytesOf(watched), await bytesOf(one), 5, "at first");
  watched.state.views[--views].clear();
  watched.state.views[--views].remove();
  one.step();
  assertAlike(await bytesOf(watched), await bytesOf(one), 5, "with two views gone");
  for (const { state } of [watched, one]) state.camera.moveBy(20, 0);
  assertAlike(await bytesOf(watched), await bytesOf(one), 5, "after a move of the camera");
});
