import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { record, replay } from "../../../mod.ts";
import { attic } from "../../fixtures/attic.ts";
import { pond } from "../../fixtures/pond.ts";
import { walker } from "../../fixtures/walker.ts";
import { openTab } from "../../support/browser.ts";
import { commandTest, folder, mod, runProgram, testWith } from "../../support/system.ts";

const stored = (name) =>
  Deno.readTextFileSync(new URL(`../../fixtures/${name}.jsonl`, import.meta.url));

function replayed(program, text) {
  using again = replay(program, text);
  again.step(again.length);
  return { ticks: again.stats.ticks, ...again.measures };
}

Deno.test("recordings of release 0.1.0 replay exactly, whatever their seed", () => {
  const wakes = {
    1: 4.386474351001055,
    2: 4.386857987519231,
    12345: 4.277190267682515,
    4294967295: 4.341129522154246,
  };
  for (const [seed, wake] of Object.entries(wakes)) {
    assert.deepEqual(replayed(pond, stored(`pond_v1_${seed}`)), { ticks: 45, wake });
  }
});

Deno.test("every kind of value has the checksum that release 0.1.0 gave it", () => {
  assert.deepEqual(replayed(attic, stored("attic_v1")), { ticks: 7 });
});

Deno.test("one that diverges says that it is from 0.1.0", () => {
  assert.throws(
    () => replayed(pond, stored("pond_v1_2").replace('"KeyD"', '"KeyA"')),
    /diverged by tick 10 .*Glowworm 0\.1\.0.*mended/,
  );
});

Deno.test("one that is recorded again, and played on past its end, replays in version 3", () => {
  using again = replay(pond, stored("pond_v1_12345"));
  const recording = record(again);
  again.step(again.length);
  again.input.keyDown("KeyA");
  again.step(20);
  assert.match(recording.text(), /^.*"version":3,.*"math":"engine"/);
  assert.deepEqual(replayed(pond, recording.text()), { ticks: 65, ...again.measures });
});

/** A program that runs a fixture. */
const programOf = (dir, name) =>
  dir.write(
    "program.ts",
    `import { run } from "${mod}";
    import { ${name} } from "${new URL(`../../fixtures/${name}.ts`, import.meta.url)}";
    await run(${name});`,
  );

commandTest("--replay with --record makes a recording of the same run", async () => {
  using dir = folder();
  const old = dir.write("old.jsonl", stored("pond_v1_1"));
  const args = ["--headless", "--replay", old, "--record", dir.file("new.jsonl")];
  assert.equal((await runProgram(programOf(dir, "pond"), args)).code, 0);
  assert.deepEqual(replayed(pond, dir.read("new.jsonl")), replayed(pond, dir.read("old.jsonl")));
});

testWith(["chromium"], "a page winds one back, branches, and winds the branch back", async () => {
  using dir = folder();
  const args = ["--replay", dir.write("old.jsonl", stored("recording_v1"))];
  await runProgram(programOf(dir, "walker"), [...args, "--out", dir.file("a.html")]);
  await using page = await openTab(pathToFileURL(dir.file("a.html")).href, {
    reducedMotion: "reduce",
  });
  await page.isAt(0);
  assert.equal(await page.length(), 35);
  await page.windTo(35);
  await page.windTo(21);
  await page.getByRole("spinbutton", { name: "pace" }).fill("3");
  await page.keyboard.press("Enter");
  await page.push("Step");
  await page.isAt(22);
  await page.windTo(11);
  const branch = new TextDecoder().decode(await page.downloaded("Save recording"));
  assert.match(branch, /"math":"engine"[^]*"tick":22,"input":\["set","pace",3\]/);
  assert.deepEqual([replayed(walker, branch).ticks, page.errors], [22, []]);
});
