import assert from "node:assert/strict";
import { bouncing } from "../../examples/bounce.ts";
import { firefly } from "../../examples/firefly.ts";
import { forest } from "../../examples/forest.ts";
import { paint } from "../../examples/paint.ts";
import { pong } from "../../examples/pong.ts";
import { sunset } from "../../examples/sunset.ts";
import { start } from "../../mod.ts";
import { assertNear, assertSameFrame, inkBox, rgb } from "../support/pictures.ts";

Deno.test("the firefly draws 31 times in a cycle, and peaks at 4.5 s", async () => {
  using fly = start(firefly);
  await fly.frame();
  for (let tick = 1; tick <= 150; tick++) {
    fly.step();
    const frame = await fly.frame();
    if (tick !== 135) continue;
    assert.deepEqual([fly.state.brightness$.value, rgb(frame, 500, 500)], [1, [173, 255, 0]]);
    assert.deepEqual(inkBox(frame, (_, g) => g > 0), {
      left: 300,
      top: 300,
      right: 700,
      bottom: 700,
    });
  }
  assert.deepEqual([fly.stats.draws, fly.state.brightness$.value], [31, 0.1]);
});

Deno.test("the ball is at (65, 130) after 60 ticks, and reaches all four edges", async () => {
  using game = start(bouncing);
  const ball = game.state.ball$.value, xs = [], ys = [];
  game.step(60);
  assertNear([ball.x, ball.y], [65, 130]);
  assert.deepEqual(rgb(await game.frame(), 290, 95), [0, 0, 255]);
  for (let i = 0; i < 200; i++) game.step(), xs.push(ball.x), ys.push(ball.y);
  assertNear([xs, ys].flatMap((all) => [Math.min(...all), Math.max(...all)]), [
    -215,
    215,
    -215,
    215,
  ]);
});

Deno.test("both of Pong's paddles move at once, and stop at the edge", () => {
  using game = start(pong);
  game.input.keyDown("KeyW");
  game.input.keyDown("ArrowDown");
  game.step(10);
  assertNear([game.state.left$.value.y, game.state.right$.value.y], [80, -80]);
  game.step(100);
  assert.deepEqual([game.state.left$.value.y, game.state.right$.value.y], [250, -250]);
});

Deno.test("Pong's ball comes back off a paddle and a wall, and a miss scores", async () => {
  using game = start(pong);
  const { ball$ } = game.state, put = (ball) => ball$.next({ radius: 9, ...ball });
  put({ x: 340, y: 0, vx: 360, vy: 0 });
  game.step(2);
  assert.equal(ball$.value.vx, -360);
  put({ x: 0, y: 289, vx: 360, vy: 240 });
  await game.frame();
  game.step();
  await game.frame();
  assert.deepEqual([ball$.value.vy, game.stats.draws], [-240, 6]);
  put({ x: 405, y: 200, vx: 360, vy: 0 });
  game.step();
  await game.frame();
  assert.deepEqual([game.measures, ball$.value.x, game.stats.draws], [{ left: 1, right: 0 }, 0, 8]);
});

Deno.test("the sun sinks behind the hills, and stays down when the cloud starts again", async () => {
  using evening = start(sunset);
  const sun = async () => inkBox(await evening.frame(), (...c) => c.join() === "255,243,196");
  const { top } = await sun();
  evening.step(580);
  assert.equal(evening.state.cloud$.value, 500);
  evening.step();
  assert.equal(evening.state.cloud$.value, -80);
  evening.step(19);
  assertNear((await sun()).top, top + 20, 1);
  evening.step(60 * 60);
  assert.equal((await sun()).top, Infinity);
});

Deno.test("the walker is as fast on a diagonal, and the camera stays in the forest", async () => {
  using walk = start(forest, { params: { trees: 1000 } });
  const { player$, camera, world } = walk.state;
  walk.input.keyDown("ArrowRight");
  walk.input.keyDown("ArrowUp");
  walk.step(60);
  assertNear(Math.hypot(player$.value.x, player$.value.y), 300);
  walk.step(600);
  assertNear(camera.visible.x + camera.visible.width / 2, world.width / 2);
  walk.input.wheel(-100);
  walk.step();
  assert.ok(camera.value.zoom > 1.3);
  walk.input.keyDown("KeyM");
  walk.step();
  assertNear(camera.visible, world);
  assert.ok(inkBox(await walk.frame(), (r, g) => g > 100 && r < 90).left < 10);
});

Deno.test("a fast stroke has no gaps, and can be undone or cleared", async () => {
  using app = start(paint);
  const { input } = app, blank = await app.frame();
  const tap = (code) => (input.keyDown(code), input.keyUp(code), app.step());
  const stroke = (y) => {
    input.pointerMove(100, y);
    input.pointerDown();
    for (const x of [300, 700]) input.pointerMove(x, y);
    input.pointerUp();
    app.step();
  };
  stroke(100);
  const one = await app.frame();
  tap("Digit2");
  stroke(200);
  const two = await app.frame();
  for (let x = 100; x < 700; x++) assertNear(rgb(two, x, 200), [230, 57, 70], 1);
  tap("Digit1");
  tap("KeyZ");
  assertSameFrame(await app.frame(), one);
  tap("KeyC");
  assertSameFrame(await app.frame(), blank);
});
