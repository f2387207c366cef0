// `pen.pixels`: a raster with one cell on each pixel of the picture.

import { checkFunction, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { type Box, checkPoint, clamp, type Point } from "../../math/geometry.ts";
import { Raster } from "../list/content.ts";
import { GRID } from "../list/kinds.ts";
import { pack } from "../list/packed_colour.ts";
import type { Primitive } from "../list/primitive.ts";
import { around, type Transform } from "../list/transform.ts";
import { parseNewColour } from "./colour.ts";
import type { Sight } from "./sight.ts";

/** A CSS colour; or red, green, blue and perhaps alpha, each from 0 to 255. */
export type PixelColour = string | readonly number[];

const CALL = "pen.pixels";

/** Makes `p` the pixels of a box, in the view's own space. Says whether any is in sight. */
export function setPixels(
  p: Primitive,
  box: Box,
  colourAt: (x: number, y: number) => PixelColour,
  group: Transform | undefined,
  sight: Sight | undefined,
): boolean {
  checkPoint(CALL, "box", box);
  checkPoint(CALL, "the size of the box", { x: box.width, y: box.height });
  checkFunction(CALL, "the second argument", colourAt);
  if (!sight) throw mistake(CALL, "a shape has no pixels of its own. Call this in a view.");
  const { projection } = sight, { flip } = projection, a = box.width / 2, b = box.height / 2;
  const onPicture = (point: Point): Point => projection.move(group?.move(point) ?? point);
  const edges = around(
    [box.x - a, box.x + a].flatMap((x) => [box.y - b, box.y + b].map((y) => onPicture({ x, y }))),
  );
  const [left, right] = [edges.left, edges.right].map((x) => Math.round(clamp(x, 0, sight.width)));
  const [top, bottom] = [edges.top, edges.bottom].map((y) => Math.round(clamp(y, 0, sight.height)));
  if (!(a > 0 && b > 0 && left < right && top < bottom)) return false;

  const width = right - left, height = bottom - top, pixels = new Int32Array(width * height);
  const inBox = (x: number, y: number): Point => {
    const point = projection.source(x, y);
    return group?.source(point.x, point.y) ?? point;
  };
  // If the box is turned, the pixels of its bounding box that lie outside it are left clear.
  const turned = projection.angle !== 0 ||
    group !== undefined && (group.angle !== 0 || group.stretch?.straight === false);
  for (let row = 0, at = 0; row < height; row++) {
    const line = flip < 0 ? bottom - row - 0.5 : top + row + 0.5;
    const from = inBox(left, line), to = inBox(right, line);
    const stepX = (to.x - from.x) / width, stepY = (to.y - from.y) / width;
    for (let column = 0.5; column < width; column++, at++) {
      const x = from.x + column * stepX, y = from.y + column * stepY;
      if (turned && (Math.abs(x - box.x) > a || Math.abs(y - box.y) > b)) continue;
      const colour = colourAt(x, y);
      pixels[at] = typeof colour === "string" ? parseNewColour(CALL, colour) : packChannels(colour);
    }
  }
  const centre = projection.source((left + right) / 2, (top + bottom) / 2), { scale } = projection;
  p.reset(GRID, centre.x, centre.y, width / 2 / scale, height / 2 / scale);
  p.angle = -projection.angle * flip;
  p.content = new Raster(width, height, pixels);
  return true;
}

const byte = (channel: number): number => channel > 0 ? channel < 255 ? channel + 0.5 : 255 : 0;

function packChannels(colour: readonly number[]): number {
  const r = colour?.[0], g = colour?.[1], b = colour?.[2], a = colour?.length > 3 ? colour[3] : 255;
  if (!Number.isFinite(r + g + b + a)) refuseColour(colour);
  return pack(byte(r), byte(g), byte(b), byte(a));
}

function refuseColour(colour: unknown): never {
  const found = Array.isArray(colour) ? `[${colour.join(", ")}]` : colour;
  throw wrong(CALL, "what the function returns", "a CSS colour or [red, green, blue]", found);
}
