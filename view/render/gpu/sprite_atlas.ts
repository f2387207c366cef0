import { atLeast } from "../../../model/change/values.ts";
import { WHITE } from "../../list/packed_colour.ts";
import { blendMask, blendSprite } from "../raster/blend.ts";
import { HEIGHT, WIDTH } from "../sprites/sprite_layout.ts";
import type { SpritePool } from "../sprites/sprite_pool.ts";
import { type Device, SPRITE_ROW } from "./device.ts";

const FIRST_ROWS = 64;

/**
 * The GPU's copy of the sprites in use. Each sprite is stored as its rows of pixels, end to end.
 */
export class SpriteAtlas {
  #starts: Int32Array = new Int32Array(0);
  #pixels: Int32Array = new Int32Array(FIRST_ROWS * SPRITE_ROW);
  #scratch: Int32Array = new Int32Array(0);
  #used = 1;
  /** The pool's `id` that `#starts` is valid for. */
  #poolId: object | undefined;
  /** How many of the pixels the GPU has, and how many it has room for. */
  #sent = 0;
  #reserved = 0;

  constructor(private readonly device: Device, private readonly pool: SpritePool) {}

  /** Call this when no more sprites fit. */
  clear(): void {
    this.#poolId = this.pool.id;
    this.#starts.fill(0);
    this.#used = 1;
    this.#sent = 0;
  }

  /** For each address of the pool: where that sprite's pixels begin, or 0. */
  get starts(): Int32Array {
    if (this.#poolId !== this.pool.id) this.clear();
    return this.#starts;
  }

  /** Uploads the sprites that have been added since the last call. */
  send(): void {
    const { device } = this, pixels = this.#pixels;
    if (this.#reserved < pixels.length) {
      device.reserveSprites((this.#reserved = pixels.length) / SPRITE_ROW);
      this.#sent = 0;
    }
    if (this.#sent === this.#used) return;
    const from = Math.floor(this.#sent / SPRITE_ROW), to = Math.ceil(this.#used / SPRITE_ROW);
    device.uploadSprites(pixels, from, to);
    this.#sent = this.#used;
  }

  /** Adds a sprite, or returns false if there is no room for it. */
  add(address: number, mask: boolean): boolean {
    const { data, used } = this.pool,
      width = data[address + WIDTH],
      height = data[address + HEIGHT];
    const start = this.#used, end = start + width * height;
    const most = this.device.mostSpriteRows * SPRITE_ROW;
    if (end > most) return false;
    if (end > this.#pixels.length) {
      const grown = new Int32Array(Math.min(most, 2 * SPRITE_ROW * Math.ceil(end / SPRITE_ROW)));
      grown.set(this.#pixels);
      this.#pixels = grown;
    }
    // The pool stores lists for blending, not rows, so blend the sprite onto clear pixels to get
    // rows.
    const stride = Math.max(this.pool.stride, width);
    const scratch = this.#scratch = atLeast(this.#scratch, stride * height);
    (mask ? blendMask : blendSprite)(scratch, 0, data, address, WHITE, false);
    for (let row = 0; row < height; row++) {
      const pixels = scratch.subarray(row * stride, row * stride + width);
      this.#pixels.set(pixels, start + row * width);
      pixels.fill(0);
    }
    this.#used = end;
    this.#starts = atLeast(this.#starts, used);
    this.#starts[address] = start;
    return true;
  }
}
