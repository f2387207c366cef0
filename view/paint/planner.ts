import * as L from "../display_list.ts";
import type { Projection } from "../placement.ts";
import type { RecordedShape } from "../recorded_shape.ts";
import { Census, crowdedSpan } from "./choice.ts";
import { type Family, LARGEST_SPRITE } from "./families.ts";
import * as P from "./plan.ts";
import type { Ruler } from "./ruler.ts";
import * as S from "./sprite_pool.ts";
import { roundSize, type Sprites } from "./sprites.ts";

/** The head of a filled disc or glow has no other bits than these. */
const ROUND = L.GLOW | L.INKED | 1 << L.BLEND_SHIFT;

/** Boxes are cut off this far outside the picture, to fit in an integer. */
const FAR = 1 << 20;

/**
 * Makes plans: projects each record, drops those off the picture, and picks how the rest are
 * painted. A plan depends only on the drawing and the projection, never on earlier frames.
 */
export class Planner {
  #plan!: P.Plan;
  #list!: L.DisplayList;
  #projection!: Projection;
  #piles = false;
  /** For each entry: the record that it came from, and its family if it could be a sprite. */
  #sources = new Int32Array(16);
  readonly #candidates: (Family | undefined)[] = [];
  readonly #census = new Census();

  /** With no `sprites`, the canvas draws everything. */
  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly ruler: Ruler,
    private readonly sprites: Sprites | undefined,
  ) {}

  /**
   * Begins adding to `plan`. For drawings that pile up, no choice may depend on later shapes, so
   * that adding them bit by bit gives the same plan as adding them at once.
   */
  begin(plan: P.Plan, list: L.DisplayList, projection: Projection, piles: boolean): void {
    this.#plan = plan;
    this.#list = list;
    this.#projection = projection;
    this.#piles = piles;
    this.#census.begin();
  }

  /** Adds the records from `from` up to `to`, or those that `chosen` lists at these places. */
  add(from: number, to: number, chosen?: Int32Array): void {
    const plan = this.#plan, { numbers, words } = this.#list, { width, height, sprites } = this;
    const { fromX, fromY, x: originX, y: originY, scale, flip, ink } = this.#projection;
    if (this.#sources.length < to - from + plan.length && !this.#piles) {
      const grown = new Int32Array(2 * (to - from + plan.length));
      grown.set(this.#sources);
      this.#sources = grown;
    }
    const sources = this.#sources, piles = this.#piles;
    let lastRadius = -1, lastKind = -1, size = -1, addresses!: Int32Array;
    for (let n = from; n < to; n++) {
      const i = chosen ? chosen[n] : n, at = i * L.STRIDE, head = words[2 * at + L.HEAD];
      const radius = numbers[at + L.A], kind = head & L.KIND;
      if (!piles) sources[plan.length] = i;
      if (!sprites || head & ~ROUND || radius !== numbers[at + L.B] || piles && plan.drawn > 0) {
        this.#addOther(i);
        continue;
      }
      const x = originX + (numbers[at + L.X] - fromX) * scale;
      const y = originY + (numbers[at + L.Y] - fromY) * scale * flip, reach = radius * scale + 1;
      if (!(x > -reach && x < width + reach && y > -reach && y < height + reach)) continue;
      if (radius !== lastRadius || kind !== lastKind) {
        size = roundSize(lastKind = kind, (lastRadius = radius) * scale);
        if (size >= 0) addresses = sprites.round(kind, size);
      }
      if (size < 0) {
        this.#addOther(i);
        continue;
      }
      // A large glow is too soft for its place within a pixel to show.
      const coarse = kind === L.GLOW && reach > 32;
      const quarterX = coarse ? x + 1024.5 << 2 : 4 * x + 4096.5 | 0;
      const quarterY = coarse ? y + 1024.5 << 2 : 4 * y + 4096.5 | 0;
      const phase = quarterX & 3 | (quarterY & 3) << 2;
      const address = addresses[phase] || sprites.drawRound(kind, size, phase),
        { data } = sprites.pool;
      const left = (quarterX >> 2) - 1024 + data[address + S.DX];
      const top = (quarterY >> 2) - 1024 + data[address + S.DY];
      const colour = words[2 * at + L.COLOUR] | (head & L.INKED ? ink & 0xffffff : 0);
      const job = address << P.JOB_SHIFT | (head >> L.BLEND_SHIFT ? P.ADDS : 0) | P.MASK;
      const right = left + data[address + S.WIDTH], bottom = top + data[address + S.HEIGHT];
      plan.add(left, top, right, bottom, colour, job);
    }
  }

  /** Settles which entries are sprites. */
  finish(): void {
    const plan = this.#plan;
    if (this.#piles || !this.sprites || plan.drawn === 0) return;
    const { entries } = plan, candidates = this.#candidates, census = this.#census;
    census.close();
    for (let n = 0; n < plan.length; n++) {
      const job = entries[n * P.ENTRY + P.JOB];
      if ((job & P.WAY) !== P.CANVAS) continue;
      const family = candidates[job >> P.JOB_SHIFT];
      if (family && census.pays(family)) {
        entries[n * P.ENTRY + P.JOB] = job & ~P.WAY | P.SPRITE, plan.drawn--;
      } else candidates[job >> P.JOB_SHIFT] = undefined;
    }
    const [from, to] = crowdedSpan(plan);
    this.#settle(from, to);
  }

  /** Gives the entries from `from` up to `to` to the canvas, and the others their sprites. */
  #settle(from: number, to: number): void {
    const plan = this.#plan, { entries, shapes } = plan, candidates = this.#candidates;
    for (let n = 0, at = 0; n < plan.length; n++, at += P.ENTRY) {
      const job = entries[at + P.JOB], way = job & P.WAY;
      if (way === P.CANVAS) continue;
      if (n >= from && n < to) {
        const shape = way === P.MASK
          ? this.#projection.project(this.#list, this.#sources[n], shapes)
          : job >> P.JOB_SHIFT;
        this.#frame(shape, at);
        entries[at + P.JOB] = shape << P.JOB_SHIFT | P.CANVAS;
        plan.drawn++;
      } else if (way === P.SPRITE) this.#toSprite(at, candidates[job >> P.JOB_SHIFT]!);
    }
  }

  #addOther(i: number): void {
    const plan = this.#plan, { shapes } = plan, { ruler, sprites } = this;
    const shape = this.#projection.project(this.#list, i, shapes), word = 2 * L.STRIDE * shape;
    const at = plan.length * P.ENTRY, head = shapes.words[word + L.HEAD];
    plan.add(0, 0, 0, 0, shapes.words[word + L.COLOUR], 0);
    if (!this.#frame(shape, at)) {
      plan.length--;
      return shapes.truncate(shape);
    }
    const blend = head >> L.BLEND_SHIFT, job = shape << P.JOB_SHIFT | (blend === 1 ? P.ADDS : 0);
    const blendable = sprites !== undefined && blend <= 1 && !(this.#piles && plan.drawn > 0);
    const angle = shapes.floats[word + L.ANGLE];
    if (blendable && (head & (L.KIND | L.STROKED)) === L.RECT && angle === 0) {
      plan.entries[at + P.JOB] = job | P.BOX;
      return;
    }
    plan.entries[at + P.JOB] = job | P.CANVAS;
    plan.drawn++;
    if (this.#piles) return;
    const small =
      Math.max(ruler.x, ruler.y) + ruler.pixels * this.#projection.ratio <= LARGEST_SPRITE;
    const family = blendable && small ? sprites.families.of(shapes, shape) : undefined;
    while (this.#candidates.length < shape) this.#candidates.push(undefined);
    this.#candidates[shape] = family;
    if (family) this.#census.count(family, angle !== 0);
  }

  /** Sets an entry's box to the reach of a projected record, and says whether it is in sight. */
  #frame(shape: number, at: number): boolean {
    const { shapes, entries } = this.#plan, { ruler } = this;
    ruler.measure(shapes, shape);
    const x = shapes.numbers[shape * L.STRIDE + L.X], y = shapes.numbers[shape * L.STRIDE + L.Y];
    // One pixel more covers anti-aliasing.
    const margin = ruler.pixels * this.#projection.ratio + 1;
    const left = x - ruler.x - margin, right = x + ruler.x + margin;
    const top = y - ruler.y - margin, bottom = y + ruler.y + margin;
    entries[at + P.LEFT] = Math.floor(Math.max(left, -FAR));
    entries[at + P.TOP] = Math.floor(Math.max(top, -FAR));
    entries[at + P.RIGHT] = Math.ceil(Math.min(right, FAR));
    entries[at + P.BOTTOM] = Math.ceil(Math.min(bottom, FAR));
    return right > 0 && left < this.width && bottom > 0 && top < this.height;
  }

  #toSprite(at: number, family: Family): void {
    const { shapes, entries } = this.#plan, job = entries[at + P.JOB];
    const record = (job >> P.JOB_SHIFT) * L.STRIDE, word = 2 * record;
    const quarterX = 4 * shapes.numbers[record + L.X] + 4096.5 | 0;
    const quarterY = 4 * shapes.numbers[record + L.Y] + 4096.5 | 0;
    const phase = quarterX & 3 | (quarterY & 3) << 2;
    const address = this.sprites!.of(family, shapes.floats[word + L.ANGLE], phase);
    const { data } = this.sprites!.pool;
    const left = entries[at + P.LEFT] = (quarterX >> 2) - 1024 + data[address + S.DX];
    const top = entries[at + P.TOP] = (quarterY >> 2) - 1024 + data[address + S.DY];
    entries[at + P.RIGHT] = left + data[address + S.WIDTH];
    entries[at + P.BOTTOM] = top + data[address + S.HEIGHT];
    entries[at + P.JOB] = address << P.JOB_SHIFT | job & P.ADDS | (family.mask ? P.MASK : P.SPRITE);
    const stamp = (shapes.words[word + L.HEAD] & L.KIND) === L.STAMP;
    if (stamp && !(shapes.refs[shapes.words[word + L.REF]] as RecordedShape).single) {
      entries[at + P.TINT] |= 0xff000000;
    }
  }
}
