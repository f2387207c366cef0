// A small program for each feature of the pen, written as a learner might. They run in a browser too.

import { gradient, hsv, type Image, type Pen, type Sim, tone } from "../mod.ts";
import { COLOURS, HEIGHT, move, particles, WIDTH } from "./data.ts";
import { SCREEN } from "./disc_scenes.ts";
import { ambulances, string } from "./models/systems.ts";
import { PROGRAMS } from "./programs.ts";

export interface Feature {
  /** A usual count of things, and a large one. */
  counts: [number, number];
  /** `sheet` is a sprite sheet. */
  setup(sim: Sim, count: number, sheet: Image): void;
}

type Draw = (pen: Pen, x: number, y: number, i: number) => void;

/** Draws something at each of so many moving places. */
export function moving(sim: Sim, count: number, draw: Draw, options = {}): void {
  sim.view(sim.model(() => particles(count), move), (pen, { x, y }) => {
    for (let i = 0; i < count; i++) draw(pen, x[i], y[i], i);
  }, { ...SCREEN, ...options });
}

const each = (counts: Feature["counts"], draw: Draw, options = {}): Feature => ({
  counts,
  setup: (sim, count) => moving(sim, count, draw, options),
});

export const FEATURES: Record<string, Feature> = {
  ...PROGRAMS,
  gradients: each([20, 2000], (pen, x, y, i) => {
    const shine = gradient({ x: x - 4, y: y - 4, radius: 18 }, ["white", COLOURS[i % 8]]);
    pen.circle(x, y, 14, shine);
  }),
  dials: each([20, 1000], (pen, x, y, i) => {
    pen.rect(x, y, 40, 40, { stroke: "gray", corner: 8, dash: [4, 3] });
    pen.arc(x, y, 14, 0, x / 200, { stroke: COLOURS[i % 8], lineWidth: 3 });
    pen.arrow({ x, y }, { x: x + 18 * Math.cos(y / 30), y: y + 18 * Math.sin(y / 30) }, "white");
  }),
  clips: each([5, 200], (pen, x, y, i) => {
    pen.group({ x, y, clip: { x: 0, y: 0, radius: 30 } }, () => {
      pen.rect(0, 0, 60, 60, COLOURS[i % 8]);
      pen.circle(20 * Math.sin(x / 20), 10, 20, "white");
    });
  }),
  groups: each([20, 2000], (pen, x, y, i) => {
    pen.group({ x, y, angle: y / 90, scale: { x: 1 + Math.sin(x / 9) / 4, y: 1 } }, () => {
      pen.curve([{ x: -24, y: 0 }, { x: -16, y: 5 * Math.sin(x / 4) }, { x: -8, y: 0 }], "white");
      pen.ellipse(0, 0, 10, 6, COLOURS[i % 8]);
    });
  }),
  blends: each([20, 2000], (pen, x, y, i) => {
    pen.circle(x, y, 25, { fill: COLOURS[i % 8], blend: "difference" });
  }),
  labels: each([20, 2000], (pen, x, y, i) => pen.text(`no. ${i}`, x, y, COLOURS[i % 8])),
  fading: each([20, 5000], (pen, x, y) => pen.circle(x, y, 2, hsv(x / WIDTH, 1, 1)), { fade: 1 }),
  "fading-followed": {
    counts: [3, 200],
    setup(sim, count) {
      const all$ = sim.model(() => particles(count), move);
      all$.subscribe(({ x, y }) => sim.camera.moveTo({ x: x[0], y: y[0] }));
      sim.view(all$, (pen, { x, y }) => {
        for (let i = 0; i < count; i++) pen.circle(x[i], y[i], 3, COLOURS[i % 8]);
      }, { fade: 0.5 });
    },
  },
  hexagons: {
    counts: [400, 20_000],
    setup(sim, count) {
      const side = Math.round(Math.sqrt(count)), grid = sim.grid(side, side, { neighbours: 6 });
      sim.camera.next({ x: side / 2, y: 0.43 * side, zoom: HEIGHT / side });
      sim.ticks$.subscribe(() => grid.fill(() => sim.random.int(0, 7)));
      sim.view(grid, (pen) => pen.grid(grid, COLOURS));
    },
  },
  "tiles-zooming": {
    counts: [10, 1000],
    setup(sim, count, sheet) {
      const map = sim.grid(300, 300);
      map.fill(() => sim.random.int(0, sheet.frames - 1));
      sim.time$.subscribe((t) => sim.camera.next({ x: 150, y: 150, zoom: 30 + 10 * Math.sin(t) }));
      sim.view(map, (pen) => pen.grid(map, { tiles: sheet }));
      moving(
        sim,
        count,
        (pen, x, y, i) => pen.image(sheet, x, y, { frame: x / 9, flipX: i % 2 > 0 }),
      );
    },
  },
  noise: {
    counts: [10_000, 250_000],
    setup(sim, count) {
      const side = Math.sqrt(count), box = { x: 0, y: 0, width: side, height: side };
      sim.view(sim.time$, (pen, t) => {
        pen.pixels(box, (x, y) => hsv(sim.noise(x / 99, y / 99, t) / 4, 0.7, 1));
      });
    },
  },
  network: {
    counts: [100, 5000],
    setup(sim, count) {
      const nodes = sim.agents(count, () => ({ heat: sim.random.float() }));
      const ties = nodes.links().smallWorld(4, 0.05);
      ties.layout();
      sim.ticks$.subscribe(() => nodes.step((node) => node.heat = (node.heat + 0.01) % 1));
      sim.view(nodes, (pen) => {
        pen.links(ties, ({ from }) => hsv(from.heat, 0.5, 0.6));
        for (const { x, y, heat } of nodes) pen.circle(x, y, 3, hsv(heat, 1, 1));
      });
    },
  },
  turtles: {
    counts: [1, 100],
    setup(sim, count) {
      for (let n = 0; n < count; n++) {
        const turtle = sim.turtle({ heading: 360 * n / count, colour: COLOURS[n % 8] });
        sim.ticks$.subscribe(() => turtle.busy || turtle.forward(150).circle(20, 200).left(71));
      }
    },
  },
  charts: {
    counts: [1, 9],
    setup(sim, count) {
      const charts = Array.from({ length: count }, (_, n) => {
        sim.measure(`walk ${n}`, sim.model(0, (x) => x + sim.random.normal(0, 1)));
        return sim.plot(`Walk ${n}`, { y: [`walk ${n}`] });
      });
      sim.view((pen) => {
        charts.forEach((chart, n) => {
          const x = 220 + 420 * (n % 3), y = 120 + 240 * Math.floor(n / 3);
          pen.plot(chart, { x, y, width: 400, height: 220 });
        });
      }, SCREEN);
    },
  },
  ambulances: { counts: ambulances.sizes, setup: ambulances.ours },
  string: { counts: string.sizes, setup: string.ours },
  sounds: {
    counts: [2, 60],
    setup(sim, perSecond) {
      sim.ticks$.subscribe(({ count }) => {
        if (count % (60 / perSecond) === 0) sim.play(tone({ hz: 200 + count % 400 }));
      });
      moving(sim, 1, (pen, x, y) => pen.circle(x, y, 20));
    },
  },
};
