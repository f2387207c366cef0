// The swarm and meadow scenes in p5.js. `begin` and `time` are called by the benchmark.

import { p5 } from "../../deps/p5.ts";
import * as data from "../data.ts";

p5.disableFriendlyErrors = true;
let sketch;

function painter(p, name, count) {
  const colours = new Map(data.COLOURS.map((css) => [css, p.color(css)]));
  if (name === "meadow") {
    const all = data.flowers();
    let tick = 0;
    return () => {
      data.bloom(all, ++tick);
      for (const { x, y, colour } of all) {
        p.fill(colours.get(colour)), p.circle(x, y, 2 * data.FLOWER_RADIUS);
      }
    };
  }
  const all = data.particles(count), palette = [...colours.values()];
  return () => {
    data.move(all);
    for (let i = 0; i < count; i++) p.fill(palette[i % 8]), p.circle(all.x[i], all.y[i], 6);
  };
}

globalThis.begin = (name, count) =>
  new Promise((resolve) => {
    new p5((p) => {
      p.setup = () => {
        p.pixelDensity(1);
        p.createCanvas(data.WIDTH, data.HEIGHT);
        p.noStroke();
        p.noLoop();
        const paint = painter(p, name, count);
        sketch = {
          context: p.drawingContext,
          frame: () => (p.background(data.BACKGROUND), paint()),
        };
        sketch.frame();
        const { buffer } = p.drawingContext.getImageData(0, 0, data.WIDTH, data.HEIGHT).data;
        resolve(new Uint8Array(buffer).toHex());
      };
    });
  });

// Reading one pixel makes the browser finish its painting.
globalThis.time = (repeats) =>
  Array.from({ length: repeats }, () => {
    const start = performance.now();
    sketch.frame();
    sketch.context.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  });
