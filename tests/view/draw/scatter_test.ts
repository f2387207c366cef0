import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { runOf } from "../../../instance.ts";
import { save, shape, simulation } from "../../../mod.ts";
import { LIMITS } from "../../../errors/limits.ts";
import { crowds, drawCrowd } from "../../support/crowds.ts";
import { assertSameFrame, begin, picture, rgb, twoTone } from "../../support/pictures.ts";
import { cameras, drawItem, items, SIZE } from "../../support/scenes.ts";
import { folder } from "../../support/system.ts";

const RUNS = Number(Deno.env.get("RUNS") ?? 150);

/** Crowds among other shapes, which can make the canvas take over from sprites. */
const drawings = fc.array(fc.oneof({ weight: 3, arbitrary: crowds }, items), {
  minLength: 1,
  maxLength: 4,
});

const drawAll = (scattered) => (pen, drawing) => {
  for (const part of drawing) {
    if (Array.isArray(part)) part.forEach((item) => drawItem(pen, item));
    else drawCrowd(pen, part, scattered);
  }
};

const listOf = (instance) => [...runOf(instance).stage.views][0].picture.list;

/** Two runs of one view of a model: with scatters, and with calls one by one. */
const twins = (draw, options, size = SIZE) =>
  [true, false].map((scattered) =>
    begin((sim) => {
      const drawing$ = sim.model([]);
      sim.view(drawing$, draw(scattered), options);
      return { drawing$ };
    }, size)
  );

Deno.test("a scatter gives the bytes of its calls one by one, in any view and under any camera", async () => {
  const views = fc.constantFrom({}, {}, { space: "screen" }, { keep: true }, { trail: 2 }, {
    fade: 0.05,
  });
  const steps = fc.array(fc.record({ drawing: drawings, camera: cameras }), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(views, steps, async (options, steps) => {
      const both = twins(drawAll, options);
      for (const { drawing, camera } of steps) {
        for (const instance of both) {
          instance.state.drawing$.next(drawing);
          instance.state.camera.next(camera);
          instance.step();
        }
        assertSameFrame(await both[0].frame(), await both[1].frame());
      }
      for (const instance of both) instance.dispose();
    }),
    { seed: 26, numRuns: RUNS, unbiased: true, endOnFailure: true },
  );
});

Deno.test("a scatter gives the SVG and the PDF of its calls one by one", async () => {
  using dir = folder();
  // A file numbers its clips and images, and a PDF has the time at which it was made.
  const read = (name) => dir.read(name).replace(/\(D:\d+.*?\)/g, "");
  await fc.assert(
    fc.asyncProperty(drawings, cameras, async (drawing, camera) => {
      for (const kind of ["svg", "pdf"]) {
        for (const scattered of [true, false]) {
          const program = simulation(SIZE, (sim) => {
            sim.camera.next(camera);
            sim.view((pen) => drawAll(scattered)(pen, drawing));
          });
          await save(program, dir.file(`${scattered}.${kind}`), { ticks: 0 });
        }
        assert.ok(read(`true.${kind}`) === read(`false.${kind}`), kind);
      }
    }),
    { seed: 26, numRuns: RUNS / 10, endOnFailure: true },
  );
});

const spiral = (length, radius) =>
  [Math.cos, Math.sin].map((of) =>
    Float64Array.from({ length }, (_, i) => radius * Math.sqrt(i / length) * of(2.4 * i))
  );

Deno.test("a scatter is one primitive, and shows its lists as they were when it was drawn", async () => {
  const xs = Array.from({ length: 20 }, (_, i) => 5 * i), ys = xs.map(() => 5);
  const fill = xs.map(() => "red");
  using instance = begin((sim) => {
    sim.view((pen) => {
      pen.scatter(xs, ys, 3, fill);
      fill[2] = "blue";
    }, { space: "screen" });
  }, SIZE);
  assert.deepEqual(rgb(await instance.frame(), 10, 5), [255, 0, 0]);
  assert.equal(listOf(instance).length, 1);
  instance.step();
  assert.deepEqual(rgb(await instance.frame(), 10, 5), [0, 0, 255]);
});

Deno.test("a scatter among the shapes of an indexed view is found wherever its marks are", async () => {
  const [xs, ys] = spiral(3000, 2000);
  const both = twins((scattered) => (pen) => {
    xs.forEach((x, i) => pen.circle(x, ys[i], 9, "red"));
    if (scattered) pen.scatter(ys, xs, 20, "blue");
    else xs.forEach((x, i) => pen.circle(ys[i], x, 20, "blue"));
  });
  for (let x = 900; x < 910; x++) {
    for (const { state } of both) state.camera.next({ x, y: 0, zoom: 1 });
    assertSameFrame(await both[0].frame(), await both[1].frame());
  }
  for (const instance of both) instance.dispose();
});

Deno.test("a kept view that is flattened keeps the marks that were out of sight", async () => {
  // The first drawing is the only one with marks at x = 200. The others are there to fill the view.
  const [xs, ys] = spiral(LIMITS.keptBytes / 160, 1);
  using instance = begin((sim) => {
    sim.view(sim.time$, (pen, time) => {
      if (time === 0) pen.scatter(new Array(20).fill(200), new Array(20).fill(0), 20, "blue");
      else pen.scatter(xs, ys, 0.1, "red");
    }, { keep: true });
  }, SIZE);
  for (let tick = 0; tick < 24; tick++) {
    await instance.frame();
    instance.step();
  }
  assert.ok([...runOf(instance).stage.views][0].picture.flattened);
  instance.state.camera.next({ x: 200, y: 0, zoom: 1 });
  assert.deepEqual(rgb(await instance.frame(), 75, 55), [0, 0, 255]);
});

Deno.test("a scatter names the list and the place of what is wrong", async () => {
  const xs = [1, 2, 3], image = await twoTone(), dot = shape((pen) => pen.circle(0, 0, 1));
  for (
    const [given, message] of [
      [[xs, [1, 2], 3], /the length of ys is 2, and that of xs is 3/],
      [[xs, xs, [1]], /the length of radius is 1,/],
      [[xs, xs, 3, ["red"]], /the length of fill is 1,/],
      [[xs, xs, dot, { angle: new Float32Array(4) }], /the length of angle is 4,/],
      [[Float32Array.of(1, NaN, 3), xs, 3], /xs\[1\] must be a finite number, not NaN/],
      [[xs, [1, 2, "3"], 3], /ys\[2\] must be a finite number, not "3"/],
      [[xs, xs, image, { scale: [1, Infinity, 1] }], /scale\[1\] must be a finite number/],
      [[xs, xs, 3, { opacity: NaN }], /opacity must be a finite number/],
      [[xs, xs, NaN], /the radius must be a finite number/],
      [[[{ x: 1, y: 1 }], 3], /xs\[0\] must be a finite number/],
      [[new Set(xs), xs, 3], /xs must be a list or a typed array of numbers/],
      [[xs, xs], /the mark must be a radius, a list of radii, an image or a shape/],
      [[xs, xs, 3, ["red", undefined, "red"]], /fill\[1\] must be a colour, not undefined/],
      [[xs, xs, 3, ["red", "reed", "red"]], /"reed" is not a colour/],
      [[xs, xs, 3, { colour: "red" }], /unknown style "colour". Did you mean "fill"/],
      [[xs, xs, 3, { frame: 1 }], /unknown style "frame"/],
    ]
  ) {
    const named = new RegExp(`pen\\.scatter: ${message.source}`);
    await assert.rejects(picture((pen) => pen.scatter(...given), SIZE), named);
  }
});
