import { uniformFloat64, xoroshiro128plus } from "../deps/pure_rand.ts";
import { createNoise2D, createNoise3D } from "../deps/simplex_noise.ts";
import { finite } from "../errors/checks.ts";
import { clamp } from "./geometry.ts";

/** Smooth noise from -1 to 1. It changes by about that much as an argument changes by 1. */
export type Noise = (x: number, y?: number, z?: number) => number;

/** The noise of a seed. It takes no numbers from the run's generator. */
export function noiseOf(seed: number): Noise {
  let fields: ReturnType<typeof makeFields> | undefined;
  return (x, y = 0, z) => {
    if (!Number.isFinite(x + y + (z ?? 0))) refuse({ x, y, z: z ?? 0 });
    const { flat, solid, dx, dy, dz } = fields ??= makeFields(seed);
    return clamp(z === undefined ? flat(x + dx, y + dy) : solid(x + dx, y + dy, z + dz), -1, 1);
  };
}

function makeFields(seed: number) {
  const generator = xoroshiro128plus(seed), random = (): number => uniformFloat64(generator);
  // The first numbers of neighbouring seeds are alike.
  for (let n = 0; n < 32; n++) random();
  // Without a shift, every seed would give 0 at the origin.
  const [dx, dy, dz] = [100 * random(), 100 * random(), 100 * random()];
  return { flat: createNoise2D(random), solid: createNoise3D(random), dx, dy, dz };
}

function refuse(given: Record<string, number>): void {
  for (const [name, value] of Object.entries(given)) finite("sim.noise", name, value);
}
