// A page shows what was done to it only at its next frame, which on a busy machine may be far off.
// So a test waits for what it expects, and reads at once only what the same frame has shown.

import { until } from "./system.ts";

/**
 * Source text that makes the clock gain half a second at each reading, up to `seconds`. It is
 * made from a string so that it has no guard, since the guard reads it.
 */
export const fastClock = (seconds) =>
  "performance.now = new Function('now', 'ahead', " +
  `'return () => now() + (ahead = Math.min(ahead + 500, ${1000 * seconds}))')` +
  "(performance.now.bind(performance), 0);";

/** One line of source text each: they never end, and at once seem to have lasted ten seconds. */
export const ENDLESS_LOOP = `{ ${fastClock(10)} for (;;); }`;
export const RUNAWAY_RECURSION = `${fastClock(10)} ` +
  "const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(100);";

/** Ways to use a simulation's page, in a tab or in a frame, of Puppeteer's or Playwright's. */
export function simulationIn(frame) {
  // A page that is reloading has nothing to tell yet.
  const read = (selector, get, given) => frame.$eval(selector, get, given).catch(() => {});
  const named = (name) => `[aria-label="${name}"]`;
  const page = {
    text: (selector) => read(selector, ({ innerText }) => innerText),
    has: (selector, pattern) =>
      until(
        `${selector} has ${pattern}`,
        async () => pattern.test(await page.text(selector) ?? ""),
      ),
    shows: (selector) => read(selector, (element) => element.checkVisibility()).then(Boolean),
    async button(name) {
      const find = (name) =>
        [...document.querySelectorAll("button, a")].find((button) =>
          (button.ariaLabel ?? button.textContent) === name && !button.disabled &&
          button.checkVisibility({ visibilityProperty: true })
        );
      return await until(name, async () => (await frame.evaluateHandle(find, name)).asElement());
    },
    /** A frame that has just appeared, or a button that has just moved, would miss the click. */
    async push(name) {
      const button = await until(`the pointer is on ${name}`, async () => {
        const button = await page.button(name);
        await button.hover();
        return await button.evaluate((button) => button.matches(":hover")) && button;
      });
      await button.click();
    },
    /** Pushes Step, and waits for the tick. */
    async step(times = 1) {
      const tick = await page.tick() + times, button = await page.button("Step");
      await button.evaluate((button, times) => {
        while (times-- > 0) button.click();
      }, times);
      await page.isAt(tick);
    },
    tick: () => read(named("Timeline"), ({ value }) => Number(value)),
    length: () => read(named("Timeline"), ({ max }) => Number(max)),
    /** Waits until it stands at a tick. The slider's value would not do, since `slide` sets that. */
    isAt(tick) {
      const spoken = (slider) => document.querySelector(".winding").hidden && slider.ariaValueText;
      const isThere = async () => `${await read(named("Timeline"), spoken)}`.endsWith(` ${tick}`);
      return until(`it is at tick ${tick}`, isThere);
    },
    reaches: (tick) => until(`tick ${tick}`, async () => await page.tick() >= tick),
    /** Lets go of a slider at a place. */
    slide: (name, place) =>
      frame.$eval(named(name), (slider, place) => {
        slider.value = place;
        for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
      }, place),
    windTo: (tick) => page.slide("Timeline", tick).then(() => page.isAt(tick)),
    /** The selector of the field beside a setting's name. */
    field: (name) => `xpath=//label[span[text()="${name}"]]/*[2]`,
    setting: (name) => read(page.field(name), ({ value }) => value),
    isSet: (name, value) =>
      until(`${name} is set to ${value}`, async () => await page.setting(name) === String(value)),
    measure: (name) => page.text(`xpath=//figcaption[span[text()="${name}"]]/*[2]`),
    measures: (name, value) =>
      until(`${name} is ${value}`, async () => await page.measure(name) === String(value)),
    /** The colour of the picture at a place that is given as fractions of its size. */
    colourAt: (x, y) =>
      read(
        ".screen canvas",
        (canvas, [x, y]) => {
          const dot = new OffscreenCanvas(1, 1).getContext("2d");
          dot.drawImage(canvas, -Math.floor(x * canvas.width), -Math.floor(y * canvas.height));
          return dot.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
        },
        [x, y],
      ),
    paints: (x, y, colour) =>
      until(`it shows ${colour}`, async () => await page.colourAt(x, y) === colour),
    /** A place in the picture, as the mouse takes it. */
    async spot(x, y) {
      const box = await (await frame.$(".screen canvas")).boundingBox();
      return [box.x + x * box.width, box.y + y * box.height];
    },
    /** The text of the file that a button saves. */
    async saved(name) {
      await frame.evaluate(() => {
        globalThis.savedText = undefined;
        HTMLAnchorElement.prototype.click = async function () {
          globalThis.savedText = await (await fetch(this.href)).text();
        };
      });
      await page.push(name);
      return await until("it is saved", () => frame.evaluate("savedText"));
    },
    /** Waits for a frame in which the page works, as it does not while it rests after a slow one. */
    settles: () =>
      frame.$eval(named("Timeline"), (slider) =>
        new Promise((done) => {
          // Each such frame reads the slider's `max`.
          const get = () => (delete slider.max, done(), slider.max);
          Object.defineProperty(slider, "max", { get, configurable: true });
        })),
  };
  return page;
}
