import type { Observable, Subscription } from "./deps/rxjs_types.ts";
import {
  checkFunction,
  checkOptions,
  checkText,
  notNegative,
  positive,
  whole,
  wrong,
} from "./errors/checks.ts";
import { LIMITS } from "./errors/limits.ts";
import { mistake } from "./errors/mistake.ts";
import type { Agents, AgentsOptions } from "./model/agents/agents.ts";
import type { Grid, GridOptions } from "./model/grids/grid.ts";
import type { JointRule } from "./model/grids/step_together.ts";
import { type Box, checkPoint, type Point } from "./math/geometry.ts";
import type { Draggable, Dragging, DragOptions } from "./input/drag.ts";
import type { Keys } from "./input/keys.ts";
import type { Agent } from "./model/agents/agent.ts";
import type { Population } from "./model/agents/population.ts";
import type { MeasureOptions } from "./measure/measures.ts";
import type { TableRow } from "./measure/tables.ts";
import type { PlotOptions } from "./view/chart/options.ts";
import type { Chart } from "./view/draw/plot.ts";
import type { Model, ModelOptions, Update } from "./model/model.ts";
import type { Noise } from "./math/noise.ts";
import type { Param, ParamOptions, Scalar } from "./input/params.ts";
import type { Pointer } from "./input/pointer.ts";
import type { Random } from "./math/random.ts";
import { LAST_SEED } from "./math/seeds.ts";
import type { Tick } from "./scheduler/clock.ts";
import type { Sound } from "./sound/sound.ts";
import type { Played } from "./sound/played.ts";
import type { PlayOptions } from "./sound/soundtrack.ts";
import type { Button, ButtonOptions, Label } from "./view/button.ts";
import type { Camera } from "./view/camera/camera.ts";
import { parseColour } from "./view/draw/colour.ts";
import { PlacedGradient } from "./view/draw/gradient.ts";
import type { Colour } from "./view/draw/style.ts";
import { checkImage, type Image } from "./view/draw/image.ts";
import type { Pen } from "./view/draw/pen.ts";
import type { View, ViewOptions } from "./view/views/view.ts";
import type { Turtle, TurtleOptions } from "./view/turtle/turtle.ts";
import type { Tally, TallyOptions } from "./measure/tally.ts";
import type { Resource } from "./model/scripts/resource.ts";
import type { Scene } from "./model/scripts/scene.ts";
import type { Steps } from "./model/scripts/script.ts";
import type { Task } from "./model/scripts/task.ts";
import type { Target } from "./view/animate.ts";
import type { Ease } from "./view/tween.ts";

/** The options of `simulation`. */
export interface SimulationOptions {
  /** The name of its window and page. */
  title?: string;
  /** What the picture shows, for people who cannot see it. */
  description?: string;
  /** Of the screen, in pixels. The default is 800. */
  width?: number;
  /** Of the screen, in pixels. The default is 600. */
  height?: number;
  /** Ticks a second. The default is 60. */
  rate?: number;
  /** What labels call one simulated second, such as `"day"`. The default is `"s"`. */
  timeUnit?: string;
  /** A CSS colour, a gradient over `sim.bounds`, or an image that covers it. The default is `"white"`. */
  background?: Colour | Image;
  /** Where random numbers begin. The default is 0; `"random"` picks one for each run. */
  seed?: number | "random";
  /** The length of a run with no display. The default is 10; `Infinity` means until `sim.stop()`. */
  seconds?: number;
  /** The same length in ticks. */
  ticks?: number;
  /** Of the window's top left corner on the desktop. */
  position?: Point;
}

/** What `setup` builds a run or a scene with. `Result` is what a scene gives `stop`. */
export interface Sim<Result = unknown> {
  /** Of the screen, in pixels. */
  readonly width: number;
  /** Of the screen, in pixels. */
  readonly height: number;
  /** A box of the screen's size around the origin. */
  readonly bounds: Box;
  /** The seed of this run. */
  readonly seed: number;
  /** Emits on every tick. */
  readonly ticks$: Observable<Tick>;
  /** The simulated time in seconds, starting with 0. */
  readonly time$: Observable<number>;
  /** The simulated time in seconds: exactly that of the event which is happening, or of the tick. */
  readonly now: number;
  /** Calls `act` once, exactly so many seconds from `now`, unless it is unsubscribed before. */
  after(seconds: number, act: () => void): Subscription;
  /** Runs a generator now, up to its first `yield`. It waits, on simulated time, for what it yields. */
  script<T>(steps: (() => Steps<T>) | Steps<T>): Task<T>;
  /** Starts a run within the run, with its own `sim` and its own time. All that it makes ends with it. */
  scene<State, T = unknown>(setup: (sim: Sim<T>) => State): Scene<State, T>;
  /** Makes so many servers, with a queue in which scripts wait for them. */
  resource(capacity: number): Resource;
  /** Moves a model's value, or the named fields of it, from what they are now. */
  animate<T>(model: Model<T>, to: Target<NoInfer<T>>, seconds: number, ease?: Ease): Task;
  /** Moves the named fields of an object or an agent, from what they are now. */
  animate<T extends object>(thing: T, to: Target<NoInfer<T>>, seconds: number, ease?: Ease): Task;
  /** Random numbers that depend only on the seed. */
  readonly random: Random;
  /** Smooth noise from -1 to 1. It depends on the seed alone, so a view may use it too. */
  readonly noise: Noise;
  /** The keyboard. */
  readonly keys: Keys;
  /** The mouse, or a finger. */
  readonly pointer: Pointer;
  /** Adds a button, in a box in pixels from the top left. It is a stream of its presses. */
  button(label: Label, box: Box, options?: ButtonOptions): Button;
  /** Lets the pointer move points, circles or boxes. The last of `things` is the topmost. */
  drag<T extends Point>(things: Draggable<T>, options?: DragOptions): Dragging<T>;
  /** Maps the world to the screen. */
  readonly camera: Camera;
  /** Makes a model from its initial state, or from a function that makes one. */
  model<T>(
    initial: T | (() => T),
    update?: Update<NoInfer<T>>,
    options?: ModelOptions<NoInfer<T>>,
  ): Model<T>;
  /** Makes a model whose value is kept from one run in a window or a page to the next. */
  saved<T>(name: string, initial: T): Model<T>;
  /** Makes a population in continuous space, with `count` agents from `make`. */
  agents<T extends object>(
    count: number,
    make?: (index: number) => T,
    options?: AgentsOptions,
  ): Agents<T>;
  /** Makes a grid of numbers. */
  grid(columns: number, rows: number, options?: GridOptions): Grid;
  /** Changes all cells of several grids at once. `rule` sees only old values. */
  step<const Grids extends readonly Grid[]>(grids: Grids, rule: JointRule<Grids>): void;
  /** Declares a number that `--set`, a slider or a sweep can set. */
  param(name: string, fallback: number, options?: ParamOptions<number>): Param<number>;
  /** Declares a switch. */
  param(name: string, fallback: boolean): Param<boolean>;
  /** Declares a choice. */
  param<T extends string>(name: string, fallback: T, options: { options: readonly T[] }): Param<T>;
  /** Declares a free text. */
  param(name: string, fallback: string): Param<string>;
  /** Names a series, for plots, CSV files and sweeps: a stream, or a function to call each tick. */
  measure(
    name: string,
    values: Observable<Scalar> | (() => Scalar),
    options?: MeasureOptions,
  ): void;
  /** Names a measure of events, such as the wait of each customer. */
  tally(name: string, options?: TallyOptions): Tally;
  /** Names a table with a row for each agent, for `--table`. Each agent keeps one id. */
  table<T>(name: string, population: Population<T>, row: (agent: Agent<T>) => TableRow): void;
  /** Describes a chart, for the page, `pen.plot` and a sweep's figure. */
  plot(title: string, options: PlotOptions): Chart;
  /** Adds a view that is drawn again, with the latest value, after its source has emitted. */
  view<T>(source: Observable<T>, draw: (pen: Pen, value: T) => void, options?: ViewOptions): View;
  /** Adds a view that is drawn for every frame, and painted again only when that changes. */
  view(draw: (pen: Pen) => void, options?: ViewOptions): View;
  /** A stream that goes from one number to another, in so many seconds from its subscription. */
  tween(from: number, to: number, seconds: number, ease?: Ease): Observable<number>;
  /** The same for a colour. */
  tween(from: string, to: string, seconds: number, ease?: Ease): Observable<string>;
  /** The same for a point, or any list or object of numbers and colours. It has the fields of `to`. */
  tween<T extends object>(from: NoInfer<T>, to: T, seconds: number, ease?: Ease): Observable<T>;
  /** Makes a turtle, which draws as it walks. */
  turtle(options?: TurtleOptions): Turtle;
  /** Plays a sound from `tone` or `loadSound`. */
  play(sound: Sound, options?: PlayOptions): Played;
  /** Ends the run after this tick; or in a scene, ends that scene now, with a result. */
  stop(result?: Result): void;
}

/** A recipe for runs, from `simulation`. */
export interface Simulation<State = unknown> {
  /** Its options, with the defaults filled in. */
  readonly options: Readonly<
    Required<Omit<SimulationOptions, "position" | "seconds" | "ticks">> & SimulationOptions
  >;
  /** Builds one run. */
  readonly setup: (sim: Sim) => State;
}

const OPTIONS = [
  "title",
  "description",
  "width",
  "height",
  "rate",
  "timeUnit",
  "background",
  "seed",
  "seconds",
  "ticks",
  "position",
];

/**
 * Defines a simulation, and starts nothing. `setup` runs once for each instance, and what it
 * returns becomes `instance.state`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { simulation, start } from "./mod.ts";
 *
 * const counter = simulation({ title: "Counter" }, (sim) => {
 *   return { count$: sim.model(0, (count) => count + 1) };
 * });
 *
 * const instance = start(counter);
 * instance.step(3);
 * assert.equal(instance.state.count$.value, 3);
 * ```
 */
export function simulation<State>(
  options: SimulationOptions,
  setup: (sim: Sim) => State,
): Simulation<State> {
  const call = "simulation(options, setup)";
  checkOptions(call, options, OPTIONS);
  checkFunction(call, "setup", setup);
  const { title = "Glowworm", description = title, width = 800, height = 600 } = options;
  const { rate = 60, background = "white", seed = 0, seconds, ticks, position } = options;
  const timeUnit = checkText(call, "timeUnit", options.timeUnit ?? "s");
  checkText(call, "title", title);
  checkText(call, "description", description);
  whole(call, "width", width, 1, LIMITS.side);
  whole(call, "height", height, 1, LIMITS.side);
  if (positive(call, "rate", rate) > LIMITS.rate) {
    throw wrong(call, "rate", `at most ${LIMITS.rate} ticks a second`, rate);
  }
  if (typeof background === "string") parseColour("background", background);
  else if (!(background instanceof PlacedGradient)) {
    checkImage(call, "a background that is no colour or gradient", background);
  }
  if (seed !== "random") whole(call, 'a seed other than "random"', seed, 0, LAST_SEED);
  checkLength(call, options);
  if (position !== undefined) checkPoint(call, "position", position);
  return {
    options: {
      title,
      description,
      width,
      height,
      rate,
      timeUnit,
      background,
      seed,
      seconds,
      ticks,
      position,
    },
    setup,
  };
}

/** Refuses a length that is given twice, or that no run could have. */
export function checkLength(
  call: string,
  { seconds, ticks }: { seconds?: number; ticks?: number },
): void {
  if (ticks !== Infinity) whole(call, "ticks", ticks ?? 0);
  if (seconds !== Infinity) notNegative(call, "seconds", seconds ?? 0);
  if (ticks !== undefined && seconds !== undefined) {
    throw mistake(call, "give ticks or seconds, not both.");
  }
}

/** Refuses anything but the result of `simulation`. */
export function checkSimulation(call: string, given: Simulation): void {
  if (typeof given?.setup === "function" && given.options) return;
  throw wrong(call, "the first argument", "the result of simulation(options, setup)", given);
}
