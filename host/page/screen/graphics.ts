import { mistake } from "../../../errors/mistake.ts";
import type { Context, Drawable, Pixels, Platform } from "../../../view/graphics.ts";
import { assetName } from "../../web/page_data.ts";
import { el, pageData } from "../dom/dom.ts";

const asked = new Map<string, number>();

/**
 * The data URL of an asset. Assets are packed without their folders, so those of one name are told
 * apart by the order of loading.
 */
export function packedUrl(source: string | URL): string | undefined {
  const name = assetName(source), turn = asked.get(name) ?? 0;
  const sameName = pageData().assets.filter((asset) => asset.name === name);
  asked.set(name, turn + 1);
  return (sameName[turn] ?? sameName.at(-1))?.url;
}

function notInPage(call: string, source: string | URL): never {
  throw mistake(call, `this page does not hold ${assetName(source)}. Load it before calling run.`);
}

/** Whether a canvas gives back what was drawn. The faint noise that some browsers add is harmless. */
export function canReadCanvas(): boolean {
  const context = el("canvas").getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = "rgb(0 80 160)";
  context.fillRect(0, 0, 4, 4);
  const drawn = [0, 80, 160, 255];
  return context.getImageData(0, 0, 4, 4).data.every((byte, n) =>
    Math.abs(byte - drawn[n % 4]) < 16
  );
}

/** Painting with the browser's canvas. */
export const graphics: Platform = {
  context: (width, height) =>
    el("canvas", { width, height }).getContext("2d", {
      willReadFrequently: true,
    }) as unknown as Context,
  pixels: (data, width, height) =>
    new ImageData(data as Uint8ClampedArray<ArrayBuffer>, width, height) as unknown as Pixels,
  drawable(data, width, height) {
    const context = this.context(width, height);
    context.putImageData(this.pixels(data, width, height), 0, 0);
    return context.canvas;
  },
  async loadImage(source) {
    const image = el("img", { src: packedUrl(source) ?? String(source) });
    await image.decode().catch(() => notInPage("loadImage", source));
    return image as unknown as Drawable;
  },
  async loadFont(source, family) {
    const face = new FontFace(family, `url(${JSON.stringify(packedUrl(source) ?? source)})`);
    await face.load().catch(() => notInPage("loadFont", source));
    (document.fonts as unknown as Set<FontFace>).add(face);
  },
  // A visitor cannot mend the program, so the page goes on in another font.
  missingFont: (error) => console.warn(error.message),
};
