// Ordinary drawings that must not be far slower than a plain loop, or than a smaller one of their kind.

import { Image } from "../deps/skia_canvas.ts";
import { type Pen, shape, type Sim } from "../mod.ts";
import { drawInto } from "../view/draw/list_pen.ts";
import { DisplayList } from "../view/list/display_list.ts";
import { checkSame, COLOURS, move, particles } from "./data.ts";
import { compare, hostLoop, program, skiaLoop } from "./drawing.ts";
import { FEATURES } from "./feature_scenes.ts";
import { SHEET, sheet } from "./pen_scenes.ts";
import { PROGRAMS } from "./programs.ts";
import { heading, local, race, type Side, verdict } from "./race.ts";

const setupOf = (name: string, count: number) => (sim: Sim) =>
  FEATURES[name].setup(sim, count, sheet);

/** A program's frames, from the five-second mark. */
async function warmed(setup: (sim: Sim) => void): Promise<Side> {
  const side = local(hostLoop(program({ setup })));
  await side.time(300);
  return side;
}

/** Each side gets the same ticks, since what the turtles do, and have drawn, changes with time. */
async function turtles(): Promise<void> {
  const sides = [await warmed(setupOf("turtles", 8)), await warmed(setupOf("turtles", 100))];
  const totals = [0, 0], frames = 600;
  for (let n = 0; n < 2 * frames; n++) totals[n % 2] += (await sides[n % 2].time(1))[0];
  heading("100 turtles", totals[1] / frames);
  verdict("cost against 8", totals[1] / totals[0], "×", { floor: 3, most: true });
}

async function followed(): Promise<void> {
  const moving = setupOf("fading-followed", 200);
  const still = (sim: Sim) => {
    moving(sim);
    sim.ticks$.subscribe(() => sim.camera.moveTo({ x: 640, y: 360 }));
  };
  const times = await race({ moving: await warmed(moving), still: await warmed(still) });
  heading("200 fading trails, the camera following", times.moving);
  verdict("cost against a still camera", times.moving / times.still, "×", { floor: 3, most: true });
}

async function noSource(): Promise<void> {
  const { x, y } = particles(100_000), list = new DisplayList();
  const bush = shape((pen) => pen.circle(0, 0, 9, "green"));
  const draw = (pen: Pen): void => {
    for (let i = 0; i < x.length; i++) pen.stamp(bush, 10 * x[i], 10 * y[i]);
  };
  const times = await race({
    frame: local(hostLoop(program({ setup: (sim) => void sim.view(draw) }))),
    calls: local(() => (list.clear(), drawInto(list, draw, undefined))),
  });
  heading("a view with no source, and 100,000 still stamps", times.frame);
  verdict("cost against its calls of the pen", times.frame / times.calls, "×", {
    floor: 1.3,
    most: true,
  });
}

function labels(count: number): Promise<void> {
  return compare(`${count} labels, all different`, {
    setup: setupOf("labels", count),
    skia() {
      const all = particles(count);
      return (c) => {
        move(all);
        Object.assign(c, { font: "16px sans-serif", textAlign: "center", textBaseline: "middle" });
        for (let i = 0; i < count; i++) {
          c.fillStyle = COLOURS[i % 8];
          c.fillText(`no. ${i}`, all.x[i], all.y[i]);
        }
      };
    },
  }, { skia: { floor: 2, goal: 5 } });
}

/** features.ts times the same programs on a page and in exports. */
async function besidePlain(name: string): Promise<void> {
  const { counts, plain } = PROGRAMS[name], image = new Image(SHEET), costs = [];
  for (const count of counts) {
    const setup = setupOf(name, count), ours = hostLoop(program({ setup }));
    const skia = skiaLoop({ setup, skia: () => (c, tick) => plain(c, tick / 60, count, image) });
    checkSame("skia", ours(), skia(), 5);
    const times = await race({ ours: local(ours), skia: local(skia) }, 3, 150);
    heading(`${name}, ${count}`, times.ours);
    const label = `cost against skia-canvas (${times.skia.toPrecision(3)} ms)`;
    verdict(label, times.ours / times.skia, "×", { floor: 2.5, goal: 1.5, most: true });
    costs.push(times.ours / count);
  }
  verdict("cost of one, at ten times the size", costs[1] / costs[0], "×", { floor: 2, most: true });
}

export const jobs = {
  turtles,
  followed,
  "no-source": noSource,
  labels: () => labels(2000),
  ...Object.fromEntries(
    Object.keys(PROGRAMS).map((name) => [`program-${name}`, () => besidePlain(name)]),
  ),
};
