import type { Clip } from "../../sound/sound.ts";
import type { Cue } from "../../sound/played.ts";
import { type AudioOutput, SAMPLE_RATE, type SampleBuffer } from "../../sound/web_audio.ts";
import type { Player } from "./player.ts";

/** Seconds over which a sound that is cut short dies away, since a sudden end clicks. */
const RELEASE = 0.02;
/** The size of the cache of audio buffers. A program may make a new tone for each hit. */
const MAX_BUFFERS = 64;

/** A cue that is sounding. */
interface Voice {
  /** Takes on the cue's present volume. */
  followVolume(): void;
  silence(): void;
}

/** Plays a run's sounds as it goes, for a window or a page. */
export class Speaker {
  /** Where the sound goes. Without an output, cues are tracked in silence. */
  output: AudioOutput | undefined;
  /** Each cue that has not ended, with its voice if it is sounding. */
  readonly #current = new Map<Cue, Voice | undefined>();

  readonly #buffers = new Map<Clip, SampleBuffer>();
  #run: Player["run"] | undefined;
  #speed = 1;

  /** Call it after each frame's ticks. Sounds that were under way go on from where the run is. */
  follow({ run, speed, paused, ended }: Player, audible = true): void {
    const current = this.#current, output = audible && !paused ? this.output : undefined;
    if (!output || run !== this.#run || speed !== this.#speed) this.silenceAll();
    if (run !== this.#run) current.clear();
    this.#run = run;
    this.#speed = speed;

    const now = run.tick / run.simulation.options.rate, fresh = run.soundtrack.cues.splice(0);
    for (const [cue, voice] of current) {
      // When the run ends, its last sounds ring out, but no loop goes on.
      const cutShort = cue.stoppedAt !== undefined || ended && cue.played.loop;
      if (cutShort) voice?.silence();
      if (cutShort || cue.end <= now) current.delete(cue);
      else if (voice) voice.followVolume();
      else if (output && !ended) {
        current.set(cue, this.#start(output, cue, 0, now - cue.time));
      }
    }
    for (const cue of fresh) {
      // The sounds of one frame keep the intervals between them.
      const delay = (cue.time - fresh[0].time) / speed;
      current.set(
        cue,
        output && cue.end > cue.time ? this.#start(output, cue, delay, 0) : undefined,
      );
    }
  }

  /** Silences all until the next `follow`. */
  silenceAll(): void {
    for (const [cue, voice] of this.#current) {
      voice?.silence();
      this.#current.set(cue, undefined);
    }
  }

  /** Starts a cue after `delay` real seconds, as it is `elapsed` simulated seconds in. */
  #start(output: AudioOutput, cue: Cue, delay: number, elapsed: number): Voice {
    const source = output.createBufferSource(), volume = output.createGain();
    source.buffer = this.#bufferOf(output, cue.played.sound);
    source.loop = cue.played.loop;
    source.playbackRate.value = cue.played.rate * this.#speed;
    let level = volume.gain.value = cue.played.volume;
    source.connect(volume);
    volume.connect(output.destination);
    source.start(
      output.currentTime + delay,
      (cue.skipped + elapsed) * cue.played.rate % (cue.played.sound.length / SAMPLE_RATE),
    );
    return {
      followVolume(): void {
        if (level === cue.played.volume) return;
        volume.gain.setTargetAtTime(level = cue.played.volume, output.currentTime, RELEASE / 5);
      },
      silence(): void {
        volume.gain.setTargetAtTime(0, output.currentTime, RELEASE / 5);
        source.stop(output.currentTime + RELEASE);
      },
    };
  }

  #bufferOf(output: AudioOutput, sound: Clip): SampleBuffer {
    let buffer = this.#buffers.get(sound);
    if (buffer) return buffer;
    const channels = sound.channels();
    buffer = output.createBuffer(channels.length, sound.length, SAMPLE_RATE);
    channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
    if (this.#buffers.size === MAX_BUFFERS) this.#buffers.clear();
    this.#buffers.set(sound, buffer);
    return buffer;
  }
}
