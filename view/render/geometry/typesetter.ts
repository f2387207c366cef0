import type { Context, Graphics, TextPath } from "../../graphics.ts";
import type { Reach } from "../../list/kinds.ts";
import type { Lettering, Paint } from "../../list/paint.ts";
import type { Primitive } from "../../list/primitive.ts";

/** Lines of one text are this many times its size apart. */
export const LINE_HEIGHT = 1.25;

/** Texts are measured and traced at this size, and scaled. */
export const MEASURED_SIZE = 100;

/** Limits of the caches, in characters: for sizes and wrapped lines, and for the larger paths. */
const MOST_CHARACTERS = 1_000_000, MOST_TRACED = 100_000;

/** The overhead of one entry in a cache, counted in characters. */
const ENTRY_CHARACTERS = 10;

/** Characters that may have colours of their own, which a path cannot show. */
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Presentation}\u{20e3}]/u;

/** A paragraph whose first letter is of a script that runs from right to left. */
const RIGHT_TO_LEFT =
  /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * Gives a line the direction of its paragraph. A canvas takes each line to run from left to right,
 * which puts punctuation at the wrong end. Unicode's embedding marks overrule that in every host.
 */
function directed(line: string, paragraph: string): string {
  return RIGHT_TO_LEFT.test(paragraph) ? `\u202b${line}\u202c` : line;
}

/** A cache keyed by a text and its paint. It is emptied when it is full. */
class TextCache<T> {
  readonly #byPaint = new Map<Paint, Map<string, T>>();
  #characters = 0;

  constructor(private readonly most: number) {}

  get(paint: Paint, text: string): T | undefined {
    return this.#byPaint.get(paint)?.get(text);
  }

  set(paint: Paint, text: string, value: T): T {
    if (this.#characters > this.most) {
      this.#byPaint.clear();
      this.#characters = 0;
    }
    this.#characters += text.length + ENTRY_CHARACTERS;
    if (!this.#byPaint.has(paint)) this.#byPaint.set(paint, new Map());
    this.#byPaint.get(paint)!.set(text, value);
    return value;
  }
}

/** Breaks texts into lines, and measures them. */
export class Typesetter {
  readonly #context: Context;
  readonly #reaches = new TextCache<Reach>(MOST_CHARACTERS);
  readonly #wrapped = new TextCache<string[]>(MOST_CHARACTERS);
  readonly #paths = new TextCache<TextPath[]>(MOST_TRACED);
  readonly #advances = new WeakMap<Lettering, Map<number, number>>();
  readonly #checked = new WeakSet<Lettering>();

  constructor(private readonly graphics: Graphics) {
    this.#context = graphics.context(1, 1);
  }

  linesOf({ content, paint }: Primitive): string[] {
    return this.#lines(content as string, paint);
  }

  /** The reach of a text from its anchor, at size 1. */
  reachOf({ content, paint }: Primitive): Reach {
    return this.#reach(content as string, paint);
  }

  /**
   * How much longer a line gets at size 1 when a character follows another, kerning included. Both
   * are Latin-1 codes, and `before` is 0 at the start of the line.
   */
  advanceOf(lettering: Lettering, before: number, code: number): number {
    return this.#advances.get(lettering)?.get(before << 8 | code) ??
      this.#measureAdvance(lettering, before, code);
  }

  #measureAdvance(lettering: Lettering, before: number, code: number): number {
    this.#use(lettering);
    // The bars keep a space at either end from being trimmed.
    const widthOf = (text: string): number => this.#context.measureText(`|${text}|`).width;
    const start = before === 0 ? "" : String.fromCharCode(before);
    const advance = (widthOf(start + String.fromCharCode(code)) - widthOf(start)) / MEASURED_SIZE;
    const advances = this.#advances.get(lettering) ?? new Map();
    this.#advances.set(lettering, advances.set(before << 8 | code, advance));
    return advance;
  }

  /**
   * The path of each line of a text at `MEASURED_SIZE`, unless the text may have coloured glyphs.
   */
  pathsOf({ content, paint }: Primitive): TextPath[] | undefined {
    const text = content as string, known = this.#paths.get(paint, text);
    if (known) return known;
    const lettering = paint.fields.lettering!, { outlineOf } = this.graphics;
    if (!outlineOf || !lettering.generic || EMOJI.test(text)) return undefined;
    const lines = this.#lines(text, paint), context = this.#context;
    this.#use(lettering);
    context.save();
    context.textAlign = lettering.align;
    context.textBaseline = lettering.baseline;
    const paths = lines.map((line) => outlineOf(context, line));
    context.restore();
    return this.#paths.set(paint, text, paths);
  }

  #lines(text: string, paint: Paint): string[] {
    const { lettering, wrap } = paint.fields, split = (): string[] => text.split(/\r\n?|\n/);
    if (wrap === undefined) return split().map((line) => directed(line, line));
    const known = this.#wrapped.get(paint, text);
    if (known) return known;
    this.#use(lettering!);
    const lines = split().flatMap((paragraph) =>
      this.#wrap(paragraph, wrap * MEASURED_SIZE).map((line) => directed(line, paragraph))
    );
    return this.#wrapped.set(paint, text, lines);
  }

  /** Breaks at spaces and after hyphens, and inside a word only if it is longer than a line. */
  #wrap(paragraph: string, width: number): string[] {
    const fits = (line: string): boolean =>
      this.#context.measureText(line.trimEnd()).width <= width;
    const lines = [""];
    const add = (piece: string): void => {
      const last = lines.length - 1;
      if (lines[last] === "" || fits(lines[last] + piece)) lines[last] += piece;
      else lines.push(piece);
    };
    for (const word of paragraph.match(/[^ -]+-* *|-+ *| +/g) ?? []) {
      if (fits(word)) add(word);
      else word.match(/\P{M}\p{M}* *|\p{M}+/gu)!.forEach(add);
    }
    return lines.map((line) => line.trimEnd());
  }

  #reach(text: string, paint: Paint): Reach {
    const known = this.#reaches.get(paint, text);
    if (known) return known;
    // No digit is wider than 0, so a counter is measured only when it gains a digit.
    const zeroed = paint.fields.wrap === undefined ? text.replace(/[1-9]/g, "0") : text;
    const reach = zeroed === text ? this.#measure(text, paint) : this.#reach(zeroed, paint);
    return this.#reaches.set(paint, text, reach);
  }

  #measure(text: string, paint: Paint): Reach {
    const lines = this.#lines(text, paint), lettering = paint.fields.lettering!;
    const middle = lettering.baseline === "middle";
    this.#use(lettering);
    let x = 0, y = 0;
    for (const line of lines) {
      const ink = this.#context.measureText(line), { width } = ink;
      const overhang = Math.max(0, ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight - width);
      x = Math.max(x, (lettering.align === "center" ? width / 2 : width) + overhang);
      // The allowances cover how far the alphabetic baseline can lie from the anchor.
      const above = ink.actualBoundingBoxAscent / MEASURED_SIZE + (middle ? -0.1 : 0.6);
      const below = ink.actualBoundingBoxDescent / MEASURED_SIZE + (middle ? 0.6 : 1.3);
      y = Math.max(y, above, below);
    }
    const spread = (lines.length - 1) * LINE_HEIGHT * (middle ? 0.5 : 1);
    return { x: 1.05 * x / MEASURED_SIZE + 0.15, y: y + spread + 0.05, pixels: 1 };
  }

  #use(lettering: Lettering): void {
    if (!this.#checked.has(lettering)) {
      try {
        lettering.check((family) => this.#has(family));
      } catch (error) {
        this.graphics.missingFont(error as Error);
      }
      this.#checked.add(lettering);
    }
    this.#context.font = lettering.css(MEASURED_SIZE);
  }

  /** A family is installed if a text's width does not depend on which font is named as fallback. */
  #has(family: string): boolean {
    const [first, second] = ["monospace", "serif"].map((fallback) => {
      this.#context.font = `${MEASURED_SIZE}px "${family}", ${fallback}`;
      return this.#context.measureText("i i i").width;
    });
    return first === second || this.#differsFromMonospace(first);
  }

  /** A font with no Latin letters falls back for those, but its space has a width of its own. */
  #differsFromMonospace(width: number): boolean {
    this.#context.font = `${MEASURED_SIZE}px monospace`;
    return this.#context.measureText("i i i").width !== width;
  }
}
