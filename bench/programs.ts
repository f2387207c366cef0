// Two games and two pictures, each also as a plain canvas loop. They run in a browser too.

import { ease, hsv, type Image, type Point, type Sim } from "../mod.ts";
import type { Context, Drawable } from "../view/graphics.ts";
import { COLOURS, HEIGHT, WIDTH } from "./data.ts";
import { SCREEN, TURN } from "./disc_scenes.ts";
import type { Feature } from "./feature_scenes.ts";

export interface Program extends Feature {
  /** Draws the frame of a time, in seconds. */
  plain(c: Context, time: number, count: number, sheet: Drawable): void;
}

const CENTRED = { textAlign: "center", textBaseline: "middle" },
  ROUND = { lineCap: "round", lineJoin: "round" };
const BUTTON = { x: 1180, y: 690, width: 160, height: 40 };
const PICTURE = { x: 0, y: 0, width: WIDTH, height: HEIGHT };

const times = <T>(count: number, make: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => make(n));

/** A place that looks random, for each thing and round. */
const spot = (n: number, round: number): Point => (
  { x: 40 + (n * 7919 + round * 433) % 1200, y: 50 + (n * n * 131 + round * 277) % 600 }
);

function plainButton(c: Context, label: string): void {
  Object.assign(c, { fillStyle: "teal", font: "20px sans-serif", ...CENTRED });
  c.beginPath();
  c.roundRect(1100, 670, 160, 40, 8);
  c.fill();
  c.fillStyle = "white";
  c.fillText(label, BUTTON.x, BUTTON.y);
}

function plainLine(c: Context, points: Point[], colour: string): void {
  c.strokeStyle = colour;
  c.beginPath();
  for (const { x, y } of points) c.lineTo(x, y);
  c.stroke();
}

/** Begins a picture whose origin is in the middle, with y up. */
function plainAxes(c: Context): void {
  Object.assign(c, { fillStyle: "white", font: "13px sans-serif", ...CENTRED, ...ROUND });
  for (let x = -600; x <= 600; x += 100) c.fillText(`${x}`, 640 + x, 374);
  for (let y = -300; y <= 300; y += 100) c.fillText(`${y}`, 620, 360 - y);
  c.transform(1, 0, 0, -1, 640, 360);
  plainLine(c, [{ x: -640, y: 0 }, { x: 640, y: 0 }], "white");
  plainLine(c, [{ x: 0, y: -360 }, { x: 0, y: 360 }], "white");
}

const faceOf = (n: number): string => "A23456789TJQK"[n % 13] + "♠♥♣♦"[n % 4];

/** Cards that can be dragged are dealt again and again. */
const cards: Program = {
  counts: [52, 520],
  setup: (run, count) =>
    run.scene((sim: Sim) => {
      const all = times(count, (n) => ({ ...spot(n, 0), width: 50, height: 70 }));
      sim.drag(all, SCREEN);
      sim.script(function* () {
        for (let round = 1;; round++) {
          yield all.map((card, n) => sim.animate(card, spot(n, round), 1, ease.linear));
        }
      });
      sim.view((pen) => {
        all.forEach(({ x, y }, n) => {
          pen.rect(x, y, 50, 70, { fill: "ivory", stroke: "gray", corner: 6 });
          pen.text(faceOf(n), x, y, { size: 20, fill: n % 2 ? "crimson" : "black" });
        });
      }, SCREEN);
      sim.button("Give up", BUTTON, { fill: "teal" }).subscribe(() => sim.stop());
    }),
  plain(c, time, count) {
    Object.assign(c, { strokeStyle: "gray", font: "20px sans-serif", ...CENTRED });
    for (let n = 0, round = Math.floor(time); n < count; n++) {
      const from = spot(n, round), to = spot(n, round + 1);
      const x = from.x + time % 1 * (to.x - from.x), y = from.y + time % 1 * (to.y - from.y);
      c.fillStyle = "ivory";
      c.beginPath();
      c.roundRect(x - 25, y - 35, 50, 70, 6);
      c.fill();
      c.stroke();
      c.fillStyle = n % 2 ? "crimson" : "black";
      c.fillText(faceOf(n), x, y);
    }
    plainButton(c, "Give up");
  },
};

/** Where a raider is, how much health it has, and how long ago it was hit, from 0 to 1. */
function raider(n: number, time: number) {
  const { x, y } = spot(n, 0), age = (time + n / 7) % 1;
  return {
    x: (x + 50 * time) % WIDTH,
    y: y + 9 * Math.sin(time + n),
    health: 1 - (time / 9 + n / 11) % 1,
    age,
  };
}

/** Raiders with health bars cross a map, as towers shoot them and the damage floats up. */
const siege: Program = {
  counts: [60, 600],
  setup(sim, count, sheet: Image) {
    const map = sim.grid(40, 23);
    map.fill((_, x, y) => (x + y) % 8);
    sim.camera.next({ x: 19.5, y: 10.75, zoom: 32 });
    sim.view(map, (pen) => pen.grid(map, { tiles: sheet }));
    sim.view(sim.time$, (pen, time) => {
      for (let n = 0; n < count; n++) {
        const { x, y, health, age } = raider(n, time), tower = spot(n, 5);
        pen.image(sheet, x, y, { frame: 8 });
        pen.rect(x, y - 20, 30, 4, "black");
        pen.rect(x - 15 + 15 * health, y - 20, 30 * health, 4, "lime");
        pen.text(`-${n % 90}`, x, y - 30 - 20 * age, { fill: "gold", opacity: 1 - age });
        if (n % 10 !== 0) continue;
        pen.circle(tower.x, tower.y, 90, { stroke: "#fff8" });
        pen.line(tower.x, tower.y, x, y, "orange");
      }
    }, SCREEN);
    sim.button("Build", BUTTON, { fill: "teal" });
  },
  plain(c, time, count, sheet) {
    for (let x = 0; x < 40; x++) {
      for (let y = 0; y < 23; y++) {
        c.drawImage(sheet, (x + y) % 8 * 32, 0, 32, 32, 32 * x, HEIGHT - 32 * (y + 1), 32, 32);
      }
    }
    Object.assign(c, { font: "16px sans-serif", ...CENTRED });
    for (let n = 0; n < count; n++) {
      const { x, y, health, age } = raider(n, time), tower = spot(n, 5);
      c.drawImage(sheet, 256, 0, 32, 32, x - 16, y - 16, 32, 32);
      c.fillStyle = "black";
      c.fillRect(x - 15, y - 22, 30, 4);
      c.fillStyle = "lime";
      c.fillRect(x - 15, y - 22, 30 * health, 4);
      c.fillStyle = "gold";
      c.globalAlpha = 1 - age;
      c.fillText(`-${n % 90}`, x, y - 30 - 20 * age);
      c.globalAlpha = 1;
      if (n % 10 !== 0) continue;
      c.strokeStyle = "#fff8";
      c.beginPath();
      c.arc(tower.x, tower.y, 90, 0, TURN);
      c.stroke();
      plainLine(c, [tower, { x, y }], "orange");
    }
    plainButton(c, "Build");
  },
};

const pressure = (x: number, y: number, time: number): number =>
  Math.sin(x / 130 + time) * Math.cos(y / 110) + (x + y) / 2000;

const isobars = (count: number): number[] => times(count / 50, (n) => 100 * (n + 0.5) / count - 1);

function wind(n: number, time: number): [Point, Point] {
  const x = spot(n, 0).x - 640, y = spot(n, 0).y - 360, angle = 3 * pressure(x, y, time);
  return [{ x, y }, { x: x + 20 * Math.cos(angle), y: y + 20 * Math.sin(angle) }];
}

/** A weather map: isobars, and an arrow for the wind at each station. */
const weather: Program = {
  counts: [200, 2000],
  setup(sim, count) {
    sim.view((pen) => pen.axes(PICTURE, { step: 100 }));
    sim.view(sim.time$, (pen, time) => {
      pen.contours((x, y) => pressure(x, y, time), isobars(count), "skyblue");
      for (let n = 0; n < count; n++) pen.arrow(...wind(n, time), COLOURS[n % 8]);
    });
  },
  plain(c, time, count) {
    plainAxes(c);
    const columns = WIDTH / 5 + 1, corners = [0, 1, columns + 1, columns, 0];
    const xOf = (at: number) => at % columns * 5 - 640;
    const yOf = (at: number) => Math.floor(at / columns) * 5 - 360;
    const values = new Float64Array(columns * (HEIGHT / 5 + 1))
      .map((_, at) => pressure(xOf(at), yOf(at), time));
    c.strokeStyle = "skyblue";
    for (const level of isobars(count)) {
      c.beginPath();
      for (let at = 0; at < values.length - columns; at++) {
        for (let side = 0, ends = 0; side < 4 && (at + 1) % columns !== 0; side++) {
          const a = at + corners[side], b = at + corners[side + 1];
          if (values[a] < level === values[b] < level) continue;
          const t = (level - values[a]) / (values[b] - values[a]);
          const x = xOf(a) + t * (xOf(b) - xOf(a)), y = yOf(a) + t * (yOf(b) - yOf(a));
          if (ends++ % 2 === 0) c.moveTo(x, y);
          else c.lineTo(x, y);
        }
      }
      c.stroke();
    }
    for (let n = 0; n < count; n++) {
      const [from, to] = wind(n, time), a = (to.x - from.x) / 2, b = (to.y - from.y) / 2;
      plainLine(c, [from, { x: from.x + a, y: from.y + b }], c.fillStyle = COLOURS[n % 8]);
      c.beginPath();
      c.moveTo(to.x, to.y);
      for (const side of [-0.4, 0.4]) c.lineTo(from.x + a + side * b, from.y + b - side * a);
      c.fill();
    }
  },
};

/** A damped swing. */
const swing = (n: number, time: number): Point[] =>
  times(200, (k) => ({
    x: 6 * k - 600,
    y: (330 - 3 * n) * Math.exp(-k / 150) * Math.sin(k / (9 + n / 5) + time),
  }));

/** A family of long, translucent curves on axes, each with a marker and a reading. */
const swings: Program = {
  counts: [10, 100],
  setup(sim, count) {
    const phase = { time: 0 };
    sim.animate(phase, { time: 1000 }, 1000, ease.linear);
    sim.view((pen) => {
      pen.axes(PICTURE, { step: 100 });
      for (let n = 0; n < count; n++) {
        const points = swing(n, phase.time), { x, y } = points[n + 50];
        pen.polyline(points, { stroke: hsv(n / count, 0.7, 1, 0.6), lineWidth: 2 });
        pen.circle(x, y, 4, "white");
        pen.text(y.toFixed(1), x, y + 14, { size: 12 });
      }
    });
  },
  plain(c, time, count) {
    plainAxes(c);
    c.resetTransform();
    Object.assign(c, { lineWidth: 2, font: "12px sans-serif" });
    for (let n = 0; n < count; n++) {
      const points = swing(n, time).map(({ x, y }) => ({ x: 640 + x, y: 360 - y }));
      const { x, y } = points[n + 50];
      plainLine(c, points, hsv(n / count, 0.7, 1, 0.6));
      c.beginPath();
      c.arc(x, y, 4, 0, TURN);
      c.fill();
      c.fillText((360 - y).toFixed(1), x, y - 14);
    }
  },
};

export const PROGRAMS: Record<string, Program> = { cards, siege, weather, swings };
