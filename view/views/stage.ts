import { changedInPlace } from "../../model/change/write_watch.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { Member, World } from "../../model/world.ts";
import type { PlacedGradient } from "../draw/gradient.ts";
import type { LoadedImage } from "../draw/image.ts";
import type { Sight } from "../draw/sight.ts";
import { Projection } from "../list/transform.ts";
import type { CameraSubject } from "../camera/camera.ts";
import type { Hints } from "./hints.ts";
import { makeView } from "./make_view.ts";
import type { Images } from "./pile.ts";
import type { LiveView, View, ViewContext } from "./view.ts";

/** Running counts of the work that an instance has done. */
export interface Stats {
  /** Ticks run. */
  ticks: number;
  /** Drawings made. A view with no source that draws the same again makes none. */
  draws: number;
  /** Frames in which anything was painted. */
  paints: number;
  /** Pixels repainted. */
  pixels: number;
}

/** The size of a simulation's screen, and what is behind its views: a colour, a gradient or an image. */
export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly background: number | PlacedGradient | LoadedImage;
}

/** What a stage needs from the renderer that shows it. */
export interface Output {
  /** Pixels of the picture for each pixel of the screen. */
  readonly scale: number;
  /** Images of all that a kept or fading view shows now, in its own space. */
  flatten(view: LiveView): Images;
  /** Is called when the run is over. */
  close(): void;
}

/** The views of one instance, back to front, and the camera that they are seen through. */
export class Stage implements ViewContext {
  readonly views: Set<LiveView> = new Set();
  readonly stats: Omit<Stats, "ticks"> = { draws: 0, paints: 0, pixels: 0 };
  /** Is called to make a renderer, when a view must be flattened before any frame was asked for. */
  makeOutput: (() => void) | undefined;
  /** Absent if nobody would read them. */
  hints: Hints | undefined;
  #output: Output | undefined;
  /** Whether `views` is in the order of layers. It is sorted once a tick, and for a frame. */
  #sorted = true;
  #frontLayer = -Infinity;
  /** The scale of the output, as something that a draw function can depend on. */
  readonly #scale = { value: 1, revision: 0 };

  constructor(
    readonly world: World,
    readonly screen: Screen,
    readonly camera: CameraSubject,
    readonly drawn: boolean,
  ) {}

  /** Makes a view for the run or the scene whose `world` it is. */
  add(world: World, first: unknown, second: unknown, third?: unknown): View {
    const view = makeView(this, world, first, second, third);
    this.views.add(view);
    this.#sorted &&= view.layer >= this.#frontLayer;
    this.#frontLayer = Math.max(view.layer, this.#frontLayer);
    world.clock.own(view);
    return view;
  }

  /** Says which renderer the drawings are for from now on. */
  showOn(output: Output): void {
    this.#output = output;
    if (output.scale !== this.#scale.value) this.#scale.revision++;
    this.#scale.value = output.scale;
  }

  projection(inWorld: boolean, ratio: number): Projection {
    const projection = inWorld ? this.camera.projection() : new Projection();
    projection.x *= ratio;
    projection.y *= ratio;
    projection.scale *= ratio;
    projection.ratio = ratio;
    return projection;
  }

  sight(inWorld: boolean): Sight {
    noteRead(this.#scale);
    const { value } = this.#scale, projection = this.projection(inWorld, value);
    const size = (side: number): number => this.drawn ? Math.round(side * value) : 0;
    return { width: size(this.screen.width), height: size(this.screen.height), projection };
  }

  flatten(view: LiveView): Images | undefined {
    if (!this.#output) this.makeOutput?.();
    this.makeOutput = undefined;
    return this.#output?.flatten(view);
  }

  endTick(): void {
    this.#sort();
    for (const view of this.views) view.endTick();
  }

  /** Brings every view's drawing up to date for a frame. */
  refresh(): void {
    const { clock, writeWatch } = this.world;
    this.#sort();
    const outdated = [...this.views].filter((view) => view.outdated);
    clock.enter(() => {
      const written = outdated.length > 0 &&
        writeWatch.during(() => outdated.forEach((view) => view.refresh()));
      if (written) throw writeError(written, outdated);
      this.hints?.afterFrame();
    });
  }

  /** Counts a frame in which so many pixels were repainted, and says whether there were any. */
  countPaint(pixels: number): boolean {
    if (pixels > 0) this.stats.paints++;
    this.stats.pixels += pixels;
    return pixels > 0;
  }

  close(): void {
    for (const view of this.views) view.unsubscribe();
    this.#output?.close();
    this.#output = undefined;
  }

  #sort(): void {
    if (this.#sorted) return;
    const views = [...this.views].sort((a, b) => a.layer - b.layer);
    this.views.clear();
    for (const view of views) this.views.add(view);
    this.#sorted = true;
  }
}

/** The error points at the view, if only one can have done it, and else at what was changed. */
function writeError(member: Member, drawn: LiveView[]): Error {
  const uses = ({ source, reader }: LiveView): boolean =>
    [source, ...reader.reads].includes(member as never);
  const suspects = drawn.length > 1 ? drawn.filter(uses) : drawn;
  return (suspects.length === 1 ? suspects[0] : member).origin.error(
    "sim.view",
    `a draw function ${changedInPlace(member)}`,
  );
}
