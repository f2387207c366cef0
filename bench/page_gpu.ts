// The script's share of a page's frame: what is left when a real GPU does the filling.

import { inBrowser } from "./browser.ts";
import { checkSame } from "./data.ts";
import { heading, race, ratio, verdict } from "./race.ts";
import { BALL } from "./scenes.ts";

const NO_CHROMIUM = "gpu: Chromium is not installed";

/** Not even the first frame is filled, which in software is very slow. */
const BLIND = { gpu: true, blind: true };

async function besidePixi(name: string, count: number, image?: string): Promise<void> {
  await using ours = await inBrowser("page.js", name, count, { gpu: true, image });
  await using cpu = await inBrowser("page.js", name, count, { image });
  await using sprites = await inBrowser("pixi.js", "sprites", count, { image });
  if (!ours) return console.log(NO_CHROMIUM);
  checkSame("PixiJS", ours.first, sprites!.first);
  const times = await race({ ours, cpu, sprites });
  heading(`gpu, ${name} of ${count.toLocaleString("en")}`, times.ours);
  ratio("PixiJS's sprites", times.sprites, times.ours);
  ratio("the CPU painter's whole frame", times.cpu, times.ours);
}

/** How the cost grows from one count to another. */
async function growth(name: string, few: number, many: number, floor: number, goal?: number) {
  await using small = await inBrowser("page.js", name, few, BLIND);
  await using large = await inBrowser("page.js", name, many, BLIND);
  if (!small) return console.log(NO_CHROMIUM);
  await large!.time(10);
  const times = await race({ small, large }, 5, 400), aims = { floor, goal, most: true };
  heading(`gpu, ${name} of ${many.toLocaleString("en")}`, times.large);
  verdict(`against ${few.toLocaleString("en")}`, times.large / times.small, "×", aims);
}

async function besideCpu(name: string, count = 0): Promise<void> {
  await using ours = await inBrowser("page.js", name, count, { gpu: true });
  await using cpu = await inBrowser("page.js", name, count);
  if (!ours) return console.log(NO_CHROMIUM);
  const times = await race({ ours, cpu }, 3);
  heading(`gpu, ${name}`, times.ours);
  ratio("the CPU painter's whole frame", times.cpu, times.ours, { floor: 0.9 });
}

export const jobs = {
  "gpu-discs": () => besidePixi("swarm", 100_000),
  "gpu-images": () =>
    besidePixi("images", 100_000, `data:image/png;base64,${BALL.toString("base64")}`),
  "gpu-million": () => growth("swarm", 100_000, 1_000_000, 12, 10),
  "gpu-forest": () => besideCpu("forest", 1_000_000),
  "gpu-fireflies": () => besideCpu("fireflies"),
  "gpu-lines": () => besideCpu("lines", 20_000),
  "gpu-labels": () => besideCpu("labels", 1000),
  "gpu-meadow": () => besideCpu("meadow"),
};
