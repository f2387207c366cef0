import { whole } from "./errors/checks.ts";
import { mistake } from "./errors/mistake.ts";
import type { AgentsOptions } from "./model/agents/agents.ts";
import { SpacePopulation } from "./model/agents/space_population.ts";
import type { Box } from "./math/geometry.ts";
import { makeGrid } from "./model/grids/number_grid.ts";
import { stepTogether } from "./model/grids/step_together.ts";
import { Buttons } from "./input/buttons.ts";
import { Dragger } from "./input/drag.ts";
import { InputQueue } from "./input/queue.ts";
import { Keyboard } from "./input/keys.ts";
import { Measures } from "./measure/measures.ts";
import { ModelSubject } from "./model/model.ts";
import { type Noise, noiseOf } from "./math/noise.ts";
import { Params } from "./input/params.ts";
import { Mouse } from "./input/pointer.ts";
import { SeededRandom } from "./math/random.ts";
import { LAST_SEED } from "./math/seeds.ts";
import { noteRead } from "./scheduler/reads.ts";
import { Saved } from "./model/saved.ts";
import { Tables } from "./measure/tables.ts";
import { World } from "./model/world.ts";
import type { HostOptions } from "./run.ts";
import { Clock } from "./scheduler/clock.ts";
import { Scheduler } from "./scheduler/scheduler.ts";
import { currentZone } from "./scheduler/zone.ts";
import { Servers } from "./model/scripts/resource.ts";
import { LiveScene } from "./model/scripts/scene.ts";
import { Script } from "./model/scripts/script.ts";
import { Animation } from "./view/animate.ts";
import type { Sim, Simulation } from "./simulation.ts";
import { Soundtrack } from "./sound/soundtrack.ts";
import { LiveButton } from "./view/button.ts";
import { Charts } from "./view/chart/chart.ts";
import { parseColour } from "./view/draw/colour.ts";
import { CameraSubject } from "./view/camera/camera.ts";
import { Hints } from "./view/views/hints.ts";
import { type Screen, Stage } from "./view/views/stage.ts";
import { makeTurtle } from "./view/turtle/turtle.ts";
import { type Ease, tween } from "./view/tween.ts";

type Setup = (sim: Sim) => unknown;

/** The parts of one run, joined to each other and to `sim`. */
export abstract class Wiring {
  readonly seed: number;
  readonly clock: Clock;
  readonly world: World;
  readonly params: Params;
  readonly series: Measures;
  readonly tables: Tables;
  readonly charts: Charts;
  readonly random: SeededRandom;
  readonly mouse: Mouse;
  readonly input: InputQueue;
  readonly stage: Stage;
  readonly soundtrack: Soundtrack;
  readonly saved: Saved;
  readonly #noise: Noise;
  readonly #bounds: Box;

  constructor(simulation: Simulation, options: HostOptions) {
    const { drawn = true, headless = false, onHint } = options;
    const { width, height, rate, background, seed } = simulation.options;
    this.seed = pickSeed(options.seed ?? seed);
    const math = options.nativeMath ? undefined : { random: () => this.random.float() };
    const clock = this.clock = new Clock(new Scheduler(rate, math));
    const world = this.world = new World(clock);
    this.#bounds = Object.freeze({ x: 0, y: 0, width, height });
    const screen = {
      width,
      height,
      background: typeof background === "string"
        ? parseColour("background", background)
        : background as Screen["background"],
    };
    const camera = new CameraSubject(world, screen, () => this.mouse);
    const buttons = new Buttons();
    this.mouse = new Mouse(clock, { x: width / 2, y: height / 2 }, camera, buttons);
    this.params = new Params(clock, options.params ?? {});
    this.series = new Measures(world);
    this.tables = new Tables(world);
    this.charts = new Charts(world, this.series, drawn, simulation.options.timeUnit);
    this.random = new SeededRandom(this.seed, () => clock.checkCaller("sim.random"));
    this.saved = new Saved(world, options.saved);
    this.input = new InputQueue(new Keyboard(clock, buttons), this.mouse, this.params, this.saved);
    this.stage = new Stage(world, screen, camera, drawn);
    this.stage.hints = onHint && new Hints(clock, this.stage.views, !headless, onHint);
    this.#noise = noiseOf(this.seed);
    this.soundtrack = new Soundtrack(() => clock.now);
    clock.scheduler.sealed = headless;
  }

  abstract stop(): void;

  /** What the `setup` of the run or of a scene is given. */
  protected makeSim(world: World, stop: (result: unknown) => void): Sim {
    const { stage, random, series } = this, { clock, time } = world, bounds = this.#bounds;
    const { mouse, input: { keyboard } } = this;
    /** Wraps `make` so that its result belongs to this run or scene, whoever calls it. */
    const owning = <Args extends unknown[], T>(name: string, make: (...args: Args) => T) => {
      const call = `sim.${name}`;
      return (...args: Args): T => {
        clock.checkChange(call);
        return currentZone() === clock ? make(...args) : clock.inZone(() => make(...args));
      };
    };
    /** Hosts list these as a run begins, so a scene cannot add to them. */
    const ofRun = <Make>(name: string, make: Make): Make => {
      if (!clock.parent) return make;
      return (() => {
        throw mistake(
          `sim.${name}`,
          "a scene cannot declare one. Declare it in the simulation's own setup.",
        );
      }) as Make;
    };
    return {
      width: bounds.width,
      height: bounds.height,
      bounds,
      seed: this.seed,
      noise: this.#noise,
      random,
      keys: keyboard,
      pointer: mouse,
      camera: stage.camera,
      ticks$: clock.ticks$,
      time$: time,
      get now(): number {
        noteRead(time);
        return clock.now;
      },
      stop: owning("stop", stop),

      after: owning("after", (seconds, act) => clock.after(seconds, act)),
      script: owning("script", (steps) => new Script(clock, steps)) as Sim["script"],
      scene: owning("scene", (setup) => this.#startScene(world, setup as Setup)) as Sim["scene"],
      resource: (capacity) => new Servers(clock, capacity),
      animate: owning(
        "animate",
        (thing: unknown, to: unknown, seconds: number, ease?: Ease) =>
          new Animation(clock, thing, to, seconds, ease),
      ),
      tween: <T>(from: T, to: T, seconds: number, ease?: Ease) =>
        tween(clock, from, to, seconds, ease),

      model: owning(
        "model",
        (initial, update, options) => new ModelSubject(world, initial, update, options),
      ),
      saved: (name, initial) => this.saved.declare(world, name, initial),
      agents: <T extends object>(
        count: number,
        make?: (index: number) => T,
        options?: AgentsOptions,
      ) => new SpacePopulation<T>(world, random, bounds, options).fill("sim.agents", count, make!),
      grid: (columns, rows, options) => makeGrid(world, random, columns, rows, options),
      step: stepTogether,

      param: ofRun("param", this.params.declare.bind(this.params) as unknown as Sim["param"]),
      measure: ofRun("measure", series.declare.bind(series)),
      tally: ofRun("tally", series.declareTally.bind(series)),
      table: ofRun("table", this.tables.declare.bind(this.tables)),
      plot: (title, options) => this.charts.declare(world, title, options),

      view: owning(
        "view",
        (first: unknown, second?: unknown, third?: unknown) =>
          stage.add(world, first, second, third),
      ),
      button: owning(
        "button",
        (label, box, options) =>
          new LiveButton(world, stage, { mouse, keyboard }, label, box, options),
      ),
      drag: owning("drag", (things, options) => new Dragger(clock, mouse, things, options)),
      turtle: owning("turtle", (options) => makeTurtle(stage, world, options)),
      play: owning("play", (sound, options) => this.soundtrack.play(clock, sound, options)),
    };
  }

  #startScene(outer: World, setup: Setup): LiveScene {
    const scene = new LiveScene(outer);
    scene.onChange = () => this.soundtrack.followScenes();
    scene.begin(setup, this.makeSim(scene.world, (result) => scene.end(result)));
    return scene;
  }
}

function pickSeed(seed: number | "random"): number {
  if (seed === "random") return crypto.getRandomValues(new Uint32Array(1))[0];
  return whole("start", "seed", seed, 0, LAST_SEED);
}
