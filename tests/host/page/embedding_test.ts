import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { escape } from "../../../deps/html_escaper.ts";
import { inBothBrowsers, inChromium } from "../../support/browser.ts";
import { simulationIn } from "../../support/page.ts";
import { pageOf } from "../../support/shared.ts";
import { folder, until } from "../../support/system.ts";

const DOT = `sim.view(sim.time$, (pen, time) => pen.circle(0, 0, 99, time > 0.6 ? "blue" : "red"));
  sim.keys.held("Space");`;
const whole = pageOf(DOT), bare = pageOf(DOT, ["--bare"]);

inBothBrowsers(
  "in an iframe's srcdoc it runs with no error, and leaves its host the keyboard",
  async (open) => {
    using dir = folder();
    const inner = escape(Deno.readTextFileSync(new URL(await whole())));
    const host = dir.write(
      "host.html",
      `<textarea></textarea><script>document.querySelector("textarea").focus()</script>
    <iframe width=900 height=600 srcdoc="${inner}"></iframe>`,
    );
    const tab = await open(pathToFileURL(host).href), { keyboard, errors } = tab;
    const page = simulationIn(await until("it has a frame", () => tab.frames()[1]));
    await page.paints(0.5, 0.5, "255,0,0");
    await keyboard.type("a b");
    assert.equal(await tab.$eval("textarea", ({ value }) => value), "a b");
    await page.push("Start");
    await page.paints(0.5, 0.5, "0,0,255");
    assert.deepEqual([await page.shows(".error"), errors], [false, []]);
  },
);

inChromium("a bare page is the picture alone, as large as it will go", async (open) => {
  const page = await open(await bare());
  await page.push("Start");
  await page.paints(0.5, 0.5, "0,0,255");
  const { height } = await (await page.$(".screen canvas")).boundingBox();
  assert.ok(height >= 799);
  assert.equal((await page.text("body")).trim(), "");
});
