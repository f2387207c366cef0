import assert from "node:assert/strict";
import { drawAxes } from "../../../view/draw/axes.ts";
import { assertNear, begin, inkBox, picture } from "../../support/pictures.ts";

/** The texts of axes on an 800×600 screen around the origin: those along x, and those along y. */
function numbers(box, zoom, options = {}) {
  const [x, y] = [[], []], [right, bottom] = [400 / zoom, 300 / zoom];
  const pen = {
    polyline() {},
    text: (text, _x, _y, { baseline }) => (baseline === "top" ? x : y).push(text),
  };
  const edges = { left: -right, right, top: -bottom, bottom };
  drawAxes(pen, box, options, { edges, pixel: { x: 1 / zoom, y: 1 / zoom }, up: 1 });
  return [x.join(" "), y.join(" ")];
}

Deno.test("axes have round numbers that suit the zoom, with one 0 where they cross", () => {
  const box = { x: 0, y: 0, width: 6, height: 4 };
  assert.deepEqual(numbers(box, 80), ["−3 −2 −1 0 1 2 3", "−2 −1 1 2"]);
  // A number on the screen's edge would be cut in half.
  assert.deepEqual(numbers({ ...box, width: 10, height: 9 }, 100, { step: 1 }), [
    "−3 −2 −1 0 1 2 3",
    "−2 −1 1 2",
  ]);
  assert.deepEqual(numbers({ x: 0.15, y: 0.1, width: 0.3, height: 0.2 }, 700), [
    "0 0.1 0.2 0.3",
    "0 0.1 0.2",
  ]);
  assert.deepEqual(numbers({ x: 0.5, y: 0, width: 1, height: 0 }, 300, { step: 0.25 }), [
    "0 0.25 0.50 0.75 1.00",
    "",
  ]);
});

Deno.test("axes of any size, with any step, cost only what is in sight and can be read", () => {
  const box = { x: 0, y: 0, width: 1e15, height: 1e15 };
  for (const [zoom, step] of [[1e9], [1], [1e-9], [1, 1e-9], [50, { x: 0.001 }]]) {
    for (const along of numbers(box, zoom, { step })) {
      const labels = along.split(" ");
      assert.ok(
        labels.length > 4 && labels.length < 40 && new Set(labels).size === labels.length,
        along,
      );
    }
  }
});

Deno.test("axes lie on the origin, or on the nearest edge, in either space and in a group", async () => {
  const size = { width: 200, height: 200 }, options = { colour: "red", step: 1000 };
  const boxOf = async (draw, view) => inkBox(await picture(draw, size, view));
  const box = { x: 50, y: 40, width: 60, height: 40 };
  const plain = await boxOf((pen) => pen.axes(box, options));
  assertNear(plain, { left: 120, top: 40, right: 180, bottom: 80 }, 1);
  const onScreen = await boxOf((pen) => pen.axes(box, options), { space: "screen" });
  assertNear(onScreen, { left: 20, top: 20, right: 80, bottom: 60 }, 1);
  const stretched = await boxOf((pen) =>
    pen.group(
      { scale: { x: 10, y: 2 } },
      () => pen.axes({ x: 5, y: 20, width: 6, height: 20 }, options),
    )
  );
  assertNear(stretched, plain, 1);
  await assert.rejects(
    picture((pen) => pen.axes(box, { step: 0 })),
    /pen\.axes: step must be above 0/,
  );
  await assert.rejects(picture((pen) => pen.axes(box, { color: "red" })), /Did you mean "colour"/);
});

Deno.test("axes are drawn again for the part that the camera moves to", async () => {
  using instance = begin((sim) => {
    sim.view((pen) => pen.axes({ x: 0, y: 0, width: 1e6, height: 0 }), { still: true });
  }, { width: 200, height: 50 });
  await instance.frame();
  instance.state.camera.moveBy(5000, 0);
  const { left, right } = inkBox(await instance.frame());
  assert.deepEqual([left, right], [0, 200]);
});
