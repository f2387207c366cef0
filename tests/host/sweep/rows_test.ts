import assert from "node:assert/strict";
import { closeSync, openSync } from "node:fs";
import { RowBuffer } from "../../../host/sweep/workers/row_buffer.ts";
import { rx, save, simulation, sweep } from "../../../mod.ts";
import { lab } from "../../support/sweeps.ts";

/** One cell is born on each tick, and the oldest dies once there are more than `room`. */
const COLONY = `const room = sim.param("room", 2).value, cells = sim.agents(0);
  sim.ticks$.subscribe(({ count }) => {
    cells.add({ born: count });
    if (cells.size > room) cells.remove(cells.all[0]);
    if (count === 7 && sim.seed === 1) sim.stop();
  });
  sim.table("cells", cells, ({ born }) => ({ born, id: "x" + born }));
  sim.measure("size", () => cells.size, { summary: "mean" });
  sim.measure("ticks so far", sim.ticks$.pipe(rx.count()));`;

const withoutStamps = (text) => text.replace(/,s[\da-f-]{25}$/gm, "");

Deno.test("a run's CSV has a row every N ticks, or its agents with ids that last", async () => {
  using dir = lab();
  const colony = simulation(
    { rate: 1, ticks: 5 },
    (sim) => new Function("sim", "rx", COLONY)(sim, rx),
  );
  const written = async (
    options,
  ) => (await save(colony, dir.file("a.csv"), options), dir.read("a.csv"));
  assert.equal(
    await written({ every: 2 }),
    "tick,time,size,ticks so far\n0,0,0,\n2,2,2,\n4,4,2,\n5,5,2,5\n",
  );
  assert.equal(
    await written({ table: "cells" }),
    "tick,time,id,born,id_2\n5,5,4,4,x4\n5,5,5,5,x5\n",
  );
  await written({ table: "cells", every: 4 });
  assert.deepEqual([dir.column("a.csv", "tick"), dir.column("a.csv", "id")], [
    "4,4,5,5",
    "3,4,4,5",
  ]);
  assert.equal(await written({ table: "cells", ticks: 0 }), "tick,time,id\n");
  await assert.rejects(written({ table: "cell" }), /unknown table "cell". Did you mean "cells"/);
  await assert.rejects(save(colony, dir.file("a.png"), { every: 2 }), /goes with a .csv file/);
});

Deno.test("a sweep's series and tables say on each row how their run ended", async () => {
  using dir = lab();
  dir.program(COLONY, { rate: 1, ticks: 8 });
  await dir.run("--repeats 2 --set room=1 --every 4 --out series.csv");
  assert.equal(
    withoutStamps(dir.read("series.csv")),
    `run,room,seed,tick,time,size,ticks so far,size_mean,ticks,ended,error,sweep
1,1,0,0,0,0,,1,8,length,
1,1,0,4,4,1,,1,8,length,
1,1,0,8,8,1,8,1,8,length,
2,1,1,0,0,0,,1,7,stop,
2,1,1,4,4,1,,1,7,stop,
2,1,1,7,7,1,7,1,7,stop,
`,
  );
  await dir.run("--sweep room=0,2 --table cells --out table.csv");
  assert.equal(
    withoutStamps(dir.read("table.csv")),
    `run,room,seed,tick,time,id,born,id_2,ticks,ended,error,sweep
1,0,0,,,,,,8,length,
2,2,0,8,8,7,7,x7,8,length,
2,2,0,8,8,8,8,x8,8,length,
`,
  );
});

for (const kind of ["--every 3", "--every 3 --table cells"]) {
  Deno.test(`a sweep with ${kind} shards and resumes as rows do`, async () => {
    using dir = lab();
    dir.program(COLONY, { ticks: 10 });
    const sweep = (more) =>
      dir.run(`--sweep room=0:3:1 --repeats 2 ${kind} --resume --out ${more}`);
    const whole = await sweep("whole.csv --workers 1");
    await sweep("part.csv --shard 2/3");
    assert.equal([...new Set(dir.rows("part.csv").map(({ run }) => run))].join(), "2,5,8");
    dir.write("part.csv", dir.read("part.csv").replace(/.*\n$/, ""));
    const resumed = await sweep("part.csv --workers 2");
    assert.match(resumed.err, /^Reusing 2 of 8 runs/);
    assert.deepEqual([resumed.out, dir.read("part.csv")], [whole.out, dir.read("whole.csv")]);
  });
}

Deno.test("a table far larger than the memory for it is written, and resumed", async () => {
  using dir = lab();
  dir.program(`const note = "x".repeat(400);
    sim.table("all", sim.agents(500, () => ({})), ({ x }) => ({ x, note }));`);
  const sweep = () =>
    dir.run("--repeats 1 --ticks 320 --every 1 --table all --resume --out a.csv", {
      DENO_V8_FLAGS: "--max-old-space-size=40",
    });
  assert.deepEqual([(await sweep()).code, Deno.statSync(dir.file("a.csv")).size > 7e7], [
    0,
    true,
  ]);
  assert.match((await sweep()).err, /^Reusing 1 of 1 runs/);
});

Deno.test("the buffer of a run's rows gives back each run's own, however many", () => {
  using dir = lab();
  const file = openSync(dir.file("buffer"), "a+"), buffer = new RowBuffer(file);
  for (const name of ["first é", "second"]) {
    const bodies = Array.from({ length: 60_000 }, (_, n) => `${name},${n}`);
    bodies.forEach(buffer.add);
    assert.equal([...buffer.take()].flat().join(), bodies.join());
  }
  closeSync(file);
});

Deno.test("sweep gives rows with their types, for lists by name or a list of rows", async () => {
  using dir = lab();
  const module = dir.script(`export const sums = simulation({ ticks: 2 }, (sim) => {
      const a = sim.param("a", 0).value, on = sim.param("on", true).value, id = sim.param("id", "=").value;
      sim.measure("sum", () => on ? a + sim.seed : NaN);
      sim.measure("text", () => String(a));
      sim.measure("never", rx.NEVER);
    });
    if (import.meta.main) await run(sums);`);
  const rows = await sweep(module, {
    params: { a: [1, 2], on: [true, false], id: "7" },
    workers: 1,
    repeats: 2,
    seed: 10,
  });
  assert.deepEqual(rows.map(({ sum }) => sum), [11, 12, NaN, NaN, 12, 13, NaN, NaN]);
  const last = { ticks: 2, ended: "length", error: undefined };
  const first = { run: 1, a: 1, on: true, id: "7", seed: 10, sum: 11, text: "1", never: undefined };
  assert.deepEqual(rows[0], { ...first, ...last });

  const params = [{ a: 5, on: true }, { on: true, a: 9 }], out = dir.file("a.csv");
  const series = await sweep(new URL(`file://${module}`), {
    params,
    every: 1,
    ticks: 1,
    out,
    workers: 1,
  });
  assert.deepEqual(series.map(({ a, tick, id }) => `${a}${id}${tick}`), [
    "5=0",
    "5=1",
    "9=0",
    "9=1",
  ]);
  assert.equal(dir.column("a.csv", "sum"), "5,5,9,9");
  const sample = await sweep(module, { params: { a: { from: 0, to: 4 } }, sample: 4, workers: 1 });
  assert.deepEqual(sample.map(({ a }) => Math.floor(a)).sort(), [0, 1, 2, 3]);
});

Deno.test("sweep takes the one simulation that a module has, or the one named, and explains a slip", async () => {
  using dir = lab();
  const make = `const make = (k) => simulation({ ticks: 1 }, (sim) => sim.measure("k", () => k));`;
  const two = dir.script(`${make} export const one = make(1), two = make(2);`, "two.ts");
  assert.equal((await sweep(two, { simulation: "two" }))[0].k, 2);
  assert.equal((await sweep(dir.script(`${make} await run(make(3));`)))[0].k, 3);
  const slips = [
    [two, {}, /two.ts has 2 simulations.*: one, two/],
    [two, { simulation: "on" }, /unknown simulation "on". Did you mean "one"/],
    [two, { simulation: "one", params: { k: [1] } }, /unknown parameter "k"/],
    [dir.script("await sweep(import.meta.url);", "self.ts"), {}, /under if \(import.meta.main\)/],
    [dir.file("none.ts"), {}, /Module not found|ENOENT/],
    [simulation({}, () => {}), {}, /must be the URL of a module/],
    [two, { resume: "yes" }, /resume must be true or false/],
    [two, { resume: true }, /name its .csv file/],
    [two, { repeat: 2 }, /Did you mean "repeats"/],
    [two, { params: [{ a: 1 }, { b: 2 }] }, /params\[1\] must be an object with a value for each/],
    [two, { params: { a: { from: 0, to: 1 } } }, /go together/],
  ];
  for (const [module, options, message] of slips) {
    await assert.rejects(sweep(module, options), message);
  }
});
