import assert from "node:assert/strict";
import { fc } from "../../../../deps/fast_check.ts";
import { Canvas } from "../../../../deps/skia_canvas.ts";
import { runOf } from "../../../../instance.ts";
import { loadImage, shape } from "../../../../mod.ts";
import { loadGraphics } from "../../../../platform/graphics.ts";
import { pixelRenderer, vectorRenderer } from "../../../../view/render/renderers.ts";
import { assertNear, begin, inkOf, picture, rgb, sheetOf } from "../../../support/pictures.ts";

const GREEN = "#00a000", SMALL = { width: 24, height: 20, background: "magenta" };
const graphics = await loadGraphics(), sheet = await sheetOf([GREEN, "red"]);
const canvas = new Canvas(8, 8, { gpu: false });
Object.assign(canvas.getContext("2d"), { fillStyle: GREEN }).fillRect(0, 0, 8, 8);
const lawn = await loadImage(canvas.toURLSync("png"));
const turf = shape((pen) => pen.rect(0, 0, 1, 1, GREEN));

const TILES = {
  rect: (pen, x, y) => pen.rect(x, y, 1, 1, GREEN),
  turned: (pen, x, y) => pen.rect(x, y, 1, 1, { fill: GREEN, angle: x * Math.PI / 2 }),
  image: (pen, x, y) => pen.image(lawn, x, y, { width: 1 }),
  frame: (pen, x, y) => pen.image(sheet, x, y, { width: 1, flipX: x % 2 === 0 }),
  stamp: (pen, x, y) => pen.stamp(turf, x, y),
};

/** A run whose screen is covered with green tiles. */
function tiled(kind, camera, options) {
  return begin((sim) => {
    const reach = Math.ceil(13 / camera.zoom) + 2, map = sim.grid(2 * reach, 2 * reach);
    sim.camera.next({ ...camera, x: camera.x + reach, y: camera.y + reach });
    sim.view(sim.model(0), (pen) => {
      if (kind === "map") return pen.grid(map, { tiles: sheet });
      for (let y = 0; y < 2 * reach; y++) {
        for (let x = 0; x < 2 * reach; x++) TILES[kind](pen, x, y);
      }
    }, options);
  }, SMALL);
}

function assertGreen(bytes) {
  const at = bytes.findIndex((byte, at) => Math.abs(byte - [0, 160, 0, 255][at % 4]) > 1);
  assert.equal(at, -1, `a byte of ${bytes[at]}`);
}

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);
const kinds = fc.constantFrom(...Object.keys(TILES), "map");

Deno.test("tiles that meet show no seam, at any place, zoom or scale", async () => {
  const zoom = fc.oneof(between(0.3, 2), between(2, 40), fc.constant(1));
  const cameras = fc.record({ x: between(-1, 1), y: between(-1, 1), zoom });
  const scales = fc.constantFrom(1, 1, 1.5, 0.5), options = fc.constantFrom({}, { keep: true });
  await fc.assert(
    fc.property(kinds, cameras, scales, options, (kind, camera, scale, options) => {
      using instance = tiled(kind, camera, options);
      const renderer = pixelRenderer(graphics, runOf(instance).stage, scale);
      renderer.paint();
      assertGreen(renderer.frame.bytes);
    }),
    { seed: 13, numRuns: 150 },
  );
});

Deno.test("nor do they when a window has the canvas draw them", async () => {
  const cameras = fc.record({ x: between(-1, 1), y: between(-1, 1), zoom: between(1, 40) });
  await fc.assert(
    fc.property(kinds, cameras, (kind, camera) => {
      using instance = tiled(kind, camera);
      const renderer = vectorRenderer(graphics, runOf(instance).stage, 1, "screen");
      const context = graphics.context(24, 20);
      renderer.paint();
      renderer.draw(context);
      assertGreen(context.getImageData(0, 0, 24, 20).data);
    }),
    { seed: 14, numRuns: 40 },
  );
});

Deno.test("hexagons lie at their centres, and leave no gaps at any size", async () => {
  for (const zoom of [0.8, 3, 7.3, 21.7, 90]) {
    using instance = begin((sim) => {
      const grid = sim.grid(60, 60, { neighbours: 6 }), marked = sim.model(false);
      sim.camera.next({ ...grid.centreOf({ x: 30, y: 31 }), zoom });
      grid.set(30, 31, 1);
      sim.view((pen) => pen.grid(grid, [GREEN, marked.value ? "blue" : GREEN]));
      return { marked };
    }, SMALL);
    const { data } = await instance.frame();
    assert.ok(data.every((byte, at) => at % 4 !== 0 || byte <= 4), `at zoom ${zoom}`);
    instance.state.marked.next(true);
    if (zoom > 1) assert.deepEqual(rgb(await instance.frame(), 12, 10), [0, 0, 255]);
  }
});

Deno.test("a crowd of shapes that are far smaller than a pixel keeps its ink", async () => {
  const dot = shape((pen) => pen.circle(0, 0, 1)), black = await sheetOf(["black"]);
  const wedge = (x, y, r) => [{ x: x - r, y: y - r }, { x: x + r, y: y - r }, { x, y: y + r }];
  const cases = {
    disc: [(pen, x, y, r) => pen.circle(x, y, r), Math.PI],
    oval: [(pen, x, y, r) => pen.ellipse(x, y, r, r / 2), Math.PI / 2],
    square: [(pen, x, y, r) => pen.rect(x, y, 2 * r, 2 * r, { opacity: 0.9 }), 3.6],
    solid: [(pen, x, y, r) => pen.rect(x, y, 2 * r, 2 * r), 4],
    turned: [(pen, x, y, r) => pen.rect(x, y, 2 * r, 2 * r, { angle: 1 }), 4],
    polygon: [(pen, x, y, r) => pen.polygon(wedge(x, y, r)), 2],
    stamp: [(pen, x, y, r) => pen.stamp(dot, x, y, { scale: r }), Math.PI],
    image: [(pen, x, y, r) => pen.image(black, x, y, { width: 2 * r }), 4],
    line: [(pen, x, y, r) => pen.line(x - r, y, x + r, y, { lineWidth: r }), 2 + Math.PI / 4],
  };
  const wrong = [];
  for (const [name, [draw, area]] of Object.entries(cases)) {
    for (const radius of [0.02, 0.06, 0.12, 0.3]) {
      const frame = await picture((pen) => {
        for (let n = 0; n < 2500; n++) {
          draw(pen, n % 50 * 3.07 - 75, Math.floor(n / 50) * 3.03 - 75, radius);
        }
      }, { width: 160, height: 160 });
      const share = inkOf(frame) / (2500 * area * radius * radius);
      if (!(Math.abs(share - 1) < 0.25)) wrong.push(`${name} of ${radius}: ${share}`);
    }
  }
  assert.deepEqual(wrong, []);
});

Deno.test("a grid that is drawn smaller than its cells shows every row and column", async () => {
  for (const [zoom, angle] of [[0.55, 0], [0.13, 0], [0.55, Math.PI / 2]]) {
    using instance = begin((sim) => {
      const grid = sim.grid(200, 200), line = sim.model(0);
      sim.camera.next({ x: 100.2, y: 99.7, zoom, angle });
      line.subscribe((n) => grid.fill((_, x, y) => Number((n % 2 ? x : y) === 90 + n)));
      sim.view((pen) => pen.grid(grid, ["white", "black"]));
      return { line };
    }, { width: 120, height: 120 });
    for (let n = 0; n < 20; n++) {
      instance.state.line.next(n);
      assertNear(inkOf(await instance.frame()) / (200 * zoom * zoom), 1, angle ? 0.85 : 0.06);
    }
  }
});

Deno.test("a size below zero draws nothing, and the run goes on", async () => {
  const size = -1e-3,
    frame = await picture((pen) => {
      pen.circle(0, 0, size, "red");
      pen.circle(0, 0, "-1px", { stroke: "red" });
      pen.glow(0, 0, -9);
      pen.ellipse(0, 0, 9, size);
      pen.arc(0, 0, size, 0, 3);
      pen.rect(0, 0, 9, -9, { fill: "red", stroke: "red" });
      pen.line(0, 0, 9, 9, { lineWidth: size });
      pen.text("a", 0, 0, { size });
      pen.image(lawn, 0, 0, { width: -9 });
      pen.stamp(turf, 0, 0, { scale: -9 });
      pen.group({ scale: -9 }, () => pen.text("a", 0, 0));
      pen.group({ scale: { x: 0 }, clip: turf }, () => pen.circle(0, 0, 9));
    }, { width: 20, height: 20 });
  assert.ok(frame.data.every((byte) => byte === 255));
});
