import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inBothBrowsers, inChromium } from "../../support/browser.ts";
import { ENDLESS_LOOP, RUNAWAY_RECURSION } from "../../support/page.ts";
import { commandTest, folder, mod, root, runProgram, served, until } from "../../support/system.ts";

const jump = (gravity, more = "") =>
  `const wind = sim.param("wind", 0, { min: 0, max: 9, step: 1 });
  const gravity = sim.param("gravity", ${gravity});
  const hero$ = sim.model({ x: 0, y: 0, vy: 0 }, (hero, { count }) => {
    if (sim.keys.pressed("Space")) hero.vy = 100;
    if (hero.vy) hero.y += hero.vy -= gravity.value;
    hero.x += wind.value;
    ${more}
  });
  sim.measure("x", () => hero$.value.x);
  sim.measure("y", () => hero$.value.y);`;

/** Listens as a page does. `next` saves something, and gives what the server then says. */
async function listenTo(server) {
  const events = new WebSocket(`${server.url}events`), heard = [];
  events.onmessage = ({ data }) => heard.push(JSON.parse(data));
  await until("it is connected", () => heard.length);
  return {
    async next(save, error) {
      const from = heard.length;
      save();
      const fits = (news) => error ? error.test(news.error ?? "") : !news.error;
      await until("it answers", () => heard.slice(from).some(fits))
        .catch(() =>
          assert.fail(`Wanted ${error}, and heard ${JSON.stringify(heard.slice(from))}`)
        );
    },
    [Symbol.dispose]: () => events.close(),
  };
}

inBothBrowsers("an edit keeps the moment, through errors and an endless loop", async (open) => {
  using dir = folder();
  await using server = await served(dir.program(jump(1)));
  const page = await open(server.url);
  await page.isAt(0);
  await page.step(5);
  await page.keyboard.press("Space");
  await page.isAt(6);
  await page.slide("wind", 2);
  await page.step(3);
  await page.measures("y", 99 + 98 + 97 + 96);

  dir.program(jump(10));
  await page.measures("y", 90 + 80 + 70 + 60);
  const now = async () => [await page.tick(), await page.measure("x"), await page.text(".hint")];
  const paused = [9, "6", "Paused. Each press or stroke runs one tick."];
  assert.deepEqual(await now(), paused);

  // The program imports a run too, so the bundler gives this one another name.
  dir.program(jump(10, "const run = [][0]; if (count === 3) run(1);"));
  await page.has(".error", /^\S*program\.ts:9\n.*run\(1\);\n\nrun is not a function/);
  dir.program(`${jump(10)} throw new Error("Not yet");`);
  await page.has(".error", /Not yet/);
  dir.program(jump(10, `if (count === 7) ${ENDLESS_LOOP}`));
  await until("it says so", () => /still busy at \S*program\.ts:9/.test(server.err));
  dir.program(jump(10, `\n${RUNAWAY_RECURSION}`));
  await until("it says so", () => /still busy at \S*program\.ts:10/.test(server.err));
  dir.program(jump(20));
  await page.measures("y", 80 + 60 + 40 + 20);
  assert.deepEqual([await now(), await page.shows(".error")], [paused, false]);

  server.kill("SIGINT");
  await page.has(".banner", /server has stopped/);
  assert.equal((await server.done).code, 0);
});

inChromium("a loop in setup at the first launch, or before run, has its line", async (open) => {
  using dir = folder();
  const endless = "for (;;) if (typeof Deno === 'undefined') " + ENDLESS_LOOP;
  await using server = await served(dir.program(endless));
  const page = await open("about:blank");
  await page.goto(server.url, { waitUntil: "commit" });
  await until("it says so", () => /still busy at \S*program\.ts:3/.test(server.err));
  dir.write("program.ts", `${endless}\n${dir.read("program.ts")}`);
  await until("it says so", () => /still busy at \S*program\.ts:1\n/.test(server.err));

  // The heap is a stand-in, since filling a real one takes gigabytes.
  const memory = "{ configurable: true, value: { usedJSHeapSize: 9, jsHeapSizeLimit: 10 } }";
  const fill =
    `if (typeof Deno === "undefined") Object.defineProperty(performance, "memory", ${memory});`;
  dir.program(`${fill}\nfor (;;) try { ${ENDLESS_LOOP} } catch {}`);
  await page.has(".error", /program\.ts:4\n[^]*filled the memory/);
  dir.program(jump(1));
  await page.isAt(0);
});

inChromium("seven tabs load and follow an edit, and a hint is no error", async (open) => {
  using dir = folder();
  await using server = await served(dir.program('sim.measure("n", () => 1);'));
  const first = await open(server.url), tabs = [first];
  while (tabs.length < 7) {
    tabs.push(await first.context().newPage());
    await tabs.at(-1).goto(server.url);
  }
  dir.program(`let x = 0; sim.ticks$.subscribe(() => x++);
    sim.view(sim.model(1), (pen) => pen.circle(x, 0, 9));
    class Grid { static of = () => new Grid(); } sim.measure(Grid.name, () => 2);`);
  for (const tab of tabs) await tab.getByText("Grid", { exact: true }).waitFor();
  await first.push("Play");
  await first.has(".advice", /^Hint\s+\S*program\.ts:4\n[^]*would now draw something else/);
  assert.equal(await first.shows(".error"), false);
});

inChromium(
  "--record begins a file that replays for a branch, an edit and another tab",
  async (open) => {
    using dir = folder();
    const program = dir.program(jump(1));
    await using server = await served(program, ["--web", "--record", dir.file("run.jsonl")]);
    const latest = () => [...server.err.matchAll(/Now recording to (.*)/g)].at(-1)?.[1];
    const page = await open(server.url);
    const replays = (y) =>
      until(`the recording ends at y = ${y}`, async () => {
        if (!latest()) return false;
        const { out } = await runProgram(program, ["--headless", "--replay", latest()]);
        return out.includes(`y: ${y}\n`);
      });
    await page.isAt(0);
    await page.step(9);
    await until("it is recorded", () => dir.list().includes("run.jsonl"));
    await page.windTo(2);
    await page.keyboard.press("Space");
    await page.isAt(3);
    await page.step(1);
    await replays(99 + 98);
    dir.program(jump(10));
    await page.measures("y", 90 + 80);
    await replays(90 + 80);

    const second = await open(server.url);
    await second.isAt(0);
    await second.step(1);
    await replays(0);
    await page.step(1);
    await page.has(".notices", /Another tab is being recorded/);
  },
);

commandTest("--web refuses a setting that the program has not", async () => {
  using dir = folder();
  const { code, err } = await runProgram(dir.program(jump(1)), ["--web", "--set", "wnd=1"]);
  assert.deepEqual([code, /Did you mean "wind"/.test(err)], [2, true]);
});

inChromium("a long rebuild can be skipped, and a run that was playing plays on", async (open) => {
  using dir = folder();
  await using server = await served(dir.program(jump(20)));
  const page = await open(server.url);
  await page.isAt(0);
  await page.step(1200);
  await page.push("Play");
  await page.button("Pause");
  // With these slow ticks, 1200 take longer than the test would ever wait.
  dir.program(jump(20, "for (const end = Date.now() + 150; Date.now() < end;);"));
  await until("it shows progress", () => page.shows(".winding"));
  await page.push("Skip");
  await page.has(".hint", /goes on to/);
  await page.button("Pause");
});

inChromium("a served program that imports RxJS itself shares it with the toolkit", async (open) => {
  using dir = folder();
  const program = dir.program(`sim.measure("same", () => of(1) instanceof rx.Observable);`);
  dir.write("program.ts", `import { of } from "npm:rxjs@7.8.2";\n${dir.read("program.ts")}`);
  await using server = await served(program);
  await (await open(server.url)).measures("same", true);
});

commandTest(
  "whatever mends an error reloads the page, in a project with an odd path and an import map",
  async () => {
    using dir = folder();
    const project = dir.file("zoë #1 100%"), at = (name) => `${project}/${name}`;
    const write = (name, text) => {
      Deno.mkdirSync(at(name).replace(/[^/]*$/, ""), { recursive: true });
      Deno.writeTextFileSync(at(name), text);
    };
    const main = (first) =>
      write(
        "main.ts",
        `import { loadImage, run, simulation } from "toolkit";\n${first}\nawait run(simulation({}, () => {}));`,
      );
    write("deno.json", JSON.stringify({ imports: { toolkit: mod } }));
    main("");
    await using server = await served(pathToFileURL(at("main.ts")).href, ["--web"], {
      cwd: dir.path,
    });
    using news = await listenTo(server);

    write("parts/a.ts", "\nlet = = 1;");
    await news.next(
      () => main('import "./parts/a.ts";'),
      /^zoë #1 100%\/parts\/a\.ts:2\n {2}let = = 1;/,
    );
    const json = 'import data from "./data/b.json" with { type: "json" }; console.log(data);';
    await news.next(() => write("parts/a.ts", json), /not found.*b\.json/);
    await news.next(() => write("parts/data/b.json", '{\n"a" 1}'), /^\S.*b\.json:2\n {2}"a" 1/);
    await news.next(() => write("parts/data/b.json", "{}"));

    write("fresh/a.ts", "");
    await news.next(() => {
      Deno.renameSync(at("parts"), at("old"));
      Deno.renameSync(at("fresh"), at("parts"));
    });
    await news.next(() => write("parts/a.ts", "throw new Error('Oh');"), /a\.ts:1\n.*\n\nOh$/);

    const image = 'await loadImage(new URL("art/tree.jpg", import.meta.url));';
    await news.next(() => main(image), /^\S.*main\.ts:2\n[^]*no such file/);
    await news.next(() => cpSync(`${root}/examples/forest_floor.png`, at("art/tree.jpg")));
  },
);

commandTest(
  "a saved endless loop is reported, and is ended by the next save or by Ctrl-C",
  async () => {
    using dir = folder();
    const good = dir.read(dir.program("") && "program.ts");
    await using server = await served(dir.file("program.ts"));
    using news = await listenTo(server);
    const spinning = async () => {
      const loop = `Deno?.writeTextFileSync(${JSON.stringify(dir.file("pid"))}, \`\${Deno.pid}\`);`;
      const stuck = "for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);";
      const save = () =>
        dir.write("program.ts", `if (typeof Deno === "object") { ${loop} ${stuck} }\n${good}`);
      dir.write("pid", "");
      await news.next(save);
      await until("it says so", () => server.err.includes("endless loop"));
      return `/proc/${await until("it spins", () => dir.read("pid"))}`;
    };
    const first = await spinning();
    await news.next(() => dir.write("program.ts", good));
    const second = await spinning();
    server.kill("SIGINT");
    await server.done;
    await until("both have gone", () => !existsSync(first) && !existsSync(second));

    // The same address keeps the program's saved values.
    await using again = await served(dir.write("program.ts", good));
    assert.equal(again.url, server.url);
  },
);
