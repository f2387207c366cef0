import assert from "node:assert/strict";
import { csvParseRows } from "../../deps/d3_dsv.ts";
import { fc } from "../../deps/fast_check.ts";
import { UsageError } from "../../errors/mistake.ts";
import { parseValues } from "../../host/sweep/plan.ts";
import { Results } from "../../host/sweep/results.ts";
import {
  example,
  execute,
  folder,
  launchDeno,
  runProgram,
  testWith,
  until,
} from "../support/system.ts";

const DICE = `const a = sim.param("a", 1), word = sim.param("odd word", "=x\\n\\"y\\"");
  sim.measure("luck", sim.model(0, (sum) => sum + a.value * sim.random.float()));
  sim.measure("word", word);`;
const SWEEP = "--sweep a=0:0.3:0.1 --repeats 3 --seed 5 --ticks 20".split(" ");

Deno.test("a range has both its ends, and tidy numbers between", () => {
  const ranges = {
    "0:1:0.25": "0,0.25,0.5,0.75,1",
    "-0.3:0.1:0.1": "-0.3,-0.2,-0.1,0,0.1",
    "3:1:1": "3,2,1",
    "0:10:4": "0,4,8,10",
    "2:2:1": "2",
    "a, b:c": "a,b:c",
  };
  for (const [text, values] of Object.entries(ranges)) {
    assert.equal(parseValues(text).join(), values);
  }
  for (const text of ["0:1", "0:1:0", "0:1:-1", "a:b:c", "1,,2", "", "0:1e9:1", "0:1e308:1e-308"]) {
    assert.throws(() => parseValues(text), UsageError);
  }
});

Deno.test("any text is a list of values, or is refused in words", async () => {
  const piece = fc.oneof(
    fc.double().map(String),
    fc.integer({ min: -99, max: 99 }).map(String),
    fc.string({ maxLength: 3 }),
  );
  await fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
      const text = pieces.join(":");
      try {
        const values = parseValues(text);
        assert.ok(values.length > 0 && values.length <= 1e6 + 1);
        if (text.includes(",") || pieces.length === 1) return;
        const [from, to] = text.split(":").map(Number);
        assert.deepEqual([values[0], values.at(-1)], [String(from), String(to)]);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
      }
    }),
    { seed: 15, numRuns: 2000 },
  );
});

Deno.test("a sweep's file is the same for any number of workers, and each row is that run's own", async () => {
  using dir = folder();
  const program = dir.program(DICE), sweep = [...SWEEP, "--sweep", "odd word=+p,q"];
  const { out } = await runProgram(program, [
    ...sweep,
    "--out",
    dir.file("1.csv"),
    "--workers",
    "1",
  ]);
  await runProgram(program, [...sweep, "--out", dir.file("5.csv"), "--workers", "5"]);
  assert.equal(dir.read("5.csv"), dir.read("1.csv"));
  const rows = csvParseRows(dir.read("1.csv"));
  assert.deepEqual([rows.length, rows[0].join()], [
    25,
    "run,a,odd word,seed,luck,word,error,sweep",
  ]);
  assert.deepEqual(rows[21].slice(0, 4), ["21", "0.3", "'+p", "7"]);
  const alone = await runProgram(program, "--headless --seed 7 --ticks 20 --set a=0.3".split(" "));
  assert.equal(alone.out.split("\n")[0], `luck: ${rows[21][4]}`);
  const lucks = rows.slice(22).map((row) => +row[4]), mean = lucks.reduce((a, b) => a + b) / 3;
  const sd = Math.sqrt(lucks.reduce((sum, x) => sum + (x - mean) ** 2, 0) / 2);
  assert.match(
    out,
    new RegExp(`^0.3 +q +3 +${+mean.toPrecision(4)} ± ${+sd.toPrecision(4)} `, "m"),
  );
});

Deno.test("a killed sweep keeps its rows, and the same command finishes it", async () => {
  using dir = folder();
  const program = dir.program(`${DICE}\nif (a.value > 0.15 && Deno.env.get("STALL")) for (;;);`);
  const args = ["run", "-A", program, ...SWEEP, "--out"];
  dir.write("a.csv", "");
  await using first = launchDeno([...args, dir.file("a.csv")], { env: { STALL: "1" } });
  await until(
    "six runs are on the disk",
    () => dir.read("a.csv").match(/,s[0-9a-f]{8}\n/g)?.length === 6,
  );
  assert.match(
    (await launchDeno([...args, dir.file("a.csv")]).done).err,
    /Another sweep is writing/,
  );
  first.kill();
  await first.done;
  for (const name of ["a.csv", "b.csv"]) {
    assert.equal((await launchDeno([...args, dir.file(name)]).done).code, 0);
  }
  assert.equal(dir.read("a.csv"), dir.read("b.csv"));
});

Deno.test("results that were cut at any byte, or saved by a spreadsheet, resume to the same file", () => {
  using dir = folder();
  const rows = [1, 2, 3].map((run) => [`${run}`, 'é\n"a",', "s0123abcd"]);
  const complete = (bytes) => {
    Deno.writeFileSync(dir.file("a.csv"), bytes);
    using results = new Results(
      dir.file("a.csv"),
      ["run", "text", "sweep"],
      "s0123abcd",
      () => true,
    );
    for (const row of rows) if (!results.rows.has(+row[0])) results.add(+row[0], row);
    results.finish();
    return dir.read("a.csv");
  };
  const whole = complete(new Uint8Array()), bytes = new TextEncoder().encode(whole);
  for (let end = 0; end <= bytes.length; end++) {
    assert.equal(complete(bytes.subarray(0, end)), whole);
  }
  const saved = `\ufeff${whole.replace(/(sweep|abcd)\n/g, "$1\r\n").replace(/3,"[^]*/, "\r\n")}`;
  assert.equal(complete(new TextEncoder().encode(saved)), whole);
});

Deno.test("another sweep, shard, program or file is never overwritten or mixed in", async () => {
  using dir = folder();
  const helper = dir.write("helper.ts", "globalThis.bias = 0;");
  const program = dir.program(DICE.replace("sum +", "sum + bias +"));
  dir.write("program.ts", `import "./helper.ts";\n${dir.read("program.ts")}`);
  const sweep = (...more) => runProgram(program, [...SWEEP, "--out", dir.file("a.csv"), ...more]);
  await sweep("--shard", "1/2");
  const kept = dir.read("a.csv");
  assert.match((await sweep("--ticks", "21")).err, /other settings/);
  assert.match((await sweep("--shard", "2/2")).err, /another shard/);
  Deno.writeTextFileSync(helper, "globalThis.bias = 1;");
  assert.match((await sweep()).err, /no longer gives the row/);
  assert.equal(dir.read("a.csv"), kept);
  dir.write("a.csv", "my,notes\n");
  assert.deepEqual([(await sweep()).code, dir.read("a.csv")], [2, "my,notes\n"]);
});

Deno.test("a run that throws is reported with a command that repeats it, and the rest go on", async () => {
  using dir = folder();
  const program = dir.program(
    `${DICE}\nsim.ticks$.subscribe(({ count }) => count * a.value < 5.9 || null.x);`,
  );
  const { code, err } = await runProgram(program, [
    ...SWEEP,
    "--set",
    "odd word=it's",
    "--out",
    "a.csv",
  ], { cwd: dir.path });
  assert.deepEqual([code, csvParseRows(dir.read("a.csv")).filter((row) => row[6] === "").length], [
    1,
    9,
  ]);
  assert.match(err, /3 of 12 runs failed/);
  const command = err.match(/Run 11 failed.*\n +deno (.*)/)[1];
  assert.match(
    (await execute("sh", ["-c", `"${Deno.execPath()}" ${command}`], { cwd: dir.path })).err,
    /TypeError.*at tick 20/,
  );
});

Deno.test("a wrong sweep is refused before any run", async () => {
  using dir = folder();
  const slips = {
    "--sweep bird=1,2": /Did you mean "birds"/,
    "--sweep birds=1,2.5": /"birds" must be a whole number/,
    "--sweep birds=1:2000:1 --repeats 1000": /2,000,000 runs, and the limit is 1,000,000/,
    "--repeats 2 --shard 0/4": /I from 1 to N/,
    "--sweep birds=1,2 --set birds=3": /given twice/,
  };
  for (const [args, message] of Object.entries(slips)) {
    const { code, err } = await runProgram(example("flocking"), [
      ...args.split(" "),
      "--out",
      dir.file("a.csv"),
    ]);
    assert.match(err, message);
    assert.deepEqual([code, dir.list()], [2, []]);
  }
});

testWith(["parallel"], "shards run by GNU parallel join up to the whole sweep", async () => {
  using dir = folder();
  const sweep = `"${Deno.execPath()}" run -A ${
    example("schelling")
  } --sweep alike=1:5:1 --repeats 2`;
  const script = `seq 3 | parallel ${sweep} --shard {}/3 --workers 1 --out part{}.csv
    sort -t, -k1,1n -u part*.csv > joined.csv
    ${sweep} --out whole.csv`;
  assert.equal((await execute("sh", ["-ec", script], { cwd: dir.path })).code, 0);
  assert.deepEqual([dir.read("joined.csv"), dir.read("part2.csv").split("\n").length], [
    dir.read("whole.csv"),
    5,
  ]);
});
