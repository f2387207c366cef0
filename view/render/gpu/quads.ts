import * as entryLayout from "../plan/entry_layout.ts";
import type { Plan } from "../plan/plan.ts";
import { Segment } from "../plan/segment_entry.ts";
import type { Damage } from "../damage.ts";
import * as deviceLayout from "./device.ts";
import type { SpriteAtlas } from "./sprite_atlas.ts";

const { BOTTOM, ENTRY, HOW, LEFT, RIGHT, TINT, TOP } = entryLayout;
const { ADDS, CLIP, DETAIL_SHIFT, MASK, METHOD, SEGMENT, SPRITE } = entryLayout;
const { ADDING, FILLED_QUAD, FLAT_ENDS, LINE_PARTS, LINE_QUAD } = deviceLayout;
const { QUAD, QUAD_DETAIL_SHIFT, SPRITE_QUAD } = deviceLayout;

/** The GPU is given this many quads at a time. */
const BATCH = 1 << 15;

/** Turns the entries of plans into quads, and has the GPU draw them. */
export class Quads {
  /** An entry is as long as a quad, with its box and colour in the same places. */
  readonly #quads = new Int32Array(QUAD * BATCH);
  readonly #line = new Segment();
  #count = 0;

  constructor(private readonly device: deviceLayout.Device, private readonly atlas: SpriteAtlas) {}

  /** Adds the entries from `from` up to `to` that touch the damage. None may be in a CPU span. */
  add(plan: Plan, from: number, to: number, damage: Damage): void {
    while (from < to) {
      if (this.#count === BATCH) this.flush();
      const end = Math.min(to, from + BATCH - this.#count);
      let waiting = this.#copy(plan.entries.subarray(from * ENTRY, end * ENTRY), damage);
      // When the atlas is full, draw the quads so far and empty it for the rest.
      while ((waiting -= this.#convert(waiting)) > 0) {
        const done = this.#count;
        this.flush();
        this.atlas.clear();
        this.#quads.copyWithin(0, QUAD * done, QUAD * (done + waiting));
      }
      from = end;
    }
  }

  /** Draws the quads that are waiting. */
  flush(): void {
    if (this.#count === 0) return;
    this.atlas.send();
    this.device.draw(this.#quads, this.#count);
    this.#count = 0;
  }

  /** Copies the entries that touch the damage to the end of the quads, and returns how many. */
  #copy(entries: Int32Array, damage: Damage): number {
    const quads = this.#quads, start = QUAD * this.#count;
    if (damage.full) {
      quads.set(entries, start);
      return entries.length / ENTRY;
    }
    let end = start;
    for (let at = 0; at < entries.length; at += ENTRY) {
      const left = entries[at + LEFT], right = entries[at + RIGHT];
      if (!damage.touches(left, entries[at + TOP], right, entries[at + BOTTOM])) continue;
      for (let k = 0; k < ENTRY; k++) quads[end++] = entries[at + k];
    }
    return (end - start) / QUAD;
  }

  /** Converts `count` copied entries to quads, or fewer if the atlas fills. Returns how many. */
  #convert(count: number): number {
    const { atlas } = this, quads = this.#quads, first = QUAD * this.#count;
    const end = first + QUAD * count;
    let at = first;
    while ((at = convertSprites(quads, at, end, atlas.starts)) < end) {
      const how = quads[at + HOW], method = how & METHOD, adding = how & ADDS ? ADDING : 0;
      if (method === MASK || method === SPRITE) {
        if (atlas.add(how >>> DETAIL_SHIFT, method === MASK)) continue;
        break;
      }
      if (method === SEGMENT) this.#setLine(at, adding);
      // A clip outside any CPU span has nothing in it, so it becomes an empty quad.
      else if (method === CLIP) quads.fill(0, at, at + QUAD);
      else quads[at + HOW] = adding | FILLED_QUAD;
      at += QUAD;
    }
    const n = (at - first) / QUAD;
    this.#count += n;
    return n;
  }

  #setLine(at: number, adding: number): void {
    const quads = this.#quads, { x, y, a, b, width, flat } = this.#line.read(quads, at);
    quads[at] = x * LINE_PARTS;
    quads[at + 1] = y * LINE_PARTS;
    quads[at + 2] = a * LINE_PARTS;
    quads[at + 3] = b * LINE_PARTS;
    quads[at + HOW] = width * LINE_PARTS << QUAD_DETAIL_SHIFT | adding | (flat ? FLAT_ENDS : 0) |
      LINE_QUAD;
  }
}

/**
 * Converts entries for as long as they are sprites that the atlas has, and returns where it stops.
 * With no call in it, this loop is twice as quick.
 */
function convertSprites(quads: Int32Array, at: number, end: number, starts: Int32Array): number {
  for (; at < end; at += QUAD) {
    const how = quads[at + HOW], method = how & METHOD, address = how >>> DETAIL_SHIFT;
    if (method !== MASK && method !== SPRITE) break;
    if (address >= starts.length || starts[address] === 0) break;
    quads[at + HOW] = starts[address] << QUAD_DETAIL_SHIFT | (how & ADDS ? ADDING : 0) |
      SPRITE_QUAD;
    if (method === SPRITE) quads[at + TINT] |= 0xffffff;
  }
  return at;
}
