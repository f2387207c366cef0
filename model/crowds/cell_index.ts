import type { Box } from "../geometry.ts";
import { atLeast } from "../values.ts";
import { Chains } from "./chains.ts";

/**
 * Finds the points within a distance. Space is cut into square cells, and the plane is folded onto
 * a table of them, so that any extent takes memory only for the points that are in it.
 */
export class CellIndex {
  /** The slots that `gather` found. */
  found: Int32Array = new Int32Array(64);
  /** The query: a centre and a radius. Numbers that were passed as arguments would be boxed. */
  x = 0.5;
  y = 0.5;
  radius = 0.5;
  cell = 1;
  #chains = new Chains(1);
  /** No point lies outside these. */
  readonly #extent: { minX: number; maxX: number; minY: number; maxY: number };
  #perCell = 1;
  #columns = 1;
  #rows = 1;

  /** With `ring`, space wraps at the edges of that box. */
  constructor(
    private readonly home: { places: Float64Array },
    private readonly ring: Box | undefined,
  ) {
    const { x = 0, y = 0, width = Infinity, height = Infinity } = ring ?? {};
    this.#extent = {
      minX: x - width / 2,
      maxX: x + width / 2,
      minY: y - height / 2,
      maxY: y + height / 2,
    };
  }

  /** Whether a query of this radius looks at every cell. */
  spans(radius: number): boolean {
    return 2 * radius >= this.cell * Math.max(this.#columns, this.#rows);
  }

  /** Cuts space anew, for points that are spread over about `width` by `height`. */
  rebuild(slots: number[], cell: number, width: number, height: number): void {
    this.cell = cell;
    this.#perCell = 1 / cell;
    this.#columns = this.#rows = 1;
    while (this.#columns * this.#rows < 2 * slots.length) {
      if (width / this.#columns >= height / this.#rows) this.#columns *= 2;
      else this.#rows *= 2;
    }
    this.#chains.first = new Int32Array(this.#columns * this.#rows);
    for (const slot of slots) this.#chains.link(slot, this.#cellOf(slot));
  }

  add(slot: number): void {
    this.#chains.reserve(slot);
    this.#chains.link(slot, this.#cellOf(slot));
  }

  remove(slot: number): void {
    this.#chains.unlink(slot);
  }

  /** Call this after changing a slot's place. */
  moved(slot: number): void {
    const cell = this.#cellOf(slot), chains = this.#chains;
    if (cell === chains.cellOf[slot]) return;
    chains.unlink(slot);
    chains.link(slot, cell);
  }

  /**
   * Puts the query's results, but for slot `self`, from place `start` on. Returns their end.
   * `acrossX` and `acrossY` say which edges of the ring it reaches across: -1, 1 or else 0.
   */
  gather(
    start: number,
    self: number,
    population: number,
    acrossX: number,
    acrossY: number,
  ): number {
    // A second look, across an edge, may meet all the points again before it drops them.
    if (this.found.length <= start + 2 * population) {
      this.found = atLeast(this.found, start + 2 * population + 1);
    }
    // Nothing is near to NaN, so the asker is left out with no test in the loop.
    const { places } = this.home;
    places[2 * self] = NaN;
    let end = this.#scan(start, 0, 0);
    if (acrossX !== 0) end = this.#scan(end, acrossX, 0);
    if (acrossY !== 0) end = this.#scan(end, 0, acrossY);
    if (acrossX !== 0 && acrossY !== 0) end = this.#scan(end, acrossX, acrossY);
    places[2 * self] = this.x;
    return end;
  }

  #cellOf(slot: number): number {
    const column = Math.floor(this.home.places[2 * slot] * this.#perCell) & this.#columns - 1;
    return (Math.floor(this.home.places[2 * slot + 1] * this.#perCell) & this.#rows - 1) *
        this.#columns + column;
  }

  /** Looks among the points as they would be if moved by so many widths and heights of the ring. */
  #scan(start: number, acrossX: number, acrossY: number): number {
    const { places } = this.home,
      { found, x, y, radius, ring } = this,
      { first, next } = this.#chains;
    const shiftX = acrossX === 0 ? 0 : acrossX * ring!.width,
      shiftY = acrossY === 0 ? 0 : acrossY * ring!.height;
    const centreX = x - shiftX,
      centreY = y - shiftY,
      columns = this.#columns,
      rows = this.#rows,
      perCell = this.#perCell;
    // The margin covers rounding, for a point that is exactly at the radius.
    const reach = radius + 1e-9 * (radius + Math.abs(x) + Math.abs(y)), squared = radius * radius;
    const { minX, maxX, minY, maxY } = this.#extent;
    const fromX = centreX - reach,
      toX = centreX + reach,
      fromY = centreY - reach,
      toY = centreY + reach;
    const left = Math.floor((fromX > minX ? fromX : minX) * perCell),
      low = Math.floor((fromY > minY ? fromY : minY) * perCell);
    const across = Math.floor((toX < maxX ? toX : maxX) * perCell) - left,
      up = Math.floor((toY < maxY ? toY : maxY) * perCell) - low;
    const wide = across < columns ? across + 1 | 0 : columns, high = up < rows ? up + 1 | 0 : rows;
    const firstColumn = left & columns - 1, firstRow = low & rows - 1;
    let end = start;
    for (let row = 0; row < high; row++) {
      const base = Math.imul(firstRow + row & rows - 1, columns);
      for (let column = 0; column < wide; column++) {
        for (
          let slot = first[base + (firstColumn + column & columns - 1)];
          slot !== 0;
          slot = next[slot]
        ) {
          const dx = places[slot << 1] - centreX, dy = places[slot << 1 | 1] - centreY;
          // Each is written down, and only counted if it is near. A branch would be a coin toss.
          found[end] = slot;
          end = end + +(dx * dx + dy * dy <= squared) | 0;
        }
      }
    }
    const overlaps = ring !== undefined && 2 * reach >= Math.min(ring.width, ring.height);
    return overlaps ? this.#keepShortest(start, end, acrossX, acrossY) : end;
  }

  /** A circle that reaches half-way round could meet a point twice. Only the shortest way counts. */
  #keepShortest(start: number, end: number, acrossX: number, acrossY: number): number {
    const { places } = this.home, { found, x, y } = this, { width, height } = this.ring!;
    const turns = (delta: number, size: number): number =>
      Math.abs(delta) <= size / 2 ? 0 : -Math.sign(delta);
    let kept = start;
    for (let n = start; n < end; n++) {
      const slot = found[n];
      if (
        turns(places[2 * slot] - x, width) !== acrossX ||
        turns(places[2 * slot + 1] - y, height) !== acrossY
      ) continue;
      found[kept++] = slot;
    }
    return kept;
  }
}
