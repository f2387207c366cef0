import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openFirefoxTab, openTab } from "../../support/browser.ts";
import { folder, mod, root, runProgram, testWith, until } from "../../support/system.ts";

const [, manual] = Deno.readTextFileSync(join(root, "docs/collisions.md"))
  .match(/```ts\n(import [^`]*npm:planck[^]*?)```/);

testWith(
  ["chromium", "firefox-esr"],
  "the manual's planck model rewinds on a page, and replays between engines",
  async () => {
    using dir = folder();
    const program = dir.write("crates.ts", manual.replace("./mod.ts", mod));
    const page = (name, ...args) => runProgram(program, ["--out", dir.file(name), ...args]);
    assert.equal((await page("a.html")).err, "");
    await using tab = await openTab(pathToFileURL(dir.file("a.html")).href, {
      reducedMotion: "reduce",
    });
    await tab.isAt(0);
    await tab.step(60);
    await tab.keyboard.press("Space");
    await tab.isAt(61);
    await tab.step(180);
    await tab.settles();
    const picture = () => tab.$eval(".screen canvas", (canvas) => canvas.toDataURL());
    const end = await tab.tick(), last = await picture();
    for (const [tick, same] of [[30, false], [end, true]]) {
      await tab.windTo(tick);
      await until(`it shows tick ${tick}`, async () => (last === await picture()) === same);
    }
    assert.deepEqual(tab.errors, []);

    const tape = dir.write("a.jsonl", await tab.saved("Save recording"));
    assert.match(dir.read("a.jsonl"), /"keyDown","Space"/);
    assert.equal((await runProgram(program, ["--headless", "--replay", tape])).err, "");
    await page("b.html", "--replay", tape);
    await using firefox = await openFirefoxTab(pathToFileURL(dir.file("b.html")).href);
    await firefox.isAt(0);
    await firefox.windTo(end);
    assert.deepEqual(firefox.errors, []);
  },
);
