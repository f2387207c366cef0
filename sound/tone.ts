import { checkOptions, oneOf, positive, wrong } from "../errors/checks.ts";
import { LIMITS } from "../errors/limits.ts";
import { scramble } from "../math/seeds.ts";
import { Clip, type Sound } from "./sound.ts";
import { SAMPLE_RATE } from "./web_audio.ts";

/** The options of `tone`. */
export interface ToneOptions {
  /** The pitch. The default is 440. */
  hz?: number;
  /** The pitch that it glides to by its end. */
  to?: number;
  /** How long it lasts. The default is 0.2. */
  seconds?: number;
  /** The default is `"sine"`. */
  wave?: "sine" | "triangle" | "square" | "saw" | "noise";
}

/** The sample of each waveform at a phase in cycles. Harsher waves are scaled down to sound as loud. */
const WAVES = {
  sine: (cycles: number): number => Math.sin(2 * Math.PI * cycles),
  triangle: (cycles: number): number => 4 * Math.abs((cycles + 0.75) % 1 - 0.5) - 1,
  square: (cycles: number): number => cycles % 1 < 0.5 ? 0.5 : -0.5,
  saw: (cycles: number): number => 1.4 * ((cycles + 0.5) % 1 - 0.5),
  noise: (cycles: number): number => scramble(Math.floor(8 * cycles)) / 0x80000000 - 1,
};

/** The peak amplitude of a tone, low enough that four at once do not clip. */
const LEVEL = 0.25;
/** Samples over which a tone fades in, since a sudden start clicks. It fades out in its last third. */
const ATTACK = 96;

class Tone extends Clip {
  constructor(private readonly options: Required<ToneOptions>) {
    super(`${options.hz} Hz`, Math.ceil(options.seconds * SAMPLE_RATE));
  }

  // The samples are not kept: a run's list of sounds may hold many thousands of tones.
  channels(): Float32Array[] {
    const { hz, to, wave } = this.options, { length } = this, sampleAt = WAVES[wave];
    const samples = new Float32Array(length), glide = Math.pow(to / hz, 1 / length);
    for (let i = 0, cycles = 0, step = hz / SAMPLE_RATE; i < length; i++) {
      samples[i] = LEVEL * Math.min(1, i / ATTACK, 3 * (1 - i / length)) * sampleAt(cycles);
      cycles += step;
      step *= glide;
    }
    return [samples];
  }
}

/**
 * A beep that needs no file, for `sim.play`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { simulation, start, tone } from "../mod.ts";
 *
 * const beep = tone({ hz: 880, seconds: 0.1 });
 * const instance = start(simulation({}, (sim) => sim.keys.down$.subscribe(() => sim.play(beep))));
 * instance.input.keyDown("Space");
 * instance.step();
 * assert.equal(instance.sounds[0].sound, beep);
 * ```
 */
export function tone(options: ToneOptions = {}): Sound {
  checkOptions("tone", options, ["hz", "to", "seconds", "wave"]);
  const { hz = 440, to = hz, seconds = 0.2, wave = "sine" } = options;
  for (const [name, pitch] of Object.entries({ hz, to })) {
    if (positive("tone", name, pitch) > 20_000) throw wrong("tone", name, "at most 20,000", pitch);
  }
  if (positive("tone", "seconds", seconds) > LIMITS.tone) {
    throw wrong("tone", "seconds", `at most ${LIMITS.tone}`, seconds);
  }
  oneOf("tone", "wave", wave, Object.keys(WAVES));
  return new Tone({ hz, to, seconds, wave });
}
