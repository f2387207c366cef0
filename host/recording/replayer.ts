import { HostError, show, UsageError } from "../../errors/mistake.ts";
import { feed } from "../../input/queue.ts";
import { startRun } from "../../instance.ts";
import type { HostOptions, Run } from "../../run.ts";
import type { Simulation } from "../../simulation.ts";
import { checksum, differenceOf } from "./checksum.ts";
import { describe, diverged } from "./divergence.ts";
import { type Header, lengthOf, type Tape } from "./format.ts";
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
  /** The tick that the recording reaches. */
  readonly length: number;
  readonly #tape: Tape;
  /** The index of the next entry. */
  #next = 0;
  /** The last tick whose checksum matched. */
  #agreed = -1;

  constructor(simulation: Simulation<State>, tape: Tape, options: HostOptions = {}) {
    checkProgram(simulation, tape.header);
    this.#tape = tape;
    this.length = lengthOf(tape);
    let run: Run<State> | undefined;
    try {
      run = this.run = startRun(simulation, { ...options, ...optionsOf(tape.header) });
      this.#verify();
    } catch (error) {
      run?.dispose();
      throw error instanceof UsageError
        ? diverged(tape.header, 0, -1, error.message.slice(0, -1))
        : error;
    }
    run.beforeTick.add(this.#feed);
    run.afterTick.add(this.#verify);
  }

  /** Ignores the rest of the recording, so that the run can take other input from here on. */
  detach(): void {
    this.run.beforeTick.delete(this.#feed);
    this.run.afterTick.delete(this.#verify);
  }

  readonly #feed = (): void => {
    const { entries } = this.#tape, tick = this.run.tick + 1;
    while (entries[this.#next]?.tick === tick && entries[this.#next].input) {
      try {
        feed(this.run.input, entries[this.#next++].input!);
      } catch (error) {
        throw this.#stray(tick, (error as Error).message.slice(0, -1));
      }
    }
  };

  readonly #verify = (): void => {
    const { entries } = this.#tape, { tick } = this.run;
    for (; entries[this.#next]?.tick === tick; this.#next++) {
      const entry = entries[this.#next];
      if (entry.error !== undefined) {
        // The tick has gone well, so if the error is still there, it is in a draw function.
        this.run.stage.refresh();
        throw this.#stray(
          tick,
          `the recorded run failed here with ${show(entry.error)}, and this one did not`,
        );
      }
      this.#compare(tick, entry.checksum!);
      this.#agreed = tick;
    }
    if (this.run.stopped && tick < this.length) {
      throw this.#stray(tick, `it stopped, and the recorded run went on to tick ${this.length}`);
    }
  };

  #compare(tick: number, recorded: string): void {
    const isVersion1 = this.#tape.header.version === 1;
    const present = isVersion1 ? version1Checksum(this.run) : checksum(this.run);
    if (present === recorded) return;
    if (isVersion1) throw this.#stray(tick, "its state differs from the recorded one");
    const difference = differenceOf(this.run, present, recorded);
    const error = this.#stray(tick, describe(difference));
    // A page knows no lines, but its server finds them from the stack.
    difference.members[0]?.origin.blame(() => {
      throw error;
    });
    throw error;
  }

  #stray(tick: number, what: string): HostError {
    this.run.stop();
    return diverged(this.#tape.header, tick, this.#agreed, what);
  }
}
