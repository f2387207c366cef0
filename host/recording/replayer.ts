import { HostError, show, UsageError } from "../../errors/mistake.ts";
import { feed } from "../../input/queue.ts";
import { startRun } from "../../instance.ts";
import type { HostOptions, Run } from "../../run.ts";
import type { Simulation } from "../../simulation.ts";
import { checksum, differenceOf } from "./checksum.ts";
import { describe, diverged } from "./divergence.ts";
import { type Header, lengthOf, type RecordingData } from "./format.ts";
import { version1Checksum, version1Options } from "./version_1.ts";

/** Refuses a recording that some other program made. */
function checkProgram({ options: { title, rate } }: Simulation, header: Header): void {
  if (header.title !== title) {
    throw new HostError(
      `This recording is of ${show(header.title)}, not of this program, ${show(title)}.`,
    );
  }
  if (header.rate === rate) return;
  throw new HostError(
    `This recording has ${header.rate} ticks a second, and the program now has ${rate}.`,
  );
}

/** The options that start a recorded run again. */
function optionsOf(header: Header): HostOptions {
  const { seed, params, saved = {} } = header;
  return { seed, params, saved: new Map(Object.entries(saved)), ...version1Options(header) };
}

/** Starts a recorded run again, feeds it the recorded input, and stops it if it diverges. */
export class Replayer<State = unknown> {
  readonly run: Run<State>;
  /** The last tick to replay. Lower it to let the run take other input from there on. */
  length: number;
  readonly #recording: RecordingData;
  /** The index of the next entry. */
  #next = 0;
  /** The last tick whose checksum matched. */
  #matchedAt = -1;

  constructor(simulation: Simulation<State>, recording: RecordingData, options: HostOptions = {}) {
    checkProgram(simulation, recording.header);
    this.#recording = recording;
    this.length = lengthOf(recording);
    let run: Run<State> | undefined;
    try {
      run = this.run = startRun(simulation, { ...options, ...optionsOf(recording.header) });
      this.#verify();
    } catch (error) {
      run?.dispose();
      throw error instanceof UsageError
        ? diverged(recording.header, 0, -1, error.message.slice(0, -1))
        : error;
    }
    run.beforeTick.add(() => this.run.tick < this.length && this.#feed());
    run.afterTick.add(() => this.run.tick <= this.length && this.#verify());
  }

  #feed(): void {
    const { entries } = this.#recording, tick = this.run.tick + 1;
    while (entries[this.#next]?.tick === tick && entries[this.#next].input) {
      try {
        feed(this.run.input, entries[this.#next++].input!);
      } catch (error) {
        throw this.#stopDiverged(tick, (error as Error).message.slice(0, -1));
      }
    }
  }

  #verify(): void {
    const { entries } = this.#recording, { tick } = this.run;
    for (; entries[this.#next]?.tick === tick; this.#next++) {
      const entry = entries[this.#next];
      if (entry.error !== undefined) {
        // The update did not fail. If the recorded error is still there, a draw function throws it.
        this.run.stage.refresh();
        const what = `the recorded run failed here with ${show(entry.error)}, and this one did not`;
        throw this.#stopDiverged(tick, what);
      }
      this.#compare(tick, entry.checksum!);
      this.#matchedAt = tick;
    }
    if (this.run.stopped && tick < this.length) {
      const what = `it stopped, and the recorded run went on to tick ${this.length}`;
      throw this.#stopDiverged(tick, what);
    }
  }

  #compare(tick: number, recorded: string): void {
    const isVersion1 = this.#recording.header.version === 1;
    const present = isVersion1 ? version1Checksum(this.run) : checksum(this.run);
    if (present === recorded) return;
    if (isVersion1) throw this.#stopDiverged(tick, "its state differs from the recorded one");
    const difference = differenceOf(this.run, present, recorded);
    const error = this.#stopDiverged(tick, describe(difference));
    // Throw from the model's origin, so that a page's server can find its line in the stack.
    difference.members[0]?.origin.blame(() => {
      throw error;
    });
    throw error;
  }

  #stopDiverged(tick: number, what: string): HostError {
    this.run.stop();
    return diverged(this.#recording.header, tick, this.#matchedAt, what);
  }
}
