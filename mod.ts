/**
 * Glowworm: reactive model/view simulations for Deno.
 *
 * ```ts
 * import { run, simulation } from "./mod.ts";
 *
 * const orbit = simulation({ title: "Orbit" }, (sim) => {
 *   sim.view(sim.time$, (pen, t) => pen.circle(200 * Math.cos(t), 200 * Math.sin(t), 20, "teal"));
 * });
 *
 * await run(orbit, { args: ["--headless"] });
 * ```
 *
 * @module
 */

/**
 * The toolkit's own copy of RxJS, whose timers follow simulated time. RxJS documents it, and the
 * tag keeps `deno doc --lint` from checking RxJS's own declarations.
 * @internal
 */
export * as rx from "./model/pipes/rx.ts";

export { simulation } from "./simulation.ts";
export type { Sim, Simulation, SimulationOptions } from "./simulation.ts";
export { start } from "./instance.ts";
export type { Frame, Instance, StartOptions } from "./run.ts";
export { run, save, sweep } from "./host/entry.ts";
export type { RunOptions } from "./host/entry.ts";
export type { RunSettings, SaveOptions } from "./host/session.ts";
export type { SweepOptions, SweepRow } from "./host/sweep/options.ts";
export { record, replay } from "./host/recording/api.ts";
export type { Recording, Replay } from "./host/recording/api.ts";

export type { Tick } from "./scheduler/clock.ts";

export { bounce } from "./model/collisions/bounce.ts";
export type { Ball, BounceOptions, Hit, Obstacle } from "./model/collisions/ball.ts";
export { collide } from "./model/collisions/collide.ts";
export type { CollideOptions } from "./model/collisions/collide.ts";
export { overlaps } from "./model/collisions/overlaps.ts";
export { slide } from "./model/collisions/slide.ts";
export type { MovingBox, SlideOptions } from "./model/collisions/slide.ts";
export type { Agents, AgentsOptions, StepOptions } from "./model/agents/agents.ts";
export type { Changing } from "./model/collection.ts";
export type { Grid, GridOptions, WayOptions } from "./model/grids/grid.ts";
export type { GridAgents, GridAgentsOptions } from "./model/grids/grid_population.ts";
export type { Neighbourhood } from "./model/grids/lattice.ts";
export type { ForEach, JointRule } from "./model/grids/step_together.ts";
export type { Link, Network, NetworkOptions } from "./model/networks/network.ts";
export { integrate } from "./math/integrate.ts";
export type { IntegrateOptions, Rates } from "./math/integrate.ts";
export type { Agent } from "./model/agents/agent.ts";
export type { Order, Population } from "./model/agents/population.ts";
export { clamp, lerp } from "./math/geometry.ts";
export type { Box, Circle, Point } from "./math/geometry.ts";
export type { Draggable, Dragging, DragOptions } from "./input/drag.ts";
export type { Input } from "./input/queue.ts";
export type { Keys } from "./input/keys.ts";
export type { MeasureOptions } from "./measure/measures.ts";
export type { Model, ModelOptions, Update } from "./model/model.ts";
export type { Noise } from "./math/noise.ts";
export type { Param, ParamOptions, Scalar } from "./input/params.ts";
export type { Drag, Pointer, PointerSpot } from "./input/pointer.ts";
export type { Random } from "./math/random.ts";
export type { Resource, TakeOptions } from "./model/scripts/resource.ts";
export type { Scene } from "./model/scripts/scene.ts";
export type { Steps, Wait } from "./model/scripts/script.ts";
export type { Task } from "./model/scripts/task.ts";
export type { Tally, TallyOptions } from "./measure/tally.ts";
export { readTable } from "./measure/data/read_table.ts";
export type { Summary } from "./measure/summary.ts";
export type { TableRow } from "./measure/tables.ts";
export type { Numbers } from "./model/change/values.ts";

export { loadSound } from "./platform/load_sound.ts";
export type { Sound } from "./sound/sound.ts";
export type { Played } from "./sound/played.ts";
export type { PlayOptions } from "./sound/soundtrack.ts";
export { tone } from "./sound/tone.ts";
export type { ToneOptions } from "./sound/tone.ts";

export type { Button, ButtonOptions, Label } from "./view/button.ts";
export type { Camera, CameraLimits, CameraState, FollowOptions } from "./view/camera/camera.ts";
export { loadFont, loadImage } from "./platform/assets.ts";
export type { ImageOptions } from "./platform/assets.ts";
export type { PlotOptions } from "./view/chart/options.ts";
export type { AxesOptions } from "./view/draw/axes.ts";
export type { Chart } from "./view/draw/plot.ts";
export { hsv, mix } from "./view/draw/colour.ts";
export type { Align, Baseline, Font } from "./view/draw/font.ts";
export { gradient } from "./view/draw/gradient.ts";
export type { Gradient } from "./view/draw/gradient.ts";
export type { GridStyle } from "./view/draw/grid_colours.ts";
export type { Group } from "./view/draw/group.ts";
export type { Bitmap, Image } from "./view/draw/image.ts";
export type { Pen } from "./view/draw/pen.ts";
export type { PixelColour } from "./view/draw/pixels.ts";
export type { Mark, ScatterStyle } from "./view/draw/scatter_arguments.ts";
export { shape } from "./view/draw/shape.ts";
export type { Shape } from "./view/draw/stored_shape.ts";
export type {
  ArrowStyle,
  Blend,
  Colour,
  Effects,
  Flips,
  ImageStyle,
  LineStyle,
  RectStyle,
  StampStyle,
  Style,
  TextStyle,
} from "./view/draw/style.ts";
export type { TileStyle } from "./view/draw/tile_map.ts";
export type { Length } from "./view/list/paint.ts";
export type { Stats } from "./view/views/stage.ts";
export type { View, ViewOptions } from "./view/views/view.ts";
export type { Target } from "./view/animate.ts";
export { ease } from "./view/tween.ts";
export type { Ease } from "./view/tween.ts";
export type { Turtle, TurtleOptions } from "./view/turtle/turtle.ts";
export type { Pose } from "./view/turtle/walker.ts";
