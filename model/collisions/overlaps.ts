import { notNegative } from "../../errors/checks.ts";
import { type Box, checkBox, checkPoint, type Circle, type Point } from "../../math/geometry.ts";

/** The depth of overlap that rounding could cause at this place and size. It counts as touching. */
export function slackAt({ x, y }: Point, size: number): number {
  return 1e-9 * size + 1e-14 * (Math.abs(x) + Math.abs(y));
}

/** A point, circle or box as a rounded box: its half-width, half-height and corner radius. */
export function asRoundedBox(
  call: string,
  name: string,
  thing: Point | Circle | Box,
): [number, number, number] {
  checkPoint(call, name, thing);
  if ("width" in thing || "height" in thing) {
    const box = thing as Box;
    checkBox(call, name, box);
    return [box.width / 2, box.height / 2, 0];
  }
  return [0, 0, "radius" in thing ? notNegative(call, `${name}.radius`, thing.radius) : 0];
}

/**
 * Whether two points, circles or boxes overlap. Circles and boxes that only touch do not, and a
 * point on an edge does.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { overlaps } from "../../mod.ts";
 *
 * const player = { x: 0, y: 0, width: 20, height: 40 };
 * assert.ok(overlaps(player, { x: 12, y: 0, radius: 5 }));
 * assert.ok(!overlaps(player, { x: 12, y: 0 }));
 * ```
 */
export function overlaps(a: Point | Circle | Box, b: Point | Circle | Box): boolean {
  const [halfWidthA, halfHeightA, rimA] = asRoundedBox("overlaps", "a", a),
    sizeA = halfWidthA + halfHeightA + rimA;
  const [halfWidthB, halfHeightB, rimB] = asRoundedBox("overlaps", "b", b),
    sizeB = halfWidthB + halfHeightB + rimB;
  const x = Math.abs(a.x - b.x) - halfWidthA - halfWidthB;
  const y = Math.abs(a.y - b.y) - halfHeightA - halfHeightB;
  const gap = (x > 0 && y > 0 ? Math.sqrt(x * x + y * y) : Math.max(x, y)) - rimA - rimB;
  const slack = slackAt(a, sizeA + sizeB);
  return sizeA > 0 && sizeB > 0 ? gap < -slack : gap <= slack;
}
