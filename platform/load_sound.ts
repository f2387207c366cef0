import { mistake } from "../errors/mistake.ts";
import { Clip, type Sound } from "../sound/sound.ts";
import { SAMPLE_RATE, type WebAudio } from "../sound/web_audio.ts";
import { checkSource } from "./assets.ts";
import { browser } from "./graphics.ts";

const call = "loadSound";

class LoadedSound extends Clip {
  constructor(name: string, private readonly samples: Float32Array[]) {
    super(name, samples[0].length);
  }

  channels(): Float32Array[] {
    return this.samples;
  }
}

/** The bytes of a file, and the Web Audio implementation to decode them with. */
async function open(source: string | URL, name: string): Promise<[ArrayBuffer, WebAudio]> {
  if (browser) {
    const response = await fetch(browser.packedUrl(source) ?? source).catch(() => undefined);
    if (response?.ok) return [await response.arrayBuffer(), globalThis as unknown as WebAudio];
    throw mistake(call, `this page does not hold ${name}. Load it before calling run.`);
  }
  // A page is bundled without "*/platform/audio.ts", so this import names its own folder.
  const { loadWebAudio, readSource } = await import("../platform/audio.ts");
  const { bytes } = await readSource(call, source);
  return [bytes.slice().buffer, await loadWebAudio()];
}

/**
 * Loads a WAV, MP3, Ogg Vorbis or FLAC file, for `sim.play`. Await it as you would `loadImage`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { loadSound, simulation, start } from "../mod.ts";
 *
 * const beep = await loadSound("beep.wav");
 * const instance = start(simulation({}, (sim) => sim.play(beep, { volume: 0.5 })));
 * assert.equal(instance.sounds[0].sound, beep);
 * ```
 */
export async function loadSound(source: string | URL): Promise<Sound> {
  checkSource(call, source);
  const name = String(source).replace(/^data:.*/s, "data").replace(/.*[/\\]/s, "");
  const [bytes, { OfflineAudioContext }] = await open(source, name);
  const decoder = new OfflineAudioContext(2, 1, SAMPLE_RATE);
  // Decoding takes the bytes away, so look at them first.
  const isOgg = new TextDecoder().decode(bytes.slice(0, 4)) === "OggS";
  const decoded = await decoder.decodeAudioData(bytes).catch(() => undefined);
  if (!decoded && isOgg && browser) {
    throw mistake(call, `this browser cannot decode the Ogg file ${name}. All can decode MP3.`);
  }
  if (!decoded?.length) throw mistake(call, `${name} is not a WAV, MP3, Ogg Vorbis or FLAC sound.`);
  const { numberOfChannels: count } = decoded;
  if (count > 2) throw mistake(call, `${name} has ${count} channels. Save it as mono or stereo.`);
  return new LoadedSound(
    name,
    Array.from({ length: count }, (_, channel) => decoded.getChannelData(channel).slice()),
  );
}
