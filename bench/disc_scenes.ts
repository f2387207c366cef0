// The scenes that are also timed in a browser, which has no skia-canvas to import.

import type { Image, Sim } from "../mod.ts";
import type { Context } from "../view/graphics.ts";
import { bloom, COLOURS, FLOWER_RADIUS, flowers, move, particles } from "./data.ts";

export interface Scene {
  setup(sim: Sim): void;
  /** Returns a function that runs one tick and draws everything over the background. */
  skia(): (context: Context, tick: number) => void;
}

export const SCREEN = { space: "screen" } as const, TURN = 2 * Math.PI;

export function disc(c: Context, x: number, y: number, radius: number, colour: string): void {
  c.fillStyle = colour;
  c.beginPath();
  c.arc(x, y, radius, 0, TURN);
  c.fill();
}

export function swarm(count: number, radii = [3], colours = COLOURS): Scene {
  const radius = Float32Array.from({ length: count }, (_, i) => radii[i % radii.length]);
  const colour = Array.from({ length: count }, (_, i) => colours[i % colours.length]);
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, { x, y }) => {
        for (let i = 0; i < count; i++) pen.circle(x[i], y[i], radius[i], colour[i]);
      }, SCREEN);
    },
    skia() {
      const all = particles(count);
      return (c) => {
        move(all);
        for (let i = 0; i < count; i++) disc(c, all.x[i], all.y[i], radius[i], colour[i]);
      };
    },
  };
}

/** The swarm, or as many images, by one call. */
export function scattered(count: number, image?: Image): Pick<Scene, "setup"> {
  const fill = image ? undefined : Array.from({ length: count }, (_, i) => COLOURS[i % 8]);
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, { x, y }) => {
        pen.scatter(x, y, image ?? 3, { fill });
      }, SCREEN);
    },
  };
}

export const meadow: Scene = {
  setup(sim) {
    sim.view(sim.model(flowers, (all, { count }) => bloom(all, count)), (pen, all) => {
      for (const { x, y, colour } of all) pen.circle(x, y, FLOWER_RADIUS, colour);
    }, SCREEN);
  },
  skia() {
    const all = flowers();
    return (c, tick) => {
      bloom(all, tick);
      for (const { x, y, colour } of all) disc(c, x, y, FLOWER_RADIUS, colour);
    };
  },
};
