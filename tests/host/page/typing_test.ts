import assert from "node:assert/strict";
import { inBothBrowsers, inChromium } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { eventually, until } from "../../support/system.ts";

/** It takes text until Enter, and again after Escape. */
const pageThatTypes = pageOf(`const log = globalThis.log = { text: "" };
    sim.script(function* () {
      for (;;) {
        for (let typed; typed !== "\\n";) log.text += typed = yield sim.keys.typed$;
        yield sim.keys.down$.pipe(rx.filter((code) => code === "Escape"));
      }
    });`);

const PHONE = { hasTouch: true, isMobile: true, reducedMotion: "no-preference" };

const hasTyped = (page, text) =>
  eventually(async () => assert.equal(await page.evaluate("log.text"), text));
const focusIsOn = (page, tag) =>
  until(`${tag} has the focus`, () => page.evaluate(`document.activeElement.matches("${tag}")`));

async function composer(page) {
  const session = await page.context().newCDPSession(page);
  return (text) =>
    session.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
}

inBothBrowsers("text, Backspace and Enter are typed, and arrows move no caret", async (open) => {
  const page = await open(await pageThatTypes());
  await focusIsOn(page, "textarea");
  for (const key of ["Backspace", "A", "ArrowLeft", "Home", "Space", "b", "Backspace", "Enter"]) {
    await page.keyboard.press(key);
  }
  await hasTyped(page, "\bA b\b\n");
  await focusIsOn(page, "canvas");
  await page.keyboard.press("x");
  await page.keyboard.press("Escape");
  await focusIsOn(page, "textarea");
  await page.keyboard.press("y");
  await hasTyped(page, "\bA b\b\ny");
  assert.deepEqual(page.errors, []);
});

inChromium("a dead key and a paste give their text, which a link holds", async (open) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await open(await pageThatTypes(), { permissions });
  await focusIsOn(page, "textarea");
  await (await composer(page))("^");
  await page.keyboard.insertText("ê");
  await page.evaluate(() => navigator.clipboard.writeText("e\u0301\t🙂\r\n"));
  await page.keyboard.press("Control+v");
  await hasTyped(page, "êé 🙂\n");
  await page.getByRole("button", { name: /link/i }).click();
  const link = await until("the link is copied", async () => {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    return text.includes("input=") && text;
  });
  await hasTyped(await open(link), "êé 🙂\n");
});

inChromium("Tab leaves a program that takes text, and a click comes back", async (open) => {
  const page = await open(await pageThatTypes());
  await focusIsOn(page, "textarea");
  await page.keyboard.press("Tab");
  await focusIsOn(page, "button");
  await page.keyboard.press("Shift+Tab");
  await focusIsOn(page, "textarea");
  await page.keyboard.press("Shift+Tab");
  await focusIsOn(page, ":not(textarea, canvas)");
  await page.getByLabel("Seed", { exact: true }).focus();
  await page.keyboard.press("7");
  await page.mouse.click(...await page.spot(0.1, 0.1));
  await focusIsOn(page, "textarea");
  await page.keyboard.press("a");
  await hasTyped(page, "a");
});

inChromium("a phone has a field for its keyboard, whose words show as they grow", async (open) => {
  const page = await open(await pageThatTypes(), PHONE), compose = await composer(page);
  await focusIsOn(page, "textarea");
  await page.evaluate("document.activeElement.blur()");
  await page.getByText("Tap to type").waitFor();
  await page.locator(".screen canvas").first().tap();
  await focusIsOn(page, "textarea");
  await compose("Zoe");
  await hasTyped(page, "Zoe");
  await page.keyboard.insertText("Zoë");
  await page.keyboard.press("Enter");
  await hasTyped(page, "Zoe\bë\n");
  await page.getByText("Tap to type").waitFor({ state: "hidden" });
});
