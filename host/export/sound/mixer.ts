import type { Clip } from "../../../sound/sound.ts";
import type { Cue } from "../../../sound/played.ts";
import { SAMPLE_RATE } from "../../../sound/web_audio.ts";

/** Samples of each channel that are mixed at a time. */
const BLOCK = 16_384;
/** Samples over which a sound that is cut short dies away, since a sudden end clicks. */
const RELEASE = 240;

/** A cue, with its times as numbers of samples from the start of the mix. */
interface Voice {
  readonly cue: Cue;
  readonly channels: readonly Float32Array[];
  readonly first: number;
  readonly end: number;
  readonly stop: number;
  /** The changes of volume that are still to come, last first. */
  readonly changes: { at: number; volume: number }[];
  /** The volume that was last set, and the one that has been reached on the way there. */
  target: number;
  volume: number;
}

/** Adds a voice to a block of left and right samples that begins at sample `offset`. */
function addVoice(block: Float32Array, offset: number, voice: Voice): void {
  const { cue, first, stop, changes } = voice, { rate, loop, sound: { length } } = cue.played;
  const origin = first - cue.skipped * SAMPLE_RATE;
  const [left, right = left] = voice.channels, end = Math.min(voice.end, offset + block.length / 2);
  for (let n = Math.max(first, offset); n < end; n++) {
    while (changes.length > 0 && changes.at(-1)!.at <= n) voice.target = changes.pop()!.volume;
    // A sudden change of volume clicks too.
    const volume = voice.volume += (voice.target - voice.volume) /
      (n > Math.max(first, 0) ? RELEASE / 5 : 1);
    let place = (n - origin) * rate;
    if (loop) place -= length * Math.floor(place / length);
    const here = Math.floor(place), between = place - here;
    if (here >= length) continue;
    const next = here + 1 < length ? here + 1 : loop ? 0 : here;
    const gain = n < stop ? volume : volume * (1 - (n - stop) / RELEASE), at = 2 * (n - offset);
    block[at] += gain * (left[here] + between * (left[next] - left[here]));
    block[at + 1] += gain * (right[here] + between * (right[next] - right[here]));
  }
}

/** The cues that can be heard in so many seconds from `start`. */
export function heardIn(cues: readonly Cue[], start: number, seconds: number): Cue[] {
  return cues.filter(({ time, end }) => time < start + seconds && end > Math.max(start, time));
}

/** So many seconds of a soundtrack from `start`, in blocks of 16-bit left and right samples. */
export function* mix(cues: readonly Cue[], start: number, seconds: number): Generator<Uint8Array> {
  const sampleAt = (time: number): number => Math.round((time - start) * SAMPLE_RATE);
  const heard = heardIn(cues, start, seconds), total = Math.round(seconds * SAMPLE_RATE);
  let voices: Voice[] = [], next = 0;
  for (let offset = 0; offset < total; offset += BLOCK) {
    const known = new Map<Clip, Voice["channels"]>(
      voices.map((v) => [v.cue.played.sound, v.channels]),
    );
    for (; next < heard.length && sampleAt(heard[next].time) < offset + BLOCK; next++) {
      const cue = heard[next],
        channels = known.get(cue.played.sound) ?? cue.played.sound.channels();
      known.set(cue.played.sound, channels);
      const first = sampleAt(cue.time), stop = sampleAt(cue.stoppedAt ?? Infinity);
      const changes = cue.volumes.map(({ time, volume }) => ({ at: sampleAt(time), volume }))
        .reverse();
      const end = sampleAt(cue.end) + RELEASE;
      voices.push({ cue, channels, first, stop, end, changes, target: 0, volume: 0 });
    }
    const block = new Float32Array(2 * Math.min(BLOCK, total - offset));
    for (const voice of voices) addVoice(block, offset, voice);
    voices = voices.filter(({ end }) => end > offset + BLOCK);
    const samples = new Int16Array(block.length);
    for (let i = 0; i < block.length; i++) {
      samples[i] = Math.round(32767 * Math.max(-1, Math.min(1, block[i])));
    }
    yield new Uint8Array(samples.buffer);
  }
}
