import { checkBoolean, checkOptions, notNegative, positive, wrong } from "../errors/checks.ts";
import { LIMITS } from "../errors/limits.ts";
import type { Clock } from "../scheduler/clock.ts";
import { type Cue, type Played, Playing } from "./played.ts";
import { Clip, type Sound } from "./sound.ts";

/** The options of `sim.play`. */
export interface PlayOptions {
  /** Multiplies its loudness. The default is 1. */
  volume?: number;
  /** Multiplies its speed and its pitch: 2 is an octave up. The default is 1. */
  rate?: number;
  /** Whether it repeats until it is stopped. */
  loop?: boolean;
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

  /** The sounds of scenes that may still be paused or cut short. */
  #inScenes: Playing[] = [];
  #followAt = MIN_CUES_KEPT;

  /** `now` gives the run's time. */
  constructor(readonly now: () => number) {}

  /** Whether the program has any sound to play. */
  get expected(): boolean {
    return Clip.made;
  }

  play(clock: Clock, sound: Sound, options: PlayOptions = {}): Played {
    const call = "sim.play";
    if (!(sound instanceof Clip)) {
      throw wrong(call, "the sound", "the result of tone(options) or await loadSound(url)", sound);
    }
    checkOptions(call, options, ["volume", "rate", "loop"]);
    const { volume = 1, rate = 1, loop = false } = options;
    notNegative(call, "volume", volume);
    positive(call, "rate", rate);
    const playing = new Playing(
      sound,
      this.now(),
      volume,
      rate,
      checkBoolean(call, "loop", loop),
      this,
      clock,
    );
    if (clock.parent && this.#inScenes.push(playing) > this.#followAt) this.followScenes();
    return playing;
  }

  /** Pauses, resumes or stops the sounds of scenes, to match those scenes. */
  followScenes(): void {
    for (const playing of this.#inScenes) playing.followScene();
    this.#inScenes = this.#inScenes.filter((playing) => !playing.isOver());
    this.#followAt = MIN_CUES_KEPT + 2 * this.#inScenes.length;
  }

  add(cue: Cue): void {
    const { time, played } = cue;
    this.#countAtLatest = time === this.#latestTime ? this.#countAtLatest + 1 : 1;
    this.#latestTime = time;
    if (played.loop || this.#countAtLatest <= LIMITS.chord) this.cues.push(cue);
    if (!this.keepsAll && this.cues.length > this.#pruneAt) {
      this.cues = this.cues.filter(({ end }) => end >= time);
      this.#pruneAt = MIN_CUES_KEPT + 2 * this.cues.length;
    }
  }
}
