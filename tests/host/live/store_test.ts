import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { escape } from "../../../deps/html_escaper.ts";
import { inBothBrowsers, inChromium, openTab } from "../../support/browser.ts";
import { DESKTOP, desktop } from "../../support/desktop.ts";
import { simulationIn } from "../../support/page.ts";
import { pageOf } from "../../support/shared.ts";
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
    const options = { title: "Counter" }, program = dir.program(COUNTER, options);
    await runProgram(program, ["--headless", "--ticks", "60", "--record", dir.file("a.jsonl")]);
    const replaying = pageOf(COUNTER, options, { replay: dir.read("a.jsonl") });
    await using page = await openTab(await pageOf(COUNTER, options)());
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
    await page.goto(await replaying());
    await page.isAt(60);
    await shows(1);
    assert.deepEqual([await stored(), page.errors], ["3", []]);
  },
);

/** Each key scores a point. A scene that comes and goes at once keeps the best score. */
const scoring = pageOf(`let score = 0, best$;
  sim.keys.down$.subscribe(() => sim.scene((sim) => {
    best$ = sim.saved("best", 0);
    best$.next(Math.max(best$.value, ++score));
    sim.stop();
  }));
  sim.measure("best", () => best$?.value ?? 0);`);

/** While paused, each key runs one tick. */
async function score(page, keyboard, points) {
  for (let n = 0; n < points; n++) {
    const tick = await page.tick();
    await keyboard.press("a");
    await page.isAt(tick + 1);
  }
}

const storedIn = (page) => page.evaluate(() => Object.values(localStorage).sort().join());

inChromium(
  "a best score does not fall after a rewind, an Undo, or play in another tab",
  async (open) => {
    const page = await open(await scoring()), other = await page.context().newPage();
    await other.goto(await scoring());
    await Promise.all([page, simulationIn(other)].map((each) => each.isAt(0)));
    await score(page, page.keyboard, 6);
    await until("the other tab has heard", async () => await storedIn(other) === "6");
    await score(simulationIn(other), other.keyboard, 2);
    await simulationIn(other).measures("best", 6);

    for (const tick of [1, 0]) {
      await page.windTo(tick);
      await score(page, page.keyboard, 1);
      await page.measures("best", 6);
    }
    await page.push("Restart");
    await page.isAt(0);
    await score(page, page.keyboard, 7);
    await page.push("Undo");
    await page.isAt(1);
    assert.equal(await storedIn(page), "7");
    await page.step();
    await page.measures("best", 7);
    assert.match(await page.saved("Save recording"), /"tick":2,"input":\["stored","best","7"\]/);
    await page.windTo(1);
    await page.step();
    await page.measures("best", 7);
    assert.deepEqual([await storedIn(page), page.errors], ["7", []]);
  },
);

inBothBrowsers(
  "each untitled program in a srcdoc frame has a store, and finds that of 0.2.0",
  async (open) => {
    using dir = folder();
    const inner = escape(Deno.readTextFileSync(new URL(await scoring())));
    const frame = `<iframe width=1000 height=380 srcdoc="${inner}"></iframe>`;
    const old = `<script>localStorage["glowworm:srcdoc:best"] = "2"</script>`;
    const tab = await open(pathToFileURL(dir.write("host.html", old + frame + frame)).href);
    for (const [n, points, best] of [[1, 3, 3], [2, 1, 2]]) {
      const inner = await until("it has a frame", () => tab.frames()[n]),
        page = simulationIn(inner);
      await page.isAt(0);
      await page.push("Step");
      await page.isAt(1);
      await score(page, tab.keyboard, points);
      await page.measures("best", best);
    }
    assert.equal(await storedIn(tab), "2,3");
  },
);

inChromium(
  "a recording has no value of a program whose title begins with its own",
  async (open) => {
    const page = await open(
      await pageOf('sim.saved("lap:1", 0); sim.keys.down$.subscribe();', { title: "Pong" })(),
    );
    await page.evaluate(() => {
      localStorage["glowworm:Pong:lap:1"] = "5";
      localStorage["glowworm:Pong: Deluxe:best"] = "9";
    });
    await page.reload();
    await page.isAt(0);
    await page.step(2);
    // A branch catches up with the store.
    await page.windTo(1);
    await score(page, page.keyboard, 1);
    const text = await page.saved("Save recording");
    assert.match(text, /"saved":{"lap:1":"5"}/);
    assert.doesNotMatch(text, /Deluxe/);
  },
);
