import assert from "node:assert/strict";
import { epidemic } from "../../examples/epidemic.ts";
import { orbits } from "../../examples/orbits.ts";
import { snake } from "../../examples/snake.ts";
import { start } from "../../mod.ts";
import { assertNear, rgb } from "../support/pictures.ts";

Deno.test("the snake grows, takes two quick turns in order, dies at a wall, and starts again", () => {
  using game = start(snake);
  const tap = (...codes) =>
    codes.forEach((code) => (game.input.keyDown(code), game.input.keyUp(code)));
  const now = () => game.state.game$.value;
  game.step(8);
  tap("ArrowLeft", "ArrowUp", "ArrowLeft");
  game.step(2);
  assert.deepEqual([game.measures.score, now().body[0], now().over], [1, { x: 3, y: 1 }, false]);
  game.step(14);
  assert.deepEqual([now().body[0].x, now().over], [-10, true]);
  tap("Space");
  game.step();
  assert.deepEqual([game.measures.score, now().body[0], now().over], [0, { x: -3, y: 0 }, false]);
});

Deno.test("the Earth comes round in 365 days, and is drawn where it is", async () => {
  using sky = start(orbits);
  const { x, y } = sky.state.earth$.value;
  sky.step(183);
  assertNear(sky.measures["Earth to Sun (m)"], 1.521e11, 2e8);
  sky.step(182);
  const earth = sky.state.earth$.value;
  assert.ok(Math.hypot(earth.x - x, earth.y - y) < 3e9);
  const at = [480 + (earth.x - 1.8e11) / 1e9, 300 - (earth.y + 2e10) / 1e9].map(Math.floor);
  assert.deepEqual(rgb(await sky.frame(), ...at), [109, 179, 242]);
});

Deno.test("an epidemic takes most of a town, but spares the unvaccinated of a well vaccinated one", () => {
  const caught = (vaccinated) => {
    using town = start(epidemic, { params: { vaccinated } });
    town.step(10_000);
    assert.ok(town.stopped);
    return town.measures.recovered / (1000 * (1 - vaccinated));
  };
  assert.ok(caught(0) > 0.7 && caught(0.8) < 0.2);
});
