// What the outside sees of a run: users get an `Instance`, and hosts a `Run`.

import type { Params, Scalar } from "./input/params.ts";
import type { Mouse } from "./input/pointer.ts";
import type { Input, InputQueue } from "./input/queue.ts";
import type { Measures } from "./measure/measures.ts";
import type { Tables } from "./measure/tables.ts";
import type { Saved, SavedTexts } from "./model/saved.ts";
import type { Member } from "./model/world.ts";
import type { Simulation } from "./simulation.ts";
import type { Played } from "./sound/played.ts";
import type { Soundtrack } from "./sound/soundtrack.ts";
import type { Charts } from "./view/chart/chart.ts";
import type { Stage, Stats } from "./view/views/stage.ts";

/** The options of `start`. */
export interface StartOptions {
  /** In place of the simulation's own seed. */
  seed?: number | "random";
  /** Values for its parameters, by name. */
  params?: Record<string, Scalar>;
}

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

/** The options with which a host starts a run. */
export interface HostOptions extends StartOptions {
  /** False if no picture will be asked for, so that views and charts can skip their work. */
  drawn?: boolean;
  /** True if no window or page shows the run: `--headless`, an export or a sweep. */
  headless?: boolean;
  /** Gets each hint about a view, as an error whose stack has the view's line. */
  onHint?: (hint: Error) => void;
  /** Leaves `Math` as the JavaScript engine has it, for recordings of release 0.1.0. */
  nativeMath?: boolean;
  /** Where `sim.saved` finds its first values. */
  saved?: SavedTexts;
}

/** A run as a host sees it. Its clock and its world stay inside. */
export interface Run<State = unknown> extends Instance<State> {
  readonly simulation: Simulation<State>;
  readonly options: HostOptions;

  /** How many ticks have begun. */
  readonly tick: number;
  /** The error that ended it. */
  readonly failure: Error | undefined;
  /** Listeners for each tick. They run outside simulated time, and their errors leave `step`. */
  readonly beforeTick: Set<() => void>;
  readonly afterTick: Set<() => void>;
  /** Listeners that run once, while the state is still whole. */
  readonly beforeDisposal: Set<() => void>;
  /** Ends it after this tick. */
  stop(): void;

  // What goes in.
  readonly input: InputQueue;
  readonly mouse: Mouse;
  readonly params: Params;
  readonly saved: Saved;

  // What comes out.
  readonly stage: Stage;
  readonly soundtrack: Soundtrack;
  readonly series: Measures;
  readonly tables: Tables;
  readonly charts: Charts;

  // Its state, for checksums and the inspector.
  /** The camera, and then each model, population, network and grid in the order of making. */
  readonly members: Iterable<Member>;
  /** How many agents it has made. */
  readonly births: number;
  /** The state of the random generator. */
  readonly randomState: unknown;
  /** Calls the program's own code, with the run's time and `Math`. An error there ends the run. */
  enter<T>(work: () => T): T;
}
