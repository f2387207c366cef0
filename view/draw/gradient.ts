import { notNegative, wrong } from "../../errors/checks.ts";
import { checkPoint, type Circle, type Point } from "../../math/geometry.ts";
import { Opaque } from "../../model/change/values.ts";
import { between } from "../list/packed_colour.ts";
import type { Shading } from "../list/paint.ts";
import { parseColour } from "./colour.ts";

/** A run of colours from `gradient`, for a fill, a stroke or the background. */
export interface Gradient {
  /** Whether it spreads from a centre, and not along a line. */
  readonly radial: boolean;
}

/** The object behind a `Gradient`. */
export class PlacedGradient extends Opaque implements Gradient, Shading {
  readonly key: string;

  constructor(
    readonly radial: boolean,
    readonly x1: number,
    readonly y1: number,
    readonly x2: number,
    readonly y2: number,
    readonly stops: Shading["stops"],
    private readonly colours: string,
  ) {
    super();
    this.key = `${radial} ${x1} ${y1} ${x2} ${y2} ${colours}`;
  }

  movedTo(x1: number, y1: number, x2: number, y2: number): PlacedGradient {
    // Rounding lets shapes that are shaded alike in different places share one paint.
    const [a, b, c, d] = [x1, y1, x2, y2].map(Math.fround);
    return new PlacedGradient(this.radial, a, b, c, d, this.stops, this.colours);
  }
}

/**
 * Colours spread evenly from one point to another, in the coordinates of the shape's view or group.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { gradient, simulation, start } from "../../mod.ts";
 *
 * const dusk = gradient({ x: -2, y: 0 }, { x: 2, y: 0 }, ["red", "blue"]);
 * const picture = simulation({ width: 4, height: 4 }, (sim) => {
 *   sim.view((pen) => pen.rect(0, 0, 4, 4, { fill: dusk }));
 * });
 * const { data } = await start(picture).frame();
 * const [red, , blue] = data; // of the top left pixel
 * assert.ok(red > blue);
 * ```
 */
export function gradient(from: Point, to: Point, colours: readonly string[]): Gradient;
/** Colours spread evenly from the centre of a circle to its edge. */
export function gradient(circle: Circle, colours: readonly string[]): Gradient;
export function gradient(from: Point, second: unknown, third?: unknown): Gradient {
  const radial = third === undefined && Array.isArray(second);
  const call = radial ? "gradient(circle, colours)" : "gradient(from, to, colours)";
  checkPoint(call, radial ? "circle" : "from", from);
  const to = radial
    ? { x: notNegative(call, "circle.radius", (from as Circle).radius), y: 0 }
    : second as Point;
  checkPoint(call, "to", to);
  const colours = radial ? second : third;
  if (!Array.isArray(colours) || colours.length < 2) {
    throw wrong(call, "colours", "an array of two or more", colours);
  }
  const packed = colours.map((css) => parseColour(call, css));
  return new PlacedGradient(radial, from.x, from.y, to.x, to.y, stopsOf(packed), packed.join());
}

/**
 * A canvas interpolates without premultiplying, so red would turn grey on its way to `transparent`.
 * Where the opacity changes, extra stops keep the colours close to those of `mix`.
 */
function stopsOf(colours: number[]): Shading["stops"] {
  const stops = [], spans = colours.length - 1;
  for (let n = 0; n < spans; n++) {
    const from = colours[n], to = colours[n + 1], [a, b] = [from >>> 24, to >>> 24];
    const steps = a === b || a === 0 || b === 0 ? 1 : 8;
    for (let step = 0; step <= steps; step++) {
      const mixed = between(from, to, step / steps);
      const colour = mixed >>> 24 === 0 ? between(from, to, 0.5) & 0xffffff : mixed;
      stops.push({ at: (n + step / steps) / spans, colour });
    }
  }
  return stops;
}
