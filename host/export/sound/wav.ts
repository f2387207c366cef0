import { Buffer } from "node:buffer";
import { HostError } from "../../../errors/mistake.ts";
import { SAMPLE_RATE } from "../../../sound/web_audio.ts";
import { mix } from "./mixer.ts";
import type { Sink, SinkOptions } from "../sink.ts";

/** Bytes for a left and a right sample. */
const PAIR = 4;
/** The format counts its bytes in 32 bits. */
const MAX_HOURS = 6;

function headerFor(bytes: number): Uint8Array {
  const header = Buffer.alloc(44);
  header.write("RIFF....WAVEfmt ");
  header.writeUInt32LE(36 + bytes, 4);
  header.writeUInt32LE(16, 16); // The length of this part
  header.writeUInt16LE(1, 20); // Plain samples
  header.writeUInt16LE(2, 22); // Channels
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * PAIR, 28);
  header.writeUInt16LE(PAIR, 32);
  header.writeUInt16LE(16, 34); // Bits a sample
  header.write("data", 36);
  header.writeUInt32LE(bytes, 40);
  return header;
}

/** A run's sound alone. */
export function wav({ run, staged, path, start }: SinkOptions): Sink {
  return {
    finish(seconds) {
      if (seconds > 3600 * MAX_HOURS) {
        throw new HostError(`Cannot write ${path}: a .wav file holds at most ${MAX_HOURS} hours.`);
      }
      const file = staged.open(path);
      file.append(headerFor(PAIR * Math.max(0, Math.round(seconds * SAMPLE_RATE))));
      for (const block of mix(run.soundtrack.cues, start, seconds)) file.append(block);
    },
  };
}
