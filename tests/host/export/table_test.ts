import assert from "node:assert/strict";
import { save, simulation } from "../../../mod.ts";
import { pathToFileURL } from "node:url";
import { openTab } from "../../support/browser.ts";
import { commandTest, deno, folder, mod, runProgram, testWith } from "../../support/system.ts";

commandTest(
  "measures that wait for the end of their streams have values in every output",
  async () => {
    using dir = folder();
    const program = dir.program(`const n$ = sim.model(0, (n) => n + 1);
    sim.measure("most", n$.pipe(rx.max()));
    sim.measure("count", sim.ticks$.pipe(rx.count()));
    sim.measure("total", n$.pipe(rx.reduce((sum, n) => sum + n)));`);
    const run = (args) => runProgram(program, `--ticks 4 ${args}`.split(" "), { cwd: dir.path });
    assert.match((await run("--headless")).out, /^most: 4\ncount: 4\ntotal: 10\n/);
    await run("--out one.csv");
    assert.match(dir.read("one.csv"), /\n3,0.05,,,\n4,[\d.]+,4,4,10\n$/);
    await run("--repeats 1 --out sweep.csv");
    assert.match(dir.read("sweep.csv"), /\n1,0,4,4,10,/);
  },
);

Deno.test("fps says how many rows a second a CSV has, and the last tick always has one", async () => {
  using dir = folder();
  const program = simulation({ rate: 10 }, (sim) => sim.measure("t", sim.time$));
  const ticksAt = async (fps) => {
    await save(program, dir.file("a.csv"), { ticks: 11, fps });
    return dir.read("a.csv").match(/^\d+/gm).join();
  };
  assert.equal(await ticksAt(2), "0,5,10,11");
  assert.equal(await ticksAt(4), "0,2,5,7,10,11");
  assert.equal(await ticksAt(50), "0,1,2,3,4,5,6,7,8,9,10,11");
});

Deno.test("an export of endless length lasts until the run stops", async () => {
  using dir = folder();
  const program = simulation({ width: 8, height: 8, rate: 1, seconds: Infinity }, (sim) => {
    sim.ticks$.subscribe(({ count }) => count === 12 && sim.stop());
  });
  await save(program, dir.file("%d.png"));
  assert.equal(dir.list().length, 12);
});

testWith(
  ["chromium"],
  "data imported as the manual shows needs no permission, and travels in a page",
  async () => {
    using dir = folder();
    const recipe = `import { readTable } from "${mod}";
      import text from "./towns.csv" with { type: "text" };
      const towns = readTable(text);`;
    dir.write("towns.csv", "name,people\r\nAsh,120\r\nElm,345\r\n");
    const program = dir.program(`sim.measure("people", () => towns[0].people + towns[1].people);`);
    dir.write("program.ts", recipe + dir.read("program.ts"));
    assert.match((await deno(["run", program, "--headless"])).out, /^people: 465\n/);
    assert.equal((await runProgram(program, ["--out", dir.file("a.html")])).err, "");
    Deno.removeSync(dir.file("towns.csv"));
    await using page = await openTab(pathToFileURL(dir.file("a.html")).href, { offline: true });
    await page.locator("figcaption").getByText("465").waitFor();
  },
);
