import { checkBoolean, checkOptions, notNegative, positive, wrong } from "../errors/checks.ts";
import { LIMITS } from "../errors/limits.ts";
import { forbidInReader } from "../scheduler/reads.ts";
import { Clip, type Sound } from "./sound.ts";
import { SAMPLE_RATE } from "./web_audio.ts";

/** The options of `sim.play`. */
export interface PlayOptions {
  /** Multiplies its loudness. The default is 1. */
  volume?: number;
  /** Multiplies its speed and its pitch: 2 is an octave up. The default is 1. */
  rate?: number;
  /** Whether it repeats until it is stopped. */
  loop?: boolean;
}

/** One call of `sim.play`. */
export interface Played extends Readonly<Required<PlayOptions>> {
  /** What was played. */
  readonly sound: Sound;
  /** When it began, in simulated seconds. */
  readonly time: number;
  /** When it was stopped, if it has been. */
  readonly stoppedAt: number | undefined;
  /** Silences it from now on. */
  stop(): void;
}

/** The object behind a `Played`. */
export class Cue implements Played {
  stoppedAt: number | undefined;
  readonly #now: () => number;

  constructor(
    readonly sound: Clip,
    readonly time: number,
    readonly volume: number,
    readonly rate: number,
    readonly loop: boolean,
    now: () => number,
  ) {
    this.#now = now;
  }

  /** When it falls silent, unless it is stopped sooner. */
  get end(): number {
    const seconds = this.loop ? Infinity : this.sound.length / SAMPLE_RATE / this.rate;
    return Math.min(this.time + seconds, this.stoppedAt ?? Infinity);
  }

  stop(): void {
    forbidInReader("stopping a sound");
    this.stoppedAt ??= this.#now();
  }
}

/** Ended cues are dropped only once there are this many, far more than a speaker lags by. */
const MIN_CUES_KEPT = 1000;

/** What a run has played. It makes no sound itself: a speaker or a mixer reads it. */
export class Soundtrack {
  /** In order of time. A speaker removes the cues that it has taken. */
  cues: Cue[] = [];
  /** Whether cues that have ended are kept, for a mix or for `instance.sounds`. */
  keepsAll = false;
  /** The number of cues at which ended cues are next dropped. */
  #pruneAt = MIN_CUES_KEPT;
  /** The time of the latest cue, and how many began at that very time. */
  #latestTime = -1;
  #countAtLatest = 0;

  constructor(private readonly now: () => number) {}

  /** Whether the program has any sound to play. */
  get expected(): boolean {
    return Clip.made;
  }

  play(sound: Sound, options: PlayOptions = {}): Played {
    const call = "sim.play";
    if (!(sound instanceof Clip)) {
      throw wrong(call, "the sound", "the result of tone(options) or await loadSound(url)", sound);
    }
    checkOptions(call, options, ["volume", "rate", "loop"]);
    const { volume = 1, rate = 1, loop = false } = options, time = this.now();
    notNegative(call, "volume", volume);
    positive(call, "rate", rate);
    const cue = new Cue(sound, time, volume, rate, checkBoolean(call, "loop", loop), this.now);
    this.#countAtLatest = time === this.#latestTime ? this.#countAtLatest + 1 : 1;
    this.#latestTime = time;
    if (loop || this.#countAtLatest <= LIMITS.chord) this.cues.push(cue);
    if (!this.keepsAll && this.cues.length > this.#pruneAt) {
      this.cues = this.cues.filter(({ end }) => end >= time);
      this.#pruneAt = MIN_CUES_KEPT + 2 * this.cues.length;
    }
    return cue;
  }
}
