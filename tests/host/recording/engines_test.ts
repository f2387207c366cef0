import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { lengthOf, parseRecording } from "../../../host/recording/format.ts";
import { allOfMath } from "../../fixtures/all_of_math.ts";
import { openFirefoxTab, openTab } from "../../support/browser.ts";
import { play, playBack } from "../../support/playthrough.ts";
import { folder, mod, root, runProgram, testWith, until } from "../../support/system.ts";

const urlOf = (...path) => pathToFileURL(join(...path)).href;
const playthrough = urlOf(root, "tests", "support", "playthrough.ts");
const files = [...Deno.readDirSync(join(root, "examples"))].map(({ name }) => name)
  .filter((name) => name.endsWith(".ts")).sort();
const simulationIn = (module) => Object.values(module).find((each) => each.setup);

/** One page that holds every example, since building a page for each would be slow. */
async function pageOfAll(dir) {
  const program = dir.write(
    "all.ts",
    `import { run, simulation } from "${mod}";
    import { allOfMath } from "${urlOf(root, "tests", "fixtures", "all_of_math.ts")}";
    import { play, playBack } from "${playthrough}";
    ${files.map((file, i) => `import * as e${i} from "${urlOf(root, "examples", file)}";`).join("")}
    const programs = [allOfMath, ...[${files.map((_, i) => `e${i}`)}].map(${simulationIn})];
    await run(simulation({}, () => {}));
    globalThis.exchange = (i, text) => [playBack(programs[i], text), play(programs[i])];`,
  );
  assert.equal((await runProgram(program, ["--out", dir.file("all.html")])).err, "");
  return urlOf(dir.file("all.html"));
}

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
    using dir = folder();
    const url = await pageOfAll(dir);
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
        const text = play(program), ours = parseRecording(text, "Deno's");
        await Promise.all(
          Object.entries(tabs).map(async ([name, tab]) => {
            const [ticks, made] = await tab.evaluate(`exchange(${i}, ${JSON.stringify(text)})`);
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
