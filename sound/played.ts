import { finite } from "../errors/checks.ts";
import type { Clock } from "../scheduler/clock.ts";
import type { Clip, Sound } from "./sound.ts";
import { SAMPLE_RATE } from "./web_audio.ts";

/** One call of `sim.play`. */
export interface Played {
  /** What was played. */
  readonly sound: Sound;
  /** When it began, in the run's seconds. */
  readonly time: number;
  /** Multiplies its loudness. Assign to it, or have `sim.animate` fade it. */
  volume: number;
  /** Multiplies its speed and its pitch. */
  readonly rate: number;
  /** Whether it repeats until it is stopped. */
  readonly loop: boolean;
  /** When it was stopped, if it has been. */
  readonly stoppedAt: number | undefined;
  /** Holds it where it is. */
  pause(): void;
  /** Has it go on from where it was paused. */
  resume(): void;
  /** Silences it for good. */
  stop(): void;
}

/** A stretch of a sound with no pause in it. Times are the run's seconds. */
export class Cue {
  /** When it was cut short, if it has been. */
  stoppedAt: number | undefined;
  /** Each time that its volume was set, from its start on. Only a mix needs more than the first. */
  readonly volumes: { time: number; volume: number }[];

  /** `skipped` is how long the sound had played before. */
  constructor(readonly played: Playing, readonly time: number, readonly skipped: number) {
    this.volumes = [{ time, volume: played.volume }];
  }

  /** When it falls silent, unless it is cut short sooner. */
  get end(): number {
    return Math.min(this.time + lengthOf(this.played) - this.skipped, this.stoppedAt ?? Infinity);
  }
}

function lengthOf({ loop, sound, rate }: Playing): number {
  return loop ? Infinity : sound.length / SAMPLE_RATE / rate;
}

/** Where a sound's cues go. */
interface Track {
  readonly keepsAll: boolean;
  now(): number;
  add(cue: Cue): void;
}

/** The object behind a `Played`. */
export class Playing implements Played {
  stoppedAt: number | undefined;
  readonly #track: Track;
  readonly #clock: Clock;
  /** The stretch that is sounding, if any, and how long it had played before that. */
  #cue: Cue | undefined;
  #elapsed = 0;
  #paused = false;

  constructor(
    readonly sound: Clip,
    readonly time: number,
    public volume: number,
    readonly rate: number,
    readonly loop: boolean,
    track: Track,
    clock: Clock,
  ) {
    this.#track = track;
    this.#clock = clock;
    // It stays a field of the object's own, so that `instance.sounds` shows it.
    Object.defineProperty(this, "volume", {
      get: () => volume,
      set: (to) => {
        clock.checkChange("setting a sound's volume");
        // An ease that overshoots may take it under 0.
        volume = Math.max(0, finite("sim.play", "volume", to));
        if (track.keepsAll) this.#cue?.volumes.push({ time: track.now(), volume });
      },
    });
    this.#sound(clock.closing ? !loop : !clock.halted);
  }

  pause(): void {
    this.#clock.checkChange("pausing a sound");
    this.#paused = true;
    this.#sound(false);
  }

  resume(): void {
    this.#clock.checkChange("resuming a sound");
    this.#paused = false;
    this.followScene();
  }

  stop(): void {
    this.#clock.checkChange("stopping a sound");
    this.#sound(false);
    this.stoppedAt ??= this.#track.now();
  }

  /** It stands still with its scene. When that ends, it rings out if it is sounding and no loop. */
  followScene(): void {
    const { closing, halted } = this.#clock;
    if (!closing) this.#sound(!this.#paused && !halted);
    else if (this.loop || !this.#cue) this.stop();
  }

  isOver(): boolean {
    if (this.stoppedAt !== undefined) return true;
    return this.#cue ? this.#cue.end <= this.#track.now() : this.#elapsed >= lengthOf(this);
  }

  #sound(on: boolean): void {
    const cue = this.#cue, now = this.#track.now();
    if (on && !cue && this.stoppedAt === undefined && this.#elapsed < lengthOf(this)) {
      this.#track.add(this.#cue = new Cue(this, now, this.#elapsed));
    } else if (!on && cue) {
      this.#elapsed += now - cue.time;
      cue.stoppedAt = now;
      this.#cue = undefined;
    }
  }
}
