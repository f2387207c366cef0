import { checkOptions, checkSynchronous, whole, wrong } from "./errors/checks.ts";
import { mistake } from "./errors/mistake.ts";
import type { Input } from "./input/queue.ts";
import type { Scalar } from "./input/params.ts";
import { graphicsNow, loadGraphics } from "./platform/graphics.ts";
import { checkSimulation, type Simulation } from "./simulation.ts";
import type { Played } from "./sound/soundtrack.ts";
import type { Graphics } from "./view/graphics.ts";
import type { PixelRenderer } from "./view/render/renderer.ts";
import { pixelRenderer } from "./view/render/renderers.ts";
import type { Stats } from "./view/views/stage.ts";
import { type EngineOptions, type StartOptions, Wiring } from "./wiring.ts";

export type { EngineOptions, StartOptions };

/** A picture as bytes. A Jupyter notebook shows it as a picture. */
export interface Frame {
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
  /** Red, green, blue and alpha for each pixel, row by row from the top. */
  data: Uint8ClampedArray;
}

/** One run of a simulation, stepped by hand. */
export interface Instance<State = unknown> extends Disposable {
  /** What `setup` returned. */
  readonly state: State;
  /** What each measure reports so far: its latest value, or its `summary`. */
  readonly measures: Record<string, Scalar>;
  /** Whether the run has ended, after which `step` does nothing. */
  readonly stopped: boolean;
  /** The seed in use. */
  readonly seed: number;
  /** Feeds it keys, the pointer and parameters. */
  readonly input: Input;
  /** What it has played so far, in order. */
  readonly sounds: readonly Played[];
  /** Counts of the work done so far. */
  readonly stats: Stats;
  /** Runs `n` ticks at once. The default is 1. */
  step(n?: number): void;
  /** The present picture, the caller's to keep. */
  frame(): Promise<Frame>;
  /** Ends the run, its timers and its streams. `using` does this by itself. */
  dispose(): void;
}

/** The canvas, once a frame of any instance has loaded it. */
let loadedGraphics: Graphics | undefined;

/** The object behind an `Instance`. It sets up, steps and ends the parts that `Wiring` makes. */
export class Engine<State = unknown> extends Wiring implements Instance<State> {
  readonly state: State;
  /** Called after each whole tick, outside simulated time. */
  readonly afterTick: Set<() => void> = new Set();
  /** Called once, while the run's state is still whole. */
  readonly beforeDisposal: Set<() => void> = new Set();
  #stopped = false;
  #disposed = false;
  #stepping = false;
  #painter: PixelRenderer | undefined;

  /** With `drawn` false, nobody will ask for a picture. */
  constructor(readonly simulation: Simulation<State>, options: EngineOptions = {}, drawn = true) {
    super(simulation, options, drawn);
    this.stage.makeOutput = () => {
      const graphics = graphicsNow();
      this.#painter = graphics && pixelRenderer(graphics, this.stage, 1);
    };
    try {
      this.state = this.clock.enter(() => {
        const state = simulation.setup(this.makeSim());
        checkSynchronous("simulation", "setup", state);
        this.params.finishSetup();
        this.saved.finishSetup();
        this.world.settle();
        this.#endTick();
        return state;
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get measures(): Record<string, Scalar> {
    const reports = [...this.series.latest.keys()].map((name) => [name, this.series.report(name)]);
    const known = reports.filter(([, value]) => value !== undefined);
    return Object.fromEntries(known) as Record<string, Scalar>;
  }

  get stopped(): boolean {
    return this.#stopped || this.clock.failure !== undefined;
  }

  get sounds(): Played[] {
    return [...this.soundtrack.cues];
  }

  get stats(): Stats {
    return { ...this.stage.stats, ticks: this.clock.count };
  }

  step(n = 1): void {
    whole("instance.step", "n", n);
    if (this.#stepping) throw mistake("instance.step", "a tick cannot begin inside another.");
    this.clock.throwUnreported();
    if (this.stopped) return;
    this.#stepping = true;
    const tick = (): void => this.#tick();
    try {
      this.clock.enter(() => this.world.sharedState.beforeStep());
      for (let i = 0; i < n && !this.stopped; i++) {
        this.clock.enter(tick);
        for (const listener of this.afterTick) listener();
      }
    } finally {
      this.#stepping = false;
    }
  }

  async frame(): Promise<Frame> {
    if (this.#disposed) throw mistake("instance.frame", "this instance has been disposed of.");
    // Once the canvas has loaded nothing here waits, so a later `step` cannot change the picture.
    const graphics = loadedGraphics ??= await loadGraphics();
    const painter = this.#painter ??= pixelRenderer(graphics, this.stage, 1);
    painter.paint();
    const { width, height, bytes } = painter.frame;
    const frame = { width, height, data: bytes.slice() };
    return Object.defineProperty(frame, Symbol.for("Jupyter.display"), {
      value: displayInNotebook,
    });
  }

  /** Ends the run after this tick. */
  stop(): void {
    this.#stopped = true;
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = this.#stopped = true;
    this.#painter = undefined;
    try {
      for (const listener of this.beforeDisposal) listener();
    } finally {
      this.clock.close(() => this.stage.close());
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #tick(): void {
    const { clock, world, stage } = this, tick = clock.beginTick();
    this.input.beginTick(() => clock.throwIfFailed());
    clock.fireTimers();
    this.time.publish(tick.time);
    clock.emit(tick);
    world.settle();
    stage.camera.pursue(tick.dt);
    world.settle();
    this.#endTick();
  }

  /** Lets all that reports on the run look at it, now that it is still. */
  #endTick(): void {
    this.world.endTick();
    this.series.endTick();
    this.charts.endTick();
    this.stage.endTick();
  }
}

async function displayInNotebook(this: Frame): Promise<Record<string, string>> {
  const graphics = await loadGraphics(), context = graphics.context(this.width, this.height);
  context.putImageData(graphics.pixels(this.data, this.width, this.height), 0, 0);
  return { "image/png": context.canvas.toDataURL("png").split(",")[1] };
}

/** Refuses start options that are wrong, or any beyond them and `others`. */
export function checkStart(call: string, options: StartOptions, others: string[] = []): void {
  checkOptions(call, options, ["seed", "params", ...others]);
  const { params = {} } = options;
  if (typeof params !== "object" || params === null) {
    throw wrong(call, "params", "an object", params);
  }
}

/**
 * Starts an independent run at tick 0. It moves only when it is stepped.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { simulation, start } from "./mod.ts";
 *
 * const clock = simulation({ rate: 10 }, (sim) => sim.measure("time", sim.time$));
 *
 * const instance = start(clock);
 * instance.step(20);
 * assert.equal(instance.measures.time, 2);
 * ```
 */
export function start<State>(
  simulation: Simulation<State>,
  options: StartOptions = {},
): Instance<State> {
  checkSimulation("start", simulation);
  checkStart("start", options);
  const engine = new Engine(simulation, options);
  engine.soundtrack.keepsAll = true;
  return engine;
}
