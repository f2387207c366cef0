import type { StoredShape } from "../../draw/stored_shape.ts";
import type { DisplayList } from "../../list/display_list.ts";
import * as heads from "../../list/head.ts";
import * as kinds from "../../list/kinds.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Projection } from "../../list/transform.ts";
import { SPECK } from "../geometry/fitting.ts";
import type { Measurer } from "../geometry/measurer.ts";
import { blocksOf } from "../geometry/parts.ts";
import type { Dot, StampDots } from "./stamp_dots.ts";
import type { Template, Templates } from "./templates.ts";

const { KIND } = heads, { KINDS, STAMP } = kinds;

const SLOT_BITS = 10;

/** The bits of a primitive's colour that its template depends on. */
export function tintedBits(kind: number, content: unknown, colour: number): number {
  const { sprite } = KINDS[kind];
  if (sprite !== "parts") return sprite === "mask" ? 0 : 0xffffff;
  const { colourless, single } = content as StoredShape;
  // Parts that each fade by themselves overlap in a way that no mask can hold.
  const mask = colourless && (single || colour >>> 24 === 255);
  return (mask ? 0 : 0xffffff) | (single ? 0 : 255 << 24);
}

/** Finds the templates of a list's primitives, through a small hash table of recent results. */
export class TemplateFinder {
  /** For each slot: 1 + the index of the last primitive with that hash, and the result for it. */
  readonly #indexes = new Int32Array(1 << SLOT_BITS);
  readonly #found: (Template | Dot | undefined)[] = new Array(1 << SLOT_BITS).fill(undefined);
  readonly #p = new Primitive();
  #used = false;

  constructor(
    private readonly templates: Templates,
    private readonly measurer: Measurer,
    private readonly dots: StampDots,
  ) {}

  /** Call this when the list or the projection has changed. */
  forget(): void {
    if (this.#used) this.#indexes.fill(0);
    this.#used = false;
  }

  /** The template or dot for primitive `i`, if it has one. */
  find(list: DisplayList, i: number, projection: Projection): Template | Dot | undefined {
    const tinted = tintedBits(list.head(i) & KIND, list.content(i), list.colour(i)),
      colour = list.colour(i) & tinted;
    const slot = Math.imul(list.hashOfForm(i) + colour, 0x9e3779b1) >>> 32 - SLOT_BITS;
    const last = this.#indexes[slot] - 1;
    if (last < 0 || (list.colour(last) & tinted) !== colour || !list.sameForm(i, list, last)) {
      this.#indexes[slot] = i + 1;
      this.#found[slot] = this.#lookUp(projection.project(list.read(i, this.#p)));
      this.#used = true;
    }
    return this.#found[slot];
  }

  #lookUp(p: Primitive): Template | Dot | undefined {
    const stamp = p.kind === STAMP;
    if (stamp && blocksOf(p.content as StoredShape).tile) return undefined;
    p.angle = 0;
    const { x, y, pixels } = this.measurer.measure(p);
    if (pixels > 0 || Math.max(x, y) >= SPECK) return this.templates.of(p);
    return stamp ? this.dots.dotOf(p) : undefined;
  }
}
