import { fileURLToPath } from "node:url";
import { Canvas } from "../deps/skia_canvas.ts";
import { fireflies } from "../examples/fireflies.ts";
import { Engine } from "../instance.ts";
import { type Simulation, simulation, start } from "../mod.ts";
import { loadGraphics } from "../platform/graphics.ts";
import { pixelRenderer } from "../view/render/renderers.ts";
import { inBrowser } from "./browser.ts";
import { BACKGROUND, checkSame, COLOURS, HEIGHT, particles, WIDTH } from "./data.ts";
import { type Aims, heading, local, pythonWith, race, ratio, remote, verdict } from "./race.ts";
import * as penScenes from "./pen_scenes.ts";
import { releasePeer } from "./release.ts";
import * as scenes from "./scenes.ts";

const graphics = await loadGraphics();

export const program = (scene: Pick<scenes.Scene, "setup">) =>
  simulation({ width: WIDTH, height: HEIGHT, background: BACKGROUND }, scene.setup);

/** A tick and a frame, as a host gets it. */
export function hostLoop(
  what: Pick<scenes.Scene, "setup"> | Simulation,
  scale = 1,
): () => Uint8ClampedArray {
  const engine = new Engine("options" in what ? what : program(what)),
    painter = pixelRenderer(graphics, engine.stage, scale);
  return () => (engine.step(), painter.paint(), painter.frame.bytes);
}

export function skiaLoop(scene: scenes.Scene): () => ArrayLike<number> {
  const context = new Canvas(WIDTH, HEIGHT, { gpu: false }).getContext("2d"), draw = scene.skia();
  let tick = 0;
  return () => {
    context.reset();
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    draw(context, ++tick);
    return context.getImageData(0, 0, WIDTH, HEIGHT).data;
  };
}

export async function pygame(count: number, looks: object) {
  const python = pythonWith("pygame, numpy");
  if (!python) return undefined;
  const peer = remote(python, [fileURLToPath(new URL("peers/blits.py", import.meta.url))]);
  const columns = Object.entries(particles(count)).map(([name, column]) => [name, [...column]]);
  const scene = {
    size: [WIDTH, HEIGHT],
    background: BACKGROUND,
    ...Object.fromEntries(columns),
    ...looks,
  };
  const first = Uint8Array.fromHex(await peer.ask(scene));
  return { ...peer, first, time: (repeats: number) => peer.ask<number[]>(repeats) };
}

interface Peers {
  skia?: Aims;
  pygame?: Aims & { count: number; looks: object };
  p5?: [string, number];
  /** How far the pictures may differ. Skia gives a slanting line of one pixel less ink than its area. */
  allowed?: number;
}

/**
 * The sides in this process share Skia's caches, so one that draws the same turning text just after
 * another has much of its work done for it. `apart` puts that many ticks between them.
 */
export async function compare(
  name: string,
  scene: scenes.Scene,
  peers: Peers = {},
  apart = 0,
): Promise<void> {
  const ours = hostLoop(scene), skia = skiaLoop(scene), first = ours();
  using instance = start(program(scene));
  await using blits = peers.pygame && await pygame(peers.pygame.count, peers.pygame.looks);
  await using p5 = peers.p5 && await inBrowser("sketch.js", ...peers.p5);
  checkSame("skia", first, skia(), peers.allowed);
  if (blits) checkSame("pygame", first, blits.first);
  if (p5) checkSame("p5.js", first, p5.first);
  await local(skia).time(apart);
  instance.step(2 * apart);
  const frame = local(() => (instance.step(), instance.frame()));
  const times = await race({ ours: local(ours), frame, skia: local(skia), blits, p5 });
  heading(name, times.ours, ` (${times.frame.toPrecision(3)} ms through instance.frame)`);
  ratio("skia-canvas", times.skia, times.ours, peers.skia);
  if (peers.pygame) ratio("pygame", times.blits, times.ours, peers.pygame);
  if (peers.p5) ratio("p5.js", times.p5, times.ours);
}

async function forest(stamped: boolean): Promise<void> {
  const large = scenes.forest(1_000_000, stamped), ours = hostLoop(large), skia = skiaLoop(large);
  const start = performance.now(), first = ours().slice(), wait = performance.now() - start;
  await local(ours).time(200);
  const megabytes = process.resourceUsage().maxRSS / 1000;
  checkSame("skia", first, skia());
  const small = hostLoop(scenes.forest(10_000, stamped));
  const times = await race({ ours: local(ours), small: local(small), skia: local(skia) });
  heading(`forest of 1,000,000 ${stamped ? "stamps" : "pairs of shapes"}`, times.ours);
  ratio("skia-canvas culled by hand", times.skia, times.ours, { floor: 9, goal: 20 });
  verdict("cost against 10,000 trees", times.ours / times.small, "×", { floor: 1.5, most: true });
  verdict("peak memory", megabytes, " MB", { floor: 400, most: true });
  verdict("first frame, with indexing", wait, " ms");
}

/** `scene` is the same as `what`, in the form that peers/release.ts takes. */
async function besideRelease(
  name: string,
  what: scenes.Scene | Simulation,
  scene: string | unknown[],
  scale: number,
): Promise<void> {
  await using peer = releasePeer();
  const release = { time: (repeats: number) => peer.ask<number[]>({ scene, scale, repeats }) };
  // Both sides are timed after their first frames, which make indexes and sprites.
  const ours = local(hostLoop(what, scale));
  for (const side of [ours, release]) await side.time(20);
  const times = await race({ ours, release }, 5, 800);
  heading(name, times.ours);
  ratio("the release", times.release, times.ours, { floor: 0.95 });
}

function wholeForest(stamped: boolean): Promise<void> {
  const name = `forest of 1,000,000 ${stamped ? "stamps" : "pairs of shapes"}, all in sight`;
  const scene = [1_000_000, stamped, 0.016] as const;
  return besideRelease(name, scenes.forest(...scene), [...scene], 1);
}

async function inPage(name: string, count: number): Promise<void> {
  await using ours = await inBrowser("page.js", name, count);
  await using p5 = await inBrowser("sketch.js", name, count);
  if (!ours || !p5) return console.log(`page, ${name}: Chromium is not installed`);
  checkSame("p5.js", ours.first, p5.first);
  const times = await race({ ours, p5 });
  heading(`page, ${name}`, times.ours);
  ratio("p5.js in the same browser", times.p5, times.ours, { floor: 5 });
}

/** How much a steady frame of the swarm allocates. */
function garbage(): void {
  const frame = hostLoop(scenes.swarm(100_000)), growth = [];
  for (let n = 0; n < 200; n++) {
    const before = Deno.memoryUsage().heapUsed;
    frame();
    growth.push(Deno.memoryUsage().heapUsed - before);
  }
  console.log("swarm of 100,000, steady");
  verdict("allocated in a frame", Math.max(...growth.slice(150)) / 1000, " kB");
}

async function kept(): Promise<void> {
  const trail = (): Simulation =>
    program({
      setup(sim) {
        sim.view(sim.time$, (pen, t) => pen.line(0, 0, 40 * Math.cos(t), 40 * Math.sin(t)), {
          keep: true,
        });
        sim.view(sim.time$, (pen, t) => pen.circle(40 * Math.cos(t), 40 * Math.sin(t), 5, "red"));
      },
    });
  const frame = local(hostLoop(trail())),
    mean = (times: number[]) => times.reduce((a, b) => a + b) / times.length;
  await local(hostLoop(trail())).time(2000);
  const early = mean(await frame.time(1000));
  await frame.time(9000);
  heading("a kept view, first 1,000 frames", early);
  verdict("cost after 10,000 frames", mean(await frame.time(1000)) / early, "×");
}

/** The skia side keeps its picture from one frame to the next, as a p5.js sketch does. */
async function flow(): Promise<void> {
  const scene = penScenes.flow(2000), ours = hostLoop(scene), draw = scene.skia();
  const context = new Canvas(WIDTH, HEIGHT, { gpu: false }).getContext("2d");
  Object.assign(context, { fillStyle: BACKGROUND }).fillRect(0, 0, WIDTH, HEIGHT);
  const skia = () => (draw(context, 0), context.getImageData(0, 0, WIDTH, HEIGHT).data);
  draw(context, 0);
  checkSame("skia", ours(), context.getImageData(0, 0, WIDTH, HEIGHT).data);
  await local(ours).time(700);
  const times = await race({ ours: local(ours), skia: local(skia) });
  heading("flow field: 2,000 new lines a tick, fading", times.ours);
  ratio("skia-canvas with a see-through rectangle", times.skia, times.ours, {
    floor: 1.8,
    goal: 5,
  });
}

const discs = (count: number) => ({ count, looks: { colours: COLOURS } });

export const jobs: Record<string, () => Promise<void> | void> = {
  "swarm": () =>
    compare("swarm of 100,000", scenes.swarm(100_000), {
      skia: { floor: 24 },
      pygame: { ...discs(100_000), floor: 2.4, goal: 4 },
      p5: ["swarm", 100_000],
    }),
  "swarm-small": () =>
    compare("swarm of 10,000", scenes.swarm(10_000), {
      skia: { floor: 8 },
      pygame: { ...discs(10_000), goal: 2 },
      p5: ["swarm", 10_000],
    }),
  "swarm-tiny": () => compare("swarm of 30, radius 20", scenes.swarm(30, [20])),
  "swarm-large": () =>
    compare("swarm of 2,000, radii 4 to 60", scenes.swarm(2000, [4, 11, 60, 23, 37])),
  "swarm-varied": () =>
    compare("swarm of 50,000, each its own radius and colour", scenes.varied(50_000)),
  "swarm-objects": () => compare("swarm of 100,000 plain objects", scenes.objects(100_000)),
  "confetti": () => compare("confetti: 30,000 spinning bars", scenes.confetti(30_000)),
  "sprites": () =>
    compare("sprites: 20,000 images", scenes.sprites(20_000), {
      pygame: { count: 20_000, looks: { png: [...scenes.BALL] }, floor: 1.4 },
    }),
  "meadow": () =>
    compare("meadow", scenes.meadow, { skia: { floor: 30, goal: 50 }, p5: ["meadow", 0] }),
  "pong": () => compare("pong", scenes.pong, { skia: { floor: 3, goal: 10 } }),
  "forest-stamps": () => forest(true),
  "forest-shapes": () => forest(false),
  "forest-whole-stamps": () => wholeForest(true),
  "forest-whole-shapes": () => wholeForest(false),
  "fireflies": () => besideRelease("fireflies at scale 2", fireflies, "examples/fireflies.ts", 2),
  "mixed": () =>
    compare("mixed: 2,000 shapes", scenes.mixed(2000), { skia: { floor: 1.6, goal: 3 } }, 150),
  "lines": () =>
    compare("20,000 short lines", penScenes.needles(20_000), {
      allowed: 5,
      skia: { floor: 7, goal: 10 },
    }),
  "links": () =>
    compare("a network of 10,000 links", penScenes.network(10_000), {
      allowed: 5,
      skia: { floor: 3.1, goal: 10 },
    }),
  flow,
  "tiles": () =>
    compare("a scrolling tile map of 1000×1000, and 200 sprites", penScenes.tileMap(1000, 200), {
      skia: { floor: 4 },
    }),
  "pixels": () =>
    compare("pen.pixels, 400×300, as numbers", penScenes.rings(400, 300, "numbers"), {
      skia: { floor: 0.5, goal: 0.83 },
    }),
  "pixels-hsv": () =>
    compare("pen.pixels, 400×300, with hsv", penScenes.rings(400, 300, "hsv"), {
      skia: { floor: 1, goal: 2 },
    }),
  "page-swarm": () => inPage("swarm", 100_000),
  "page-meadow": () => inPage("meadow", 0),
  garbage,
  kept,
};
