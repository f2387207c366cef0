import type { PathSink, Trace } from "../../list/outlines.ts";
import type { Primitive } from "../../list/primitive.ts";
import { EVEN } from "../../list/stretch.ts";

/** A curve is cut into straight edges that stray from it by at most this many pixels. */
const TOLERANCE = 0.05;

/** Turns the outline of a projected primitive into straight edges. */
export class EdgeList implements PathSink {
  /** For each edge, the x and y of its start and then of its end. */
  readonly numbers: number[] = [];
  length = 0;
  // The box around the edges.
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The map from the primitive's own axes to pixels, and the most that it lengthens anything. */
  readonly #map = { xx: 1, xy: 0, yx: 0, yy: 1, x: 0, y: 0, scale: 1 };
  /** The start of the current outline, and its end so far, on the primitive's own axes. */
  readonly #start = { x: 0, y: 0 };
  readonly #end = { x: 0, y: 0 };
  #begun = false;
  #closes = false;

  /** Traces `p`. With `closes`, as for a fill, each outline returns to its start. */
  trace(trace: Trace, p: Primitive, ratio: number, closes: boolean): void {
    const map = this.#map, { xx, xy, yx, yy } = p.stretch ?? EVEN, { angle } = p;
    const cos = angle === 0 ? 1 : Math.cos(angle), sin = angle === 0 ? 0 : Math.sin(angle);
    map.xx = cos * xx - sin * yx;
    map.xy = cos * xy - sin * yy;
    map.yx = sin * xx + cos * yx;
    map.yy = sin * xy + cos * yy;
    map.x = p.x;
    map.y = p.y;
    map.scale = Math.max(Math.abs(xx) + Math.abs(xy), Math.abs(yx) + Math.abs(yy));
    this.length = 0;
    this.#begun = false;
    this.#closes = closes;
    trace(this, p, 0, 0, ratio);
    if (closes) this.closePath();
    this.#findBox();
  }

  moveTo(x: number, y: number): void {
    if (this.#closes) this.closePath();
    this.#start.x = this.#end.x = x;
    this.#start.y = this.#end.y = y;
    this.#begun = true;
  }

  lineTo(x: number, y: number): void {
    if (!this.#begun) return this.moveTo(x, y);
    const { numbers } = this, map = this.#map, end = this.#end;
    numbers[this.length++] = map.x + map.xx * end.x + map.xy * end.y;
    numbers[this.length++] = map.y + map.yx * end.x + map.yy * end.y;
    numbers[this.length++] = map.x + map.xx * x + map.xy * y;
    numbers[this.length++] = map.y + map.yx * x + map.yy * y;
    end.x = x;
    end.y = y;
  }

  closePath(): void {
    if (this.#begun) this.lineTo(this.#start.x, this.#start.y);
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    const from = this.#end, ax = (from.x + 2 * cx) / 3, ay = (from.y + 2 * cy) / 3;
    this.bezierCurveTo(ax, ay, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y);
  }

  bezierCurveTo(ax: number, ay: number, bx: number, by: number, x: number, y: number): void {
    const { x: fromX, y: fromY } = this.#end;
    const bend = Math.max(
      Math.abs(fromX - 2 * ax + bx) + Math.abs(fromY - 2 * ay + by),
      Math.abs(ax - 2 * bx + x) + Math.abs(ay - 2 * by + y),
    );
    // Wang's formula gives the number of edges.
    const edges = Math.ceil(Math.sqrt(0.75 * bend * this.#map.scale / TOLERANCE));
    for (let n = 1; n < edges; n++) {
      const t = n / edges, s = 1 - t;
      const start = s * s * s, a = 3 * s * s * t, b = 3 * s * t * t, end = t * t * t;
      this.lineTo(
        start * fromX + a * ax + b * bx + end * x,
        start * fromY + a * ay + b * by + end * y,
      );
    }
    this.lineTo(x, y);
  }

  arc(x: number, y: number, radius: number, from: number, to: number): void {
    this.ellipse(x, y, radius, radius, 0, from, to);
  }

  ellipse(x: number, y: number, rx: number, ry: number, _: 0, from: number, to: number): void {
    const radius = Math.max(1, Math.max(rx, ry) * this.#map.scale);
    const edges = Math.ceil(Math.abs(to - from) * Math.sqrt(radius / (8 * TOLERANCE)));
    const step = (to - from) / edges, cosStep = Math.cos(step), sinStep = Math.sin(step);
    let cos = Math.cos(from), sin = Math.sin(from);
    this.lineTo(x + rx * cos, y + ry * sin);
    for (let n = 0; n < edges; n++) {
      const turned = cos * cosStep - sin * sinStep;
      sin = sin * cosStep + cos * sinStep;
      cos = turned;
      this.lineTo(x + rx * cos, y + ry * sin);
    }
  }

  #findBox(): void {
    const { numbers, length } = this;
    let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
    for (let k = 0; k < length; k += 2) {
      const x = numbers[k], y = numbers[k + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
  }
}
