import { checkFunction, checkOptions, finite, notNegative, positive } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import { type Box, checkBox, checkPoint, clamp, type Point } from "../../math/geometry.ts";
import type { Grid } from "../grids/grid.ts";
import { NumberGrid } from "../grids/number_grid.ts";
import { isNotZero } from "../grids/ways.ts";
import type { Hit } from "./ball.ts";
import { type BoxContact, meetInside, meetSolid, type Solid, sooner } from "./box_contact.ts";
import { slackAt } from "./overlaps.ts";
import { Tiles } from "./tiles.ts";

/** A box that moves. */
export interface MovingBox extends Box {
  /** Units a second along x. */
  vx: number;
  /** Units a second along y. */
  vy: number;
}

/** The options of `slide`. */
export interface SlideOptions {
  /** The box that it stays in. */
  inside?: Box;
  /** A grid, or a list of boxes and grids. A box with `vx` or `vy` moves on from its x and y. */
  against?: Grid | readonly (Grid | Box & { vx?: number; vy?: number })[];
  /** Which values of a grid's cells are solid. The default is all but 0. */
  solid?: (value: number) => boolean;
}

/** What is in a box's way. */
interface Surroundings {
  readonly inside: Box | undefined;
  readonly boxes: readonly Solid[];
  readonly tiles: readonly Tiles[];
  readonly slack: number;
}

const SIZE = { x: "width", y: "height" } as const, SPEED = { x: "vx", y: "vy" } as const;

/**
 * Moves a box in place for `dt` seconds, and returns its hits in order. At a hit it stops along
 * that axis, and slides on along the other. The path is swept, so it passes through nothing.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { slide } from "../../mod.ts";
 *
 * const crate = { x: 0, y: 5, vx: 3, vy: -10, width: 2, height: 2 };
 * const floor = { x: 0, y: -1, width: 100, height: 2 };
 * slide(crate, 1, { against: [floor] });
 * assert.deepEqual([crate.vx, crate.vy], [3, 0]);
 * ```
 */
export function slide(box: MovingBox, dt: number, options: SlideOptions = {}): Hit[] {
  checkPoint("slide", "box", box);
  positive("slide", "box.width", box.width);
  positive("slide", "box.height", box.height);
  const v = { x: finite("slide", "box.vx", box.vx), y: finite("slide", "box.vy", box.vy) };
  notNegative("slide", "dt", dt);
  const around = surroundingsOf(box, options);
  // An agent's own x and y would wrap, or stop at an edge, in the middle of the path.
  const moved = { x: box.x, y: box.y, width: box.width, height: box.height };
  pushOut(moved, around);
  const hits = sweep(moved, v, dt, around);
  // The place is written last: an agent that crosses a bouncing edge reverses its own vx or vy.
  box.vx = v.x;
  box.vy = v.y;
  box.x = moved.x;
  box.y = moved.y;
  return hits;
}

function surroundingsOf(box: Box, options: SlideOptions): Surroundings {
  checkOptions("slide", options, ["inside", "against", "solid"]);
  const { inside, against = [], solid = isNotZero } = options;
  if (inside) checkBox("slide", "inside", inside);
  checkFunction("slide", "solid", solid);
  const boxes: Solid[] = [], tiles: Tiles[] = [];
  for (const thing of Array.isArray(against) ? against : [against]) {
    if (thing instanceof NumberGrid) tiles.push(new Tiles("slide", thing, solid));
    else if (thing?.width === undefined) {
      throw mistake("slide", `it goes against grids and boxes, not against ${show(thing)}.`);
    } else if (thing !== box) {
      checkBox("slide", "an obstacle", thing);
      finite("slide", "an obstacle's velocity", (thing.vx ?? 0) + (thing.vy ?? 0));
      boxes.push(thing);
    }
  }
  return { inside, boxes, tiles, slack: slackAt(box, box.width + box.height) };
}

/** Moves `box`, and changes `v` at each hit. */
function sweep(box: Box, v: Point, dt: number, around: Surroundings): Hit[] {
  const { inside, tiles, slack } = around, hits: Hit[] = [];
  for (let { boxes } = around, time = 0;;) {
    const tolerance = slack / (Math.abs(v.x) + Math.abs(v.y) || 1);
    let next: BoxContact | undefined;
    if (inside) next = sooner(meetInside(box, v, inside, "y"), meetInside(box, v, inside, "x"), 0);
    for (const thing of boxes) {
      next = sooner(next, meetSolid(box, v, thing, time, slack), tolerance);
    }
    for (const grid of tiles) {
      const span = Math.min(dt - time, next?.time ?? dt);
      const cellTolerance = slack / Math.max(Math.abs(v.x), Math.abs(v.y));
      const meet = (cell: Box, first?: BoxContact): BoxContact | undefined =>
        sooner(first, meetSolid(box, v, cell, 0, slack), cellTolerance);
      next = sooner(next, grid.first(box, v, span, meet), tolerance);
    }
    const span = Math.min(dt - time, next?.time ?? dt);
    box.x += v.x * span;
    box.y += v.y * span;
    if (!next || next.time > span) return hits;

    time += span;
    const { thing, axis, side } = next, size = SIZE[axis];
    const pushing = thing === inside ? 0 : thing[SPEED[axis]] ?? 0;
    // The box is put exactly on the surface, so that rounding never builds up.
    box[axis] = thing === inside
      ? thing[axis] - side * (thing[size] - box[size]) / 2
      : thing[axis] + pushing * time + side * (thing[size] + box[size]) / 2;
    const normal = axis === "x" ? { x: side, y: 0 } : { x: 0, y: side };
    hits.push({ thing, normal, time, speed: Math.abs(v[axis] - pushing) });
    v[axis] = pushing;
    // A moving obstacle pushes only once in a call, so that in a closing gap the wall wins.
    if (pushing !== 0) boxes = boxes.filter((other) => other !== thing);
  }
}

/** Resolves overlaps at the start: pushes the box out by the shortest way, if that way is free. */
function pushOut(box: Box, around: Surroundings): void {
  const { inside, boxes, tiles, slack } = around;
  const depthIn = (thing: Box, axis: "x" | "y"): number =>
    (box[SIZE[axis]] + thing[SIZE[axis]]) / 2 - Math.abs(box[axis] - thing[axis]);
  const isIn = (thing: Box): boolean => depthIn(thing, "x") > slack && depthIn(thing, "y") > slack;
  const area = (thing: Box): number => depthIn(thing, "x") * depthIn(thing, "y");
  const move = (x: number, y: number): void => {
    const still = boxes.map(({ x, y, width, height }) => ({ x, y, width, height }));
    sweep(box, { x, y }, 1, { ...around, boxes: still });
  };

  const entered: [Box, Tiles?][] = boxes.filter(isIn).map((thing) => [thing]);
  for (const grid of tiles) {
    grid.within(box.x, box.y, box.width, box.height, (cell) => {
      if (isIn(cell)) entered.push([cell, grid]);
    });
  }
  for (const [thing, grid] of entered.sort(([a], [b]) => area(b) - area(a))) {
    if (!isIn(thing)) continue;
    // A side of a cell that has another solid cell beyond it is no way out.
    const [way] = [[0, 1], [-1, 0], [1, 0], [0, -1]]
      .filter(([x, y]) => !grid?.has(thing.x + x, thing.y + y))
      .map(([x, y]) => {
        const reach = (x ? box.width + thing.width : box.height + thing.height) / 2;
        return { x, y, depth: reach - x * (box.x - thing.x) - y * (box.y - thing.y) };
      })
      .sort((a, b) => a.depth - b.depth);
    if (way) move(way.x * way.depth, way.y * way.depth);
  }
  if (!inside) return;
  for (const axis of ["x", "y"] as const) {
    const reach = Math.max(0, inside[SIZE[axis]] - box[SIZE[axis]]) / 2;
    box[axis] = clamp(box[axis], inside[axis] - reach, inside[axis] + reach);
  }
}
