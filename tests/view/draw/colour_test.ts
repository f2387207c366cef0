import assert from "node:assert/strict";
import { gradient, hsv, mix, shape } from "../../../mod.ts";
import { assertNear, begin, picture, rgb } from "../../support/pictures.ts";

const SQUARE = { width: 100, height: 100 };
const along = (y) => [{ x: -50, y }, { x: 50, y }];

Deno.test("every colour of CSS is read", () => {
  const colours = {
    " RebeccaPurple ": "#663399",
    "#F008": "#ff000088",
    "rgb(255 0 0 / 50%)": "#ff000080",
    "rgba(1, 2, 3, 1)": "#010203",
    "hsl(120deg 100% 25%)": "#008000",
    "hwb(240 0% 0%)": "#0000ff",
    "lab(54.29 80.8 69.89)": "#ff0000",
    "lch(29.57% 131.2 301.36)": "#0000ff",
    "oklch(1 0 0)": "#ffffff",
    "color(srgb 1 0.4 0)": "#ff6600",
    "color(srgb-linear 0.2159 0.2159 0.2159)": "#808080",
    "color(display-p3 0 1 0)": "#00ff00",
    "color-mix(in srgb, red 20%, blue)": "#3300cc",
    "color-mix(in srgb, 20% red, rgb(0, 0, 255) 20%)": "#80008066",
    "color-mix(in hsl longer hue, red, blue)": "#00ff00",
    "color-mix(in oklab, black, color-mix(in srgb, white, white))": "#636363",
  };
  for (const [css, hex] of Object.entries(colours)) assert.equal(mix(css, css, 0), hex, css);
  for (
    const css of [
      "123",
      "lab(1 2)",
      "color-mix(in rgb, red, blue)",
      "color-mix(red)",
      "rgb(",
      "constructor",
    ]
  ) {
    assert.throws(() => mix(css, "red", 0), /is not a colour/, css);
  }
});

Deno.test("mix goes from one colour to another, and hsv takes an opacity", () => {
  const mixed = [-1, 0.2, 2].map((t) => mix("red", "blue", t));
  assert.deepEqual(mixed, ["#ff0000", "#cc0033", "#0000ff"]);
  assert.equal(mix("red", "transparent", 0.5), "#ff000080");
  assert.equal(hsv(0, 1, 1.3, 0.5), "#ff000080");
  assert.throws(() => hsv(200, 80, 100), /Write hsv\(200 \/ 360, 80 \/ 100, 100 \/ 100\)/);
});

Deno.test('"none" leaves out a fill or a stroke', async () => {
  const frame = await picture((pen) => {
    pen.rect(-30, 0, 20, 20, { fill: "none", stroke: "red", lineWidth: 4 });
    pen.rect(0, 0, 20, 20, { fill: "blue", stroke: "none", lineWidth: 4 });
    pen.rect(30, 0, 20, 20, { fill: "none", stroke: "none" });
  }, SQUARE);
  const seen = [10, 20, 39, 50, 70, 80].map((x) => rgb(frame, x, 50).join());
  assert.deepEqual(seen, [
    "255,0,0",
    "255,255,255",
    "255,255,255",
    "0,0,255",
    "255,255,255",
    "255,255,255",
  ]);
});

Deno.test("a gradient serves as a fill, a stroke, a text's or a stamp's colour and a background", async () => {
  const paint = gradient(...along(0), ["red", "blue"]),
    bar = shape((pen) => pen.rect(5, 0, 9, 200, { angle: 1.57 }));
  const draws = [
    (pen) => pen.rect(9, 0, 200, 20, paint),
    (pen) => pen.line(-60, 0, 90, 0, { stroke: paint, lineWidth: 9 }),
    (pen) => pen.text("███", 0, 0, { fill: paint, size: 60 }),
    (pen) => pen.stamp(bar, 7, 0, { fill: paint, scale: 2 }),
  ];
  const frames = await Promise.all(draws.map((draw) => picture(draw, SQUARE)));
  for (const frame of [...frames, await picture(() => {}, { ...SQUARE, background: paint })]) {
    assertNear([...rgb(frame, 20, 50), ...rgb(frame, 80, 50)], [203, 0, 52, 50, 0, 205], 3);
  }
});

Deno.test("a gradient follows the camera, and fades to transparent without turning grey", async () => {
  const circle = { x: 10, y: 10, radius: 20 };
  using instance = begin((sim) => {
    sim.camera.next({ x: 0, y: 0, zoom: 2 });
    sim.view((pen) => pen.rect(0, 0, 99, 99, gradient(circle, ["red", "transparent"])));
  }, { width: 101, height: 101 });
  const frame = await instance.frame();
  assertNear([70, 50, 29].flatMap((x) => rgb(frame, x, 30)), [
    255,
    0,
    0,
    255,
    128,
    128,
    255,
    255,
    255,
  ], 6);
});
