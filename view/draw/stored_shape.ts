import { Content } from "../list/content.ts";
import type { DisplayList } from "../list/display_list.ts";
import { CLIPS, INKED } from "../list/head.ts";
import { KINDS } from "../list/kinds.ts";
import { Primitive } from "../list/primitive.ts";

/** A picture that was drawn once, for `pen.stamp` or a group's `clip`. */
export interface Shape {
  /** How many fills and strokes it has. */
  readonly parts: number;
}

/** The object behind a `Shape`. */
export class StoredShape extends Content {
  readonly parts: number;
  /**
   * Whether no part has a colour of its own, so that one mask serves as its sprite in any colour.
   */
  readonly colourless: boolean = true;
  /** Whether any part has a blend other than `normal`. */
  readonly blends: boolean = false;
  /** Whether it is one fill or stroke, so that fading the whole and fading each part agree. */
  readonly single: boolean;

  constructor(readonly list: DisplayList) {
    super();
    this.parts = list.length;
    this.single = list.length <= 1;
    for (let i = 0, part = new Primitive(); i < list.length; i++) {
      const { head, kind, blend, content: inner } = list.read(i, part);
      this.colourless &&= (head & (INKED | CLIPS)) === INKED && KINDS[kind].sprite === "mask";
      this.blends ||= blend !== 0 || inner instanceof StoredShape && inner.blends;
      if (inner instanceof StoredShape) this.single &&= inner.single;
    }
  }

  override get bytes(): number {
    return 2 * this.list.bytes + 1000;
  }

  override equals(other: Content): boolean {
    if (!(other instanceof StoredShape) || other.parts !== this.parts) return false;
    for (let i = 0; i < this.parts; i++) if (!this.list.alike(i, other.list, i)) return false;
    return true;
  }
}
