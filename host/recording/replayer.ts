import { whole } from "../../errors/checks.ts";
import { HostError, show, UsageError } from "../../errors/mistake.ts";
import { Engine, type EngineOptions } from "../../instance.ts";
import { feed } from "../../input/queue.ts";
import type { Simulation } from "../../simulation.ts";
import { checksum, differenceOf } from "./checksum.ts";
import { describe, diverged } from "./divergence.ts";
import { type Header, lengthOf, optionsOf, type Tape } from "./format.ts";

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

/** An instance that is fed a recording's input as it is stepped, and stops if it strays from it. */
export class Replayer<State = unknown> extends Engine<State> {
  /** The tick that the recording reaches. */
  readonly length: number;
  readonly #tape: Tape;
  #next = 0;
  #agreed = -1;
  #following = true;

  private constructor(simulation: Simulation<State>, tape: Tape, drawn: boolean) {
    super(simulation, optionsOf(tape.header), drawn);
    this.#tape = tape;
    this.length = lengthOf(tape);
  }

  static start<State>(simulation: Simulation<State>, tape: Tape, drawn = true): Replayer<State> {
    checkProgram(simulation, tape.header);
    let replayer: Replayer<State> | undefined;
    try {
      replayer = new Replayer(simulation, tape, drawn);
      replayer.#verify();
      return replayer;
    } catch (error) {
      replayer?.dispose();
      throw error instanceof UsageError
        ? diverged(tape.header, 0, -1, error.message.slice(0, -1))
        : error;
    }
  }

  /** Whether the recording has more to give. */
  get replaying(): boolean {
    return this.#following && this.clock.count < this.length;
  }

  /** Leaves the rest of the recording, so that the run can go its own way from here. */
  branch(): void {
    this.#following = false;
  }

  override step(n = 1): void {
    whole("instance.step", "n", n);
    const { entries } = this.#tape;
    for (; n > 0 && this.replaying && !this.stopped; n--) {
      const tick = this.clock.count + 1;
      while (entries[this.#next]?.tick === tick && entries[this.#next].input) this.#feed(tick);
      super.step();
      this.#verify();
    }
    super.step(n);
  }

  #feed(tick: number): void {
    try {
      feed(this.input, this.#tape.entries[this.#next++].input!);
    } catch (error) {
      throw this.#stray(tick, (error as Error).message.slice(0, -1));
    }
  }

  #verify(): void {
    const { entries } = this.#tape, tick = this.clock.count;
    for (; entries[this.#next]?.tick === tick; this.#next++) {
      const entry = entries[this.#next];
      if (entry.error !== undefined) {
        // The tick has gone well, so if the error is still there, it is in a draw function.
        this.stage.refresh();
        throw this.#stray(
          tick,
          `the recorded run failed here with ${show(entry.error)}, and this one did not`,
        );
      }
      this.#compare(tick, entry.checksum!);
      this.#agreed = tick;
    }
    if (this.stopped && tick < this.length) {
      throw this.#stray(tick, `it stopped, and the recorded run went on to tick ${this.length}`);
    }
  }

  #compare(tick: number, recorded: string): void {
    const { version } = this.#tape.header, present = checksum(this, version);
    if (present === recorded) return;
    if (version === 1) throw this.#stray(tick, "its state differs from the recorded one");
    const difference = differenceOf(this, present, recorded);
    const error = this.#stray(tick, describe(difference));
    // A page knows no lines, but its server finds them from the stack.
    difference.members[0]?.origin.blame(() => {
      throw error;
    });
    throw error;
  }

  #stray(tick: number, what: string): HostError {
    this.stop();
    return diverged(this.#tape.header, tick, this.#agreed, what);
  }
}

/** Starts a run from a recording, or from a seed and parameters. */
export function startRun(simulation: Simulation, from: Tape | EngineOptions, drawn = true): Engine {
  if ("header" in from) return Replayer.start(simulation, from, drawn);
  return new Engine(simulation, from, drawn);
}
