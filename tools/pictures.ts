// Makes the pictures of the README and the manual from the examples.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Canvas, Image } from "../deps/skia_canvas.ts";
import { firefly } from "../examples/firefly.ts";
import { save, type Simulation, sweep } from "../mod.ts";
import { examples } from "./examples.ts";

const pathOf = (name: string): string =>
  fileURLToPath(new URL(`../docs/pictures/${name}`, import.meta.url));

async function pictureOf(program: Simulation, seconds: number, scale: number): Promise<Image> {
  const scratch = Deno.makeTempFileSync({ suffix: ".png" });
  await save(program, scratch, { seconds, scale });
  const image = new Image(readFileSync(scratch));
  Deno.removeSync(scratch);
  return image;
}

/** The meadow in mid-flash. */
async function banner(): Promise<void> {
  const [{ program, seconds }] = examples;
  const canvas = new Canvas(1280, 600, { gpu: false });
  canvas.getContext("2d").drawImage(await pictureOf(program, seconds, 1), 0, 0);
  await canvas.toFile(pathOf("fireflies.webp"), { quality: 0.85 });
}

/** A small picture of each other example, with its title. The README shows them at half size. */
async function thumbnails(): Promise<void> {
  const [WIDTH, HEIGHT, CAPTION] = [312, 234, 40];
  for (const { name, program, seconds } of examples.slice(1)) {
    if (program === firefly) continue;
    const { width, height, title } = program.options;
    const image = await pictureOf(program, seconds, Math.min(WIDTH / width, HEIGHT / height));
    const canvas = new Canvas(WIDTH, HEIGHT + CAPTION, { gpu: false });
    const context = canvas.getContext("2d");
    context.fillStyle = "#2b303b";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, WIDTH - image.width >> 1, HEIGHT - image.height >> 1);
    context.fillStyle = "white";
    context.font = "24px sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillText(title, WIDTH / 2, HEIGHT + CAPTION / 2);
    await canvas.toFile(pathOf(`examples/${name}.webp`), { quality: 0.7 });
  }
}

/** The two figures of docs/sweeps.md. */
async function figures(): Promise<void> {
  const epidemic = import.meta.resolve("../examples/epidemic.ts"), repeats = 10;
  const vaccinated = Array.from({ length: 9 }, (_, n) => n / 10);
  await sweep(epidemic, { params: { vaccinated }, repeats, out: pathOf("epidemic_sweep.png") });
  const out = pathOf("epidemic_series.png");
  await sweep(epidemic, { params: { vaccinated: [0, 0.3] }, repeats, every: 10, out });
}

/** The figure of docs/study.md. */
async function study(): Promise<void> {
  await sweep(import.meta.resolve("../examples/study/outbreak.ts"), {
    fit: "error",
    params: { contagion: { from: 0.2, to: 1.5 }, illness: { from: 1, to: 10 } },
    repeats: 10,
    out: pathOf("outbreak_fit.png"),
  });
}

await figures();
await study();
await save(firefly, pathOf("firefly.gif"), { seconds: 5, scale: 0.12 });
await banner();
await thumbnails();
