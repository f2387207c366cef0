// Plans a crowd in one pass, if its marks are all small discs or all copies of one template. The
// entries are just those that the planner would make of the marks one by one.

import type { Crowd } from "../../draw/crowd.ts";
import { DisplayList } from "../../list/display_list.ts";
import { BLEND_SHIFT, INKED, TILE } from "../../list/head.ts";
import { ELLIPSE } from "../../list/kinds.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Projection } from "../../list/transform.ts";
import { SPECK } from "../geometry/fitting.ts";
import { LARGEST_FAINT, roundSize, type SpriteCache } from "../sprites/sprite_cache.ts";
import * as spriteLayout from "../sprites/sprite_layout.ts";
import { Dot } from "../sprites/stamp_dots.ts";
import { type TemplateFinder, tintedBits } from "../sprites/template_finder.ts";
import { PHASES } from "../sprites/templates.ts";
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

export class CrowdPlanner {
  readonly #first = new DisplayList();
  readonly #at = new Primitive();
  /** The address of the sprite for each phase, or 0. */
  readonly #addresses = new Int32Array(PHASES);

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly writer: planWriter.PlanWriter,
    private readonly sprites: SpriteCache,
    private readonly finder: TemplateFinder,
  ) {}

  /** Adds the entries of a crowd, or returns false if it needs planning mark by mark. */
  add(crowd: Crowd, projection: Projection): boolean {
    const { head, blend } = crowd.common;
    if (blend > 1 || head & TILE) return false;
    const adds = blend === 0 ? 0 : ADDS, ink = head & INKED ? projection.ink & 0xffffff : 0;
    return (head & ~(INKED | 1 << BLEND_SHIFT)) === ELLIPSE
      ? this.#addDiscs(crowd, projection, adds, ink)
      : this.#addCopies(crowd, projection, adds, ink);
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
    const { sprites, finder } = this, { flip, angle: turn } = projection;
    if (crowd.a.length > 0 || crowd.frame.length > 0) return false;
    const first = crowd.spread(this.#first, 1), varies = crowd.angle.length > 0;
    if (!agreeIn(tintedBits(first, 0), crowd.colour)) return false;
    finder.forget();
    const template = finder.find(first, 0, projection);
    finder.forget();
    if (!template || template instanceof Dot) return false;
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

  /** Writes an entry past the end of the plan for each mark in sight, and returns how many. */
  #write(crowd: Crowd, projection: Projection, look: Look): number {
    const { x: xs, y: ys, a: radii, colour: colours, length } = crowd, { plan } = this.writer;
    const { width, height } = this, { before, after, how, ink, varies, spriteOf } = look;
    const { pool } = this.sprites, { scale } = projection, { colour } = crowd.common;
    const at = this.#at, addresses = this.#addresses.fill(0), sources = this.writer.reserve(length);
    const { entries } = plan;
    let n = plan.length;
    for (let k = 0, { data } = pool; k < length; k++) {
      at.x = xs[k];
      at.y = ys[k];
      projection.moveCentre(at);
      const { x, y } = at, radius = radii.length > 0 ? radii[k] * scale : 0;
      const least = -radius - before, most = radius + after;
      if (!(x > least && x < width + most && y > least && y < height + most)) continue;
      const quarterX = quarters(x), quarterY = quarters(y), phase = phaseOf(quarterX, quarterY);
      let address = addresses[phase];
      if (address === 0) {
        address = spriteOf(k, phase);
        if (!varies) addresses[phase] = address;
        data = pool.data;
      }
      const left = (quarterX >> 2) + data[address + DX], top = (quarterY >> 2) + data[address + DY];
      const entry = n * ENTRY;
      entries[entry + LEFT] = left;
      entries[entry + TOP] = top;
      entries[entry + RIGHT] = left + data[address + WIDTH];
      entries[entry + BOTTOM] = top + data[address + HEIGHT];
      entries[entry + TINT] = (colours.length > 0 ? colours[k] | 0 : colour) | ink;
      entries[entry + HOW] = address << DETAIL_SHIFT | how;
      sources[n++] = k;
    }
    return n - plan.length;
  }
}

/** Whether all the colours are the same in these bits. */
function agreeIn(bits: number, colours: Float64Array): boolean {
  for (let k = 1; k < colours.length && bits !== 0; k++) {
    if ((colours[k] ^ colours[0]) & bits) return false;
  }
  return true;
}
