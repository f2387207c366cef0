import { whole, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { type Drawable, type Graphics, packedIn } from "../graphics.ts";
import { Content, Raster } from "../list/content.ts";
import { meanOf } from "../list/packed_colour.ts";

/** A picture from `loadImage`, for `pen.image`, a tile map or a background. */
export interface Image {
  /** In pixels. For a sprite sheet, that of one frame. */
  readonly width: number;
  /** In pixels. For a sprite sheet, that of one frame. */
  readonly height: number;
  /** How many frames it has. That is 1, unless it was loaded as a sprite sheet. */
  readonly frames: number;
}

/** A picture as bytes, such as `instance.frame()` gives. */
export interface Bitmap {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, row by row from the top. */
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** One frame of a sprite sheet. It is a copy, so that no neighbour's colour can bleed into it. */
export class SheetFrame extends Raster {
  constructor(readonly sheet: LoadedImage, pixels: Int32Array) {
    super(sheet.width, sheet.height, pixels);
  }
}

/** What an image primitive shows. */
export type Picture = LoadedImage | Raster;

/** An image is shrunk to this many pixels a side, to find its mean colour. */
const THUMBNAIL = 32;

/** The object behind an `Image`. */
export class LoadedImage extends Content implements Image {
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  /** The mean colour of the whole file. */
  readonly mean: number;
  /** Whether copies of it may be meant to lie edge to edge. */
  readonly tiles: boolean;
  readonly #frames: SheetFrame[] = [];
  #raster: Raster | undefined;

  constructor(
    private readonly graphics: Graphics,
    readonly drawable: Drawable,
    private readonly frameSize?: { width: number; height: number },
  ) {
    super();
    const { width, height } = frameSize ?? drawable;
    this.width = width;
    this.height = height;
    this.frames = Math.round(drawable.width / width * drawable.height / height);
    const small = this.#render(THUMBNAIL, THUMBNAIL).pixels;
    this.mean = meanOf(small);
    const solid = (at: number): boolean => small[at] >>> 24 === 255, last = THUMBNAIL - 1;
    this.tiles = frameSize !== undefined ||
      [0, last, last * THUMBNAIL, small.length - 1].some(solid);
  }

  /** The pixels of the whole file. */
  get raster(): Raster {
    const { width, height } = this.drawable;
    return this.#raster ??= this.#render(Math.ceil(width), Math.ceil(height));
  }

  /** The picture of frame `n`, which must be one that it has. */
  frame(n: number): Picture {
    return this.frameSize ? this.#frames[n] ??= this.#cut(n) : this;
  }

  #cut(n: number): SheetFrame {
    const { width, height, raster } = this, pixels = new Int32Array(width * height);
    const columns = raster.width / width;
    const corner = Math.floor(n / columns) * height * raster.width + n % columns * width;
    for (let row = 0; row < height; row++) {
      const start = corner + row * raster.width;
      pixels.set(raster.pixels.subarray(start, start + width), row * width);
    }
    return new SheetFrame(this, pixels);
  }

  #render(width: number, height: number): Raster {
    const context = this.graphics.context(width, height);
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.drawable, 0, 0, width, height);
    return new Raster(width, height, packedIn(context.getImageData(0, 0, width, height)));
  }
}

const means = new WeakMap<Raster, number>();

/** The mean colour of a picture, for when it is drawn smaller than a pixel. */
export function meanColour(picture: Picture): number {
  if (picture instanceof LoadedImage) return picture.mean;
  if (!means.has(picture)) means.set(picture, meanOf(picture.pixels));
  return means.get(picture)!;
}

/** Returns `image` if it came from `loadImage`. */
export function checkImage(call: string, name: string, image: unknown): LoadedImage {
  if (image instanceof LoadedImage) return image;
  throw wrong(call, name, "the result of await loadImage(url)", image);
}

/** The picture for `pen.image`. The frame's number is rounded down, and wraps around. */
export function pictureOf(image: Image | Bitmap, frame: number | undefined): Picture {
  if (frame === undefined && image instanceof LoadedImage) return image.frame(0);
  const call = "pen.image";
  if (frame !== undefined && !((image as Image)?.frames > 1)) {
    throw mistake(
      call,
      "frame needs a sprite sheet: loadImage(url, { frame: { width, height } }).",
    );
  }
  if (!(image instanceof LoadedImage) && (image as Bitmap)?.data) return copyOf(image as Bitmap);
  const sheet = checkImage(call, "the first argument", image), { frames } = sheet;
  if (!Number.isFinite(frame)) throw wrong(call, "frame", "a finite number", frame);
  return sheet.frame((Math.floor(frame!) % frames + frames) % frames);
}

/** The latest copy of each array of bytes. */
const copies = new WeakMap<object, Raster>();

/** A copy of the bytes as they are now. It is the same object for as long as they stay the same. */
function copyOf({ width, height, data }: Bitmap): Raster {
  const call = "pen.image",
    size = whole(call, "width", width, 1) * whole(call, "height", height, 1);
  if (!(data instanceof Uint8ClampedArray || data instanceof Uint8Array)) {
    throw wrong(call, "data", "a Uint8ClampedArray or a Uint8Array", data);
  }
  if (data.length !== 4 * size) {
    throw wrong(call, "the length of data", `4 × width × height, or ${4 * size}`, data.length);
  }
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  const now = new Raster(width, height, new Int32Array(aligned.buffer, aligned.byteOffset, size));
  if (!copies.get(data)?.equals(now)) {
    copies.set(data, new Raster(width, height, now.pixels.slice()));
  }
  return copies.get(data)!;
}
