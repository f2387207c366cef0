// A crowd is one primitive that stands for many marks. The primitive is the mark, and its own
// numbers are columns of what differs from one mark to the next.

import { atLeast } from "../../model/change/values.ts";
import { DisplayList } from "../list/display_list.ts";
import { CROWD } from "../list/head.ts";
import { Primitive } from "../list/primitive.ts";
import type { SheetFrame } from "./image.ts";

/** The columns. A crowd always has `x` and `y`. Without another, all marks have the primitive's. */
const COLUMNS = ["x", "y", "a", "b", "angle", "colour", "frame"] as const;
export type Column = typeof COLUMNS[number];

/** A crowd's numbers begin with how many marks it has, and then where each column starts, or 0. */
const HEADER = 1 + COLUMNS.length;

const ABSENT = new Float64Array(0), mark = new Primitive();

/** The numbers of the crowd that is being drawn. */
let numbers: Float64Array = new Float64Array(HEADER);

/** Makes `p` a crowd of `length` marks, and returns it with its columns still to be filled. */
export function setCrowd(p: Primitive, length: number, columns: readonly Column[]): Crowd {
  p.head |= CROWD;
  p.start = p.spanX = p.spanY = 0;
  p.count = HEADER + columns.length * length;
  p.points = numbers = atLeast(numbers, p.count);
  numbers.fill(0, 0, HEADER)[0] = length;
  columns.forEach((column, n) => numbers[1 + COLUMNS.indexOf(column)] = HEADER + n * length);
  return new Crowd(p);
}

/** A crowd's columns. They are valid until its list is next changed. One that it lacks is empty. */
export class Crowd implements Record<Column, Float64Array> {
  readonly length: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly a: Float64Array;
  readonly b: Float64Array;
  readonly angle: Float64Array;
  readonly colour: Float64Array;
  readonly frame: Float64Array;
  /** What its marks have in common. */
  readonly common: Primitive;

  constructor(p: Primitive) {
    const { points, start } = p, length = this.length = points[start];
    [this.x, this.y, this.a, this.b, this.angle, this.colour, this.frame] = COLUMNS.map((_, n) => {
      const offset = points[start + 1 + n];
      return offset === 0 ? ABSENT : points.subarray(start + offset, start + offset + length);
    });
    this.common = new Primitive().copy(p);
    this.common.head &= ~CROWD;
    this.common.count = 0;
  }

  /** The crowd that is primitive `i` of a list. */
  static at(list: DisplayList, i: number): Crowd {
    return new Crowd(list.read(i, mark));
  }

  angleOf(k: number): number {
    return this.angle === ABSENT ? this.common.angle : this.angle[k];
  }

  /** Unpacks mark `k` into `p`. */
  read(k: number, p: Primitive): Primitive {
    return this.vary(k, p.copy(this.common));
  }

  /** Replaces what `list` holds with the marks, each as a primitive of its own. */
  spread(list: DisplayList = new DisplayList()): DisplayList {
    list.clear();
    mark.copy(this.common);
    for (let k = 0; k < this.length; k++) list.add(this.vary(k, mark));
    return list;
  }

  /** Gives `p` all that mark `k` does not have in common with the rest. */
  vary(k: number, p: Primitive): Primitive {
    const { a, b, angle, colour, frame } = this;
    p.x = this.x[k];
    p.y = this.y[k];
    if (a !== ABSENT) p.a = a[k];
    if (b !== ABSENT) p.b = b[k];
    if (angle !== ABSENT) p.angle = angle[k];
    if (colour !== ABSENT) p.colour = colour[k] | 0;
    if (frame !== ABSENT) p.content = (p.content as SheetFrame).sheet.frame(frame[k]);
    return p;
  }
}
