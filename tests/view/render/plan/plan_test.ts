import assert from "node:assert/strict";
import { gradient } from "../../../../mod.ts";
import { assertSameFrame, begin, inkBox, picture, rgb } from "../../../support/pictures.ts";

const SIZE = { width: 96, height: 64 };

Deno.test("a shape is repainted when any one thing about it changes, and erased when it goes", async () => {
  const shades = (colour) => gradient({ x: -9, y: 0 }, { x: 9, y: 0 }, ["red", colour]);
  const shapes = [
    (pen, { x, size, colour, ...style }) => pen.circle(x, 0, size, { fill: colour, ...style }),
    (pen, { x, size, colour, ...style }) => pen.rect(x, 0, size, 9, { fill: colour, ...style }),
    (pen, { x, size, colour, ...style }) => pen.line(x, 0, 30, size, { stroke: colour, ...style }),
    (pen, { x, size, colour, ...style }) => pen.text("a", x, 0, { size, fill: colour, ...style }),
  ];
  const changes = [
    { colour: "blue" },
    { opacity: 0.5 },
    { blend: "lighter" },
    { x: 3 },
    { size: 21 },
    { angle: 1 },
    { colour: shades("green") },
    { colour: shades("white") },
  ];
  for (const draw of shapes) {
    let now = { x: 0, size: 20, colour: "red" };
    const options = { ...SIZE, background: "#444" }, drawNow = (pen) => now && draw(pen, now);
    using instance = begin((sim) => void sim.view(drawNow), options);
    await instance.frame();
    for (const change of [...changes, undefined]) {
      now = change && { ...now, ...change };
      instance.step();
      assertSameFrame(await instance.frame(), await picture(drawNow, options));
    }
  }
});

Deno.test("a view is repainted when the camera only turns", async () => {
  using instance = begin(
    (sim) => void sim.view(sim.model(0), (pen) => pen.rect(0, 0, 40, 2)),
    SIZE,
  );
  await instance.frame();
  instance.state.camera.next({ x: 0, y: 0, zoom: 1, angle: Math.PI / 2 });
  assert.deepEqual(inkBox(await instance.frame()), { left: 47, top: 12, right: 49, bottom: 52 });
});

Deno.test("an index finds clips that are out of sight, and shapes whose size is in pixels", async () => {
  const world = (pen) => {
    for (let n = 0; n < 3000; n++) pen.circle(n * 7, 5000 + n, 1);
    pen.group({ clip: { x: 0, y: 0, radius: 5 } }, () => pen.rect(1000, 0, 99, 99, "red"));
    pen.circle(1090, 0, "60px", "blue");
  };
  using instance = begin((sim) => {
    sim.camera.moveTo({ x: 1000, y: 0 });
    sim.view(world, { still: true });
  }, SIZE);
  const frame = await instance.frame();
  assert.deepEqual([rgb(frame, 48, 32), rgb(frame, 90, 32)], [[255, 255, 255], [0, 0, 255]]);
});
