import { checkOptions, checkSynchronous, whole, wrong } from "./errors/checks.ts";
import { mistake } from "./errors/mistake.ts";
import type { Scalar } from "./input/params.ts";
import type { Member } from "./model/world.ts";
import { graphicsNow, loadGraphics } from "./platform/graphics.ts";
import type { Frame, HostOptions, Instance, Run, StartOptions } from "./run.ts";
import { checkSimulation, type Simulation } from "./simulation.ts";
import type { Played } from "./sound/played.ts";
import type { Graphics } from "./view/graphics.ts";
import type { PixelRenderer } from "./view/render/renderer.ts";
import { pixelRenderer } from "./view/render/renderers.ts";
import type { Stats } from "./view/views/stage.ts";
import { Wiring } from "./wiring.ts";

/** The canvas, once a frame of any instance has loaded it. */
let loadedGraphics: Graphics | undefined;

/** The object behind a `Run`. It sets up, steps and ends the parts that `Wiring` makes. */
export class Engine<State = unknown> extends Wiring implements Run<State> {
  readonly state: State;
  readonly beforeTick: Set<() => void> = new Set();
  readonly afterTick: Set<() => void> = new Set();
  readonly beforeDisposal: Set<() => void> = new Set();
  #stopped = false;
  #disposed = false;
  #stepping = false;
  #painter: PixelRenderer | undefined;

  constructor(readonly simulation: Simulation<State>, readonly options: HostOptions = {}) {
    super(simulation, options);
    this.stage.makeOutput = () => {
      const graphics = graphicsNow();
      this.#painter = graphics && pixelRenderer(graphics, this.stage, 1);
    };
    try {
      this.state = this.clock.enter(() => {
        const state = simulation.setup(this.makeSim(this.world, () => this.stop()));
        checkSynchronous("simulation", "setup", state);
        this.params.finishSetup();
        this.world.settle();
        this.#endTick();
        return state;
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get tick(): number {
    return this.clock.count;
  }

  get failure(): Error | undefined {
    return this.clock.scheduler.failure;
  }

  get members(): Iterable<Member> {
    return this.world.members;
  }

  get births(): number {
    return this.world.births;
  }

  get randomState(): unknown {
    return this.random.position;
  }

  get measures(): Record<string, Scalar> {
    const reports = [...this.series.latest.keys()].map((name) => [name, this.series.report(name)]);
    const known = reports.filter(([, value]) => value !== undefined);
    return Object.fromEntries(known) as Record<string, Scalar>;
  }

  get stopped(): boolean {
    return this.#stopped || this.failure !== undefined;
  }

  get sounds(): Played[] {
    return [...new Set(this.soundtrack.cues.map(({ played }) => played))];
  }

  get stats(): Stats {
    return { ...this.stage.stats, ticks: this.clock.count };
  }

  enter<T>(work: () => T): T {
    return this.clock.enter(work);
  }

  step(n = 1): void {
    whole("instance.step", "n", n);
    if (this.#stepping) throw mistake("instance.step", "a tick cannot begin inside another.");
    const { scheduler } = this.clock;
    // An error may have come between steps, as when an outside stream fails.
    scheduler.failure ??= scheduler.outsideCall;
    if (scheduler.failure && !scheduler.reported) this.clock.enter(() => {});
    if (this.stopped) return;
    this.#stepping = true;
    const tick = (): void => this.#tick();
    try {
      this.clock.enter(() => this.world.sharedState.beforeStep());
      for (let i = 0; i < n && !this.stopped; i++) {
        for (const listener of this.beforeTick) listener();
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

  stop(): void {
    this.#stopped = true;
    this.clock.scheduler.stop();
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = this.#stopped = true;
    this.#painter = undefined;
    try {
      for (const listener of this.beforeDisposal) listener();
    } finally {
      this.#close();
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #tick(): void {
    const { clock, world, stage } = this, { scheduler } = clock;
    scheduler.beginTick();
    const tick = clock.beginTick();
    this.input.beginTick(scheduler.flush);
    scheduler.fireTimers();
    world.emit(tick);
    world.settle();
    stage.camera.pursue(tick.dt);
    world.settle();
    this.#endTick();
  }

  /** Throws only an error that ending the run causes, or that nothing has reported yet. */
  #close(): void {
    const { clock } = this, { scheduler } = clock, failed = scheduler.failure !== undefined;
    scheduler.closed = true;
    scheduler.failure ??= scheduler.outsideCall;
    clock.close(() => this.stage.close());
    if (!failed) scheduler.throwIfFailed();
  }

  /** Lets scripts that wait for a condition go on, and then all that reports on the run look at it. */
  #endTick(): void {
    if (this.clock.scheduler.checkConditions()) this.world.settle();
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

/** Starts a run for a host. */
export function startRun<State>(simulation: Simulation<State>, options?: HostOptions): Run<State> {
  return new Engine(simulation, options);
}

const runs = new WeakMap<Instance, Run>();

/** The run behind an instance, for `record` and for tests. Any other object has none. */
export function runOf(instance: Instance): Run | undefined {
  return runs.get(instance);
}

/** Wraps a run that is at tick 0, so that a user can reach only what `Instance` documents. */
export function instanceOf<State>(run: Run<State>): Instance<State> {
  const { input } = run;
  run.soundtrack.keepsAll = true;
  const instance: Instance<State> = {
    state: run.state,
    seed: run.seed,
    get measures() {
      return run.measures;
    },
    get stopped() {
      return run.stopped;
    },
    get sounds() {
      return run.sounds;
    },
    get stats() {
      return run.stats;
    },
    input: {
      keyDown: (code) => input.keyDown(code),
      keyUp: (code) => input.keyUp(code),
      type: (text) => input.type(text),
      pointerMove: (x, y) => input.pointerMove(x, y),
      pointerDown: (button) => input.pointerDown(button),
      pointerUp: (button) => input.pointerUp(button),
      wheel: (pixels) => input.wheel(pixels),
      blur: () => input.blur(),
      set: (param, value) => input.set(param, value),
    },
    step: (n) => run.step(n),
    frame: () => run.frame(),
    dispose: () => run.dispose(),
    [Symbol.dispose]: () => run.dispose(),
  };
  runs.set(instance, run);
  return instance;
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
  return instanceOf(startRun(simulation, options));
}
