// Random scenes, and a plain skia-canvas drawing of them that shares no code with the painter.

import { fc } from "../../deps/fast_check.ts";
import { Canvas } from "../../deps/skia_canvas.ts";
import { shape } from "../../mod.ts";
import { twoTone } from "./pictures.ts";

export const SIZE = { width: 150, height: 110, background: "#d8e0c8" };

const image = await twoTone();
const tree = shape((pen) => {
  pen.rect(0, -6, 4, 10, "#553311");
  pen.circle(0, 3, 7, "#228833");
});
const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((n) => n / 10);
const colour = fc.constantFrom("#e02020", "#1030c0", "#000000", "#ffffff", "#20a040");
const KINDS = ["circle", "ellipse", "rect", "line", "polygon", "text", "image", "stamp"];

const item = fc.record({
  kind: fc.constantFrom(...KINDS),
  x: tenths(-90, 90),
  y: tenths(-70, 70),
  a: fc.oneof(tenths(0, 12), tenths(0, 70)),
  b: tenths(0, 12),
  colour,
  stroke: fc.option(tenths(0.5, 5), { freq: 2, nil: undefined }),
  angle: fc.oneof(fc.constant(0), fc.constant(Math.PI / 4), tenths(-4, 4)),
  opacity: fc.constantFrom(1, 1, 0.6),
  blend: fc.constantFrom("normal", "normal", "normal", "normal", "lighter", "multiply"),
});

/** A shape, or a row of copies of it, which the painter would make a sprite for. */
export const items = fc.tuple(item, fc.constantFrom(1, 1, 4)).map(([each, copies]) =>
  Array.from({ length: copies }, (_, i) => ({ ...each, x: each.x + 17.3 * i, y: each.y - 5.1 * i }))
);

export const cameras = fc.record({
  x: tenths(-30, 30),
  y: tenths(-30, 30),
  zoom: fc.constantFrom(1, 1, 0.3, 1.7),
});

export function drawItem(pen, { kind, x, y, a, b, colour, stroke, angle, opacity, blend }) {
  const effects = { angle, opacity, blend },
    line = { stroke: colour, lineWidth: stroke ?? 1, ...effects };
  const style = stroke ? line : { fill: colour, ...effects };
  if (kind === "circle") pen.circle(x, y, a, style);
  if (kind === "glow") pen.glow(x, y, a, { fill: colour, ...effects });
  if (kind === "ellipse") pen.ellipse(x, y, a, b, style);
  if (kind === "rect") pen.rect(x, y, 2 * a, 2 * b, style);
  if (kind === "line") pen.line(x - a, y - b, x + a, y + b, line);
  if (kind === "polygon") {
    pen.polygon([{ x: x - a, y: y - b }, { x: x + a, y: y - b }, { x, y: y + b }], style);
  }
  if (kind === "text") pen.text("Ågy 17", x, y, { ...style, size: 6 + b });
  if (kind === "image") pen.image(image, x, y, { width: 2 * a, height: 2 * b, ...effects });
  if (kind === "stamp") pen.stamp(tree, x, y, { scale: b / 6, ...effects });
}

/** The frame that plain Canvas 2D calls give. */
export function plainFrame(list, camera) {
  const { width, height, background } = SIZE;
  const c = new Canvas(width, height, { gpu: false }).getContext("2d");
  c.fillStyle = background;
  c.fillRect(0, 0, width, height);
  c.translate(width / 2, height / 2);
  c.scale(camera.zoom, camera.zoom);
  for (const { kind, x, y, a, b, colour, stroke, angle, opacity, blend } of list) {
    c.save();
    c.translate(x - camera.x, camera.y - y);
    c.rotate(-angle);
    Object.assign(c, {
      fillStyle: colour,
      strokeStyle: colour,
      globalAlpha: opacity,
      lineCap: "round",
    });
    Object.assign(c, { lineWidth: stroke ?? 1, lineJoin: kind === "rect" ? "miter" : "round" });
    c.globalCompositeOperation = blend === "normal" ? "source-over" : blend;
    c.beginPath();
    if (kind === "circle") c.arc(0, 0, a, 0, 2 * Math.PI);
    if (kind === "ellipse") c.ellipse(0, 0, a, b, 0, 0, 2 * Math.PI);
    if (kind === "rect") c.rect(-a, -b, 2 * a, 2 * b);
    if (kind === "line") c.moveTo(-a, b), c.lineTo(a, -b);
    if (kind === "polygon") c.moveTo(-a, b), c.lineTo(a, b), c.lineTo(0, -b), c.closePath();
    if (stroke || kind === "line") c.stroke();
    else c.fill();
    if (kind === "text") {
      Object.assign(c, {
        font: `${6 + b}px sans-serif`,
        textAlign: "center",
        textBaseline: "middle",
      });
      c[stroke ? "strokeText" : "fillText"]("Ågy 17", 0, 0);
    }
    c.imageSmoothingQuality = "medium";
    if (kind === "image") c.drawImage(image.drawable, -a, -b, 2 * a, 2 * b);
    if (kind === "stamp" && b > 0) {
      c.scale(b / 6, b / 6);
      c.fillStyle = "#553311";
      c.fillRect(-2, 1, 4, 10);
      c.fillStyle = "#228833";
      c.arc(0, -3, 7, 0, 2 * Math.PI);
      c.fill();
    }
    c.restore();
  }
  return c.getImageData(0, 0, width, height);
}
