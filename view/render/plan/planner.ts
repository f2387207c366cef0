import { Crowd } from "../../draw/crowd.ts";
import { meanColour, type Picture } from "../../draw/image.ts";
import type { StoredShape } from "../../draw/stored_shape.ts";
import { DisplayList } from "../../list/display_list.ts";
import * as heads from "../../list/head.ts";
import * as kinds from "../../list/kinds.ts";
import { fade } from "../../list/packed_colour.ts";
import { PLAIN } from "../../list/paint.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Edges, Projection } from "../../list/transform.ts";
import type { BrushKit } from "../canvas/brush.ts";
import * as fitting from "../geometry/fitting.ts";
import type { Measurer } from "../geometry/measurer.ts";
import { blocksOf, Parts } from "../geometry/parts.ts";
import { addBox, edgeAt } from "./box_entry.ts";
import { CrowdPlanner } from "./crowd_planner.ts";
import * as entryLayout from "./entry_layout.ts";
import * as stampDots from "../sprites/stamp_dots.ts";
import type { Plan } from "./plan.ts";
import * as planWriter from "./plan_writer.ts";
import * as segments from "./segment_entry.ts";
import { LARGEST_FAINT, roundSize, type SpriteCache } from "../sprites/sprite_cache.ts";
import { TemplateFinder } from "../sprites/template_finder.ts";
import { isTraceable, LARGEST_SPRITE } from "../sprites/templates.ts";

const { BLEND_SHIFT, CLIPS, CROWD, INKED, KIND, TILE } = heads, { Dot, StampDots } = stampDots;
const { ELLIPSE, END_CLIP, GLOW, GRID, KINDS, LINE, RECT, STAMP, TEXT } = kinds;
const { edgeOf, enlarge, isBlock, isQuarterTurn, isSideways, snap, SPECK, thinned } = fitting;
const { phaseOf, PlanWriter, quarters } = planWriter, { addSegment, isSegment } = segments;
const { ADDS, CANVAS, CLIP, DETAIL_SHIFT, DOT, MASK, RASTER } = entryLayout;

/** A head with no other bits is a plain fill whose blend is `normal` or `lighter`. */
const SIMPLE = KIND | INKED | 1 << BLEND_SHIFT;

/** A sprite whose centre is further than this off the picture cannot touch it. */
const MARGIN = 2 * LARGEST_SPRITE;

const addsOf = (head: number): number => head >> BLEND_SHIFT === 0 ? 0 : ADDS;

/**
 * Makes plans: projects each primitive, drops those off the picture, and picks how the rest are
 * painted. A plan depends only on the drawing and the projection, never on earlier frames.
 */
export class Planner {
  /** Set when so many views need the canvas that it should draw every small one whole. */
  batchesSmallViews = false;
  #list!: DisplayList;
  #projection!: Projection;
  readonly #writer: planWriter.PlanWriter;
  readonly #finder: TemplateFinder | undefined;
  readonly #crowds: CrowdPlanner | undefined;
  /** The marks of a crowd that is planned mark by mark. */
  readonly #marks = new DisplayList();
  readonly #parts: Parts;
  readonly #sight: Edges;
  readonly #p = new Primitive();
  /** The centre and sizes in pixels of the current primitive, for loops that do not unpack it. */
  readonly #at = new Primitive();

  /** With no `sprites`, the canvas draws everything. */
  constructor(
    readonly width: number,
    readonly height: number,
    kit: BrushKit,
    readonly measurer: Measurer,
    private readonly sprites: SpriteCache | undefined,
  ) {
    this.#writer = new PlanWriter(width, height, measurer, sprites);
    this.#finder = sprites &&
      new TemplateFinder(sprites.templates, measurer, new StampDots(kit, measurer));
    this.#crowds = sprites && new CrowdPlanner(width, height, this.#writer, sprites, measurer);
    this.#parts = new Parts(kit.ratio);
    this.#sight = { left: 0, top: 0, right: width, bottom: height };
  }

  /** Begins adding a drawing to `plan`. No choice depends on what the plan has already. */
  begin(plan: Plan, list: DisplayList, projection: Projection): void {
    this.#list = list;
    this.#projection = projection;
    this.#writer.begin(plan, list, projection);
    this.#finder?.forget();
  }

  /** Adds primitives `from` up to `to`; or with `chosen`, primitives `chosen[from]` and so on. */
  add(from: number, to: number, chosen?: Int32Array): void {
    const list = this.#list, { sprites } = this, level = this.#projection.angle === 0;
    // Primitives tend to come in runs of one kind. The common kinds have loops that unpack nothing.
    for (let n = from; n < to;) {
      const i = chosen ? chosen[n] : n,
        head = list.head(i),
        kind = head & ~SIMPLE ? -1 : head & KIND;
      if (head & CROWD) {
        this.#addCrowd(Crowd.at(list, i));
        n++;
      } else if (!sprites || head >> BLEND_SHIFT > 1 || head & (TILE | CLIPS)) {
        this.#addProjected(this.#project(i));
        n++;
      } else if ((head & KIND) === LINE) n = this.#addLines(head, n, to, chosen);
      else if ((kind === ELLIPSE || kind === GLOW) && list.a(i) === list.b(i)) {
        n = this.#addRounds(head, n, to, chosen);
      } else if (kind === RECT && level && list.angle(i) === 0) {
        n = this.#addRects(head, n, to, chosen);
      } else n = this.#addTemplates(head, n, to, chosen);
    }
  }

  /** Ends the drawing. `piles` says that it is one of the many drawings of a pile. */
  finish(piles: boolean): void {
    this.#writer.finish(piles ? "if it draws any" : this.batchesSmallViews ? "always" : "never");
  }

  #addCrowd(crowd: Crowd): void {
    const list = this.#list;
    // The marks are spread into a list only when one of them has no quick way.
    const addMarks = (from: number, to: number): void => {
      if (this.#list === list) {
        this.#list = crowd.spread(this.#marks);
        this.#finder?.forget();
      }
      this.add(from, to);
    };
    this.#writer.endSection();
    if (this.#crowds) this.#crowds.add(crowd, this.#projection, addMarks);
    else addMarks(0, crowd.length);
    this.#writer.endSection(crowd);
    this.#list = list;
    this.#finder?.forget();
  }

  /** Adds a run of discs or glows with this head, and returns where the run ends. */
  #addRounds(head: number, n: number, to: number, chosen: Int32Array | undefined): number {
    const list = this.#list, projection = this.#projection, writer = this.#writer, at = this.#at;
    const { width, height } = this, { scale } = projection, sprites = this.sprites!;
    const kind = head & KIND, adds = addsOf(head), ink = this.#inkOf(head);
    for (let radius = -1, size = -1; n < to; n++) {
      const i = chosen ? chosen[n] : n, a = list.a(i) * scale;
      if (list.head(i) !== head || list.a(i) !== list.b(i)) break;
      list.readCentre(i, at);
      projection.moveCentre(at);
      const { x, y } = at, colour = list.colour(i) | ink;
      if (!(x > -a - 1 && x < width + a + 1 && y > -a - 1 && y < height + a + 1)) continue;
      if (a < SPECK) {
        // A glow has a sixth of the ink of a disc.
        at.a = Math.PI * a * a / (kind === GLOW ? 6 : 1);
        this.#addDot(colour, adds);
        continue;
      }
      if (a !== radius) size = roundSize(kind, radius = a);
      if (size < 0 || a > LARGEST_FAINT && kind !== GLOW && (colour >>> 24 < 255 || adds !== 0)) {
        this.#addProjected(this.#project(i));
        continue;
      }
      // A large glow is so soft that it can be rounded to whole pixels, and needs only one sprite.
      const coarse = kind === GLOW && a > 32 ? 2 : 0, kept = coarse ? ~3 : ~0;
      const quarterX = quarters(x) + coarse & kept, quarterY = quarters(y) + coarse & kept;
      writer.addSprite(
        i,
        quarterX,
        quarterY,
        sprites.round(kind, size, phaseOf(quarterX, quarterY)),
        colour,
        adds | MASK,
      );
    }
    return n;
  }

  /** Adds a run of upright rectangles with this head, and returns where the run ends. */
  #addRects(head: number, n: number, to: number, chosen: Int32Array | undefined): number {
    const list = this.#list, projection = this.#projection, at = this.#at, { scale } = projection;
    for (; n < to; n++) {
      const i = chosen ? chosen[n] : n;
      if (list.head(i) !== head || list.angle(i) !== 0) break;
      list.readCentre(i, at);
      projection.moveCentre(at);
      at.a = list.a(i) * scale;
      at.b = list.b(i) * scale;
      this.#writer.noteSource(i);
      this.#addBox(list.colour(i) | this.#inkOf(head), addsOf(head));
    }
    return n;
  }

  /** Adds a run of lines with this head, and returns where the run ends. */
  #addLines(head: number, n: number, to: number, chosen: Int32Array | undefined): number {
    const list = this.#list, writer = this.#writer, adds = addsOf(head);
    for (; n < to; n++) {
      const i = chosen ? chosen[n] : n;
      if (list.head(i) !== head) break;
      const p = this.#project(i);
      writer.noteSource(i);
      if (isSegment(p)) addSegment(writer.plan, p, adds, this.width, this.height);
      else this.#addProjected(p);
    }
    return n;
  }

  /** Adds a run of any other kind, as sprites where it can, and returns where the run ends. */
  #addTemplates(head: number, n: number, to: number, chosen: Int32Array | undefined): number {
    const list = this.#list, projection = this.#projection, writer = this.#writer, at = this.#at;
    const { width, height } = this, { flip, angle: turn } = projection, finder = this.#finder!;
    const kind = head & KIND, adds = addsOf(head), ink = this.#inkOf(head);
    for (const first = n; n < to; n++) {
      const i = chosen ? chosen[n] : n;
      if (list.head(i) !== head || n > first && kind === ELLIPSE && list.a(i) === list.b(i)) break;
      if (kind === TEXT && writer.addLabel(i, this.#project(i), adds)) continue;
      list.readCentre(i, at);
      projection.moveCentre(at);
      const { x, y } = at, colour = list.colour(i) | ink, angle = list.angle(i) * flip + turn;
      const near = x > -MARGIN && x < width + MARGIN && y > -MARGIN && y < height + MARGIN;
      // An upright rectangle is snapped to whole pixels, so its size depends on where it is.
      const fitted = kind === RECT && isQuarterTurn(angle) && isBlock(this.#project(i));
      const found = near && !fitted ? finder.find(list, i, projection) : undefined;
      if (found === undefined) this.#addProjected(this.#project(i));
      else if (found instanceof Dot) {
        at.a = found.share;
        const own = found.colour === undefined ? colour : colour & 0xff000000 | found.colour;
        n = this.#addDots(own, adds, n, to, chosen) - 1;
      } else writer.addCandidate(i, found, quarters(x), quarters(y), colour, adds, angle !== 0);
    }
    return n;
  }

  /** Adds a dot for a tiny stamp and for each copy that follows it, and returns where they end. */
  #addDots(colour: number, adds: number, n: number, to: number, chosen?: Int32Array): number {
    const list = this.#list, projection = this.#projection, at = this.#at;
    for (const first = chosen ? chosen[n] : n; n < to; n++) {
      const i = chosen ? chosen[n] : n;
      if (i !== first && !list.repeats(i, first)) break;
      list.readCentre(i, at);
      projection.moveCentre(at);
      this.#addDot(colour, adds);
    }
    return n;
  }

  /** The default ink, if a primitive with this head was given no colour. Otherwise 0. */
  #inkOf(head: number): number {
    return head & INKED ? this.#projection.ink & 0xffffff : 0;
  }

  /** Adds one pixel at `#at`, whose `a` is the share of it that is covered. */
  #addDot(colour: number, adds: number): void {
    const { x, y, a: share } = this.#at;
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) return;
    const ink = thinned(colour, share, x, y), column = x | 0, row = y | 0;
    if (ink >>> 24 !== 0) this.#writer.plan.add(column, row, column + 1, row + 1, ink, adds | DOT);
  }

  /** Adds the upright rectangle `#at`. */
  #addBox(colour: number, adds: number): void {
    const { x, y, a, b } = this.#at, { width, height } = this;
    const left = edgeAt(edgeOf(x, a, -1), width), right = edgeAt(edgeOf(x, a, 1), width);
    const top = edgeAt(edgeOf(y, b, -1), height), bottom = edgeAt(edgeOf(y, b, 1), height);
    addBox(this.#writer.plan, left, top, right, bottom, colour, adds);
  }

  #project(i: number): Primitive {
    return this.#projection.project(this.#list.read(i, this.#p));
  }

  readonly #addProjected = (p: Primitive): void => {
    const { kind } = p, { sprites } = this, writer = this.#writer, { plan } = writer;
    if (p.head & CLIPS || kind === END_CLIP) {
      plan.clips++;
      return plan.add(0, 0, this.width, this.height, 0, plan.shapes.add(p) << DETAIL_SHIFT | CLIP);
    }
    if (KINDS[kind].cells) return this.#parts.each(p, this.#sight, this.#addProjected);
    const direct = sprites !== undefined && p.blend <= 1, adds = addsOf(p.head);
    const plain = p.paint === PLAIN;
    if (direct && isBlock(p)) {
      snap(p);
      if (kind === RECT ? plain : Math.max(p.a, p.b) < SPECK) return this.#addBlock(p, adds);
    }
    if (!writer.locate(p)) return;
    if (!direct) return writer.addListed(p, CANVAS);
    if (kind === LINE && isSegment(p)) {
      writer.noteSource(~plan.shapes.add(p));
      return addSegment(plan, p, adds, this.width, this.height);
    }
    if (kind === GRID && plain && Math.abs(p.angle) < 1e-6) return writer.addListed(p, RASTER);
    if (kind === STAMP && blocksOf(p.content as StoredShape).tile) {
      return this.#parts.each(p, this.#sight, this.#addProjected);
    }
    const { x, y, pixels } = this.measurer, reach = Math.max(x, y);
    if (pixels === 0 && reach < SPECK && reach > 0) {
      enlarge(p, reach);
      writer.locate(p);
    }
    const template = sprites.templates.of(p);
    if (!template) return writer.addListed(p, isTraceable(p, reach) ? adds | RASTER : CANVAS);
    writer.addCandidate(
      ~plan.shapes.add(p),
      template,
      quarters(p.x),
      quarters(p.y),
      p.colour,
      adds,
      p.angle !== 0,
    );
  };

  /** Adds an upright rectangle, or a tile that is too small to show more than its colour. */
  #addBlock(p: Primitive, adds: number): void {
    const { content, colour } = p, sideways = isSideways(p), writer = this.#writer;
    this.#at.reset(RECT, p.x, p.y, sideways ? p.b : p.a, sideways ? p.a : p.b);
    writer.noteSource(~writer.plan.shapes.add(p));
    this.#addBox(
      content ? fade(meanColour(content as Picture), (colour >>> 24) / 255) : colour,
      adds,
    );
  }
}
