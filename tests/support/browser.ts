// Tabs in Chromium, driven by Playwright, and in Firefox, driven by Puppeteer, because Playwright
// drives only its own build of Firefox. The tests of a lane share one browser of each kind.

import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { simulationIn } from "./page.ts";
import { afterTests, once } from "./shared.ts";
import { testWith, TIMEOUT_MS, which } from "./system.ts";

/** A page that is asked for reduced motion waits at tick 0. */
const PAUSED = { reducedMotion: "reduce", viewport: { width: 1100, height: 800 } };

/** The Chromium on the PATH, with no traffic of its own. */
export async function openBrowser(options = {}) {
  const { chromium } = await import("../../deps/playwright.ts");
  return await chromium.launch({
    executablePath: which("chromium"),
    // Unlike Chromium, its headless shell would hint fonts fully.
    args: [
      "--disable-gpu",
      "--font-render-hinting=none",
      "--disable-quic",
      "--disable-background-networking",
    ],
    ...options,
  });
}

/** A Chromium that ends after the last test. The headless shell is its engine at half of the cost. */
export async function lastingChromium(options = {}) {
  const executablePath = which("chromium-headless-shell") ?? which("chromium");
  const browser = await openBrowser({ executablePath, ...options });
  afterTests(() => browser.close());
  return browser;
}

const sharedChromium = once(lastingChromium);

const sharedFirefox = once(async () => {
  const { puppeteer } = await import("../../deps/puppeteer.ts");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which("firefox-esr"),
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "dom.ipc.processPrelaunch.enabled": false },
    defaultViewport: PAUSED.viewport,
    timeout: TIMEOUT_MS,
  });
  afterTests(() => browser.close());
  return browser;
});

/** A tab with the methods of `simulationIn`, which notes each uncaught error and each request. */
async function tabIn(context, url) {
  const page = await context.newPage(), errors = [], requests = [];
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  return Object.assign(page, simulationIn(page), {
    errors,
    requests,
    [Symbol.asyncDispose]: () => context.close(),
  });
}

/** A Playwright page with storage of its own, for `await using`. `options` are its context's. */
export async function openTab(url, options = {}, browser = sharedChromium()) {
  const page = await tabIn(await (await browser).newContext(options), url);
  return Object.assign(page, {
    push: (name) => page.getByRole("button", { name, exact: true }).click(),
    choose: (selector, value) => page.selectOption(selector, value),
    turnWheel: (pixels) => page.mouse.wheel(0, pixels),
    /** The bytes of the file that a button saves, by way of a real download. */
    async downloaded(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.push(name)]);
      return await Deno.readFile(await download.path());
    },
  });
}

/** A Puppeteer page with storage of its own, for `await using`. It waits at tick 0. */
export async function openFirefoxTab(url) {
  const page = await tabIn(await (await sharedFirefox()).createBrowserContext(), url);
  return Object.assign(page, {
    choose: (selector, value) => page.select(selector, value),
    turnWheel: (pixels) => page.mouse.wheel({ deltaY: pixels }),
  });
}

function inBrowser(program, openIn, name, test) {
  testWith([program], name, async () => {
    await using tabs = new AsyncDisposableStack();
    await test(async (url, options) => tabs.use(await openIn(url, options)));
  });
}

/** A test that gets `open(url, options?)`. Its tabs wait at tick 0, and are closed for it. */
export function inChromium(name, test) {
  inBrowser("chromium", (url, options) => openTab(url, { ...PAUSED, ...options }), name, test);
}

/**
 * The same test in Chromium and in Firefox, which takes four seconds to start. It is for what
 * engines do differently, such as events, focus, frames and stacks. The test can use the methods
 * that the two kinds of page have in common.
 */
export function inBothBrowsers(name, test) {
  inChromium(`${name} (Chromium)`, test);
  inBrowser("firefox-esr", openFirefoxTab, `${name} (Firefox)`, test);
}

/** A page's text with its scripts unpacked. */
export function unpacked(html) {
  const packed = Buffer.from(html.match(/"scripts":"(.*?)"/)[1], "base64url");
  return html + JSON.parse(gunzipSync(packed)).join("\n");
}
