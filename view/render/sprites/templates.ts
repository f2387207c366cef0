import { SheetFrame } from "../../draw/image.ts";
import type { StoredShape } from "../../draw/stored_shape.ts";
import { DisplayList } from "../../list/display_list.ts";
import { BLEND_SHIFT, TILE } from "../../list/head.ts";
import { KINDS, PATH, RECT, TEXT } from "../../list/kinds.ts";
import { BLACK, WHITE } from "../../list/packed_colour.ts";
import { PLAIN } from "../../list/paint.ts";
import { Primitive } from "../../list/primitive.ts";
import { isRound } from "../../list/transform.ts";
import { isBlock } from "../geometry/fitting.ts";
import type { Measurer } from "../geometry/measurer.ts";

/** The furthest that a sprite reaches from its centre, in pixels. Larger shapes are traced, or drawn by the canvas. */
export const LARGEST_SPRITE = 64;
/** A glow is soft, so few sizes of it are needed and it can be larger. */
export const LARGEST_GLOW = 250;
/** The most coordinates that the path of a sprite has. */
const LONGEST_PATH = 64;

/**
 * Of the shapes with no sprite, the canvas is quicker for a fill that reaches further than this in
 * pixels, or a wider line. A stroke that reaches much further has too many edges out of sight.
 */
const LARGEST_FILL = 40, WIDEST_STROKE = 8, LARGEST_STROKE = 4000;

/** A centre is rounded to quarter pixels. A phase is one of its 4 × 4 places within a pixel. */
export const PHASES = 16;

/** How often something is used. The count is valid only for the drawing numbered `plan`. */
export interface UseCount {
  plan: number;
  count: number;
}

/**
 * A shape whose copies share sprites. The copies differ in place and angle, and a mask's in colour.
 */
export interface Template extends UseCount {
  /** Its place in `Templates.primitives`, where it is at the origin and unturned. */
  readonly index: number;
  readonly mask: boolean;
  /** Whether a copy that gets no sprite can be painted without the canvas. */
  readonly traceable: boolean;
  /** The count that decides whether it gets sprites. All sizes of an image or stamp share one. */
  uses: UseCount;
  /** How far it reaches when unturned, in whole pixels. */
  readonly reachX: number;
  readonly reachY: number;
  /** How far it can reach at any angle. */
  readonly radius: number;
  /** The alpha bits to set in its entries' colour, if the sprite already includes the opacity. */
  readonly builtIn: number;
  /** It looks the same again after this angle, which is cut into so many steps. */
  readonly period: number;
  readonly steps: number;
  /** How many phases it is expected to need. A tile lies on whole pixels, so it needs one. */
  readonly phases: number;
  /** Whether it is turned anywhere in the plan that is being made. */
  turned: boolean;
  /** Its sprites' addresses, `PHASES` for each step of angle. */
  sprites: Int32Array | undefined;
  /** The next template with the same hash. */
  readonly next: Template | undefined;
}

/**
 * A length rounded to 1 / `parts` of a pixel. Small lengths are rounded finer, to keep their area.
 */
export function roundLength(length: number, parts: number): number {
  const size = Math.abs(length), fine = size >= 2 ? parts : size >= 0.25 ? 4 * parts : 16 * parts;
  return Math.round(length * fine) / fine + 0;
}

/**
 * A stamp's scale, rounded so that its edge, `reach` from its origin, moves little. The step is a
 * power of two, so that a scale of 1 stays exact.
 */
export function roundScale(scale: number, reach: number): number {
  const step = Math.min(0.5 / reach, scale / 8);
  const parts = 1 << 32 - Math.clz32(Math.min(1 / step, 1 << 29));
  return Math.round(scale * parts) / parts;
}

/** Whether raster/tracer.ts can paint a projected primitive, which reaches so far from its centre. */
export function isTraceable(p: Primitive, reach: number): boolean {
  const { gradient, dash, flat, corner, head, stretch, evenLine } = p.paint.fields;
  if (!KINDS[p.kind].trace || gradient) return false;
  if (!p.stroked) return reach <= LARGEST_FILL;
  // An arrow's own head is a fill of any size.
  const largest = head === undefined ? LARGEST_STROKE : LARGEST_FILL;
  const round = !flat && !(p.kind === RECT && !corner) && !(stretch && !evenLine);
  return reach <= largest && p.lineWidth <= WIDEST_STROKE && round && !dash;
}

/** Groups small primitives by the sprites that they can share. */
export class Templates {
  readonly primitives: DisplayList = new DisplayList();
  readonly #byHash = new Map<number, Template>();
  #sharedUses = new WeakMap<object, UseCount>();
  readonly #standard = new Primitive();
  readonly #points = new Float64Array(LONGEST_PATH);

  constructor(private readonly measurer: Measurer, private readonly ratio: number) {}

  clear(): void {
    this.primitives.clear();
    this.#byHash.clear();
    this.#sharedUses = new WeakMap();
  }

  /** The template of a projected primitive, unless no sprite could stand for it. */
  of(projected: Primitive): Template | undefined {
    const { primitives } = this, p = this.#standard.copy(projected), block = isBlock(p);
    if (KINDS[p.kind].sprite === undefined) return undefined;
    p.x = p.y = p.angle = 0;
    const { x, y, pixels } = this.measurer.measure(p);
    if (!(Math.max(x, y) + pixels * this.ratio <= LARGEST_SPRITE)) return undefined;
    const mask = this.#standardise(p);
    if (mask === undefined) return undefined;
    if (!block) p.head &= ~TILE;
    const index = primitives.add(p), hash = primitives.hash(index), first = this.#byHash.get(hash);
    for (let template = first; template; template = template.next) {
      if (!primitives.same(template.index, primitives, index)) continue;
      primitives.truncate(index);
      return template;
    }
    const template = this.#make(p, index, mask, first);
    this.#byHash.set(hash, template);
    return template;
  }

  /** A new template whose sprites hold the coverage of `p`, which must be at the origin. */
  maskOf(p: Primitive): Template {
    return this.#make(p, this.primitives.add(p), true, undefined);
  }

  /**
   * Strips `p` to what its sprite depends on, and rounds its sizes. Returns whether the sprite is a
   * mask, or undefined if there can be no sprite.
   */
  #standardise(p: Primitive): boolean | undefined {
    const { sprite } = KINDS[p.kind], { blend, colour } = p, shaded = !!p.paint.fields.gradient;
    p.head &= (1 << BLEND_SHIFT) - 1;
    p.colour = sprite === "colours" ? colour | BLACK : WHITE;
    p.lineWidth = roundLength(p.lineWidth, 8);
    if (sprite === "parts") {
      const shape = p.content as StoredShape, { x, y } = this.measurer.ofShape(p);
      if (shape.blends || !shape.single && blend !== 0) return undefined;
      if (p.a < 1e-7 && Math.max(x, y) * p.a > 1e-3) return undefined;
      p.a = roundScale(p.a, Math.max(x, y));
      // Each part of a stamp fades by itself, so a sprite of several has its opacity built in.
      const mask = shape.colourless && !shaded && (shape.single || colour >>> 24 === 255);
      if (!mask) p.colour = shape.single ? colour | BLACK : colour;
      return mask;
    }
    if (p.kind === PATH) {
      if (p.count > LONGEST_PATH) return undefined;
      this.#roundPoints(p);
    } else if (p.kind !== TEXT) {
      p.a = roundLength(p.a, 4);
      p.b = roundLength(p.b, 4);
    }
    return sprite === "mask" && !shaded;
  }

  #roundPoints(p: Primitive): void {
    const points = this.#points, { a, flip } = p, b = p.b * flip;
    for (let k = 0; k < p.count; k += 2) {
      points[k] = roundLength(p.points[p.start + k] * a, 4);
      points[k + 1] = flip * roundLength(p.points[p.start + k + 1] * b, 4);
    }
    p.spanX = roundLength(p.spanX * a, 4);
    p.spanY = Math.abs(roundLength(p.spanY * b, 4));
    p.points = points;
    p.start = 0;
    p.a = p.b = 1;
  }

  #make(p: Primitive, index: number, mask: boolean, next: Template | undefined): Template {
    const { x, y, pixels } = this.measurer.measure(p), { sprite, symmetry, shared } = KINDS[p.kind];
    const reachX = Math.ceil(x + pixels * this.ratio) + 1;
    const reachY = Math.ceil(y + pixels * this.ratio) + 1;
    const period = symmetry && p.paint === PLAIN ? Math.PI : 2 * Math.PI;
    // Steps of angle are fine enough that a corner moves little, and they include the quarter
    // turns.
    const turns = 4 * Math.ceil(period * Math.hypot(x, y) / 2 + 1e-9);
    const template: Template = {
      index,
      mask,
      traceable: isTraceable(p, Math.max(reachX, reachY)),
      reachX,
      reachY,
      radius: Math.hypot(reachX, reachY),
      builtIn: sprite === "parts" && !(p.content as StoredShape).single ? BLACK : 0,
      period,
      steps: isRound(p) ? 1 : p.head & TILE ? 4 : turns,
      phases: p.head & TILE ? 1 : PHASES,
      next,
      plan: 0,
      count: 0,
      turned: false,
      sprites: undefined,
      uses: { plan: 0, count: 0 },
    };
    if (shared) {
      const source = p.content instanceof SheetFrame ? p.content.sheet : p.content as object;
      template.uses = this.#sharedUses.get(source) ?? template.uses;
      this.#sharedUses.set(source, template.uses);
    }
    return template;
  }
}
