import assert from "node:assert/strict";
import { save, simulation } from "../../mod.ts";
import { RecordingFile } from "../../host/recording/file.ts";
import { commandTest, folder, runProgram } from "../support/system.ts";

commandTest(
  "one run's CSV moves a finished sweep aside, and replaces only its own kind",
  async () => {
    using dir = folder();
    const program = dir.program(`sim.measure("t", sim.time$);`);
    const run = (args) => runProgram(program, args.split(" "), { cwd: dir.path });
    await run("--repeats 2 --ticks 3 --out r.csv");
    const swept = dir.read("r.csv");
    assert.match((await run("--ticks 3 --out r.csv")).err, /earlier r\.csv to old1-r\.csv/);
    assert.equal(dir.read("old1-r.csv"), swept);
    assert.equal((await run("--ticks 4 --out r.csv")).err, "");
    dir.write("r.csv", "my,notes\n");
    await run("--ticks 3 --out r.csv");
    assert.deepEqual(dir.list(), ["old1-r.csv", "old2-r.csv", "program.ts", "r.csv"]);
    assert.equal(dir.read("old2-r.csv"), "my,notes\n");
  },
);

commandTest("a recording moves yesterday's aside, with the files of its restarts", async () => {
  using dir = folder();
  for (const name of ["game.jsonl", "game.2.jsonl", "game.3.jsonl", "game.best.jsonl"]) {
    dir.write(name, `yesterday's ${name}`);
  }
  const { err } = await runProgram(dir.program(""), ["--headless", "--record", "game.jsonl"], {
    cwd: dir.path,
  });
  assert.match(err, /^Moved the earlier game.jsonl, .* to old1-game.jsonl, old1-game.2.jsonl, /);
  assert.equal(dir.read("old1-game.3.jsonl"), "yesterday's game.3.jsonl");
  assert.deepEqual(dir.list().filter((name) => name.startsWith("game")), [
    "game.best.jsonl",
    "game.jsonl",
  ]);

  const file = new RecordingFile(dir.file("game.jsonl"));
  for (const text of ["first", "restart"]) {
    file.begin();
    file.write(text);
  }
  file.close();
  assert.deepEqual([dir.read("game.jsonl"), dir.read("game.2.jsonl")], ["first", "restart"]);
  assert.match(dir.read("old2-game.jsonl"), /"tick":600/);
});

Deno.test("a shorter export of frames leaves none of the longer one's", async () => {
  using dir = folder();
  const program = simulation({ width: 8, height: 8 }, () => {});
  dir.write("0500.png", "a photograph");
  await save(program, dir.file("%04d.png"), { ticks: 6 });
  await save(program, dir.file("%04d.png"), { ticks: 2 });
  assert.deepEqual(dir.list(), ["0000.png", "0001.png", "0500.png"]);
});
