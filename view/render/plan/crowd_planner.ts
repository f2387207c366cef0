// Plans the marks of a crowd without unpacking each. The entries are just those that the planner
// would make of the marks one by one. Small discs, and copies of one image or stamp, take one pass.

import type { Crowd } from "../../draw/crowd.ts";
import type { StoredShape } from "../../draw/stored_shape.ts";
import { BLEND_SHIFT, INKED, TILE } from "../../list/head.ts";
import { ELLIPSE, STAMP } from "../../list/kinds.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Projection } from "../../list/transform.ts";
import { isBlock, snap, SPECK } from "../geometry/fitting.ts";
import type { Measurer } from "../geometry/measurer.ts";
import { blocksOf } from "../geometry/parts.ts";
import { LARGEST_FAINT, roundSize, type SpriteCache } from "../sprites/sprite_cache.ts";
import * as spriteLayout from "../sprites/sprite_layout.ts";
import { tintedBits } from "../sprites/template_finder.ts";
import {
  LARGEST_SPRITE,
  PHASES,
  roundLength,
  roundScale,
  type Template,
} from "../sprites/templates.ts";
import * as entryLayout from "./entry_layout.ts";
import * as planWriter from "./plan_writer.ts";
import { isAffordable } from "./sprite_choice.ts";

const { ADDS, BOTTOM, DETAIL_SHIFT, ENTRY, HOW, LEFT, MASK, RIGHT, SPRITE, TINT, TOP } =
  entryLayout;
const { DX, DY, HEIGHT, WIDTH } = spriteLayout, { phaseOf, quarters } = planWriter;

/** How the marks of a crowd become sprites. */
interface Look {
  /** A mark is left out if its centre is this far beyond the left or top edge, or the other two. */
  before: number;
  after: number;
  /** The method and blend of its entries, and bits to set in their colours. */
  how: number;
  ink: number;
  /** Whether marks with the same phase may have different sprites. */
  varies: boolean;
  spriteOf(mark: number, phase: number): number;
}

/** Plans some marks as primitives of their own. */
type AddMarks = (from: number, to: number) => void;

export class CrowdPlanner {
  /** The address of the sprite for each phase, or 0. */
  readonly #addresses = new Int32Array(PHASES);

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly writer: planWriter.PlanWriter,
    private readonly sprites: SpriteCache,
    private readonly measurer: Measurer,
  ) {}

  /** Adds the entries of a crowd. `addMarks` plans those marks that have no quick way. */
  add(crowd: Crowd, projection: Projection, addMarks: AddMarks): void {
    const { head, kind, blend, content } = crowd.common;
    const adds = blend === 0 ? 0 : ADDS, ink = head & INKED ? projection.ink & 0xffffff : 0;
    const tiles = kind === STAMP && blocksOf(content as StoredShape).tile;
    if (blend > 1 || tiles || !agreeIn(tintedBits(kind, content, crowd.colour[0]), crowd.colour)) {
      return addMarks(0, crowd.length);
    }
    const copies = !(head & TILE) && crowd.a.length === 0;
    const added = (head & ~(INKED | 1 << BLEND_SHIFT)) === ELLIPSE
      ? this.#addDiscs(crowd, projection, adds, ink)
      : copies && this.#addCopies(crowd, projection, adds, ink);
    if (added) return;
    if (kind === ELLIPSE) addMarks(0, crowd.length);
    else this.#addPictures(crowd, projection, adds, ink, addMarks);
  }

  #addDiscs(crowd: Crowd, projection: Projection, adds: number, ink: number): boolean {
    const { sprites } = this, { scale } = projection, varies = crowd.a.length > 0;
    const radii = varies ? crowd.a : Float64Array.of(crowd.common.a);
    for (let k = 0; k < radii.length; k++) {
      if (!(radii[k] * scale >= SPECK && radii[k] * scale <= LARGEST_FAINT)) return false;
    }
    const spriteOf = (k: number, phase: number): number =>
      sprites.round(ELLIPSE, roundSize(ELLIPSE, radii[varies ? k : 0] * scale), phase);
    const reach = (varies ? 0 : radii[0] * scale) + 1;
    const look = { before: reach, after: reach, how: adds | MASK, ink, varies, spriteOf };
    this.writer.addFinished(crowd, this.#write(crowd, projection, look));
    return true;
  }

  #addCopies(crowd: Crowd, projection: Projection, adds: number, ink: number): boolean {
    const { sprites } = this, { flip, angle: turn } = projection, varies = crowd.angle.length > 0;
    const template = this.#templateOf(projection.project(crowd.read(0, new Primitive())));
    if (!template) return false;
    const angles = varies ? crowd.angle : Float64Array.of(crowd.common.angle);
    // The sprites are made before the drawing's count is known, so make none that cannot pass it.
    if (varies && !isAffordable(template, crowd.length)) return false;
    let turned = false;
    const spriteOf = (k: number, phase: number): number => {
      const angle = angles[varies ? k : 0] * flip + turn;
      turned ||= angle !== 0;
      return sprites.of(template, angle, phase);
    };
    // A candidate is kept if its centre, rounded to quarters, is in a pixel within the radius.
    const reach = Math.floor(template.radius), how = adds | (template.mask ? MASK : SPRITE);
    const [before, after] = [reach + 0.125 + 1e-9, reach + 0.875];
    const look = { before, after, how, ink: ink | template.builtIn, varies, spriteOf };
    this.writer.addFinished(crowd, this.#write(crowd, projection, look), template, turned);
    return true;
  }

  /** Adds images or stamps that differ in size or frame, or are fitted to whole pixels. */
  #addPictures(
    crowd: Crowd,
    projection: Projection,
    adds: number,
    ink: number,
    addMarks: AddMarks,
  ): void {
    const { writer, sprites, width, height } = this, { scale, flip, angle: turn } = projection;
    const { common } = crowd;
    const p = projection.project(new Primitive().copy(common)), tile = (p.head & TILE) !== 0;
    const shape = p.kind === STAMP ? this.measurer.ofShape(p) : undefined;
    const reach = shape ? Math.max(shape.x, shape.y) : 1;
    const templates = new Map<number, Template | undefined>();
    let planned = 0;
    for (let k = 0; k < crowd.length; k++) {
      p.a = common.a;
      p.b = common.b;
      p.angle = common.angle;
      projection.moveCentre(crowd.vary(k, p));
      p.a *= scale;
      p.b *= scale;
      p.angle = Math.fround(p.angle * flip + turn);
      p.colour |= ink;
      const block = tile && isBlock(p);
      if (block) snap(p);
      // Near the least or the greatest size of a sprite, marks that round alike may not be alike.
      const size = reach * Math.max(p.a, p.b);
      if (!(size >= 2 * SPECK && size < LARGEST_SPRITE / 2)) continue;
      const key = shape ? roundScale(p.a, reach) : keyOf(p, block, crowd.frame[k] ?? 0);
      let template = templates.get(key);
      if (!template && !templates.has(key)) templates.set(key, template = sprites.templates.of(p));
      if (!template) continue;
      if (planned < k) addMarks(planned, k);
      planned = k + 1;
      const beyond = Math.max(-p.x, p.x - width, -p.y, p.y - height);
      if (beyond > 0 && (beyond > LARGEST_SPRITE || tile && !writer.locate(p))) continue;
      writer.addCandidate(k, template, quarters(p.x), quarters(p.y), p.colour, adds, p.angle !== 0);
    }
    if (planned < crowd.length) addMarks(planned, crowd.length);
  }

  /** The template of a projected mark, unless it is a speck or can have none. */
  #templateOf(p: Primitive): Template | undefined {
    p.angle = 0;
    const { x, y, pixels } = this.measurer.measure(p);
    return pixels > 0 || Math.max(x, y) >= SPECK ? this.sprites.templates.of(p) : undefined;
  }

  /** Writes an entry past the end of the plan for each mark in sight, and returns how many. */
  #write(crowd: Crowd, projection: Projection, look: Look): number {
    const { x: xs, y: ys, a: radii, colour: colours, length } = crowd, { plan } = this.writer;
    const { before, after, how, ink, varies, spriteOf } = look, { pool } = this.sprites;
    const rightmost = this.width + after, lowest = this.height + after;
    const { fromX, fromY, scale, flip, x: toX, y: toY, turn: [cos, sin] } = projection;
    const { colour } = crowd.common;
    const sized = radii.length > 0, coloured = colours.length > 0;
    const addresses = this.#addresses;
    for (let phase = 0; phase < PHASES && !varies; phase++) addresses[phase] = spriteOf(0, phase);
    const sources = this.writer.reserve(length), { entries } = plan;
    const first = plan.length;
    let n = first;
    for (let k = 0, { data } = pool; k < length; k++) {
      // This is `moveCentre`, which would make the loop a third slower. A camera has no stretch.
      const u = (xs[k] - fromX) * scale, v = (ys[k] - fromY) * scale * flip;
      const x = toX + (u * cos - v * sin), y = toY + (u * sin + v * cos);
      const radius = sized ? radii[k] * scale : 0, least = -radius - before;
      if (!(x > least && x < rightmost + radius && y > least && y < lowest + radius)) continue;
      const quarterX = quarters(x), quarterY = quarters(y), phase = phaseOf(quarterX, quarterY);
      let address = addresses[phase];
      if (varies) {
        address = spriteOf(k, phase);
        data = pool.data;
      }
      const left = (quarterX >> 2) + data[address + DX], top = (quarterY >> 2) + data[address + DY];
      const entry = n * ENTRY;
      entries[entry + LEFT] = left;
      entries[entry + TOP] = top;
      entries[entry + RIGHT] = left + data[address + WIDTH];
      entries[entry + BOTTOM] = top + data[address + HEIGHT];
      entries[entry + TINT] = (coloured ? colours[k] | 0 : colour) | ink;
      entries[entry + HOW] = address << DETAIL_SHIFT | how;
      sources[n++] = k;
    }
    return n - first;
  }
}

/** A number that projected images share only if they have one template. Sizes are under 32. */
function keyOf({ a, b }: Primitive, block: boolean, frame: number): number {
  return ((2 * frame + Number(block)) * 64 + roundLength(a, 4)) * 64 * 4096 +
    64 * roundLength(b, 4);
}

/** Whether all the colours are the same in these bits. */
function agreeIn(bits: number, colours: Float64Array): boolean {
  for (let k = 1; k < colours.length && bits !== 0; k++) {
    if ((colours[k] ^ colours[0]) & bits) return false;
  }
  return true;
}
