import assert from "node:assert/strict";
import { inkOf, picture } from "../../../support/pictures.ts";

const SIZE = { width: 64, height: 64 };
const star = [0, 2, 4, 1, 3].map((n) => ({
  x: 25 * Math.cos(1.257 * n),
  y: 25 * Math.sin(1.257 * n),
}));

const SHAPES = {
  "an arc": (pen, blend) => pen.arc(0, 0, 20, 4, 1, { lineWidth: 5, blend }),
  "a slice": (pen, blend) => pen.arc(0, 0, 20, 1, 5, { fill: "#0008", blend }),
  "a star": (pen, blend) => pen.polygon(star, { blend }),
  "crossing lines": (pen, blend) => pen.polyline(star, { stroke: "#0008", lineWidth: 4, blend }),
  "a long line": (pen, blend) =>
    pen.polyline(star.map(({ x, y }) => ({ x: 40 * x, y })), { lineWidth: 3, blend }),
  "a large ring": (pen, blend) => pen.circle(0, 300, 300, { stroke: "#000", lineWidth: 4, blend }),
  "a hole": (pen, blend) => pen.path("M-20 -20H20V20H-20Z M-9 -9V9H9V-9Z", { blend }),
  "curves": (pen, blend) => pen.path("M-20 0Q0 30 20 0C9 -30 -9 9 -20 0", { blend }),
  "an arrow": (pen, blend) => pen.arrow(star[1], star[0], { lineWidth: 3, blend }),
  "corners": (pen, blend) =>
    pen.rect(0, 0, 40, 24, { corner: 6, stroke: "#000", lineWidth: 2, angle: 1, blend }),
  "a stretch": (pen, blend) =>
    pen.group({ scale: { x: -2, y: 1 } }, () => pen.ellipse(0, 0, 12, 5, { angle: 1, blend })),
};

Deno.test("a stroke or a small fill that does not repeat looks as the canvas draws it, also at an edge", async () => {
  for (const [name, draw] of Object.entries(SHAPES)) {
    for (const x of [0.3, -30, 30]) {
      // On white, "multiply" gives the same colours, and only the canvas can paint it.
      const [traced, drawn] = await Promise.all(
        ["normal", "multiply"].map((blend) =>
          picture((pen) => pen.group({ x, y: x / 2 }, () => draw(pen, blend)), SIZE)
        ),
      );
      const ink = inkOf(traced) / inkOf(drawn);
      assert.ok(Math.abs(ink - 1) < 0.06, `${name} has ${ink} of its ink`);
      const far = traced.data.filter((byte, at) => Math.abs(byte - drawn.data[at]) > 64);
      assert.ok(far.length <= 3 * 5, `${name} differs in ${far.length / 3} pixels`);
    }
  }
});
