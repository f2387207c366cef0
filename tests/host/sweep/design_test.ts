import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fc } from "../../../deps/fast_check.ts";
import { UsageError } from "../../../errors/mistake.ts";
import { readDesign } from "../../../host/sweep/plan/design_file.ts";
import { latinHypercube, parseFactor, parseValues } from "../../../host/sweep/plan/values.ts";
import { runOf } from "../../../instance.ts";
import { simulation, start } from "../../../mod.ts";
import { lab, studyOf } from "../../support/sweeps.ts";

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

const SETUP = `const rate = sim.param("birth rate", 1), on = sim.param("on", false);
  sim.param("soil", "clay", { options: ["clay", "Sand"] });
  const size = sim.param("size", 5, { min: 1, max: 20, step: 1 });
  sim.measure("product", () => rate.value * size.value * +on.value);`;

const PROGRAM = simulation({}, new Function("sim", SETUP));

Deno.test("a geometric range has both its ends, and is rounded for a whole number", async () => {
  const ranges = {
    "0.001:10:x10": "0.001,0.01,0.1,1,10",
    "8:1:x2": "8,4,2,1",
    "8:1:x0.5": "8,4,2,1",
    "0.1:1:X3": "0.1,0.3,0.9,1",
    "5:5:x2": "5",
  };
  for (const [text, values] of Object.entries(ranges)) {
    assert.equal(parseFactor("a", text).rows.join(), values);
  }
  for (const text of ["0:1:x2", "-1:-8:x2", "1:8:x1", "1:8:x", "1:8:x-2", "1:9:x1.0000001"]) {
    assert.throws(() => parseFactor("a", text), UsageError, text);
  }
  const { design } = await studyOf(PROGRAM, "--sweep size=1:10:x1.4 --sweep on=true,false");
  assert.equal(design.factors[0].rows.join(), "1,2,3,4,5,8,10");
  assert.deepEqual(design.names.map((name) => design.isGeometric(name)), [true, false]);
});

function designIn(text) {
  using dir = lab();
  using instance = start(PROGRAM);
  Deno.writeFileSync(dir.file("d.csv"), typeof text === "string" ? Buffer.from(text) : text);
  return readDesign(dir.file("d.csv"), runOf(instance).params);
}

Deno.test("a design file is read as people save it", () => {
  const saved = [
    "birth rate,on,soil\n0.5,true,clay\n-2,false,Sand\n",
    "\ufeffbirth rate,on,soil\r\n0.5,true,clay\r\n-2,false,Sand",
    "Birth Rate;ON;Soil\n0,5;TRUE;Clay\n-2;FALSE;sand\n",
    "birth_rate\ton\tsoil\n5E-01\t1\tclay\n\u22122\t0\tSand\n",
    '\n"birth rate", on , soil,\n,,,\n 0.5 , True , clay ,\n\n-2.00,False,Sand,\n\n',
    "birth rate,notes,on,soil\n0.5,first try,true,clay\n-2,,false,Sand\n",
    "My design, second try\n\nbirth rate|on|soil\r.5|true|clay\r-2|false|Sand\r",
    // As R's write.csv and pandas' to_csv write it.
    '"","birth rate","on","soil"\n"1",0.5,TRUE,"clay"\n"2",-2,FALSE,"Sand"\n',
    ",birth rate,on,soil\n0,0.5,True,clay\n1,-2.0,False,Sand\n",
  ];
  for (const text of saved) {
    assert.deepEqual(designIn(text), {
      names: ["birth rate", "on", "soil"],
      rows: [[0.5, true, "clay"], [-2, false, "Sand"]],
    }, text);
  }
  assert.deepEqual(designIn("birth rate;size\n0,5;1\n1,125;2").rows, [[0.5, 1], [1.125, 2]]);
});

Deno.test("a design file that cannot be read for sure is refused, with the row and the cause", () => {
  const slips = [
    ["size,sioze\n1,2", /row 1: the header has an unknown parameter "sioze". Did you mean "size"/],
    ["size,on\n1,true\n\n2,", /row 4: "on" has no value/],
    ["size,beta\n1,0.5", /unknown parameter "beta"/],
    ["birth rate;size\n0,5;1\n1.200;2", /1.200, which has two meanings. Write 1200, or 1.2000/],
    ["size\n21", /row 2: Parameter "size" must be a whole number from 1 to 20/],
    ["birth rate;on\n1,234;true", /1,234, which has two meanings. Write 1234, or 1,2340/],
    ["birth rate;size\n1;1.000\n2;2.500", /row 2: "size" is 1.000, which has two meanings/],
    [
      'birth rate,size,note\n0.1,10,"6 inch\n0.2,11,a\n0.3,12,b',
      /row 2: a cell begins with a quote/,
    ],
    ["birth rate,on\n0,5,true", /"true" is in a column that the header does not name/],
    ["size\n", /needs a header of parameters, and a row/],
    ["", /needs a header of parameters, and a row/],
    [Buffer.from("\ufeffsize\n1", "utf16le"), /not text in UTF-8/],
  ];
  for (const [text, message] of slips) assert.throws(() => designIn(text), message);
});

Deno.test("--design runs each row of its file, in a product with --sweep", async () => {
  using dir = lab();
  dir.program(SETUP);
  dir.write("d.csv", "ON;birth rate\nTRUE;0,5\nFALSE;3\n");
  await dir.run("--design d.csv --sweep size=2,4 --ticks 1 --out a.csv");
  assert.equal(dir.column("a.csv", "product"), "1,2,0,0");
  const twice = ["--design", dir.file("d.csv"), "--set", "on=true"];
  await assert.rejects(studyOf(PROGRAM, twice), /"on" is given twice/);
});

Deno.test("a Latin hypercube has one value in each part of each range", async () => {
  const ends = fc.integer({ min: -1000, max: 1000 }).map((n) => n / 8);
  await fc.assert(
    fc.property(ends, ends, fc.integer({ min: 1, max: 60 }), fc.nat(), (from, to, size, seed) => {
      fc.pre(from !== to);
      const ranges = [{ from, to, whole: false }, { from: 1, to: 3 * size, whole: true }];
      const rows = latinHypercube(ranges, size, seed), low = Math.min(from, to);
      const parts = (partOf) => new Set(rows.map((row) => Math.floor(partOf(row))));
      const every = new Set(Array.from({ length: size }, (_, n) => n));
      assert.deepEqual(parts(([x]) => (x - low) / Math.abs(to - from) * size), every);
      assert.deepEqual(parts(([, n]) => Number.isInteger(n) ? (n - 1) / 3 : NaN), every);
    }),
    { seed: 12, numRuns: 200 },
  );
});

Deno.test("--sample draws its combinations from the seed, with no parameter tied to another", async () => {
  const sampleOf = async (...more) => {
    const args = ["--sample", "20", "--sweep", "birth rate=0:1", "--sweep", "size=1:20", ...more];
    const { design, runs } = await studyOf(PROGRAM, args);
    return runs.map((run) => design.job(run).params);
  };
  const sample = await sampleOf("--ticks", "1");
  const sizes = sample.toSorted((a, b) => a["birth rate"] - b["birth rate"]).map(({ size }) =>
    size
  );
  assert.equal(new Set(sizes).size, 20);
  assert.notDeepEqual(sizes, sizes.toSorted((a, b) => a - b));
  assert.deepEqual(await sampleOf("--ticks", "2"), sample);
  assert.notDeepEqual(await sampleOf("--seed", "1"), sample);
});

Deno.test("seeds count up from the program's, or from 0 if that is random, and wrap round", async () => {
  const seedsFrom = async (seed) => {
    const { design, runs } = await studyOf(simulation({ seed }, PROGRAM.setup), "--repeats 2");
    return runs.map((run) => design.job(run).seed);
  };
  assert.deepEqual(await seedsFrom(7), [7, 8]);
  assert.deepEqual(await seedsFrom("random"), [0, 1]);
  assert.deepEqual(await seedsFrom(2 ** 32 - 1), [2 ** 32 - 1, 0]);
});

Deno.test("a sweep has its columns even if its first combination fails in setup", async () => {
  const program = simulation({}, (sim) => {
    if (sim.param("size", 1).value === 0) throw new Error("Too small");
    sim.measure("area", () => 1);
  });
  assert.deepEqual((await studyOf(program, "--sweep size=0,1")).columns.measures, ["area"]);
  await assert.rejects(studyOf(program, "--sweep size=0"), /Too small/);
});
