// Runs in a browser: one run, shown on a screen with the GPU and on one with the CPU painter.

import "./host.ts";
import { fc } from "../../../deps/fast_check.ts";
import { closeGpu, openGpu } from "../../../host/page/screen/gpu.ts";
import { Screen } from "../../../host/page/screen/screen.ts";
import * as toolkit from "../../../host/web/toolkit.ts";
import { runOf } from "../../../instance.ts";
import * as glowworm from "../../../mod.ts";
import * as crowds from "../crowds.ts";
import { sheetOf, twoTone } from "../pictures.ts";
import * as scenes from "../scenes.ts";

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
function pixelsOf({ picture }) {
  const { width, height } = picture;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(picture, 0, 0);
  return copy.getImageData(0, 0, width, height).data;
}

/** A pair of screens. Unless `eager`, the first chooses as it would on a real GPU. */
class Twins {
  /** What the GPU has been given since this was last set. */
  given = { quads: 0, pixels: 0, calls: 0 };
  instance;

  constructor({ eager = true } = {}) {
    const device = this.device = openGpu(true);
    if (typeof device === "string") throw new Error(device);
    const watch = (name, note) => {
      const real = device[name].bind(device);
      device[name] = (...args) => (this.given.calls++, note?.(...args), real(...args));
    };
    watch("draw", (_, count) => this.given.quads += count);
    // The quads that mark a frame's areas are not part of the picture.
    watch("beginFrame", (areas) => this.given.quads -= areas.length);
    watch("upload", (_, __, { width, height }) => this.given.pixels += width * height);
    watch("drawTexture");
    location.hash = eager ? "renderer=gpu" : "";
    this.screens = [device, "for comparison"].map((gpu) => new Screen({}, toolkit, gpu));
    for (const { element } of this.screens) document.body.append(element);
  }

  get renderer() {
    return this.screens[0].renderer;
  }

  /** Starts a simulation, or one with this setup, whose state is then `sim` and what it returns. */
  async start(program, options = scenes.SIZE, scale = 1) {
    if (typeof program === "function") {
      const setup = program;
      program = glowworm.simulation(options, (sim) => ({ ...sim, ...setup(sim) }));
    }
    this.instance?.dispose();
    this.instance = glowworm.start(program, { seed: 1 });
    const { width, height } = program.options;
    const size = `width: ${Math.round(width * scale)}px; height: ${Math.ceil(height * scale)}px`;
    if (size === this.size) return;
    for (const { element } of this.screens) element.style.cssText = this.size = size;
    await nextFrame().then(nextFrame);
  }

  /** Shows a frame on both screens, or only the first, and returns what the GPU was given for it. */
  show(screens = 2) {
    this.given = { quads: 0, pixels: 0, calls: 0 };
    for (const screen of this.screens.slice(0, screens)) screen.show(runOf(this.instance).stage);
    return this.given;
  }

  act(action) {
    action(this.instance);
  }

  pixels() {
    return pixelsOf(this.screens[0]);
  }

  /** By how much the pictures differ in any channel, out of 255: at most, and on average. */
  difference() {
    const [ours, theirs] = this.screens.map(pixelsOf);
    let most = 0, sum = 0;
    for (let at = 0; at < ours.length; at++) {
      const gap = Math.abs(ours[at] - theirs[at]);
      most = Math.max(most, gap);
      sum += gap;
    }
    return { most, mean: sum / ours.length };
  }

  /** Frees its context, of which a page may have only a few. */
  close() {
    closeGpu(this.device.gl);
    for (const { element } of this.screens) element.remove();
  }
}

globalThis.kit = { ...glowworm, ...scenes, ...crowds, Twins, fc, openGpu, sheetOf, twoTone };
