import assert from "node:assert/strict";
import { Canvas } from "../../../deps/skia_canvas.ts";
import { openTab } from "../../support/browser.ts";
import { assertNear, decode } from "../../support/pictures.ts";
import {
  example,
  exportPage,
  folder,
  mod,
  runProgram,
  testWith,
  until,
} from "../../support/system.ts";

/** The mean difference, out of 255, between a program's first frame on its page and as a PNG. */
async function differenceOnPage(dir, program) {
  const options = { offline: true, reducedMotion: "reduce" };
  await using page = await openTab(await exportPage(dir, program), options);
  const canvas = page.locator(".screen canvas");
  await page.isAt(0);
  await until("it is painted", async () => await page.colourAt(0.5, 0.5) !== "0,0,0");
  const url = await canvas.evaluate((canvas) => canvas.toDataURL());
  Deno.writeFileSync(dir.file("page.png"), Uint8Array.fromBase64(url.split(",")[1]));
  const seen = await decode(dir.file("page.png"));
  await runProgram(program, ["--out", dir.file("a.png"), "--ticks", "0"]);
  const scale = `${seen.width / (await decode(dir.file("a.png"))).width}`;
  await runProgram(program, ["--out", dir.file("a.png"), "--ticks", "0", "--scale", scale]);
  const { data } = await decode(dir.file("a.png"));
  assert.deepEqual([page.errors, seen.data.length], [[], data.length]);
  return data.reduce((sum, byte, at) => sum + Math.abs(byte - seen.data[at]), 0) / data.length;
}

testWith(
  ["chromium", "convert"],
  "the poster's page has its font, gradients and clip",
  async () => {
    using dir = folder();
    assertNear(await differenceOnPage(dir, example("poster")), 0, 1);
  },
);

testWith(
  ["chromium", "convert"],
  "a page has sheets, tiles, pixels, fading, and any JPEG",
  async () => {
    using dir = folder();
    const canvas = new Canvas(32, 16, { gpu: false }), context = canvas.getContext("2d");
    Object.assign(context, { fillStyle: "orange" }).fillRect(0, 0, 32, 16);
    Object.assign(context, { fillStyle: "teal" }).fillRect(0, 0, 8, 16);
    // A comment of 58 bytes has the length 0x3C, which is "<".
    const jpeg = canvas.toBufferSync("jpg"), comment = [0xff, 0xfe, 0, 0x3c, ...Array(58).fill(32)];
    Deno.writeFileSync(
      dir.file("a.jpg"),
      new Uint8Array([0xff, 0xd8, ...comment, ...jpeg.subarray(2)]),
    );
    const program = dir.write(
      "main.ts",
      `import { loadImage, mix, run, simulation } from "${mod}";
    const sheet = await loadImage(new URL("a.jpg", import.meta.url), { frame: { width: 16, height: 16 } });
    await run(simulation({ width: 400, height: 300 }, (sim) => {
      const map = sim.grid(4, 3);
      map.fill((_, x, y) => (x + y) % 2);
      sim.camera.turn(0.2);
      sim.view((pen) => {
        pen.pixels(sim.bounds, (x, y) => mix("navy", "pink", 0.5 + sim.noise(x / 90, y / 90) / 2));
        pen.group({ x: -150, scale: 40 }, () => pen.grid(map, { tiles: sheet, smooth: false }));
        pen.image(sheet, 100, 60, { width: 90, flipX: true, tint: "lime" });
      });
      sim.view((pen) => {
        pen.arc(-90, -80, 50, 0, 4, { lineWidth: 14, dash: [20, 10] });
        pen.arrow({ x: 0, y: -90 }, { x: 150, y: -60 }, { lineWidth: 14 });
      }, { fade: 1 });
    }));`,
    );
    assertNear(await differenceOnPage(dir, program), 0, 0.5);
  },
);

testWith(
  ["chromium", "convert"],
  "a page has a text's stroke behind it, and right-to-left lines end on the left",
  async () => {
    using dir = folder();
    const program = dir.program(
      `sim.view((pen) => {
        const style = { font: "DejaVu Sans", size: 60, fill: "white", stroke: "black", lineWidth: 9 };
        pen.text("שלום, עולם!", 0, 0, { ...style, width: 220 });
      });`,
      { width: 240, height: 180 },
    );
    assertNear(await differenceOnPage(dir, program), 0, 4);
  },
);
