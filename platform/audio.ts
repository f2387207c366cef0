// Web Audio for Deno. Only programs with sound load this, and a page is bundled without it.

import { WEB_AUDIO } from "../deps/web_audio.ts";
import { HostError } from "../errors/mistake.ts";
import type { AudioOutput, WebAudio } from "../sound/web_audio.ts";
import { importLazily } from "./lazy_package.ts";

export { readSource } from "./read_source.ts";

export function loadWebAudio(): Promise<WebAudio> {
  return importLazily(WEB_AUDIO, "The sound package", "--allow-env --allow-read --allow-ffi");
}

/** Linux's sound library prints a page of complaints when it finds no device. */
function quietenAlsa(): void {
  const { symbols } = Deno.dlopen("libasound.so.2", {
    snd_lib_error_set_handler: { parameters: ["pointer"], result: "i32" },
    // Used as a handler that does nothing. It must be native, since any thread may call it.
    snd_asoundlib_version: { type: "pointer" },
  });
  symbols.snd_lib_error_set_handler(symbols.snd_asoundlib_version);
}

/** The system's sound output, or a sentence that says why there is none. */
export async function openOutput(): Promise<AudioOutput | string> {
  try {
    const { AudioContext } = await loadWebAudio();
    if (Deno.build.os !== "linux") return new AudioContext();
    quietenAlsa();
    // With ALSA, the default buffer is so short that it crackles.
    return new AudioContext({ latencyHint: "playback" });
  } catch (error) {
    return error instanceof HostError ? error.message : "There is no sound device.";
  }
}
