import type { Observable, Subscription } from "../../deps/rxjs.ts";
import { wrong } from "../../errors/checks.ts";
import { mistake, Origin } from "../../errors/mistake.ts";
import { Reader } from "../../model/reader.ts";
import { forbidInReader } from "../../scheduler/reads.ts";
import type { World } from "../../model/world.ts";
import { WriteWatch } from "../../model/change/write_watch.ts";
import type { Pen } from "../draw/pen.ts";
import { drawInto, type Space } from "../draw/list_pen.ts";
import type { Sight } from "../draw/pixels.ts";
import type { DisplayList } from "../list/display_list.ts";
import type { Projection } from "../list/transform.ts";
import type { Drawings } from "./drawings.ts";

/** The options of `sim.view`. */
export interface ViewOptions {
  /** `"world"` (the default) goes through the camera. `"screen"` is pixels from the top left. */
  space?: "world" | "screen";
  /** Drawings pile up, one for each emission, as in a paint program. */
  keep?: boolean;
  /** Like `keep`, but only this many of the latest drawings stay. */
  trail?: number;
  /** Like `keep`, but drawings fade away. Each is half as strong after this many seconds. */
  fade?: number;
}

/** One layer of the picture. */
export interface View {
  /** How many drawings it holds. Only `keep`, `trail` and `fade` make that more than 1. */
  readonly drawings: number;
  /** Erases its drawings: all, the `n` oldest, or the newest if `n` is negative. */
  clear(n?: number): void;
  /** Takes it away for good. */
  remove(): void;
}

/** What a view needs from the stage that it is in. */
export interface ViewContext {
  readonly world: World;
  /** False when nobody will look, so that no marks pile up. */
  readonly drawn: boolean;
  readonly stats: { draws: number };
  readonly views: Set<LiveView>;
  /** Whether the latest tick has ended, so that what happens now comes from outside. */
  readonly betweenTicks: boolean;
  /** The picture that drawings in a space are for. A draw function that asks depends on it. */
  sight(inWorld: boolean): Sight;
  /** How a space lies on a picture with `ratio` pixels for each of the screen's. */
  projection(inWorld: boolean, ratio: number): Projection;
  /** Images of all that a view shows, if there is a way to paint them. */
  flatten(view: LiveView): DisplayList | undefined;
}

/** What `sim.view` was given, checked. */
export interface ViewRecipe {
  readonly source: Observable<unknown> | undefined;
  readonly draw: (pen: Pen, value: unknown) => void;
  readonly inWorld: boolean;
  readonly picture: Drawings;
}

/** How many values of the state are watched for writes: in all of a frame's draws, and at best. */
const USUAL_WATCH = 256, FULL_WATCH = 200_000;

/** What the two kinds of view share: the draw function, and the guard around it. */
export abstract class LiveView implements View, Space {
  readonly picture: Drawings;
  readonly inWorld: boolean;
  /** Whether drawings pile up. */
  abstract readonly piles: boolean;
  protected readonly stage: ViewContext;
  protected readonly source: Observable<unknown> | undefined;
  protected readonly reader: Reader;
  protected subscription: Subscription | undefined;
  readonly #draw: (pen: Pen, value: unknown) => void;
  readonly #origin = new Origin();
  readonly #madeInSetup: boolean;
  #calls = 0;
  #usualWatch: WriteWatch | undefined;

  constructor(stage: ViewContext, { source, draw, inWorld, picture }: ViewRecipe) {
    this.stage = stage;
    this.source = source;
    this.#draw = draw;
    this.inWorld = inWorld;
    this.picture = picture;
    this.reader = new Reader(stage.world, "a view's draw function");
    this.#madeInSetup = stage.world.clock.count === 0;
  }

  abstract get drawings(): number;
  /** Does what cannot wait for a frame. */
  abstract endTick(): void;
  /** Brings its drawing up to date for a frame. */
  abstract refresh(): void;
  /** Makes sure that the frames so far have shown what they should. */
  abstract confirm(): void;
  protected abstract erase(n: number): void;

  /** Whether it has no source and has read nothing, so that it is unlikely ever to change. */
  get still(): boolean {
    return !this.source && this.reader.reads.size === 0;
  }

  sight(): Sight {
    return this.stage.sight(this.inWorld);
  }

  clear(n: number = Infinity): void {
    forbidInReader("view.clear");
    if (!Number.isInteger(n) && n !== Infinity) throw wrong("view.clear", "n", "a whole number", n);
    if (n !== 0) this.stage.world.clock.enter(() => this.erase(n));
  }

  remove(): void {
    forbidInReader("view.remove");
    this.subscription?.unsubscribe();
    this.stage.views.delete(this);
  }

  /** Calls the draw function, with the value of the source's `turn`th emission. */
  protected call(list: DisplayList, value: unknown, turn: number, thorough = false): void {
    const { reader } = this, watch = this.#nextWatch(thorough);
    watch?.begin(this.source, reader.reads);
    reader.call(turn, () => drawInto(list, this.#draw, value, this));
    if (!watch?.changed()) return;
    this.refuse(
      "this view's draw function changed a model, an agent or a grid in place, so the run would " +
        "depend on when it is drawn. Change it in an update, or work on a copy, as from toSorted.",
    );
  }

  /** Much of the state is watched for writes on calls 1, 2, 4, 8 and so on, and some on the rest. */
  #nextWatch(thorough: boolean): WriteWatch | undefined {
    const { world, views } = this.stage, calls = ++this.#calls;
    if (thorough || this.#madeInSetup && (calls & calls - 1) === 0) {
      return new WriteWatch(world, FULL_WATCH);
    }
    // Drawings that pile up are made in every run alike, so their writes cannot make runs differ.
    if (this.piles) return undefined;
    const slots = Math.max(16, Math.floor(USUAL_WATCH / Math.max(1, views.size)));
    return this.#usualWatch ??= new WriteWatch(world, slots);
  }

  /** Ends the run, with an error that points at where the view was made. */
  protected refuse(problem: string): void {
    this.#origin.blame(() => {
      throw mistake("sim.view", problem);
    });
  }
}
