// `pen.scatter`, beside the plain loop that draws the same and the quickest way of each peer.

import { loadImage } from "../mod.ts";
import { inBrowser } from "./browser.ts";
import { checkSame, COLOURS } from "./data.ts";
import { scattered, type Scene, swarm } from "./disc_scenes.ts";
import { hostLoop, pygame } from "./drawing.ts";
import { type Aims, heading, local, race, ratio } from "./race.ts";
import { BALL, sprites } from "./scenes.ts";

const BALL_URL = `data:image/png;base64,${BALL.toString("base64")}`;

async function besidePygame(
  name: string,
  count: number,
  [scatter, loop]: Pick<Scene, "setup">[],
  looks: object,
  aims: Aims,
): Promise<void> {
  const ours = hostLoop(scatter), plain = hostLoop(loop), first = ours();
  await using blits = await pygame(count, looks);
  checkSame("the plain loop", first, plain(), Number.MIN_VALUE);
  if (blits) checkSame("pygame", first, blits.first);
  const times = await race({ ours: local(ours), plain: local(plain), blits });
  heading(`scatter of ${count.toLocaleString("en")} ${name}`, times.ours);
  ratio("the plain loop", times.plain, times.ours);
  ratio("pygame", times.blits, times.ours, aims);
}

/** Only the script is timed, as in page_gpu.ts. */
async function besidePixi(name: string, image?: string): Promise<void> {
  const count = 100_000, options = { gpu: true, image };
  await using ours = await inBrowser("page.js", "scatter", count, options);
  if (!ours) return console.log("gpu: Chromium is not installed");
  await using plain = await inBrowser("page.js", image ? "images" : "swarm", count, options);
  await using particles = await inBrowser("pixi.js", "particles", count, { image });
  checkSame("the plain loop", ours.first, plain!.first, Number.MIN_VALUE);
  checkSame("PixiJS", ours.first, particles!.first);
  const times = await race({ ours, plain, particles }, 4);
  heading(`gpu, scatter of ${count.toLocaleString("en")} ${name}`, times.ours);
  ratio("the plain loop", times.plain, times.ours);
  ratio("PixiJS's ParticleContainer", times.particles, times.ours, { floor: 1, goal: 2 });
}

export const jobs = {
  "scatter-discs": () =>
    besidePygame("discs", 100_000, [scattered(100_000), swarm(100_000)], { colours: COLOURS }, {
      floor: 3.5,
      goal: 5,
    }),
  "scatter-images": async () => {
    const scenes = [scattered(20_000, await loadImage(BALL_URL)), sprites(20_000)];
    await besidePygame("images", 20_000, scenes, { png: [...BALL] }, { floor: 1.6, goal: 3 });
  },
  "scatter-gpu-discs": () => besidePixi("discs"),
  "scatter-gpu-images": () => besidePixi("images", BALL_URL),
};
