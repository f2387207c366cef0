import { atLeast } from "../../../model/change/values.ts";
import type { Crowd } from "../../draw/crowd.ts";
import type { DisplayList } from "../../list/display_list.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Edges, Projection } from "../../list/transform.ts";
import type { Measurer } from "../geometry/measurer.ts";
import { canvasSpan, SMALL_PLAN, untraceLarge, UseCounts } from "./sprite_choice.ts";
import * as entryLayout from "./entry_layout.ts";
import type { Plan } from "./plan.ts";
import * as spriteLayout from "../sprites/sprite_layout.ts";
import type { SpriteCache } from "../sprites/sprite_cache.ts";
import type { Template } from "../sprites/templates.ts";

const { ADDS, CANVAS, DETAIL_SHIFT, DOT, ENTRY, MASK, RASTER, SPRITE } = entryLayout;
const { DX, DY, HEIGHT, WIDTH } = spriteLayout;

/** Bounding boxes are clamped to this many pixels from the origin, to fit in an integer. */
const FAR = 1 << 20;

/** A coordinate rounded to quarter pixels. It must be over -1024. */
export const quarters = (coordinate: number): number => (4 * coordinate + 4096.5 | 0) - 4096;

/**
 * A sprite's phase, which is where its centre lies within a pixel. The centre is in quarter pixels.
 */
export function phaseOf(quarterX: number, quarterY: number): number {
  return quarterX & 3 | (quarterY & 3) << 2;
}

/** The entries from `from` up to `to`, which are those of one crowd or of other primitives. */
interface Section {
  readonly from: number;
  readonly to: number;
  readonly crowd: Crowd | undefined;
  /** Whether they are sprites already: of discs, or of the one `template`. */
  finished: boolean;
  readonly template: Template | undefined;
}

/** Writes the entries of one drawing, and decides at the end which of them are sprites. */
export class PlanWriter {
  plan!: Plan;
  #list!: DisplayList;
  #projection!: Projection;
  /** The plan's length and its counts of canvas and listed entries, at the last `begin`. */
  #first = 0;
  #drawnBefore = 0;
  #listedBefore = 0;
  /** For each entry, its primitive: an index in the list or crowd, or `~index` in the plan's shapes. */
  #sources: Int32Array = new Int32Array(16);
  /** For each entry that may become a sprite: its template. */
  readonly #candidates: (Template | undefined)[] = [];
  readonly #sections: Section[] = [];
  readonly #counts = new UseCounts();
  readonly #box: Edges = { left: 0, top: 0, right: 0, bottom: 0 };
  readonly #p = new Primitive();

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly measurer: Measurer,
    private readonly sprites: SpriteCache | undefined,
  ) {}

  begin(plan: Plan, list: DisplayList, projection: Projection): void {
    this.plan = plan;
    this.#list = list;
    this.#projection = projection;
    this.#first = plan.length;
    this.#drawnBefore = plan.drawn;
    this.#listedBefore = plan.listed;
    this.#sections.length = 0;
    this.#counts.begin();
    this.sprites?.glyphs.begin();
  }

  /**
   * Records the next entry's primitive in `#sources`, in case the canvas must draw it after all.
   */
  noteSource(source: number): void {
    const { length } = this.plan;
    if (length >= this.#sources.length) this.#sources = atLeast(this.#sources, length + 1);
    this.#sources[length] = source;
  }

  /** Finds the bounding box of `p` for `addListed`, and returns whether it is on the picture. */
  locate(p: Primitive): boolean {
    const { x, y, pixels } = this.measurer.measure(p), box = this.#box;
    // One pixel more covers anti-aliasing.
    const margin = pixels * this.#projection.ratio + 1;
    const left = p.x - x - margin, right = p.x + x + margin;
    const top = p.y - y - margin, bottom = p.y + y + margin;
    box.left = Math.floor(Math.max(left, -FAR)) | 0;
    box.top = Math.floor(Math.max(top, -FAR)) | 0;
    box.right = Math.ceil(Math.min(right, FAR)) | 0;
    box.bottom = Math.ceil(Math.min(bottom, FAR)) | 0;
    return right > 0 && left < this.width && bottom > 0 && top < this.height;
  }

  /** Adds an entry for the primitive that was last located. */
  addListed(p: Primitive, how: number): void {
    const { plan } = this;
    plan.add(0, 0, 0, 0, 0, 0);
    this.#setListed(plan.length - 1, plan.shapes.add(p), how);
  }

  addSprite(
    source: number,
    quarterX: number,
    quarterY: number,
    address: number,
    colour: number,
    how: number,
  ): void {
    const { data } = this.sprites!.pool;
    const left = (quarterX >> 2) + data[address + DX], top = (quarterY >> 2) + data[address + DY];
    const right = left + data[address + WIDTH], bottom = top + data[address + HEIGHT];
    this.noteSource(source);
    this.plan.add(left, top, right, bottom, colour, address << DETAIL_SHIFT | how);
  }

  /** Adds a projected text as a sprite for each glyph, if that suits it, and says whether it did. */
  addLabel(source: number, p: Primitive, adds: number): boolean {
    const sprites = this.sprites!, { glyphs } = sprites, { x, y, colour } = p, { width } = this;
    const count = glyphs.layOut(p, x >= 0 && x < width && y >= 0 && y < this.height);
    for (let n = 0; n < count; n++) {
      const template = glyphs.templates[n], { radius } = template, own = x + glyphs.offsets[n];
      if (!(own > -radius && own < width + radius && y > -radius && y < this.height + radius)) {
        continue;
      }
      const quarterX = quarters(own), quarterY = quarters(y);
      const address = sprites.of(template, 0, phaseOf(quarterX, quarterY));
      this.addSprite(source, quarterX, quarterY, address, colour, adds | MASK);
    }
    return count > 0;
  }

  /**
   * Adds an entry that may become a sprite. Until `finish`, it holds its centre in quarter pixels.
   */
  addCandidate(
    source: number,
    template: Template,
    quarterX: number,
    quarterY: number,
    colour: number,
    adds: number,
    turned: boolean,
  ): void {
    const { plan } = this, candidates = this.#candidates, { radius } = template;
    const x = quarterX >> 2, y = quarterY >> 2;
    if (x < -radius || x > this.width + radius || y < -radius || y > this.height + radius) return;
    while (candidates.length < plan.length) candidates.push(undefined);
    candidates[plan.length] = template;
    this.noteSource(source);
    plan.add(quarterX, quarterY, 0, 0, colour | template.builtIn, adds | SPRITE);
    this.#counts.count(template, turned);
  }

  /** Makes room for so many more entries, and returns the array for their sources. */
  reserve(count: number): Int32Array {
    const { plan } = this;
    plan.entries = atLeast(plan.entries, ENTRY * (plan.length + count));
    return this.#sources = atLeast(this.#sources, plan.length + count);
  }

  /** Takes `count` sprites of a crowd, which have been written past the end of the plan. */
  addFinished(crowd: Crowd, count: number, template?: Template, turned = false): void {
    this.plan.length += count;
    this.endSection(crowd, true, template);
    if (template && count > 0) this.#counts.count(template, turned, count);
  }

  /** Call this before the entries of a crowd, and with the crowd after them. */
  endSection(crowd?: Crowd, finished = false, template?: Template): void {
    const from = this.#sections.at(-1)?.to ?? this.#first;
    this.#sections.push({ from, to: this.plan.length, crowd, finished, template });
  }

  /**
   * Ends the drawing. `small` says when the canvas draws the whole of a small one, as one batch.
   */
  finish(small: "always" | "if it draws any" | "never"): void {
    const { plan } = this, counts = this.#counts, first = this.#first;
    const few = plan.length - first <= SMALL_PLAN, forced = few && small === "always";
    if (!this.sprites || plan.listed === this.#listedBefore && counts.empty && !forced) return;
    this.endSection();
    if (!counts.close()) { for (const section of this.#sections) this.#dropRareSprites(section); }
    if (plan.rasters > 0) untraceLarge(plan, first, this.width, this.height);
    const drawn = plan.drawn - this.#drawnBefore;
    plan.needsCanvas ||= drawn > 0;
    const [from, to] = forced || few && drawn > 0 && small !== "never"
      ? [first, plan.length]
      : canvasSpan(plan, first, drawn, this.width, this.height);
    for (const section of this.#sections) this.#settle(section, from, to);
  }

  /** Has each entry that is not worth a sprite traced, or else drawn by the canvas. */
  #dropRareSprites(section: Section): void {
    const { plan } = this, counts = this.#counts, candidates = this.#candidates;
    const { from, to, crowd, template } = section;
    if (section.finished) {
      if (!template || counts.isWorthSprites(template)) return;
      section.finished = false;
      while (candidates.length < to) candidates.push(undefined);
      candidates.fill(template, from, to);
      for (let n = from; n < to; n++) plan.set(n, 0, 0, 0, 0, plan.how(n) & ADDS | SPRITE);
    }
    for (let n = from; n < to; n++) {
      if (plan.method(n) !== SPRITE || counts.isWorthSprites(candidates[n]!)) continue;
      this.#makeListed(n, candidates[n]!.traceable ? plan.how(n) & ADDS | RASTER : CANVAS, crowd);
    }
  }

  /** Gives entries their final methods. The canvas draws what it can from `from` up to `to`. */
  #settle(section: Section, from: number, to: number): void {
    const { plan } = this, { crowd, finished } = section, candidates = this.#candidates;
    const start = finished ? Math.max(from, section.from) : section.from;
    const end = finished ? Math.min(to, section.to) : section.to;
    for (let n = start, last: number | undefined; n < end; n++) {
      const inSpan = n >= from && n < to;
      if (inSpan && plan.isTraced(n)) plan.untrace(n);
      else if (inSpan && plan.suitsCanvas(n)) {
        // The canvas draws a label whole, in place of its first glyph.
        if (this.#sources[n] === last) plan.set(n, 0, 0, 0, 0, DOT);
        else this.#makeListed(n, CANVAS, crowd);
        last = this.#sources[n];
      } else if (plan.method(n) === SPRITE) this.#makeSprite(n, candidates[n]!, crowd);
    }
  }

  #makeSprite(n: number, template: Template, crowd: Crowd | undefined): void {
    const { plan } = this, sprites = this.sprites!, quarterX = plan.left(n), quarterY = plan.top(n);
    const source = this.#sources[n], { flip, angle: turn } = this.#projection;
    const angle = source < 0
      ? plan.shapes.angle(~source)
      : (crowd ? crowd.angleOf(source) : this.#list.angle(source)) * flip + turn;
    const address = sprites.of(template, angle, phaseOf(quarterX, quarterY)),
      { data } = sprites.pool;
    const left = (quarterX >> 2) + data[address + DX], top = (quarterY >> 2) + data[address + DY];
    const how = address << DETAIL_SHIFT | plan.how(n) & ADDS | (template.mask ? MASK : SPRITE);
    plan.set(n, left, top, left + data[address + WIDTH], top + data[address + HEIGHT], how);
  }

  /** Gives entry `n` a listed method, in place of the method that it has. */
  #makeListed(n: number, how: number, crowd: Crowd | undefined): void {
    const { plan } = this, { shapes } = plan, p = this.#p, source = this.#sources[n];
    if (source < 0) shapes.read(~source, p);
    else this.#projection.project((crowd ?? this.#list).read(source, p));
    this.locate(p);
    this.#setListed(n, source < 0 ? ~source : shapes.add(p), how);
  }

  #setListed(n: number, index: number, how: number): void {
    const { left, top, right, bottom } = this.#box, { plan } = this;
    plan.set(n, left, top, right, bottom, index << DETAIL_SHIFT | how);
    if (how === CANVAS) plan.drawn++;
    else plan.rasters++;
  }
}
