import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { escape } from "../../../deps/html_escaper.ts";
import { inBothBrowsers, inChromium } from "../../support/browser.ts";
import { simulationIn } from "../../support/page.ts";
import { pageOf } from "../../support/shared.ts";
import { folder, until } from "../../support/system.ts";

const DOT = `sim.view(sim.time$, (pen, time) => pen.circle(0, 0, 99, time > 0.6 ? "blue" : "red"));
  sim.keys.held("Space");`;
const whole = pageOf(DOT), bare = pageOf(DOT, {}, { bare: true });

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

const zooming = pageOf(`sim.measure("wheel", sim.pointer.wheel$);`);

/** A long article with a page at its top, at the size that the manual gives. */
async function article(open, dir, url, options) {
  const html = `<!doctype html><body style="height: 3000px; margin: 0; background: red">
    <iframe src="${url}" width="800" height="450" style="border: 0"></iframe>`;
  const tab = await open(pathToFileURL(dir.write("article.html", html)).href, options);
  const frame = await until("it has a frame", () => tab.frames()[1]), page = simulationIn(frame);
  await page.button("Start");
  const scrolls = () => until("the article scrolls", () => tab.evaluate("scrollY > 0"));
  return { tab, frame, page, scrolls };
}

inBothBrowsers(
  "an embedded page has a usable timeline, and takes the wheel once clicked",
  async (open) => {
    using dir = folder();
    const { tab, frame, page, scrolls } = await article(open, dir, await zooming());
    assert.ok(await frame.$eval("[aria-label=Timeline]", ({ clientWidth }) => clientWidth > 300));
    await tab.mouse.move(150, 150);
    await tab.turnWheel(20);
    await scrolls();
    assert.equal(await page.tick(), 0);
    await tab.mouse.click(140, 100);
    await tab.turnWheel(20);
    await page.isAt(1);
  },
);

inChromium(
  "a swipe scrolls the article past a bare page, which can be seen through",
  async (open) => {
    using dir = folder();
    const options = { hasTouch: true, colorScheme: "dark" };
    const { tab, scrolls } = await article(open, dir, await bare(), options);
    const pixelAt = (x) => tab.screenshot({ clip: { x, y: 20, width: 1, height: 1 } });
    assert.deepEqual(await pixelAt(20), await pixelAt(900));
    const session = await tab.context().newCDPSession(tab);
    for (const [type, y] of [["touchStart", 300], ["touchMove", 200], ["touchMove", 100]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 200, y }] });
    }
    await scrolls();
  },
);
