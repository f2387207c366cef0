// Ordinary models beside plain loops, at two sizes, set-up included.

import assert from "node:assert/strict";
import { runOf } from "../instance.ts";
import { type Model, rx, type Sim, simulation, start } from "../mod.ts";
import * as fields from "./models/fields.ts";
import { bullets, physics, queues, voter } from "./models/objects.ts";
import type { Pair } from "./models/pair.ts";
import * as populations from "./models/populations.ts";
import * as spatial from "./models/spatial.ts";
import * as systems from "./models/systems.ts";
import { heading, local, race, type Side, verdict } from "./race.ts";

const AGAINST_PLAIN = { floor: 2.5, goal: 1.5, most: true }, GROWTH = { floor: 2, most: true };

async function compare(
  name: string,
  { sizes, ticks, units = (n) => n, onlyLinear, tolerance, ours, plain }: Pair,
) {
  const costs = [];
  for (const size of sizes) {
    const results = { ours: 0, plain: 0 };
    const program = simulation({}, (sim) => {
      const { tick, result } = ours(sim, size);
      if (tick) sim.ticks$.subscribe(tick);
      return result;
    });
    const times = await race(
      {
        ours: local(() => {
          using run = start(program);
          run.step(ticks);
          results.ours = run.state();
        }),
        plain: local(() => {
          const { tick, result } = plain(size);
          for (let n = 0; n < ticks; n++) tick();
          results.plain = result();
        }),
      },
      3,
      100,
    );
    if (Math.abs(results.ours / results.plain - 1) > tolerance) {
      throw new Error(`The plain ${name} gives ${results.plain}, not ${results.ours}`);
    }
    heading(`${name}, ${size}`, times.ours);
    verdict(
      `cost against a plain loop (${times.plain.toPrecision(3)} ms)`,
      times.ours / times.plain,
      "×",
      onlyLinear ? {} : AGAINST_PLAIN,
    );
    costs.push(times.ours / units(size));
  }
  verdict("cost of one, at ten times the size", costs[1] / costs[0], "×", GROWTH);
}

const stepping = (setup: (sim: Sim) => void, ticks: number): Side =>
  local(() => {
    using run = start(simulation({}, setup));
    run.step(ticks);
  });

async function nearest(): Promise<void> {
  const hunt = (herd: boolean) => (sim: Sim) => {
    const place = () =>
      herd ? { x: sim.random.normal(200, 10), y: sim.random.normal(100, 10) } : {};
    const hunters = sim.agents(10_000, () => ({})), prey = sim.agents(10_000, place);
    sim.ticks$.subscribe(() => {
      prey.step((one) => one.x += sim.random.float(-1, 1));
      hunters.step((hunter) => hunter.x += Math.sign(prey.offset(hunter, prey.nearest(hunter)!).x));
    });
  };
  const times = await race(
    { herd: stepping(hunt(true), 10), spread: stepping(hunt(false), 10) },
    3,
    100,
  );
  heading("nearest, 10,000 hunters and one herd", times.herd);
  verdict(
    `cost against spread prey (${times.spread.toPrecision(3)} ms)`,
    times.herd / times.spread,
    "×",
    AGAINST_PLAIN,
  );
}

async function completing(): Promise<void> {
  const times = await race(
    { short: stepping(bullets, 600), long: stepping(bullets, 6000) },
    3,
    100,
  );
  heading("a model for each bullet, 6,000 ticks", times.long);
  verdict("cost of a tick, against the first 600", times.long / 10 / times.short, "×", GROWTH);
}

const LEVEL = { floor: 1.2, most: true };

async function filtering(): Promise<void> {
  using run = start(simulation({}, (sim) => sim.agents(20_000, (n) => ({ ill: n % 10 === 0 }))));
  const people = run.state, list = [...people], counts = { ours: 0, plain: -1 };
  const times = await race(
    {
      ours: local(() => counts.ours = people.all.filter(({ ill }) => ill).length),
      plain: local(() => counts.plain = list.filter(({ ill }) => ill).length),
    },
    3,
    100,
  );
  assert.equal(counts.ours, counts.plain);
  heading("population.all.filter, 20,000 agents", times.ours);
  verdict("cost against a plain list", times.ours / times.plain, "×", LEVEL);
}

async function piping(): Promise<void> {
  type Game = { score: number; things: { x: number }[] };
  const playing = (listen: (game$: Model<Game>, hear: (score: number) => void) => void) =>
    local(() => {
      const heard: number[] = [];
      using run = start(simulation({}, (sim) => {
        const things = Array.from({ length: 10_000 }, (_, x) => ({ x }));
        const game$ = sim.model({ score: 0, things }, (game) => void game.score++);
        listen(game$, (score) => heard.push(score));
      }));
      run.step(100);
      assert.equal(heard.length, 101);
    });
  const times = await race(
    {
      piped: playing((game$, hear) =>
        game$.pipe(rx.map(({ score }) => score), rx.distinctUntilChanged()).subscribe(hear)
      ),
      plain: playing((game$, hear) => game$.subscribe(({ score }) => hear(score))),
    },
    3,
    100,
  );
  heading("a pipe to one field of a state with 10,000 objects, 100 ticks", times.piped);
  verdict("cost against a plain subscriber", times.piped / times.plain, "×", LEVEL);
}

async function manyViews(): Promise<void> {
  const drawing = (count: number): Side => {
    let draws = 0;
    const run = runOf(start(simulation({}, (sim) => {
      for (let y = 0; y < count; y++) {
        const ball$ = sim.model({ x: 0, y }, (ball) => void ball.x++);
        sim.view(ball$, (pen, { x, y }) => {
          draws++;
          pen.circle(x, y, 2);
        });
      }
    })))!;
    return local(() => {
      draws = 0;
      run.step();
      run.stage.refresh();
      assert.equal(draws, count);
    });
  };
  const times = await race({ few: drawing(400), many: drawing(4000) }, 3, 100);
  heading("4,000 models, each with a view: a tick and its draws", times.many);
  verdict("cost of one, against 400", times.many / 10 / times.few, "×", GROWTH);
}

const pairs = Object.entries({
  ...fields,
  ...populations,
  ...spatial,
  ...systems,
  voter,
  physics,
  queues,
});

export const jobs = {
  ...Object.fromEntries(pairs.map(([name, pair]) => [`cliffs-${name}`, () => compare(name, pair)])),
  "cliffs-nearest": nearest,
  "cliffs-filter": filtering,
  "cliffs-pipe": piping,
  "cliffs-models-with-views": manyViews,
  "cliffs-bullets": completing,
};
