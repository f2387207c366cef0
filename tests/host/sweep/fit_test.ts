import assert from "node:assert/strict";
import { simulation, sweep } from "../../../mod.ts";
import { lab, studyOf } from "../../support/sweeps.ts";
import { root } from "../../support/system.ts";

/** The least mean is at a = 0.3 and b = 2. The second repeat fails for a large `a`. */
const BOWL = `const a = sim.param("a", 0).value, b = sim.param("b", 0, { min: 0 }).value;
  const noise = sim.random.float();
  if (a > 0.9 && sim.seed === 1) throw new Error("Too large");
  sim.measure("error", () => a > 0.9 ? -1 : (a - 0.3) ** 2 + (b - 2) ** 2 + noise);
  sim.measure("word", () => "x");`;

const FIT = "--fit error --sweep a=0:1 --sweep b=0:1 --repeats 2 --ticks 1";

Deno.test("a fit keeps every try, passes over failures, and is the same for any workers", async () => {
  using dir = lab();
  dir.program(BOWL);
  const one = await dir.run(`${FIT} --out one.csv`);
  const three = await dir.run(`${FIT} --out three.csv --workers 3`);
  assert.deepEqual([three.out, dir.read("three.csv")], [one.out, dir.read("one.csv")]);
  const [tries, a, b] = one.out.match(/Of (\d+) tries[^]*--set a=(\S+) --set b=(\S+)/).slice(1);
  assert.ok(Math.abs(a - 0.3) < 1e-3 && b === "1", one.out);
  assert.equal(dir.column("one.csv", "seed"), Array(+tries).fill("0,1").join());
  assert.deepEqual(one.out.match(/.*edge.*/g), [
    'The best value of "b" is at the edge of its range, so a better one may lie above 1. Widen the range.',
  ]);
  assert.match(one.out, /tries count as the worst, since a run failed/);
  assert.equal(one.code, 1);
});

Deno.test("a fit resumes from any row, and with more tries, as if it had never stopped", async () => {
  using dir = lab();
  dir.program(BOWL);
  const whole = await dir.run(`${FIT} --sample 90 --out whole.csv`), rows = dir.read("whole.csv");
  assert.match(whole.out, /still searching[^]*used all its 90 tries/);
  const resume = (most) => dir.run(`${FIT} --sample ${most} --resume --out a.csv`);
  const assertResumed = async (message) => {
    const { out, err } = await resume(90);
    assert.match(err, message);
    assert.deepEqual([out, dir.read("a.csv")], [whole.out, rows]);
  };
  await resume(55);
  dir.write("a.csv", dir.read("a.csv").slice(0, -20));
  await assertResumed(/^Reusing 109 runs/);
  dir.write("a.csv", rows.replace(/^70,.*\n/m, ""));
  await assertResumed(/edited or damaged[^]*Reusing 95 runs/);
  assert.match((await resume(60)).err, /holds tries that this fit does not make/);
  assert.equal(dir.read("a.csv"), rows);
});

Deno.test("a fit with no number to go by says so", async () => {
  using dir = lab();
  dir.program(`sim.param("a", 0); sim.measure("error", () => NaN);`);
  const { code, err } = await dir.run("--fit error --sweep a=0:1 --ticks 1");
  assert.deepEqual([code, /None of 16 tries gave a finite number/.test(err)], [1, true], err);
});

Deno.test("a wrong fit is refused before any run", async () => {
  const program = simulation({}, new Function("sim", BOWL));
  const slips = {
    "--fit eror --sweep a=0:1": /unknown measure "eror". Did you mean "error"/,
    "--fit word --sweep a=0:1": /"word", which is text/,
    "--fit error": /needs a range to search/,
    "--fit error --sweep a=0:1:0.1": /with no step and no list/,
    "--fit error --sweep a=1:1": /two different ends for "a"/,
    "--fit error --sweep b=-1:1": /"b" must be a number, 0 or more/,
    "--fit error --sweep a=0:1 --shard 1/2": /has no shards/,
  };
  for (const [args, message] of Object.entries(slips)) {
    await assert.rejects(studyOf(program, args), message, args);
  }
});

Deno.test("a fit finds the true parameters of a noisy epidemic, and draws it over the data", async () => {
  using dir = lab();
  const rows = await sweep(`${root}/examples/study/outbreak.ts`, {
    fit: "error",
    params: { contagion: { from: 0.2, to: 1.5 }, illness: { from: 1, to: 10 } },
    sample: 200,
    repeats: 4,
    out: dir.file("fit.svg"),
  });
  const [{ contagion, illness }] = rows;
  assert.equal(rows.length, 800);
  assert.ok(Math.abs(contagion / 0.6 - 1) < 0.1, `${contagion}`);
  assert.ok(Math.abs(illness / 4 - 1) < 0.1, `${illness}`);
  assert.match(dir.read("fit.svg"), /observed/);
});
