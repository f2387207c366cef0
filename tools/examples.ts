import { readdirSync } from "node:fs";
import type { Simulation } from "../mod.ts";

/** The order of the gallery, with the simulated seconds at which each example looks its best. */
const MOMENTS: Record<string, number> = {
  fireflies: 26.4,
  swarm: 6,
  flow_field: 10,
  platformer: 0,
  mandelbrot: 10,
  flocking: 8,
  gray_scott: 14,
  traffic: 10,
  poster: 0,
  fourier: 12.5,
  percolation: 2,
  ants: 12,
  small_world: 4,
  snowflake: 10,
  projectile: 6.9,
  charges: 10,
  towers: 0,
  forest: 0,
  orbits: 5,
  life: 3,
  pong: 5.2,
  snake: 0.6,
  epidemic: 9,
  ising: 4,
  queue: 20,
  clinic: 31,
  schelling: 5,
  wolf_sheep: 6,
  sunset: 3,
  bounce: 0.2,
  firefly: 4.5,
  paint: 0,
};

const inFolder = readdirSync(new URL("../examples", import.meta.url))
  .flatMap((file) => file.match(/^(\w+)\.ts$/)?.[1] ?? []).sort();

/** Every example. Those that `MOMENTS` lacks come last. */
export const examples = await Promise.all(
  [...new Set([...Object.keys(MOMENTS), ...inFolder])].map(async (name) => {
    const url = new URL(`../examples/${name}.ts`, import.meta.url).href;
    const exported = Object.values(await import(url)) as Simulation[];
    return {
      name,
      seconds: MOMENTS[name] ?? 5,
      url,
      program: exported.find((each) => each.options)!,
    };
  }),
);
