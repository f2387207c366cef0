import assert from "node:assert/strict";
import { shape } from "../../../mod.ts";
import {
  assertNear,
  assertSameFrame,
  begin,
  inkBox,
  inkOf,
  picture,
  rgb,
} from "../../support/pictures.ts";

const SQUARE = { width: 100, height: 100 }, SCREEN = { space: "screen" };
const drawn = (draw, view) => picture(draw, SQUARE, view);
const boxOf = async (draw, view) => Object.values(inkBox(await drawn(draw, view)));
const inked = (frame, ...places) => places.map(([x, y]) => rgb(frame, x, y)[0] < 128);

Deno.test("an arc runs from +x towards +y, either way, and is a slice if it is filled", async () => {
  const quarter = (pen) => pen.arc(0, 0, 40, 0, Math.PI / 2, { lineWidth: 4 });
  assert.deepEqual(await boxOf(quarter), [48, 8, 92, 52]);
  assert.deepEqual(inked(await drawn(quarter), [78, 21], [60, 40]), [true, false]);
  assert.deepEqual(await boxOf((pen) => pen.arc(0, 0, 40, 0, -Math.PI / 2, { fill: "black" })), [
    50,
    50,
    90,
    90,
  ]);
  assert.deepEqual(
    await boxOf((pen) => pen.arc(50, 50, 40, 0, Math.PI / 2, { fill: "black" }), SCREEN),
    [50, 50, 90, 90],
  );
  assertNear(
    inkOf(await drawn((pen) => pen.arc(0, 0, "20px", 3, 99, { fill: "black" }))),
    1257,
    12,
  );
});

Deno.test("an arrow's tip is at its end, and its head keeps its size in pixels", async () => {
  for (const zoom of [1, 10]) {
    using instance = begin((sim) => {
      sim.camera.next({ x: 0, y: 0, zoom });
      sim.view((pen) => pen.arrow({ x: 0, y: -30 / zoom }, { x: 0, y: 30 / zoom }));
    }, SQUARE);
    const frame = await instance.frame();
    assert.deepEqual(Object.values(inkBox(frame)), [46, 20, 54, 80]);
    assert.deepEqual(inked(frame, [47, 29], [47, 32]), [true, false]);
  }
  const from = { x: -40, y: 0 }, to = { x: 40, y: 0 };
  assert.deepEqual(await boxOf((pen) => pen.arrow(from, to, { head: "30px" })), [10, 38, 90, 62]);
  assert.deepEqual(await boxOf((pen) => pen.arrow(from, to, { lineWidth: 10 })), [10, 34, 90, 66]);
});

Deno.test("a curve passes through its points, bulges between them, and closes smoothly", async () => {
  const ring = [{ x: 30, y: 0 }, { x: 0, y: 30 }, { x: -30, y: 0 }, { x: 0, y: -30 }, {
    x: 30,
    y: 0,
  }];
  const frame = await drawn((pen) => pen.curve(ring.toSpliced(1, 0, ring[0]), { lineWidth: 3 }));
  assert.deepEqual(inked(frame, [80, 50], [50, 20], [68, 31], [31, 31], [65, 35]), [
    true,
    true,
    true,
    true,
    false,
  ]);
  assertNear(rgb(frame, 68, 68), rgb(frame, 31, 31), 20);
  assert.ok(inkOf(await drawn((pen) => pen.curve(ring, { fill: "black" }))) > 2300);
});

Deno.test("dashes, flat ends and round corners follow the zoom, unless they are in pixels", async () => {
  const doubled = (draw) => (pen) => pen.group({ scale: 2 }, draw);
  const line = (style) => doubled((pen) => pen.line(-20, 0, 20, 0, { lineWidth: 2, ...style }));
  const pattern = async (style) =>
    inked(await drawn(line(style)), ...[9, 11, 16, 21, 31].map((x) => [x, 50]));
  assert.deepEqual(await pattern({}), [true, true, true, true, true]);
  assert.deepEqual(await pattern({ cap: "flat" }), [false, true, true, true, true]);
  assert.deepEqual(await pattern({ dash: [5, 5] }), [false, true, true, false, true]);
  assert.deepEqual(await pattern({ dash: ["5px"] }), [false, true, false, true, true]);
  assert.deepEqual(await pattern({ dash: [0, 10] }), [true, true, false, false, true]);
  for (const [corner, radius] of [[5, 10], ["5px", 5], [99, 20]]) {
    const frame = await drawn(doubled((pen) => pen.rect(0, 0, 40, 20, { corner })));
    assertNear(inkOf(frame), 3200 - (4 - Math.PI) * radius * radius, radius + 2);
  }
});

Deno.test("a group is clipped to a box, a circle or all of a shape, and clips nest", async () => {
  const clipped = (clip) => (pen) => pen.group({ x: 10, clip }, () => pen.circle(0, 0, 99));
  assert.deepEqual(await boxOf(clipped({ x: 0, y: 10, width: 20, height: 40 })), [50, 20, 70, 60]);
  assertNear(inkOf(await drawn(clipped({ x: 0, y: 0, radius: 20 }))), 1257, 12);
  const cross = shape((pen) => {
    pen.path("M-30 -5H30V5H-30Z");
    pen.path("M-5 -10V30H5V-10Z");
  });
  assertNear(inkOf(await drawn(clipped(cross))), 900, 2);
  assert.deepEqual(await boxOf(clipped(cross)), [30, 20, 90, 60]);
  const nested = await drawn((pen) => {
    pen.group({ clip: { x: 0, y: 0, width: 20, height: 99 } }, clipped(cross));
    pen.rect(-40, -40, 2, 2);
  });
  assertNear(inkOf(nested), 200 + 150 + 4, 2);
  const words = shape((pen) => pen.text("a", 0, 0));
  await assert.rejects(drawn(clipped(words)), /a shape to clip to cannot have text/);
});

Deno.test("in a large world a clip still holds when it is itself out of sight", async () => {
  using instance = begin((sim) => {
    sim.view((pen) => {
      pen.group({ clip: { x: 5000, y: 0, radius: 9 } }, () => {
        for (let n = 0; n < 4000; n++) pen.circle(n % 64 * 100, (n >> 6) * 100, 9);
      });
      pen.rect(20, 20, 2, 2);
    });
  }, SQUARE);
  assertNear(inkOf(await instance.frame()), 4);
});

Deno.test("a group stretches and mirrors its shapes, but not what is in pixels", async () => {
  const stretched = (draw) => (pen) => pen.group({ scale: { x: -4, y: 2 } }, draw);
  assert.deepEqual(await boxOf(stretched((pen) => pen.circle(5, 5, 5))), [10, 30, 50, 50]);
  assert.deepEqual(await boxOf(stretched((pen) => pen.circle(5, 5, "5px"))), [25, 35, 35, 45]);
  const box = (lineWidth) =>
    stretched((pen) => pen.rect(0, 0, 10, 10, { stroke: "black", lineWidth }));
  assert.deepEqual(await boxOf(box(2)), [26, 38, 74, 62]);
  assert.deepEqual(await boxOf(box("2px")), [29, 39, 71, 61]);
  const letter = (pen) => pen.text("L", 0, 0, { size: "60px", align: "left" });
  const [left, , right] = await boxOf(letter),
    [mirroredLeft, , mirroredRight] = await boxOf(stretched(letter));
  assertNear([mirroredLeft, mirroredRight], [100 - right, 100 - left], 1);
});

Deno.test("pen.links draws a line for each link, in one style or each in its own", async () => {
  const frameOf = async (draw) => {
    using instance = begin((sim) => {
      const network = sim.agents(9, () => ({})).links().smallWorld(2, 0.3);
      sim.view((pen) => draw(pen, network));
    }, SQUARE);
    return await instance.frame();
  };
  const styleOf = ({ from }) => from.x > 0 ? "red" : { lineWidth: 3 };
  for (const style of ["red", styleOf]) {
    const byHand = await frameOf((pen, network) => {
      for (const link of network) {
        pen.line(
          link.from.x,
          link.from.y,
          link.to.x,
          link.to.y,
          style === styleOf ? style(link) : style,
        );
      }
    });
    assert.ok(inkBox(byHand).right > 0);
    assertSameFrame(await frameOf((pen, network) => pen.links(network, style)), byHand);
  }
});

Deno.test("a line has the ink of its area, at any angle and width", async () => {
  for (const lineWidth of [0.25, 1, 1.3, 4.5, 8]) {
    for (let angle = 0; angle < 3.2; angle += Math.PI / 12) {
      const x = 40 * Math.cos(angle), y = 40 * Math.sin(angle);
      const frame = await picture(
        (pen) => pen.line(0.3 - x, 0.1 - y, 0.3 + x, 0.1 + y, { stroke: "black", lineWidth }),
        { width: 100, height: 100 },
      );
      assertNear(inkOf(frame) / (80 * lineWidth + Math.PI * lineWidth ** 2 / 4), 1, 0.09);
    }
  }
});

Deno.test("a line whose ends are far off the picture crosses it where it should", async () => {
  const through = (x, y, far) =>
    picture((pen) => pen.line(7 - far * x, -far * y, 7 + far * x, far * y, "black"), {
      width: 100,
      height: 100,
    });
  for (const [x, y] of [[1, 0], [0, 1], [1, 1], [3, -1], [-1, 5]]) {
    const near = await through(x, y, 100);
    assert.ok(inkOf(near) > 80);
    for (const far of [1e4, 1e9]) assertNear((await through(x, y, far)).data, near.data, 8);
  }
  const beside = await picture((pen) => pen.line(-1e9, 900, 1e9, 900, "black"));
  assert.equal(inkOf(beside), 0);
});
