import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { sweep } from "../../../mod.ts";
import { DICE, lab, TWELVE } from "../../support/sweeps.ts";
import { deno, mod, root, serve, until } from "../../support/system.ts";

const fixture = (name) => Deno.readTextFileSync(`${root}/tests/fixtures/${name}`);

Deno.test("a killed sweep keeps its rows, which only --resume reuses, and a message says how", async () => {
  using dir = lab();
  dir.program(`${DICE}
    if (a.value > 0.15 && Deno.env.get("STALL")) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    }`);
  dir.write("a.csv", "");
  await using first = dir.launch(`${TWELVE} --out a.csv`, { STALL: "1" });
  await until(
    "six runs are on the disk",
    () => dir.read("a.csv").match(/,s[\da-f-]{25}\n/g)?.length === 6,
  );
  assert.match((await dir.run(`${TWELVE} --out a.csv`)).err, /Another sweep is writing/);
  first.kill();
  await first.done;
  const unfinished = dir.read("a.csv"), fresh = await dir.run(`${TWELVE} --out a.csv`);
  assert.match(fresh.err, /^Moved the earlier a.csv to old1-a.csv.\n.*unfinished.*6 of 12 runs/);
  assert.equal(dir.read("old1-a.csv"), unfinished);

  const [, advice] = fresh.err.match(/give (.*) in place of --out a.csv/);
  const resumed = await dir.run(`${TWELVE} ${advice}`);
  assert.match(resumed.err, /^Reusing 6 of 12 runs from old1-a.csv/);
  assert.deepEqual([resumed.out, dir.read("old1-a.csv")], [fresh.out, dir.read("a.csv")]);
});

Deno.test("a sweep reads the data that is there now, even in SQLite's write-ahead log", async () => {
  using dir = lab();
  using database = new DatabaseSync(dir.file("data.db"));
  database.exec(
    "PRAGMA journal_mode = WAL; CREATE TABLE stock (n); INSERT INTO stock VALUES (100)",
  );
  dir.script(`import { DatabaseSync } from "node:sqlite";
    const { n } = new DatabaseSync("data.db").prepare("SELECT n FROM stock").get();
    await run(simulation({ ticks: 1 }, (sim) => {
      const taken = sim.param("taken", 0).value;
      sim.measure("left", () => n * (1 - taken));
    }));`);
  await dir.run("--sweep taken=0,0.5,1 --out a.csv");
  database.exec("UPDATE stock SET n = 300");
  const { err } = await dir.run("--sweep taken=0,0.5,1 --out a.csv");
  assert.equal(err, "Moved the earlier a.csv to old1-a.csv.\n");
  assert.equal(dir.column("a.csv", "left"), "300,150,0");
  assert.equal(dir.column("old1-a.csv", "left"), "100,50,0");
});

Deno.test("--resume refuses a file if a module has changed, however deep, and not if it has moved", async () => {
  using dir = lab(), elsewhere = lab();
  const write = (to, k) => {
    to.write("deep.ts", `export const k = ${k};`);
    to.write("near.ts", `export const { k } = await import("./de" + "ep.ts");`);
    // Only the first run has the value, so repeating the last one shows nothing.
    to.script(`import { k } from "./near.ts";
      await run(simulation({ ticks: 1 }, (sim) => sim.measure("k", () => sim.seed ? 0 : k)));`);
  };
  const resume = (at) => at.run("--repeats 2 --resume --out a.csv");
  write(dir, 1);
  assert.equal((await resume(dir)).err, "");
  const stored = dir.read("a.csv");
  write(elsewhere, 1);
  elsewhere.write("a.csv", stored);
  assert.match((await resume(elsewhere)).err, /^Reusing 2 of 2 runs/);
  write(dir, 2);
  const { code, err } = await resume(dir);
  assert.match(err, /^Cannot resume a.csv: the program's code has changed/);
  assert.deepEqual([code, dir.read("a.csv")], [2, stored]);
});

Deno.test("--resume goes on after the toolkit has changed, but not a module from a server", async () => {
  using dir = lab();
  dir.write("k.ts", "export const k = 1;");
  await using server = serve(dir.path);
  const site = server.url;
  // The import map stands in for an upgrade: it gives the toolkit another copy of one module.
  const limits = new URL("errors/limits.ts", mod);
  dir.write("deno.json", JSON.stringify({ lock: false, imports: { [limits]: "./limits.ts" } }));
  dir.script(`import { k } from "${site}/k.ts";
    await run(simulation({ ticks: 1 }, (sim) => sim.measure("k", () => sim.seed ? 0 : k)));`);
  const resume = async (version) => {
    dir.write("limits.ts", `export * from "${limits}?${version}";`);
    const args = `run -A --reload=${site} program.ts --repeats 2 --workers 1 --resume --out a.csv`;
    return (await deno(args.split(" "), { cwd: dir.path })).err;
  };
  assert.equal(await resume("old"), "");
  assert.match(await resume("new"), /^Reusing 2 of 2/);
  dir.write("k.ts", "export const k = 2;");
  assert.match(await resume("new"), /code has changed/);
});

Deno.test("resume, from code, repeats the last stored run to its end, and refuses another result", async () => {
  using dir = lab();
  const data = dir.write("data.txt", "1"), out = dir.file("a.csv");
  const module = dir.script(`const k = +Deno.readTextFileSync(${JSON.stringify(data)});
    export default simulation({ ticks: 300 }, (sim) => {
      if (k === 3 && sim.seed === 2) Deno.exit();
      sim.measure("k", () => sim.seed === 2 && sim.time$.value > 4.9 ? k : 0);
    });`);
  const resume = () => sweep(module, { repeats: 3, workers: 1, resume: true, out });
  await resume();
  const stored = dir.read("a.csv");
  for (const k of ["2", "3"]) {
    dir.write("data.txt", k);
    await assert.rejects(resume(), /run 3 now gives another result/);
    assert.equal(dir.read("a.csv"), stored);
  }
});

Deno.test("a sweep of release 0.2.0 resumes, finished or interrupted", async () => {
  using dir = lab();
  const files = [["sweep_v2.csv", "", 12], ["sweep_v2_interrupted.csv", " --every 10", 6]];
  const withoutStamps = (text) => text.replace(/,s[\da-f]{6}[^,\n]*$/gm, "");
  dir.write("program.ts", fixture("harvest.ts").replace("../../mod.ts", mod));
  for (const [name, more, runs] of files) {
    const args = `--sweep rain=0:0.3:0.1 --repeats 3 --seed 5${more} --out`;
    dir.write(name, fixture(name));
    const { err } = await dir.run(`${args} ${name} --resume`);
    assert.match(err, new RegExp(`^Reusing ${runs} of 12 runs.*0.2.0 wrote these rows[^\n]*\n$`));
    assert.ok(withoutStamps(dir.read(name)).startsWith(withoutStamps(fixture(name))));
    await dir.run(`${args} fresh-${name}`);
    assert.equal(dir.read(name), dir.read(`fresh-${name}`));
  }
});

Deno.test("a sweep of release 0.2.0 resumes after its program has gained labels", async () => {
  using dir = lab();
  const labelled = fixture("harvest.ts").replace("../../mod.ts", mod)
    .replace("ticks: 20", 'ticks: 20, timeUnit: "day"')
    .replace('"rain", 1', '"rain", 1, { unit: "mm" }')
    .replace('"mean" });', '"mean", unit: "t" });\nsim.plot("Crop", { y: "crop", min: 0 });');
  dir.write("program.ts", labelled);
  dir.write("a.csv", fixture("sweep_v2.csv"));
  const { out, err } = await dir.run(
    "--sweep rain=0:0.3:0.1 --repeats 3 --seed 5 --out a.csv --resume",
  );
  assert.match(err, /^Reusing 12 of 12 runs/);
  assert.match(out, /^crop \(t\), mean over time:/m);
});

Deno.test("a file from a sweep of release 0.1.0 is left whole, with a message", async () => {
  using dir = lab();
  const stored = fixture("sweep_v1.csv");
  dir.write("a.csv", stored);
  dir.program(DICE);
  for (const more of ["", " --resume"]) {
    const { code, err } = await dir.run(`${TWELVE} --out a.csv${more}`);
    assert.match(err, /a.csv is from a sweep of Glowworm 0.1.0.*left as it is/);
    assert.deepEqual([code, dir.read("a.csv")], [2, stored]);
  }
  await dir.run("--ticks 1 --out a.csv");
  assert.equal(dir.read("old1-a.csv"), stored);
});
