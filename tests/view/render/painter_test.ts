import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { runOf } from "../../../instance.ts";
import { shape } from "../../../mod.ts";
import { loadGraphics } from "../../../platform/graphics.ts";
import { Painter } from "../../../view/render/painter.ts";
import { assertSameFrame, begin, inkBox, picture, rgb } from "../../support/pictures.ts";
import { cameras, drawItem, items, plainFrame, SIZE } from "../../support/scenes.ts";

const RUNS = Number(Deno.env.get("RUNS") ?? 100);
const drawAll = (pen, list) => list.forEach((item) => drawItem(pen, item));

const LAYOUTS = [
  [{}, { keep: true }, {}, { trail: 3 }],
  [{}, {}, {}, { keep: true }],
  [{ keep: true }, { fade: 0.02 }, {}, { fade: 0.5 }],
];

/** Four views, with the options of one of the layouts. */
function stage(options, layout) {
  return begin((sim) => {
    const lists = [0, 1, 2, 3].map(() => sim.model([]));
    const views = lists.map((list$, n) => sim.view(list$, drawAll, LAYOUTS[layout][n]));
    return { lists, views };
  }, options);
}

const edits = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ view: fc.nat(3), at: fc.nat(), remove: fc.nat(2), add: items }),
  },
  { weight: 1, arbitrary: fc.record({ view: fc.nat(3), at: fc.nat(), remove: fc.nat(5) }) },
  { weight: 1, arbitrary: fc.record({ camera: cameras }) },
  { weight: 1, arbitrary: fc.record({ shake: fc.nat(9) }) },
  { weight: 1, arbitrary: fc.record({ view: fc.nat(3), clear: fc.integer({ min: -2, max: 2 }) }) },
);

function apply(instance, { view, at, remove, add = [], camera, shake, clear }) {
  const { lists, views } = instance.state;
  if (camera) instance.state.camera.next(camera);
  else if (shake !== undefined) instance.state.camera.shake(shake, 0.04);
  else if (clear !== undefined) views[view].clear(clear);
  else if (view % 2 === 1) lists[view].next(add);
  else {lists[view].next(
      lists[view].value.toSpliced(at % (lists[view].value.length + 1), remove, ...add),
    );}
  instance.step();
}

Deno.test("a frame is the same bytes whatever frames came before it", async () => {
  const backgrounds = fc.constantFrom(SIZE.background, SIZE.background, "#2040ff60");
  await fc.assert(
    fc.asyncProperty(
      fc.array(edits, { minLength: 5, maxLength: 30 }),
      backgrounds,
      async (all, background) => {
        using watched = stage({ ...SIZE, background }, all.length % 3),
          fresh = stage({ ...SIZE, background }, all.length % 3);
        for (const edit of all) {
          apply(watched, edit);
          // Some frames with no change let still layers be kept as one picture.
          for (let n = edit.at % 3 === 0 ? 6 : 1; n > 0; n--) await watched.frame();
          apply(fresh, edit);
        }
        assertSameFrame(await watched.frame(), await fresh.frame());
      },
    ),
    { seed: 6, numRuns: RUNS },
  );
});

const bare = plainFrame([], { x: 0, y: 0, zoom: 1 }).data;
const isOpaque = ({ kind, opacity, blend }) =>
  !/image|bitmap|glow/.test(kind) && opacity === 1 && blend === "normal";

/** By how much a soft shape may change from one pixel to another that is near. */
const slopeOf = ({ kind, extra }) => kind === "glow" || /linear|radial/.test(extra) ? 12 : 0;

/** Whether all pixels within 2 of this one are alike, so that no edge is near. */
function isFlat({ data, width }, at, slope) {
  for (let dy = -2; dy <= 2; dy++) {
    for (let k = -8; k < 12; k++) {
      // An edge may lie just off the picture.
      if (Math.abs((at + k >> 2) % width - (at >> 2) % width) > 2) return false;
      if (!(Math.abs(data[at + 4 * width * dy + k] - data[at + (k & 3)]) <= slope)) return false;
    }
  }
  return true;
}

Deno.test("against plain skia-canvas, only pixels near an edge differ by over 2 in 255 a see-through layer", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(items, { minLength: 1, maxLength: 6 }),
      cameras,
      async (rows, camera) => {
        // Skia leaves gaps in a sliver, which would hide its edge from this test.
        const least = 2 / camera.zoom;
        const list = rows.flat().map((item) => {
          const more = least + (item.stroke ?? 0) / 2;
          return { ...item, a: item.a + more, b: item.b + more };
        });
        using instance = begin((sim) => {
          sim.camera.next(camera);
          sim.view((pen) => drawAll(pen, list));
        }, SIZE);
        const { data } = await instance.frame(), plain = plainFrame(list, camera);

        // In one strong colour and half see-through, a shape shows all its edges.
        const alone = list.map((item) => {
          const extra = slopeOf(item) > 0 ? undefined : item.extra;
          return plainFrame(
            [{ ...item, colour: "#000000", extra, blend: "normal", opacity: 0.6 }],
            camera,
          );
        });
        for (let at = 0; at < data.length; at++) {
          if (data[at] === plain.data[at]) continue;
          const covers = (frame) =>
            [0, 1, 2].some((c) => frame.data[(at & ~3) + c] !== bare[c]) ||
            !isFlat(frame, at & ~3, 0);
          const allowed = list.reduce(
            (sum, item, n) =>
              covers(alone[n]) ? sum + (isOpaque(item) ? 0 : 2) + slopeOf(item) / 2 : sum,
            0,
          );
          if (Math.abs(data[at] - plain.data[at]) <= Math.max(1, allowed)) continue;
          const nearEdge = (item, n) =>
            !isFlat(alone[n], at & ~3, item.kind === "glow" ? slopeOf(item) : 0);
          assert.ok(
            list.some(nearEdge),
            `at ${(at >> 2) % SIZE.width}, ${Math.floor(at / 4 / SIZE.width)}: ${data[at]} is not ${
              plain.data[at]
            }`,
          );
        }
      },
    ),
    { seed: 7, numRuns: RUNS },
  );
});

Deno.test("a blended disc is within 1/8 pixel of its place, and 6% of its area", async () => {
  for (const radius of [0.8, 1.4, 3, 7.77, 30.1]) {
    for (let n = 0; n < 8; n++) {
      const x = 40 + n / 8 + 0.06, options = { width: 80, height: 80 };
      const { data } = await picture((pen) => pen.circle(x, 40, radius), options, {
        space: "screen",
      });
      let area = 0, moment = 0;
      for (let i = 0; i < data.length; i += 4) {
        area += 1 - data[i] / 255, moment += (1 - data[i] / 255) * (i / 4 % 80 + 0.5);
      }
      assert.ok(Math.abs(moment / area - x) <= 0.14, `centre at ${radius}`);
      assert.ok(
        radius < 3 || Math.abs(area / (Math.PI * radius ** 2) - 1) < 0.06,
        `area at ${radius}`,
      );
    }
  }
});

Deno.test("a stroked box or a turned square that moves or goes leaves no trace", async () => {
  for (const style of [{ stroke: "red", lineWidth: 3 }, { fill: "red", angle: Math.PI / 4 }]) {
    const draw = (pen, x) => x && pen.rect(x, 0, 30, 30, style);
    using instance = begin((sim) => {
      const x$ = sim.model(10.3);
      sim.view(x$, draw);
      return { x$ };
    }, SIZE);
    for (const x of [10.3, 11.6, -40, null]) {
      instance.state.x$.next(x);
      assertSameFrame(await instance.frame(), await picture((pen) => draw(pen, x), SIZE));
    }
  }
});

Deno.test("only the shapes that differ are repainted, also when some come or go", async () => {
  const dots = Array.from(
    { length: 1200 },
    (_, i) => ({ x: i % 40 * 20 + 9, y: (i / 40 | 0) * 20 + 9 }),
  );
  using instance = begin((sim) => {
    const dots$ = sim.model(dots);
    sim.view(sim.time$, (pen) => dots$.value.forEach(({ x, y, c }) => pen.circle(x, y, 4, c)), {
      space: "screen",
    });
    return { dots$ };
  });
  await instance.frame();
  const cost = async (list) => {
    const before = instance.stats.pixels;
    instance.state.dots$.next(list);
    instance.step();
    await instance.frame();
    return (instance.stats.pixels - before) / 32 ** 2;
  };
  assert.equal(await cost(dots), 0);
  assert.deepEqual([instance.stats.draws, instance.stats.paints], [2, 1]);
  assert.ok(await cost(dots.with(600, { ...dots[600], c: "red" })) <= 1);
  assert.ok(await cost(dots.filter((_, i) => i % 300 !== 0)) <= 4);
  assert.ok(await cost(dots) <= 4);
  assert.ok(await cost(dots.toSpliced(1000, 40).toSpliced(80, 40)) <= 80);
});

Deno.test("a still view behind a moving one is repainted when it does change", async () => {
  using instance = begin((sim) => {
    const colour$ = sim.model("red");
    sim.view(colour$, (pen, colour) => pen.ellipse(0, 0, 30, 20, colour));
    sim.view(sim.time$, (pen, time) => pen.circle(60 * time - 60, 30, 3));
    return { colour$ };
  }, SIZE);
  for (let frame = 0; frame < 8; frame++) instance.step(), await instance.frame();
  instance.state.colour$.next("blue");
  assert.deepEqual(rgb(await instance.frame(), SIZE.width / 2, SIZE.height / 2), [0, 0, 255]);
});

Deno.test("a kept view never paints an old mark again, even under something that moves", async () => {
  using instance = begin((sim) => {
    sim.view(sim.ticks$, (pen) => pen.ellipse(0, 0, 9, 5, { stroke: "#ff000010", dash: [9, 1] }), {
      keep: true,
    });
    sim.view(sim.ticks$, (pen, { count }) => pen.circle(8, 8, 2 + count % 2));
  }, SIZE);
  const graphics = await loadGraphics();
  let strokes = 0;
  const counting = (...size) => {
    const context = graphics.context(...size), { stroke } = context;
    return Object.assign(context, { stroke: () => (strokes++, stroke.call(context)) });
  };
  const painter = new Painter({ ...graphics, context: counting }, runOf(instance).stage, 1);
  for (let frame = 0; frame < 10_000; frame++) instance.step(), painter.paint();
  assert.equal(strokes, 10_000);
});

Deno.test("an indexed world looks the same as one drawn with only what is near", async () => {
  const bush = shape((pen) => pen.circle(0, 0, 6, { fill: "green", stroke: "black" }));
  const spots = Array.from(
    { length: 20_000 },
    (_, i) => ({ x: 1e9 + i * 7919 % 3001, y: i * 6007 % 2003 }),
  );
  const draw = (list) => (pen) =>
    list.forEach(({ x, y }) => y % 50 ? pen.stamp(bush, x, y) : pen.text("a long label", x, y));
  using world = begin((sim) => void sim.view(draw(spots)), SIZE);
  for (const camera of [{ x: 1e9 + 500, y: 700, zoom: 1 }, { x: 1e9 + 2990, y: 40, zoom: 0.3 }]) {
    const near = spots.filter(({ x, y }) => Math.hypot(x - camera.x, y - camera.y) < 440);
    using part = begin((sim) => void sim.view(draw(near)), SIZE);
    for (const { state } of [world, part]) state.camera.next(camera);
    assertSameFrame(await world.frame(), await part.frame());
  }
  assert.equal(world.stats.draws, 1);
});

Deno.test("sprites that are wider than the picture, and shapes far larger, are cut off cleanly", async () => {
  const frame = await picture((pen) => pen.circle(-30, 0, 30), { width: 10, height: 100 });
  assert.deepEqual(inkBox(frame), { left: 0, top: 33, right: 5, bottom: 67 });
  const huge = await picture((pen) => pen.rect(1e12, 0, 2e12, 1e30), { width: 10, height: 10 });
  assert.deepEqual(inkBox(huge), { left: 5, top: 0, right: 10, bottom: 10 });
});

Deno.test("a scene of many small views is the same whatever number of them came before", async () => {
  const scene = () =>
    begin((sim) => {
      const ringed$ = sim.model(0);
      for (let i = 0; i < 60; i++) {
        sim.view(ringed$.select((n) => i < n), (pen, ringed) => {
          pen.circle(2.13 * i - 60, i % 7 * 9.1, 6.1, {
            fill: "red",
            stroke: ringed ? "black" : undefined,
          });
        });
      }
      return { ringed$ };
    }, SIZE);
  using watched = scene();
  for (const n of [5, 50, 51, 5]) {
    using fresh = scene();
    for (const { state } of [watched, fresh]) state.ringed$.next(n);
    assertSameFrame(await watched.frame(), await fresh.frame());
  }
});
