// Random scatters, and the calls one by one that each must agree with.

import { fc } from "../../deps/fast_check.ts";
import { Canvas } from "../../deps/skia_canvas.ts";
import { gradient, loadImage, shape } from "../../mod.ts";
import { sheetOf, twoTone } from "./pictures.ts";

const COLOURS = ["#e02020", "#1030c0", "black", "#20a04080"];

/** An image with clear corners is not a tile, so its edges are not put on whole pixels. */
const cross = await (() => {
  const canvas = new Canvas(12, 8, { gpu: false }), context = canvas.getContext("2d");
  context.fillStyle = "#f0a000";
  context.fillRect(4, 0, 3, 8);
  context.fillRect(0, 3, 12, 2);
  return loadImage(canvas.toURLSync("png"));
})();

const IMAGES = {
  cross,
  tile: await twoTone(),
  sheet: await sheetOf(["#c04040", "#40c0c0", "#f0f02080"]),
  bitmap: { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 128) },
};

const SHAPES = {
  dart: shape((pen) => pen.path("M6 0L-4 3L-4 -3Z")),
  pair: shape((pen) => [-2, 2].forEach((x) => pen.circle(x, 0, 3))),
  flower: shape((pen) => (pen.ellipse(0, 0, 6, 2), pen.circle(0, 1, 2, "gold"))),
  block: shape((pen) => pen.rect(0, 0, 6, 4)),
};

const sometimes = (...values) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, fc.constantFrom(...values));

const anyCrowds = fc.record({
  seed: fc.nat(1000),
  length: fc.constantFrom(0, 2, 17, 40, 40, 150, 150, 150),
  // From all in sight to nearly none.
  reach: fc.constantFrom(60, 100, 100, 400),
  typed: fc.boolean(),
  mark: fc.oneof(
    fc.constantFrom(0.3, 1, 3, 3, 45, "2px", "radii", "radii"),
    fc.constantFrom("cross", "cross", ...Object.keys(IMAGES)),
    fc.constantFrom("dart", ...Object.keys(SHAPES)),
  ),
  fill: fc.constantFrom(
    undefined,
    undefined,
    undefined,
    "#e02020",
    "#e02020",
    "list",
    "list",
    "list",
    "gradient",
    "odd list",
  ),
  scale: sometimes(0.05, 1.7, -1, "list", "list", "odd list"),
  angle: fc.constantFrom(undefined, undefined, 0.6, Math.PI / 2, "list", "list"),
  opacity: sometimes(0.6, "list"),
  frame: fc.constantFrom(undefined, 1, "list", "list"),
  blend: sometimes("lighter", "lighter", "multiply"),
  extra: fc.oneof({ weight: 7, arbitrary: fc.constant(false) }, fc.constant(true)),
  group: fc.option(
    fc.record({
      x: fc.constantFrom(0, 10.3),
      angle: fc.constantFrom(0, 0.7),
      opacity: fc.constantFrom(1, 0.7),
      scale: fc.constantFrom(1, 1.3, 0.6, { x: -1, y: 1.4 }),
      clip: fc.constantFrom(undefined, { x: 5, y: 3, radius: 35 }),
    }),
    { freq: 2, nil: undefined },
  ),
  inShape: fc.oneof({ weight: 9, arbitrary: fc.constant(false) }, fc.constant(true)),
});

/** Half are changed to what has a quick way, which chance alone would seldom give. */
export const crowds = fc.tuple(anyCrowds, fc.boolean()).map(([crowd, plain]) =>
  !plain ? crowd : {
    ...crowd,
    length: 20 + crowd.length,
    fill: IMAGES[crowd.mark] ? undefined : "list",
    scale: crowd.scale === "list" ? "list" : undefined,
    blend: crowd.blend && "lighter",
    extra: crowd.extra && crowd.mark in IMAGES,
    group: crowd.group && { ...crowd.group, scale: 1.3, clip: undefined },
    inShape: false,
  }
);

/** The arguments of `pen.scatter` for a crowd. */
function argumentsOf(crowd) {
  let state = crowd.seed;
  const roll = () => (state = Math.imul(state, 1664525) + 1013904223 >>> 0) / 2 ** 32;
  const list = (make) => Array.from({ length: crowd.length }, make);
  const numbers = (min, max) =>
    (crowd.typed ? Float32Array : Array).from(list(() => min + (max - min) * roll()));
  const oneOf = (values) => list(() => values[Math.floor(roll() * values.length)]);
  const image = IMAGES[crowd.mark], stamp = SHAPES[crowd.mark];
  const shaded = image ? "#80ff80" : gradient({ x: -50, y: 0 }, { x: 50, y: 9 }, ["red", "blue"]);
  const chosen = (key, lists) => lists[crowd[key]] ?? crowd[key];
  const style = {
    fill: chosen("fill", {
      list: oneOf(COLOURS.slice(0, 3 + crowd.seed % 2)),
      gradient: shaded,
      "odd list": oneOf(["red", "none", shaded]),
    }),
    scale: chosen("scale", { list: numbers(0.5, 2), "odd list": numbers(-0.2, 1) }),
    angle: chosen("angle", { list: numbers(-9, 9) }),
    opacity: chosen("opacity", { list: numbers(0, 1.2) }),
    blend: crowd.blend,
    ...crowd.mark === "sheet" && { frame: chosen("frame", { list: numbers(-4, 4) }) },
    ...crowd.extra && (image || stamp ? { flipX: true } : { stroke: "white" }),
  };
  const radius = chosen("mark", { radii: numbers(crowd.seed % 3, 6) });
  const [xs, ys] = [0, 1].map(() => numbers(-crowd.reach, crowd.reach));
  return [xs, ys, image ?? stamp ?? radius, style];
}

function oneByOne(pen, xs, ys, mark, style) {
  for (let k = 0; k < xs.length; k++) {
    const own = (value) => typeof value === "object" && "length" in value ? value[k] : value;
    const { scale = 1, fill, ...rest } = Object.fromEntries(
      Object.entries(style).map(([key, value]) => [key, own(value)]),
    );
    if (mark.parts) pen.stamp(mark, xs[k], ys[k], { ...rest, fill, scale });
    else if (mark.width) {
      const size = { width: scale * mark.width, height: scale * mark.height };
      pen.image(mark, xs[k], ys[k], { ...rest, ...size, tint: fill });
    } else {
      const radius = mark === "2px" ? `${2 * scale}px` : scale * own(mark);
      pen.circle(xs[k], ys[k], radius, { ...rest, fill });
    }
  }
}

/** Draws a crowd with `pen.scatter`, or else with a call for each mark. */
export function drawCrowd(pen, crowd, scattered) {
  const given = argumentsOf(crowd);
  const marks = (pen) => scattered ? pen.scatter(...given) : oneByOne(pen, ...given);
  const grouped = (pen) => crowd.group ? pen.group(crowd.group, marks) : marks(pen);
  if (crowd.inShape) pen.stamp(shape(grouped), 3, 4);
  else grouped(pen);
}
