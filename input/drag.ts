import { isObservable, Subject } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import { checkBoolean, checkOptions, oneOf, wrong } from "../errors/checks.ts";
import { Origin } from "../errors/mistake.ts";
import { type Box, checkBox, clamp, type Point } from "../math/geometry.ts";
import { BasePopulation } from "../model/agents/population.ts";
import { Opaque } from "../model/change/values.ts";
import { asRoundedBox } from "../model/collisions/overlaps.ts";
import { GridPopulation } from "../model/grids/grid_population.ts";
import type { Clock } from "../scheduler/clock.ts";
import { noteRead, type Source } from "../scheduler/reads.ts";
import type { Grabber, Mouse } from "./pointer.ts";

/** The options of `sim.drag`. */
export interface DragOptions {
  /** A box that the whole of each thing stays in. */
  inside?: Box;
  /** True keeps a held thing's `vx` and `vy` at 0, and lets it go with the velocity that it was moved at. */
  throwable?: boolean;
  /** Where the things are: in the `"world"` (the default), or in pixels on the `"screen"`. */
  space?: "world" | "screen";
}

/** Lets the pointer move things. */
export interface Dragging<T> {
  /** The thing that the pointer holds, if any. */
  readonly held: T | undefined;
  /** Each thing that is picked up. */
  readonly grab$: Observable<T>;
  /** Each thing that is let go of. */
  readonly drop$: Observable<T>;
  /** Ends it for good. */
  stop(): void;
}

/** A list or a population, or a function that gives one. */
export type Draggable<T> = Iterable<T> | (() => Iterable<T>);

const CALL = "sim.drag";

/** A throw has the mean velocity of so many last seconds, since a pointer moves in jerks. */
const THROW_SECONDS = 0.1;

/** The object behind `sim.drag`. */
export class Dragger<T extends Point> extends Opaque implements Dragging<T>, Grabber, Source {
  revision = 0;
  readonly grab$: Observable<T>;
  readonly drop$: Observable<T>;
  readonly #grabs = new Subject<T>();
  readonly #drops = new Subject<T>();
  readonly #origin = new Origin();
  readonly #inside: Box | undefined;
  readonly #inWorld: boolean;
  readonly #throwable: boolean;
  /** Where a throwable thing has lately been held, oldest first. */
  #trail: (Point & { time: number })[] = [];
  #held: T | undefined;
  /** From the pointer to the middle of the held thing. */
  #grip: Point = { x: 0, y: 0 };

  constructor(
    readonly clock: Clock,
    private readonly mouse: Mouse,
    private readonly things: Draggable<T>,
    options: DragOptions = {},
  ) {
    super();
    checkOptions(CALL, options, ["inside", "throwable", "space"]);
    if (options.inside !== undefined) checkBox(CALL, "inside", options.inside);
    this.#inside = options.inside;
    this.#throwable = checkBoolean(CALL, "throwable", options.throwable ?? false);
    this.#inWorld = oneOf(CALL, "space", options.space ?? "world", ["world", "screen"]) === "world";
    if (typeof things !== "function") checkThings(things);
    this.grab$ = clock.adopt(this.#grabs).asObservable();
    this.drop$ = clock.adopt(this.#drops).asObservable();
    mouse.grabbers.add(this);
    clock.own(this);
  }

  get held(): T | undefined {
    noteRead(this);
    return this.#held;
  }

  stop(): void {
    this.clock.checkChange("drag.stop");
    this.clock.enter(() => this.unsubscribe());
  }

  /** Is also called when its run or scene ends. */
  unsubscribe(): void {
    this.#hold(undefined);
    this.mouse.grabbers.delete(this);
    this.clock.disown(this);
    // A scene that is ending completes its streams last, so that none of its code goes on.
    if (this.clock.closing) return;
    for (const subject of [this.#grabs, this.#drops]) {
      this.clock.release(subject);
      subject.complete();
    }
  }

  nearest(): { pixels: number; grab(): void } | undefined {
    const things = this.#things(), at = this.#pointer();
    const scale = this.#inWorld ? this.mouse.camera.value.zoom : 1;
    let nearest: T | undefined, least = Infinity;
    this.#origin.blame(() => {
      for (const thing of things) {
        const gap = gapBetween(shapeOf(things, thing), at);
        if (gap > least) continue;
        least = gap;
        nearest = thing;
      }
    });
    if (!nearest) return undefined;
    const thing = nearest, { x, y } = shapeOf(things, thing);
    return {
      pixels: least * scale,
      grab: () => {
        this.#grip = { x: x - at.x, y: y - at.y };
        this.#hold(thing);
        this.#trail = [{ x, y, time: this.clock.now }];
        this.#grabs.next(thing);
      },
    };
  }

  /** Is called for each move, and before each tick's updates, since the camera or a model may have moved. */
  readonly follow = (): void => {
    const thing = this.#held;
    if (!thing || this.clock.halted) return;
    const things = this.#things(), at = this.#pointer(), inside = this.#inside;
    const isIn = things instanceof BasePopulation ? things.has(thing) : [...things].includes(thing);
    if (!isIn) return this.#hold(undefined);
    let x = at.x + this.#grip.x, y = at.y + this.#grip.y;
    if (inside) {
      const [halfWidth, halfHeight, rim] = asRoundedBox(CALL, "a thing", shapeOf(things, thing));
      const roomX = Math.max(0, inside.width / 2 - halfWidth - rim);
      const roomY = Math.max(0, inside.height / 2 - halfHeight - rim);
      x = clamp(x, inside.x - roomX, inside.x + roomX);
      y = clamp(y, inside.y - roomY, inside.y + roomY);
    }
    if (things instanceof GridPopulation) things.moveOnto(thing, { x, y });
    else this.#origin.blame(() => Object.assign(thing, { x, y }));
    if (!this.#throwable) return;
    const trail = this.#trail, time = this.clock.now;
    trail.push({ x, y, time });
    while (trail[1].time <= time - THROW_SECONDS) trail.shift();
    Object.assign(thing, { vx: 0, vy: 0 });
  };

  drop(): void {
    this.follow();
    const thing = this.#held, { clock } = this;
    if (!thing) return;
    const from = this.#trail[0], to = this.#trail.at(-1)!, seconds = to.time - from.time;
    if (seconds > 0) {
      Object.assign(thing, { vx: (to.x - from.x) / seconds, vy: (to.y - from.y) / seconds });
    }
    this.#hold(undefined);
    // A scene that was paused meanwhile is told when it goes on, so that it can put the thing down.
    if (clock.halted) clock.timers.once(() => this.#drops.next(thing), 0);
    else this.#drops.next(thing);
  }

  #hold(thing: T | undefined): void {
    this.#held = thing;
    this.revision++;
    if (thing) this.clock.beforeUpdates.add(this.follow);
    else this.clock.beforeUpdates.delete(this.follow);
  }

  #things(): Iterable<T> {
    const { things } = this;
    if (typeof things !== "function") return things;
    const given = this.clock.inZone(things);
    this.#origin.blame(() => checkThings(given));
    return given;
  }

  #pointer(): Point {
    return this.#inWorld ? this.mouse.world : this.mouse.screen;
  }
}

function checkThings(things: Iterable<unknown>): void {
  if (typeof things === "object" && things?.[Symbol.iterator]) return;
  const example = isObservable(things) ? "() => things$.value" : "[ball]";
  const wanted = `a list, a population or a function that gives one, such as ${example}`;
  throw wrong(CALL, "things", wanted, things);
}

/** An agent on a grid fills its cell. */
function shapeOf(things: unknown, thing: Point): Point {
  return things instanceof GridPopulation ? things.boxOf(thing) : thing;
}

/** How far a point is from a point, a circle or a box: 0 if it is inside. */
function gapBetween(shape: Point, at: Point): number {
  const [halfWidth, halfHeight, rim] = asRoundedBox(CALL, "a thing", shape);
  const x = Math.max(0, Math.abs(at.x - shape.x) - halfWidth);
  const y = Math.max(0, Math.abs(at.y - shape.y) - halfHeight);
  return Math.max(0, Math.sqrt(x * x + y * y) - rim);
}
