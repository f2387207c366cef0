import { WHITE } from "../colour.ts";
import * as L from "../display_list.ts";
import type { RecordedShape } from "../recorded_shape.ts";
import type { Ruler } from "./ruler.ts";

/** The furthest that a sprite reaches from its centre, in pixels. Larger shapes go to the canvas. */
export const LARGEST_SPRITE = 64;
/** A glow is soft, so few sizes of it are needed and it can be larger. */
export const LARGEST_GLOW = 126;

/** How often something occurs in the plan that is being made. */
export interface Tally {
  plan: number;
  count: number;
}

/** Shapes that differ only in place and angle, and perhaps in colour, and so can share sprites. */
export interface Family extends Tally {
  /** The index of its record in `Families.records`: at the origin and unturned. */
  readonly record: number;
  readonly mask: boolean;
  /** The tally that says whether it is repeated. All sizes of one image or stamp share one. */
  kin: Tally;
  /** How far it reaches when unturned, in whole pixels. */
  readonly reachX: number;
  readonly reachY: number;
  /** It looks the same again after this angle, which is cut into so many steps. */
  readonly period: number;
  readonly steps: number;
  /** Whether it is turned anywhere in the plan that is being made. */
  turned: boolean;
  /** Its sprites' addresses, 16 for each step of angle. */
  sprites: Int32Array | undefined;
  readonly next: Family | undefined;
}

/** A length rounded to so many `parts` of a pixel; finer for specks, whose area would suffer. */
export function roundLength(length: number, parts: number): number {
  const size = Math.abs(length), fine = size >= 2 ? parts : size >= 0.25 ? 4 * parts : 16 * parts;
  return Math.round(length * fine) / fine + 0;
}

/** `value` rounded to a power of two that is at most `step`, so that a scale of 1 stays exact. */
function roundToAbout(value: number, step: number): number {
  const parts = 1 << 32 - Math.clz32(Math.min(1 / step, 1 << 29));
  return Math.round(value * parts) / parts;
}

/** Sorts small shapes into families. */
export class Families {
  readonly records: L.DisplayList = new L.DisplayList();
  readonly #byHash = new Map<number, Family>();
  #kin = new WeakMap<object, Tally>();

  constructor(private readonly ruler: Ruler, private readonly ratio: number) {}

  clear(): void {
    this.records.clear();
    this.#byHash.clear();
    this.#kin = new WeakMap();
  }

  /** The family of a projected record, unless no sprite could stand for it. */
  of(list: L.DisplayList, i: number): Family | undefined {
    const { records } = this, record = records.addCopy(list, i), word = 2 * L.STRIDE * record;
    const mask = this.#standardise(record);
    let family: Family | undefined;
    if (mask !== undefined) {
      const hash = hashOf(records, word), first = this.#byHash.get(hash);
      for (family = first; family && !records.same(family.record, records, record);) {
        family = family.next;
      }
      if (!family) {
        this.#byHash.set(hash, family = this.#found(record, mask, first));
        return family;
      }
    }
    records.truncate(record);
    return family;
  }

  /** Leaves only what a sprite depends on, rounded. Says whether the sprite is a mask. */
  #standardise(record: number): boolean | undefined {
    const { numbers, words, floats, points, refs } = this.records;
    const at = record * L.STRIDE, word = 2 * at, a = numbers[at + L.A], b = numbers[at + L.B];
    const head = words[word + L.HEAD], kind = head & L.KIND, colour = words[word + L.COLOUR];
    numbers[at + L.X] = numbers[at + L.Y] = floats[word + L.ANGLE] = 0;
    words[word + L.HEAD] = head & (1 << L.BLEND_SHIFT) - 1;
    words[word + L.COLOUR] = WHITE;
    floats[word + L.LINE_WIDTH] = roundLength(floats[word + L.LINE_WIDTH], 8);
    if (kind === L.STAMP) {
      const shape = refs[words[word + L.REF]] as RecordedShape,
        { x, y } = this.ruler.ofShape(shape);
      if (shape.blends || !shape.single && head >> L.BLEND_SHIFT !== 0) return undefined;
      if (a < 1e-7) return undefined;
      numbers[at + L.A] = roundToAbout(a, Math.min(0.5 / Math.max(x, y), a / 8));
      // Each part of a stamp fades by itself, so a sprite of several has its opacity built in.
      const mask = shape.colourless && (shape.single || colour >>> 24 === 255);
      if (!mask) words[word + L.COLOUR] = shape.single ? colour | 0xff000000 : colour;
      return mask;
    }
    if (kind === L.TEXT) {
      words[word + L.COLOUR] = colour | 0xff000000;
      return false;
    }
    if (kind === L.PATH) {
      const start = words[word + L.POINTS], end = start + L.PATH_HEADER + points[start];
      if (points[start] > 64) return undefined;
      for (let k = start + 1; k < end; k += 2) {
        points[k] = roundLength(points[k] * a, 4);
        points[k + 1] = roundLength(points[k + 1] * b, 4);
      }
      points[start + 2] = Math.abs(points[start + 2]);
      numbers[at + L.A] = numbers[at + L.B] = 1;
      return true;
    }
    numbers[at + L.A] = roundLength(a, 4);
    numbers[at + L.B] = roundLength(b, 4);
    return kind !== L.IMAGE;
  }

  #found(record: number, mask: boolean, next: Family | undefined): Family {
    const { ruler, records } = this, word = 2 * L.STRIDE * record;
    const kind = records.words[word + L.HEAD] & L.KIND;
    ruler.measure(records, record);
    const reachX = Math.ceil(ruler.x + ruler.pixels * this.ratio) + 1;
    const reachY = Math.ceil(ruler.y + ruler.pixels * this.ratio) + 1;
    const period = kind <= L.RECT ? Math.PI : 2 * Math.PI;
    // From one step to the next a corner moves half a pixel. Quarter turns are steps.
    const steps = 4 * Math.ceil(period * Math.hypot(ruler.x, ruler.y) / 2 + 1e-9);
    const family = { record, mask, reachX, reachY, period, steps, next } as Family;
    Object.assign(family, { plan: 0, count: 0, turned: false, sprites: undefined, kin: family });
    if (kind === L.IMAGE || kind === L.STAMP) {
      const picture = records.refs[records.words[word + L.REF]] as object;
      if (!this.#kin.has(picture)) this.#kin.set(picture, { plan: 0, count: 0 });
      family.kin = this.#kin.get(picture)!;
    }
    return family;
  }
}

function hashOf({ words, points, refs }: L.DisplayList, word: number): number {
  const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x9e3779b1) >>> 2;
  let hash = mix(mix(words[word + L.HEAD], words[word + L.COLOUR]), words[word + L.LINE_WIDTH]);
  // The high halves of A and B: rounding has left little in the low ones.
  hash = mix(mix(hash, words[word + 2 * L.A + 1] >> 6), words[word + 2 * L.B + 1] >> 6);
  const start = words[word + L.POINTS], ref = refs[words[word + L.REF]];
  for (let k = 0; k < points[start]; k++) hash = mix(hash, 64 * points[start + L.PATH_HEADER + k]);
  if (typeof ref === "object") return mix(hash, (ref as RecordedShape).id);
  if (start === 0 && typeof ref === "string") {
    for (let k = 0; k < ref.length; k++) hash = mix(hash, ref.charCodeAt(k));
  }
  return hash;
}
