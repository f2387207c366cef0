import { checkOptions, finite, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import type { NumberGrid } from "../../model/grids/number_grid.ts";
import { Raster } from "../list/content.ts";
import { between } from "../list/packed_colour.ts";
import { parseColour } from "./colour.ts";

/** How a grid looks. */
export interface GridStyle {
  /** CSS colours, spread evenly from `min` to `max`, with blends between them. */
  colours: readonly string[];
  /** The value of the first colour. The default is 0. */
  min?: number;
  /** The value of the last colour. By default, each colour is 1 more than the one before. */
  max?: number;
  /** From 0 (unseen) to 1. */
  opacity?: number;
}

/** The number of shades between one of a style's colours and the next. */
const SHADES = 256;

/**
 * A grid as it looked when it was drawn. Only one list refers to it, so its array can be reused.
 */
class GridRaster extends Raster {}

function shadesOf(colours: readonly string[]): Int32Array {
  const stops = colours.map((css) => parseColour("pen.grid", css));
  const shades = new Int32Array((stops.length - 1) * SHADES + 1);
  for (let n = 0; n < shades.length; n++) {
    shades[n] = between(stops[n / SHADES | 0], stops[Math.ceil(n / SHADES)], n % SHADES / SHADES);
  }
  return shades;
}

let latest = { key: "", shades: new Int32Array(1) as Int32Array };

/** Colours a grid. It may overwrite the pixels of `old`, and returns `old` if none has changed. */
export function colourGrid(grid: NumberGrid, style: GridStyle, old: unknown): Raster {
  const call = "pen.grid";
  checkOptions(call, style, ["colours", "min", "max", "opacity"]);
  const { colours, min = 0 } = style, { columns, rows } = grid, cells = grid.readCells();
  if (!Array.isArray(colours) || colours.length < 2) {
    throw wrong(call, "colours", "an array of two or more", colours);
  }
  const span = finite(call, "max", style.max ?? min + colours.length - 1) -
    finite(call, "min", min);
  if (span === 0) throw mistake(call, "min and max must differ.");
  const key = colours.join(";");
  if (key !== latest.key) latest = { key, shades: shadesOf(colours) };
  const { shades } = latest, last = shades.length - 1, perUnit = last / span;
  const reused = old instanceof GridRaster && old.width === columns && old.height === rows;
  const pixels = reused ? old.pixels : new Int32Array(cells.length);
  const shadeOf = (value: number): number => {
    const place = (value - min) * perUnit + 0.5;
    return shades[place >= last ? last : place > 0 ? place | 0 : 0];
  };
  const table = cells instanceof Uint8Array &&
    Int32Array.from({ length: 256 }, (_, value) => shadeOf(value));
  let changes = 0;
  for (let at = 0; at < cells.length; at++) {
    const colour = table ? table[cells[at]] : shadeOf(cells[at]);
    changes |= pixels[at] ^ colour;
    pixels[at] = colour;
  }
  return reused && changes === 0 ? old : new GridRaster(columns, rows, pixels);
}
