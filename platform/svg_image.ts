// Skia draws an SVG image as vectors, sharp at any scale, but understands only plain SVG. So resvg
// first simplifies the file: it resolves references, style sheets and units, and turns text and
// markers into paths. The rest of this module covers what either does unlike a browser.

import { RESVG, type ResvgPackage } from "../deps/resvg.ts";
import { Canvas } from "../deps/skia_canvas.ts";
import { readCss } from "../view/draw/css_colour.ts";
import { toCss } from "../view/list/packed_colour.ts";
import { importLazily } from "./lazy_package.ts";

/** The size that CSS gives an image which has none. */
const DEFAULT_WIDTH = 300, DEFAULT_HEIGHT = 150;

/** Loads resvg. The function that this gives throws if its text is not SVG. */
export async function loadSvgSimplifier(): Promise<(svg: string) => string> {
  const permissions = "--allow-env --allow-read --allow-ffi --allow-sys";
  const { Resvg } = await importLazily<ResvgPackage>(RESVG, "The SVG package", permissions);
  return (svg) => {
    const hasText = /<(\w+:)?text\b/.test(svg);
    const defaultFontFamily = hasText ? installedFont("serif") : undefined;
    const font = { loadSystemFonts: hasText, defaultFontFamily, defaultFontSize: 16 };
    const simplify = (text: string): string =>
      new Resvg(text, { logLevel: "off", font }).toString();
    const text = withHexColours(withInstalledFonts(withNamespace(svg)));
    return withPlainShadows(simplify(withSize(text, simplify)));
  };
}

/** The opening tag of the outermost element. */
function rootOf(svg: string): string {
  return svg.replace(/<!--.*?-->/gs, "").match(/<svg\b[^>]*>/)?.[0] ?? "";
}

function attributeOf(tag: string, name: string): string | undefined {
  return tag.match(new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`, "s"))?.[2];
}

/** Sets attributes of the outermost element. */
function withAttributes(svg: string, attributes: Record<string, string | number>): string {
  const root = rootOf(svg);
  const tag = Object.entries(attributes).reduce(
    (tag, [name, value]) =>
      tag.replace(new RegExp(`\\s${name}\\s*=\\s*(["']).*?\\1`, "s"), "")
        .replace("<svg", `<svg ${name}="${value}"`),
    root,
  );
  return svg.replace(root, () => tag);
}

/** SVG that was copied out of HTML names no namespace. */
function withNamespace(svg: string): string {
  return withAttributes(svg, { xmlns: "http://www.w3.org/2000/svg" });
}

/** Fills in a width or a height that is missing or a percentage, as a browser does. */
function withSize(svg: string, simplify: (svg: string) => string): string {
  const root = rootOf(svg);
  const has = (side: string): boolean => /\d[a-z\s]*$/i.test(attributeOf(root, side) ?? "");
  if (has("width") && has("height")) return svg;
  const inPixels = (side: string): number | undefined =>
    has(side) ? Number(attributeOf(rootOf(simplify(svg)), side)) : undefined;
  let width = inPixels("width"), height = inPixels("height");
  const viewBox = attributeOf(root, "viewBox")?.trim().split(/[\s,]+/).map(Number) ?? [];
  const ratio = viewBox[2] / viewBox[3];
  if (ratio > 0) {
    width ??= height === undefined
      ? Math.min(DEFAULT_WIDTH, DEFAULT_HEIGHT * ratio)
      : height * ratio;
    height ??= width / ratio;
  }
  return withAttributes(svg, { width: width ?? DEFAULT_WIDTH, height: height ?? DEFAULT_HEIGHT });
}

/** resvg paints newer CSS colours black, such as `rgb(0 0 0 / 50%)` and `oklch(…)`. */
function withHexColours(svg: string): string {
  return svg.replace(
    /(\b(?:fill|stroke|color)\s*[:=]\s*["']?)([a-z]+\([^()]*\)|[a-z]+\b(?![-(]))/gi,
    (whole, property, css) => {
      const colour = readCss(css);
      return colour === undefined ? whole : property + toCss(colour);
    },
  );
}

/** resvg takes every generic family, such as `monospace`, for its default font. */
function withInstalledFonts(svg: string): string {
  return svg.replace(
    /font-family\s*(=\s*"[^"]*"|=\s*'[^']*'|:[^;}>]*)/g,
    (families) => families.replace(/(?<![\w-])(sans-serif|serif|monospace)\b/g, installedFont),
  );
}

const installedFonts = new Map<string, string>();

/** The font that the canvas uses for a generic family. */
function installedFont(generic: string): string {
  if (!installedFonts.has(generic)) {
    const context = new Canvas(1, 1, { gpu: false }).getContext("2d");
    context.font = `16px ${generic}`;
    installedFonts.set(generic, context.measureText("a").lines[0]?.runs[0]?.family ?? generic);
  }
  return installedFonts.get(generic)!;
}

/** Skia lacks `feDropShadow`, so each becomes the filter primitives that it is short for. */
function withPlainShadows(simplified: string): string {
  return simplified.replace(/<feDropShadow\b[^>]*>/g, (tag) => {
    const copy = (...names: string[]): string =>
      names.map((name) => `${name}="${attributeOf(tag, name)}"`).join(" ");
    const space = copy("color-interpolation-filters");
    return `<feGaussianBlur ${space} ${copy("in", "stdDeviation")}/>
      <feOffset ${space} ${copy("dx", "dy")} result="shadow-shape"/>
      <feFlood ${space} ${copy("flood-color", "flood-opacity")}/>
      <feComposite ${space} in2="shadow-shape" operator="in" result="shadow"/>
      <feComposite ${space} ${copy("in", "result")} in2="shadow" operator="over"/>`;
  });
}
