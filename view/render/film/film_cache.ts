import type { DisplayList } from "../../list/display_list.ts";
import type { Projection } from "../../list/transform.ts";
import { ONLY_LIGHTER, type Pile } from "../../views/pile.ts";
import type { LiveView } from "../../views/view.ts";
import { Damage } from "../damage.ts";
import type { Surface } from "../surface.ts";
import type { Compositor } from "../raster/compositor.ts";
import { Culler } from "../plan/culler.ts";
import { Film } from "./film.ts";
import { imagesOver } from "./lookup.ts";
import { planList, type ViewCache } from "../plan/view_cache.ts";
import { Plan } from "../plan/plan.ts";
import type { Planner } from "../plan/planner.ts";

/** The parts of a painter that its caches work with. */
export interface PaintTools {
  readonly planner: Planner;
  readonly compositor: Compositor;
  /** Every cell, for painting a whole surface. */
  readonly everywhere: Damage;
}

/** Small drawings are painted together, until they come to this many entries. */
export const LARGEST_PLAN = 20_000;

/**
 * A moving camera has a fading view painted again for every frame. Fading the film between its
 * drawings is most of that work, so they are painted in this many groups of equal strength.
 */
const STRENGTHS = 32;

export const NO_PLAN: Plan = new Plan();

/**
 * The cache of a kept or fading view, whose drawings are each painted once on a film.
 *
 * A fading view has one film for the present epoch and one for the last. The older film is dropped
 * with its drawings, so no pixel depends on a drawing that the pile no longer holds.
 */
export class FilmCache implements ViewCache {
  readonly plan: Plan = NO_PLAN;
  unchangedFrames = 0;
  /** By epoch, oldest first. */
  readonly films: Map<number, Film> = new Map();
  readonly #pile: Pile;
  readonly #culler: Culler;
  readonly #spare: Film[] = [];
  readonly #plan = new Plan();
  readonly #cells: Damage;
  /** What has changed since the last `update`. */
  readonly #changed: Damage;
  #projection: Projection | undefined;
  #erasures = -1;
  /** The number of the first drawing that is not on a film. */
  #painted = 0;

  /** With a `base`, the film starts in that opaque colour, and shows the view over that colour. */
  constructor(
    private readonly view: LiveView,
    private readonly tools: PaintTools,
    readonly base: number | undefined,
  ) {
    const { width, height } = tools.planner;
    this.#pile = view.picture as Pile;
    this.#culler = new Culler(view, tools.planner);
    this.#cells = new Damage(width, height);
    this.#changed = new Damage(width, height);
  }

  /** How many shapes a vector renderer would have to draw in its place. */
  get shapes(): number {
    const { fades, large, list } = this.#pile;
    return fades || large ? Infinity : list.length;
  }

  /** Whether the film is added to what is behind it, as `lighter` is. */
  get adds(): boolean {
    return this.#pile.blends === ONLY_LIGHTER && this.base === undefined;
  }

  update(projection: Projection, _rebuild: boolean, damage: Damage): void {
    this.catchUp(projection);
    this.unchangedFrames = this.#changed.count > 0 ? 0 : this.unchangedFrames + 1;
    damage.add(this.#changed);
    this.#changed.clear();
  }

  mark(damage: Damage): void {
    damage.add(this.#changed);
    for (const { inked } of this.films.values()) damage.add(inked);
  }

  /** Paints the view on the damaged cells of a frame, which may all be one `solidColour`. */
  paintOn(frame: Surface, damage: Damage, solidColour?: number): void {
    this.blendOnto(frame, damage, solidColour);
  }

  /** Blends its films onto the damaged cells of a surface, oldest first. */
  blendOnto(target: Surface, damage: Damage, solidColour?: number): void {
    for (const film of this.films.values()) {
      film.blendOnto(target, damage, this.adds, solidColour);
      solidColour = undefined;
    }
  }

  /** Paints the drawings that are new; or all of them, after an erasure or a move of the camera. */
  catchUp(projection: Projection): void {
    const pile = this.#pile, plan = this.#plan, tick = this.view.clock.count;
    const rebuild = !this.#projection?.equals(projection) || pile.erasures !== this.#erasures;
    if (!rebuild && !pile.fades && this.#painted === pile.end) return;
    this.#dropFilmsBefore(rebuild ? Infinity : pile.oldestEpochAt(tick));
    if (rebuild) this.#painted = -1;
    if (this.#painted < pile.held && pile.flattened) {
      this.#dropFilmsBefore(Infinity);
      planList(
        this.tools.planner,
        plan,
        imagesOver(pile.flattened.images, this.base),
        projection,
      );
      this.#paint(pile.flattened.tick);
    }
    let first = Math.max(this.#painted, pile.held);
    while (this.#fadesFrom(first) === -Infinity) first++;
    this.#culler.planEach(plan, projection, first, (drawing) => {
      const from = this.#fadesFrom(drawing), epoch = pile.epochOf(pile.tickOf(drawing));
      // A drawing since the move may have come after a frame, so it is always painted by itself.
      const next = pile.tickOf(drawing + 1);
      const goesOn = !pile.fades || next < pile.movedAt && epoch === pile.epochOf(next) &&
          from === this.#fadesFrom(drawing + 1);
      if (!goesOn || plan.length >= LARGEST_PLAN) this.#paint(from, epoch);
    });
    this.#paint(tick);
    for (const film of this.films.values()) film.showAt(tick, this.#changed);
    this.#projection = projection;
    this.#erasures = pile.erasures;
    this.#painted = pile.end;
  }

  /** A new film with only these primitives on it. */
  filmOf(list: DisplayList, projection: Projection): Film {
    const { planner, compositor, everywhere } = this.tools,
      plan = new Plan(),
      film = this.#newFilm();
    planList(planner, plan, list, projection);
    plan.mark(film.inked);
    compositor.paint(film.surface, everywhere, plan, film.slivers);
    compositor.finish(film.surface);
    return film;
  }

  /**
   * The tick from which a drawing fades. For those from before the camera last moved, it is rounded
   * to `STRENGTHS`, and is -Infinity if that leaves nothing of them.
   */
  #fadesFrom(drawing: number): number {
    const { halfLife, movedAt } = this.#pile, tick = this.#pile.tickOf(drawing);
    if (!(tick < movedAt)) return tick;
    const strength = Math.round(STRENGTHS * 2 ** ((tick - movedAt) / halfLife)) / STRENGTHS;
    return movedAt + halfLife * Math.log2(strength);
  }

  /** Paints the plan on the film of an epoch, as of a tick, and clears it. */
  #paint(tick: number, epoch = this.#pile.epochOf(tick)): void {
    const plan = this.#plan, cells = this.#cells, { compositor, everywhere } = this.tools;
    if (plan.length === 0) return;
    if (!this.films.has(epoch)) this.films.set(epoch, this.#newFilm());
    const film = this.films.get(epoch)!;
    cells.clear();
    plan.mark(cells);
    film.prepare(cells, tick);
    this.#changed.add(cells);
    compositor.paint(film.surface, everywhere, plan, film.slivers);
    compositor.finish(film.surface);
    plan.clear();
  }

  #newFilm(): Film {
    const { width, height } = this.tools.planner;
    const film = this.#spare.pop() ?? new Film(width, height, this.#pile.halfLife);
    film.clear(this.base);
    return film;
  }

  #dropFilmsBefore(oldest: number): void {
    for (const [epoch, film] of this.films) {
      if (epoch >= oldest) return;
      this.#changed.add(film.inked);
      this.#spare.push(film);
      this.films.delete(epoch);
    }
  }
}
