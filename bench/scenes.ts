// The drawing scenes, each as a Glowworm program and as a plain skia-canvas loop.

import { Canvas, Image } from "../deps/skia_canvas.ts";
import { hsv, loadImage, shape } from "../mod.ts";
import { COLOURS, dice, HEIGHT, move, particles, WIDTH } from "./data.ts";
import { disc, type Scene, SCREEN, swarm, TURN } from "./disc_scenes.ts";

export { meadow, type Scene, swarm } from "./disc_scenes.ts";

/** Every disc has its own radius and colour. */
export function varied(count: number): Scene {
  const roll = dice(2), each = <T>(make: () => T): T[] => Array.from({ length: count }, make);
  return swarm(
    count,
    each(() => roll(1, 6)),
    each(() => hsv(roll(0, 1), roll(0.3, 1), roll(0.5, 1))),
  );
}

/** The swarm as plain objects, which the model checks field by field. */
export function objects(count: number): Scene {
  return {
    ...swarm(count),
    setup(sim) {
      const { x, y, vx, vy } = particles(count);
      const make = () =>
        Array.from(
          x,
          (_, i) => ({ x: x[i], y: y[i], vx: vx[i], vy: vy[i], colour: COLOURS[i % 8] }),
        );
      const all$ = sim.model(make, (all) => {
        for (const p of all) {
          p.x += p.vx;
          p.y += p.vy;
          if (p.x < 0 || p.x > WIDTH) p.vx = -p.vx;
          if (p.y < 0 || p.y > HEIGHT) p.vy = -p.vy;
        }
      });
      sim.view(all$, (pen, all) => {
        for (const p of all) pen.circle(p.x, p.y, 3, p.colour);
      }, SCREEN);
    },
  };
}

/** Small spinning bars, each at its own angle. */
export function confetti(count: number): Scene {
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, { x, y }) => {
        for (let i = 0; i < count; i++) {
          pen.rect(x[i], y[i], 6 + i % 5, 3, { fill: COLOURS[i % 8], angle: x[i] / 20 });
        }
      }, SCREEN);
    },
    skia() {
      const all = particles(count), { x, y } = all;
      return (c) => {
        move(all);
        for (let i = 0; i < count; i++) {
          const cos = Math.cos(x[i] / 20), sin = Math.sin(x[i] / 20);
          c.setTransform(cos, sin, -sin, cos, x[i], y[i]);
          c.fillStyle = COLOURS[i % 8];
          c.fillRect(-3 - i % 5 / 2, -1.5, 6 + i % 5, 3);
        }
      };
    },
  };
}

/** A 16×16 ball with a solid core and a soft rim, as a PNG file. */
export const BALL = (() => {
  const c = new Canvas(16, 16, { gpu: false }).getContext("2d");
  const shade = c.createRadialGradient(8, 8, 0, 8, 8, 8);
  ["#fff7d6", "#ffb703", "#fb8500", "#d0000000"].forEach((colour, i) =>
    shade.addColorStop(i / 3, colour)
  );
  c.fillStyle = shade;
  c.fillRect(0, 0, 16, 16);
  return c.canvas.toBufferSync("png");
})();
const ball = await loadImage(`data:image/png;base64,${BALL.toString("base64")}`);

export function sprites(count: number): Scene {
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, { x, y }) => {
        for (let i = 0; i < count; i++) pen.image(ball, x[i], y[i]);
      }, SCREEN);
    },
    skia() {
      const all = particles(count), image = new Image(BALL);
      return (c) => {
        move(all);
        for (let i = 0; i < count; i++) c.drawImage(image, all.x[i] - 8, all.y[i] - 8);
      };
    },
  };
}

const rally = (tick: number) => ({
  x: 640 + 600 * Math.sin(tick / 70),
  y: 360 + 340 * Math.sin(tick / 43),
  left: 360 + 300 * Math.sin(tick / 50),
  right: 360 + 300 * Math.cos(tick / 60),
});

export const pong: Scene = {
  setup(sim) {
    sim.view((pen) => {
      for (let y = 15; y < HEIGHT; y += 30) pen.rect(640, y, 4, 16, "gray");
    }, SCREEN);
    sim.view(sim.model(0, (_, { count }) => count >> 8), (pen, score) => {
      pen.text(`${score} : 3`, 640, 80, { size: 64, fill: "white" });
    }, SCREEN);
    sim.view(sim.model(rally(0), (_, { count }) => rally(count)), (pen, { x, y, left, right }) => {
      pen.rect(30, left, 14, 100, "white");
      pen.rect(1250, right, 14, 100, "white");
      pen.circle(x, y, 9, "white");
    }, SCREEN);
  },
  skia: () => (c, tick) => {
    const { x, y, left, right } = rally(tick);
    c.fillStyle = "gray";
    for (let y = 15; y < HEIGHT; y += 30) c.fillRect(638, y - 8, 4, 16);
    Object.assign(c, {
      fillStyle: "white",
      font: "64px sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
    c.fillText(`${tick >> 8} : 3`, 640, 80);
    c.fillRect(23, left - 50, 14, 100);
    c.fillRect(1243, right - 50, 14, 100);
    disc(c, x, y, 9, "white");
  },
};

/** With `stamped`, a tree is one stamp of two shapes. Otherwise the view draws both itself. */
export function forest(count: number, stamped: boolean, zoom = 1): Scene {
  const side = Math.sqrt(count / 500 * WIDTH * HEIGHT), roll = dice(3);
  const xs = Float32Array.from({ length: count }, () => roll(-side / 2, side / 2));
  const yOf = (i: number): number => (0.5 - i / count) * side;
  const eye = (tick: number) => ({
    x: 1200 * Math.sin(tick / 300),
    y: 1200 * Math.cos(tick / 300),
    zoom,
  });
  const tree = shape((pen) => {
    pen.rect(0, -10, 5, 16, "#6b4423");
    pen.circle(0, 6, 12, "#2d8a4e");
  });
  return {
    setup(sim) {
      sim.ticks$.subscribe(({ count }) => sim.camera.next(eye(count)));
      sim.view((pen) => {
        for (let i = 0; i < count; i++) {
          if (stamped) pen.stamp(tree, xs[i], yOf(i));
          else {pen.rect(xs[i], yOf(i) - 10, 5, 16, "#6b4423"),
              pen.circle(xs[i], yOf(i) + 6, 12, "#2d8a4e");}
        }
      }, { still: true });
    },
    // The trees are sorted by y, so the rows in sight are one range of them.
    skia: () => (c, tick) => {
      const camera = eye(tick), index = (y: number): number => (0.5 - y / side) * count | 0;
      for (let i = index(camera.y + 380); i < index(camera.y - 380); i++) {
        const x = 640 + xs[i] - camera.x, y = 360 - yOf(i) + camera.y;
        if (x < -12 || x > WIDTH + 12) continue;
        c.fillStyle = "#6b4423";
        c.fillRect(x - 2.5, y + 2, 5, 16);
        disc(c, x, y - 6, 12, "#2d8a4e");
      }
    },
  };
}

export function mixed(count: number): Scene {
  const roll = dice(4);
  const looks = Array.from({ length: count }, (_, i) => ({
    kind: i % 7,
    a: roll(2, 30),
    b: roll(2, 20),
    width: i % 3 === 0 || i % 7 === 3 ? roll(1, 4) : 0,
    colour: COLOURS[i % 8],
  }));
  return {
    setup(sim) {
      sim.view(sim.model(() => particles(count), move), (pen, all) => {
        looks.forEach(({ kind, a, b, width, colour }, i) => {
          const x = all.x[i], y = all.y[i], angle = x / 50;
          const style = width
            ? { stroke: colour, lineWidth: width, angle }
            : { fill: colour, angle };
          if (kind === 0) pen.circle(x, y, a, style);
          if (kind === 1) pen.ellipse(x, y, a, b, style);
          if (kind === 2) pen.rect(x, y, 2 * a, 2 * b, style);
          if (kind === 3) pen.line(x - a, y - b, x + a, y + b, style);
          if (kind === 4) {
            pen.polygon([{ x: x - a, y: y - b }, { x: x + a, y: y - b }, { x, y: y + b }], style);
          }
          if (kind === 5) {
            pen.text(`no. ${i}`, x, y, { fill: colour, angle, size: 8 + Math.round(b) });
          }
          if (kind === 6) pen.image(ball, x, y, { width: 2 * a, angle });
        });
      }, SCREEN);
    },
    skia() {
      const all = particles(count), image = new Image(BALL);
      return (c) => {
        move(all);
        Object.assign(c, { lineCap: "round", textAlign: "center", textBaseline: "middle" });
        looks.forEach(({ kind, a, b, width, colour }, i) => {
          const cos = Math.cos(all.x[i] / 50), sin = Math.sin(all.x[i] / 50);
          c.setTransform(cos, sin, -sin, cos, all.x[i], all.y[i]);
          if (kind === 6) return c.drawImage(image, -a, -a, 2 * a, 2 * a);
          if (kind === 5 || !width) c.fillStyle = colour;
          else {c.strokeStyle = colour,
              c.lineWidth = width,
              c.lineJoin = kind === 2 ? "miter" : "round";}
          if (kind === 5) {
            c.font = `${8 + Math.round(b)}px sans-serif`;
            return c.fillText(`no. ${i}`, 0, 0);
          }
          if (kind === 2) return c[width ? "strokeRect" : "fillRect"](-a, -b, 2 * a, 2 * b);
          c.beginPath();
          if (kind <= 1) c.ellipse(0, 0, a, kind === 0 ? a : b, 0, 0, TURN);
          if (kind === 3) c.moveTo(-a, -b), c.lineTo(a, b);
          if (kind === 4) c.moveTo(-a, -b), c.lineTo(a, -b), c.lineTo(0, b), c.closePath();
          if (width) c.stroke();
          else c.fill();
        });
      };
    },
  };
}
