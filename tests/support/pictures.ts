// Building small simulations, and looking at their pictures.

import assert from "node:assert/strict";
import { loadImage, simulation, start } from "../../mod.ts";
import { bytesFrom } from "./system.ts";

/** An instance whose state is `sim` with whatever `setup` returned added to it. */
export function begin(setup = () => {}, options = {}, startOptions = {}) {
  return start(simulation(options, (sim) => ({ ...sim, ...setup(sim) })), startOptions);
}

/** All that a stream emits from now on. */
export function collect(stream) {
  const values = [];
  stream.subscribe((value) => values.push(value));
  return values;
}

/** The frame of one still view. */
export async function picture(draw, options = {}, viewOptions = {}) {
  using instance = begin((sim) => void sim.view(draw, viewOptions), options);
  return await instance.frame();
}

export function rgb({ width, data }, x, y) {
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

/** The box of the pixels that pass `test`, which by default is "not white". */
export function inkBox(frame, test = (r, g, b) => r + g + b < 765) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let i = 0; i < frame.data.length; i += 4) {
    if (!test(frame.data[i], frame.data[i + 1], frame.data[i + 2])) continue;
    const x = i / 4 % frame.width, y = Math.floor(i / 4 / frame.width);
    box.left = Math.min(box.left, x), box.right = Math.max(box.right, x + 1);
    box.top = Math.min(box.top, y), box.bottom = Math.max(box.bottom, y + 1);
  }
  return box;
}

export function assertSameFrame(actual, expected) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const at = actual.data.findIndex((byte, i) => byte !== expected.data[i]);
  if (at < 0) return;
  const x = (at >> 2) % actual.width, y = Math.floor((at >> 2) / actual.width);
  assert.fail(`At ${x}, ${y}: ${rgb(actual, x, y)} is not ${rgb(expected, x, y)}`);
}

export function assertNear(actual, expected, tolerance = 1e-9) {
  const [as, bs] = [actual, expected].map((x) => typeof x === "object" ? Object.values(x) : [x]);
  const near = as.length === bs.length && as.every((a, i) => Math.abs(a - bs[i]) <= tolerance);
  assert.ok(near, `${JSON.stringify(actual)} is not near ${JSON.stringify(expected)}`);
}

/** An image file as ImageMagick reads it, after any of its `operations`. */
export async function decode(file, operations = []) {
  const asRgba = "-colorspace sRGB -type TrueColorAlpha -depth 8 pam:-".split(" ");
  const bytes = await bytesFrom("convert", [file, ...operations, ...asRgba]);
  const header = new TextDecoder().decode(bytes.subarray(0, 99));
  const [width, height] = header.match(/WIDTH (\d+)\nHEIGHT (\d+)\nDEPTH 4\n/).slice(1).map(Number);
  return { width, height, data: bytes.slice(-4 * width * height) };
}

/** A 16×16 image: red above, half-clear blue below. */
export async function twoTone() {
  const { Canvas } = await import("../../deps/skia_canvas.ts");
  const canvas = new Canvas(16, 16, { gpu: false }), context = canvas.getContext("2d");
  context.fillStyle = "red";
  context.fillRect(0, 0, 16, 8);
  context.fillStyle = "#0000ff80";
  context.fillRect(0, 8, 16, 8);
  return await loadImage(canvas.toURLSync("png"));
}

/** A sprite sheet with an 8×8 frame of each colour, in two rows if their number is even. */
export async function sheetOf(colours) {
  const { Canvas } = await import("../../deps/skia_canvas.ts");
  const rows = 2 - colours.length % 2, columns = colours.length / rows;
  const canvas = new Canvas(8 * columns, 8 * rows, { gpu: false }),
    context = canvas.getContext("2d");
  colours.forEach((colour, n) => {
    context.fillStyle = colour;
    context.fillRect(8 * (n % columns), 8 * Math.floor(n / columns), 8, 8);
  });
  return await loadImage(canvas.toURLSync("png"), { frame: { width: 8, height: 8 } });
}

/** How many pixels' worth of black there is on a white frame. */
export function inkOf({ data }) {
  return data.reduce((sum, byte, at) => at % 4 === 0 ? sum + 1 - byte / 255 : sum, 0);
}
