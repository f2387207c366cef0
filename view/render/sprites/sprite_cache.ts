import { GLOW } from "../../list/kinds.ts";
import { WHITE } from "../../list/packed_colour.ts";
import { Primitive } from "../../list/primitive.ts";
import { Brush, type BrushKit } from "../canvas/brush.ts";
import type { Measurer } from "../geometry/measurer.ts";
import { Glyphs } from "./glyphs.ts";
import { SpritePool } from "./sprite_pool.ts";
import * as templates from "./templates.ts";

const { LARGEST_GLOW, PHASES, roundLength, Templates } = templates;

/** The cache is emptied when it holds more bytes than this, and twice what one frame needed. */
const BUDGET = 64 << 20;

/** Roughly the bytes of a template, its sprites aside. */
const TEMPLATE_BYTES = 400;

/** A sprite of up to this many pixels is drawn at all its phases at once, in one canvas read. */
const SMALL_SPRITE = 48 * 48;

/** A disc's size is its radius in units of 1 / this of a pixel. */
const RADIUS_PARTS = 128;

/**
 * Has the canvas draw each small shape once, and caches the pixels.
 *
 * Skia's anti-aliasing depends on where a shape lies on its canvas. So a sprite is always drawn at
 * the same place on a canvas of the same size, and has the same pixels whenever it is made.
 */
export class SpriteCache {
  readonly pool: SpritePool;
  readonly templates: templates.Templates;
  readonly glyphs: Glyphs;
  /** The addresses of the commonest sprites: those of discs and glows, by size and phase. */
  readonly #round = new Int32Array(2 * (LARGEST_GLOW * RADIUS_PARTS + 1) * PHASES);
  readonly #brush: Brush;
  readonly #shape = new Primitive();
  readonly #placed = new Primitive();
  #slots = 0;
  #limit = BUDGET;
  #fresh = true;

  constructor(kit: BrushKit, measurer: Measurer, stride: number) {
    this.pool = new SpritePool(stride);
    this.templates = new Templates(measurer, kit.ratio);
    this.glyphs = new Glyphs(this.templates, kit.typesetter);
    this.#brush = new Brush(kit, kit.graphics.context(1, 1), 1, 1);
  }

  /** Roughly how much memory the cache holds. */
  get bytes(): number {
    return 4 * (this.pool.used + this.#slots) + TEMPLATE_BYTES * this.templates.primitives.length;
  }

  /**
   * Call this between frames. Returns whether it emptied the cache, making every address invalid.
   */
  trim(): boolean {
    if (this.#fresh && this.bytes > 4) {
      this.#fresh = false;
      this.#limit = Math.max(BUDGET, 2 * this.bytes);
    }
    if (this.bytes <= this.#limit) return false;
    this.pool.clear();
    this.templates.clear();
    this.glyphs.clear();
    this.#round.fill(0);
    this.#slots = 0;
    return this.#fresh = true;
  }

  /** The address of a disc's or glow's mask. `size` is from `roundSize`. */
  round(kind: number, size: number, phase: number): number {
    const at = (kind === GLOW ? 2 * size + 1 : 2 * size) * PHASES;
    return this.#round[at + phase] || this.#drawRound(kind, size, at, phase);
  }

  #drawRound(kind: number, size: number, at: number, phase: number): number {
    const radius = size / RADIUS_PARTS, reach = Math.ceil(radius) + 1;
    this.#shape.reset(kind, 0, 0, radius, radius);
    this.#shape.colour = WHITE;
    return this.#draw(reach, reach, true, PHASES, this.#round, at, phase);
  }

  /** The address of a template's sprite. */
  of(template: templates.Template, angle: number, phase: number): number {
    const { steps, period } = template;
    const step = angle === 0 ? 0 : (angle / period * steps + 16 * steps + 0.5 | 0) % steps;
    const needed = step === 0 ? PHASES : PHASES * steps;
    if ((template.sprites?.length ?? 0) < needed) {
      const sprites = new Int32Array(needed);
      sprites.set(template.sprites ?? []);
      template.sprites = sprites;
      this.#slots += needed;
    }
    return template.sprites![step * PHASES + phase] || this.#drawTemplate(template, step, phase);
  }

  #drawTemplate(template: templates.Template, step: number, phase: number): number {
    const angle = step / template.steps * template.period, { mask, phases } = template;
    this.templates.primitives.read(template.index, this.#shape).angle = Math.fround(angle);
    const cos = Math.abs(Math.cos(angle)), sin = Math.abs(Math.sin(angle));
    const reachX = Math.ceil(template.reachX * cos + template.reachY * sin);
    const reachY = Math.ceil(template.reachX * sin + template.reachY * cos);
    return this.#draw(reachX, reachY, mask, phases, template.sprites!, step * PHASES, phase);
  }

  /** Draws `#shape` at one phase, or at all if it is small, and returns that phase's address. */
  #draw(
    reachX: number,
    reachY: number,
    mask: boolean,
    phases: number,
    addresses: Int32Array,
    at: number,
    wanted: number,
  ): number {
    const brush = this.#brush, { context } = brush, shape = this.#placed;
    const width = 2 * reachX + 1, height = 2 * reachY + 1;
    const count = width * height <= SMALL_SPRITE ? phases : 1, first = count === 1 ? wanted : 0;
    context.canvas.width = width;
    context.canvas.height = count * height;
    brush.begin(width, count * height);
    for (let n = 0; n < count; n++) {
      shape.copy(this.#shape);
      shape.x = reachX + (first + n & 3) / 4;
      shape.y = n * height + reachY + (first + n >> 2) / 4;
      brush.draw(shape);
    }
    const drawn = context.getImageData(0, 0, width, count * height);
    for (let n = 0; n < count; n++) {
      const y = n * height + reachY;
      addresses[at + first + n] = this.pool.add(drawn, reachX, y, reachX, reachY, mask);
    }
    return addresses[at + wanted];
  }
}

/** A translucent or additive disc with a larger radius, in pixels, is quicker on the canvas. */
export const LARGEST_FAINT = 40;

/** The largest disc that is blended from a mask. Skia fills larger ones as quickly. */
const LARGEST_DISC = 100;

/**
 * The rounded size of a disc's or glow's sprite, for a radius in pixels; or -1 if it is too large.
 */
export function roundSize(kind: number, radius: number): number {
  if (!(radius <= (kind === GLOW ? LARGEST_GLOW : LARGEST_DISC))) return -1;
  const parts = radius < 16 ? 8 : kind !== GLOW ? (radius < 48 ? 4 : 2) : radius < 48 ? 2 : 1;
  return RADIUS_PARTS * roundLength(radius, parts) | 0;
}
