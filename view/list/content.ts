import { Opaque } from "../../model/change/values.ts";

/** What a primitive shows, when that is more than numbers: an image, a shape or a grid. */
export abstract class Content extends Opaque {
  /** Roughly the memory that it holds. */
  get bytes(): number {
    return 0;
  }

  /** Whether another object shows just the same. */
  equals(_other: Content): boolean {
    return false;
  }
}

/** A block of packed colours, row by row. */
export class Raster extends Content {
  constructor(readonly width: number, readonly height: number, readonly pixels: Int32Array) {
    super();
  }

  override get bytes(): number {
    return this.pixels.byteLength;
  }

  override equals(other: Content): boolean {
    if (!(other instanceof Raster) || other.width !== this.width) return false;
    const { pixels } = this, theirs = other.pixels;
    // A new raster reuses an old one's array only if a colour has changed, so the two differ.
    if (pixels === theirs || other.height !== this.height) return false;
    for (let at = 0; at < pixels.length; at++) if (pixels[at] !== theirs[at]) return false;
    return true;
  }
}
