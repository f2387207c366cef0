// The outlines of the kinds that have one. Each is traced around `x`, `y`, unturned, on a picture
// with `ratio` pixels for each of the screen's.

import type { Primitive } from "./primitive.ts";

/** The part of a Canvas 2D context that builds a path. */
export interface PathSink {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void;
  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number, backwards?: boolean): void;
  ellipse(x: number, y: number, rx: number, ry: number, turn: 0, from: number, to: number): void;
  closePath(): void;
}

export type Trace = (path: PathSink, p: Primitive, x: number, y: number, ratio: number) => void;

/** The contents of a polyline and a polygon, whose points are all joined by straight lines. */
export const OPEN = "open", CLOSED = "closed";

/** The content of an arc that is closed through its centre. */
export const SLICE = "slice";

/** An arrow's head is this many pixels long, or this many line widths if that is more. */
export const HEAD_PIXELS = 10, HEAD_WIDTHS = 4;

const TURN = 2 * Math.PI, QUARTER = Math.PI / 2;

export const traceEllipse: Trace = (path, { a, b }, x, y) => {
  if (a === b) path.arc(x, y, a, 0, TURN);
  else path.ellipse(x, y, a, b, 0, 0, TURN);
};

export const traceRect: Trace = (path, p, x, y, ratio) => {
  const { a, b } = p, radius = Math.min(a, b, p.pixels(p.paint.fields.corner ?? 0, ratio));
  path.moveTo(x + a, y + b - radius);
  for (let n = 0; n < 4; n++) {
    const cornerX = x + (n === 0 || n === 3 ? a - radius : radius - a);
    const cornerY = y + (n < 2 ? b - radius : radius - b);
    if (radius > 0) path.arc(cornerX, cornerY, radius, n * QUARTER, (n + 1) * QUARTER);
    else if (n > 0) path.lineTo(cornerX, cornerY);
  }
  path.closePath();
};

export const traceLine: Trace = (path, { a, b, flip }, x, y) => {
  path.moveTo(x - a, y - b * flip);
  path.lineTo(x + a, y + b * flip);
};

export const traceArc: Trace = (path, { a, content, flip, points, start }, x, y) => {
  const from = flip * points[start], to = flip * points[start + 1];
  const slice = content === SLICE && Math.abs(to - from) < TURN;
  if (slice) path.moveTo(x, y);
  path.arc(x, y, a, from, to, to < from);
  if (slice) path.closePath();
};

export const tracePath: Trace = (path, p, x, y) => {
  const { a, points, content } = p, b = p.b * p.flip, end = p.start + p.count;
  let k = p.start;
  if (content === OPEN || content === CLOSED) {
    path.moveTo(x + a * points[k++], y + b * points[k++]);
    while (k < end) path.lineTo(x + a * points[k++], y + b * points[k++]);
    if (content === CLOSED) path.closePath();
    return;
  }
  const nextX = (): number => x + a * points[k++], nextY = (): number => y + b * points[k++];
  for (const command of content as string) {
    if (command === "M") path.moveTo(nextX(), nextY());
    else if (command === "L") path.lineTo(nextX(), nextY());
    else if (command === "Q") path.quadraticCurveTo(nextX(), nextY(), nextX(), nextY());
    else if (command === "Z") path.closePath();
    else path.bezierCurveTo(nextX(), nextY(), nextX(), nextY(), nextX(), nextY());
  }
};

/** The share of an arrow's length that its head takes. A short arrow is all head. */
function headShare(p: Primitive, ratio: number): number {
  const { head } = p.paint.fields;
  const length = head === undefined
    ? Math.max(HEAD_PIXELS * ratio, HEAD_WIDTHS * p.lineWidth)
    : p.pixels(head, ratio);
  return length < 2 * Math.hypot(p.a, p.b) ? length / (2 * Math.hypot(p.a, p.b)) : 1;
}

export const traceShaft: Trace = (path, p, x, y, ratio) => {
  const share = headShare(p, ratio), { a } = p, b = p.b * p.flip;
  if (share === 1) return;
  // It runs a little way into the head, so that no gap shows.
  const end = 1 - 1.9 * share;
  path.moveTo(x - a, y - b);
  path.lineTo(x + a * end, y + b * end);
};

export const traceHead: Trace = (path, p, x, y, ratio) => {
  const share = headShare(p, ratio), { a } = p, b = p.b * p.flip;
  const baseX = x + a * (1 - 2 * share), baseY = y + b * (1 - 2 * share), spread = 0.8 * share;
  path.moveTo(x + a, y + b);
  path.lineTo(baseX - b * spread, baseY + a * spread);
  path.lineTo(baseX + b * spread, baseY - a * spread);
  path.closePath();
};
