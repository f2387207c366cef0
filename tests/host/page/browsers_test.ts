// What Safari and Tor Browser do differently, played by Chromium.

import assert from "node:assert/strict";
import { inChromium, openTab } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { bytesFrom, exportPage, folder, mod, testWith } from "../../support/system.ts";

const beeping = pageOf("sim.play(tone());");

/** The page in a browser that `change` has altered. */
async function altered(open, change) {
  const page = await open(await beeping());
  await page.isAt(0);
  assert.equal(await page.shows("[role=alert]"), false);
  await page.addInitScript(change);
  await page.reload();
  await page.isAt(0);
  return page;
}

inChromium("sound that may not resume is no error, and any file can be chosen", async (open) => {
  const page = await altered(open, () => {
    AudioContext.prototype.resume = () => Promise.reject(new Error("Failed to start the device"));
  });
  await page.push("Step");
  await page.isAt(1);
  assert.deepEqual([await page.shows(".error"), page.errors], [false, []]);
  assert.equal(await page.$eval("[type=file]", ({ accept }) => accept), "");
});

inChromium("a browser that scrambles a canvas is told so", async (open) => {
  const page = await altered(open, () => {
    CanvasRenderingContext2D.prototype.getImageData = (_, __, width, height) =>
      new ImageData(new Uint8ClampedArray(4 * width * height).map((_, n) => 37 * n % 256), width);
  });
  await page.has("[role=alert]", /scrambles/);
});

testWith(
  ["chromium", "ffmpeg"],
  "an Ogg file that the browser cannot decode is named as one",
  async () => {
    using dir = folder();
    await bytesFrom("ffmpeg", [
      "-v",
      "error",
      "-f",
      "lavfi",
      "-i",
      "sine=d=0.1",
      dir.file("a.ogg"),
    ]);
    const program = dir.write(
      "a.ts",
      `import { loadSound, run, simulation } from "${mod}";
    await loadSound(new URL("a.ogg", import.meta.url));
    await run(simulation({}, () => {}));`,
    );
    await using page = await openTab(await exportPage(dir, program));
    await page.reaches(1);
    await page.addInitScript(() => {
      OfflineAudioContext.prototype.decodeAudioData = () =>
        Promise.reject(new Error("EncodingError"));
    });
    await page.reload();
    await page.has(".error", /this browser cannot decode the Ogg file a\.ogg/);
  },
);
