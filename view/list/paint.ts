import type { Stretch } from "./stretch.ts";

/** A number grows and shrinks with the zoom. A string such as `"2px"` does not. */
export type Length = number | `${number}px`;

/** A gradient. In a paint, its points are counted from the primitive's centre. */
export interface Shading {
  readonly key: string;
  /** Whether it spreads from the first point, with `x2` as its radius. */
  readonly radial: boolean;
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
  readonly stops: readonly { at: number; colour: number }[];
  /** The same colours between other points. */
  movedTo(x1: number, y1: number, x2: number, y2: number): Shading;
}

/** A font and an anchor. */
export interface Lettering {
  readonly key: string;
  readonly align: "left" | "center" | "right";
  readonly baseline: "top" | "middle" | "alphabetic" | "bottom";
  /** Whether it names only families such as `serif`, whose letters have no colours of their own. */
  readonly generic: boolean;
  /** The value for a canvas's `font`. */
  css(pixels: number): string;
  /** Stops the run if the machine has none of its families. */
  check(has: (family: string) => boolean): void;
}

/** The fields of a paint. Each is a plain value, or an object with a `key` that equal ones share. */
export interface PaintFields {
  gradient: Shading;
  dash: { readonly key: string; readonly lengths: readonly Length[] };
  /** Whether a stroke stops square at its end points. */
  flat: boolean;
  corner: Length;
  /** The length of an arrow's head. */
  head: Length;
  lettering: Lettering;
  /** The width at which a text wraps, as a multiple of its size. */
  wrap: number;
  /** About the centre, before the primitive's own angle. */
  stretch: Stretch;
  /** Whether the stroke keeps an even width in spite of the stretch. */
  evenLine: boolean;
}

type Field = keyof PaintFields;

/** The table of interned paints is emptied between drawings, once it has more than this. */
const REMEMBERED = 20_000;

const parents: Paint[] = [];
let made = 0, remembered = 0;

/**
 * All that a primitive's look depends on, beyond a colour, a blend and a line width. Paints are
 * interned: the same fields, set in the same order, give the same object.
 */
export class Paint {
  /** A number that is unique to this paint, for hashing. */
  readonly id: number = made++;
  #children: Partial<Record<Field, Map<unknown, Paint>>> | undefined;

  constructor(readonly fields: Readonly<Partial<PaintFields>>) {}

  /** This paint with one field changed. */
  with<F extends Field>(field: F, value: PaintFields[F] | undefined): Paint {
    if (value === undefined && this.fields[field] === undefined) return this;
    const key = typeof value === "object" ? value.key : value;
    return this.#children?.[field]?.get(key) ?? this.#add(field, key, value);
  }

  /** Whether it looks the same as another, which may date from before the last `Paint.trim`. */
  equals(other: Paint): boolean {
    const keyOf = (value: unknown): unknown => Object(value).key ?? value;
    return Object.keys({ ...this.fields, ...other.fields }).every((field) =>
      keyOf(this.fields[field as Field]) === keyOf(other.fields[field as Field])
    );
  }

  /**
   * Empties the table of interned paints if it is large, for programs that make new ones for ever.
   */
  static trim(most: number = REMEMBERED): void {
    if (remembered <= most) return;
    for (const parent of parents.splice(0)) parent.#children = undefined;
    remembered = 0;
  }

  #add(field: Field, key: unknown, value: unknown): Paint {
    Paint.trim(20 * REMEMBERED);
    const fields = { ...this.fields, [field]: value };
    const empty = Object.values(fields).every((each) => each === undefined);
    const paint = empty ? PLAIN : new Paint(fields);
    if (!this.#children) parents.push(this);
    ((this.#children ??= {})[field] ??= new Map()).set(key, paint);
    remembered++;
    return paint;
  }
}

export const PLAIN: Paint = new Paint({});
