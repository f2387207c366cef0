import { uniformFloat64, xoroshiro128plus } from "../deps/pure_rand.ts";
import { createNoise2D, createNoise3D } from "../deps/simplex_noise.ts";
import { finite } from "../errors/checks.ts";
import { clamp } from "./geometry.ts";

/** Smooth noise from -1 to 1. It changes by about that much as an argument changes by 1. */
export type Noise = (x: number, y?: number, z?: number) => number;

// Simplex noise finds a point's lattice cell by skewing: it adds this share of the sum of the
// coordinates to each. The pattern repeats every `PERIOD` cells along each skewed axis.
const SKEW_2D = 0.5 * (Math.sqrt(3) - 1), SKEW_3D = 1 / 3, PERIOD = 256;

/** Coordinates wrap at this size, past which too few bits are left for a place within a cell. */
const LARGEST = 1e13 + 1;

/** The noise of a seed. It takes no numbers from the run's generator. */
export function noiseOf(seed: number): Noise {
  let fields: ReturnType<typeof makeFields> | undefined;
  return (x, y = 0, z) => {
    if (!Number.isFinite(x + y + (z ?? 0))) refuse({ x, y, z: z ?? 0 });
    const { flat, solid, dx, dy, dz } = fields ??= makeFields(seed);
    const value = z === undefined
      ? isInRange(SKEW_2D, x + dx, y + dy, 0)
        ? flat(x + dx, y + dy)
        : flat(...nearOrigin<[number, number]>(SKEW_2D, [x, y], [dx, dy]))
      : isInRange(SKEW_3D, x + dx, y + dy, z + dz)
      ? solid(x + dx, y + dy, z + dz)
      : solid(...nearOrigin<[number, number, number]>(SKEW_3D, [x, y, z], [dx, dy, dz]));
    return clamp(value, -1, 1);
  };
}

/** Whether the library can take a point: it holds the coordinates of a cell in 32 bits. */
function isInRange(skew: number, x: number, y: number, z: number): boolean {
  const shift = (x + y + z) * skew, low = -(2 ** 31), high = 2 ** 31;
  return Math.min(x, y, z) + shift >= low && Math.max(x, y, z) + shift < high;
}

/** The point near the origin that has the same noise as `point + offset`. */
function nearOrigin<Point extends number[]>(skew: number, point: Point, offset: Point): Point {
  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  const shifted = point.map((value, axis) => value % LARGEST + offset[axis]);
  const shift = sum(shifted) * skew, skewed = shifted.map((value) => (value + shift) % PERIOD);
  const unshift = sum(skewed) * skew / (1 + point.length * skew);
  return skewed.map((value) => value - unshift) as Point;
}

function makeFields(seed: number) {
  const generator = xoroshiro128plus(seed), random = (): number => uniformFloat64(generator);
  // Skip the first numbers, which are alike for neighbouring seeds.
  for (let n = 0; n < 32; n++) random();
  // Without a shift, every seed would give 0 at the origin.
  const [dx, dy, dz] = [100 * random(), 100 * random(), 100 * random()];
  return { flat: createNoise2D(random), solid: createNoise3D(random), dx, dy, dz };
}

function refuse(given: Record<string, number>): void {
  for (const [name, value] of Object.entries(given)) finite("sim.noise", name, value);
}
