import assert from "node:assert/strict";
import { lab } from "../../support/sweeps.ts";
import { deno, mod, until } from "../../support/system.ts";

function isAlive(pid) {
  try {
    return !/\) Z/.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

Deno.test("each sweep of a script runs its own simulation, and the script's output comes once", async () => {
  using dir = lab();
  dir.script(`const make = (k) => simulation({ ticks: 1 }, (sim) => {
      sim.measure("k", () => k);
      if (k === 2) console.log("run with seed", sim.seed);
    });
    console.log("hello");
    console.error("careful");
    await save(make(0), \`saved-\${Deno.pid}.csv\`);
    await run(make(0), { args: ["--headless"] });
    for (const k of [1, 2]) await run(make(k), { args: ["--repeats", "3", "--out", k + ".csv"] });
    for (const k of [3, 4]) await run(make(k), { args: ["--repeats", "1", "--out", "same.csv"] });`);
  const { code, out, err } = await dir.run([]);
  assert.deepEqual(
    [code, ...["1", "2", "old1-same", "same"].map((name) => dir.column(`${name}.csv`, "k"))],
    [0, "1,1,1", "2,2,2", "3", "4"],
  );
  assert.deepEqual(out.match(/hello|k: 0|seed \d/g).sort(), [
    "hello",
    "k: 0",
    "seed 0",
    "seed 1",
    "seed 2",
  ]);
  assert.equal(err.match(/careful/g).length, 1);
  assert.equal(dir.list().filter((name) => name.startsWith("saved")).length, 1);
});

Deno.test("a simulation that workers cannot make again is refused", async () => {
  using dir = lab();
  const scripts = [
    [
      `const k = Math.random();
      await run(simulation({}, (sim) => sim.measure("k", () => k)));`,
      /one result here and another in a worker/,
    ],
    [
      `const first = await Deno.mkdir("seen").then(() => true, () => false);
      await run(simulation({ rate: first ? 10 : 20 }, (sim) => sim.measure("k", () => 1)));`,
      /there it gave run another simulation/,
    ],
    [
      `Deno.mkdirSync("once");
      await run(simulation({}, (sim) => sim.measure("k", () => 1)));`,
      /did not reach its simulation[^]*AlreadyExists/,
    ],
  ];
  for (const [script, message] of scripts) {
    dir.script(script);
    const { code, err } = await dir.run("--repeats 1 --ticks 2 --out a.csv");
    assert.match(err, message);
    assert.deepEqual([code, dir.list().includes("a.csv")], [1, false]);
  }
});

Deno.test("a variable outside setup is found if it changes results, and harmless if it does not", async () => {
  using dir = lab();
  const sweep = (measure, workers, call = "await run(counting)") => {
    dir.script(`let made = 0;
      export const counting = simulation({ ticks: 50 }, (sim) => {
        const id = made++;
        sim.agents(1, () => ({ id }));
        sim.measure("m", () => ${measure});
      });
      if (import.meta.main) ${call};`);
    return dir.run(`--repeats 6 --workers ${workers} --out a.csv`);
  };
  for (const workers of [1, 2]) {
    const fromCode =
      `await sweep(import.meta.url, { repeats: 6, workers: ${workers}, out: "a.csv" })`;
    for (const call of [undefined, fromCode]) {
      const { code, err } = await sweep("sim.time$.value > 0.8 ? id : 0", workers, call);
      assert.match(err, /Run \d gave another result|Run \d gives one result here/);
      assert.deepEqual([code, dir.list().includes("a.csv")], [1, false]);
    }
  }
  assert.equal((await sweep("sim.seed", 2)).code, 0);
});

Deno.test("a run that exits or uses up its memory fails alone, and is tried again on a resume", async () => {
  using dir = lab();
  dir.program(`const hoard = [];
    sim.measure("twice", () => 2 * sim.seed);
    if (sim.seed === 2) sim.ticks$.subscribe(() => Deno.exit(0));
    if (sim.seed === 4) for (;;) hoard.push({ more: [hoard.length] });`);
  const env = { DENO_V8_FLAGS: "--max-old-space-size=40" };
  for (const reused of [false, true]) {
    const { code, err } = await dir.run("--repeats 7 --ticks 2 --resume --out a.csv", env);
    assert.equal(dir.column("a.csv", "twice"), "0,2,,6,,10,12");
    assert.match(
      err,
      /Run 3 failed: It ended its process, with status 0[^]*Run 5 failed: It ran out of memory/,
    );
    assert.doesNotMatch(err, /Last few GCs/);
    assert.deepEqual([code, err.includes("Reusing 5 of 7 runs")], [1, reused]);
  }
});

for (const [signal, status] of [["SIGINT", 130], ["SIGKILL", 137]]) {
  Deno.test(`${signal} ends a sweep whose run loops for ever, with its workers, and keeps its rows`, async () => {
    using dir = lab();
    dir.program(`sim.measure("seed again", () => sim.seed);
      if (sim.seed === 3) { console.log(Deno.pid); for (;;); }`);
    Deno.mkdirSync(dir.file("tmp"));
    dir.write("a.csv", "");
    await using sweep = dir.launch("--repeats 9 --ticks 2 --workers 1 --out a.csv", {
      TMPDIR: dir.file("tmp"),
    });
    await until("it is stuck", () => sweep.out && /\n3,.*\n/.test(dir.read("a.csv")));
    sweep.kill(signal);
    const { code, out, err } = await sweep.done;
    assert.deepEqual([code, dir.column("a.csv", "seed")], [status, "0,1,2"]);
    if (signal === "SIGINT") {
      assert.match(
        err,
        /^Interrupted after 3 of 9 runs. To go on, give the same command with --resume/,
      );
    }
    await until("the worker has gone", () => !isAlive(Number(out)));
    assert.deepEqual([...Deno.readDirSync(dir.file("tmp"))], []);
  });
}

Deno.test("a worker loads what the script does: an import map, an image and Wasm", async () => {
  using dir = lab();
  dir.write("deno.json", JSON.stringify({ imports: { glowworm: mod }, lock: false }));
  dir.write("empty.wasm", "\0asm\x01\0\0\0");
  dir.write(
    "program.ts",
    `import "./empty.wasm";
    import { loadImage, run, simulation } from "glowworm";
    const { width } = await loadImage("map.svg");
    await run(simulation({ ticks: 1 }, (sim) => sim.measure("width", () => sim.seed ? 0 : width)));`,
  );
  dir.write("map.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"/>`);
  assert.equal((await dir.run("--repeats 2 --out a.csv")).err, "");
  assert.equal(dir.column("a.csv", "width"), "8,0");
});

Deno.test({
  name: "workers have all the permissions of -A, so they can read data in /dev/shm",
  ignore: Deno.build.os !== "linux",
}, async () => {
  using dir = lab(), cleanup = new DisposableStack();
  const data = cleanup.adopt(Deno.makeTempFileSync({ dir: "/dev/shm" }), Deno.removeSync);
  Deno.writeTextFileSync(data, "7");
  dir.program(`sim.measure("k", rx.of(+Deno.readTextFileSync("${data}")));`);
  assert.equal((await dir.run("--repeats 2 --ticks 1 --out a.csv")).err, "");
  assert.equal(dir.column("a.csv", "k"), "7,7");
});

Deno.test("workers get no permission that the script lacks", async () => {
  using dir = lab();
  const script = dir.program(
    `sim.measure("env", () => Deno.permissions.querySync({ name: "env" }).state);`,
  );
  const { out } = await deno([
    "run",
    "-RW",
    "--allow-run",
    script,
    "--repeats",
    "1",
    "--ticks",
    "1",
  ]);
  assert.match(out, /prompt 1/);
});

Deno.test("a sweep stops if a worker that starts later loads other code", async () => {
  using dir = lab();
  dir.program(`sim.measure("seed again", () => sim.seed);
    if (sim.seed === 1) {
      Deno.writeTextFileSync("program.ts", "// An edit.", { append: true });
      Deno.exit();
    }`);
  const { code, err } = await dir.run("--repeats 3 --ticks 1");
  assert.deepEqual([code, /Its code changed while the sweep ran/.test(err)], [1, true]);
});

Deno.test("a run that a promise calls fails alone, with a message that names sim.script", async () => {
  using dir = lab();
  dir.program(`const laps$ = sim.model(0);
    sim.measure("laps", laps$);
    if (sim.seed === 0) Promise.resolve().then(() => laps$.next(1));
    if (sim.seed === 2) new Promise((done) => sim.after(1, done)).then(() => laps$.next(1));`);
  const { code, err } = await dir.run("--repeats 4 --ticks 200 --out a.csv");
  assert.deepEqual([code, dir.column("a.csv", "ended")], [1, "error,length,error,length"]);
  assert.match(err, /^Run 1 failed.*sim.script[^]*Run 3 failed.*sim.script/);
});
