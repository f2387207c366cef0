import { Opaque } from "../model/values.ts";
import * as L from "./display_list.ts";

/** The object behind a `Shape`. */
export class RecordedShape extends Opaque {
  readonly parts: number;
  /** Whether it is only outlines with no colour of their own, so that one mask serves any colour. */
  readonly colourless: boolean = true;
  /** Whether a part of it mixes with what is behind the stamp in some unusual way. */
  readonly blends: boolean = false;
  /** Whether it is one fill or stroke, so that fading the whole and fading each part agree. */
  readonly single: boolean;

  constructor(readonly list: L.DisplayList) {
    super();
    this.parts = list.length;
    this.single = list.length <= 1;
    for (let i = 0; i < list.length; i++) {
      const word = 2 * L.STRIDE * i, head = list.words[word + L.HEAD];
      const inner = list.refs[list.words[word + L.REF]];
      this.colourless &&= (head & L.INKED) !== 0 && (head & L.KIND) <= L.PATH;
      this.blends ||= head >> L.BLEND_SHIFT !== 0 || inner instanceof RecordedShape && inner.blends;
      if (inner instanceof RecordedShape) this.single &&= inner.single;
    }
  }
}
