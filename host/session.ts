import { extname } from "node:path";
import { UsageError } from "../errors/mistake.ts";
import { startRun } from "../instance.ts";
import type { HostOptions, Run, StartOptions } from "../run.ts";
import type { Simulation } from "../simulation.ts";
import { checkTarget } from "./files.ts";
import { chooseLength, type Length, ownTicks, ticksOf } from "./length.ts";
import { readRecording, RecordingFile } from "./recording/file.ts";
import { jsonLine, lengthOf, type RecordingData } from "./recording/format.ts";
import { headerOf, writeEntries } from "./recording/recorder.ts";
import { Replayer } from "./recording/replayer.ts";
import type { Store } from "./live/store.ts";

/** Which run to make, and how long. */
export interface RunSettings extends StartOptions {
  /** The length in ticks. */
  ticks?: number;
  /** The length in simulated seconds. With neither, it is that of a replay, of the simulation, or 10 s. */
  seconds?: number;
  /** A `.jsonl` file to record the run in. */
  record?: string;
  /** A `.jsonl` file to take the seed, the parameters and the input from. */
  replay?: string;
}

/** The options of `save`. They do what the flags of the same names do. */
export interface SaveOptions extends RunSettings {
  /** Simulated seconds to leave out at the start of a GIF, a video or numbered frames. */
  skip?: number;
  /** Frames a second. The default is the simulation's rate, up to 60; a GIF has at most 50. */
  fps?: number;
  /** Pixels of the file for each pixel of the screen. */
  scale?: number;
  /** In a `.csv` file, a row every so many ticks. */
  every?: number;
  /** In a `.csv` file, the rows of this `sim.table` in place of the measures. */
  table?: string;
}

/** Shows a hint about a view in the terminal. */
export function printHint({ message, stack = "" }: Error): void {
  const place = stack.match(/^\s+at .*/m)?.[0] ?? "";
  console.error(`Hint: ${message}\n${place}`);
}

/** Starts the runs of one command, replaying and recording them as its settings say. */
export class Session implements Disposable {
  /** The recording to replay. */
  readonly recording: RecordingData | undefined;
  /** The file to record in. */
  readonly file: RecordingFile | undefined;
  /** The length in ticks, if one was given or comes from a replay. */
  readonly limit: number | undefined;
  /** The length of a run with no display. */
  readonly length: Length;
  /** The latest run. */
  run: Run | undefined;
  /** Where `sim.saved` is kept. Only a run that is played in a window has one. */
  store: Store | undefined;

  constructor(
    readonly simulation: Simulation,
    readonly settings: RunSettings & { bare?: boolean },
  ) {
    const { record, replay } = settings;
    this.recording = replay === undefined ? undefined : readRecording(replay);
    const { rate } = simulation.options;
    this.limit = ticksOf(settings, rate) ?? (this.recording && lengthOf(this.recording));
    this.length = chooseLength({ ticks: this.limit }, ownTicks(simulation), rate);
    if (record === undefined) return;
    if (extname(record).toLowerCase() !== ".jsonl") {
      throw new UsageError(`Cannot record to ${record}: the name must end in .jsonl.`);
    }
    if (checkTarget(record) === (replay && Deno.realPathSync(replay))) {
      throw new UsageError(`Cannot record to ${record}: it is being replayed.`);
    }
    this.file = new RecordingFile(record);
  }

  /** The length of a run with no display, in ticks. */
  get ticks(): number {
    return this.length.ticks;
  }

  /** Whether the run lasts exactly as long as the recording that it replays. */
  get endsWithRecording(): boolean {
    return this.recording !== undefined &&
      (this.settings.ticks ?? this.settings.seconds) === undefined;
  }

  /** The length of a run with no display, in seconds. */
  get seconds(): number {
    return this.settings.seconds ?? this.ticks / this.simulation.options.rate;
  }

  /** Ends the latest run and starts another. */
  begin(options: HostOptions): Run {
    const { simulation, recording, settings: { seed, params } } = this;
    // A restart repeats the run, also when its seed was picked at random.
    const start = { seed: this.run?.seed ?? seed, params, saved: this.store };
    this.run?.dispose();
    return this.run = recording
      ? new Replayer(simulation, recording, options).run
      : startRun(simulation, { ...options, ...start });
  }

  /**
   * Records the latest run, if the settings ask. It moves an earlier recording aside, so call it
   * after all checks that could refuse the command.
   */
  record(): void {
    const { file } = this, run = this.run!;
    if (!file) return;
    file.begin();
    file.write(jsonLine(headerOf(run)));
    writeEntries(run, (entry) => file.write(jsonLine(entry)));
  }

  [Symbol.dispose](): void {
    try {
      this.run?.dispose();
    } finally {
      this.file?.close();
    }
  }
}
