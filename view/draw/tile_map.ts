import { checkOptions, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import type { NumberGrid } from "../../model/grids/number_grid.ts";
import { copyNumbers, type Numbers } from "../../model/change/values.ts";
import { Content } from "../list/content.ts";
import { checkImage, type Image, type LoadedImage, type Picture } from "./image.ts";

/** How a grid looks as a tile map. */
export interface TileStyle {
  /** A sprite sheet. Each cell shows the frame that its value names, flipped by Tiled's three bits. */
  tiles: Image;
  /** The value that shows the first frame. A cell with less is empty. The default is 0. */
  min?: number;
  /** False keeps the tiles' pixels square, for pixel art. */
  smooth?: boolean;
  /** From 0 (unseen) to 1. */
  opacity?: number;
}

/** Tiled keeps a tile's flips in the top three of 32 bits. The fourth is for its maps of hexagons. */
const FLIP_SHIFT = 29, TILE_BITS = 2 ** 28 - 1;

/** A grid whose cells name frames of a sprite sheet. */
export class TileMap extends Content {
  readonly columns: number;
  readonly rows: number;
  readonly #sheet: LoadedImage;
  readonly #min: number;
  readonly #cells: Numbers;
  readonly #revision: number;

  /**
   * If `lasting`, it copies the grid's cells. Otherwise it refers to them, so that cells out of
   * sight cost nothing. That is safe because a change to the grid redraws the view before the next
   * frame.
   */
  constructor(grid: NumberGrid, style: TileStyle, private readonly lasting: boolean) {
    super();
    const call = "pen.grid";
    checkOptions(call, style, ["tiles", "min", "smooth", "opacity"]);
    this.#sheet = checkImage(call, "tiles", style.tiles);
    this.#min = style.min ?? 0;
    if (!Number.isInteger(this.#min)) throw wrong(call, "min", "a whole number", style.min);
    this.#cells = lasting ? copyNumbers(grid.readCells()) : grid.readCells();
    this.#revision = grid.revision;
    this.columns = grid.columns;
    this.rows = grid.rows;
  }

  override get bytes(): number {
    return this.lasting ? this.#cells.byteLength : 0;
  }

  /** What a cell shows, if anything. */
  tile(column: number, row: number): Picture | undefined {
    const cell = this.#cells[row * this.columns + column], { frames } = this.#sheet;
    const hasFlags = cell > TILE_BITS && cell < 2 ** 32;
    const value = hasFlags ? cell & TILE_BITS : cell, flips = hasFlags ? cell >>> FLIP_SHIFT : 0;
    if (!(value >= this.#min)) return undefined;
    if (value < this.#min + frames) return this.#sheet.frame(Math.floor(value - this.#min), flips);
    throw mistake(
      "pen.grid",
      `cell ${column}, ${row} holds ${value}, but the sheet's last tile is ${
        this.#min + frames - 1
      }.`,
    );
  }

  override equals(other: Content): boolean {
    if (!(other instanceof TileMap) || other.columns !== this.columns) return false;
    if (other.#sheet !== this.#sheet || other.#min !== this.#min) return false;
    const cells = this.#cells, theirs = other.#cells;
    if (cells === theirs) return this.#revision === other.#revision;
    return this.lasting && other.rows === this.rows &&
      cells.every((value, at) => Object.is(value, theirs[at]));
  }
}
