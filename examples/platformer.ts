import {
  loadImage,
  type Model,
  overlaps,
  run,
  type Scene,
  type Sim,
  simulation,
  slide,
  tone,
} from "../mod.ts";

const title = "Platformer";
const description = "The arrows run, Space jumps and P pauses. Gather coins, and reach the flag.";
const options = { title, description, width: 768, height: 432, background: "#8fd3ff" };

// @ is the hero, o a coin, s a slime and F the flag. The rest are tiles.
const LEVELS = [[
  "                                                            ",
  "                                                            ",
  "                               o o                          ",
  "          ooo                 =====           o o           ",
  "         =====     oo      o                           o    ",
  "                          ===            o   TTTT           ",
  "  @ , o o    *  s      ,         *  s   TT   ####  , s  * F ",
  "TTTTTTTTTTTTTTTTTTT  TTTTTTTTTTTTTTTTTTT##  T####TTTTTTTTTTT",
  "###################  #####################  ################",
], [
  "                                                  ",
  "                        o o o                     ",
  "                       =======           o        ",
  "             o    o              o      ===       ",
  "            ===  ===            ===               ",
  "       o                                       F  ",
  "  @ * TTT  ,  s     *    s   ,      s    *   TTTTT",
  "TTTTTT###TTTTTTTTTTTT  TTTTTTTT  TTTTTTTTTT  #####",
  "#####################  ########  ##########  #####",
]].map((rows) => rows.toReversed());
const TILES = " T#=*F,";
const isSolid = (tile: number) => "T#=".includes(TILES[tile]);

const sheet = await loadImage(new URL("platformer.png", import.meta.url), {
  frame: { width: 8, height: 8 },
});
const FRAMES = { stand: 6, run: 7, jump: 9, slime: 10, coin: 12, cloud: 16 };

const sounds = {
  jump: tone({ hz: 260, to: 620, seconds: 0.14, wave: "square" }),
  coin: tone({ hz: 1320, seconds: 0.15, wave: "triangle" }),
  squash: tone({ hz: 500, to: 100, seconds: 0.15, wave: "noise" }),
  lose: tone({ hz: 300, to: 50, seconds: 0.6, wave: "saw" }),
  win: tone({ hz: 400, to: 1600, seconds: 0.6, wave: "triangle" }),
};
const tune = [131, 196, 165, 196, 147, 220, 175, 196].map((hz) => tone({ hz, seconds: 0.25 }));

const TEXT = { font: "bold monospace", size: 22, fill: "#262b44" };

/** A scene that plays one level. Its result is whether the hero reached the flag. */
const level = (rows: string[], score$: Model<number>) => (sim: Sim<boolean>) => {
  const { camera, keys } = sim;
  const placesOf = (letter: string) =>
    rows.flatMap((row, y) => [...row].flatMap((each, x) => each === letter ? { x, y } : []));
  const map = sim.grid(rows[0].length, rows.length);
  map.fill((_, x, y) => Math.max(0, TILES.indexOf(rows[y][x])));
  // There are walls at both ends, but no ceiling and no floor.
  const walls = { against: map, solid: isSolid, inside: { ...map.bounds, height: 100 } };
  const [flag] = placesOf("F");

  const game$ = sim.model({
    hero: { ...placesOf("@")[0], vx: 0, vy: 0, width: 0.7, height: 1, facing: 1, standing: true },
    slimes: placesOf("s").map((place) => ({ ...place, radius: 0.3, home: place.x })),
    coins: placesOf("o").map((place) => ({ ...place, radius: 0.4 })),
  }, ({ hero, slimes, coins }, { dt, time }) => {
    hero.vx = 6 * keys.axis("ArrowLeft", "ArrowRight");
    hero.facing = Math.sign(hero.vx) || hero.facing;
    if (hero.standing && keys.pressed("Space")) {
      hero.vy = 17;
      sim.play(sounds.jump);
    }
    hero.vy -= 42 * dt;
    hero.standing = slide(hero, dt, walls).some(({ normal }) => normal.y > 0);

    const coin = coins.find((coin) => overlaps(hero, coin));
    if (coin) {
      coins.splice(coins.indexOf(coin), 1);
      score$.next(score$.value + 1);
      sim.play(sounds.coin);
    }

    for (const slime of slimes) slime.x = slime.home + 1.5 * Math.sin(time);
    const slime = slimes.find((slime) => overlaps(hero, slime));
    if (slime && hero.vy < 0) {
      slimes.splice(slimes.indexOf(slime), 1);
      hero.vy = 12;
      camera.shake(5, 0.2);
      sim.play(sounds.squash);
    } else if (slime || hero.y < -1) {
      camera.shake(14, 0.5);
      sim.play(sounds.lose);
      sim.stop(false);
    } else if (hero.x > flag.x) {
      sim.play(sounds.win);
      sim.stop(true);
    }
  });

  sim.script(function* () {
    for (let beat = 0;; beat++) {
      sim.play(tune[beat % tune.length], { volume: 0.5 });
      yield 0.25;
    }
  });

  camera.next({ x: 0, y: 0, zoom: 48 });
  camera.limit({ bounds: map.bounds });
  camera.follow(game$.select(({ hero }) => hero), { lag: 0.15 });

  const sprite = { width: 1, smooth: false };
  sim.view(camera, (pen, { x }) => {
    // Clouds keep up with the camera by half, and so seem far away.
    for (let i = 0; i < 8; i++) {
      pen.image(sheet, x / 2 + 5 * i - 3, 7 - i % 3, { ...sprite, frame: FRAMES.cloud, width: 2 });
    }
  });
  sim.view(map, (pen) => pen.grid(map, { tiles: sheet, min: 1, smooth: false }));
  sim.view(sim.time$, (pen, time) => {
    const { hero, slimes, coins } = game$.value;
    const cycle = (first: number, frames: number) => first + Math.floor(8 * time) % frames;
    for (const { x, y } of coins) {
      pen.image(sheet, x, y, { ...sprite, frame: cycle(FRAMES.coin, 4) });
    }
    for (const { x, y } of slimes) {
      pen.image(sheet, x, y, {
        ...sprite,
        frame: cycle(FRAMES.slime, 2),
        flipX: Math.cos(time) < 0,
      });
    }
    const onFoot = hero.vx === 0 ? FRAMES.stand : cycle(FRAMES.run, 2);
    const frame = hero.standing ? onFoot : FRAMES.jump;
    pen.image(sheet, hero.x, hero.y, { ...sprite, frame, flipX: hero.facing < 0 });
  });
  return game$;
};

/** A scene that shows a message until Space or P is pressed. */
const banner = (message: string) => (sim: Sim) => {
  sim.ticks$.subscribe(() => ["Space", "KeyP"].some((key) => sim.keys.pressed(key)) && sim.stop());
  sim.view((pen) => {
    pen.rect(384, 150, 560, 150, { fill: "#262b44e6", corner: 12 });
    pen.text(message, 384, 128, { ...TEXT, size: 52, fill: "#ffd83d" });
    pen.text("Press Space to play", 384, 186, { ...TEXT, fill: "white" });
  }, { space: "screen" });
};

export const platformer = simulation(options, (sim) => {
  const score$ = sim.model(0), best$ = sim.saved("best", 0);
  score$.subscribe((score) => best$.next(Math.max(best$.value, score)));
  sim.measure("score", score$);
  sim.view(score$, (pen, score) => {
    pen.text(`Coins ${score}   Best ${best$.value}`, 16, 24, { ...TEXT, align: "left" });
  }, { space: "screen", layer: 1 });

  let game: Scene<unknown, boolean>;

  /** Plays a level, which waits behind a banner at first and whenever P is pressed. */
  function* play(rows: string[], heading: string) {
    game = sim.scene(level(rows, score$));
    for (let message = heading; !game.done; message = "Paused") {
      game.pause();
      yield sim.scene(banner(message));
      game.resume();
      // The press that ended the banner must not pause it again.
      yield sim.ticks$;
      yield () => game.done || sim.keys.pressed("KeyP");
    }
    return yield* game;
  }

  sim.script(function* () {
    for (let heading = title;; score$.reset()) {
      const won = (yield* play(LEVELS[0], heading)) && (yield* play(LEVELS[1], "Level 2"));
      heading = `${won ? "You made it" : "Game over"}: ${score$.value}`;
    }
  });
  return { score$, best$, game: () => game };
});

if (import.meta.main) await run(platformer);
