import assert from "node:assert/strict";
import { forest } from "../../examples/forest.ts";
import { life } from "../../examples/life.ts";
import { paint } from "../../examples/paint.ts";
import { pong } from "../../examples/pong.ts";
import { snake } from "../../examples/snake.ts";
import { start } from "../../mod.ts";
import { assertNear, assertSameFrame, rgb } from "../support/pictures.ts";

Deno.test("the snake waits for a key, grows, takes quick turns in order, dies, and waits again", () => {
  using game = start(snake);
  const tap = (...codes) => {
    for (const code of codes) {
      game.input.keyDown(code);
      game.input.keyUp(code);
    }
  };
  const now =
    () => [game.measures.score, game.state.game$.value.body[0], game.state.game$.value.phase];
  game.step(100);
  assert.deepEqual(now(), [0, { x: -4, y: 0 }, "waiting"]);
  tap("ArrowRight");
  game.step(8);
  tap("ArrowLeft", "ArrowUp", "ArrowLeft");
  game.step(2);
  assert.deepEqual(now(), [1, { x: 3, y: 1 }, "playing"]);
  game.step(14);
  assert.deepEqual(now().slice(1), [{ x: -10, y: 1 }, "over"]);
  tap("Space");
  game.step(5);
  assert.deepEqual(now(), [0, { x: -4, y: 0 }, "waiting"]);
});

Deno.test("Paint's swatches and buttons can be clicked, and a clear can be undone", async () => {
  using app = start(paint);
  const click = (x, y) => {
    app.input.pointerMove(x, y);
    app.input.pointerDown();
    app.input.pointerUp();
    app.step();
    return app.frame();
  };
  const blank = await click(82, 570), dotted = await click(400, 300);
  assert.deepEqual([rgb(dotted, 400, 300), app.state.canvas.drawings], [[230, 57, 70], 1]);
  assertSameFrame(await click(740, 570), blank);
  assertSameFrame(await click(630, 570), dotted);
  assertSameFrame(await click(630, 570), blank);
});

Deno.test("the walker stays in sight at the highest zoom", () => {
  using walk = start(forest, { params: { trees: 2000 } });
  const { player$, camera } = walk.state;
  walk.input.wheel(-9999);
  walk.input.keyDown("ArrowDown");
  walk.step(90);
  assert.equal(camera.value.zoom, 6);
  assert.ok(camera.toScreen(player$.value).y < 500);
});

Deno.test("Life zooms as far as a pinch spreads, and its arrows pan", () => {
  using run = start(life, { params: { size: 100, density: 0, running: false } });
  run.input.wheel(-240);
  run.input.keyDown("ArrowRight");
  run.step(120);
  assert.deepEqual(run.state.camera.value, { x: 74.5, y: 49.5, zoom: 20 });
});

Deno.test("the walker stays clear of the status bar, and is in view at once after the map", async () => {
  using walk = start(forest, { params: { trees: 2000 } });
  const { player$, camera } = walk.state;
  walk.input.keyDown("ArrowDown");
  walk.step(400);
  const before = camera.toScreen(player$.value);
  assert.ok(before.y < 500);
  assert.deepEqual(rgb(await walk.frame(), 480, Math.round(before.y)), [251, 255, 217]);
  walk.input.keyDown("KeyM");
  walk.step(30);
  walk.input.keyUp("KeyM");
  walk.step();
  assertNear(camera.toScreen(player$.value), before, 1);
});

Deno.test("Pong has a beep each for a paddle, a wall and a miss", () => {
  using game = start(pong);
  for (const [x, y] of [[340, 0], [0, 289], [405, 200]]) {
    game.state.ball$.next({ x, y, vx: 360, vy: 240, radius: 9 });
    game.step(2);
  }
  assert.equal(new Set(game.sounds.map(({ sound }) => sound)).size, 3);
  assert.equal(game.sounds.length, 3);
});
