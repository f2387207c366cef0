import assert from "node:assert/strict";
import { UsageError } from "../../../errors/mistake.ts";
import { checkFigure } from "../../../host/sweep/analysis/figure.ts";
import { Tally } from "../../../host/sweep/analysis/statistics.ts";
import { simulation } from "../../../mod.ts";
import { DICE, lab, studyOf, TWELVE } from "../../support/sweeps.ts";
import { deno, execute } from "../../support/system.ts";

Deno.test("a sweep's file is the same for any number of workers, and each row is that run's own", async () => {
  using dir = lab();
  dir.program(DICE);
  const sweep = [...TWELVE.split(" "), "--sweep", "odd word=+p,q", "--out"];
  await dir.run([...sweep, "1.csv", "--workers", "1"]);
  await dir.run([...sweep, "3.csv", "--workers", "3"]);
  assert.equal(dir.read("3.csv"), dir.read("1.csv"));
  assert.match(dir.read("1.csv"), /^run,a,odd word,seed,luck,word,ticks,ended,error,sweep\n/);
  const rows = dir.rows("1.csv"),
    alone = await dir.run("--headless --seed 7 --ticks 20 --set a=0.3");
  const luck = alone.out.match(/luck: (.*)/)[1];
  assert.equal(rows.length, 24);
  assert.equal(Object.values(rows[20]).slice(0, -1).join(), `21,0.3,'+p,7,${luck},'+p,20,length,`);
  assert.deepEqual(dir.list(), ["1.csv", "3.csv", "program.ts"]);
});

Deno.test("a run lasts as the command or else the simulation says, and the default is announced", async () => {
  using dir = lab();
  const fire = `const last = sim.param("last", 0).value;
    sim.ticks$.subscribe(({ count }) => count === last && sim.stop());
    sim.measure("out", () => sim.time$.value * 60 > last - 0.5);`;
  const sweep = async (options, more = "") => {
    dir.program(fire, options);
    const { out } = await dir.run(`--sweep last=5,600,900 --out a.csv${more}`);
    const warning = out.match(/The default length of 10 s ended (\d of \d) runs/)?.[1];
    return [dir.column("a.csv", "ticks"), dir.column("a.csv", "ended"), warning];
  };
  assert.deepEqual(await sweep({}), ["5,600,600", "stop,stop,length", "1 of 3"]);
  assert.deepEqual(await sweep({ ticks: 7 }), ["5,7,7", "stop,length,length", undefined]);
  assert.equal((await sweep({ seconds: 1 }, " --seconds Infinity"))[0], "5,600,900");
  dir.script(`await run(simulation({ seconds: Infinity }, (sim) => { ${fire} }));`);
  assert.match((await dir.run("--sweep last=900")).out, /^900 +1 +900 +stop 1$/m);
  assert.equal(
    (await dir.run("--headless --set last=700")).out,
    "out: true\nticks: 700\nended: stop\n",
  );
  assert.equal((await dir.run("--out b.csv --set last=700")).out, "ticks: 700\nended: stop\n");
});

Deno.test("the summary gives n, the spread and the interval, counts text, and says what it leaves out", async () => {
  using dir = lab();
  dir.program(`sim.param("a", 0);
    sim.measure("some", sim.seed < 2 ? rx.of(1 + 2 * sim.seed) : rx.NEVER);
    sim.measure("fine", () => 37 + sim.seed / 1e4);
    sim.measure("winner", () => sim.seed < 3 ? "red" : "blue");
    sim.measure("spans", () => false);`);
  const { out } = await dir.run("--sweep a=1:45:1 --repeats 10 --ticks 1");
  assert.match(
    out,
    /^some, at the end:\na +n +mean +sd +95% interval\n1 +2 +2 +1.414 +-10.71 to 14.71$/m,
  );
  assert.match(out, /^1 +10 +37.00045 +0.0003028 +37.00023 to 37.00067$/m);
  assert.match(out, /^a +n +counts\n1 +10 +blue 7, red 3$/m);
  assert.match(out, /^1 +10 +0 +0 +0 to 0.2775$/m);
  // Runs of different combinations are not one sample, so together they get no interval.
  assert.match(out, /^all +90 +2 +1.006$/m);
  assert.match(out, /5 of 45 combinations are left out/);
});

Deno.test("intervals are those of the tables", () => {
  const intervalOf = (values) =>
    values.reduce((tally, value) => tally.add(value), new Tally()).interval
      .map((end) => +end.toFixed(4));
  // t is 2.7764 for 4 degrees of freedom and 1.9612 for 1,999.
  assert.deepEqual(intervalOf([1, 2, 3, 4, 5, NaN, undefined]), [1.0368, 4.9632]);
  assert.deepEqual(intervalOf(Array.from({ length: 2000 }, (_, n) => n % 2 * 200)), [
    95.6136,
    104.3864,
  ]);
  assert.deepEqual(intervalOf(Array.from({ length: 100 }, (_, n) => n < 20)), [0.1334, 0.2888]);
});

Deno.test("a measure or a parameter with the name of a column of the sweep gets another", async () => {
  using dir = lab();
  dir.program(`sim.param("seed", 4);
    for (const name of ["error", "ticks", "error_2"]) sim.measure(name, () => name.length);`);
  assert.equal((await dir.run("--repeats 1 --ticks 3 --out a.csv")).code, 0);
  assert.match(
    dir.read("a.csv"),
    /^run,seed_2,seed,error_3,ticks_2,error_2,ticks,ended,error,sweep\n1,4,0,5,5,7,3,length,,s/,
  );
});

Deno.test("a run that throws is reported with a command that repeats it, and the rest go on", async () => {
  using dir = lab();
  dir.program(`${DICE}\nsim.ticks$.subscribe(({ count }) => count * a.value < 5.9 || null.x);`);
  const { code, out, err } = await dir.run([
    ...TWELVE.split(" "),
    "--set",
    "odd word=it's",
    "--out",
    "a.csv",
  ]);
  assert.deepEqual([code, dir.column("a.csv", "ended")], [
    1,
    `${"length,".repeat(9)}error,error,error`,
  ]);
  assert.match(err, /3 of 12 runs failed/);
  assert.match(out, /Runs that failed are left out of the measures: 3/);
  const command = err.match(/Run 11 failed.*\n +deno (.*)/)[1];
  const again = await execute("sh", ["-c", `"${Deno.execPath()}" ${command}`], { cwd: dir.path });
  assert.match(again.err, /TypeError.*at tick 20/);
});

Deno.test("a wrong sweep is refused before any run", async () => {
  using dir = lab();
  const slips = {
    "--sweep bird=1,2": /Did you mean "birds"/,
    "--sweep birds=1,2.5": /"birds" must be a whole number/,
    "--sweep birds=1:2000:1 --repeats 1000": /2,000,000 runs, and the limit is 1,000,000/,
    "--repeats 2 --shard 0/4": /I from 1 to N/,
    "--sweep birds=1,2 --set birds=3": /given twice/,
    "--sweep birds=1:9": /from:to with --sample or --fit/,
    "--repeats 2 --table all --out a.png": /does not go with a table/,
    "--resume": /--resume goes with the flags of the sweep/,
    "--repeats 2 --seed random": /needs a fixed --seed/,
    "--sample 5": /--sample needs a range/,
    "--repeats 2 --table birds --out a.csv": /unknown table "birds"/,
    "--repeats 2 --out a.gif": /or a .svg, .png or .pdf figure, not a.gif/,
    "--sweep birds=1:13:1 --every 5 --out a.svg": /can show 12 combinations, not 13/,
  };
  const setup = `sim.measure("flock", sim.param("birds", 5, { min: 1, max: 9000, step: 1 }));`;
  const program = simulation({}, new Function("sim", setup));
  for (const [args, message] of Object.entries(slips)) {
    const refused = (error) => error instanceof UsageError && message.test(error.message);
    await assert.rejects(studyOf(program, args).then(checkFigure), refused, args);
  }
  await assert.rejects(
    studyOf(simulation({}, () => {}), "--repeats 2"),
    /Name one with sim.measure/,
  );

  // A worker finds the first two of these, and none of them may leave a file.
  const script = dir.program(setup);
  for (const args of Object.keys(slips).filter((args) => /bird=|--table birds|a.svg/.test(args))) {
    const { code, err } = await dir.run(`${args.replace(" --out a.csv", "")} --out a.csv`);
    assert.match(err, slips[args]);
    assert.deepEqual([code, dir.list()], [2, ["program.ts"]]);
  }
  const { code, err } = await deno(["run", "-RW", script, "--repeats", "2"]);
  assert.deepEqual([code, /-RW --allow-run/.test(err)], [1, true]);
});
