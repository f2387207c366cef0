/** Damage is tracked in square cells, 2 ** this many pixels a side. */
export const CELL_SHIFT = 4;

/** A rectangle of whole pixels. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * A set of cells of a picture, most often the dirty cells that a frame must repaint.
 *
 * A box is given by its edges in pixels, and excludes its right and bottom edges.
 */
export class Damage {
  readonly columns: number;
  readonly cells: Uint8Array;
  /** How many cells are marked. */
  count = 0;
  // The box around the marked cells.
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The marked cells in the order that they were marked, unless `fill` has marked them all. */
  readonly #marked: Int32Array;
  readonly #areas: Area[] = [];
  /** For each column: the lowest area so far that starts in it, which the next row may extend. */
  readonly #above: (Area | undefined)[];
  #listed = 0;

  constructor(readonly width: number, readonly height: number) {
    this.columns = (width - 1 >> CELL_SHIFT) + 1;
    this.cells = new Uint8Array(this.columns * ((height - 1 >> CELL_SHIFT) + 1));
    this.#marked = new Int32Array(this.cells.length);
    this.#above = new Array(this.columns).fill(undefined);
  }

  get full(): boolean {
    return this.count === this.cells.length;
  }

  /** Whether the marked cells fill the box around them. */
  get rectangular(): boolean {
    const columns = (this.right - this.left - 1 >> CELL_SHIFT) + 1;
    return this.count === columns * ((this.bottom - this.top - 1 >> CELL_SHIFT) + 1);
  }

  /** The box around the marked cells. */
  get box(): Area {
    return {
      x: this.left,
      y: this.top,
      width: this.right - this.left,
      height: this.bottom - this.top,
    };
  }

  /** How many pixels are marked. */
  get pixels(): number {
    let sum = 0;
    for (const { width, height } of this.areas()) sum += width * height;
    return sum;
  }

  clear(): void {
    if (this.count === 0) return;
    this.cells.fill(0);
    this.count = 0;
    this.left = this.top = 0;
    this.right = this.bottom = 0;
    this.#listed = -1;
  }

  fill(): void {
    if (this.full) return;
    this.cells.fill(1);
    this.count = this.cells.length;
    this.left = this.top = 0;
    this.right = this.width;
    this.bottom = this.height;
  }

  /** Marks the cells that a box touches; given `within`, only those that are marked there too. */
  mark(left: number, top: number, right: number, bottom: number, within?: Damage): void {
    left = Math.max(left, 0), right = Math.min(right, this.width);
    top = Math.max(top, 0), bottom = Math.min(bottom, this.height);
    if (left >= right || top >= bottom || this.full) return;
    const { cells, columns } = this, first = left >> CELL_SHIFT, last = right - 1 >> CELL_SHIFT;
    for (let row = top >> CELL_SHIFT; row <= bottom - 1 >> CELL_SHIFT; row++) {
      for (let column = first, cell = row * columns + first; column <= last; column++, cell++) {
        if (cells[cell] !== 0 || within?.cells[cell] === 0) continue;
        cells[cell] = 1;
        this.#marked[this.count] = cell;
        const x = column << CELL_SHIFT, y = row << CELL_SHIFT, alone = this.count++ === 0;
        if (alone || x < this.left) this.left = x;
        if (alone || y < this.top) this.top = y;
        if (x >= this.right) this.right = Math.min(column + 1 << CELL_SHIFT, this.width);
        if (y >= this.bottom) this.bottom = Math.min(row + 1 << CELL_SHIFT, this.height);
      }
    }
  }

  /**
   * Calls `visit` with the index and the top left corner of each marked cell; or of those that have
   * been marked since `count` was `from`.
   */
  each(visit: (cell: number, x: number, y: number) => void, from = 0): void {
    const { columns, count, full } = this, marked = this.#marked;
    for (let n = from; n < count; n++) {
      const cell = full && from === 0 ? n : marked[n], row = cell / columns | 0;
      visit(cell, cell - row * columns << CELL_SHIFT, row << CELL_SHIFT);
    }
  }

  add(other: Damage): void {
    if (other.full) return this.fill();
    other.each((cell, x, y) => {
      if (this.cells[cell] === 0) this.mark(x, y, x + 1, y + 1);
    });
  }

  /** Whether a box touches a marked cell. */
  touches(left: number, top: number, right: number, bottom: number): boolean {
    if (right <= this.left || left >= this.right || bottom <= this.top || top >= this.bottom) {
      return false;
    }
    return this.#has(1, left, top, right, bottom);
  }

  /** Whether a box lies wholly on the picture, and on marked cells. */
  covers(left: number, top: number, right: number, bottom: number): boolean {
    if (left < this.left || right > this.right || top < this.top || bottom > this.bottom) {
      return false;
    }
    return !this.#has(0, left, top, right, bottom);
  }

  /**
   * The marked cells as dirty rectangles that do not overlap. They are valid until the next change.
   */
  areas(): readonly Area[] {
    const areas = this.#areas, size = 1 << CELL_SHIFT;
    if (this.#listed === this.count) return areas;
    this.#listed = this.count;
    areas.length = 0;
    this.#above.fill(undefined);
    for (let y = this.top; y < this.bottom; y += size) {
      const row = (y >> CELL_SHIFT) * this.columns, height = Math.min(size, this.height - y);
      for (let x = this.left; x < this.right; x += size) {
        const start = x;
        while (x < this.right && this.cells[row + (x >> CELL_SHIFT)] !== 0) x += size;
        if (x === start) continue;
        const width = Math.min(x, this.width) - start, above = this.#above[start >> CELL_SHIFT];
        if (above?.width === width && above.y + above.height === y) above.height += height;
        else areas.push(this.#above[start >> CELL_SHIFT] = { x: start, y, width, height });
      }
    }
    return areas;
  }

  #has(value: number, left: number, top: number, right: number, bottom: number): boolean {
    const first = Math.max(left, this.left) >> CELL_SHIFT;
    const last = Math.min(right, this.right) - 1 >> CELL_SHIFT;
    const lastRow = Math.min(bottom, this.bottom) - 1 >> CELL_SHIFT;
    for (let row = Math.max(top, this.top) >> CELL_SHIFT; row <= lastRow; row++) {
      for (let column = first; column <= last; column++) {
        if (this.cells[row * this.columns + column] === value) return true;
      }
    }
    return false;
  }
}
