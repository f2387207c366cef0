import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { lengthOf, parseRecording } from "../../../host/recording/format.ts";
import { allOfMath } from "../../fixtures/all_of_math.ts";
import { inChromium, openFirefoxTab, openTab } from "../../support/browser.ts";
import { SMALLER } from "../../support/examples.ts";
import { play, playBack } from "../../support/playthrough.ts";
import { once, sharedFolder } from "../../support/shared.ts";
import { folder, mod, root, runProgram, testWith, until } from "../../support/system.ts";

const urlOf = (...path) => pathToFileURL(join(...path)).href;
const playthrough = urlOf(root, "tests", "support", "playthrough.ts");
const files = [...Deno.readDirSync(join(root, "examples"))].map(({ name }) => name)
  .filter((name) => name.endsWith(".ts")).sort();
const simulationIn = (module) => Object.values(module).find((each) => each.setup);

/** One page that holds every example, since a page for each would be slow to build. `?3` runs one. */
const pageOfAll = once(async () => {
  const dir = sharedFolder();
  const program = dir.write(
    "all.ts",
    `import { run, simulation } from "${mod}";
    import { allOfMath } from "${urlOf(root, "tests", "fixtures", "all_of_math.ts")}";
    import { play, playBack } from "${playthrough}";
    ${files.map((file, i) => `import * as e${i} from "${urlOf(root, "examples", file)}";`).join("")}
    const programs = [allOfMath, ...[${files.map((_, i) => `e${i}`)}].map(${simulationIn})];
    await run(programs[globalThis.location?.search.slice(1)] ?? simulation({}, () => {}));
    globalThis.exchange = (i, text, params) => [playBack(programs[i], text), play(programs[i], params)];`,
  );
  assert.equal((await runProgram(program, ["--out", dir.file("all.html")])).err, "");
  return urlOf(dir.file("all.html"));
});

/** Takes away what came after Safari 16.4 and could be used by accident. */
function makeOld() {
  const iterator = Iterator.prototype;
  for (const name of Object.getOwnPropertyNames(iterator)) delete iterator[name];
  const later = [
    [globalThis, "Iterator Temporal Float16Array DisposableStack requestIdleCallback"],
    [Object, "groupBy"],
    [Map, "groupBy"],
    [Map.prototype, "getOrInsert getOrInsertComputed"],
    [Promise, "withResolvers try"],
    [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf"],
    [Uint8Array, "fromBase64"],
    [URL, "canParse parse"],
  ];
  for (const [owner, names] of later) for (const name of names.split(" ")) delete owner[name];
}

testWith(
  ["chromium", "firefox-esr"],
  "every example replays exactly between Deno, Chromium and Firefox, both ways",
  async (t) => {
    const url = await pageOfAll();
    await using chromium = await openTab("about:blank");
    await chromium.addInitScript(makeOld);
    await chromium.goto(url);
    await using firefox = await openFirefoxTab(url);
    const tabs = { Chrome: chromium, Firefox: firefox };
    for (const tab of Object.values(tabs)) {
      await until(
        "the page is ready",
        () => tab.errors[0] || tab.evaluate("!!globalThis.exchange"),
      );
      assert.deepEqual(tab.errors, []);
    }
    const modules = await Promise.all(files.map((file) => import(urlOf(root, "examples", file))));
    for (const [i, program] of [allOfMath, ...modules.map(simulationIn)].entries()) {
      await t.step(program.options.title, async () => {
        const params = SMALLER[files[i - 1]?.replace(".ts", "")] ?? {};
        const text = play(program, params), ours = parseRecording(text, "Deno's");
        await Promise.all(
          Object.entries(tabs).map(async ([name, tab]) => {
            const [ticks, made] = await tab.evaluate(
              `exchange(...${JSON.stringify([i, text, params])})`,
            );
            const theirs = parseRecording(made, name);
            assert.ok(theirs.header.engine.startsWith(name));
            assert.deepEqual([ticks, playBack(program, made)], [lengthOf(ours), lengthOf(ours)]);
            assert.deepEqual(theirs.entries, ours.entries);
          }),
        );
      });
    }
  },
);

inChromium("every example runs on a page, with the network blocked", async (open) => {
  const page = await open("about:blank", { offline: true });
  for (const [i, file] of files.entries()) {
    const params = new URLSearchParams(SMALLER[file.replace(".ts", "")]);
    await page.goto(`${await pageOfAll()}?${i + 1}#${params}`);
    await page.isAt(0);
    await page.step(2);
    assert.deepEqual([file, page.errors], [file, []]);
  }
});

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
