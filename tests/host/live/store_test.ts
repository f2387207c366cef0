import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { openTab } from "../../support/browser.ts";
import { DESKTOP, desktop } from "../../support/desktop.ts";
import { folder, runProgram, testWith, until } from "../../support/system.ts";

const COUNTER = `const visits$ = sim.saved("visits", 0);
  sim.after(0.1, () => visits$.next(visits$.value + 1));
  visits$.subscribe((visits) => globalThis.visits = visits);
  sim.measure("visits", visits$);`;

testWith(DESKTOP, "a window keeps a saved value, and nothing else touches it", async () => {
  await using x = await desktop();
  using dir = folder();
  // Deno gives each program a store of its own, which this one empties at its last run.
  const program = dir.program(`${COUNTER}
    sim.after(0.2, () => console.log(visits$.value));
    if (Deno.env.get("FORGET")) addEventListener("unload", () => localStorage.clear());`);
  const prints = async (args, env = {}) => {
    const options = { env: { ...x.env, ...env }, cwd: dir.path };
    const { out, err } = await runProgram(program, [...args.split(" "), "--ticks", "15"], options);
    assert.doesNotMatch(err, /rror|diverged/);
    return out.split("\n")[0];
  };
  assert.equal(await prints("--seed 1"), "1");
  assert.equal(await prints("--record a.jsonl"), "2");
  assert.equal(await prints("--seed 1"), "3");
  assert.equal(await prints("--replay a.jsonl"), "2");
  for (const args of ["--headless", "--out a.png", "--repeats 1 --out a.csv"]) {
    assert.equal(await prints(args), "1", args);
  }
  assert.equal(await prints("--seed 1", { FORGET: "1" }), "4");
});

testWith(
  ["chromium"],
  "a page keeps a saved value through a rewind, but not a replay's",
  async () => {
    using dir = folder();
    const program = dir.program(COUNTER, { title: "Counter" });
    const path = (name) => pathToFileURL(dir.file(name)).href;
    await runProgram(program, ["--out", dir.file("a.html")]);
    await runProgram(program, ["--headless", "--ticks", "60", "--record", dir.file("a.jsonl")]);
    await runProgram(program, ["--replay", dir.file("a.jsonl"), "--out", dir.file("b.html")]);
    await using page = await openTab(path("a.html"));
    const shows = (n) =>
      until(`visit ${n}`, async () => await page.evaluate("globalThis.visits") === n);
    const stored = () => page.evaluate(() => localStorage.getItem("glowworm:Counter:visits"));
    await shows(1);
    await page.reload();
    await shows(2);
    await page.push("Restart");
    await shows(3);
    await page.windTo(1);
    await shows(2);
    assert.equal(await stored(), "3");
    await page.goto(path("b.html"));
    await page.isAt(60);
    await shows(1);
    assert.deepEqual([await stored(), page.errors], ["3", []]);
  },
);
