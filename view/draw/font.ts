import { oneOf, wrong } from "../../errors/checks.ts";
import { mistake, Origin, show } from "../../errors/mistake.ts";
import { Opaque } from "../../model/change/values.ts";
import type { Lettering } from "../list/paint.ts";

/** Which part of a text is at its x. */
export type Align = "left" | "center" | "right";

/** Which part of a text is at its y. */
export type Baseline = "top" | "middle" | "alphabetic" | "bottom";

/** A typeface from `loadFont`, for a text's `font`. */
export interface Font {
  /** The name that canvases know it by. */
  readonly family: string;
}

/** The prefix of every loaded font's family name. */
export const LOADED = "Glowworm font ";

/** The object behind a `Font`. */
export class LoadedFont extends Opaque implements Font {
  readonly family: string = LOADED + this.id;
}

const GENERIC = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;
const known = new Map<string, Lettering>();

class NamedLettering implements Lettering {
  readonly #manner: string;
  readonly #families: string[];
  readonly #list: string;
  readonly #origin = new Origin();

  constructor(
    readonly key: string,
    font: string,
    readonly align: Align,
    readonly baseline: Baseline,
  ) {
    const [, manner, families] = font.match(/^\s*((?:(?:bold|italic|[1-9]00)(?:\s+|$))*)(.*)$/s)!;
    const weight = manner.match(/bold|\d+/)?.[0] ?? "";
    this.#manner = `${manner.includes("italic") ? "italic" : ""} ${weight}`.trim();
    // A canvas ignores a font that it cannot parse, so only what is sure to parse gets through.
    this.#families = families.split(",")
      .map((name) => name.replace(/[^\p{L}\p{N} ._-]/gu, "").trim())
      .filter((name) => name !== "");
    this.#list = [...this.#families, "sans-serif"]
      .map((name) => GENERIC.test(name) ? name : `"${name}"`).join(", ");
  }

  get generic(): boolean {
    return this.#families.every((name) => GENERIC.test(name));
  }

  css(pixels: number): string {
    return `${this.#manner} ${Math.round(pixels * 1000) / 1000}px ${this.#list}`.trim();
  }

  check(has: (family: string) => boolean): void {
    const families = this.#families, names = families.join(", ");
    if (names === "" || families.some((name) => GENERIC.test(name) || has(name))) return;
    this.#origin.blame(() => {
      throw mistake(
        "pen.text",
        `this machine has no font ${show(names)}. Bring its file with await loadFont(url), or ` +
          `name one to fall back on, as in ${show(`${names}, sans-serif`)}.`,
      );
    });
  }
}

/** The lettering for a text's style. */
export function letteringOf(font: unknown, align: unknown, baseline: unknown): Lettering {
  const name = font instanceof LoadedFont ? font.family : font, call = "pen.text";
  const key = `${align} ${baseline} ${name}`;
  let lettering = known.get(key);
  if (lettering) return lettering;
  if (typeof name !== "string" || /\d(px|pt|em)\b/.test(name)) {
    const wanted =
      'a name such as "bold serif" (the size goes in size), or from await loadFont(url)';
    throw wrong(call, "font", wanted, font);
  }
  lettering = new NamedLettering(
    key,
    name,
    oneOf(call, "align", align, ["left", "center", "right"]),
    oneOf(call, "baseline", baseline, ["top", "middle", "alphabetic", "bottom"]),
  );
  if (known.size >= 1000) known.clear();
  known.set(key, lettering);
  return lettering;
}
