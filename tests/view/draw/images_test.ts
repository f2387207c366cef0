import assert from "node:assert/strict";
import { Canvas } from "../../../deps/skia_canvas.ts";
import { runOf } from "../../../instance.ts";
import { loadImage } from "../../../mod.ts";
import { loadGraphics } from "../../../platform/graphics.ts";
import { pixelRenderer } from "../../../view/render/renderers.ts";
import {
  assertNear,
  assertSameFrame,
  begin,
  inkBox,
  picture,
  rgb,
  sheetOf,
  twoTone,
} from "../../support/pictures.ts";

const SQUARE = { width: 40, height: 40 }, WHITE = [255, 255, 255];
const COLOURS = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [200, 200, 100]];
const sheet = await sheetOf(COLOURS.map((colour) => `rgb(${colour})`));

Deno.test("a sheet's frames count along its rows and round again, and none bleeds into another", async () => {
  assert.deepEqual([sheet.width, sheet.height, sheet.frames], [8, 8, 4]);
  for (const [frame, n] of [[undefined, 0], [1, 1], [2.9, 2], [7, 3], [-1, 3]]) {
    const seen = await picture((pen) => pen.image(sheet, 0.3, 0.3, { frame, width: 40 }), SQUARE);
    for (const at of [0, 39]) assert.deepEqual(rgb(seen, at, at), COLOURS[n]);
  }
  const url = new URL("../../../examples/forest_floor.png", import.meta.url);
  await assert.rejects(
    loadImage(url, { frame: { width: 7, height: 700 } }),
    /too small for a frame of 7×700/,
  );
});

/** A file whose pixel at x, y has the colour 10x, 10y, 0. */
function graded(width, height) {
  const canvas = new Canvas(width, height, { gpu: false }), context = canvas.getContext("2d");
  for (let at = 0; at < width * height; at++) {
    const x = at % width, y = Math.floor(at / width);
    context.fillStyle = `rgb(${10 * x}, ${10 * y}, 0)`;
    context.fillRect(x, y, 1, 1);
  }
  return canvas.toURLSync("png");
}

Deno.test("a sheet's margin, its spacing and what is left at its edges are in no frame", async () => {
  const frame = { width: 4, height: 3, spacing: 1, margin: 2 };
  for (const [width, height] of [[16, 9], [18, 11], [20, 12]]) {
    const spaced = await loadImage(graded(width, height), { frame });
    assert.deepEqual([spaced.width, spaced.height, spaced.frames], [4, 3, 6]);
    const seen = await picture((pen) => pen.image(spaced, 0, 0, { frame: 5 }), {
      width: 4,
      height: 3,
    });
    assert.deepEqual([rgb(seen, 0, 0), rgb(seen, 3, 2)], [[120, 60, 0], [150, 80, 0]]);
    assert.deepEqual([spaced.pixel(0, 0), spaced.pixel(3, 2, 5)], [[20, 20, 0, 255], [
      150,
      80,
      0,
      255,
    ]]);
  }
  await assert.rejects(
    loadImage(graded(9, 9), { frame: { ...frame, spacing: -1 } }),
    /frame\.spacing/,
  );
});

Deno.test("an image's pixels count from the top left, and are clear beyond its edges", async () => {
  const image = await loadImage(graded(7, 5));
  for (let at = 0; at < 35; at++) {
    const x = at % 7, y = Math.floor(at / 7);
    assert.deepEqual(image.pixel(x + 0.9, y), [10 * x, 10 * y, 0, 255]);
  }
  for (const [x, y] of [[-0.1, 1], [7, 0], [0, 5]]) {
    assert.deepEqual(image.pixel(x, y), [0, 0, 0, 0]);
  }
  assert.deepEqual((await twoTone()).pixel(0, 15), [0, 0, 255, 128]);
  assert.throws(() => image.pixel(0), /image\.pixel: y must be a finite number/);
});

Deno.test("a tile is flipped by the top three bits of its cell, as in Tiled", async () => {
  // For each of the eight values of the bits: the tile's corners that come top left and top right.
  const [a, b, c, d] = [[0, 0, 0], [10, 0, 0], [0, 20, 0], [10, 20, 0]];
  const corners = [[a, b], [a, c], [c, d], [b, d], [b, a], [c, a], [d, c], [d, b]];
  for (const options of [{}, { frame: { width: 2, height: 3 } }]) {
    const tiles = await loadImage(graded(2, 3), options);
    using instance = begin((sim) => {
      const map = sim.grid(8, 1);
      map.fill((_, x) => x * 2 ** 29 + 1);
      sim.camera.next({ x: 3.5, y: 0, zoom: 12 });
      sim.view(map, (pen) => pen.grid(map, { tiles, min: 1, smooth: false }));
    }, { width: 96, height: 12 });
    const seen = await instance.frame();
    assert.deepEqual(corners.map((_, n) => [1, 10].map((x) => rgb(seen, 12 * n + x, 1))), corners);
  }
});

Deno.test("an image is flipped and tinted alike, whether it is alone or one of many", async () => {
  const data = new Uint8Array(COLOURS.flatMap((colour) => [...colour, 255]));
  for (const copies of [1, 5]) {
    const cornerOf = async (style) =>
      rgb(
        await picture((pen) => {
          for (let n = 0; n < copies; n++) {
            pen.image({ width: 2, height: 2, data }, 0, 0, { width: 40, smooth: false, ...style });
          }
        }, SQUARE),
        5,
        5,
      );
    assert.deepEqual(await cornerOf({}), COLOURS[0]);
    assert.deepEqual(await cornerOf({ flipX: true }), COLOURS[1]);
    assert.deepEqual(await cornerOf({ flipY: true }), COLOURS[2]);
    assert.deepEqual(await cornerOf({ flipX: true, flipY: true, tint: "#ff8000" }), [200, 100, 0]);
  }
  const image = await twoTone(),
    tinted = await picture((pen) => pen.image(image, 0, 0, { tint: "gray" }), SQUARE);
  assertNear([...rgb(tinted, 20, 15), ...rgb(tinted, 20, 25)], [128, 0, 0, 127, 127, 191], 1);
});

Deno.test("a frame can be drawn as an image, and bytes are shown as they were when drawn", async () => {
  const frame = await picture((pen) => pen.circle(3, 5, 9, "teal"), SQUARE);
  assertSameFrame(await picture((pen) => pen.image(frame, 0, 0), SQUARE), frame);
  const data = new Uint8ClampedArray([0, 0, 0, 255]);
  using instance = begin((sim) => {
    sim.ticks$.subscribe(() => data[0] += 100);
    const draw = (pen, { count }) =>
      pen.image({ width: 1, height: 1, data }, 10 * count, 5, { width: 10 });
    sim.view(sim.ticks$, draw, { keep: true, space: "screen" });
  }, SQUARE);
  instance.step(2);
  const kept = await instance.frame();
  assert.deepEqual([rgb(kept, 10, 5)[0], rgb(kept, 20, 5)[0]], [100, 200]);
});

Deno.test("a tile map shows each cell's tile, and looks at no cell that is out of sight", async () => {
  using instance = begin((sim) => {
    const map = sim.grid(1000, 1000);
    // Drawing any of these would be an error.
    map.fill(99);
    for (let n = 0; n < 4; n++) map.set(500 + n % 2, 500 + (n >> 1), n);
    sim.camera.next({ x: 500.5, y: 500.5, zoom: 20.01 });
    sim.view(sim.time$, (pen) => pen.grid(map, { tiles: sheet, min: 1 }));
    return { map };
  }, SQUARE);
  const corners = (frame) => [[5, 35], [35, 35], [5, 5], [35, 5]].map((at) => rgb(frame, ...at));
  assert.deepEqual(corners(await instance.frame()), [WHITE, ...COLOURS.slice(0, 3)]);
  instance.state.map.set(500, 500, 4);
  instance.step();
  assert.deepEqual(corners(await instance.frame())[0], COLOURS[3]);
  instance.state.camera.moveBy(1, 0);
  await assert.rejects(instance.frame(), /cell 502, 500 holds 99, but the sheet's last tile is 4/);
});

Deno.test("pen.pixels asks once for each pixel in sight, at its centre, at any scale and zoom", async () => {
  let asked = [];
  using instance = begin((sim) => {
    const box = { x: 1000, y: 0, width: 2000, height: 4 };
    sim.view(
      sim.model(0),
      (pen) => pen.pixels(box, (x, y) => (asked.push([x, y]), y > 0 ? "red" : [0, 0, 255])),
    );
  }, SQUARE);
  const frame = await instance.frame();
  assert.deepEqual(inkBox(frame), { left: 20, top: 18, right: 40, bottom: 22 });
  assert.deepEqual([rgb(frame, 30, 19), rgb(frame, 30, 20)], [COLOURS[0], COLOURS[2]]);
  assert.deepEqual([asked.length, asked[0]], [80, [0.5, -1.5]]);
  asked = [];
  await instance.frame();
  assert.equal(asked.length, 0);
  instance.state.camera.next({ x: 0, y: 0, zoom: 2 });
  await instance.frame();
  assert.deepEqual([asked.length, asked[0]], [160, [0.25, -1.75]]);
  asked = [];
  pixelRenderer(await loadGraphics(), runOf(instance).stage, 4).paint();
  assert.deepEqual([asked.length, asked[0]], [2560, [1 / 16, -31 / 16]]);
});

Deno.test("a map that Tiled has saved looks as Tiled itself draws it", async () => {
  const file = (path) => new URL(`../../../${path}`, import.meta.url);
  const { width, height, layers } = JSON.parse(Deno.readTextFileSync(file("examples/cave.json")));
  const tiles = await loadImage(file("examples/platformer.png"), {
    frame: { width: 8, height: 8 },
  });
  const size = { width: 8 * width, height: 8 * height };
  using instance = begin((sim) => {
    const map = sim.grid(width, height);
    map.fill((_, x, y) => layers[0].data[(height - 1 - y) * width + x]);
    sim.camera.next({ x: map.bounds.x, y: map.bounds.y, zoom: 8 });
    sim.view(map, (pen) => pen.grid(map, { tiles, min: 1 }));
  }, size);
  // From tmxrasterizer of Tiled 1.8.2.
  const expected = await loadImage(file("tests/fixtures/cave_by_tiled.png"));
  assertSameFrame(await instance.frame(), await picture((pen) => pen.image(expected, 0, 0), size));
});
