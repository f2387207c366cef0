import assert from "node:assert/strict";
import { runOf } from "../../../../instance.ts";
import { hsv, shape } from "../../../../mod.ts";
import { loadGraphics } from "../../../../platform/graphics.ts";
import { Painter } from "../../../../view/render/painter.ts";
import { assertNear, assertSameFrame, begin, picture, rgb } from "../../../support/pictures.ts";
import { SIZE } from "../../../support/scenes.ts";

Deno.test("ever new sizes, colours and angles keep the sprite cache bounded, and frames right", async () => {
  const draw = (pen, count) => {
    pen.circle(0, 0, 40, "teal");
    for (let i = 0; i < 24; i++) {
      const style = { fill: hsv(i / 24, 1, 1), angle: i + count };
      pen.rect(i * 6 - 70, i % 4 * 20 - 30, 4 + count % 40 / 2, 4 + count / 40, style);
    }
  };
  using instance = begin(
    (sim) => void sim.view(sim.ticks$, (pen, { count }) => draw(pen, count)),
    SIZE,
  );
  const painter = new Painter(await loadGraphics(), runOf(instance).stage, 1);
  const { id } = painter.sprites.pool;
  let most = 0, emptied = false;
  while (!emptied) {
    instance.step();
    painter.paint();
    emptied = painter.sprites.bytes < most;
    most = Math.max(most, painter.sprites.bytes);
    assert.ok(most < 70e6 && instance.stats.ticks < 2000);
  }
  assert.notEqual(painter.sprites.pool.id, id, "threads must be told to copy the sprites again");
  const fresh = await picture((pen) => draw(pen, instance.stats.ticks), SIZE);
  assertSameFrame({ ...painter.frame, data: painter.frame.bytes }, fresh);
});

Deno.test("copies of a stamp in many colours each have their own", async () => {
  const badge = shape((pen) => {
    pen.circle(0, 0, 3);
    pen.circle(0, 0, 0.5, "black");
  });
  const colourOf = (n) => [n % 16 * 17, (n >> 4) * 17, 99];
  const placeOf = (n) => [n % 16 * 8 + 4, (n >> 4) * 8 + 4];
  const draw = (pen) => {
    for (let n = 0; n < 256; n++) pen.stamp(badge, ...placeOf(n), `rgb(${colourOf(n)})`);
  };
  const frame = await picture(draw, { width: 128, height: 128 }, { space: "screen" });
  for (let n = 0; n < 256; n++) {
    const [x, y] = placeOf(n);
    assertNear(rgb(frame, x + 1, y), colourOf(n), 8);
  }
});

Deno.test("a stamp whose part has a blend still blends when it is repeated", async () => {
  const filter = shape((pen) => pen.circle(0, 0, 5, { fill: "cyan", blend: "multiply" }));
  const frame = await picture((pen) => [-20, 0, 20].forEach((x) => pen.stamp(filter, x, 0)), {
    width: 64,
    height: 32,
    background: "yellow",
  });
  assert.deepEqual(rgb(frame, 32, 16), [0, 255, 0]);
});

Deno.test("translucent stamps of several parts each have their own fill", async () => {
  const pair = shape((pen) => [-2, 2].forEach((x) => pen.circle(x, 0, 3)));
  const fills = ["#f00", "#0f0", "#00f"];
  const draw = (pen) =>
    fills.forEach((fill, i) => pen.stamp(pair, 20 * i, 0, { fill, opacity: 0.5 }));
  const frame = await picture(draw, { width: 100, height: 20, background: "black" });
  fills.forEach((_, i) => assertNear(rgb(frame, 47 + 20 * i, 10), [0, 0, 0].with(i, 128), 2));
});
