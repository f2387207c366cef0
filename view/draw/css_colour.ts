// Reading the colours of CSS. culori knows all but `color-mix()`, which is taken apart here.

import * as culori from "../../deps/culori.ts";
import { clamp } from "../../math/geometry.ts";
import { pack } from "../list/packed_colour.ts";

const toRgb = culori.converter("rgb");

/** culori's name for each space that colours can be mixed in. */
const SPACES = new Map<string, culori.Color["mode"]>([
  ["srgb", "rgb"],
  ["srgb-linear", "lrgb"],
  ["display-p3", "p3"],
  ["a98-rgb", "a98"],
  ["prophoto-rgb", "prophoto"],
  ["xyz", "xyz65"],
  ["xyz-d50", "xyz50"],
  ["xyz-d65", "xyz65"],
  ...(["rec2020", "hsl", "hwb", "lab", "lch", "oklab", "oklch"] as const).map((name) =>
    [name, name] as const
  ),
]);

const WAYS_ROUND = {
  shorter: culori.fixupHueShorter,
  longer: culori.fixupHueLonger,
  increasing: culori.fixupHueIncreasing,
  decreasing: culori.fixupHueDecreasing,
};

/** The packed colour that a CSS string stands for, if it is one. */
export function readCss(css: string): number | undefined {
  const colour = toRgb(read(css.trim().toLowerCase()));
  if (!colour) return undefined;
  const byte = (value = 0): number => Math.round(255 * clamp(value, 0, 1));
  return pack(byte(colour.r), byte(colour.g), byte(colour.b), byte(colour.alpha ?? 1));
}

function read(css: string): culori.Color | undefined {
  const inside = css.match(/^color-mix\((.*)\)$/s)?.[1];
  // culori takes "bad" or "123" for hex, and throws at some text that it cannot read.
  if (/^[\da-f]+$/.test(css)) return undefined;
  try {
    return inside ? readMix(splitAtCommas(inside)) : culori.parse(css);
  } catch {
    return undefined;
  }
}

function readMix(parts: string[]): culori.Color | undefined {
  const method = parts.length === 2 ? "in oklab" : parts.shift()!;
  const [, space, way = "shorter"] =
    method.match(/^in\s+(\S+)(?:\s+(shorter|longer|increasing|decreasing)\s+hue)?$/) ?? [];
  const [first, second] = parts.map((part) => {
    const [, before, css, after] = part.match(/^(?:([\d.]+)%\s+)?(.*?)(?:\s+([\d.]+)%)?$/s)!;
    const percent = before ?? after;
    return { colour: read(css), share: percent === undefined ? undefined : Number(percent) / 100 };
  });
  const mode = SPACES.get(space);
  if (!mode || parts.length !== 2 || !first.colour || !second.colour) return undefined;
  const a = first.share ?? 1 - (second.share ?? 0.5), b = second.share ?? 1 - a;
  if (!(a + b > 0 && a <= 1 && b <= 1)) return undefined;
  const hue = { h: { fixup: WAYS_ROUND[way as keyof typeof WAYS_ROUND] } };
  const ends = [first.colour, second.colour];
  const mixed = culori.interpolateWithPremultipliedAlpha(ends, mode, hue as never)(b / (a + b));
  return { ...mixed, alpha: (mixed.alpha ?? 1) * Math.min(1, a + b) };
}

/** Splits at the commas that are not in brackets. */
function splitAtCommas(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}
