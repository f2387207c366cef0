import assert from "node:assert/strict";
import { hsv, shape } from "../../../mod.ts";
import {
  assertNear,
  assertSameFrame,
  begin,
  inkBox,
  picture,
  rgb,
  twoTone,
} from "../../support/pictures.ts";

const SQUARE = { width: 100, height: 100 }, SCREEN = { space: "screen" };
const boxOf = async (draw, view) => Object.values(inkBox(await picture(draw, SQUARE, view)));
const corner = [{ x: 0, y: 0 }, { x: 20, y: 0 }, { x: 0, y: 30 }];

Deno.test("every shape is centred on its x and y, with y up", async () => {
  assert.deepEqual(await boxOf((pen) => pen.circle(10, 20, 5)), [55, 25, 65, 35]);
  assert.deepEqual(await boxOf((pen) => pen.ellipse(10, 20, 8, 4)), [52, 26, 68, 34]);
  assert.deepEqual(await boxOf((pen) => pen.rect(10, 20, 8, 4)), [56, 28, 64, 32]);
  assert.deepEqual(await boxOf((pen) => pen.line(0, 0, 20, 0, { lineWidth: 4 })), [48, 48, 72, 52]);
  assert.deepEqual(await boxOf((pen) => pen.polygon(corner)), [50, 20, 70, 50]);
  assert.deepEqual(await boxOf((pen) => pen.path("m0 0h20v30H0z")), [50, 20, 70, 50]);
  assertNear(await boxOf((pen) => pen.path("M-9 0a9 9 0 0 0 18 0z")), [41, 41, 59, 50], 1);
  assertNear(await boxOf((pen) => pen.polyline(corner)), [49, 19, 71, 51], 1);
  assert.deepEqual(await boxOf((pen) => pen.polygon(corner), SCREEN), [0, 0, 20, 30]);
});

Deno.test("an angle turns from +x towards +y in both spaces, and groups nest", async () => {
  const turned = (at) => (pen) =>
    pen.group({ x: at, y: at, angle: Math.PI / 2 }, () => {
      pen.group({ x: 20, scale: 2 }, (inner) => inner.rect(0, 0, 6, 2));
    });
  assertNear(await boxOf(turned(0)), [48, 24, 52, 36], 1);
  assertNear(await boxOf(turned(50), SCREEN), [48, 64, 52, 76], 1);
  const bar = await picture((pen) => pen.rect(0, 0, 60, 4, { angle: Math.PI / 4 }), SQUARE);
  assert.deepEqual([rgb(bar, 65, 34)[0], rgb(bar, 65, 65)[0]], [0, 255]);
});

Deno.test("text, images and stamps are upright in both spaces", async () => {
  const image = await twoTone(), flag = shape((pen) => pen.polygon(corner, "green"));
  const draw = (x, y) => (pen) => {
    pen.text("Tq\nab", x - 30, y);
    pen.image(image, x + 30, y, { width: 32 });
    pen.stamp(flag, x - 10, y);
  };
  const world = await picture(draw(0, 0), SQUARE);
  assertSameFrame(await picture(draw(50, 50), SQUARE, SCREEN), world);
  assert.deepEqual([rgb(world, 80, 40), rgb(world, 80, 60)], [[255, 0, 0], [127, 127, 255]]);
  assert.deepEqual(rgb(world, 43, 40), [0, 128, 0]);
});

Deno.test("sizes in pixels and default sizes ignore the zoom, and numbers follow it", async () => {
  const growth = async (draw) => {
    using instance = begin((sim) => void sim.view(draw));
    const height = async () => ((box) => box.bottom - box.top)(inkBox(await instance.frame()));
    const before = await height();
    instance.state.camera.next({ x: 0, y: 0, zoom: 3 });
    return Math.round(await height() / before);
  };
  const line = (lineWidth) => (pen) => pen.line(-9, 0, 9, 0, { lineWidth });
  const text = (size) => (pen) => pen.text("H", 0, 0, { size });
  const disc = (radius) => (pen) => pen.circle(0, 0, radius);
  const draws = [
    line(),
    line("4px"),
    line(4),
    text(),
    text("20px"),
    text(20),
    disc("9px"),
    disc(9),
  ];
  assert.deepEqual(await Promise.all(draws.map(growth)), [1, 1, 3, 1, 1, 3, 1, 3]);
});

Deno.test("a shape with no colour shows on the background, and a stamp can colour it", async () => {
  const dot = shape((pen) => pen.circle(0, 0, 9));
  const centre = async (background, draw) =>
    rgb(await picture(draw, { ...SQUARE, background }), 50, 50);
  assert.deepEqual(await centre("pink", (pen) => pen.circle(0, 0, 9)), [0, 0, 0]);
  assert.deepEqual(await centre("navy", (pen) => pen.stamp(dot, 0, 0)), [255, 255, 255]);
  assert.deepEqual(await centre("navy", (pen) => pen.stamp(dot, 0, 0, "lime")), [0, 255, 0]);
});

Deno.test("fill, stroke, opacity and blend mix as a canvas would", async () => {
  const frame = await picture((pen) => {
    pen.rect(-30, 0, 20, 20, { fill: "red", stroke: "blue", lineWidth: 4 });
    pen.circle(0, 0, 9, { fill: "black", opacity: 0.5 });
    pen.circle(30, 0, 9, { fill: "#ff0040", blend: "lighter" });
    pen.circle(0, 30, 9, { fill: "red", blend: "multiply" });
    pen.circle(0, -30, 9, { stroke: "red" });
  }, { ...SQUARE, background: "#808080" });
  assertNear(
    [[20, 50], [10, 50], [50, 50], [80, 50], [50, 20], [50, 80]].flatMap((at) => rgb(frame, ...at)),
    [255, 0, 0, 0, 0, 255, 64, 64, 64, 255, 128, 192, 128, 0, 0, 128, 128, 128],
    1,
  );
});

Deno.test("a glow fades from its centre to its radius", async () => {
  const frame = await picture((pen) => pen.glow(0.5, -0.5, 40, "white"), {
    ...SQUARE,
    background: "black",
  });
  assertNear([50, 70, 90].map((x) => rgb(frame, x, 50)[0]), [255, 64, 0], 9);
});

Deno.test("a see-through background stays see-through, and an image covers the screen", async () => {
  const { data } = await picture((pen) => pen.circle(0, 0, 9, "red"), {
    ...SQUARE,
    background: "transparent",
  });
  assert.deepEqual([data[3], ...data.subarray(20_200, 20_204)], [0, 255, 0, 0, 255]);
  assert.deepEqual(
    rgb(await picture(() => {}, { ...SQUARE, background: await twoTone() }), 99, 0),
    [255, 0, 0],
  );
});

Deno.test("hsv goes round the colour wheel", () => {
  const colours = [[0.22, 1, 1], [0, 1, 1], [-1 / 3, 1, 1], [0.5, 0.5, 0.5], [0.1, 0, 7]];
  assert.equal(colours.map((c) => hsv(...c)).join(), "#adff00,#ff0000,#0000ff,#408080,#ffffff");
});

Deno.test("thousands of different colours are each read rightly", async () => {
  const colourOf = (i) => [i * 7 % 256, i >> 4, i * 31 % 256];
  const frame = await picture(
    (pen) => {
      for (let i = 0; i < 4000; i++) {
        pen.rect(
          i + 0.5,
          0.5,
          1,
          1,
          `#${new Uint8Array(colourOf(i)).toHex()}`,
        );
      }
      assert.throws(() => pen.rect(0, 0, 0, 0, "#12345g"), /not a colour/);
    },
    { width: 4000, height: 1 },
    SCREEN,
  );
  for (let i = 0; i < 4000; i++) assert.deepEqual(rgb(frame, i, 0), colourOf(i));
});
