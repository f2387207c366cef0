import {
  type Model,
  overlaps,
  type Point,
  run,
  rx,
  type Scene,
  type Sim,
  simulation,
  tone,
} from "../mod.ts";

const title = "Towers";
const description = "Tap the field to build towers. The slugs find the shortest way round them.";
const options = { title, description, background: "#101820" };

const KINDS = [
  { name: "Spark", price: 10, range: 2.2, damage: 2, chill: 0, colour: "#ffc845", key: "Digit1" },
  { name: "Frost", price: 15, range: 1.6, damage: 1, chill: 2, colour: "#6fd6ff", key: "Digit2" },
];
const GATE = { x: 0, y: 6 }, HOME = { x: 15, y: 2 }, ROCK = 1, TOWER = 2;
const squelch = tone({ hz: 500, to: 120, seconds: 0.1, wave: "triangle" });
const alarm = tone({ hz: 200, to: 60, seconds: 0.4, wave: "saw" });

const TEXT = { font: "bold sans-serif", size: 24, fill: "#e8f0f2" };
const buttonAt = (x: number, y: number) => ({ x, y, width: 180, height: 60 });

type Kind = typeof KINDS[number];
type Slug = { health: number; chilledUntil: number };
type Score = { name: string; points: number };

/** A scene that plays until the last life is lost. Its result is the points. */
function battle(sim: Sim<number>) {
  const game = sim.model({ gold: 50, lives: 5, wave: 0, points: 0, kind: KINDS[0] }).value;
  const field = sim.grid(16, 9, { neighbours: 4 });
  field.fill((_, x, y) => x % 4 === 3 && x < 15 && (x + y) % 7 > 3 ? ROCK : 0);
  const slugs = sim.agents<Slug>(0);
  const towers = field.agents<Kind>(0);
  const shots$ = new rx.Subject<{ from: Point & Kind; to: Point }>();

  function* crawl(health: number) {
    const slug = slugs.add({ health, chilledUntil: 0 }, GATE);
    while (slugs.has(slug) && !overlaps(slug, HOME)) {
      const [, next] = field.path(slug, HOME)!;
      yield sim.animate(slug, next, sim.now < slug.chilledUntil ? 1 : 0.45);
    }
    if (!slugs.remove(slug)) return;
    sim.camera.shake(8, 0.3);
    sim.play(alarm);
    if (--game.lives === 0) sim.stop(game.points);
  }

  function* guard(tower: Point & Kind) {
    for (;;) {
      const slug: Slug & Point = yield () => slugs.nearest(tower, tower.range);
      shots$.next({ from: tower, to: slug });
      slug.chilledUntil = Math.max(slug.chilledUntil, sim.now + tower.chill);
      slug.health -= tower.damage;
      if (slug.health <= 0) {
        slugs.remove(slug);
        game.gold += 2;
        game.points += 10 * game.wave;
        sim.play(squelch);
      }
      yield 0.5;
    }
  }

  sim.script(function* () {
    for (;;) {
      game.wave++;
      yield 2;
      for (let n = 0; n < 4 + 2 * game.wave; n++) {
        sim.script(crawl(4 * Math.pow(1.4, game.wave)));
        yield 0.7;
      }
      yield () => slugs.size === 0;
    }
  });

  sim.pointer.down$.subscribe(({ world }) => {
    const cell = field.cellAt(world);
    if (!cell || field.at(cell) || slugs.near(cell, 1) || game.gold < game.kind.price) return;
    field.set(cell.x, cell.y, TOWER);
    const ways = field.distances(HOME);
    const blocks = [GATE, ...slugs].some((place) => ways.at(place) === Infinity);
    if (blocks) field.set(cell.x, cell.y, 0);
    else {
      game.gold -= game.kind.price;
      sim.script(guard(towers.add({ ...game.kind }, cell)));
    }
  });

  sim.camera.fit({ ...field.bounds, y: 3.6 });
  sim.view(field, (pen) => {
    for (let x = 0; x < field.columns; x++) {
      for (let y = 0; y < field.rows; y++) {
        pen.rect(x, y, 0.94, 0.94, { fill: field.get(x, y) ? "#46586a" : "#1a2a30", corner: 0.15 });
      }
    }
    pen.polyline(field.path(GATE, HOME)!, { stroke: "#4f7a6a", lineWidth: 0.1, dash: [0, 0.25] });
    pen.circle(GATE.x, GATE.y, 0.36, { fill: "black", stroke: "#ff6b8b", lineWidth: 0.08 });
    pen.glow(HOME.x, HOME.y, 1.6, "#b9e84c");
    pen.circle(HOME.x, HOME.y, 0.3, "#eaffb0");
  });
  sim.view(shots$, (pen, { from, to }) => {
    pen.polyline([from, to], { stroke: from.colour, lineWidth: 0.08 });
  }, { fade: 0.08 });
  sim.view((pen) => {
    for (const { x, y, range, colour } of towers) {
      pen.circle(x, y, range, { fill: colour, opacity: 0.05 });
      pen.circle(x, y, 0.26, { fill: colour, stroke: "#101820", lineWidth: 0.08 });
    }
    for (const { x, y, health, chilledUntil } of slugs) {
      const radius = Math.min(0.42, 0.16 + 0.04 * Math.sqrt(health));
      pen.circle(x, y, radius, sim.now < chilledUntil ? "#b9a8ff" : "#ff6b8b");
      for (const side of [-0.08, 0.08]) pen.circle(x + side, y + 0.05, 0.045, "#101820");
    }
  });
  sim.view((pen) => {
    pen.text(`Wave ${game.wave}`, 80, 30, TEXT);
    pen.text(`${game.gold} gold`, 290, 30, { ...TEXT, fill: "#ffc845" });
    pen.text(`${game.points} points`, 510, 30, TEXT);
    pen.text("♥ ".repeat(game.lives), 715, 30, { ...TEXT, fill: "#ff6b8b" });
  }, { space: "screen" });

  KINDS.forEach((kind, n) => {
    const fill = () => game.kind === kind ? kind.colour : "#2c3b49";
    sim.button(`${kind.name} ${kind.price}`, buttonAt(110 + 200 * n, 552), { key: kind.key, fill })
      .subscribe(() => game.kind = kind);
  });
  return { game, slugs, towers, pause: sim.button("Pause", buttonAt(690, 552), { key: "KeyP" }) };
}

/** Covers the screen with a heading, and ends its scene when the button is pressed. */
function card(sim: Sim, heading: string, label: string, key: string) {
  sim.view((pen) => {
    pen.rect(400, 300, 800, 600, "#101820a8");
    pen.glow(400, 110, 260, "#b9e84c30");
    pen.text(heading, 400, 110, { ...TEXT, size: 72, fill: "#b9e84c" });
  }, { space: "screen" });
  sim.button(label, buttonAt(400, 470), { key, fill: "#b9e84c" }).subscribe(() => sim.stop());
}

const menu = (best$: Model<Score[]>) => (sim: Sim) => {
  card(sim, title, "Play", "Enter");
  sim.view(best$, (pen, best) => {
    pen.text("Tap the field to build. Keep the slugs from the light.", 400, 180, { size: 20 });
    best.forEach(({ name, points }, n) => {
      pen.text(`${n + 1}.  ${name}`, 240, 235 + 40 * n, { ...TEXT, align: "left" });
      pen.text(points, 560, 235 + 40 * n, { ...TEXT, align: "right" });
    });
  }, { space: "screen" });
};

const paused = (sim: Sim) => card(sim, "Paused", "Go on", "KeyP");

/** A scene that takes the name for a score. */
const signing = (score: Score) => (sim: Sim) => {
  card(sim, `${score.points} points`, "Done", "Enter");
  sim.keys.typed$.subscribe((typed) => {
    if (typed === "\n") sim.stop();
    else if (typed === "\b") score.name = [...score.name].slice(0, -1).join("");
    else if (score.name.length < 10) score.name += typed;
  });
  sim.view((pen) => {
    pen.text("Type your name", 400, 240, TEXT);
    pen.text(`${score.name}_`, 400, 310, { ...TEXT, size: 48, fill: "#ffc845" });
  }, { space: "screen" });
};

export const towers = simulation(options, (sim) => {
  const best$ = sim.saved<Score[]>("best", []);
  let game: Scene<ReturnType<typeof battle>, number>;
  sim.script(function* () {
    for (;;) {
      game = sim.scene(battle);
      for (let cover = menu(best$); !game.done; cover = paused) {
        game.pause();
        yield sim.scene(cover);
        game.resume();
        // This wait also ends when the button goes, with its battle.
        yield game.state.pause;
      }
      const score = { name: "", points: yield* game };
      yield sim.scene(signing(score));
      best$.next([...best$.value, score].sort((a, b) => b.points - a.points).slice(0, 5));
    }
  });
  return { best$, game: () => game };
});

if (import.meta.main) await run(towers);
