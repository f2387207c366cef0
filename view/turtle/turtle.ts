import type { Observable } from "../../deps/rxjs_types.ts";
import { checkFunction, checkOptions, finite, positive, wrong } from "../../errors/checks.ts";
import { checkPoint, type Point } from "../../math/geometry.ts";
import { parseColour } from "../draw/colour.ts";
import type { TextStyle } from "../draw/style.ts";
import type { World } from "../../model/world.ts";
import type { Stage } from "../views/stage.ts";
import { withNameHints } from "./name_hints.ts";
import { type Ink, type Move, type Pose, Walker } from "./walker.ts";

/** How a turtle begins. */
export interface TurtleOptions {
  /** The default is 0. */
  x?: number;
  /** The default is 0. */
  y?: number;
  /** Degrees to the left of +x. The default is 0. */
  heading?: number;
  /** The default is black or white, whichever shows. */
  colour?: string;
  /** Of its line. The default is 2. */
  width?: number;
  /** Units a second. The default is 200. */
  speed?: number;
}

/**
 * Draws as it walks. Each order waits its turn, and returns the turtle. `x`, `y` and `heading` are
 * as they will be after all orders so far.
 */
export interface Turtle extends Readonly<Pose> {
  /** Whether it has orders left to carry out. */
  readonly busy: boolean;
  /** Where it is seen to be, as for `camera.follow`. */
  readonly at$: Observable<Pose>;
  /** Walks the way that it faces. */
  forward(distance: number): Turtle;
  /** Walks backwards. */
  back(distance: number): Turtle;
  /** Turns anticlockwise. */
  left(degrees: number): Turtle;
  /** Turns clockwise. */
  right(degrees: number): Turtle;
  /** Turns to a heading: 0 is to the right, and 90 is up. */
  face(degrees: number): Turtle;
  /** Walks straight to a place, and keeps its heading. */
  goTo(x: number, y: number): Turtle;
  /** Walks straight to a point. */
  goTo(point: Point): Turtle;
  /** Walks round a centre on its left, or with a negative radius on its right. */
  circle(radius: number, degrees?: number): Turtle;
  /** Stops drawing. */
  penUp(): Turtle;
  /** Draws again. */
  penDown(): Turtle;
  /** Sets the colour of its line, its stamps and its writing. */
  colour(colour: string): Turtle;
  /** Sets the width of its line. */
  width(width: number): Turtle;
  /** Sets how many units it walks in a second. With `Infinity` it draws at once. */
  speed(speed: number): Turtle;
  /** Fills the shape that `orders` walk around. */
  fill(colour: string, orders: () => void): Turtle;
  /** Leaves a picture of itself. */
  stamp(): Turtle;
  /** Writes where it stands. */
  write(text: string | number, style?: TextStyle): Turtle;
  /** Goes out of sight, and still draws. */
  hide(): Turtle;
  /** Comes back into sight. */
  show(): Turtle;
  /** Wipes out what it has drawn. */
  clear(): Turtle;
}

/** A turn takes as long as walking its arc. The arc's radius is half the last walk, up to this. */
const MAX_TURN_RADIUS = 20;
/** A circle is drawn as straight segments of this many degrees. */
const SEGMENT_DEGREES = 3;

const RADIANS = Math.PI / 180;

/** The unit vector of a heading. It is exact for right angles, so that a square closes. */
function directionOf(degrees: number): Point {
  const x = Math.cos(degrees % 360 * RADIANS), y = Math.sin(degrees % 360 * RADIANS);
  return degrees % 90 === 0 ? { x: Math.round(x), y: Math.round(y) } : { x, y };
}

/** What `sim.turtle` makes. */
export function makeTurtle(stage: Stage, world: World, options: TurtleOptions = {}): Turtle {
  checkOptions("sim.turtle", options, ["x", "y", "heading", "colour", "width", "speed"]);
  let { x = 0, y = 0, heading = 0 } = options;
  for (const [name, value] of Object.entries({ x, y, heading })) finite("sim.turtle", name, value);
  let ink: Ink = { stroke: undefined, lineWidth: 2 },
    speed = 200,
    down = true,
    lastDistance = Infinity;
  /** The moves of each fill that is under way. */
  const fills: Move[][] = [];
  const walker = new Walker(stage, world, { x, y, heading });

  const add = (length: number, draws: boolean, act?: Move["act"]): void => {
    const move = { x, y, heading, ink, draws, seconds: length / speed, act };
    walker.add(move);
    for (const moves of fills) moves.push(move);
  };
  const walk = (toX: number, toY: number): void => {
    lastDistance = Math.hypot(toX - x, toY - y);
    x = toX;
    y = toY;
    add(lastDistance, down);
  };
  const ahead = (distance: number): void => {
    const way = directionOf(heading);
    walk(x + distance * way.x, y + distance * way.y);
  };
  const turn = (degrees: number): void => {
    heading += degrees;
    add(Math.abs(degrees) * RADIANS * Math.min(MAX_TURN_RADIUS, lastDistance / 2), false);
  };

  /** The name of the method that is being called, for messages. */
  let call = "";
  const orders = {
    forward: (distance: number) => ahead(finite(call, "the distance", distance)),
    back: (distance: number) => ahead(-finite(call, "the distance", distance)),
    left: (degrees: number) => turn(finite(call, "the degrees", degrees)),
    right: (degrees: number) => turn(-finite(call, "the degrees", degrees)),
    face(degrees: number) {
      const by = finite(call, "the degrees", degrees) - heading;
      turn(by - 360 * Math.round(by / 360));
    },
    goTo(first: number | Point, second: number) {
      const point = typeof first === "object" ? first : { x: first, y: second };
      checkPoint(call, "the place", point);
      walk(point.x, point.y);
    },
    circle(radius: number, degrees = 360) {
      finite(call, "the radius", radius);
      const by = finite(call, "the degrees", degrees) * (radius < 0 ? -1 : 1);
      const pieces = Math.ceil(Math.abs(by) / SEGMENT_DEGREES), start = { x, y, heading };
      const from = directionOf(heading);
      for (let piece = 1; piece <= pieces; piece++) {
        const to = directionOf(heading = start.heading + by * piece / pieces);
        walk(start.x + radius * (to.y - from.y), start.y - radius * (to.x - from.x));
      }
    },
    penUp: () => down = false,
    penDown: () => down = true,
    colour(colour: string) {
      parseColour(call, colour);
      ink = { ...ink, stroke: colour };
      add(0, false);
    },
    width: (width: number) => ink = { ...ink, lineWidth: positive(call, "the width", width) },
    speed(units: number) {
      if (typeof units !== "number" || !(units > 0)) {
        throw wrong(call, "the speed", "units a second, such as 200, or Infinity", units);
      }
      speed = units;
    },
    fill(colour: string, walkAround: () => void) {
      checkFunction("turtle.fill(colour, orders)", "orders", walkAround);
      parseColour(call, colour);
      const moves: Move[] = [];
      fills.push(moves);
      try {
        add(0, false);
        walkAround();
      } finally {
        fills.pop();
      }
      add(0, false, () => walker.fill(colour, moves));
    },
    stamp: () => add(0, false, () => walker.stamp()),
    write(text: string | number, style: TextStyle = {}) {
      if (typeof text !== "string") finite(call, "what is no text", text);
      if (typeof style !== "object") throw wrong(call, "the style", "like { size: 24 }", style);
      const asNow = { fill: ink.stroke, ...style };
      add(0, false, () => walker.write(text, asNow));
    },
    hide: () => add(0, false, () => walker.show(false)),
    show: () => add(0, false, () => walker.show(true)),
    clear: () => add(0, false, () => walker.clear()),
  };

  const members = {
    get x(): number {
      return x;
    },
    get y(): number {
      return y;
    },
    get heading(): number {
      return (heading % 360 + 360) % 360;
    },
    get busy(): boolean {
      return walker.busy;
    },
    at$: walker.at$,
  };
  for (const [name, order] of Object.entries(orders)) {
    const named = `turtle.${name}`;
    Reflect.set(members, name, (first: never, second: never): Turtle => {
      world.clock.checkChange(call = named);
      order(first, second);
      return turtle;
    });
  }
  const turtle = withNameHints(members) as Turtle;
  for (const name of ["colour", "width", "speed"] as const) {
    if (options[name] !== undefined) turtle[name](options[name] as never);
  }
  return turtle;
}
