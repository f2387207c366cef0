// What a group is clipped to.

import { finite, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { type Box, checkPoint, type Circle, type Point } from "../../math/geometry.ts";
import { DisplayList } from "../list/display_list.ts";
import { CLIPS } from "../list/head.ts";
import { ELLIPSE, KINDS, RECT, STAMP } from "../list/kinds.ts";
import { WHITE } from "../list/packed_colour.ts";
import { PathData } from "../list/path_data.ts";
import { Primitive } from "../list/primitive.ts";
import { Transform } from "../list/transform.ts";
import { type Outline, parseOutline, setPath } from "./outline.ts";
import { StoredShape } from "./stored_shape.ts";

const CALL = "pen.group";

/** Makes `p` the primitive that clips to a box, a circle or a shape. */
export function setClip(p: Primitive, clip: unknown): void {
  if (clip instanceof StoredShape) {
    const region = regionOf(clip);
    p.reset(STAMP | CLIPS, 0, 0, 1, 0);
    p.content = region;
  } else {
    const { x, y, width, height, radius } = Object(clip) as Box & Circle;
    if ((width ?? radius) === undefined) {
      const wanted = "a box { x, y, width, height }, a circle { x, y, radius } or a shape";
      throw wrong(CALL, "clip", wanted, clip);
    }
    checkPoint(CALL, "clip", clip as Point);
    const size = (name: string, value: number): number => Math.max(0, finite(CALL, name, value));
    const round = width === undefined;
    const a = round ? size("clip.radius", radius) : size("clip.width", width) / 2;
    const b = round ? a : size("clip.height", height) / 2;
    p.reset((round ? ELLIPSE : RECT) | CLIPS, x, y, a, b);
  }
  p.colour = WHITE;
}

const regions = new WeakMap<StoredShape, StoredShape>();

/** A shape whose only part is a path around everything that `shape` fills. */
function regionOf(shape: StoredShape): StoredShape {
  if (!regions.has(shape)) {
    const all = outlinesOf(shape).map(anticlockwise), list = new DisplayList(), p = new Primitive();
    if (all.length === 0) throw mistake(CALL, "a shape to clip to needs a part that is filled.");
    setPath(p, all.map(({ commands }) => commands).join(""), all.flatMap(({ points }) => points));
    p.colour = WHITE;
    list.add(p);
    regions.set(shape, new StoredShape(list));
  }
  return regions.get(shape)!;
}

function outlinesOf({ list }: StoredShape): Outline[] {
  const outlines: Outline[] = [];
  for (let i = 0; i < list.length; i++) {
    const part = list.read(i, new Primitive()), { trace } = KINDS[part.kind];
    if (part.stroked) continue;
    if (part.head & CLIPS || !trace && part.kind !== STAMP) {
      throw mistake(CALL, "a shape to clip to cannot have text, images, glows, grids or clips.");
    }
    const place = new Transform().frame(part), path = new PathData();
    place.scale = trace ? 1 : part.a;
    trace?.(path, part, 0, 0, 1);
    const own = trace ? [parseOutline(path.data)] : outlinesOf(part.content as StoredShape);
    for (const { commands, points } of own) {
      outlines.push({ commands, points: points.map((point) => place.move({ ...point })) });
    }
  }
  return outlines;
}

const POINTS_OF: Record<string, number> = { M: 1, L: 1, Q: 2, C: 3, Z: 0 };

/** Outlines that run opposite ways would leave a hole where they overlap. */
function anticlockwise({ commands, points }: Outline): Outline {
  let end = 0, area = 0;
  const loops = commands.split(/(?=M)/).map((loop) => {
    const start = end;
    for (const command of loop) end += POINTS_OF[command];
    return { steps: loop.replace(/[MZ]/g, ""), points: points.slice(start, end) };
  });
  for (const { points } of loops) {
    points.forEach((point, i) =>
      area += points.at(i - 1)!.x * point.y - point.x * points.at(i - 1)!.y
    );
  }
  if (area >= 0) return { commands, points };
  return {
    commands: loops.map(({ steps }) => `M${[...steps].reverse().join("")}Z`).join(""),
    points: loops.flatMap((loop) => loop.points.reverse()),
  };
}
