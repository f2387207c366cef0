// The thread of a `DeltaQueue`.

import { answerInThread } from "../../../platform/thread.ts";
import type { Area } from "../../../view/render/damage.ts";
import { type Delta, DeltaFinder } from "./deltas.ts";

export interface Question {
  /** With the first frame: the arguments that make a finder which goes on from the local one. */
  finder?: ConstructorParameters<typeof DeltaFinder>;
  pixels: Int32Array<ArrayBuffer>;
  repainted: readonly Area[];
}

export interface Answer {
  /** The question's buffer, to be used again. */
  pixels: Int32Array<ArrayBuffer>;
  delta: Delta | undefined;
}

export const MODULE: string = import.meta.url;

let finder: DeltaFinder;
answerInThread<Question, Answer>(MODULE, (question) => {
  const { pixels, repainted } = question;
  if (question.finder) finder = new DeltaFinder(...question.finder);
  return [{ pixels, delta: finder.next(pixels, repainted) }, [pixels.buffer]];
});
