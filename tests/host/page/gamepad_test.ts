import assert from "node:assert/strict";
import { inChromium } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { eventually } from "../../support/system.ts";

inChromium("gamepads press the keys that the program uses", async (open) => {
  const url = pageOf(`
    const codes = ["ArrowLeft", "ArrowRight", "ArrowUp", "KeyW", "KeyS", "KeyE", "Space"];
    sim.ticks$.subscribe(() => globalThis.held = codes.filter((code) => sim.keys.held(code)));
    sim.button("Go", sim.bounds, { key: "Enter" }).subscribe((label) => globalThis.went = label);`);
  const page = await open(await url(), { reducedMotion: "no-preference" });
  await page.reaches(1);
  // No browser lets a test plug one in, so these stand in for what it would report.
  const holds = async (pads, wanted) => {
    await page.evaluate((pads) => {
      navigator.getGamepads = () => [
        null,
        ...pads.map(({ axes = [], down = [], mapping = "standard" }) => ({
          axes,
          mapping,
          buttons: Array.from({ length: 17 }, (_, n) => ({ pressed: down.includes(n) })),
        })),
      ];
      dispatchEvent(new Event("gamepadconnected"));
    }, pads);
    await page.reaches(await page.tick() + 3);
    await eventually(async () => assert.equal(await page.evaluate("held.join(' ')"), wanted));
  };
  await holds([{ axes: [-0.7, -0.7] }], "ArrowLeft ArrowUp");
  await holds([{ axes: [-0.35, 0.1, 0, 0.35] }], "ArrowLeft");
  await holds([{ down: [15, 0] }], "ArrowRight Space");
  await holds([{ axes: [0, 0, 0, 1], down: [2] }], "KeyS KeyE");
  await holds([{ down: [12] }, { down: [12] }], "ArrowUp KeyW");
  await holds([{ axes: [1, 0, -1, -1], mapping: "" }], "ArrowRight");
  assert.equal(await page.evaluate("globalThis.went"), undefined);
  await holds([{ down: [1, 0] }], "Space");
  await holds([], "");
  assert.deepEqual([await page.evaluate("went"), page.errors], ["Go", []]);
});
