import { Opaque } from "../model/change/values.ts";

/** Something to give to `sim.play`, from `tone` or `loadSound`. */
export interface Sound {
  /** The name of its file, or a tone's pitch, as in `"440 Hz"`. */
  readonly name: string;
}

/** The object behind a `Sound`. */
export abstract class Clip extends Opaque implements Sound {
  /** Whether the program has made any sound, so that a host can open its audio output early. */
  static made = false;

  /** `length` is in samples. Decoders disagree on the length, so it must never reach a run's state. */
  constructor(readonly name: string, readonly length: number) {
    super();
    Clip.made = true;
  }

  /** The samples of its one or two channels, from -1 to 1. */
  abstract channels(): readonly Float32Array[];
}
