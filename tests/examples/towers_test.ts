import assert from "node:assert/strict";
import { towers } from "../../examples/towers.ts";
import { record, replay, start } from "../../mod.ts";
import { tap, tapKey } from "../support/hands.ts";

const build = (run, x, y) => tap(run, 25 + 50 * x, 480 - 50 * y);

Deno.test("Towers is played by taps alone, from its title to a name in its table, and replays", () => {
  using run = start(towers);
  const recording = record(run), battle = run.state.game(), { game, slugs } = battle.state;
  build(run, 2, 6);
  tap(run, 400, 470);
  assert.deepEqual([battle.paused, game.gold], [false, 50]);
  for (const [x, y] of [[2, 6], [5, 5], [6, 6]]) build(run, x, y);
  tap(run, 310, 552);
  build(run, 4, 3);
  build(run, 9, 7);
  assert.equal(battle.state.towers.all.map(({ name }) => name).join(), "Spark,Spark,Spark,Frost");
  run.step(200);
  tap(run, 690, 552);
  const places = JSON.stringify(slugs.all);
  run.step(100);
  assert.ok(slugs.size > 0 && JSON.stringify(slugs.all) === places);
  tap(run, 400, 470);
  while (!battle.done) run.step();
  assert.ok(game.wave > 2 && game.points > 6 && game.lives === 0);
  run.input.type("Zoe\bë the third");
  tap(run, 400, 470);
  assert.deepEqual(run.state.best$.value, [{ name: "Zoë the th", points: game.points }]);
  using again = replay(towers, recording.text());
  again.step(again.length);
  assert.deepEqual(again.state.best$.value, run.state.best$.value);
});

Deno.test("slugs walk round towers, and no tower may close the last way", () => {
  using run = start(towers);
  const { game, slugs, towers: built } = run.state.game().state;
  tapKey(run, "Enter");
  Object.assign(game, { gold: 1000, wave: 30 });
  for (let y = 0; y < 9; y++) build(run, 1, y);
  build(run, 0, 6);
  build(run, 15, 2);
  assert.deepEqual([built.size, game.gold], [8, 920]);
  run.step(120);
  const [slug] = slugs;
  while (slug.x < 1) run.step();
  assert.equal(slug.y, 8);
});
