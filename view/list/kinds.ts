// The kinds of primitive. All that the rest of the toolkit knows about one is in its row.

import * as outlines from "./outlines.ts";
import type { Primitive } from "./primitive.ts";

/** How far something reaches from its centre: along each axis, and then some screen pixels more. */
export interface Reach {
  x: number;
  y: number;
  pixels: number;
}

/** Measures contents, at a size of 1. */
export interface ContentMeasurer {
  ofText(p: Primitive): Reach;
  ofShape(p: Primitive): Reach;
}

export interface Kind {
  /** Changes `reach`, which begins as the sizes `a` and `b`. Strokes and turns are added later. */
  reach?(p: Primitive, reach: Reach, contents: ContentMeasurer): void;
  /** The outline that is filled or stroked. The brush has special code for a kind with none. */
  trace?: outlines.Trace;
  /** A second outline, which is filled with the colour of the stroke. */
  traceTip?: outlines.Trace;
  /**
   * What `a` and `b` mean, if a stretch can be applied by changing them: sizes along its own axes,
   * or the vector from its centre to its end.
   */
  sizes?: "axes" | "vector";
  /** Whether it looks the same in a mirror; and if round, at any angle when `a` equals `b`. */
  symmetry?: "mirror" | "round";
  /**
   * What a sprite of it holds: coverage for any colour, its own colours for any tint and opacity,
   * or what its parts need. A kind with none is never a sprite.
   */
  sprite?: "mask" | "colours" | "parts";
  /** Whether all primitives with the same content are counted together, when choosing sprites. */
  shared?: boolean;
  /** Whether it is painted as a primitive for each of its cells that is in sight. */
  cells?: boolean;
}

const rows: Kind[] = [];
/** The rows, by the number that is in a primitive's head. */
export const KINDS: readonly Kind[] = rows;

function kind(row: Kind): number {
  const { reach, trace, traceTip, sizes, symmetry, sprite, shared, cells } = row;
  // With the same fields in each, V8 sees one class of object.
  return rows.push({ reach, trace, traceTip, sizes, symmetry, sprite, shared, cells }) - 1;
}

function scaled(unit: Reach, size: number, reach: Reach): void {
  reach.x = size * unit.x;
  reach.y = size * unit.y;
  reach.pixels = unit.pixels;
}

/** `a` and `b` are the radii. */
export const ELLIPSE: number = kind({
  trace: outlines.traceEllipse,
  sizes: "axes",
  symmetry: "round",
  sprite: "mask",
});

/** `a` and `b` are the radius. */
export const GLOW: number = kind({ symmetry: "round", sprite: "mask" });

/** `a` and `b` are half the width and height. */
export const RECT: number = kind({
  trace: outlines.traceRect,
  sizes: "axes",
  symmetry: "mirror",
  sprite: "mask",
});

/** `a` and `b` are the vector from the middle to the end. */
export const LINE: number = kind({ trace: outlines.traceLine, sizes: "vector", sprite: "mask" });

/** `a` and `b` are the vector from the middle to the tip. */
export const ARROW: number = kind({
  trace: outlines.traceShaft,
  traceTip: outlines.traceHead,
  sizes: "vector",
  sprite: "mask",
  reach(p, reach) {
    const { head } = p.paint.fields;
    // The head is narrower than it is long. `Measurer` allows for a head that grows with the line.
    const spread = typeof head === "number" ? head * p.unit / 2 : 0;
    reach.x += spread;
    reach.y += spread;
    reach.pixels = (typeof head === "string" ? parseFloat(head) : outlines.HEAD_PIXELS) / 2;
  },
});

/** `a` and `b` are the radius. Its two own numbers are the angles where it begins and ends. */
export const ARC: number = kind({ trace: outlines.traceArc, sprite: "mask" });

/** `a` and `b` scale its points. Its content is `OPEN`, `CLOSED` or a string of M, L, Q, C and Z. */
export const PATH: number = kind({
  trace: outlines.tracePath,
  sizes: "axes",
  sprite: "mask",
  reach(p, reach) {
    reach.x *= p.spanX;
    reach.y *= p.spanY;
  },
});

/** `a` is the size. Its content is the text, and its paint has the lettering. */
export const TEXT: number = kind({
  sprite: "colours",
  reach: (p, reach, contents) => scaled(contents.ofText(p), p.a, reach),
});

/** `a` and `b` are half the width and height. Its colour is its tint. */
export const IMAGE: number = kind({ sizes: "axes", sprite: "colours", shared: true });

/** `a` is the scale. Its content is a `StoredShape`. */
export const STAMP: number = kind({
  sprite: "parts",
  shared: true,
  reach: (p, reach, contents) => scaled(contents.ofShape(p), p.a, reach),
});

/** `a` and `b` are half the width and height. Its `Raster` has the row of least y first. */
export const GRID: number = kind({ sizes: "axes" });

/** Like `GRID`, but its content is a `TileMap`. */
export const TILES: number = kind({ sizes: "axes", cells: true });

/** Like `GRID`, but the cells of its `Raster` are hexagons. */
export const HEXAGONS: number = kind({ sizes: "axes", cells: true });

/** Ends the latest clip. It has no place or size. */
export const END_CLIP: number = kind({});
