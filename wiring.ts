import { whole } from "./errors/checks.ts";
import type { AgentsOptions } from "./model/agents/agents.ts";
import { SpacePopulation } from "./model/agents/space_population.ts";
import type { Box } from "./math/geometry.ts";
import { NumberGrid } from "./model/grids/number_grid.ts";
import { stepTogether } from "./model/grids/step_together.ts";
import { InputQueue } from "./input/queue.ts";
import { Keyboard } from "./input/keys.ts";
import { Measures } from "./measure/measures.ts";
import { ModelSubject } from "./model/model.ts";
import { noiseOf } from "./math/noise.ts";
import { Params } from "./input/params.ts";
import { Mouse } from "./input/pointer.ts";
import { LAST_SEED, SeededRandom } from "./math/random.ts";
import { noteRead } from "./scheduler/reads.ts";
import { Saved } from "./model/saved.ts";
import { Signal } from "./model/signal.ts";
import { Tables } from "./measure/tables.ts";
import { World } from "./model/world.ts";
import type { HostOptions } from "./run.ts";
import { Clock } from "./scheduler/clock.ts";
import { Events } from "./scheduler/events.ts";
import type { Sim, Simulation } from "./simulation.ts";
import { Soundtrack } from "./sound/soundtrack.ts";
import { Charts } from "./view/chart/chart.ts";
import { parseColour } from "./view/draw/colour.ts";
import { CameraSubject } from "./view/camera/camera.ts";
import { Hints } from "./view/views/hints.ts";
import { type Screen, Stage } from "./view/views/stage.ts";
import { makeTurtle } from "./view/turtle/turtle.ts";
import { type Ease, tween } from "./view/tween.ts";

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
  protected readonly time: Signal<number>;
  readonly #events: Events;
  readonly #bounds: Box;

  constructor(simulation: Simulation, options: HostOptions) {
    const { drawn = true, headless = false, onHint } = options;
    const { width, height, rate, background, seed } = simulation.options;
    this.seed = pickSeed(options.seed ?? seed);
    const math = options.nativeMath ? undefined : { random: () => this.random.float() };
    const clock = this.clock = new Clock(rate, math);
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
    this.mouse = new Mouse(clock, { x: width / 2, y: height / 2 }, (at) => camera.toWorld(at));
    this.params = new Params(clock, options.params ?? {});
    this.series = new Measures(world);
    this.tables = new Tables(world);
    this.charts = new Charts(world, this.series, drawn);
    this.random = new SeededRandom(this.seed, () => clock.checkCaller("sim.random"));
    this.input = new InputQueue(new Keyboard(clock), this.mouse, this.params);
    this.stage = new Stage(world, screen, camera, drawn);
    this.stage.hints = onHint && new Hints(clock, this.stage.views, !headless, onHint);
    this.time = new Signal(clock, 0);
    this.#events = new Events(clock);
    this.soundtrack = new Soundtrack(() => this.#events.now);
    this.saved = new Saved(world, options.saved);
    clock.sealed = headless;
  }

  abstract stop(): void;

  /** What `setup` is given. */
  protected makeSim(): Sim {
    const { clock, world, stage, random, time } = this;
    const bounds = this.#bounds, events = this.#events;
    return {
      width: bounds.width,
      height: bounds.height,
      bounds,
      seed: this.seed,
      noise: noiseOf(this.seed),
      ticks$: clock.ticks$,
      time$: time,
      get now(): number {
        noteRead(time);
        return events.now;
      },
      after: (seconds, act) => {
        clock.checkChange("sim.after");
        return events.after(seconds, act);
      },
      step: stepTogether,
      random,
      keys: this.input.keyboard,
      pointer: this.mouse,
      camera: stage.camera,
      model: (initial, update, options) => {
        clock.checkCaller("sim.model");
        return clock.enter(() => new ModelSubject(world, initial, update, options));
      },
      saved: (name, initial) => this.saved.declare(name, initial),
      agents: <T extends object>(
        count: number,
        make?: (index: number) => T,
        options?: AgentsOptions,
      ) => new SpacePopulation<T>(world, random, bounds, options).fill("sim.agents", count, make!),
      grid: (columns, rows, options) => new NumberGrid(world, random, columns, rows, options),
      param: this.params.declare.bind(this.params) as unknown as Sim["param"],
      measure: (name, source, options) => this.series.declare(name, source, options),
      table: (name, population, row) => this.tables.declare(name, population, row),
      plot: (title, options) => this.charts.declare(title, options),
      view: (first: unknown, second?: unknown, third?: unknown) => stage.add(first, second, third),
      tween: <T>(from: T, to: T, seconds: number, ease?: Ease) => {
        return tween(clock, events, from, to, seconds, ease);
      },
      turtle: (options) => makeTurtle(stage, options),
      play: (sound, options) => {
        clock.checkChange("sim.play");
        return this.soundtrack.play(sound, options);
      },
      stop: () => {
        clock.checkChange("sim.stop");
        this.stop();
      },
    };
  }
}

function pickSeed(seed: number | "random"): number {
  if (seed === "random") return crypto.getRandomValues(new Uint32Array(1))[0];
  return whole("start", "seed", seed, 0, LAST_SEED);
}
