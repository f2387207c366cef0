// Makes the README's pictures from the examples.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Canvas, Image } from "../deps/skia_canvas.ts";
import { fireflies } from "../examples/fireflies.ts";
import { life } from "../examples/life.ts";
import { save } from "../mod.ts";
import { examples } from "./examples.ts";

const pathOf = (name: string): string =>
  fileURLToPath(new URL(`../docs/pictures/${name}`, import.meta.url));

async function sheet(): Promise<void> {
  const [COLUMNS, WIDTH, HEIGHT, GAP] = [4, 216, 162, 4], shown = examples.slice(0, 12);
  const rows = shown.length / COLUMNS;
  const canvas = new Canvas(COLUMNS * (WIDTH + GAP) - GAP, rows * (HEIGHT + GAP) - GAP, {
    gpu: false,
  });
  const context = canvas.getContext("2d");
  const scratch = Deno.makeTempFileSync({ suffix: ".png" });
  for (const [n, { program, seconds }] of shown.entries()) {
    const { width, height } = program.options;
    const scale = Math.max(WIDTH / width, HEIGHT / height, program === life ? 1 : 0);
    await save(program, scratch, { seconds, scale });
    const image = new Image(readFileSync(scratch));
    const [left, top] = [image.width - WIDTH >> 1, image.height - HEIGHT >> 1];
    const [x, y] = [n % COLUMNS * (WIDTH + GAP), Math.floor(n / COLUMNS) * (HEIGHT + GAP)];
    context.drawImage(image, left, top, WIDTH, HEIGHT, x, y, WIDTH, HEIGHT);
  }
  Deno.removeSync(scratch);
  await canvas.toFile(pathOf("examples.webp"), { quality: 0.9 });
}

// One flash of the meadow, as it is falling into step.
await save(fireflies, pathOf("fireflies.gif"), { skip: 31.9, seconds: 2, fps: 10, scale: 0.55 });
await sheet();
