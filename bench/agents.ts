// Runs the example files themselves beside the last release and Mesa, set-up included, each time with a new seed.

import { fileURLToPath } from "node:url";
import { fireflies } from "../examples/fireflies.ts";
import { flocking } from "../examples/flocking.ts";
import { life } from "../examples/life.ts";
import { schelling } from "../examples/schelling.ts";
import { wolfSheep } from "../examples/wolf_sheep.ts";
import { type Scalar, type Simulation, start } from "../mod.ts";
import { hostLoop } from "./drawing.ts";
import {
  type Aims,
  heading,
  local,
  pythonWith,
  race,
  ratio,
  remote,
  type Side,
  verdict,
} from "./race.ts";
import { FIRST_RELEASE, releasePeer } from "./release.ts";

type Params = Record<string, Scalar>;

const MODELS = {
  "flocking": { program: flocking as Simulation, ticks: 100, measure: "alignment" },
  "schelling": { program: schelling as Simulation, ticks: 20, measure: "content" },
  "wolf-sheep": { program: wolfSheep as Simulation, ticks: 100, measure: "sheep alive" },
};

const AS_THE_RELEASE = { floor: 0.95 };

const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

/** Fails if Mesa's mean result is further from ours than chance allows. */
function checkSame(ours: number[], theirs: number[]): void {
  const spread = Math.sqrt(mean(ours.map((value) => (value - mean(ours)) ** 2)));
  const allowed = 4 * spread * Math.sqrt(1 / ours.length + 1 / theirs.length) + 1e-3;
  if (Math.abs(mean(ours) - mean(theirs)) > allowed) {
    throw new Error(`Mesa gives ${mean(theirs)}, not ${mean(ours)}`);
  }
}

/** Ark.jl took `share` of version 0.1.0's time, on the same cores. It is not at hand, so that stands for it. */
async function compare(
  model: keyof typeof MODELS,
  size: string,
  params: Params,
  ark: Aims & { share: number },
): Promise<void> {
  const { program, ticks, measure } = MODELS[model], ours: number[] = [], theirs: number[] = [];
  const python = pythonWith("mesa.discrete_space");
  await using peer = python
    ? remote(python, [fileURLToPath(new URL("peers/mesa_models.py", import.meta.url))])
    : undefined;
  await using release = releasePeer(), first = releasePeer(FIRST_RELEASE);
  const file = `examples/${model.replace("-", "_")}.ts`;
  let version = "";
  const mesa: Side | undefined = peer && {
    async time() {
      const got = await peer.ask<{ time: number; result: number; version: string }>({
        model,
        params,
        ticks,
        seed: theirs.length,
      });
      theirs.push(got.result);
      version = got.version;
      return [got.time];
    },
  };
  const times = await race(
    {
      ours: local(() => {
        using run = start(program, { params, seed: ours.length });
        run.step(ticks);
        ours.push(Number(run.measures[measure]));
      }),
      release: { time: (repeats) => release.ask({ file, params, ticks, repeats }) },
      first: { time: (repeats) => first.ask({ file, params, ticks, repeats }) },
      mesa,
    },
    5,
    200,
  );
  if (mesa) checkSame(ours, theirs);
  const results = [ours, theirs].filter((all) => all.length > 0).map((all) =>
    mean(all).toPrecision(3)
  );
  heading(`${model}, ${size}`, times.ours, ` (${measure}: ${results.join(", and in Mesa ")})`);
  ratio(`Mesa ${version}`.trim(), times.mesa, times.ours);
  ratio("the release", times.release, times.ours, AS_THE_RELEASE);
  ratio("version 0.1.0", times.first, times.ours);
  ratio("Ark.jl, by its share of that", ark.share * times.first, times.ours, ark);
}

/** Without `reach`, the example's steps have that option taken away. */
async function scaling(reach: boolean): Promise<void> {
  const flock = (count: number): Side =>
    local(() => {
      using run = start(flocking, { params: { birds: count, size: 100 * Math.sqrt(count / 200) } });
      const { birds } = run.state, { step } = birds;
      if (!reach) birds.step = (act, order) => step.call(birds, act, order);
      run.step(100);
    });
  const times = await race({ small: flock(1000), large: flock(100_000) }, 3, 300);
  heading(`flocking, 100,000 birds${reach ? "" : ", with no reach"}`, times.large);
  verdict(
    `cost of a bird against 1,000 (${times.small.toFixed(1)} ms)`,
    times.large / 100 / times.small,
    "×",
    { floor: 2, most: true },
  );
}

async function lifeTicks(): Promise<void> {
  await using release = releasePeer(), first = releasePeer(FIRST_RELEASE);
  const job = { file: "examples/life.ts", ticks: 20 };
  const times = await race({
    ours: local(() => {
      using run = start(life);
      run.step(job.ticks);
    }),
    release: { time: (repeats) => release.ask({ ...job, repeats }) },
    first: { time: (repeats) => first.ask({ ...job, repeats }) },
  });
  heading(`life, 1000×1000, ${job.ticks} ticks`, times.ours);
  ratio("the release", times.release, times.ours, AS_THE_RELEASE);
  ratio("version 0.1.0", times.first, times.ours);
}

async function frames(): Promise<void> {
  const times = await race({ life: local(hostLoop(life)), fireflies: local(hostLoop(fireflies)) });
  heading("life, 1000×1000, a tick and its frame", times.life);
  verdict("a second", 1000 / times.life, "", { floor: 60 });
  heading("fireflies, a tick and its frame", times.fireflies);
}

const herds = (
  size: number,
  sheep: number,
  wolves: number,
  regrowth: number,
  breed: number,
): Params => (
  { size, sheep, wolves, regrowth, "sheep breed": breed, "wolves breed": breed / 2 }
);

export const jobs = {
  "agents-flocking-small": () =>
    compare("flocking", "small", { birds: 200, size: 100, sight: 5 }, {
      share: 1.03,
      floor: 1,
      goal: 2,
    }),
  "agents-flocking-large": () =>
    compare("flocking", "large", { birds: 400, size: 150, sight: 15 }, {
      share: 1.14,
      floor: 1,
      goal: 2,
    }),
  "agents-schelling-small": () =>
    compare("schelling", "small", { agents: 1000, size: 40, radius: 1, alike: 3 }, {
      share: 0.52,
      floor: 0.6,
      goal: 2,
    }),
  "agents-schelling-large": () =>
    compare("schelling", "large", { agents: 8000, size: 100, radius: 2, alike: 8 }, {
      share: 0.59,
      floor: 0.6,
      goal: 2,
    }),
  "agents-wolves-small": () =>
    compare("wolf-sheep", "small", herds(25, 60, 40, 20, 0.2), {
      share: 0.28,
      floor: 0.27,
      goal: 1,
    }),
  "agents-wolves-large": () =>
    compare("wolf-sheep", "large", herds(100, 1000, 500, 10, 0.4), {
      share: 0.24,
      floor: 0.27,
      goal: 1,
    }),
  "agents-scaling": () => scaling(true),
  "agents-no-reach": () => scaling(false),
  "agents-life": lifeTicks,
  "agents-frames": frames,
};
