import assert from "node:assert/strict";
import { platformer } from "../../examples/platformer.ts";
import { runOf } from "../../instance.ts";
import { record, replay, start } from "../../mod.ts";
import { notesIn, soundOf } from "../support/audio.ts";
import { DESKTOP, desktop } from "../support/desktop.ts";
import { tapKey } from "../support/hands.ts";
import { openPhone } from "../support/phone.ts";
import { assertNear, inkBox, rgb } from "../support/pictures.ts";
import { example, exportPage, folder, runProgram, testWith, until } from "../support/system.ts";

const SKY = "143,211,255";

const heroOf = (game) => game.state.game().state.value.hero;

/** Leaves the banner, runs to the right until the level ends, and jumps at each of these places. */
function runRight(game, jumps) {
  const level = game.state.game();
  tapKey(game, "Space");
  game.input.keyDown("ArrowRight");
  for (let tick = 0; tick < 1500 && !level.done; tick++) {
    const hero = heroOf(game);
    if (hero.standing && hero.x > jumps[0]) {
      jumps.shift();
      tapKey(game, "Space");
    } else game.step();
  }
  game.input.keyUp("ArrowRight");
  return level.result;
}

const effectsOf = (game) => game.sounds.filter(({ volume }) => volume === 1);

Deno.test("the platformer waits at its title, and its hero faces the way that it runs", async () => {
  using game = start(platformer);
  game.step(60);
  assert.ok(game.state.game().paused);
  tapKey(game, "Space");
  // The peak of the cap sticks out in front.
  const peak = async () => {
    const cap = inkBox(await game.frame(), (...colour) => colour.join() === "18,128,138");
    return Math.round((cap.left + cap.right) / 2 - 48 * (heroOf(game).x + 0.5));
  };
  game.step(5);
  assertNear(await peak(), 3, 1);
  tapKey(game, "ArrowLeft");
  assertNear(await peak(), -3, 1);
  assert.equal(heroOf(game).y, 2);
});

Deno.test("P pauses a jump and the music, and both go on from where they were", () => {
  const played = (pause) => {
    using game = start(platformer);
    tapKey(game, "Space");
    game.step(20);
    tapKey(game, "Space");
    if (pause) tapKey(game, "KeyP"), game.step(100), tapKey(game, "KeyP");
    game.step(pause ? 14 : 15);
    return [heroOf(game).y, game.sounds.map(({ sound }) => sound.name)];
  };
  assert.deepEqual(played(true), played(false));
});

Deno.test("a slime ends the game with a shake, the best score stays, and both levels can be won", async () => {
  using game = start(platformer);
  const recording = record(game), { best$, score$ } = game.state;
  assert.equal(runRight(game, []), false);
  assert.deepEqual(effectsOf(game).map(({ sound }) => sound.name), [
    "1320 Hz",
    "1320 Hz",
    "300 Hz",
  ]);
  const { camera } = runOf(game).stage, middle = camera.toScreen(camera.value);
  assert.ok(Math.hypot(middle.x - 384, middle.y - 216) > 0.5);
  assert.deepEqual([best$.value, score$.value], [2, 0]);

  assert.equal(runRight(game, [16, 33, 39, 44, 53]), true);
  assert.ok(score$.value > 2);
  assert.equal(runRight(game, [5, 14, 20, 30, 42]), true);
  using again = replay(platformer, recording.text());
  again.step(again.length);
  assert.deepEqual(await again.frame(), await game.frame());
});

testWith(
  [...DESKTOP, "ffmpeg"],
  "it is played in a window, and exports as a video with sound",
  async () => {
    await using x = await desktop();
    using dir = folder();
    const tape = dir.file("a.jsonl"), video = dir.file("a.mp4");
    await using app = await x.open(example("platformer"), ["--record", tape]);
    const banner = async () => rgb(await app.screenshot(), 180, 150)[2] < 128;
    await until("the title shows", banner);
    await x.xdotool("key space");
    await until("it begins", async () => !await banner());
    await x.xdotool("keydown Right");
    await until("it is over", banner);
    app.kill("SIGINT");
    assert.equal((await app.done).code, 0);

    using again = replay(platformer, dir.read("a.jsonl"));
    again.step(again.length);
    assert.equal(again.state.best$.value, 2);
    const args = ["--replay", tape, "--out", video, "--fps", "20", "--scale", "0.25"];
    assert.equal((await runProgram(example("platformer"), args)).err, "");
    // The difference between samples leaves out the low notes of the music.
    const treble = (await soundOf(video)).map((sample, n, all) => 2 * (sample - (all[n - 1] ?? 0)));
    const coins = notesIn(treble).slice(0, 2);
    assertNear(
      coins.map(({ time }) => time),
      effectsOf(again).slice(0, 2).map(({ time }) => time),
      0.01,
    );
    // The music hides a few of the faint turns as the tone dies away.
    assertNear(coins[0].hz, 1320, 130);
  },
);

testWith(
  ["chromium"],
  "it is played by touch on a phone, running and jumping at once",
  async () => {
    using dir = folder();
    await using page = await openPhone(await exportPage(dir, example("platformer")));
    assert.equal(await page.keys(), "← → P Space");
    const [left, jump] = await Promise.all(["ArrowLeft", "Space"].map(page.key));
    const isSky = (x, y) => async () => await page.colourAt(x / 768, y / 432) === SKY;
    await page.press(jump);
    await page.lift();
    await until("it begins", isSky(200, 200));
    await page.press(left);
    await until("the hero is at the wall", async () => !await isSky(17, 315)());
    // A jump is soon over, so it is watched tick by tick.
    await page.keyboard.press("F6");
    await page.press(left, jump);
    await until("it jumps", async () => {
      await page.keyboard.press("F7");
      await page.settles();
      return await isSky(17, 315)();
    });
    await page.lift();
    assert.deepEqual(page.errors, []);
  },
);
