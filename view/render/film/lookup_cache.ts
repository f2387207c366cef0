import type { Projection } from "../../list/transform.ts";
import type { LiveView } from "../../views/view.ts";
import { CELL_SHIFT, type Damage } from "../damage.ts";
import { over, straight, weightOf } from "../pixel.ts";
import type { Surface } from "../surface.ts";
import { FilmCache, type PaintTools } from "./film_cache.ts";
import { greyOf, lookUp } from "./lookup.ts";

const CELL = 1 << CELL_SHIFT;

/**
 * The cache of a large kept view whose blends depend on what is behind it, which one film cannot
 * record. Beside its clear film it has a film over each of several greys: see lookup.ts.
 */
export class LookupCache extends FilmCache {
  readonly overGreys: FilmCache[];

  constructor(view: LiveView, tools: PaintTools, greys: number) {
    super(view, tools, undefined);
    this.overGreys = Array.from(
      { length: greys },
      (_, n) => new FilmCache(view, tools, greyOf(n, greys)),
    );
  }

  override catchUp(projection: Projection): void {
    super.catchUp(projection);
    for (const cache of this.overGreys) cache.catchUp(projection);
  }

  override paintOn({ pixels, width, height }: Surface, damage: Damage): void {
    const [film] = this.films.values();
    const table = this.overGreys.flatMap(({ films }) => [...films.values()])
      .map(({ surface }) => surface.pixels);
    film?.inked.each((cell, left, top) => {
      if (damage.cells[cell] === 0) return;
      const right = Math.min(width, left + CELL), bottom = Math.min(height, top + CELL);
      for (let row = top; row < bottom; row++) {
        for (let at = row * width + left; at < row * width + right; at++) {
          // A translucent pixel behind is part opaque and part clear.
          const behind = pixels[at], overOpaque = lookUp(table, at, straight(behind));
          pixels[at] = over(film.surface.pixels[at], overOpaque, weightOf(behind >>> 24));
        }
      }
    });
  }
}
