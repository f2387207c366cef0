import type { Observable, Subscription } from "../../deps/rxjs_types.ts";
import { checkOptions, finite, notNegative, positive, wrong } from "../../errors/checks.ts";
import { type Box, checkBox, checkPoint, clamp, type Point } from "../../math/geometry.ts";
import { type Model, ModelSubject } from "../../model/model.ts";
import type { Mouse } from "../../input/pointer.ts";
import { listen } from "../../model/listeners.ts";
import { checkStream } from "../../scheduler/stream_check.ts";
import type { World } from "../../model/world.ts";
import { Projection } from "../list/transform.ts";
import { Shake } from "./shake.ts";

/** The world point in the middle of the screen, and how large the world looks. */
export interface CameraState extends Point {
  /** Pixels for each world unit. */
  zoom: number;
  /** How far the camera is turned, in radians from +x towards +y. It is left out when 0. */
  angle?: number;
}

/** The options of `camera.follow`. */
export interface FollowOptions {
  /** The seconds that it takes to cover about two thirds of the way. The default is 0. */
  lag?: number;
  /** How far the point may stray from the middle along each axis, in world units. */
  deadZone?: number;
}

/** The options of `camera.limit`. */
export interface CameraLimits {
  /** Nothing outside this box is ever shown, so it also limits zooming out. */
  bounds?: Box;
  /** The lowest zoom. */
  minZoom?: number;
  /** The highest zoom. */
  maxZoom?: number;
}

/** A model that maps the world to the screen. */
export interface Camera extends Model<CameraState> {
  /** The upright box around the part of the world that is on the screen. */
  readonly visible: Box;
  /** Where a world point is on the screen. */
  toScreen(point: Point): Point;
  /** Which world point is at a place on the screen. */
  toWorld(point: Point): Point;
  /** Puts a world point in the middle. */
  moveTo(point: Point): void;
  /** Moves by so many world units. */
  moveBy(dx: number, dy: number): void;
  /** Multiplies the zoom by `factor`, and keeps what is at a place on the screen there. */
  zoomAt(screenPoint: Point, factor: number): void;
  /** Turns the camera by so many radians, from +x towards +y. The world seems to turn the other way. */
  turn(angle: number): void;
  /** Shakes the picture by up to so many pixels, dying away over `seconds`. The camera's value is unchanged. */
  shake(pixels: number, seconds: number): void;
  /** Shows all of a box, as large as it will go. */
  fit(box: Box): void;
  /** Keeps the latest point of a stream in view, until it is unsubscribed or replaced. */
  follow(points: Observable<Point>, options?: FollowOptions): Subscription;
  /** Sets limits for every later move, in place of any earlier limits. */
  limit(limits: CameraLimits): void;
  /** Lets the user turn the wheel to zoom, and drag to pan while nothing is held, until it is unsubscribed. */
  explore(): Subscription;
}

/** Pixels of the wheel that halve the zoom: five notches. */
const WHEEL_PER_DOUBLING = 240;

const NO_SHAKE: Point = { x: 0, y: 0 };

/** The subject behind `sim.camera`. */
export class CameraSubject extends ModelSubject<CameraState> implements Camera {
  readonly #shake = new Shake();
  #limits: CameraLimits = {};
  #following: Subscription | undefined;
  #followStep: ((dt: number) => void) | undefined;

  constructor(
    world: World,
    private readonly screen: { width: number; height: number },
    private readonly pointer: () => Mouse,
  ) {
    super(world, () => ({ x: 0, y: 0, zoom: 1 }));
  }

  override get kind(): "camera" {
    return "camera";
  }

  get visible(): Box {
    const { zoom, angle } = this.value, { width, height } = this.screen;
    const size = this.#boundingSize(width, height, angle),
      middle = this.projection().source(width / 2, height / 2);
    return { ...middle, width: size.width / zoom, height: size.height / zoom };
  }

  /** The map from the world to the screen. */
  projection(shake: Point = this.#shake.offset): Projection {
    const { x, y, zoom, angle = 0 } = this.value, projection = new Projection();
    projection.fromX = x;
    projection.fromY = y;
    projection.scale = zoom;
    projection.flip = -1;
    projection.angle = angle;
    projection.x = this.screen.width / 2 + shake.x;
    projection.y = this.screen.height / 2 + shake.y;
    return projection;
  }

  toScreen(point: Point): Point {
    checkPoint("camera.toScreen", "point", point);
    return this.projection().move({ x: point.x, y: point.y });
  }

  toWorld(point: Point): Point {
    checkPoint("camera.toWorld", "point", point);
    return this.projection().source(point.x, point.y);
  }

  moveTo(point: Point): void {
    checkPoint("camera.moveTo", "point", point);
    this.next({ ...this.state, x: point.x, y: point.y });
  }

  moveBy(dx: number, dy: number): void {
    const { x, y } = this.state, call = "camera.moveBy";
    this.moveTo({ x: x + finite(call, "dx", dx), y: y + finite(call, "dy", dy) });
  }

  zoomAt(screenPoint: Point, factor: number): void {
    checkPoint("camera.zoomAt", "screenPoint", screenPoint);
    const old = this.state, anchor = this.projection(NO_SHAKE).source(screenPoint.x, screenPoint.y);
    const zoom = this.#allowedZoom(
      old.zoom * positive("camera.zoomAt", "factor", factor),
      old.angle,
    );
    if (zoom === old.zoom) return;
    const shrink = old.zoom / zoom;
    this.next({
      ...old,
      x: anchor.x + (old.x - anchor.x) * shrink,
      y: anchor.y + (old.y - anchor.y) * shrink,
      zoom,
    });
  }

  turn(angle: number): void {
    const sum = (this.state.angle ?? 0) + finite("camera.turn", "angle", angle);
    this.next({ ...this.state, angle: sum });
  }

  shake(pixels: number, seconds: number): void {
    const call = "camera.shake";
    this.clock.checkChange(call);
    this.#shake.begin(notNegative(call, "pixels", pixels), notNegative(call, "seconds", seconds));
  }

  fit(box: Box): void {
    checkBox("camera.fit", "box", box);
    const { width, height } = this.#boundingSize(box.width, box.height, this.state.angle);
    const zoom = Math.min(this.screen.width / width, this.screen.height / height);
    this.next({
      ...this.state,
      x: box.x,
      y: box.y,
      zoom: zoom === Infinity ? this.state.zoom : zoom,
    });
  }

  follow(points: Observable<Point>, options: FollowOptions = {}): Subscription {
    const call = "camera.follow";
    this.clock.checkChange(call);
    checkStream(call, "the first argument", points);
    checkOptions(call, options, ["lag", "deadZone"]);
    const lag = notNegative(call, "lag", options.lag ?? 0);
    const deadZone = notNegative(call, "deadZone", options.deadZone ?? 0);
    this.#following?.unsubscribe();
    let target: Point | undefined;
    const following = listen(this.clock, points, (point) => {
      checkPoint(call, "the point", point);
      const first = target === undefined;
      target = { x: point.x, y: point.y };
      if (first) this.moveTo(target);
    });
    this.#followStep = (dt) => {
      if (!target) return;
      const { x, y, zoom } = this.state, left = Math.exp(-dt / lag);
      const towards = (from: number, to: number): number => {
        const goal = clamp(from, to - deadZone, to + deadZone), gap = (from - goal) * left;
        // Snap when within a hundredth of a pixel, or the camera would creep, and repaint, for ever.
        return Math.abs(gap) * zoom < 0.01 ? goal : goal + gap;
      };
      this.next({ ...this.state, x: towards(x, target.x), y: towards(y, target.y) });
    };
    following.add(() => this.#followStep = undefined);
    return this.#following = following;
  }

  limit(limits: CameraLimits): void {
    const call = "camera.limit";
    this.clock.checkChange(call);
    checkOptions(call, limits, ["bounds", "minZoom", "maxZoom"]);
    const { bounds, minZoom, maxZoom } = limits;
    if (bounds) {
      checkBox(call, "bounds", bounds);
      positive(call, "the area of bounds", bounds.width * bounds.height);
    }
    if (minZoom !== undefined) positive(call, "minZoom", minZoom);
    if (maxZoom !== undefined && positive(call, "maxZoom", maxZoom) < minZoom!) {
      throw wrong(call, "maxZoom", "at least minZoom", maxZoom);
    }
    this.#limits = { bounds: bounds && { ...bounds }, minZoom, maxZoom };
    this.next(this.state);
  }

  explore(): Subscription {
    const pointer = this.pointer();
    const exploring = pointer.drag$.subscribe(({ from, to }) => {
      if (pointer.holding) return;
      const way = this.projection(NO_SHAKE);
      way.fromX = way.fromY = 0;
      way.x = way.y = 0;
      const { x, y } = way.source(from.screen.x - to.screen.x, from.screen.y - to.screen.y);
      this.moveBy(x, y);
    });
    exploring.add(pointer.wheel$.subscribe((pixels) => {
      this.zoomAt(pointer.screen, Math.pow(2, clamp(-pixels / WHEEL_PER_DOUBLING, -8, 8)));
    }));
    return exploring;
  }

  /** Advances `follow` and `shake` by one tick. */
  pursue(dt: number): void {
    this.#followStep?.(dt);
    this.#shake.step(dt);
  }

  protected override accept(state: CameraState): CameraState {
    checkPoint("sim.camera", "its value", state);
    const angle = finite("sim.camera", "angle", state.angle ?? 0) % (2 * Math.PI) || undefined;
    const zoom = this.#allowedZoom(positive("sim.camera", "zoom", state.zoom), angle);
    let { x, y } = state;
    const { bounds } = this.#limits;
    if (bounds) {
      const seen = this.#boundingSize(this.screen.width, this.screen.height, angle);
      const roomX = Math.max(0, bounds.width - seen.width / zoom) / 2;
      const roomY = Math.max(0, bounds.height - seen.height / zoom) / 2;
      x = clamp(x, bounds.x - roomX, bounds.x + roomX);
      y = clamp(y, bounds.y - roomY, bounds.y + roomY);
    }
    const same = x === state.x && y === state.y && zoom === state.zoom && angle === state.angle;
    if (state === this.state && same) return state;
    // Recordings hold a checksum of the state, and those of unturned cameras have no angle.
    return angle ? { x, y, zoom, angle } : { x, y, zoom };
  }

  #allowedZoom(zoom: number, angle: number | undefined): number {
    const { bounds, minZoom = 1e-100, maxZoom = 1e100 } = this.#limits;
    const { width, height } = this.#boundingSize(this.screen.width, this.screen.height, angle);
    const filling = bounds ? Math.max(width / bounds.width, height / bounds.height) : 0;
    return Math.min(Math.max(zoom, minZoom, filling), maxZoom);
  }

  /** The size of the upright bounding box of a box that is turned by `angle`. */
  #boundingSize(
    width: number,
    height: number,
    angle: number | undefined,
  ): { width: number; height: number } {
    if (!angle) return { width, height };
    const cos = Math.abs(Math.cos(angle)), sin = Math.abs(Math.sin(angle));
    return { width: width * cos + height * sin, height: width * sin + height * cos };
  }
}
