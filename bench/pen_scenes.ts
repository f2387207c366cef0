// Lines, fading, tile maps and pixels, each as a Glowworm program and as a plain skia-canvas loop.

import { Canvas, Image, ImageData } from "../deps/skia_canvas.ts";
import { hsv, loadImage } from "../mod.ts";
import { BACKGROUND, COLOURS, dice, HEIGHT, move, particles, WIDTH } from "./data.ts";
import { type Scene, SCREEN } from "./disc_scenes.ts";
import type { Context } from "../view/graphics.ts";

function line(c: Context, x1: number, y1: number, x2: number, y2: number, colour: string): void {
  c.strokeStyle = colour;
  c.beginPath();
  c.moveTo(x1, y1);
  c.lineTo(x2, y2);
  c.stroke();
}

/** Lines of up to 17 pixels, at any angle. */
export function needles(count: number): Scene {
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, { x, y, vx, vy }) => {
        for (let i = 0; i < count; i++) {
          pen.line(x[i], y[i], x[i] + 6 * vx[i], y[i] + 6 * vy[i], COLOURS[i % 8]);
        }
      }, SCREEN);
    },
    skia() {
      const all = particles(count), { x, y, vx, vy } = all;
      return (c) => {
        move(all);
        c.lineCap = "round";
        for (let i = 0; i < count; i++) {
          line(c, x[i], y[i], x[i] + 6 * vx[i], y[i] + 6 * vy[i], COLOURS[i % 8]);
        }
      };
    },
  };
}

/** Swaying nodes, each linked to four that lie up to 100 pixels away. */
export function network(links: number): Scene {
  const roll = dice(5), count = links / 4, columns = Math.round(Math.sqrt(count * WIDTH / HEIGHT));
  const gap = WIDTH / columns, colour = "#4d96ff80";
  const pairs = Array.from({ length: links }, (_, n) => {
    const from = n >> 2, row = Math.floor(from / columns) + 1 + n % 2;
    const column = Math.min(columns - 1, Math.max(0, from % columns + Math.round(roll(-4, 4))));
    return [from, row * columns + column];
  }).filter(([, to]) => to < count);
  const place = (i: number, tick: number) => ({
    x: (i % columns + 0.5) * gap + 6 * Math.sin(i + tick / 20),
    y: (Math.floor(i / columns) + 0.5) * gap + 6 * Math.cos(3 * i + tick / 20),
  });
  return {
    setup(sim) {
      const bounds = { x: WIDTH / 2, y: HEIGHT / 2, width: 2 * WIDTH, height: 2 * HEIGHT };
      const nodes = sim.agents(count, (i) => ({ i, ...place(i, 0) }), { bounds }),
        ties = nodes.links();
      const { all } = nodes;
      for (const [from, to] of pairs) ties.add(all[from], all[to]);
      sim.ticks$.subscribe(({ count }) =>
        nodes.step((node) => void Object.assign(node, place(node.i, count)))
      );
      sim.view(nodes, (pen) => pen.links(ties, colour), SCREEN);
    },
    skia() {
      const distinct = [...new Map(pairs.map((pair) => [pair.join(), pair])).values()];
      return (c, tick) => {
        const nodes = Array.from({ length: count }, (_, i) => place(i, tick));
        c.lineCap = "round";
        for (const [a, b] of distinct) {
          line(c, nodes[a].x, nodes[a].y, nodes[b].x, nodes[b].y, colour);
        }
      };
    },
  };
}

/** Each tick adds a step to every trail. The skia side must not be cleared between frames. */
export function flow(count: number): Scene {
  const halfLife = 0.5;
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, { x, y, vx, vy }) => {
        for (let i = 0; i < count; i++) {
          pen.line(x[i] - vx[i], y[i] - vy[i], x[i], y[i], COLOURS[i % 8]);
        }
      }, { fade: halfLife, ...SCREEN });
    },
    skia() {
      const all = particles(count), { x, y, vx, vy } = all;
      return (c) => {
        move(all);
        Object.assign(c, { fillStyle: BACKGROUND, globalAlpha: 1 - 0.5 ** (1 / 60 / halfLife) });
        c.fillRect(0, 0, WIDTH, HEIGHT);
        Object.assign(c, { globalAlpha: 1, lineCap: "round" });
        for (let i = 0; i < count; i++) {
          line(c, x[i] - vx[i], y[i] - vy[i], x[i], y[i], COLOURS[i % 8]);
        }
      };
    },
  };
}

const TILE = 32, TILES = 8;

/** A row of patterned tiles, and then a round figure, as a PNG file. */
export const SHEET = (() => {
  const c = new Canvas(TILE * (TILES + 1), TILE, { gpu: false }).getContext("2d"), roll = dice(6);
  for (let n = 0; n < TILES * 64; n++) {
    c.fillStyle = hsv(0.2 + (n >> 6) / 20, 0.6, roll(0.4, 0.6));
    c.fillRect(4 * (n >> 3), 4 * (n % 8), 4, 4);
  }
  c.fillStyle = "white";
  c.arc(TILE * (TILES + 0.5), TILE / 2, 13, 0, 2 * Math.PI);
  c.fill();
  return c.canvas.toBufferSync("png");
})();
export const SHEET_URL = `data:image/png;base64,${SHEET.toString("base64")}`;
export const sheet = await loadImage(SHEET_URL, {
  frame: { width: TILE, height: TILE },
});

/** A square map that scrolls by whole pixels, under some figures. */
export function tileMap(side: number, figures: number): Scene {
  const tileAt = (x: number, y: number): number => (x * x + 3 * y + x * y) % TILES;
  const eye = (tick: number) => ({
    x: Math.round(TILE * side / 2 + 3000 * Math.sin(tick / 500)),
    y: Math.round(TILE * side / 2 + 3000 * Math.cos(tick / 500)),
  });
  return {
    setup(sim) {
      const map = sim.grid(side, side, { type: Uint8Array });
      map.fill((_, x, y) => tileAt(x, y));
      sim.ticks$.subscribe(({ count }) => {
        sim.camera.next({ x: eye(count).x / TILE - 0.5, y: eye(count).y / TILE - 0.5, zoom: TILE });
      });
      sim.view(map, (pen) => pen.grid(map, { tiles: sheet }));
      sim.view(sim.model(() => particles(figures), move), (pen, { x, y }) => {
        for (let i = 0; i < figures; i++) pen.image(sheet, x[i], y[i], { frame: TILES });
      }, SCREEN);
    },
    skia() {
      const all = particles(figures), image = new Image(SHEET);
      return (c, tick) => {
        const left = eye(tick).x - WIDTH / 2, top = eye(tick).y + HEIGHT / 2;
        const blit = (n: number, x: number, y: number): void =>
          c.drawImage(image, n * TILE, 0, TILE, TILE, x, y, TILE, TILE);
        move(all);
        for (let y = Math.floor((top - HEIGHT) / TILE); y * TILE < top; y++) {
          for (let x = Math.floor(left / TILE); x * TILE < left + WIDTH; x++) {
            blit(tileAt(x, y), x * TILE - left, top - (y + 1) * TILE);
          }
        }
        for (let i = 0; i < figures; i++) {
          blit(TILES, Math.round(all.x[i]) - TILE / 2, Math.round(all.y[i]) - TILE / 2);
        }
      };
    },
  };
}

/** Moving rings. `as` is how the function gives each colour. */
export function rings(width: number, height: number, as: "numbers" | "hsv"): Scene {
  const wave = (x: number, y: number, tick: number): number =>
    Math.abs((Math.sqrt(x * x + y * y) + tick) / 30 % 2 - 1);
  const box = { x: width / 2, y: height / 2, width, height };
  return {
    setup(sim) {
      sim.view(sim.ticks$, (pen, { count }) => {
        if (as === "hsv") return pen.pixels(box, (x, y) => hsv(0, 1, wave(x, y, count)));
        pen.pixels(box, (x, y) => [255 * wave(x, y, count), 0, 0]);
      }, SCREEN);
    },
    skia() {
      const image = new ImageData(width, height), { data } = image;
      return (c, tick) => {
        for (let y = 0, at = 0; y < height; y++) {
          for (let x = 0; x < width; x++, at += 4) {
            data[at] = 255 * wave(x + 0.5, y + 0.5, tick);
            data[at + 1] = data[at + 2] = 0;
            data[at + 3] = 255;
          }
        }
        c.putImageData(image, 0, 0);
      };
    },
  };
}
