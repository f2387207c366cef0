// Flattening a pile's drawings to images, so that the pile can free them.

import { Crowd } from "../../draw/crowd.ts";
import { Raster } from "../../list/content.ts";
import { DisplayList } from "../../list/display_list.ts";
import { BLEND_SHIFT, CLIPS, CROWD, TILE } from "../../list/head.ts";
import { END_CLIP, IMAGE, RECT } from "../../list/kinds.ts";
import { WHITE } from "../../list/packed_colour.ts";
import { Primitive } from "../../list/primitive.ts";
import { Projection } from "../../list/transform.ts";
import type { Images, Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import { type Area, Damage } from "../damage.ts";
import { Surface } from "../surface.ts";
import { straight } from "../pixel.ts";
import type { FilmCache } from "./film_cache.ts";
import { imagesOver } from "./lookup.ts";
import { LookupCache } from "./lookup_cache.ts";
import type { Planner } from "../plan/planner.ts";

/** Images of all that a view shows, in the view's own space. */
export function flatten(
  view: LiveView,
  cache: FilmCache,
  planner: Planner,
  projection: Projection,
): Images {
  const imagesOf = (each: FilmCache): DisplayList => flattenFilms(view, each, planner, projection);
  const overGreys = cache instanceof LookupCache ? cache.overGreys : [], list = imagesOf(cache);
  // Where only the background shows, a view that is put behind this one later must show too.
  for (let i = 0; i < list.length && cache.base !== undefined; i++) {
    const { pixels } = list.content(i) as Raster;
    pixels.set(pixels.map((pixel) => pixel === cache.base ? 0 : pixel));
  }
  return { list, overGreys: overGreys.map(imagesOf) };
}

/**
 * One image has every pixel of what is in sight. A second has what is out of sight, at a resolution
 * low enough to fit in one frame.
 */
function flattenFilms(
  view: LiveView,
  cache: FilmCache,
  planner: Planner,
  projection: Projection,
): DisplayList {
  const pile = view.picture as Pile, { width, height } = planner, images = new DisplayList();
  const head = IMAGE | TILE | Number(cache.adds) << BLEND_SHIFT;
  const outside = view.inWorld && !pile.fades && outsideOf(pile, cache.base, planner, projection);
  if (outside) {
    const { list, shrink } = outside, wide = shrunk(projection, shrink);
    const { surface, inked } = cache.filmOf(list, wide);
    // The part in sight is erased here, or translucent shapes would be in both images.
    const [a, b] = [width, height].map((size) => Math.floor(size / shrink / 2));
    surface.fill({ x: (width >> 1) - a, y: (height >> 1) - b, width: 2 * a, height: 2 * b }, 0);
    addImage(images, head, surface, inked.box, wide);
  }
  const near = new Surface(width, height), inked = new Damage(width, height);
  cache.mark(inked);
  cache.blendOnto(near, inked);
  addImage(images, head, near, inked.box, projection);
  return images;
}

/** The primitives that are not wholly in sight, and by how much they must shrink to be so. */
function outsideOf(
  pile: Pile,
  base: number | undefined,
  { measurer, width, height }: Planner,
  projection: Projection,
): { list: DisplayList; shrink: number } | undefined {
  const list = new DisplayList(), p = new Primitive();
  let furthest = 0;
  const collect = (source: DisplayList, from: number): void => {
    for (let i = from; i < source.length; i++) {
      if (source.head(i) & CROWD) {
        collect(Crowd.at(source, i).spread(), 0);
        continue;
      }
      const { x, y } = measurer.measure(projection.project(source.read(i, p)));
      const offX = Math.abs(p.x - width / 2), offY = Math.abs(p.y - height / 2);
      const screens = Math.max((offX + x - 2) / width, (offY + y - 2) / height) * 2;
      // A rectangle over the whole picture is meant to dim or wipe it, so it is not worth keeping.
      const wipes = p.kind === RECT && x - offX >= width / 2 && y - offY >= height / 2;
      const shows = screens > 1 && screens < Infinity && !wipes;
      if (p.head & CLIPS || p.kind === END_CLIP) list.add(source.read(i, p));
      else if (shows) {
        list.add(source.read(i, p));
        furthest = Math.max(furthest, screens);
      }
    }
  };
  if (pile.flattened) collect(imagesOver(pile.flattened.images, base), 0);
  collect(pile.list, pile.first);
  return furthest > 0 ? { list, shrink: 2 ** Math.ceil(Math.log2(furthest)) } : undefined;
}

function shrunk(projection: Projection, shrink: number): Projection {
  const { angle, scale, ratio } = projection;
  return Object.assign(new Projection(), projection, {
    angle,
    scale: scale / shrink,
    ratio: ratio / shrink,
  });
}

/** Adds an area of a surface as an image, placed so that `projection` puts it back on that area. */
function addImage(
  images: DisplayList,
  head: number,
  surface: Surface,
  area: Area,
  projection: Projection,
): void {
  const { x, y, width, height } = area, cut = new Surface(width, height), p = new Primitive();
  if (width === 0) return;
  cut.copy(surface, area, -x, -y);
  cut.change(straight);
  const centre = projection.source(x + width / 2, y + height / 2),
    { scale, angle, flip } = projection;
  p.reset(head, centre.x, centre.y, width / 2 / scale, height / 2 / scale);
  p.angle = -angle * flip;
  p.colour = WHITE;
  p.content = new Raster(width, height, cut.pixels);
  images.add(p);
}
