import { colorsNamed } from "../../deps/culori.ts";
import { finite, likeliest } from "../../errors/checks.ts";
import { mistake, show } from "../../errors/mistake.ts";
import { between, pack, toCss } from "../list/packed_colour.ts";
import { readCss } from "./css_colour.ts";

/** The size of the cache of parsed colours. A program may make a new colour for every shape. */
const REMEMBERED = 1 << 18;
/** Past this many colours, a program is computing them, so its strings are seldom in the cache. */
const PALETTE = 1024;

const parsed = new Map<string, number>([["none", 0]]);

function parse(call: string, css: string): number {
  const colour = css === "none" ? 0 : typeof css === "string" ? readCss(css) : undefined;
  if (colour === undefined) {
    const guess = likeliest(String(css), ["green", "transparent", ...Object.keys(colorsNamed)]);
    const mend = guess
      ? `Did you mean "${guess}"?`
      : 'Use a CSS colour such as "tomato" or "#ff6347", or hsv(h, s, v).';
    throw mistake(call, `${show(css)} is not a colour. ${mend}`);
  }
  if (parsed.size >= REMEMBERED) parsed.clear();
  parsed.set(css, colour);
  return colour;
}

/** The value of each hex digit, by its character code. Any other character has -1. */
const digits = new Int32Array(128).map((_, code) =>
  "0123456789abcdef".indexOf(String.fromCharCode(code))
);

/** The colour that `hsv` or `mix` made last. */
const latest = { css: "#000000", colour: pack(0, 0, 0, 255) };

/** The packed colour that a CSS string stands for. */
export function parseColour(call: string, css: string): number {
  return (parsed.size > PALETTE ? readHex(css) : undefined) ?? parsed.get(css) ?? parse(call, css);
}

/** Like `parseColour`, but quicker for a string that `hsv` or `mix` has just returned. */
export function parseNewColour(call: string, css: string): number {
  return css === latest.css ? latest.colour : parseColour(call, css);
}

/** Reads `#rrggbb`, the form that `hsv` makes. For a new string, that is far quicker than a look-up. */
function readHex(css: string): number | undefined {
  if (typeof css !== "string" || css.length !== 7 || css[0] !== "#") return undefined;
  let rgb = 0;
  for (let i = 1; i < 7; i++) rgb = rgb << 4 | digits[Math.min(127, css.charCodeAt(i))];
  return rgb < 0 ? undefined : pack(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255);
}

/** A cache of the strings that `hsv` and `mix` return, in slots chosen by a hash of the colour. */
const SLOT_BITS = 14, madeColours = new Int32Array(1 << SLOT_BITS);
const madeStrings: (string | undefined)[] = new Array(1 << SLOT_BITS);

function made(colour: number): string {
  const slot = Math.imul(colour, 0x9e3779b1) >>> 32 - SLOT_BITS;
  if (madeColours[slot] !== colour) madeStrings[slot] = undefined;
  latest.colour = madeColours[slot] = colour;
  return latest.css = madeStrings[slot] ??= toCss(colour);
}

/** `clamp` from 0 to 1, without its checks, which would keep V8 from inlining `hsv`. */
const unit = (value: number): number => value < 0 ? 0 : value > 1 ? 1 : value;

/** A saturation or value may overshoot 1. Beyond this, it was meant as a percentage. */
const MOST_OVERSHOOT = 10;

/**
 * A CSS colour from hue, saturation and value (brightness), each from 0 to 1, and perhaps an
 * opacity. The hue wraps around, and the others stop at their ends.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { hsv } from "../../mod.ts";
 *
 * assert.equal(hsv(1 / 3, 1, 1), "#00ff00");
 * assert.equal(hsv(1.25, 1, 1), hsv(0.25, 1, 1));
 * ```
 */
export function hsv(h: number, s: number, v: number, opacity = 1): string {
  if (!(Number.isFinite(h + s + v + opacity) && s <= MOST_OVERSHOOT && v <= MOST_OVERSHOOT)) {
    refuseHsv(h, s, v, opacity);
  }
  const sixth = 6 * (h - Math.floor(h));
  const top = 255 * unit(v), drop = top * unit(s);
  const r = top - drop * unit(2 - Math.abs(sixth - 3));
  const g = top - drop * unit(Math.abs(sixth - 2) - 1);
  const b = top - drop * unit(Math.abs(sixth - 4) - 1);
  return made(pack(r + 0.5, g + 0.5, b + 0.5, 255 * unit(opacity) + 0.5));
}

function refuseHsv(h: number, s: number, v: number, opacity: number): never {
  for (const [name, value] of Object.entries({ h, s, v, opacity })) finite("hsv", name, value);
  throw mistake(
    "hsv",
    "h, s and v each run from 0 to 1, not in degrees and percentages. " +
      `Write hsv(${h} / 360, ${s} / 100, ${v} / 100).`,
  );
}

/**
 * The CSS colour that lies the fraction `t` of the way from `a` to `b`. `t` stops at 0 and 1.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { mix } from "../../mod.ts";
 *
 * assert.equal(mix("red", "blue", 0), "#ff0000");
 * assert.equal(mix("red", "blue", 2), "#0000ff");
 * ```
 */
export function mix(a: string, b: string, t: number): string {
  if (!Number.isFinite(t)) finite("mix", "t", t);
  return made(between(parseColour("mix", a), parseColour("mix", b), unit(t)));
}
