import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { save, simulation } from "../../../mod.ts";
import { examples } from "../../../tools/examples.ts";
import { openTab } from "../../support/browser.ts";
import { SMALLER } from "../../support/examples.ts";
import { assertNear, decode, rgb, sheetOf } from "../../support/pictures.ts";
import { drawItem, SIZE } from "../../support/scenes.ts";
import { bytesFrom, folder, testWith } from "../../support/system.ts";

const VIEWERS = ["rsvg-convert", "pdftoppm", "convert"];

/** A run's last frame as a PNG, and as viewers show its SVG and its PDF. */
async function rendered(dir, program, options) {
  for (const name of ["a.png", "a.svg", "a.pdf"]) await save(program, dir.file(name), options);
  await bytesFrom("rsvg-convert", [dir.file("a.svg"), "-o", dir.file("svg.png")]);
  await bytesFrom("pdftoppm", [
    "-r",
    "144",
    "-singlefile",
    dir.file("a.pdf"),
    dir.file("pdf"),
  ]);
  const [png, svg, pdf] = await Promise.all([
    decode(dir.file("a.png")),
    decode(dir.file("svg.png")),
    decode(dir.file("pdf.ppm"), ["-scale", "50%"]),
  ]);
  return { png, svg, pdf };
}

/** The share of 10×10 blocks whose mean colour differs by more than `tolerance`. Edges may shift. */
function shareOfWrongBlocks(a, b, tolerance) {
  let blocks = 0, wrong = 0;
  for (let top = 0; top + 10 <= a.height; top += 10) {
    for (let left = 0; left + 10 <= a.width; left += 10, blocks++) {
      const sums = [0, 0, 0];
      for (let n = 0; n < 300; n++) {
        const x = left + Math.floor(n / 3) % 10, y = top + Math.floor(n / 30), channel = n % 3;
        sums[channel] += a.data[4 * (y * a.width + x) + channel] -
          b.data[4 * (y * b.width + x) + channel];
      }
      if (sums.some((sum) => Math.abs(sum) > 100 * tolerance)) wrong++;
    }
  }
  assert.ok(blocks > 0);
  return wrong / blocks;
}

testWith(VIEWERS, "the SVG and the PDF of each example show what its PNG shows", async () => {
  using dir = folder();
  const wrong = [];
  for (const { name, program } of examples) {
    const scale = program.options.width > 600 ? 0.5 : 1;
    const { png, ...vectors } = await rendered(dir, program, {
      ticks: 20,
      scale,
      params: SMALLER[name],
    });
    // These viewers show `lighter` as `screen`, which is dimmer where much light piles up.
    const allowed = dir.read("a.svg").includes("plus-lighter") ? 0.04 : 0.02;
    for (const [format, seen] of Object.entries(vectors)) {
      const share = shareOfWrongBlocks(png, seen, 20);
      if (share > allowed) wrong.push(`${name}.${format}: ${share}`);
    }
  }
  assert.deepEqual(wrong, []);
});

testWith(
  VIEWERS,
  "so do those of every kind of shape, plain and in a stretched, clipped group",
  async () => {
    using dir = folder();
    const kinds =
      "circle ellipse rect line polygon text image stamp glow path curve arc arrow frame bitmap grid tiles hexagons pixels"
        .split(" ");
    const extras = [undefined, "linear", "radial", "dash", "corner", "flip"];
    const program = simulation(
      { ...SIZE, width: 1200, height: 420 },
      (sim) =>
        sim.view((pen) =>
          kinds.forEach((kind, column) =>
            extras.forEach((extra, row) => {
              const group = row % 2
                ? { angle: 0.3, scale: { x: -1.5, y: 0.8 }, clip: "circle" }
                : undefined;
              const looks = {
                colour: "#1030c0",
                stroke: row % 3 ? undefined : 4,
                opacity: row ? 1 : 0.6,
              };
              const place = {
                x: 62 * column - 565,
                y: 66 * row - 165,
                a: 22,
                b: 8,
                angle: row === 2 ? 1 : 0,
              };
              drawItem(pen, {
                kind,
                extra,
                group,
                blend: row === 3 ? "multiply" : "normal",
                ...looks,
                ...place,
              });
            })
          )
        ),
    );
    const { png, svg, pdf } = await rendered(dir, program, { ticks: 0 });
    assertNear(
      [svg, pdf].map((seen) => shareOfWrongBlocks(png, seen, 40)),
      [0, 0],
      0.001,
    );
  },
);

testWith(VIEWERS, "cells keep their colours and edges, and what meets has no seam", async () => {
  using dir = folder();
  const sheet = await sheetOf(["#00a000"]);
  const program = simulation({ width: 120, height: 40 }, (sim) => {
    const grid = sim.grid(1000, 2), map = sim.grid(5, 5);
    grid.fill((_, x) => x % 2);
    sim.view((pen) => {
      pen.group({ x: -19940, y: 10, scale: 20 }, () => pen.grid(grid, ["red", "blue"]));
      for (let n = 0; n < 25; n++) {
        pen.rect(40.4 + n % 5 * 7.3, 0.3 + Math.floor(n / 5) * 9.3, 7.3, 9.3, "#00a000");
      }
      pen.group({ x: 80.4, y: 0.3, scale: 9.3 }, () => pen.grid(map, { tiles: sheet }));
    }, { space: "screen" });
  });
  for (const [format, seen] of Object.entries(await rendered(dir, program, { ticks: 0 }))) {
    assert.deepEqual([rgb(seen, 8, 20), rgb(seen, 12, 20)], [[0, 0, 255], [255, 0, 0]], format);
    for (let x = 42; x < 118; x++) {
      if (x < 70 || x > 78) assertNear(rgb(seen, x, 20), [0, 160, 0], 2);
    }
  }
});

testWith(
  [...VIEWERS, "chromium"],
  "every blend is in the SVG, and all but lighter in the PDF",
  async () => {
    using dir = folder();
    const blends = "lighter multiply screen overlay darken lighten difference".split(" ");
    const program = simulation(
      { width: 140, height: 20, background: "#335577" },
      (sim) =>
        sim.view((pen) =>
          pen.group({ clip: { x: 70, y: 10, radius: 99 } }, () => {
            blends.forEach((blend, n) =>
              pen.circle(10 + 20 * n, 10, 8, { fill: "#cc6633", blend })
            );
          }), { space: "screen" }),
    );
    const { png, pdf } = await rendered(dir, program, { ticks: 0 });
    await using page = await openTab(pathToFileURL(dir.file("a.svg")).href);
    await page.screenshot({ path: dir.file("browser.png") });
    const svg = await decode(dir.file("browser.png"));
    blends.forEach((blend, n) => {
      const at = (frame) => rgb(frame, 10 + 20 * n, 10);
      assertNear(at(svg), at(png), 2);
      assertNear(at(pdf), blend === "lighter" ? rgb(png, 50, 10) : at(png), 2);
    });
  },
);
