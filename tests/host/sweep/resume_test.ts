import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { lineOf } from "../../../host/csv/cells.ts";
import { Columns } from "../../../host/sweep/columns.ts";
import { Hasher } from "../../../host/sweep/inputs.ts";
import { Reports } from "../../../host/sweep/reports.ts";
import { Results } from "../../../host/sweep/results.ts";
import { resume } from "../../../host/sweep/resume.ts";
import { Run } from "../../../host/sweep/run.ts";
import { simulation } from "../../../mod.ts";
import { DICE, lab, TWELVE } from "../../support/sweeps.ts";
import { deno, root, serve, until } from "../../support/system.ts";

Deno.test("a killed sweep keeps its rows, and the same command says so and finishes it", async () => {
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
  const resumed = await dir.run(`${TWELVE} --out a.csv`),
    fresh = await dir.run(`${TWELVE} --out b.csv`);
  assert.match(resumed.err, /^Reusing 6 of 12 runs from a.csv/);
  assert.deepEqual([resumed.out, dir.read("a.csv")], [fresh.out, dir.read("b.csv")]);
});

// Only the first of three runs has the value, so repeating the last one shows nothing.
const SOURCES = {
  "an imported module": [`import { k } from "./data.ts";`, "k", "data.ts", "export const k = #;"],
  "an imported text": [`import k from "./data.txt" with { type: "text" };`, "+k", "data.txt", "#"],
  "imported JSON": [`import k from "./data.json" with { type: "json" };`, "k", "data.json", "#"],
  "a file read at the top": [
    `const k = await Deno.readTextFile("data.txt");`,
    "+k",
    "data.txt",
    "#",
  ],
  "a file that one run reads": [
    `import fs from "node:fs";`,
    `+fs.readFileSync("data.txt", "utf8")`,
    "data.txt",
    "#",
  ],
  "a page that is fetched": [
    `const k = await (await fetch(Deno.env.get("SITE") + "/data.txt")).text();`,
    "+k",
    "data.txt",
    "#",
  ],
  "a variable": ["", `+Deno.env.get("K")`, "unused.txt", "#"],
  "a variable of Deno.env.toObject()": ["", "+Deno.env.toObject().K", "unused.txt", "#"],
  "a variable of a copy of process.env": [
    "const env = { ...process.env };",
    "+env.K",
    "unused.txt",
    "#",
  ],
};

for (const [kind, [top, value, file, content]] of Object.entries(SOURCES)) {
  Deno.test(`rows are reused until ${kind} changes, and then move aside`, async () => {
    using dir = lab();
    await using server = serve(dir.path);
    dir.script(`${top}
      await run(simulation({ ticks: 1 }, (sim) => sim.measure("k", rx.of(sim.seed ? 0 : ${value}))));`);
    const sweep = async (k) => {
      dir.write(file, content.replace("#", k));
      return (await dir.run("--repeats 3 --workers 1 --out a.csv", { K: k, SITE: server.url })).err;
    };
    assert.equal(await sweep("1"), "");
    const before = dir.read("a.csv");
    assert.match(await sweep("1"), /^Reusing 3 of 3 runs/);
    assert.match(await sweep("2"), /^.* changed.* Moved the earlier a.csv to old1-a.csv.\n$/);
    assert.deepEqual([dir.column("a.csv", "k"), dir.read("old1-a.csv")], ["2,0,0", before]);
  });
}

Deno.test("rows are reused until a module from a server is loaded anew", async () => {
  using dir = lab();
  await using server = serve(dir.path);
  dir.script(`import { k } from "${server.url}/data.ts";
    await run(simulation({ ticks: 1 }, (sim) => sim.measure("k", () => sim.seed ? 0 : k)));`);
  const sweep = async (k, ...flags) => {
    dir.write("data.ts", `export const k = ${k};`);
    const args = ["run", "-A", ...flags, "program.ts", "--repeats", "2", "--out", "a.csv"];
    return (await deno(args, { cwd: dir.path })).err;
  };
  await sweep(1, `--reload=${server.url}`);
  assert.match(await sweep(2), /^Reusing 2 of 2/);
  assert.match(await sweep(2, `--reload=${server.url}`), /has changed/);
  assert.equal(dir.column("a.csv", "k"), "2,0");
});

Deno.test("rows that depend on what no hash can cover are not reused", async () => {
  const sources = [
    ["", `new Deno.Command("true").outputSync().code`, /depend on true, which may have changed/],
    ["", `Deno.spawnAndWaitSync("true").code`, /depend on true, which may have changed/],
    [
      `import { execSync } from "node:child_process";`,
      `execSync("echo 1").length`,
      /depend on echo 1, which may have changed/,
    ],
    [
      `import { execFile } from "node:child_process";
      import { promisify } from "node:util";
      const { stdout } = await promisify(execFile)("true");`,
      "stdout.length",
      /reads from true, which may have changed/,
    ],
    ["", "Deno.ppid", /Run 1 no longer gives what a.csv has/],
  ];
  for (const [top, value, message] of sources) {
    using dir = lab();
    dir.script(`${top}
      export default simulation({ ticks: 1 }, (sim) => sim.measure("k", rx.of(${value})));
      if (import.meta.main) await sweep(import.meta.url, { out: "a.csv" });`);
    await dir.run([]);
    assert.equal(dir.column("a.csv", "ended"), "length");
    assert.doesNotMatch(dir.column("a.csv", "sweep"), /HOME/);
    assert.match((await dir.run([])).err, message);
  }
});

Deno.test("data that changes in mid-sweep stops it, and a file that runs write does not", async () => {
  using dir = lab();
  dir.write("data.txt", "1");
  dir.program(`Deno.writeTextFileSync("log.txt", "begun\\n", { append: true });
    sim.measure("k", rx.of(+Deno.readTextFileSync("data.txt")));
    if (sim.seed === 3) Deno.writeTextFileSync("data.txt", "2");`);
  assert.equal((await dir.run("--repeats 3 --ticks 1 --workers 1")).code, 0);
  const { code, err } = await dir.run("--repeats 6 --ticks 1 --workers 1");
  assert.deepEqual([code, /data.txt changed while the sweep ran/.test(err)], [1, true]);
});

Deno.test("another sweep moves aside, and another shard's file or any other is left as it is", async () => {
  using dir = lab();
  dir.program(DICE);
  const sweep = (more) => dir.run(`${TWELVE} --out a.csv ${more}`);
  await sweep("--shard 1/2");
  const kept = dir.read("a.csv");
  assert.match((await sweep("--shard 2/2")).err, /another shard/);
  assert.equal(dir.read("a.csv"), kept);
  assert.match(
    (await sweep("--ticks 21")).err,
    /other settings. Moved the earlier a.csv to old1-a.csv/,
  );
  assert.equal(dir.read("old1-a.csv"), kept);
  dir.write("a.csv", "my,notes\n");
  assert.deepEqual([(await sweep("--ticks 21")).code, dir.read("a.csv")], [2, "my,notes\n"]);
});

Deno.test("a file from a sweep of release 0.1.0 is left whole, with a message", async () => {
  using dir = lab();
  const stored = Deno.readTextFileSync(`${root}/tests/fixtures/sweep_v1.csv`);
  dir.write("a.csv", stored);
  dir.program(DICE);
  const { code, err } = await dir.run(`${TWELVE} --out a.csv`);
  assert.match(err, /a.csv is from a sweep of Glowworm 0.1.0.*left as it is/);
  assert.deepEqual([code, dir.read("a.csv")], [2, stored]);
  await dir.run("--ticks 1 --out a.csv");
  assert.equal(dir.read("old1-a.csv"), stored);
});

Deno.test("a file that a spreadsheet has saved is resumed, and only an edited run is made again", async () => {
  using dir = lab();
  dir.program(`sim.param("on", true);
    sim.measure("tiny", () => (sim.seed + 1) * 1e-7);
    sim.measure("third", () => (sim.seed + 1) / 7);
    sim.measure("odd", () => sim.seed % 2 === 1);
    sim.measure("code", () => "007");`);
  const sweep = () => dir.run("--repeats 4 --ticks 1 --out a.csv");
  await sweep();
  const [header, ...rows] = dir.read("a.csv").trim().split("\n").map((line) => line.split(","));
  const saved = rows.reverse().map((cells) =>
    cells.map((cell, n) =>
      n === 3 || n === 4
        ? (+cell).toExponential(9).toUpperCase().replace(".", ",")
        : cell.replace(/^(true|false)$/, (word) => word.toUpperCase())
    )
  );
  dir.write(
    "a.csv",
    `\ufeff${[header, ...saved.slice(1), []].map((cells) => cells.join(";")).join("\r\n")}\r\n`,
  );
  assert.match((await sweep()).err, /^Reusing 3 of 4 runs[^\n]*\n$/);
  assert.match(
    dir.read("a.csv"),
    /\n1,true,0,1e-7,0.1428571429,false,007,1,length,,s.*\n2,.*\n3,.*\n4,.*\n$/,
  );

  const edited = dir.read("a.csv").replace("0.1428571429", "0.15");
  dir.write("a.csv", edited);
  assert.match((await sweep()).err, /edited or damaged, in 1 of its runs[^]*Reusing 3 of 4/);
  assert.deepEqual([dir.rows("a.csv")[0].third, dir.read("old1-a.csv")], [`${1 / 7}`, edited]);
});

for (const every of [undefined, 1]) {
  Deno.test(`${every ? "series" : "rows"} that were cut at any byte resume to the same file`, () => {
    using dir = lab();
    const program = simulation({}, (sim) => sim.measure("text", () => 'é\n"a",'));
    const measures = [{ name: "text", summary: "last", after: 0 }];
    const declarations = { params: [], measures, plots: [], fields: [], texts: ["text"] };
    const method = { ticks: "1", every, mark: "s0123456789abcdef", declarations };
    const columns = new Columns(method), runs = [1, 12];
    const blocks = runs.map((run) => {
      const bodies = [],
        made = new Run({ run, seed: 0, params: {} }, method, columns, (body) => bodies.push(body));
      made.perform(program);
      const { before, after } = made.close();
      return bodies.map((body) => before + body + after).join("");
    });
    const whole = Buffer.from(lineOf(columns.header) + blocks.join(""));
    for (let end = 0; end <= whole.length; end++) {
      Deno.writeFileSync(dir.file("a.csv"), whole.subarray(0, end));
      using results = new Results(dir.file("a.csv"));
      const reports = new Reports(12), hasher = new Hasher([]);
      resume(results, reports, {
        columns,
        mark: method.mark,
        runs: 12,
        isOurs: () => true,
        hasher,
      });
      assert.equal(
        reports.size,
        +(end >= whole.length - 1) + +(end >= whole.indexOf(blocks[1]) - 1),
      );
      results.write(blocks.slice(reports.size).join(""));
      assert.deepEqual([dir.read("a.csv"), dir.list()], [whole.toString(), ["a.csv"]]);
    }
  });
}
