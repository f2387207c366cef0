import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import { StoredShape } from "../draw/stored_shape.ts";
import type { Content } from "../list/content.ts";
import { type DisplayList, tooMany } from "../list/display_list.ts";
import { BLEND_SHIFT } from "../list/head.ts";
import { Drawings } from "./drawings.ts";

/** The images that a pile's drawings are flattened to, in its view's own space. */
export interface Images {
  readonly list: DisplayList;
  /** If the drawings' blends depend on what is behind the view: how they look over some greys. */
  readonly overGreys: readonly DisplayList[];
}

/** Drawings that have been flattened to images, which show them as they were at `tick`. */
export interface Flattened {
  readonly images: Images;
  readonly tick: number;
  /** The number of the first drawing that is not in the images. */
  readonly end: number;
}

/** After this many half-lives, a drawing has faded to under half of one step in 255. */
const LIFETIME = 9;

/** The half-lives in an epoch. Longer is quicker, as frames cost more while two epochs show. */
const EPOCH = 3 * LIFETIME;

/** The values of `Pile.blends` when the only blend is `normal`, and when it is `lighter`. */
export const ONLY_NORMAL = 1, ONLY_LIGHTER = 2;

/** The bytes that a pile needs for each drawing, beside its primitives. */
const DRAWING_BYTES = 24;

/**
 * The drawings of a view with `keep`, `fade` or `trail`, numbered in the order they were made.
 *
 * From oldest to newest they fall in three ranges, any of which may be empty: drawings that can no
 * longer be seen and are only counted, drawings flattened to images, and drawings held as
 * primitives.
 */
export class Pile extends Drawings {
  /** Counts the times that visible drawings were erased, after which a film must be repainted. */
  erasures = 0;
  /** A bit for each of `BLENDS` that it has used. A stamp whose parts blend sets every bit. */
  blends = 0;
  /** If it fades: the last tick in which the camera moved its drawings. */
  movedAt = -Infinity;
  flattened: Flattened | undefined;
  /** Becomes `flattened` at the next flattening. Until then its drawings are held, and erasable. */
  #pending: Flattened | undefined;
  // The numbers of the first drawing that is counted, of the first that shows, and of the first held.
  #counted = 0;
  #shown = 0;
  #held = 0;
  // For each drawing from number `#base` on: the index of its first primitive, its tick, and the
  // total bytes of the images, grids and shapes of the drawings before it.
  #base = 0;
  #starts: number[] = [];
  #ticks: number[] = [];
  #contentBytes: number[] = [0];
  readonly #contents = new WeakSet<Content>();
  #bytesSinceFlattening = 0;
  /** No later epoch begins. From then on it is flattening that bounds its memory. */
  #lastEpoch = Infinity;

  /** `most` is the length of a trail, in drawings. With a `halfLife`, in ticks, drawings fade. */
  constructor(readonly most: number, readonly halfLife = Infinity) {
    super();
    this.list.recycles = false;
  }

  get count(): number {
    return this.end - this.#counted;
  }

  /** The number of the first drawing that is held as primitives. */
  get held(): number {
    return this.#held;
  }

  /** The number that the next drawing will have. */
  get end(): number {
    return this.#base + this.#starts.length;
  }

  override get first(): number {
    return this.startOf(this.#held);
  }

  get fades(): boolean {
    return this.halfLife < Infinity;
  }

  /**
   * Whether its drawings can be painted apart from what is behind them, and put over that later.
   * That is so if they all cover, or all add.
   */
  get separable(): boolean {
    return this.blends === 0 || this.blends === ONLY_NORMAL || this.blends === ONLY_LIGHTER;
  }

  /** Whether it has grown large enough to be flattened, since it was last erased. */
  get large(): boolean {
    return this.full || this.#pending !== undefined || this.flattened !== undefined;
  }

  /** Whether it is time to call `flatten`. */
  get full(): boolean {
    return this.most === Infinity && this.#bytesSinceFlattening > LIMITS.keptBytes;
  }

  /** The index of a held drawing's first primitive. */
  startOf(drawing: number): number {
    return this.#starts[drawing - this.#base] ?? this.list.length;
  }

  tickOf(drawing: number): number {
    return this.#ticks[drawing - this.#base];
  }

  /** Time is cut into epochs, and the drawings of one are dropped together. */
  epochOf(tick: number): number {
    return Math.min(this.#lastEpoch, Math.floor(tick / Math.ceil(EPOCH * this.halfLife)));
  }

  /** The earliest epoch whose drawings may still be seen at a tick. */
  oldestEpochAt(tick: number): number {
    return this.fades ? this.epochOf(tick - LIFETIME * this.halfLife) : 0;
  }

  /** Adds what `draw` writes as a drawing of this tick. */
  add(tick: number, draw: (list: DisplayList) => void): void {
    if (this.count === this.most) this.erase(1);
    const { list } = this, { length, bytes } = list, before = this.#contentBytes.at(-1)!;
    this.#starts.push(length);
    this.#ticks.push(tick);
    this.#contentBytes.push(before);
    this.revision++;
    draw(list);
    const wasSeparable = this.separable, contentBytes = this.#inspect(length);
    // Each epoch is painted apart, so drawings that must blend with older ones join a single epoch.
    if (this.fades && wasSeparable && !this.separable) {
      this.#lastEpoch = 0;
      this.erasures++;
    }
    this.#contentBytes[this.#starts.length] += contentBytes;
    this.#bytesSinceFlattening += list.bytes - bytes + contentBytes + DRAWING_BYTES;
    if (
      before + contentBytes - this.#contentBytes[this.#held - this.#base] > 4 * LIMITS.cellsInView
    ) {
      throw tooMany(LIMITS.cellsInView, "cells of grids and pixels of images");
    }
  }

  /** Erases the `n` oldest drawings, or the newest if `n` is negative. */
  override erase(n: number): void {
    if (this.count === 0) return;
    const { end, flattened } = this, all = Math.abs(n) >= this.count;
    const cut = all ? end : n > 0 ? this.#counted + n : end + n;
    if (flattened && cut > this.#shown && cut < flattened.end) this.#refuseToSplit();
    if (n > 0 || all) {
      this.#counted = cut;
      if (cut <= this.#shown) return;
      this.#hideUpTo(cut);
      this.#pending = undefined;
    } else this.#dropFrom(cut);
    if (all) {
      this.blends = 0;
      this.#lastEpoch = Infinity;
    }
    this.erasures++;
    this.changed();
  }

  /** Frees all its drawings but goes on counting them, for a run that is never shown. */
  forget(): void {
    this.#hideUpTo(this.end);
  }

  /**
   * Frees the drawings that have faded away by this tick. It waits for their whole epoch to fade,
   * so that no film needs repainting, unless the camera has `moved` and forces a repaint anyway.
   */
  age(tick: number, moved: boolean): void {
    const faded = tick - LIFETIME * this.halfLife;
    if (moved) {
      const oldestTick = this.flattened?.tick ?? this.tickOf(this.#held);
      if (oldestTick < faded - this.halfLife) this.#hideWhile((drawn) => drawn < faded);
      this.movedAt = tick;
      this.erasures++;
    }
    const oldest = this.oldestEpochAt(tick), { flattened } = this;
    if (flattened && this.epochOf(flattened.tick) >= oldest) return;
    this.#hideWhile((drawn) => this.epochOf(drawn) < oldest);
  }

  /**
   * Takes images of all its drawings, and frees the drawings in the images that it took last time.
   */
  flatten(images: Images, tick: number): void {
    const pending = this.#pending;
    this.#pending = { images, tick, end: this.end };
    this.#lastEpoch = this.epochOf(tick);
    this.#bytesSinceFlattening = 0;
    if (!pending) return;
    this.flattened = pending;
    this.#release(pending.end);
  }

  /**
   * Records the blends from primitive `from` on, and returns the bytes of contents new to the pile.
   */
  #inspect(from: number): number {
    const { list } = this;
    let bytes = 0;
    for (let i = from, last; i < list.length; i++) {
      this.blends |= 1 << (list.head(i) >> BLEND_SHIFT);
      const content = list.content(i);
      if (typeof content !== "object" || content === last) continue;
      if (content instanceof StoredShape && content.blends) this.blends = -1;
      if (!this.#contents.has(content)) bytes += content.bytes;
      this.#contents.add(last = content);
    }
    return bytes;
  }

  /** Hides the oldest drawings, for as long as their ticks pass a test. */
  #hideWhile(test: (tick: number) => boolean): void {
    let cut = this.#held;
    while (cut < this.end && test(this.tickOf(cut))) cut++;
    if (cut > this.#shown) this.#hideUpTo(cut);
  }

  #hideUpTo(cut: number): void {
    this.#shown = cut;
    this.flattened = undefined;
    if (this.#pending && this.#pending.end <= cut) this.#pending = undefined;
    this.#release(cut);
  }

  /** Frees the drawings before `cut`. A trail's list is compacted once over half of it is freed. */
  #release(cut: number): void {
    this.#held = cut;
    this.changed();
    const dropped = cut - this.#base, { first, list } = this;
    if (this.most < Infinity && dropped <= this.end - cut) return;
    list.dropFirst(first);
    this.#starts = this.#starts.slice(dropped).map((start) => start - first);
    this.#ticks = this.#ticks.slice(dropped);
    this.#contentBytes = this.#contentBytes.slice(dropped);
    this.#base = cut;
    this.#bytesSinceFlattening = Math.min(this.#bytesSinceFlattening, this.#heldBytes);
  }

  get #heldBytes(): number {
    const contents = this.#contentBytes.at(-1)! - this.#contentBytes[0];
    return this.list.bytes + contents + DRAWING_BYTES * this.#starts.length;
  }

  #dropFrom(cut: number): void {
    if (cut < this.#held) {
      this.#hideUpTo(this.end);
      this.#base = this.#held = this.#shown = cut;
    }
    if (this.#pending && cut < this.#pending.end) this.#pending = undefined;
    const kept = cut - this.#base;
    this.list.truncate(this.startOf(cut));
    this.#starts.length = this.#ticks.length = kept;
    this.#contentBytes.length = kept + 1;
    this.#bytesSinceFlattening = Math.min(this.#bytesSinceFlattening, this.#heldBytes);
  }

  #refuseToSplit(): never {
    throw mistake(
      "view.clear",
      `this view has grown so large that all but its newest ${count(this.end - this.#held)} ` +
        "drawings have been merged into an image. Those can only be erased together. To drop old " +
        'drawings one by one, use the option "trail".',
    );
  }
}
