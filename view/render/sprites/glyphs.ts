// Setting labels from a sprite for each glyph, so that labels that all differ still share sprites.

import { pack } from "../../list/packed_colour.ts";
import type { Paint } from "../../list/paint.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Typesetter } from "../geometry/typesetter.ts";
import { roundLength, type Template, type Templates } from "./templates.ts";

/**
 * In a drawing, the first so many different labels of a font and size are drawn whole, as are their
 * copies. Glyphs pay off only after that.
 */
const FEW_LABELS = 16;

/** The largest size, in pixels, at which any glyph fits in a sprite. */
const LARGEST = 32;

/** One line of Latin-1, whose glyphs depend only on their neighbours, but for ligatures with f. */
const SIMPLE = /^(?! )(?:(?!f[fil])[ -~\xa1-\xac\xae-\xff]){1,100}(?<! )$/;

/** The glyphs of one font and anchor, at one size. */
interface Face {
  /** The labels that are drawn whole in the drawing numbered `drawing`. */
  readonly whole: { text: string; rgb: number }[];
  drawing: number;
  /** By shade and character code. */
  readonly templates: Map<number, Template>;
}

/** Lays labels out as glyphs. */
export class Glyphs {
  /** For each glyph of the last label: its template, and how far it is from the anchor in pixels. */
  readonly templates: Template[] = [];
  readonly offsets: number[] = [];
  #faces = new WeakMap<Paint, Map<number, Face>>();
  readonly #glyph = new Primitive();
  #drawing = 0;

  constructor(private readonly all: Templates, private readonly typesetter: Typesetter) {}

  /** Call this before each drawing. */
  begin(): void {
    this.#drawing++;
  }

  clear(): void {
    this.#faces = new WeakMap();
  }

  /**
   * Lays out a projected text, and returns how many glyphs it has; or 0 if it is to be drawn whole.
   * Only labels that are `inSight` count towards `FEW_LABELS`, since an index may skip the others.
   */
  layOut(p: Primitive, inSight: boolean): number {
    const { lettering, wrap, gradient, stretch } = p.paint.fields, text = p.content as string;
    const plain = lettering!.generic && wrap === undefined && !gradient && !stretch;
    if (!plain || p.stroked || p.angle !== 0 || !(p.a >= 1 && p.a <= LARGEST)) return 0;
    const size = roundLength(p.a, 8), face = this.#faceOf(p.paint, size);
    const rgb = p.colour & 0xffffff;
    for (const label of face.whole) if (label.rgb === rgb && label.text === text) return 0;
    if (face.whole.length < FEW_LABELS) {
      if (inSight) face.whole.push({ text, rgb });
      return 0;
    }
    if (!SIMPLE.test(text)) return 0;
    const { templates, offsets, typesetter } = this, shade = shadeOf(p.colour);
    const anchor = lettering!.align === "center" ? 0.5 : Number(lettering!.align === "right");
    let count = 0, end = 0;
    for (let k = 0, before = 0; k < text.length; k++) {
      const code = text.charCodeAt(k), key = shade << 8 | code;
      end += p.a * typesetter.advanceOf(lettering!, before, code);
      before = code;
      if (code === 32) continue;
      templates[count] = face.templates.get(key) ?? this.#add(face, p, size, key);
      offsets[count++] = end - (1 - anchor) * p.a * typesetter.advanceOf(lettering!, 0, code);
    }
    for (let n = 0; n < count; n++) offsets[n] -= anchor * end;
    return count;
  }

  #faceOf(paint: Paint, size: number): Face {
    if (!this.#faces.has(paint)) this.#faces.set(paint, new Map());
    const sizes = this.#faces.get(paint)!;
    if (!sizes.has(size)) sizes.set(size, { whole: [], drawing: 0, templates: new Map() });
    const face = sizes.get(size)!;
    if (face.drawing !== this.#drawing) face.whole.length = 0;
    face.drawing = this.#drawing;
    return face;
  }

  #add(face: Face, label: Primitive, size: number, key: number): Template {
    const glyph = this.#glyph, grey = key >> 8;
    glyph.reset(label.kind, 0, 0, size, 0);
    glyph.paint = label.paint;
    glyph.content = String.fromCharCode(key & 255);
    glyph.colour = pack(grey, grey, grey, 255);
    const template = this.all.maskOf(glyph);
    face.templates.set(key, template);
    return template;
  }
}

/** Skia makes light text bolder, in eight steps. This is a grey on the same step as a colour. */
function shadeOf(colour: number): number {
  return 54 * (colour & 255) + 183 * (colour >> 8 & 255) + 19 * (colour >> 16 & 255) >> 8 & 0xe0 |
    16;
}
