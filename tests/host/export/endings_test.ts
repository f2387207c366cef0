import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { save, simulation, tone } from "../../../mod.ts";
import { folder } from "../../support/system.ts";

async function saved(name, setup, options) {
  using dir = folder();
  await save(simulation({ width: 8, height: 8, rate: 100 }, setup), dir.file(name), options);
  return Buffer.from(Deno.readFileSync(dir.file(name)));
}

Deno.test("a sound that is stopped fades out over 5 ms, so that it does not click", async () => {
  const wav = await saved("a.wav", (sim) => {
    const hum = sim.play(tone({ hz: 2000, seconds: 5 }));
    sim.after(0.1, () => hum.stop());
  }, { seconds: 0.2 });
  const peakAt = (ms) =>
    Math.max(...Array.from({ length: 48 }, (_, n) => wav.readInt16LE(44 + 4 * (48 * ms + n))));
  const [before, fading, after] = [99, 104, 105].map(peakAt);
  assert.ok(fading > 0 && fading < before / 4, `${before}, and then ${fading}`);
  assert.equal(after, 0);
});

Deno.test("a GIF's last frame lasts at least 20 ms, since browsers slow a shorter one", async () => {
  const slide = (sim) => sim.view(sim.time$, (pen, time) => pen.circle(100 * time, 0, 2));
  const gif = await saved("a.gif", slide, { ticks: 3 });
  // Each frame begins with a graphic control extension, which has its delay in hundredths.
  const delays = [...gif.toString("hex").matchAll(/21f904..(..)00/g)].map(([, delay]) => delay);
  assert.deepEqual(delays, ["02", "02"]);
});
