import assert from "node:assert/strict";
import { request } from "node:http";
import { pathToFileURL } from "node:url";
import { inChromium, unpacked } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import {
  commandTest,
  deno,
  example,
  exportPage,
  folder,
  root,
  runProgram,
  serve,
  served,
  until,
} from "../../support/system.ts";

const PLAYING = { reducedMotion: "no-preference" };
const text = (bytes) => new TextDecoder().decode(bytes);

const dial = pageOf(`const speed = sim.param("speed", 1, { min: 0, max: 10, step: 1 });
  const size = sim.param("size", 20, { min: 10, max: 500, step: 10 }).value;
  const colour = sim.param("colour", "red", { options: ["red", "blue"] });
  sim.param("on", true);
  const x$ = sim.model(0, (x) => x + speed.value);
  sim.measure("x", x$);
  sim.view((pen) => pen.circle(0, 0, size, colour.value));
  sim.view(sim.pointer.down$, (pen, { world }) => pen.circle(world.x, world.y, 20, "red"));
  sim.measure("up", sim.pointer.up$.pipe(rx.map(({ screen }) => screen.x > 800)));
  sim.measure("wheel", sim.pointer.wheel$);`);

inChromium(
  "the firefly's page is small, names no path, and runs with the network blocked",
  async (open) => {
    using dir = folder();
    // It ends at the height of its flash.
    const url = await exportPage(dir, example("firefly"), ["--ticks", "135"]);
    const page = await open(url, { ...PLAYING, offline: true });
    await page.isAt(135);
    assert.ok(Number((await page.colourAt(0.5, 0.5)).split(",")[1]) > 100);
    assert.ok(dir.read("sim.html").length <= 300_000);
    for (const path of [root, dir.path, Deno.env.get("HOME")]) {
      assert.ok(!unpacked(dir.read("sim.html")).includes(path));
    }
    assert.deepEqual([page.errors, page.requests.length], [[], 1]);
  },
);

inChromium("a program that is run by URL becomes a page, with its image", async (open) => {
  await using server = serve();
  using dir = folder();
  const args = [
    "run",
    "-A",
    "--quiet",
    `${server.url}/examples/forest.ts`,
    "--out",
    "sim.html",
    "--set",
    "trees=100",
  ];
  assert.equal((await deno(args, { cwd: dir.path })).err, "");
  assert.ok(!unpacked(dir.read("sim.html")).includes(server.url));
  const page = await open(pathToFileURL(dir.file("sim.html")).href, { offline: true });
  await page.paints(0.5, 0.5, "251,255,217");
  assert.equal(await page.getByRole("spinbutton", { name: "trees" }).inputValue(), "100");
  assert.deepEqual(page.errors, []);
});

inChromium(
  "Pong is played by keys, and its recording replays on the command line",
  async (open) => {
    using dir = folder();
    const page = await open(await exportPage(dir, example("pong")), {
      ...PLAYING,
      viewport: { width: 500, height: 400 },
    });
    await page.reaches(1);
    await page.keyboard.down("ArrowDown");
    await page.keyboard.down("w");
    await page.paints(0.95, 0.99, "247,160,114");
    await page.paints(0.05, 0.01, "76,201,240");
    assert.equal(await page.evaluate("scrollY"), 0);
    await page.reaches(130);
    await page.push("Pause");
    const tape = dir.write("run.jsonl", text(await page.downloaded("Save recording")));
    await runProgram(example("pong"), ["--replay", tape, "--out", dir.file("a.csv")]);
    assert.equal(text(await page.downloaded("Save CSV")), dir.read("a.csv"));
    assert.match(dir.read("run.jsonl"), /"keyDown","KeyW"/);
    assert.equal(text((await page.downloaded("Save PNG")).subarray(1, 4)), "PNG");

    await page.push("Restart");
    await page.paints(0.05, 0.5, "76,201,240");
    await page.locator("input[type=file]").setInputFiles(tape);
    await page.paints(0.05, 0.01, "76,201,240");
    await page.locator("input[type=file]").setInputFiles(dir.write("bad.jsonl", "x"));
    await page.getByRole("alert").getByText("bad.jsonl is not a Glowworm recording").waitFor();
  },
);

inChromium(
  "a slider is input, one that setup read restarts, and the address keeps both",
  async (open) => {
    const page = await open(await dial());
    await page.push("Step");
    await page.getByRole("slider", { name: "speed" }).fill("7");
    await page.getByLabel("colour").selectOption("blue");
    await page.push("Step");
    await page.measures("x", 8);
    await page.paints(0.5, 0.5, "0,0,255");
    const tape = text(await page.downloaded("Save recording"));
    assert.match(tape, /"tick":2,"input":\["set","speed",7\]/);
    assert.doesNotMatch(tape, /keyDown/);

    await page.getByRole("slider", { name: "size" }).fill("500");
    await page.measures("x", 0);
    await page.getByLabel("Seed", { exact: true }).fill("42");
    await page.keyboard.press("Enter");
    await until(
      "the address has it all",
      () => page.url().endsWith("#seed=42&speed=7&size=500&colour=blue"),
    );
    await page.reload();
    await page.paints(0.02, 0.5, "0,0,255");
    await page.goto(page.url().replace("size=500", "size=9"));
    await page.getByRole("status").getByText('"size" must be a whole number from 10 to 500')
      .waitFor();
    assert.deepEqual(page.errors, []);
  },
);

inChromium(
  "on a dense phone it fits, is sharp, takes touch, and repaints for a new size",
  async (open) => {
    const phone = {
      ...PLAYING,
      viewport: { width: 360, height: 640 },
      deviceScaleFactor: 1.5,
      hasTouch: true,
      isMobile: true,
    };
    const page = await open(await dial(), phone);
    const canvas = page.locator(".screen canvas"),
      pixels = () => canvas.evaluate(({ width }) => width);
    await page.paints(0.25, 0.25, "255,255,255");
    const { x, y, width, height } = await canvas.boundingBox();
    assert.deepEqual([width, await pixels(), await page.evaluate("document.body.scrollWidth")], [
      340,
      510,
      360,
    ]);
    await page.touchscreen.tap(x + width / 4, y + height / 4);
    await page.paints(0.25, 0.25, "255,0,0");
    await page.push("Pause");
    await page.setViewportSize({ width: 420, height: 640 });
    await until("it is repainted", async () => await pixels() === 600);
    await page.paints(0.25, 0.25, "255,0,0");
  },
);

inChromium(
  "a release outside the picture and a notch of the wheel arrive, and a hidden tab waits",
  async (open) => {
    const page = await open(await dial(), PLAYING);
    await page.reaches(1);
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, 120);
    await page.mouse.down();
    await page.mouse.move(1090, 300);
    await page.mouse.up();
    await page.measures("up", true);
    await page.measures("wheel", 48);
    await page.evaluate(() => void Object.defineProperty(document, "hidden", { value: true }));
    const tick = await page.tick();
    for (let frame = 0; frame < 10; frame++) await page.settles();
    assert.equal(await page.tick(), tick);
  },
);

inChromium("a paused page changes nothing, so the browser has nothing to paint", async (open) => {
  const page = await open(await dial());
  await page.step(3);
  await page.measures("x", 3);
  await page.evaluate(() => {
    globalThis.changed = [];
    new MutationObserver((all) => changed.push(...all.map(({ attributeName }) => attributeName)))
      .observe(document, { subtree: true, attributes: true, childList: true });
  });
  for (let frame = 0; frame < 3; frame++) await page.settles();
  assert.deepEqual(await page.evaluate("changed"), []);
});

inChromium("titles, labels and text stay text", async (open) => {
  using dir = folder();
  const evil = "</title></script><!--<img src onerror=alert(1)>".replaceAll("=", " ");
  const setup = `const evil = ${JSON.stringify(evil)}; sim.measure(evil, sim.param(evil, evil));`;
  const program = dir.program(setup, { title: evil, description: `${evil}.` });
  const page = await open(await exportPage(dir, program, ["--set", `${evil}=${evil}!`]));
  await page.locator("figcaption").getByText(`${evil}!`).waitFor();
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [evil, evil]);
  assert.equal(await page.locator(".screen canvas").getAttribute("aria-label"), `${evil}.`);
  assert.deepEqual([await page.locator("img").count(), page.errors], [0, []]);
});

inChromium("a replay that diverges on the served page shows its model's line", async (open) => {
  using dir = folder();
  const program = (n) => dir.program(`sim.model(0);\nsim.model(0, () => ${n});`);
  await runProgram(program(1), ["--headless", "--ticks", "5", "--record", dir.file("a.jsonl")]);
  await using server = await served(program(2), ["--web", "--replay", dir.file("a.jsonl")]);
  const page = await open(server.url, PLAYING);
  await page.getByRole("alert").getByText(/program\.ts:4[^]*diverged by tick 5/).waitFor();
});

inChromium("--record keeps a run that is played on the served page", async (open) => {
  using dir = folder();
  await using server = await served(example("pong"), [
    "--web",
    "--record",
    dir.write("run.jsonl", ""),
  ]);
  const page = await open(server.url, PLAYING);
  await page.reaches(1);
  await page.keyboard.press("s");
  await until(
    "it is on the disk",
    () => /"keyUp","KeyS"[^]*checksum.*\n/.test(dir.read("run.jsonl")),
  );
  server.kill();
  await server.done;
  assert.equal(
    (await runProgram(example("pong"), ["--headless", "--replay", dir.file("run.jsonl")])).code,
    0,
  );
});

commandTest(
  "with no window it serves the page, and only that, and only to its own address",
  async () => {
    using dir = folder();
    await using server = await served(dir.program(""), []);
    await until("it says why", () => /^No window can open \(.+\).*--out.*\n$/.test(server.err));
    const status = (path, headers = {}) =>
      new Promise((resolve) =>
        request(server.url, { path, headers }, (got) => resolve(got.resume().statusCode)).end()
      );
    const answers = [
      await status("/"),
      await status("/program.ts"),
      await status("/../program.ts"),
      await status("/", { host: "example.test" }),
      await status("/program.js", { origin: "http://example.test" }),
    ];
    assert.deepEqual(answers, [200, 404, 404, 403, 403]);
    const taken = await runProgram(dir.file("program.ts"), ["--port", new URL(server.url).port]);
    assert.match(taken.err, /^Cannot serve on port \d+: Address already in use/);
  },
);
