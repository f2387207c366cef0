import type { Observable, Subscription } from "../../deps/rxjs.ts";
import { wrong } from "../../errors/checks.ts";
import { Origin } from "../../errors/mistake.ts";
import { Reader } from "../../model/reader.ts";
import type { World } from "../../model/world.ts";
import type { Clock } from "../../scheduler/clock.ts";
import type { Pen } from "../draw/pen.ts";
import { drawInto, type Space } from "../draw/list_pen.ts";
import type { Sight } from "../draw/sight.ts";
import type { DisplayList } from "../list/display_list.ts";
import type { Projection } from "../list/transform.ts";
import type { Drawings } from "./drawings.ts";
import type { Images } from "./pile.ts";

/** The options of `sim.view`. */
export interface ViewOptions {
  /** `"world"` (the default) goes through the camera. `"screen"` is pixels from the top left. */
  space?: "world" | "screen";
  /** For a view with no source: draws it once, and again only if something that it read changes. */
  still?: boolean;
  /** Views of a higher layer are in front. Those of one layer keep the order of making. The default is 0. */
  layer?: number;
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
  /** False when nobody will look, so that no marks pile up. */
  readonly drawn: boolean;
  readonly stats: { draws: number };
  readonly views: Set<LiveView>;
  /** The picture that drawings in a space are for. A draw function that asks depends on it. */
  sight(inWorld: boolean): Sight;
  /** How a space lies on a picture with `ratio` pixels for each of the screen's. */
  projection(inWorld: boolean, ratio: number): Projection;
  /** Images of all that a view shows, if there is a way to paint them. */
  flatten(view: LiveView): Images | undefined;
}

/** What `sim.view` was given, checked. */
export interface ViewRecipe {
  /** Of the run or the scene that it belongs to. */
  readonly world: World;
  readonly layer: number;
  readonly source: Observable<unknown> | undefined;
  readonly draw: (pen: Pen, value: unknown) => void;
  readonly inWorld: boolean;
  readonly still: boolean;
  readonly picture: Drawings;
}

/** What plain and piling views share: the draw function, and what it has read. */
export abstract class LiveView implements View, Space {
  readonly picture: Drawings;
  readonly inWorld: boolean;
  readonly layer: number;
  readonly clock: Clock;
  readonly source: Observable<unknown> | undefined;
  readonly reader: Reader;
  readonly origin: Origin = new Origin();
  protected readonly stage: ViewContext;
  protected subscription: Subscription | undefined;
  readonly #draw: (pen: Pen, value: unknown) => void;
  readonly #still: boolean;

  constructor(
    stage: ViewContext,
    { world, layer, source, draw, inWorld, still, picture }: ViewRecipe,
  ) {
    this.clock = world.clock;
    this.layer = layer;
    this.stage = stage;
    this.source = source;
    this.#draw = draw;
    this.inWorld = inWorld;
    this.#still = still;
    this.picture = picture;
    this.reader = new Reader(world, "a view's draw function");
  }

  abstract get drawings(): number;
  /** Whether a frame needs a call of `refresh`. */
  abstract get outdated(): boolean;
  /** Brings its drawing up to date. */
  abstract refresh(): void;
  abstract endTick(): void;
  protected abstract erase(n: number): void;

  /** Whether it will never be drawn again. */
  get still(): boolean {
    return this.#still && this.reader.reads.size === 0;
  }

  sight(): Sight {
    return this.stage.sight(this.inWorld);
  }

  clear(n: number = Infinity): void {
    const { clock } = this;
    clock.checkChange("view.clear");
    if (!Number.isInteger(n) && n !== Infinity) throw wrong("view.clear", "n", "a whole number", n);
    if (n !== 0) clock.enter(() => this.erase(n));
  }

  remove(): void {
    this.clock.checkChange("view.remove");
    this.unsubscribe();
  }

  /** Is also called when its run or scene ends. */
  unsubscribe(): void {
    this.clock.disown(this);
    this.subscription?.unsubscribe();
    this.stage.views.delete(this);
  }

  /** Calls the draw function, with the value of the source's `turn`th emission. */
  protected call(list: DisplayList, value: unknown, turn: number, reader = this.reader): void {
    reader.call(turn, () => drawInto(list, this.#draw, value, this));
  }
}
