import assert from "node:assert/strict";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DENO_SIDE } from "../../../host/web/build/bundle.ts";
import { openTab, unpacked } from "../../support/browser.ts";
import { commandTest, deno, folder, root, runProgram, testWith } from "../../support/system.ts";

const ENTRIES = ["mod.ts", "host/page/main.ts"];

commandTest(
  "all that can reach a page keeps to the built-ins of ES2023, as Safari 16.4 does",
  async () => {
    using dir = folder();
    const onPage = new Set();
    for (const entry of ENTRIES) {
      const flags = ["--platform=browser", "--sourcemap=external", "--output", dir.file("a.js")];
      await deno(["bundle", ...flags, ...DENO_SIDE, entry], { cwd: root });
      const { sources } = JSON.parse(dir.read("a.js.map"));
      for (const source of sources) onPage.add(resolve(dir.path, source));
    }
    assert.ok(onPage.has(resolve(root, "instance.ts")));
    const lib = ["es2023", "esnext.disposable", "dom", "dom.iterable", "dom.asynciterable"];
    const config = dir.write("deno.json", JSON.stringify({ compilerOptions: { lib } }));
    const { err } = await deno(["check", "--config", config, ...ENTRIES], { cwd: root });
    const complaints = [...err.matchAll(/^TS\d+ [^]*?at (file:\S+?):\d+:\d+$/gm)];
    // Those about Deno's side show that the check is at work.
    assert.ok(complaints.length > 0, err);
    const ours = complaints.filter(([complaint, url]) =>
      onPage.has(fileURLToPath(url)) && !complaint.includes("name 'Deno'")
    );
    assert.deepEqual(ours.map(([complaint]) => complaint), []);
  },
);

testWith(
  ["chromium"],
  "a program's `using` is lowered, and works with no Symbol.dispose",
  async () => {
    using dir = folder();
    const program = dir.program(`const said = globalThis.said = [];
    { using door = { [Symbol.dispose]: () => said.push("closed") }; said.push("open"); }`);
    await runProgram(program, ["--out", dir.file("a.html")]);
    assert.doesNotMatch(unpacked(dir.read("a.html")), /\busing [\w$]+ ?=/);
    await using page = await openTab("about:blank");
    // Symbol's own properties cannot be deleted.
    await page.addInitScript(() => {
      const real = Symbol, old = globalThis.Symbol = (name) => real(name);
      for (const key of Object.getOwnPropertyNames(real)) {
        if (!/dispose/i.test(key)) Reflect.set(old, key, real[key]);
      }
    });
    await page.goto(pathToFileURL(dir.file("a.html")).href);
    await page.reaches(1);
    assert.deepEqual([await page.evaluate("said"), page.errors], [["open", "closed"], []]);
  },
);
