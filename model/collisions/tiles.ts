import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import type { Box, Point } from "../../math/geometry.ts";
import type { NumberGrid } from "../grids/number_grid.ts";

/** The solid cells of a grid, as boxes. */
export class Tiles {
  constructor(
    private readonly call: string,
    private readonly grid: NumberGrid,
    private readonly solid: (value: number) => boolean,
  ) {
    if (grid.hexagons) throw mistake(call, "a grid's cells must be squares, not hexagons.");
  }

  has(x: number, y: number): boolean {
    return this.grid.lattice.find(this.call, x, y) >= 0 && this.solid(this.grid.get(x, y));
  }

  /** Visits the solid cells that touch a box around `x`, `y`. */
  within(x: number, y: number, width: number, height: number, visit: (cell: Box) => void): void {
    const { grid } = this, reachX = (width + 1) / 2 + 1e-6, reachY = (height + 1) / 2 + 1e-6;
    let left = Math.ceil(x - reachX), right = Math.floor(x + reachX);
    let bottom = Math.ceil(y - reachY), top = Math.floor(y + reachY);
    if (!grid.lattice.wrapsX) {
      left = Math.max(left, 0);
      right = Math.min(right, grid.columns - 1);
    }
    if (!grid.lattice.wrapsY) {
      bottom = Math.max(bottom, 0);
      top = Math.min(top, grid.rows - 1);
    }
    // Adding 0 turns -0 into 0.
    for (let row = bottom + 0; row <= top; row++) {
      for (let column = left + 0; column <= right; column++) {
        if (this.solid(grid.get(column, row))) visit({ x: column, y: row, width: 1, height: 1 });
      }
    }
  }

  /**
   * The first contact of a moving box within `span` seconds. Only its path is scanned. `meet` gets
   * each solid cell there and the first contact so far, and returns the earlier contact.
   */
  first<C extends { time: number }>(
    box: Box,
    v: Point,
    span: number,
    meet: (cell: Box, first: C | undefined) => C | undefined,
  ): C | undefined {
    const speed = Math.max(Math.abs(v.x), Math.abs(v.y));
    if (speed === 0) return undefined;
    const [from, to] = this.#timeOver(box, v, span);
    const stride = Math.max(2, box.width, box.height) / speed;
    let first: C | undefined;
    for (let time = from, strides = 0; time <= Math.min(to, first?.time ?? to); time += stride) {
      if (++strides > LIMITS.slide / 2) {
        throw mistake(
          this.call,
          `it would cross over ${count(LIMITS.slide)} cells in one call.`,
        );
      }
      const part = Math.min(stride, to - time), middle = time + part / 2;
      this.within(
        box.x + v.x * middle,
        box.y + v.y * middle,
        box.width + Math.abs(v.x) * part,
        box.height + Math.abs(v.y) * part,
        (cell) => first = meet(cell, first),
      );
    }
    return first;
  }

  /** The part of `span` for which a moving box is over the grid. */
  #timeOver(box: Box, v: Point, span: number): [number, number] {
    const { bounds, wrapsX, wrapsY } = this.grid.lattice;
    let from = 0, to = span;
    const narrow = (offset: number, speed: number, reach: number): void => {
      if (speed === 0) return;
      from = Math.max(from, offset / speed - reach / Math.abs(speed));
      to = Math.min(to, offset / speed + reach / Math.abs(speed));
    };
    if (!wrapsX) narrow(bounds.x - box.x, v.x, (bounds.width + box.width) / 2 + 1);
    if (!wrapsY) narrow(bounds.y - box.y, v.y, (bounds.height + box.height) / 2 + 1);
    return [from, to];
  }
}
