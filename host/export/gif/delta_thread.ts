// What turns painted frames into the input of an encoder, on the main thread or on its own.

import { answerInThread } from "../../../platform/thread.ts";
import type { Area } from "../../../view/render/damage.ts";
import { Patcher } from "./deltas.ts";
import { YuvFrame } from "../video/yuv.ts";

const CONVERTERS = { patches: Patcher, yuv: YuvFrame };
export type Kind = keyof typeof CONVERTERS;
export type Converted<K extends Kind> = ReturnType<InstanceType<typeof CONVERTERS[K]>["next"]>;

export interface Converter<Result = unknown> {
  /** All that it remembers, as plain data. Its constructor takes this after the size. */
  readonly state: unknown;
  /** Converts a frame that differs from the last only in these areas. */
  next(pixels: Int32Array, repainted: readonly Area[]): Result;
}

/** The arguments with which a converter is made. */
interface ConverterOptions {
  kind: Kind;
  width: number;
  height: number;
  state?: unknown;
}

export function makeConverter({ kind, width, height, state }: ConverterOptions): Converter {
  return new CONVERTERS[kind](width, height, state as never);
}

/** A frame for the thread. The first has `options`, which carry over the state of the converter. */
export interface Question {
  options?: ConverterOptions;
  pixels: Int32Array<ArrayBuffer>;
  repainted: readonly Area[];
}

/** The pixels come back, to be used again. */
export interface Answer {
  pixels: Int32Array<ArrayBuffer>;
  result: unknown;
}

export const MODULE: string = import.meta.url;

let converter: Converter;
answerInThread<Question, Answer>(MODULE, ({ options, pixels, repainted }) => {
  if (options) converter = makeConverter(options);
  return [{ pixels, result: converter.next(pixels, repainted) }, [pixels.buffer]];
});
