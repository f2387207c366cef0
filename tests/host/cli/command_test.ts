import assert from "node:assert/strict";
import { start } from "../../../mod.ts";
import { assertSameFrame, decode, rgb } from "../../support/pictures.ts";
import { commandTest, example, folder, runProgram, testWith } from "../../support/system.ts";

testWith(["convert"], "each example writes its last frame as a PNG, with no display", async () => {
  using dir = folder();
  for (const name of ["firefly", "bounce", "pong", "sunset", "forest", "paint"]) {
    const out = dir.file(`${name}.png`);
    const result = await runProgram(example(name), ["--out", out, "--ticks", "135"]);
    assert.deepEqual([result.code, result.err], [0, ""]);
    using instance = start(Object.values(await import(example(name))).find((each) => each.setup));
    instance.step(135);
    assertSameFrame(await decode(out), await instance.frame());
  }
});

testWith(["convert"], "--scale paints more pixels, and does not stretch them", async () => {
  using dir = folder();
  await runProgram(example("pong"), ["--out", dir.file("a.png"), "--scale", "3", "--ticks", "0"]);
  const frame = await decode(dir.file("a.png"));
  assert.deepEqual([frame.width, frame.height], [2400, 1800]);
  assert.deepEqual([rgb(frame, 98, 900), rgb(frame, 99, 900)], [[16, 21, 31], [76, 201, 240]]);
});

commandTest("--headless prints measures, after 10 s or the length given", async () => {
  using dir = folder();
  const program = dir.program(`sim.measure("time", sim.time$);
    sim.measure("size", sim.param("size", 1));
    sim.measure("luck", rx.of(sim.random.int(0, 1e9)));`);
  const plain = await runProgram(program, ["--headless"]);
  assert.match(
    plain.out,
    /^time: 10\nsize: 1\nluck: \d+\nticks: 600\nended: length \(the default of 10 s\)\n$/,
  );
  const set = await runProgram(
    program,
    "--headless --seconds 0.5 --set size=-2 --seed 1 --stats".split(" "),
  );
  assert.match(set.out, /^time: 0.5\nsize: -2\n.*\nticks: 30\nended: length\n$/);
  assert.notEqual(set.out.split("\n")[2], plain.out.split("\n")[2]);
  assert.deepEqual(JSON.parse(set.err), { ticks: 30, draws: 0, paints: 0, pixels: 0 });
});

commandTest("--help lists the flags, the keys and the program's parameters", async () => {
  const { code, out } = await runProgram(example("forest"), ["--help"]);
  assert.equal(code, 0);
  assert.match(
    out,
    /--seconds S[^]*trees +a whole number from 100 to 2000000 \(default 10000\)[^]*F6 +pause/,
  );
});

commandTest("a wrong command line gets one line and status 2", async () => {
  const slips = {
    "--tick 5": /Unknown flag --tick. Did you mean --ticks\?/,
    "--ticks -1": /--ticks must be a whole number, 0 or more, not "-1"/,
    "--bare --out a.png": /--bare goes with --web, or with --out a.html/,
    "--out a.png --out b.png": /Only a sweep takes --out more than once/,
    "--out": /--out needs a value/,
    "--ticks 1 --seconds 1": /not both/,
    "a.png": /Did you mean --out a.png/,
    "--headless --set tres=500": /unknown parameter "tres". Did you mean "trees"/,
    "--headless --set trees=many": /"trees" must be a whole number from 100 to 2000000, not "many"/,
    "--out a.png --scale 100": /96000×54000 pixels/,
  };
  using dir = folder();
  for (const [args, message] of Object.entries(slips)) {
    const { code, err } = await runProgram(example("forest"), args.split(" "), { cwd: dir.path });
    assert.match(err, message);
    assert.deepEqual([code, err.trim().split("\n").length, dir.list()], [2, 1, []]);
  }
});

commandTest("an error at tick 3 ends an export with status 1 and no file", async () => {
  using dir = folder();
  const program = dir.program(`sim.ticks$.subscribe(({ count }) => {
    console.log(count);
    if (count === 3) throw new Error("boom");
  });`);
  const { code, out, err } = await runProgram(program, [
    "--out",
    dir.file("a.png"),
    "--ticks",
    "10",
  ]);
  assert.deepEqual([code, out, dir.list()], [1, "1\n2\n3\n", ["program.ts"]]);
  assert.match(err, /boom \(at tick 3\)[^]*program\.ts:5/);
});

commandTest("--headless refuses a call from a real timer, at its line", async () => {
  using dir = folder();
  const program = dir.program(`const n$ = sim.model(0);
    setTimeout(() => n$.next(1));`);
  const { code, err } = await runProgram(program, ["--headless", "--ticks", "5"]);
  assert.match(err, /called from a promise or a real timer[^]*program\.ts:4/);
  assert.equal(code, 1);
});

commandTest("an export hints that a view is stale, and still succeeds", async () => {
  using dir = folder();
  const program = dir.program(`let x = 0; sim.ticks$.subscribe(() => x++);
    sim.view(sim.model(1), (pen) => pen.circle(x, 0, 9));`);
  const { code, err } = await runProgram(program, ["--out", dir.file("a.gif"), "--ticks", "9"]);
  assert.match(err, /^Hint: .*would now draw something else[^]*program\.ts:4/);
  assert.equal(code, 0);
});
