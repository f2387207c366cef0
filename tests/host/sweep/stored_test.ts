// What becomes of an earlier file. These tests start no process: runs are made in this one.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { ResultsFile } from "../../../host/sweep/results/file.ts";
import { readStored } from "../../../host/sweep/results/stored.ts";
import { resume, startAfresh } from "../../../host/sweep/resume.ts";
import { SweepRun } from "../../../host/sweep/workers/run.ts";
import { simulation } from "../../../mod.ts";
import { lab, studyOf } from "../../support/sweeps.ts";

const PROGRAM = simulation({ ticks: 1 }, (sim) => {
  sim.param("on", true);
  sim.measure("tiny", () => (sim.seed + 1) * 1e-7);
  sim.measure("third", () => (sim.seed + 1) / 7);
  sim.measure("odd", () => sim.seed % 2 === 1);
  sim.measure("code", () => "007");
});

async function perform(program, { design, method, columns }, number) {
  const bodies = [];
  const run = new SweepRun(design.job(number), method, columns, (body) => bodies.push(body));
  await run.perform(program);
  const { head, tail, checksum } = run.close();
  return { run: number, checksum, text: bodies.map((body) => head + body + tail).join("") };
}

/** Sweeps into a.csv, and returns the numbers of the runs that were reused, and the messages. */
async function sweepInto(dir, args, { program = PROGRAM, codeHash } = {}) {
  const study = await studyOf(program, args, codeHash), said = [], { error } = console;
  using file = new ResultsFile(dir.file("a.csv"));
  let reused = [];
  console.error = (...words) => said.push(words.at(-1).replaceAll(`${dir.path}/`, ""));
  try {
    const checksumOf = async ({ run }) => (await perform(program, study, run)).checksum;
    if (!args.includes("--resume")) startAfresh(file, study, false);
    else reused = (await resume(file, study, checksumOf)).map(({ run }) => run);
  } finally {
    console.error = error;
  }
  const left = study.runs.filter((run) => !reused.includes(run));
  for (const run of left) file.write([await perform(program, study, run)]);
  file.sort();
  return { reused: reused.join(), said: said.join("\n") };
}

const RESUME = "--repeats 4 --resume";
const withoutLastRow = (text) => text.replace(/.*\n$/, "");

Deno.test("--resume refuses other settings, shards and columns, and leaves the file as it is", async () => {
  using dir = lab();
  const args = "--repeats 4 --shard 1/2 --resume";
  await sweepInto(dir, args);
  const stored = dir.read("a.csv");
  const refuses = async (text, more, message) => {
    dir.write("a.csv", text);
    await assert.rejects(sweepInto(dir, args + more), message);
    assert.deepEqual([dir.read("a.csv"), dir.list()], [text, ["a.csv"]]);
  };
  const others =
    "--ticks 2,--seed 1,--repeats 5,--set on=false,--sweep on=true,--every 1 --out a.csv";
  for (const other of others.split(",")) await refuses(stored, ` ${other}`, /other settings/);
  await refuses(stored, " --shard 2/2", /another shard/);
  await refuses(stored.replace("tiny,third", "third,tiny"), "", /the columns of this sweep/);
  await refuses(stored.replace("sweep\n", "sweep,notes\n"), "", /the columns of this sweep/);
  await refuses("my,notes\n", "", /does not begin with the header of a sweep/);
});

Deno.test("without --resume, rows move aside, and only an unfinished sweep like this one gets advice", async () => {
  using dir = lab();
  assert.equal((await sweepInto(dir, "--repeats 4")).said, "");
  const whole = dir.read("a.csv"), part = withoutLastRow(whole);
  const moved = "Moved the earlier a.csv to old1-a.csv.";
  const after = async (text, args, options) => {
    dir.write("a.csv", text);
    const { said } = await sweepInto(dir, args, options);
    assert.equal(dir.read("old1-a.csv"), text);
    Deno.removeSync(dir.file("old1-a.csv"));
    return said;
  };
  assert.equal(await after(whole, "--repeats 4"), moved);
  assert.equal(await after(part, "--repeats 5"), moved);
  assert.equal(await after(part, "--repeats 4 --shard 1/2"), moved);
  assert.match(
    await after(part, "--repeats 4"),
    /3 of 4 runs. To go on with it instead, give --res/,
  );
  assert.match(await after(part, "--repeats 4", { codeHash: "1".repeat(16) }), /restore the code/);

  dir.write("a.csv", "my,notes\n");
  await assert.rejects(sweepInto(dir, "--repeats 4"), /left as it is/);
  assert.equal(dir.read("a.csv"), "my,notes\n");
});

Deno.test("a file that a spreadsheet has sorted and saved is resumed", async () => {
  using dir = lab();
  await sweepInto(dir, RESUME);
  const [header, ...rows] = dir.read("a.csv").trim().split("\n").map((line) => line.split(","));
  const saved = rows.reverse().map((cells) =>
    cells.map((cell, n) =>
      n === 3 || n === 4
        ? (+cell).toExponential(9).toUpperCase().replace(".", ",")
        : cell.replace(/^(true|false)$/, (word) => word.toUpperCase())
    )
  );
  const lines = [header, ...saved.slice(1), []].map((cells) => cells.join(";"));
  dir.write("a.csv", `\ufeff${lines.join("\r\n")}\r\n`);
  assert.deepEqual([(await sweepInto(dir, RESUME)).reused, dir.list()], ["3,2,1", ["a.csv"]]);
  assert.match(
    dir.read("a.csv"),
    /\n1,true,0,1e-7,0.1428571429,false,007,1,length,,s.*\n2,.*\n3,.*\n4,.*\n$/,
  );
});

Deno.test("only an edited run is made again, and the edited file is kept", async () => {
  const series = `${RESUME} --every 1 --out a.csv`;
  const edits = [
    [RESUME, (text) => text.replace(`${1 / 7}`, "0.15"), "2,3,4"],
    [RESUME, (text) => text.replace(`${4 / 7}`, "0.15"), "1,2,3"],
    [RESUME, (text) => text.replace("\n3,", ",odd one\n3,"), "1,3,4"],
    [RESUME, (text) => `${text}mean,,,2.5e-7\n`, "1,2,3,4"],
    [series, (text) => text.replace("2,true,1,1,", "2,false,1,1,"), "1,3,4"],
    [series, (text) => text.replace(/^2,true,1,0,.*\n/m, ""), "1,3,4"],
  ];
  for (const [args, edit, runs] of edits) {
    using dir = lab();
    await sweepInto(dir, args);
    const whole = dir.read("a.csv");
    dir.write("a.csv", edit(whole));
    const { reused, said } = await sweepInto(dir, args);
    assert.match(said, /edited or damaged, in 1 of its runs/);
    assert.deepEqual([reused, dir.read("a.csv"), dir.read("old1-a.csv")], [
      runs,
      whole,
      edit(whole),
    ]);
  }
});

for (const [kind, more] of [["rows", ""], ["series", " --every 1 --out a.csv"]]) {
  Deno.test(`${kind} that were cut at any byte resume to the same file`, async () => {
    using dir = lab();
    const program = simulation({ ticks: 1 }, (sim) => sim.measure("text", () => 'é\n"a",'));
    const args = `--repeats 12 --shard 1/11 --resume${more}`;
    await sweepInto(dir, args, { program });
    const whole = Buffer.from(dir.read("a.csv")), second = whole.indexOf("\n12,");
    for (let end = 0; end <= whole.length; end++) {
      Deno.writeFileSync(dir.file("a.csv"), whole.subarray(0, end));
      const { reused } = await sweepInto(dir, args, { program });
      assert.equal(reused, end >= whole.length - 1 ? "1,12" : end >= second ? "1" : "");
      assert.deepEqual([dir.read("a.csv"), dir.list()], [whole.toString(), ["a.csv"]]);
    }
  });
}

Deno.test("a run that is in the file twice, as when parts overlap, is kept once", async () => {
  using dir = lab();
  await sweepInto(dir, RESUME);
  const whole = dir.read("a.csv");
  dir.write("a.csv", whole + whole.match(/^2,.*\n/m)[0]);
  assert.deepEqual([(await sweepInto(dir, RESUME)).reused, dir.read("a.csv")], ["1,3,4,2", whole]);
});

Deno.test("a stored try of a fit that failed reports no values, though its rows have some", async () => {
  using dir = lab();
  const program = simulation({ ticks: 3 }, (sim) => {
    sim.param("a", 0);
    sim.measure("n", sim.model(0, (n) => n < 2 ? n + 1 : null.x));
  });
  const args = "--fit n --sweep a=0:1 --every 1 --out a.csv";
  await sweepInto(dir, args, { program });
  using file = new ResultsFile(dir.file("a.csv"));
  const { report } = readStored(file, await studyOf(program, args)).runs.get(1);
  assert.deepEqual([report.ended, report.values], ["error", []]);
});
