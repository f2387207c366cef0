// Scenes on the canvas of Glowworm's page. See sketch.js.

import "../../tests/support/gpu/host.ts";
import { fireflies } from "../../examples/fireflies.ts";
import { openGpu } from "../../host/page/screen/gpu.ts";
import { Screen } from "../../host/page/screen/screen.ts";
import * as toolkit from "../../host/web/toolkit.ts";
import { runOf } from "../../instance.ts";
import { loadImage, shape, simulation, start } from "../../mod.ts";
import { BACKGROUND, COLOURS, dice, HEIGHT, WIDTH } from "../data.ts";
import { meadow, scattered, swarm } from "../disc_scenes.ts";
import { FEATURES, moving } from "../feature_scenes.ts";
import { hexOf, stopFilling, timeFrames } from "./script_share.js";

const each = (count, draw) => (sim) => moving(sim, count, draw);

const SETUPS = {
  swarm: (count) => swarm(count).setup,
  scatter: (count, image) => scattered(count, image).setup,
  meadow: () => meadow.setup,
  images: (count, image) => each(count, (pen, x, y) => pen.image(image, x, y)),
  lines: (count) => each(count, (pen, x, y, i) => pen.line(x, y, x + 20, y + i % 30, "gold")),
  labels: (count) =>
    each(count, (pen, x, y, i) => {
      pen.circle(x, y, 6, COLOURS[i % 8]);
      pen.text(i, x, y - 14);
    }),
  forest: (count) => (sim) => {
    const tree = shape((pen) => {
      pen.rect(0, -10, 5, 16, "#6b4423");
      pen.circle(0, 6, 12, "#2d8a4e");
    });
    sim.time$.subscribe((time) => {
      sim.camera.next({ x: 3000 * Math.sin(time), y: 1500 * Math.cos(time), zoom: 0.016 });
    });
    sim.view((pen) => {
      const roll = dice(3);
      for (let i = 0; i < count; i++) pen.stamp(tree, roll(-2e4, 2e4), roll(-2e4, 2e4));
    }, { still: true });
  },
};

async function setupOf(name, count, image) {
  const feature = FEATURES[name.split("feature ")[1]];
  if (!feature) return SETUPS[name](count, image && await loadImage(image));
  const sheet = await loadImage(image, { frame: { width: 32, height: 32 } });
  return (sim) => feature.setup(sim, count, sheet);
}

let frame, gl;

globalThis.begin = async (name, count, { gpu, image, blind }) => {
  const program = name === "fireflies" ? fireflies : simulation(
    { width: WIDTH, height: HEIGHT, background: BACKGROUND },
    await setupOf(name, count, image),
  );
  const device = gpu ? openGpu(true) : "for comparison";
  if (gpu && typeof device === "string") throw new Error(device);
  const screen = new Screen(program.options, toolkit, device), instance = start(program);
  // The fireflies are shown as on a dense screen.
  const { width, height } = program.options, scale = name === "fireflies" ? 2 : 1;
  screen.element.style.cssText = `width: ${scale * width}px; height: ${scale * height}px`;
  document.body.append(screen.element);
  await new Promise((resolve) => setTimeout(resolve, 200));
  const context = screen.canvas.getContext("2d");
  frame = () => {
    instance.step();
    screen.show(runOf(instance).stage);
    context.getImageData(0, 0, 1, 1);
  };
  if (blind) stopFilling();
  frame();
  const first = hexOf(screen.picture);
  if (gpu) {
    stopFilling();
    gl = device.gl;
  }
  return first;
};

globalThis.time = (repeats) => timeFrames(repeats, frame, gl);
