// The swarm and meadow scenes on the canvas of Glowworm's page. See sketch.js.

import { core } from "../../host/page/core.ts";
import { Screen } from "../../host/page/screen.ts";
import * as toolkit from "../../host/web/core.ts";
import { simulation, start } from "../../mod.ts";
import { BACKGROUND as background, HEIGHT as height, WIDTH as width } from "../data.ts";
import { meadow, swarm } from "../disc_scenes.ts";

Object.assign(core, toolkit);
let frame;

globalThis.begin = async (name, count) => {
  const program = simulation(
    { width, height, background },
    (name === "swarm" ? swarm(count) : meadow).setup,
  );
  const screen = new Screen(program.options), instance = start(program);
  Object.assign(screen.element.style, { width: `${width}px`, height: `${height}px` });
  document.body.append(screen.element);
  await new Promise((resolve) => setTimeout(resolve, 200));
  frame = (w, h) => {
    instance.step();
    screen.show(instance.scene);
    return screen.canvas.getContext("2d").getImageData(0, 0, w, h);
  };
  return new Uint8Array(frame(width, height).data.buffer).toHex();
};

globalThis.time = (repeats) =>
  Array.from({ length: repeats }, () => {
    const start = performance.now();
    frame(1, 1);
    return performance.now() - start;
  });
