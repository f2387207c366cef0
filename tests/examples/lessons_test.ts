import assert from "node:assert/strict";
import { fourier } from "../../examples/fourier.ts";
import { projectile } from "../../examples/projectile.ts";
import { snowflake } from "../../examples/snowflake.ts";
import { runOf } from "../../instance.ts";
import { start } from "../../mod.ts";
import { assertNear, inkBox, rgb } from "../support/pictures.ts";

Deno.test("the snowflake is seen being drawn, closes, and is filled within 10 s at any depth", async () => {
  for (const depth of [0, 4, 7]) {
    using lesson = start(snowflake, { params: { depth } });
    const { turtle } = lesson.state, lit = async () => inkBox(await lesson.frame(), (r) => r > 100);
    assertNear([turtle.x, turtle.y], [-240, 139], 1e-6);
    lesson.step(60);
    assert.ok((await lit()).bottom < 200);
    lesson.step(540);
    assert.deepEqual([turtle.busy, rgb(await lesson.frame(), 400, 300)], [false, [43, 95, 163]]);
    assertNear((await lit()).bottom, 577, 2);
  }
});

Deno.test("the projectile flies its parabola, with its arrows and its chart in the picture", async () => {
  using lesson = start(projectile, { params: { "speed (m/s)": 20, "angle (degrees)": 30 } });
  lesson.step(30);
  const { x, y, vy } = lesson.state.ball$.value, vx = 10 * Math.sqrt(3);
  assertNear([x, y, vy], [vx / 2, 5 - 9.8 / 8, 5.1]);
  const frame = await lesson.frame();
  const at = (x, y) => Object.values(runOf(lesson).stage.camera.toScreen({ x, y })).map(Math.floor);
  assert.deepEqual(rgb(frame, ...at(x + vx / 3, y)), [31, 119, 208]);
  assert.deepEqual(rgb(frame, ...at(x, y + vy / 4)), [214, 64, 58]);
  const red = inkBox(frame, (r, g) => r > 200 && g < 100);
  assert.ok(red.right > 850 && red.top < 100, "the chart's line reaches the present");
});

Deno.test("drag shortens the throw, and the ball is thrown again when it lands", () => {
  const range = (drag) => {
    using lesson = start(projectile, { params: { "drag (1/m)": drag } });
    const places = [];
    lesson.state.ball$.subscribe(({ x }) => places.push(x));
    lesson.step(300);
    assert.ok(places.lastIndexOf(0) > 0);
    return Math.max(...places);
  };
  assertNear(range(0), 24 * 24 * Math.sin(110 * Math.PI / 180) / 9.8, 0.3);
  assert.ok(range(0.02) < 35);
});

Deno.test("Fourier's circles are added in steps, and the last caption is up within its 20 s", () => {
  using lesson = start(fourier);
  const { circles, caption } = lesson.state, counts = [];
  for (const seconds of [5, 4, 3, 8]) {
    lesson.step(60 * seconds);
    counts.push(circles.length);
  }
  assert.deepEqual(counts, [1, 2, 3, 20]);
  assertNear(circles.map(({ radius, speed }) => radius * speed), Array(20).fill(110));
  assert.deepEqual(caption, { text: "sin t + sin 3t / 3 + sin 5t / 5 + …", opacity: 1 });
});
