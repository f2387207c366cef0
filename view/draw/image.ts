import { finite, whole, wrong } from "../../errors/checks.ts";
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
  /**
   * The colour of the pixel that is `x` from the left and `y` from the top, each channel from 0 to
   * 255. Off the image all four are 0. For a sprite sheet, it is a pixel of `frame`, by default 0.
   */
  pixel(
    x: number,
    y: number,
    frame?: number,
  ): [red: number, green: number, blue: number, alpha: number];
}

/** How the frames of a sprite sheet lie in its file, in pixels. */
export interface SheetLayout {
  readonly width: number;
  readonly height: number;
  readonly spacing: number;
  readonly margin: number;
}

/** The ways to flip a frame, as bits in Tiled's order. The diagonal flip, of x and y, comes first. */
const FLIP_X = 4, FLIP_Y = 2, FLIP_DIAGONAL = 1;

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
  constructor(readonly sheet: LoadedImage, width: number, height: number, pixels: Int32Array) {
    super(width, height, pixels);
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
  readonly #columns: number;
  /** For each combination of flips, the frames that have been cut. */
  readonly #frames: SheetFrame[][] = [];
  #raster: Raster | undefined;

  constructor(
    private readonly graphics: Graphics,
    readonly drawable: Drawable,
    private readonly layout?: SheetLayout,
  ) {
    super();
    const { width, height } = layout ?? drawable;
    this.width = width;
    this.height = height;
    const [columns, rows] = layout ? framesIn(drawable, layout) : [1, 1];
    this.#columns = columns;
    this.frames = columns * rows;
    const small = this.#render(THUMBNAIL, THUMBNAIL).pixels;
    this.mean = meanOf(small);
    const solid = (at: number): boolean => small[at] >>> 24 === 255, last = THUMBNAIL - 1;
    this.tiles = layout !== undefined ||
      [0, last, last * THUMBNAIL, small.length - 1].some(solid);
  }

  /** The pixels of the whole file. */
  get raster(): Raster {
    const { width, height } = this.drawable;
    return this.#raster ??= this.#render(Math.ceil(width), Math.ceil(height));
  }

  pixel(x: number, y: number, frame = 0): [number, number, number, number] {
    const call = "image.pixel", { raster } = this;
    const column = Math.floor(finite(call, "x", x)), row = Math.floor(finite(call, "y", y));
    const corner = this.#cornerOf(whole(call, "frame", frame, 0, this.frames - 1));
    const isOn = column >= 0 && column < this.width && row >= 0 && row < this.height;
    const colour = isOn ? raster.pixels[corner + row * raster.width + column] : 0;
    return [colour & 255, colour >> 8 & 255, colour >> 16 & 255, colour >>> 24];
  }

  /** The picture of frame `n`, which must be one that it has. A flipped copy is as quick to draw. */
  frame(n: number, flips = 0): Picture {
    if (!this.layout && flips === 0) return this;
    return (this.#frames[flips] ??= [])[n] ??= this.#cut(n, flips);
  }

  /** The index in `raster` of a frame's top left pixel. */
  #cornerOf(n: number): number {
    if (!this.layout) return 0;
    const { width, height, spacing, margin } = this.layout;
    const top = margin + Math.floor(n / this.#columns) * (height + spacing);
    return top * this.raster.width + margin + n % this.#columns * (width + spacing);
  }

  #cut(n: number, flips: number): SheetFrame {
    const { raster } = this, size = this.layout ?? raster, corner = this.#cornerOf(n);
    const [width, height, stepX, stepY] = flips & FLIP_DIAGONAL
      ? [size.height, size.width, raster.width, 1]
      : [size.width, size.height, 1, raster.width];
    const pixels = new Int32Array(width * height);
    for (let y = 0, at = 0; y < height; y++) {
      const start = corner + (flips & FLIP_Y ? height - 1 - y : y) * stepY;
      for (let x = 0; x < width; x++) {
        pixels[at++] = raster.pixels[start + (flips & FLIP_X ? width - 1 - x : x) * stepX];
      }
    }
    return new SheetFrame(this, width, height, pixels);
  }

  #render(width: number, height: number): Raster {
    const context = this.graphics.context(width, height);
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.drawable, 0, 0, width, height);
    return new Raster(width, height, packedIn(context.getImageData(0, 0, width, height)));
  }
}

/** How many columns and rows of whole frames a file holds. Pixels left over at an edge are ignored. */
function framesIn(file: Drawable, { width, height, spacing, margin }: SheetLayout): number[] {
  const columns = Math.floor((file.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((file.height - margin + spacing) / (height + spacing));
  if (columns > 0 && rows > 0) return [columns, rows];
  throw mistake(
    "loadImage",
    `this image is ${file.width}×${file.height} pixels, too small for a frame of ${width}×${height}` +
      (margin > 0 ? ` after a margin of ${margin}.` : "."),
  );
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
  const sheet = checkImage(call, "the first argument", image);
  if (!Number.isFinite(frame)) throw wrong(call, "frame", "a finite number", frame);
  return sheet.frame(wrapFrame(frame!, sheet));
}

/** The frame of a sheet that a number names. */
export function wrapFrame(frame: number, { frames }: Image): number {
  return (Math.floor(frame) % frames + frames) % frames;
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
