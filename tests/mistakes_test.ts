import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bounce, clamp, hsv, lerp, loadImage, run, shape, simulation, start } from "../mod.ts";
import { commandTest, deno, example, execute, folder, root, runProgram } from "./support/system.ts";

const drawing = (draw) => (sim) => sim.view(draw);
const ball = { x: 0, y: 0, vx: 1, vy: 1, radius: 1 };

// deno-fmt-ignore
const SLIPS = [
  [() => simulation({ widht: 5 }, () => {}), /unknown option "widht"\. Did you mean "width"\?/],
  [() => simulation(() => {}, {}), /simulation\(options, setup\): options must be an object .*, not a function/],
  [() => simulation({ background: "blak" }, () => {}), /"blak" is not a colour\. Did you mean "black"\?/],
  [() => simulation({ width: 9000 }, () => {}), /width must be a whole number from 1 to 8192, not 9000/],
  [() => simulation({ rate: 1e6 }, () => {}), /rate must be at most 10000 ticks a second/],
  [() => start(() => {}), /start: the first argument must be the result of simulation/],
  [(sim) => sim.view((pen) => pen.circle(0, 0, 1), { kepp: true }), /sim\.view: unknown option "kepp"\. Did you mean "keep"/],
  [(sim) => sim.view(() => {}, sim.time$), /the source comes first, then the draw function/],
  [(sim) => sim.view(sim.model(3).value, () => {}), /the source must be a model or another Observable, not 3/],
  [(sim) => sim.view(sim.model([2, 1]), (_, list) => list.sort()), /changed a model in place.*toSorted/],
  [(sim) => sim.model((n) => n + 1, 0), /the initial state comes first/],
  [(sim) => sim.model(0, (n) => Promise.resolve(n)), /update must not be async/],
  [(sim) => sim.model([], (list) => list.push(1)), /update returned 1, but the state is an array/],
  [(sim) => sim.measure("ball", sim.model(ball)), /"ball" must be a number.*model\.select/],
  [(sim) => sim.param("n", 5, { min: 0, max: 1 }), /the default must be a number from 0 to 1, not 5/],
  [(sim) => sim.param("n", 5).next(6), /is a parameter.*Use param\.set\(value\)/],
  [(sim) => sim.keys.held("left"), /sim\.keys\.held: unknown key code "left"\. Did you mean "ArrowLeft"/],
  [(sim) => sim.random.int(6, 1), /sim\.random\.int: max must be a whole number, 6 or more, not 1/],
  [(sim) => sim.random.pick(5), /the list must be an array, a set or a population, not 5/],
  [(sim) => sim.random.pick([1, 2], [1]), /weights must be a list of 2 numbers, one for each item, not 1/],
  [(sim) => sim.random.pick([1, 2], [1, -1]), /a weight must be 0 or more, not -1/],
  [(sim) => sim.random.pick([1, 2], [0, 0]), /all the weights are 0/],
  [(sim) => sim.random.chance("half"), /p must be a number, not "half"/],
  [(sim) => sim.grid(3, 3, { wrap: "yes" }), /wrap must be .*true.*, not "yes"/],
  [(sim) => sim.grid(3, 3).agents(1, () => ({}), { apart: 2 }), /apart must be true or false, not 2/],
  [() => lerp("red", "blue", 0.5), /from must be a number, not "red"\. For colours, use mix/],
  [() => clamp(5, 0), /clamp\(value, min, max\): max must be a number, not undefined/],
  [(sim) => sim.agents(1, () => new (class { get x() { return 1; } })()), /a getter or setter of its own for x/],
  [(sim) => sim.model(0, (y) => { y += 1; }), /assigns to its parameter y and returns nothing/],
  [(sim) => sim.random.pick([]), /the list is empty/],
  [(sim) => sim.camera.moveTo(3, 4), /camera\.moveTo: point must be a point \{ x, y \}, not 3/],
  [(sim) => sim.agents(3, () => {}), /an agent must be an object.*not undefined/],
  [(sim) => sim.agents(1e9, () => ({})), /number of agents must be a whole number from 0 to 5000000/],
  [(sim) => sim.agents(0).forEach(() => {}), /use step or a for loop/],
  [(sim) => sim.agents(1, () => ({}), { edges: "warp" }), /unknown edges "warp"/],
  [(sim) => sim.grid(3, 3).agents(0).offset({ x: 1 }, { x: 1, y: 1 }), /agents\.offset: from\.y must be a finite number/],
  [(sim) => sim.grid(1e5, 1e5), /more than the 64,000,000 cells/],
  [(sim) => sim.grid(3, 3).get(0.5, 1), /whole numbers, not 0\.5 and 1.*grid\.cellAt/],
  [(sim) => sim.grid(3, 3).step(() => {}), /new value of cell \(0, 0\) is undefined/],
  [(sim) => sim.grid(3, 3, { type: Uint8Array }).set(0, 0, 300), /300.*does not fit.*Uint8Array/],
  [(sim) => sim.grid(3, 3, { type: Uint8Array }).fill((n) => n - 1), /-1.*does not fit.*Uint8Array/],
  [(sim) => sim.grid(3, 3, { type: Int8Array }).step(() => 0.5), /0\.5.*does not fit.*Int8Array/],
  [() => bounce({ ...ball, vx: undefined }, 1), /bounce: ball\.vx must be a finite number, not undefined/],
  [(sim) => bounce(ball, sim.bounds), /bounce: dt must be a finite number, not an object/],
  [() => hsv(0 / 0, 1, 1), /hsv: h must be a finite number, not NaN/],
  [drawing((pen) => pen.circle(ball.z + 1, 0, 5)), /pen\.circle\(x, y, radius, style\): x must be a finite number, not NaN\. Look for/],
  [drawing((pen) => pen.circle(0, 0, "red", 5)), /pen\.circle\(x, y, radius, style\): radius must be a finite number, not "red"/],
  [drawing((pen) => pen.circle(0, 0, 5, 5)), /the style must be a colour or an object/],
  [drawing((pen) => pen.circle(0, 0, 5, "#12345g")), /"#12345g" is not a colour/],
  [drawing((pen) => pen.circle(0, 0, 5, "gren")), /pen\.circle: "gren" is not a colour\. Did you mean "green"/],
  [drawing((pen) => pen.rect(0, 0, 5, 5, { color: "red" })), /unknown style "color"\. Did you mean "fill"/],
  [drawing((pen) => pen.line(0, 0, 5, 5, { linewidth: 2 })), /Did you mean "lineWidth"/],
  [drawing((pen) => pen.text(0, 0, "hello")), /pen\.text\(text, x, y, style\): y must be a finite number, not "hello"/],
  [drawing((pen) => pen.text("a", 0, 0, { font: "12px Arial" })), /the size goes in size/],
  [drawing((pen) => pen.polygon([[0, 0]])), /points\[0\] must be a point \{ x, y \}, not an array/],
  [drawing((pen) => pen.rect(0, 0, 5, 5, { stroke: "red", dash: 4 })), /dash must be a list of lengths/],
  [drawing((pen) => pen.line(0, 0, 5, 5, { cap: "butt" })), /unknown cap "butt"/],
  [drawing((pen) => pen.circle(0, 0, 5, { corner: 2 })), /unknown style "corner"/],
  [drawing((pen) => pen.arrow(0, 0, 5, 5)), /pen\.arrow: from must be a point/],
  [drawing((pen) => pen.group({ clip: 5 }, () => {})), /clip must be a box/],
  [drawing((pen) => pen.image({ width: 2, height: 2, data: new Uint8Array(4) }, 0, 0)), /4 × width × height, or 16/],
  [drawing((pen) => pen.image({ width: 1, height: 1, data: new Uint8Array(4) }, 0, 0, { flipX: 1 })), /flipX must be true or false, not 1/],
  [drawing((pen) => pen.pixels({ x: 0, y: 0, width: 5, height: 5 }, () => {})), /what the function returns must be a CSS colour/],
  [(sim) => sim.view(() => {}, { fade: 0 }), /fade must be above 0/],
  [drawing((pen) => pen.path("X 1")), /is not SVG path data/],
  [drawing((pen) => pen.image("cat.png", 0, 0)), /must be the result of await loadImage\(url\), not "cat\.png"/],
  [drawing((pen) => pen.stamp(() => {}, 0, 0)), /must be the result of shape\(draw\), not a function/],
  [(sim) => {
    let kept;
    shape((pen) => kept = pen);
    sim.ticks$.subscribe(() => kept.circle(0, 0, 1));
  }, /this pen was kept after its draw function returned/],
  [(sim) => {
    const a$ = sim.model(0), b$ = sim.model(0);
    a$.subscribe((a) => b$.next(a + 1));
    b$.subscribe((b) => a$.next(b + 1));
  }, /models keep changing each other/],
];

async function failureOf(setup) {
  try {
    using instance = start(simulation({}, setup));
    instance.step();
    await instance.frame();
  } catch (error) {
    return error;
  }
  assert.fail(`No error from ${setup}`);
}

Deno.test("each slip gets a short message, and a stack that begins at the user's line", async () => {
  for (const [setup, message] of SLIPS) {
    const error = await failureOf(setup);
    assert.match(error.message, message);
    assert.ok(error.message.length < 260, error.message);
    assert.match(error.stack.split("\n")[1], /mistakes_test\.ts/, error.stack);
  }
});

Deno.test("an async setup, and changes in place that never end, are explained", async () => {
  assert.match(
    (await failureOf(async () => await 0)).message,
    /setup must not be async\. Await .* at the top/,
  );
  const circle = (sim) => {
    const a$ = sim.model({ n: 0 }), b$ = sim.model({ n: 0 });
    a$.subscribe(() => b$.value.n++);
    b$.subscribe(() => a$.value.n++);
  };
  assert.match((await failureOf(circle)).message, /models keep changing each other/);
  await assert.rejects(run(circle), /run: the first argument must be the result of simulation/);
});

Deno.test("a missing or broken image is named", async () => {
  await assert.rejects(
    loadImage("no_cat.png"),
    /loadImage: cannot read .*no_cat\.png: there is no such file/,
  );
  await assert.rejects(loadImage(import.meta.url), /is not a PNG, JPEG, WebP, GIF or SVG image/);
});

commandTest("run prints a slip with the user's line first, and none of the toolkit's", async () => {
  using dir = folder();
  const program = dir.program("sim.view((pen) => pen.circle(0, 0, 1 / 0));");
  const { code, err } = await runProgram(program, ["--out", dir.file("a.png")]);
  assert.match(
    err,
    /^Error: pen\.circle.*not Infinity\. \(at tick 600\)\n +at .*program\.ts:3:\d+\)?\n/,
  );
  assert.doesNotMatch(err, /view\/|rxjs/);
  assert.equal(code, 1);
});

commandTest("the toolkit's frames are dropped under a path that a URL has to escape", async () => {
  using dir = folder();
  cpSync(join(root, "errors"), dir.file("zoë #1 100%/errors"), { recursive: true });
  const module = pathToFileURL(dir.file("zoë #1 100%/errors/mistake.ts"));
  const program = dir.write(
    "program.ts",
    `import { mistake } from "${module}";\nconsole.log(mistake("call", "slip").stack);`,
  );
  // The second run finds the module compiled, and Deno then spells its path another way.
  for (const _ of [1, 2]) {
    const { out } = await runProgram(program, []);
    assert.match(out, /^Error: call: slip\n +at .*program\.ts:2:\d+\n$/);
  }
});

commandTest("a missing permission is named, with its flag", async () => {
  using dir = folder();
  const without = async (flags) =>
    (await deno(["run", ...flags, example("bounce"), "--out", "a.png"], { cwd: dir.path })).err;
  assert.match(await without(["-RW"]), /^Painting needs permission.*--allow-ffi\.\n$/);
  assert.match(await without(["-ER", "--allow-ffi"]), /^Cannot write .*--allow-write.*\n$/);
});

commandTest("what is past a limit is refused in bounded memory and time", async () => {
  using dir = folder();
  Deno.truncateSync(dir.write("huge.jsonl", ""), 5e9);
  const cases = [
    [
      "sim.view((pen) => { for (;;) pen.circle(0, 0, 1); });",
      ["--out", "a.png"],
      /a view can hold 10,000,000 shapes/,
    ],
    ["sim.grid(1e6, 1e6);", ["--headless"], /cells that a grid can have/],
    ["sim.agents(1e9, () => ({}));", ["--headless"], /from 0 to 5000000/],
    ["", ["--headless", "--replay", "huge.jsonl"], /over the limit of 256 MB/],
    ["", ["--sweep", "a=0:1e15:1"], /the limit is 1,000,000/],
    ["", ["--out", "a.png", "--scale", "1e6"], /Each side must be from 1 to 8192/],
  ];
  for (const [setup, args, message] of cases) {
    dir.program(setup);
    // The system ends a run that takes 30 s of a core, or allocates 3 GB.
    const capped = [
      "-c",
      'ulimit -t 30; ulimit -d 3000000; exec "$@"',
      "sh",
      Deno.execPath(),
      "run",
      "-A",
      "--v8-flags=--max-old-space-size=256",
    ];
    const { err } = await execute("sh", [...capped, "program.ts", ...args], { cwd: dir.path });
    assert.match(err, message);
  }
});
