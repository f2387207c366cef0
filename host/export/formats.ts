// The kinds of file that a run can be written to. Each one's code loads when it is used.

import { extname } from "node:path";
import { likeliest } from "../../errors/checks.ts";
import { UsageError } from "../../errors/mistake.ts";
import { FRAME_NUMBER, type Sink, type SinkOptions } from "./sink.ts";

export interface Format {
  /** Only for a format with frames: its frames a second by default, unless the rate is lower. */
  defaultFps?: number;
  /** The most frames a second that the format allows. */
  maxFps?: number;
  noPicture?: boolean;
  hasSound?: boolean;
  open(options: SinkOptions): Promise<Sink>;
}

const stills = () => import("./stills.ts"), video = () => import("./video/video.ts");

const FORMATS: Record<string, Format> = {
  ".png": { open: async (options) => (await stills()).png(options) },
  ".svg": { open: async (options) => (await stills()).vectors("svg", options) },
  ".pdf": { open: async (options) => (await stills()).vectors("pdf", options) },
  ".gif": {
    defaultFps: 50,
    maxFps: 50,
    open: async (options) => (await import("./gif/gif.ts")).gif(options),
  },
  ".mp4": {
    hasSound: true,
    defaultFps: 60,
    open: async (options) => (await video()).video("mp4", options),
  },
  ".webm": {
    hasSound: true,
    defaultFps: 60,
    open: async (options) => (await video()).video("webm", options),
  },
  ".wav": {
    hasSound: true,
    noPicture: true,
    open: async (options) => (await import("./sound/wav.ts")).wav(options),
  },
  ".csv": { noPicture: true, open: async (options) => (await import("./table.ts")).table(options) },
};

/** A PNG for each frame. */
const NUMBERED: Format = {
  defaultFps: 60,
  open: async (options) => (await stills()).frames(options),
};

/** The format that a name asks for. A page is not made from a run, so it has none. */
export function formatOf(file: string): Format {
  const extension = extname(file).toLowerCase(), known = [...Object.keys(FORMATS), ".html"];
  if (extension === ".png" && FRAME_NUMBER.test(file)) return NUMBERED;
  if (known.includes(extension)) return FORMATS[extension];
  const guess = likeliest(extension, known);
  const mend = guess ? `Did you mean ${guess}?` : `Use one of: ${known.join(" ")}.`;
  const kind = extension || "a name with no extension";
  throw new UsageError(`Cannot write ${file}: ${kind} is not a known format. ${mend}`);
}
