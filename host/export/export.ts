import { extname } from "node:path";
import { LIMITS } from "../../errors/limits.ts";
import { count, HostError, UsageError } from "../../errors/mistake.ts";
import { loadGraphics } from "../../platform/graphics.ts";
import { pictureSize } from "../../view/render/renderer.ts";
import { checkTarget, StagedFiles } from "../files.ts";
import { Interrupt } from "../cli/interrupt.ts";
import { Stepper } from "../cli/stepper.ts";
import { awaitLateCalls, type Ending, endingOf } from "../length.ts";
import { printHint, type SaveOptions, type Session } from "../session.ts";
import { type Format, formatOf } from "./formats.ts";

/** Which part of a run a file holds. */
interface Span {
  /** Its first and last ticks. */
  first: number;
  last: number;
  seconds: number;
  fps: number;
  /** How many frames, or 0 in a format that has none. */
  frames: number;
}

function spanOf(session: Session, format: Format, options: SaveOptions): Span {
  const { rate } = session.simulation.options, { skip = 0 } = options;
  const { defaultFps = rate, maxFps = Infinity } = format;
  const fps = Math.min(options.fps ?? Math.min(rate, defaultFps), maxFps);
  // A replay keeps its own end. Any other length counts from the first tick that is shown.
  const first = Math.round(skip * rate);
  const last = session.ticks + (session.endsWithRecording ? 0 : first);
  const seconds = session.endsWithRecording ? (last - first) / rate : session.seconds;
  if (first > last) {
    throw new UsageError(`Cannot skip ${skip} s of a recording that lasts ${session.seconds} s.`);
  }
  const frames = format.defaultFps ? Math.max(1, Math.round(seconds * fps)) : 0;
  if (skip > 0 && frames === 0 && !format.hasSound) {
    throw new UsageError("--skip goes with a GIF, a video, a sound or numbered frames.");
  }
  if (frames > LIMITS.frames && frames < Infinity) {
    throw new UsageError(
      `That would be ${count(frames)} frames, and the limit is ${count(LIMITS.frames)}.`,
    );
  }
  return { first, last, seconds, fps, frames };
}

/**
 * Runs a session with no display, and writes it to a file whose extension says how. It resolves to
 * how the run ended, or for a page to undefined.
 */
export async function exportTo(
  session: Session,
  file: string,
  options: SaveOptions,
): Promise<Ending | undefined> {
  const { scale = 1, every, table } = options, extension = extname(file).toLowerCase();
  if ((every ?? table) !== undefined && extension !== ".csv") {
    throw new UsageError(`--${every ? "every" : "table"} goes with a .csv file, or with a sweep.`);
  }
  if (extension === ".html") {
    await (await import("./page.ts")).page(session, file);
    return undefined;
  }
  const format = formatOf(file), path = checkTarget(file), drawn = !format.noPicture;
  const { first, last, seconds, fps, frames } = spanOf(session, format, options);
  const { rate } = session.simulation.options;
  if (drawn) {
    // This refuses a picture that is too large.
    pictureSize(session.simulation.options, scale);
    await loadGraphics();
  }
  const run = session.begin({ drawn, headless: true, onHint: printHint });
  run.soundtrack.keepsAll = format.hasSound ?? false;
  using interrupt = new Interrupt();
  using stepper = new Stepper(run, last, interrupt);
  using staged = new StagedFiles(path);
  const sampling = { every: options.fps ? Math.max(1, rate / options.fps) : every, table };
  const start = first / rate;
  const sink = await format.open({ run, staged, path, fps, scale, start, sampling });
  let ending: Ending;
  try {
    session.record();
    for (let frame = 0; frame < frames; frame++) {
      // Ticks since the first frame. The small margin keeps rounding from losing a whole one.
      const elapsed = frame * rate / fps + 1e-6;
      await stepper.until(first + Math.floor(elapsed));
      if (frame > 0 && run.stopped && first + elapsed >= run.tick) break;
      if (frame === LIMITS.frames) {
        throw new HostError(`The run has not stopped within the limit of ${count(frame)} frames.`);
      }
      await sink.frame!();
    }
    await stepper.until(last);
    ending = endingOf(run);
    await sink.finish(Math.min(seconds, (run.tick - first) / rate));
    run.stage.hints?.atEnd();
    await awaitLateCalls(run);
    await interrupt.check();
  } catch (error) {
    // Ctrl-C reaches ffmpeg too. Report the interruption, not the error of ffmpeg.
    await interrupt.check();
    throw error;
  } finally {
    await sink.close?.();
  }
  sink.beforePublish?.();
  staged.publish();
  return ending;
}
