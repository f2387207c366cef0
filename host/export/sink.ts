import type { Run } from "../../run.ts";
import type { StagedFiles } from "../files.ts";
import type { Sampling } from "../csv/sampler.ts";

/** The place in a file's name for the number of a frame, such as `%04d`. */
export const FRAME_NUMBER = /%(\d{0,2})d(?=[^/\\]*$)/;

/** What a sink is to make. */
export interface SinkOptions {
  readonly run: Run;
  readonly staged: StagedFiles;
  /** The absolute path of the result. */
  readonly path: string;
  readonly fps: number;
  readonly scale: number;
  /** The simulated time at which a video or a sound begins. */
  readonly start: number;
  /** Which rows a CSV has. */
  readonly sampling: Sampling;
}

/** Makes one kind of file from a run. */
export interface Sink {
  /** Takes the present picture as the next frame. Only a format with frames has this. */
  frame?(): void | Promise<void>;
  /** Completes the file, for a run that has lasted so many seconds. */
  finish(seconds: number): void | Promise<void>;
  /** Moves or removes earlier files, just before the new ones take their names. */
  beforePublish?(): void;
  /** Frees its resources, whether it has finished or not. */
  close?(): void | Promise<void>;
}
