import type { Point } from "../../math/geometry.ts";
import { around, type Edges, type Projection, type Transform } from "../list/transform.ts";

/** The size in pixels of the picture that a drawing is for, and the projection onto it. */
export interface Sight {
  readonly width: number;
  readonly height: number;
  readonly projection: Projection;
}

/** The screen, in the coordinates that a pen is drawing in. */
export interface Screen {
  /** The box around all that is in sight. Its `top` is its least y. */
  readonly edges: Edges;
  /** The size of one of the screen's pixels along each axis. `--scale` does not change it. */
  readonly pixel: Point;
  /** 1 if y points up, and -1 if it points down. */
  readonly up: number;
}

export function screenOf(
  { width, height, projection }: Sight,
  group: Transform | undefined,
): Screen {
  const corners = [0, width].flatMap((x) => [0, height].map((y) => projection.source(x, y)));
  const { xx = 1, xy = 0, yx = 0, yy = 1 } = group?.stretch ?? {};
  const size = projection.ratio / projection.scale / (group?.scale ?? 1);
  return {
    edges: around(corners.map((corner) => group?.source(corner.x, corner.y) ?? corner)),
    pixel: { x: size / Math.hypot(xx, yx), y: size / Math.hypot(xy, yy) },
    up: -projection.flip,
  };
}
